//! Reads a details file, a line at a time.

use std::cmp::Ordering;
use std::path::Path;

use dealvet_import::notation;
use dealvet_rules::Id;
use dealvet_solver::{Grade, Label, Tier};
use serde::Deserialize;

use crate::io::files;
use crate::io::text::{Lines, Reader};
use dealvet_rules::error::{Error, InputError, Result};

/// A line read back. None of it is checked.
#[derive(Deserialize)]
pub struct StoredDetails {
    pub seed: Id,
    pub verdict: Label,
    pub positions: u64,
    pub tier: Option<Tier>,
    pub fewest_cells: Option<u8>,
    pub fewest_cells_exact: Option<bool>,
    pub blind_wins: Option<f64>,
    pub blind_score: Option<f64>,
    pub length: Option<usize>,
    pub moves: Option<String>,
    #[serde(skip)]
    pub text: Vec<u8>,
}

impl StoredDetails {
    pub fn has_grade(&self) -> bool {
        self.tier.is_some()
            || self.fewest_cells.is_some()
            || self.blind_wins.or(self.blind_score).is_some()
    }

    /// Whether its grade is true, if `found` shows either way. A search with a smaller budget knows
    /// the fewest cells less well.
    pub fn grade_holds(&self, found: &Grade) -> Option<bool> {
        let blind =
            [(self.blind_wins, found.blind_wins()), (self.blind_score, found.blind_score())];
        let is_exact = self.fewest_cells_exact == Some(true);
        let cells = self.fewest_cells.map(|cells| match cells.cmp(&found.fewest_cells) {
            Ordering::Less => found.fewest_cells_exact.then_some(false),
            Ordering::Equal => (found.fewest_cells_exact || !is_exact).then_some(true),
            Ordering::Greater => Some(!is_exact),
        });
        let tier = self.tier.map(|tier| found.tier.map(|found| found == tier));
        let blind = blind.map(|(stated, found)| stated.map(|_| Some(stated == found)));
        let checks = || [cells, tier].into_iter().chain(blind).flatten();
        checks().find(|&holds| holds == Some(false)).unwrap_or(checks().min().unwrap_or(Some(true)))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("line {line} is not one of a run's details: {cause}")]
pub struct DetailsError {
    line: u64,
    cause: serde_json::Error,
}

impl InputError for DetailsError {}

pub fn read(
    path: &Path,
    reader: Reader,
) -> impl Iterator<Item = Result<StoredDetails>> + Send + use<> {
    let name = files::input_name(path);
    Lines::new(reader, notation::LARGEST_FILE).map(move |line| {
        let (number, text) = line.map_err(|error| error.within(&name))?;
        let stored = serde_json::from_slice(&text)
            .map_err(|cause| Error::from(DetailsError { line: number, cause }).within(&name))?;
        Ok(StoredDetails { text, ..stored })
    })
}
