//! One winnable deal for each date. `docs/reference/files.md` describes the file.

mod file;

use std::collections::HashMap;

use dealvet_rules::{Dealer, Game, Id, Layout};
use dealvet_solver::{Tier, TierCuts};
use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::ids::Seeds;
use crate::run::LayoutDigest;
use dealvet_rules::error::{InputError, Result};
use dealvet_rules::piles::Piles;

#[derive(Clone, Debug, PartialEq)]
pub struct Calendar {
    pub(crate) game: Game,
    pub(crate) dealer: Option<Dealer>,
    pub(crate) cuts: Option<TierCuts>,
    /// None in a calendar of an earlier release.
    pub(crate) habit: Option<Habit>,
    /// In date order.
    pub(crate) days: Vec<Day>,
    /// Whether the file's sample deal is the one that its dealer deals.
    pub(crate) has_true_sample: bool,
}

/// How a calendar chooses the deals of new days.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the week, the shuffle and the seeds")]
pub struct Habit {
    /// The tier of each weekday, from Monday.
    pub week: Option<[Tier; 7]>,
    /// The key of a scrambled order.
    pub shuffle: Option<u64>,
    /// Where it looks for seeds, when it has no manifest.
    pub seeds: Seeds,
    /// How many places of its order it has looked at.
    pub looked: u64,
    /// Whether each day's seed is its own date, in place of one of `seeds`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub date_seeds: bool,
}

impl Habit {
    /// The first version of a file that can hold it.
    fn version(&self) -> u64 {
        let is_one_range = self.seeds.ranges().len() == 1 && self.seeds.count() > 1;
        if is_one_range && !self.date_seeds { 3 } else { 4 }
    }
}

/// The first date up to `until` that some `dates`, in rising order, do not run on to.
pub fn first_missing(dates: impl IntoIterator<Item = Date>, until: Date) -> Option<Date> {
    let mut dates = dates.into_iter().dedup().peekable();
    let first = dates.peek().copied().unwrap_or(until);
    first.series(1.day()).take_while(|&date| date <= until).find(|&date| dates.next() != Some(date))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Day {
    /// It prints as `2027-01-01`.
    pub date: Date,
    pub seed: Id,
    pub tier: Option<Tier>,
    /// A user's own board is kept whole, so that nothing else can change what a date means.
    pub(crate) board: Option<Box<Piles>>,
}

impl Day {
    pub fn has_the_deal_of(&self, other: &Self) -> bool {
        (&self.seed, &self.board) == (&other.seed, &other.board)
    }
}

/// Why a file cannot be used as a calendar.
#[derive(Debug, thiserror::Error)]
pub enum CalendarError {
    #[error("this is not a whole calendar ({0})")]
    Json(serde_json::Error),
    #[error("this calendar is damaged: {0}")]
    Damaged(String),
    #[error("{0} is not a seed")]
    NotASeed(String),
    #[error("a day has a \"board\" if the calendar has no dealer, and only then")]
    Board,
}

impl InputError for CalendarError {}

impl Calendar {
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// None if the deals are a user's own boards.
    pub fn dealer(&self) -> Option<Dealer> {
        self.dealer
    }

    /// What its tiers mean, if it has any.
    pub fn cuts(&self) -> Option<TierCuts> {
        self.cuts
    }

    /// In date order.
    pub fn days(&self) -> &[Day] {
        &self.days
    }

    /// The deal of `day`, whether a dealer deals it or the calendar holds it.
    pub fn layout(&self, day: &Day) -> Result<Layout> {
        match (self.dealer, &day.seed, &day.board) {
            (Some(_), seed, None) => self.dealt(seed),
            (None, _, Some(cards)) => Ok(cards.clone().into_layout(&self.game)?),
            _ => Err(CalendarError::Board.into()),
        }
    }

    /// What its dealer deals from `seed`.
    pub(crate) fn dealt(&self, seed: &Id) -> Result<Layout> {
        match self.dealer.zip(seed.seed()) {
            Some((dealer, seed)) => dealer.deal(&self.game, seed),
            None => Err(CalendarError::NotASeed(format!("{:?}", seed.to_string())).into()),
        }
    }

    /// All that is wrong with it that takes no search to see. A day's fault starts with its date.
    pub fn faults(&self) -> Vec<String> {
        let mut faults = Vec::new();
        if let Some(dealer) = self.dealer.filter(|_| !self.has_true_sample) {
            faults.push(format!("its sample is not what the {dealer} dealer deals"));
        }
        let repeated = self.days.iter().map(|day| day.date).duplicates();
        faults.extend(repeated.map(|date| format!("{date}: this date is there more than once")));
        let mut first_dates = HashMap::new();
        for day @ Day { date, seed, tier, .. } in &self.days {
            let first = *first_dates.entry(seed).or_insert(date);
            if first != date {
                faults.push(format!("{date}: {} is repeated from {first}", seed.describe()));
            }
            if let Err(cause) = self.layout(day) {
                faults.push(format!("{date}: {cause}"));
            }
            if tier.is_some() && self.cuts.is_none() {
                faults.push(format!("{date}: it has a tier, but the calendar has no \"grading\""));
            }
        }
        faults
    }

    /// Days that have an earlier day's cards under another seed. Earlier releases made such
    /// calendars, so this does not stop one from being used.
    pub fn repeated_cards(&self) -> impl Iterator<Item = String> {
        let mut first_days = HashMap::new();
        self.days.iter().filter_map(move |day| {
            let first = *first_days.entry(LayoutDigest::of(&self.layout(day).ok()?)).or_insert(day);
            (first.seed != day.seed).then(|| {
                format!(
                    "{}: its cards are repeated from {}; take it out, and fill it anew",
                    day.date, first.date
                )
            })
        })
    }

    /// The calendar, unless it has a fault.
    pub fn sound(self) -> Result<Self> {
        match self.faults().into_iter().next() {
            Some(fault) => Err(CalendarError::Damaged(fault).into()),
            None => Ok(self),
        }
    }
}
