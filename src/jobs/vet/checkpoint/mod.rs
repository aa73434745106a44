//! Lets a run go on after it is stopped, however that happens.
//!
//! A checkpoint is a journal of JSON lines: the settings, then what each few seconds added. It is
//! only appended to, so a crash can damage no more than its last line. Its lock keeps other runs
//! out.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::failure::{Failure, Result, refuse};
use crate::io::files::{self, Kind};
use crate::manifest::first_difference;
use crate::pool::ids::Run;
use crate::pool::tally::{Entry, Histogram, Tally};

const FORMAT: &str = "dealvet-checkpoint";
const VERSION: u64 = 1;
const SECONDS_BETWEEN_SAVES: f64 = 1.0;
/// Less work than this is done again without asking.
const SECONDS_WORTH_KEEPING: f64 = 60.0;
/// How much of the details' end is compared, to tell that they are this run's.
const TAIL: u64 = 4096;

/// One line of the journal.
#[derive(Default, Serialize, Deserialize)]
struct Save {
    /// The time and the size of the details so far, and a hash of how those end.
    seconds: f64,
    details_bytes: u64,
    details_tail: String,
    /// What was added since the line before.
    verdicts: [Vec<Run>; 3],
    tiers: [Vec<Run>; 3],
    histogram: Histogram,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    Resume,
    Afresh,
    /// Afresh, even if that loses work.
    Force,
}

/// A file that is locked while the run lasts, and is removed at its end if it holds nothing of use.
struct WorkingFile {
    path: PathBuf,
    file: File,
    keep: bool,
}

impl WorkingFile {
    fn open(path: PathBuf, kind: Kind, start: Start) -> Result<Self> {
        let (mut file, mut first) = (files::open_locked(&path)?, Vec::new());
        (&file)
            .take(Kind::TELLING_BYTES)
            .read_to_end(&mut first)
            .and_then(|_| file.rewind())
            .map_err(Failure::io(format!("read {}", path.display())))?;
        // A crash may have left too little of the first line to tell by.
        let is_torn = match kind {
            Kind::Details => first.iter().zip(br#"{"seed":"#).all(|(ours, theirs)| ours == theirs),
            _ => format!(r#"{{"format":"{FORMAT}""#).as_bytes().starts_with(&first),
        } && !first.contains(&b'\n');
        if Kind::of(&first) != Some(kind) && !is_torn && start != Start::Force {
            refuse!(
                "{} is in the way, and dealvet did not write it; move it, or pass --force",
                path.display()
            );
        }
        Ok(Self { path, file, keep: !first.is_empty() })
    }

    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length)).map(drop)
    }

    /// None if the file is shorter than `end`.
    fn hash_of_tail(&self, end: u64) -> Option<String> {
        let mut tail = vec![0; end.min(TAIL) as usize];
        (&self.file)
            .seek(SeekFrom::Start(end.saturating_sub(TAIL)))
            .and_then(|_| (&self.file).read_exact(&mut tail))
            .ok()?;
        Some(format!("{:.16}", format!("{:x}", Sha256::digest(tail))))
    }

    fn failed(&self) -> impl FnOnce(io::Error) -> Failure {
        |source| Failure::Io {
            action: format!("write {} (once it can be, --resume goes on)", self.path.display()),
            source,
        }
    }
}

