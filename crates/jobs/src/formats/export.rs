//! A JSON export, read back. `docs/reference/exports.md` lists its keys.

use std::collections::BTreeMap;

use dealvet_rules::words::quoted;
use dealvet_rules::{Dealer, Game, Id};
use dealvet_solver::Tier;
use itertools::Itertools;
use jiff::civil::Date;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::formats::manifest::{Grading, TierLists};
use crate::formats::version;
use crate::ids::IdList;
use crate::ids::Seeds;
use dealvet_rules::error::{InputError, Result};
use dealvet_rules::piles::Piles;

pub const FORMAT: &str = "dealvet-export";

#[derive(Debug, thiserror::Error)]
pub enum ExportFileError {
    #[error("this is not a whole export ({0})")]
    Json(serde_json::Error),
    #[error("an export has one of \"seeds\", \"days\", or \"ranges\" or \"ids\" with \"blocked\"")]
    NoSeeds,
    #[error("each of its \"ranges\" must be a first seed and a last")]
    Range,
}

impl InputError for ExportFileError {}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct ExportFile {
    pub format: Option<String>,
    pub game: Option<String>,
    pub cells: Option<u8>,
    pub rules: Option<Game>,
    /// The key must be there. It is null for a user's own boards.
    #[serde(deserialize_with = "Option::deserialize")]
    pub dealer: Option<Dealer>,
    pub(crate) grading: Option<Grading>,
    /// The tier of every seed, in an export of just one.
    pub(crate) tier: Option<Tier>,
    pub(crate) tiers: Option<TierLists>,
    seeds: Option<IdList>,
    pub(crate) days: Option<BTreeMap<String, ExportedDay>>,
    ranges: Option<Vec<[Id; 2]>>,
    /// In place of `ranges`, if any seed is text.
    ids: Option<IdList>,
    blocked: Option<IdList>,
    pub(crate) deals: Option<Vec<ExportedCards>>,
    #[serde(rename = "version")]
    _version: Option<IgnoredAny>,
    #[serde(flatten)]
    pub other_keys: BTreeMap<String, IgnoredAny>,
    /// What it says is winnable, in its order, whichever keys say so.
    #[serde(skip)]
    pub winnable: IdList,
}

#[derive(Deserialize)]
pub(crate) struct ExportedDay {
    pub seed: Id,
    pub tier: Option<Tier>,
    #[serde(flatten)]
    other_keys: BTreeMap<String, IgnoredAny>,
}

#[derive(Deserialize)]
pub(crate) struct ExportedCards {
    pub date: Option<String>,
    pub seed: Id,
    pub solution: Option<Vec<serde_json::Value>>,
    #[serde(flatten)]
    pub cards: Piles,
    #[serde(flatten)]
    other_keys: BTreeMap<String, IgnoredAny>,
}

impl ExportFile {
    pub fn read(text: &str) -> Result<Self> {
        version::check_start(text.as_bytes())?;
        let mut export: Self = serde_json::from_str(text).map_err(ExportFileError::Json)?;
        match (export.seeds.take(), &export.days, &export.ranges, &export.blocked) {
            (Some(seeds), None, None, None) => export.winnable = seeds,
            (None, Some(days), None, None) => {
                days.values().for_each(|day| export.winnable.push(&day.seed));
            }
            (None, None, Some(ranges), Some(blocked)) => {
                let ends = |[first, last]: &[Id; 2]| {
                    first.seed().zip(last.seed()).filter(|(first, last)| first <= last)
                };
                let ranges: Option<Vec<_>> = ranges.iter().map(ends).collect();
                let vetted = Seeds::from_ranges(ranges.ok_or(ExportFileError::Range)?);
                let holes = Seeds::from_ranges(blocked.ranges());
                export.winnable = IdList::from(&vetted).without(&IdList::from(&holes));
            }
            (None, None, None, Some(blocked)) if export.ids.is_some() => {
                let vetted = IdList::sorted(export.ids.iter().flat_map(IdList::iter));
                export.winnable = vetted.without(&IdList::sorted(blocked.iter()));
            }
            _ => return Err(ExportFileError::NoSeeds.into()),
        }
        Ok(export)
    }

    /// Names each key that an export does not have, and so is not checked.
    pub fn unread_keys(&self) -> impl Iterator<Item = String> {
        let days = self.days.iter().flatten().map(|(_, day)| (&day.other_keys, " in \"days\""));
        let deals = self.deals.iter().flatten().map(|deal| (&deal.other_keys, " in \"deals\""));
        let all = [(&self.other_keys, "")].into_iter().chain(days).chain(deals);
        all.flat_map(|(keys, place)| keys.keys().map(move |key| format!("{}{place}", quoted(key))))
            .unique()
    }

    /// In order, if it is of a calendar.
    pub fn dates(&self) -> Option<Vec<Date>> {
        Some(self.days.as_ref()?.keys().filter_map(|date| date.parse().ok()).collect())
    }

    pub fn has_cards(&self) -> bool {
        self.deals.is_some()
    }

    pub fn has_solutions(&self) -> bool {
        self.deals.iter().flatten().any(|deal| deal.solution.is_some())
    }

    pub fn has_tiers(&self) -> bool {
        let mut days = self.days.iter().flatten();
        self.tier.is_some() || self.tiers.is_some() || days.any(|(_, day)| day.tier.is_some())
    }

    pub fn has_cuts(&self) -> bool {
        self.grading.is_some()
    }

    pub fn is_blocklist(&self) -> bool {
        self.blocked.is_some()
    }
}
