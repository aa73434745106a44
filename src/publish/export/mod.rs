//! Lists that a game can import. Each is written as it is worked out, so none is held in memory.

mod deals;
mod json;
mod module;
mod piles;
mod ports;
mod rows;

use std::io::{self, Write};
use std::path::Path;

use dealvet_rules::{Dealer, Id};
use dealvet_solver::{Label, Tier};
use itertools::{Either, Itertools};
use jiff::civil::Date;

pub(crate) use deals::ProofError;

use dealvet_jobs::formats::proved_list::ProvedList;
use dealvet_jobs::ids::{IdList, Seeds};
use dealvet_jobs::run::deals::{BoardSource, Deals};
use dealvet_rules::error::{InputError, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// One seed a line
    Txt,
    /// A column of seeds, and one of tiers if there are any
    Csv,
    /// An object with the game, the dealer and the seeds
    Json,
    /// A JavaScript module with the seeds and deal(seed)
    Js,
    /// The same, in TypeScript
    Ts,
    /// The same, in Python
    Py,
}

impl Format {
    /// The one that a file of this name must have.
    pub fn of_file(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "txt" => Self::Txt,
            "csv" => Self::Csv,
            "json" => Self::Json,
            "js" | "mjs" => Self::Js,
            "ts" | "mts" => Self::Ts,
            "py" => Self::Py,
            _ => return None,
        })
    }
}

/// What to put in an export.
pub(crate) struct ExportOptions<'a> {
    pub format: Format,
    pub tier: Option<Tier>,
    /// The boards that a manifest was made from.
    pub boards: Option<&'a BoardSource>,
    /// Each deal's layout.
    pub cards: bool,
    /// A details file, from which each layout gets its solution.
    pub proofs: Option<&'a Path>,
    /// The seeds to leave out of the vetted ranges, in place of the winnable ones.
    pub blocklist: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("this {0} has no tiers")]
    NoTiers(&'static str),
    #[error("only a JSON export holds layouts and solutions")]
    CardsOutsideJson,
    #[error("a blocklist is for ranges of seeds, and {0} has none")]
    NoRanges(&'static str),
    #[error("a calendar holds all that its deals need")]
    BoardsForCalendar,
}

impl InputError for ExportError {}

pub(crate) struct Export<'a> {
    source: &'a ProvedList,
    options: ExportOptions<'a>,
    /// Where a manifest's own boards are, if the export holds their layouts.
    boards: Option<Deals>,
    /// A manifest's ids, if they are numbers.
    vetted: Option<Seeds>,
}

/// A winnable deal that is in the export.
struct Pick {
    /// Only a calendar's has one.
    date: Option<Date>,
    seed: Id,
    tier: Option<Tier>,
}

impl<'a> Export<'a> {
    pub fn new(source: &'a ProvedList, mut options: ExportOptions<'a>) -> Result<Self> {
        options.cards |= options.proofs.is_some();
        check(source, &options)?;
        let is_module = matches!(options.format, Format::Js | Format::Ts | Format::Py);
        let (mut boards, mut vetted) = (None, None);
        if let ProvedList::Manifest(manifest) = source {
            vetted = manifest.vetted_seeds();
            // A game that has numbered its boards, or that dealt them itself, can deal them again.
            let can_deal = vetted.is_some() || manifest.recipe.by_command;
            let has_cards = options.cards || is_module && (!can_deal || options.boards.is_some());
            if options.blocklist && !can_deal {
                return Err(ExportError::NoRanges("a manifest of boards whose ids are text").into());
            } else if has_cards && !options.blocklist && manifest.dealer().is_none() {
                boards = Some(manifest.deals(options.boards)?);
            }
        }
        Ok(Self { source, options, boards, vetted })
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        match self.options.format {
            Format::Txt => rows::write_txt(self, sink),
            Format::Csv => rows::write_csv(self, sink),
            Format::Json => json::write(self, sink),
            Format::Js | Format::Ts | Format::Py => module::write(self, sink),
        }
    }