impl Drop for WorkingFile {
    fn drop(&mut self) {
        if !self.keep {
            // At worst an empty file is left.
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Details as far as they have got, in a file beside the one that they will replace.
pub(crate) struct PartialDetails {
    destination: PathBuf,
    buffer: BufWriter<File>,
    working: WorkingFile,
}

impl PartialDetails {
    pub fn open(destination: &Path, start: Start) -> Result<Self> {
        let working =
            WorkingFile::open(files::suffixed(destination, ".partial"), Kind::Details, start)?;
        let buffer =
            BufWriter::with_capacity(1 << 18, working.file.try_clone().map_err(working.failed())?);
        Ok(Self { destination: destination.to_owned(), buffer, working })
    }

    pub fn add(&mut self, line: &[u8]) -> Result<()> {
        self.buffer.write_all(line).map_err(self.working.failed())
    }

    /// Drops all that is after `length`.
    pub fn go_on_from(&mut self, length: u64) -> Result<()> {
        self.working.keep = length > 0;
        self.working.cut_to(length).map_err(self.working.failed())
    }

    /// Its length, now all handed to the system.
    fn flush(&mut self) -> Result<u64> {
        self.buffer
            .flush()
            .and_then(|()| self.working.file.stream_position())
            .map_err(self.working.failed())
    }

    pub fn discard(mut self) {
        self.working.keep = false;
    }

    /// Puts the details in place. A checkpoint would be no use after that, so it goes just before.
    pub fn finish(mut self, checkpoint: Option<Checkpoint>) -> Result<()> {
        self.flush()?;
        self.working.file.sync_data().map_err(self.working.failed())?;
        checkpoint.into_iter().for_each(Checkpoint::discard);
        self.working.keep = true;
        fs::rename(&self.working.path, &self.destination).map_err(self.working.failed())
    }
}

pub(crate) struct Checkpoint {
    journal: WorkingFile,
    unsaved: Tally,
    /// The time that earlier runs took, and when this one started and last saved.
    earlier_seconds: f64,
    started: Instant,
    saved: Instant,
}

impl Checkpoint {
    /// Locks the checkpoint of the manifest at `out`, and gives back the work that is in it.
    pub fn open(
        out: &Path,
        identity: &Value,
        start: Start,
        details: Option<&mut PartialDetails>,
    ) -> Result<(Self, Tally)> {
        let mut journal =
            WorkingFile::open(files::suffixed(out, ".checkpoint"), Kind::Checkpoint, start)?;
        let (tally, last, length) = recover(&journal, identity, start, details.as_deref())?;
        journal.keep = tally.deals() > 0;
        journal.cut_to(length).map_err(journal.failed())?;
        if length == 0 {
            let header = json!({ "format": FORMAT, "version": VERSION, "run": identity });
            journal.file.write_all(format!("{header}\n").as_bytes()).map_err(journal.failed())?;
        }
        if let Some(details) = details {
            details.go_on_from(last.details_bytes)?;
        }
        let now = Instant::now();
        Ok((
            Self {
                journal,
                unsaved: Tally::default(),
                earlier_seconds: last.seconds,
                started: now,
                saved: now,
            },
            tally,
        ))
    }

    pub fn earlier_seconds(&self) -> f64 {
        self.earlier_seconds
    }

    pub fn add(&mut self, entry: &Entry) {
        self.unsaved.add(entry);
    }

    pub fn is_due(&self) -> bool {
        self.saved.elapsed().as_secs_f64() >= SECONDS_BETWEEN_SAVES
    }

    /// Appends the deals added since the last save. Their details go first.
    pub fn save(&mut self, details: Option<&mut PartialDetails>) -> Result<()> {
        let Tally { verdicts, tiers, histogram } = std::mem::take(&mut self.unsaved);
        if histogram.deals() == 0 {
            return Ok(());
        }
        let seconds = self.earlier_seconds + self.started.elapsed().as_secs_f64();
        let [verdicts, tiers] =
            [verdicts, tiers].map(|lists| lists.map(|list| list.runs().collect()));
        let mut save = Save { seconds, verdicts, tiers, histogram, ..Save::default() };
        if let Some(details) = details {
            save.details_bytes = details.flush()?;
            save.details_tail =
                details.working.hash_of_tail(save.details_bytes).unwrap_or_default();
            details.working.keep = true;
        }
        self.journal.keep = true;
        self.saved = Instant::now();
        self.journal
            .file
            .write_all(format!("{}\n", json!(save)).as_bytes())
            .map_err(self.journal.failed())
    }

    pub fn discard(mut self) {
        self.journal.keep = false;
    }
}

/// The work to go on from, its last save, and how much of the journal that is.
fn recover(
    journal: &WorkingFile,
    identity: &Value,
    start: Start,
    details: Option<&PartialDetails>,
) -> Result<(Tally, Save, u64)> {
    let name = journal.path.display().to_string();
    let mut lines = whole_lines(&journal.file);
    let (header, mut length) = lines.next().unwrap_or_default();
    let header: Value = serde_json::from_slice(&header).unwrap_or_default();
    let saves =
        lines.map_while(|(line, end)| Some((serde_json::from_slice::<Save>(&line).ok()?, end)));
    let (mut tally, mut last) = (Tally::default(), Save::default());
    match start {
        Start::Resume if header["format"] == FORMAT => {
            if header["version"] != VERSION {
                refuse!("{name} has format version {}; upgrade dealvet", header["version"]);
            }
            if let Some(difference) = first_difference(&header["run"], identity) {
                refuse!(
                    "{name} and this command have different settings: {difference}; \
                     use the same, or pass --force without --resume to start again"
                );
            }
            let has_its_details = |(save, _): &(Save, u64)| {
                details.is_none_or(|details| {
                    details.working.hash_of_tail(save.details_bytes).as_ref()
                        == Some(&save.details_tail)
                })
            };
            let mut saves = saves.peekable();
            let lost = details.filter(|details| !details.working.keep && saves.peek().is_some());
            if let Some(details) = lost {
                refuse!(
                    "{name} goes with details that are not in {}; pass the same --details, \
                     or --force without --resume to start again",
                    details.working.path.display()
                );
            }
            for (save, end) in saves.take_while(has_its_details) {
                tally.append(save.verdicts.iter().chain(&save.tiers).cloned(), &save.histogram);
                (last, length) = (save, end);
            }
        }
        Start::Afresh
            if saves.last().is_some_and(|(save, _)| save.seconds > SECONDS_WORTH_KEEPING) =>
        {
            refuse!(
                "{name} holds an unfinished run; \
                 pass --resume to go on with it, or --force to start again"
            )
        }
        _ => length = 0,
    }
    Ok((tally, last, length))
}

/// Each line that has its ending, and the offset after it.
fn whole_lines(file: &File) -> impl Iterator<Item = (Vec<u8>, u64)> {
    let (mut reader, mut end) = (BufReader::new(file), 0);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        end += reader.read_until(b'\n', &mut line).ok()? as u64;
        line.ends_with(b"\n").then_some((line, end))
    })
}
