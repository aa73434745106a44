//! Details files: one JSON line for each deal.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Vetted;
use crate::failure::{Failure, InputError, Result};
use crate::io::files;
use crate::io::text::{Lines, Reader};
use dealvet_rules::Id;
use dealvet_rules::read::notation;
use dealvet_solver::Label;
use dealvet_solver::{Grade, Tier};

#[derive(Serialize)]
struct NewDetails<'a> {
    seed: &'a Id,
    verdict: Label,
    positions: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    prove_positions: Option<u64>,
    #[serde(flatten)]
    grade: Option<Grade>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
}

impl Vetted {
    pub fn details(&self) -> impl Serialize {
        NewDetails {
            seed: &self.id,
            verdict: self.outcome.verdict.label(),
            positions: self.outcome.positions,
            prove_positions: self.outcome.prove_positions,
            grade: self.grade,
            length: self.length,
            moves: self.outcome.verdict.solution().map(ToString::to_string),
        }
    }
}

/// A line read back. None of it is checked.
#[derive(Deserialize)]
pub(crate) struct StoredDetails {
    pub seed: Id,
    pub verdict: Label,
    pub positions: u64,
    pub tier: Option<Tier>,
    pub moves: Option<String>,
    #[serde(skip)]
    pub text: Vec<u8>,
}

pub(crate) use StoredDetails as Stored;

#[derive(Debug, thiserror::Error)]
#[error("line {line} is not one of a run's details: {cause}")]
pub(crate) struct DetailsError {
    line: u64,
    cause: serde_json::Error,
}

impl InputError for DetailsError {}

pub(crate) fn read(
    path: &Path,
    reader: Reader,
) -> impl Iterator<Item = Result<StoredDetails>> + Send + use<> {
    let name = files::input_name(path);
    Lines::new(reader, notation::LARGEST_FILE).map(move |line| {
        let (number, text) = line.map_err(|error| error.within(&name))?;
        let stored = serde_json::from_slice(&text)
            .map_err(|cause| Failure::from(DetailsError { line: number, cause }).within(&name))?;
        Ok(StoredDetails { text, ..stored })
    })
}
