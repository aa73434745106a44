//! Reads a checkpoint back, as far as it and its details are whole.

use std::fs::File;
use std::io::{BufRead, BufReader};

use dealvet_rules::Game;
use dealvet_solver::revision;
use serde::Deserialize;
use serde_json::{Value, json};

use super::working::WorkingFile;
use super::{Ahead, CheckpointError};
use crate::formats::checkpoint::{Extent, Heading, Record, Seals, unsealed};
use crate::formats::manifest::first_difference;
use crate::formats::tally::Tally;
use crate::formats::version::NEWEST_VERSION;
use crate::ids::Seeds;
use crate::vet::plan::Plan;
use dealvet_rules::error::Result;

/// The work to go on from.
#[derive(Default)]
pub(super) struct Recovered {
    pub tally: Tally,
    pub ahead: Ahead,
    pub seconds: f64,
    /// Of the boards, if a command dealt them.
    pub digest: Option<u128>,
    /// How much of the journal, and of the details, holds that work.
    pub length: u64,
    pub seals: Seals,
    pub details: Extent,
    /// The search revision that did it, if that is not this one.
    pub older_revision: Option<u64>,
    /// The file in which damage cut it short.
    pub damaged: Option<String>,
}

pub(super) fn recover(
    journal: &WorkingFile,
    details: Option<&WorkingFile>,
    plan: &Plan,
) -> Result<Recovered> {
    let (mut lines, mut work) = (whole_lines(&journal.file), Recovered::default());
    let Some(first) = lines.next() else { return Ok(work) };
    let heading = read_heading(&first, &mut work.seals, journal.name())?;
    work.older_revision = check_same_run(heading.run, plan, journal.name())?;
    work.length = first.len() as u64;
    for line in lines {
        work.damaged = work.take(&line, journal, details, plan)?.map(WorkingFile::name);
        if work.damaged.is_some() {
            break;
        }
    }
    // With no work in it, it is begun again under today's heading.
    Ok(if work.is_empty() { Recovered { damaged: work.damaged, ..<_>::default() } } else { work })
}

impl Recovered {
    pub fn is_empty(&self) -> bool {
        self.tally.deals() == 0 && self.ahead.end == 0
    }

    /// Adds one line's work, or else gives the file that is damaged.
    fn take<'a>(
        &mut self,
        line: &[u8],
        journal: &'a WorkingFile,
        details: Option<&'a WorkingFile>,
        plan: &Plan,
    ) -> Result<Option<&'a WorkingFile>> {
        let (mut seals, mut added) = (self.seals.clone(), Tally::default());
        let record = seals.unseal(line).and_then(|text| serde_json::from_slice(&text).ok());
        let Some::<Record>(record) = record else { return Ok(Some(journal)) };
        record.add_to(&mut added);
        let next = plan.places.start + u128::from(self.tally.deals());
        if !seals.have_begun && !unsealed::follows_on(plan.deals.dealt(), next, &added) {
            return Ok(Some(journal));
        }
        if !seals.have_begun && unsealed::is_misdealt(plan.deals.dealt(), &added) {
            return Err(CheckpointError::Misdealt(journal.name()).into());
        }
        if let Some(details) = details {
            if !details.is_kept() && record.details_bytes > 0 {
                let (name, details) = (journal.name(), details.name());
                return Err(CheckpointError::LostDetails { name, details }.into());
            }
            let sound = if seals.have_begun {
                let read = self.details.extended(&details.file, record.details_bytes);
                Some(read.map_err(details.failed("read"))?).filter(|read| {
                    (read.bytes, read.crc32()) == (record.details_bytes, record.details_crc32)
                })
            } else {
                unsealed::agreeing_details(&details.file, &self.details, &record, &added)
            };
            let Some(sound) = sound else { return Ok(Some(details)) };
            self.details = sound;
        }
        self.tally.absorb(&added);
        self.ahead.extend(&record.ahead)?;
        self.length += line.len() as u64;
        self.digest = record.boards.and_then(|hex| u128::from_str_radix(&hex, 16).ok());
        (self.seconds, self.seals) = (record.seconds, seals);
        Ok(None)
    }
}

fn read_heading(line: &[u8], seals: &mut Seals, name: String) -> Result<Heading, CheckpointError> {
    // A later version may be sealed in some other way.
    let loose: Value = serde_json::from_slice(line).unwrap_or_default();
    if let Some(version) = loose["version"].as_u64().filter(|&version| version > NEWEST_VERSION) {
        return Err(CheckpointError::Newer { name, version });
    }
    let heading = seals.unseal(line).and_then(|text| serde_json::from_slice(&text).ok());
    heading.ok_or(CheckpointError::DamagedHeading(name))
}

/// An older search's verdicts hold too, so it may differ. If it does, this gives its revision.
fn check_same_run(
    mut theirs: Value,
    plan: &Plan,
    name: String,
) -> Result<Option<u64>, CheckpointError> {
    let (ours, current) = (identity(plan), revision(&plan.settings.game).into());
    let older = theirs["search"]["revision"].as_u64().filter(|&theirs| theirs < current);
    // An earlier release spelt out even a long list of seeds.
    if let (Ok(seeds), None) = (Seeds::deserialize(&theirs["seeds"]), plan.goal.shard) {
        theirs["seeds"] = seeds.fingerprint().into();
    }
    if older.is_some() {
        for key in ["revision", "stages"] {
            theirs["search"][key] = ours["search"][key].clone();
        }
        // A design's name now lists how its rules differ.
        if Game::deserialize(&theirs["game"]).is_ok_and(|game| game.plays_as(&plan.settings.game)) {
            theirs["game"] = ours["game"].clone();
        }
    }
    match first_difference(&theirs, &ours) {
        Some(difference) => Err(CheckpointError::OtherRun { name, difference }),
        None => Ok(older),
    }
}

/// All that must be the same for one run to go on from another.
pub(super) fn identity(plan: &Plan) -> Value {
    let mut identity = json!(plan.recipe());
    identity[if plan.deals.dealt().is_some() { "seeds" } else { "boards" }] = json!(plan.whole);
    identity["shard"] = json!(plan.goal.shard);
    identity["want"] = json!(plan.goal.want);
    identity["details"] = json!(plan.goal.details);
    identity
}

/// How long the work in a journal took, whichever run it was of.
pub(super) fn seconds_of_work(journal: &File) -> f64 {
    let seconds = |line: Vec<u8>| serde_json::from_slice::<Value>(&line).ok()?["seconds"].as_f64();
    whole_lines(journal).filter_map(seconds).last().unwrap_or(0.0)
}

/// Each line that has its ending. A crash may have left the last one without.
fn whole_lines(file: &File) -> impl Iterator<Item = Vec<u8>> {
    let mut reader = BufReader::new(file);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        reader.read_until(b'\n', &mut line).ok()?;
        line.ends_with(b"\n").then_some(line)
    })
}