    /// How many days or seeds it lists, and what to call one.
    pub fn size(&self) -> (u64, &'static str) {
        match (self.source, self.options.tier) {
            (ProvedList::Calendar(_), _) => (self.picks().count() as u64, "day"),
            _ if self.options.blocklist => (self.blocked().count() as u64, "blocked seed"),
            (ProvedList::Manifest(manifest), Some(tier)) => {
                (manifest.tally.tier(tier).len(), "seed")
            }
            (ProvedList::Manifest(manifest), None) => (manifest.stats().proved, "seed"),
        }
    }

    /// Whether a module holds a user's own boards.
    fn holds_boards(&self) -> bool {
        self.boards.is_some() || self.is_dated() && self.source.dealer().is_none()
    }

    /// The dealer of a module's `deal()`. A game that has its own shuffle needs none.
    fn ported_dealer(&self) -> Option<Dealer> {
        self.source.dealer().filter(|dealer| Dealer::ALL.contains(dealer))
    }

    /// Whether a module has a function that is given a seed.
    fn takes_seeds(&self) -> bool {
        self.ported_dealer().is_some() || self.options.blocklist && self.has_ranges()
    }

    /// Seeds that are text make no ranges, so their blocklist has to name all that were vetted.
    fn has_ranges(&self) -> bool {
        self.vetted.is_some()
    }

    fn is_dated(&self) -> bool {
        matches!(self.source, ProvedList::Calendar(_))
    }

    /// Whether there are tiers, and the export is of all of them.
    fn has_tiers(&self) -> bool {
        self.source.cuts().is_some() && self.options.tier.is_none()
    }

    /// In the manifest's order, or the calendar's.
    fn picks(&self) -> impl Iterator<Item = Pick> {
        let picks = match self.source {
            ProvedList::Manifest(manifest) => {
                let mut claim_of = manifest.tally.claims();
                let winnable = manifest.tally.list(Label::Winnable).iter();
                Either::Left(winnable.map(move |seed| Pick {
                    date: None,
                    tier: claim_of(&seed).1,
                    seed,
                }))
            }
            ProvedList::Calendar(calendar) => {
                Either::Right(calendar.days().iter().map(|day| Pick {
                    date: Some(day.date),
                    seed: day.seed.clone(),
                    tier: day.tier,
                }))
            }
        };
        picks.filter(|pick| self.takes(pick.tier))
    }

    fn takes(&self, tier: Option<Tier>) -> bool {
        self.options.tier.is_none() || tier == self.options.tier
    }

    fn seeds(&self) -> impl Iterator<Item = Id> {
        self.picks().map(|pick| pick.seed)
    }

    fn seeds_of(&self, tier: Tier) -> impl Iterator<Item = Id> {
        self.picks().filter(move |pick| pick.tier == Some(tier)).map(|pick| pick.seed)
    }

    /// The first and last seed of each range that was vetted.
    fn ranges(&self) -> impl Iterator<Item = [Id; 2]> {
        self.vetted.iter().flat_map(Seeds::ranges).map(|(first, last)| [first, last].map(Id::Seed))
    }

    /// The seeds in those that are not known to be winnable, in order.
    fn blocked(&self) -> impl Iterator<Item = Id> {
        self.with_verdict(&[Label::Unwinnable, Label::Unproved])
    }

    fn with_verdict(&self, labels: &'static [Label]) -> impl Iterator<Item = Id> {
        let manifest = if let ProvedList::Manifest(it) = self.source { Some(it) } else { None };
        let lists =
            manifest.into_iter().flat_map(|it| labels.iter().map(|&label| it.tally.list(label)));
        lists.flat_map(IdList::iter).sorted_unstable()
    }
}

/// Refuses options that mean nothing for `source`.
fn check(source: &ProvedList, options: &ExportOptions) -> Result<(), ExportError> {
    let is_calendar = matches!(source, ProvedList::Calendar(_));
    if options.tier.is_some() && source.cuts().is_none() {
        Err(ExportError::NoTiers(if is_calendar { "calendar" } else { "manifest" }))
    } else if options.cards && options.format != Format::Json {
        Err(ExportError::CardsOutsideJson)
    } else if options.blocklist && is_calendar {
        Err(ExportError::NoRanges("a calendar"))
    } else if options.boards.is_some() && is_calendar {
        Err(ExportError::BoardsForCalendar)
    } else {
        Ok(())
    }
}
