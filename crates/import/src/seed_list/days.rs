//! Notices a row that has a day and no seed, which a game would have nothing to deal for.

use std::collections::BTreeMap;

use super::error::{Flaw, Result};
use super::groups::{Placing, Value, counts_days};
use super::text::is_date;
use crate::vocabulary::title::Title;

#[derive(Default)]
pub(super) struct Days {
    /// The last row that had a seed.
    seeded: Option<Placing>,
    columns: BTreeMap<String, Column>,
}

#[derive(Default)]
struct Column {
    counts_days: bool,
    /// Whether any row has both this and a seed. If none does, its days are not the seeds'.
    is_beside_seeds: bool,
    /// Its latest row and where that is, until the row's seed comes.
    waiting: Option<(Placing, String)>,
    first_without: Option<String>,
}

impl Days {
    pub fn note_seed(&mut self, row: Placing) {
        self.seeded = Some(row);
        for column in self.columns.values_mut() {
            column.is_beside_seeds |= column.waiting.take_if(|it| it.0 == row).is_some();
        }
    }

    pub fn note_other(&mut self, &Value { name, placing: row, text, spot }: &Value) {
        let Placing::Field(_) = row else { return };
        let column = self.columns.entry(name.to_owned()).or_insert_with(|| Column {
            counts_days: counts_days(&Title::of(name)),
            ..Column::default()
        });
        if self.seeded == Some(row) {
            column.is_beside_seeds = true;
        } else if column.counts_days && !text.is_empty() || is_date(text) {
            let earlier = column.waiting.replace((row, spot.to_string())).filter(|it| it.0 != row);
            column.first_without = column.first_without.take().or(earlier.map(|it| it.1));
        }
    }

    pub fn check(self) -> Result<()> {
        let mut columns = self.columns.into_values().filter(|column| column.is_beside_seeds);
        let without = columns.find_map(|it| it.first_without.or(it.waiting.map(|it| it.1)));
        without.map_or(Ok(()), |spot| Err(Flaw::MissingSeed.at(spot)))
    }
}
