//! Lets a run go on, however it is stopped. `docs/reference/files.md` has the format.
//!
//! A checkpoint is a journal of JSON lines: the settings, then what each second added. It is only
//! appended to, and checksums tell how much of it is whole. Its lock keeps other runs out.

mod ahead;
mod details;
mod recover;
mod working;

use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

pub use ahead::Ahead;
pub(super) use details::PartialDetails;
use recover::Recovered;
use working::WorkingFile;

use super::plan::Plan;
use crate::formats::checkpoint::unsealed::MISDEALT_SEED;
use crate::formats::checkpoint::{FORMAT, Finished, Heading, Record, Seals};
use crate::formats::tally::{Entry, Tally};
use crate::io::files;
use dealvet_rules::error::{InputError, Result};

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
const MOST_AHEAD_A_LINE: usize = 1_000;
/// Less work than this is done again without asking.
const SECONDS_WORTH_KEEPING: f64 = 60.0;

#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    #[error("{0} is in the way, and is damaged or was not written by dealvet")]
    InTheWay(String),
    #[error("{0} holds an unfinished run")]
    Unfinished(String),
    #[error("{name} has format version {version}; upgrade dealvet")]
    Newer { name: String, version: u64 },
    #[error("{0} is damaged in its first line")]
    DamagedHeading(String),
    #[error("{name} and this run have different settings: {difference}")]
    OtherRun { name: String, difference: String },
    #[error("{name} goes with details that are not in {details}")]
    LostDetails { name: String, details: String },
    #[error(
        "{0} has a verdict on pysolfc seed {MISDEALT_SEED}, whose deal has since been corrected"
    )]
    Misdealt(String),
    #[error("the dealing command gives other cards than it did when {0} was saved")]
    OtherCards(String),
    #[error("a resumed run has to read the boards again, which a pipe does not allow")]
    PipedBoards,
    #[error("a resumed run cannot take back what went down a pipe")]
    PipedOutput,
}

impl InputError for CheckpointError {}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Start {
    Resume,
    Afresh,
    /// Afresh, even if that loses work.
    Force,
}

/// What was found on disk when a run began.
#[derive(Default)]
pub struct Earlier {
    pub tally: Tally,
    pub ahead: Ahead,
    /// The search revision that did that work, if it is not this one.
    pub older_revision: Option<u64>,
    /// The file in which damage lost later work.
    pub damaged: Option<String>,
    /// Whether nothing keeps a second run out of the same files.
    pub lacks_locks: bool,
}

pub struct Checkpoint {
    journal: WorkingFile,
    seals: Seals,
    unsaved: Tally,
    unsaved_ahead: Vec<Finished>,
    /// The place after that of the last result that it has ahead of its turn.
    ahead_end: u64,
    /// Of all the boards so far, if a command deals them. A file's are checked before a run starts.
    digest: Option<u128>,
    /// The time that earlier runs took, and when this one started and last saved.
    pub earlier_seconds: f64,
    started: Instant,
    saved: Instant,
}

impl Checkpoint {
    /// Locks the checkpoint of the manifest at `out`, and gives back the work that is in it.
    pub(super) fn open(
        out: &Path,
        plan: &Plan,
        start: Start,
        details: Option<&mut PartialDetails>,
    ) -> Result<(Self, Earlier)> {
        let opening = format!(r#"{{"format":"{FORMAT}""#);
        let mut journal = WorkingFile::open(files::suffixed(out, ".checkpoint"), &opening, start)?;
        let partial = details.as_deref().map(|details| &details.working);
        let lacks_locks = !journal.is_locked || partial.is_some_and(|partial| !partial.is_locked);
        let work = match start {
            Start::Resume => recover::recover(&journal, partial, plan)?,
            Start::Afresh if recover::seconds_of_work(&journal.file) > SECONDS_WORTH_KEEPING => {
                return Err(CheckpointError::Unfinished(journal.name()).into());
            }
            Start::Afresh | Start::Force => Recovered::default(),
        };
        journal.keep(!work.is_empty());
        journal.cut_to(work.length)?;
        if let Some(details) = details {
            details.go_on_from(work.details)?;
        }
        let mut checkpoint = Self {
            journal,
            seals: work.seals,
            unsaved: Tally::default(),
            unsaved_ahead: Vec::new(),
            ahead_end: work.ahead.end,
            digest: plan.deals.is_commanded().then(|| work.digest.unwrap_or(0)),
            earlier_seconds: work.seconds,
            started: Instant::now(),
            saved: Instant::now(),
        };
        if work.length == 0 {
            let version = plan.recipe().version();
            let run = recover::identity(plan);
            checkpoint.append(&Heading { format: FORMAT.to_owned(), version, run })?;
        }
        let Recovered { tally, ahead, older_revision, damaged, .. } = work;
        Ok((checkpoint, Earlier { tally, ahead, older_revision, damaged, lacks_locks }))
    }

    /// Refuses to go on if the deals that it has verdicts on now have another `digest`.
    pub fn check_boards(&self, digest: u128) -> Result<(), CheckpointError> {
        match self.digest {
            Some(saved) if saved != digest => Err(CheckpointError::OtherCards(self.journal.name())),
            _ => Ok(()),
        }
    }

    pub fn add(&mut self, entry: &Entry, digest: u128) {
        self.unsaved.add(entry);
        self.digest = self.digest.and(Some(digest));
    }

    /// They are read back in order, so one that comes before an earlier run's is not kept.
    pub fn add_ahead(&mut self, result: Finished) {
        self.unsaved_ahead.extend((result.place >= self.ahead_end).then_some(result));
    }

    pub fn is_due(&self) -> bool {
        self.unsaved_ahead.len() >= MOST_AHEAD_A_LINE || self.saved.elapsed() >= BETWEEN_SAVES
    }

    pub fn holds_work(&self) -> bool {
        self.journal.is_kept()
    }

    /// Appends the deals added since the last save. Their details go first.
    pub fn save(&mut self, details: Option<&mut PartialDetails>) -> Result<()> {
        if self.unsaved.deals() == 0 && self.unsaved_ahead.is_empty() {
            return Ok(());
        }
        let mut record = Record::of(std::mem::take(&mut self.unsaved));
        record.ahead = std::mem::take(&mut self.unsaved_ahead);
        record.boards = self.digest.map(|digest| format!("{digest:032x}"));
        record.seconds = self.earlier_seconds + self.started.elapsed().as_secs_f64();
        if let Some(details) = details.map(PartialDetails::save).transpose()? {
            (record.details_bytes, record.details_crc32) = (details.bytes, details.crc32());
        }
        self.journal.keep(true);
        self.saved = Instant::now();
        self.append(&record)
    }

    fn append(&mut self, object: &impl serde::Serialize) -> Result<()> {
        let line = self.seals.seal(object);
        self.journal.file.write_all(line.as_bytes()).map_err(self.journal.failed("write"))
    }

    pub fn discard(mut self) {
        self.journal.keep(false);
    }
}
