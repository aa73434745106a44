//! Gives new dates their deals. A day that is there already is never touched.

mod examiner;
mod found;
mod listed;
mod lock;
mod shortlist;
mod taken;

use dealvet_rules::deal::SeedRange;
use dealvet_rules::error::{InputError, Result};
use dealvet_rules::{Dealer, Game, Id};
use dealvet_solver::{Label, Tier, TierCuts};
use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;
use listed::MOST_SCRAMBLED;
pub use lock::CalendarLock;
use sha2::{Digest, Sha256};
pub use taken::Taken;

use crate::formats::calendar::{Calendar, Day, Habit};
use crate::formats::manifest::Manifest;
use crate::ids::Seeds;

/// Even with a board in each, this many fit in a file that can be read back.
pub const MOST_DAYS: u64 = 100_000;
/// How many deals the first FreeCell for Windows had.
const CLASSIC_DEALS: u128 = 32_000;

/// What a user says of how to choose deals. Whatever is left out stays as the calendar has it.
#[derive(Clone, Default)]
pub struct Wishes {
    /// `Some(None)` asks for any tier on any day.
    pub week: Option<Option<[Tier; 7]>>,
    pub shuffle: Option<u64>,
    pub seeds: Option<Seeds>,
    pub date_seeds: bool,
}

/// A date with no deal, after the tier that it asks for.
pub type OpenDate = (Option<Tier>, Date);

pub enum Filling {
    Filled,
    /// No day was added. The earliest comes first.
    Short(Vec<Shortage>),
    /// No day was added, since none of these seeds, or else of the date's own, suits this one.
    NotFound(OpenDate, Option<Seeds>),
}

/// The unused seeds of one tier, or of any, are too few.
pub struct Shortage {
    pub tier: Option<Tier>,
    pub needed: u64,
    pub unused: u64,
    /// The first date that gets none.
    pub date: Date,
}

#[derive(Debug, thiserror::Error)]
pub enum FillError {
    #[error(
        "the calendar is for {:?}, and this is for other rules ({:?})", .0.title(), .1.title()
    )]
    OtherGame(Box<Game>, Box<Game>),
    #[error("the calendar has {}, and these are {}", source_of(.0[0]), source_of(.0[1]))]
    OtherDealer(Box<[Option<Dealer>; 2]>),
    #[error("the calendar's tiers are cut at {0} and the manifest's at {1}")]
    OtherCuts(TierCuts, TierCuts),
    #[error("the manifest has no tiers to give the weekdays")]
    NoTiers,
    #[error("{0} has {seed}, which the manifest says is unwinnable", seed = .1.describe())]
    Unwinnable(Date, Id),
    #[error("{0} has {seed}, and the boards give that id other cards", seed = .1.describe())]
    OtherCards(Date, Id),
    #[error("{0} has {seed}, and the dealing command now gives that other cards", seed = .1.describe())]
    OtherShuffle(Date, Id),
    #[error("only a game that deals for itself can take a date for a seed")]
    DatesForDealer,
    #[error("a calendar may have {MOST_DAYS} days, and none after {}", Date::MAX)]
    TooLong,
    #[error("that would leave no deals from {0} to {1}")]
    Gap(Date, Date),
    #[error("a list of more than {MOST_SCRAMBLED} seeds takes too long to scramble")]
    TooManyToScramble,
    #[error("the calendar holds your own boards, so it cannot deal more")]
    NoDealer,
    #[error(
        "the calendar was made from ids that are text or dates, so it has no seeds to go on with"
    )]
    NoSeeds,
    #[error("this calendar does not say how its deals were chosen")]
    NoHabit,
}

impl InputError for FillError {}

fn source_of(dealer: Option<Dealer>) -> String {
    dealer.map_or("your own boards".to_owned(), |dealer| format!("the {dealer} dealer's seeds"))
}

impl Calendar {
    /// One with no days yet. It is to keep to the seeds of the `manifest` that it is made from.
    pub fn new(game: &Game, dealer: Option<Dealer>, manifest: Option<&Manifest>) -> Self {
        let seeds = manifest.map_or_else(|| usual_seeds(game, dealer, 1), seeds_of);
        let date_seeds = (manifest.and_then(first_dated))
            .is_some_and(|(id, date)| id.to_string().starts_with(&date.to_string()));
        let habit = Habit { week: None, shuffle: None, seeds, looked: 0, date_seeds };
        let game = game.truly_named().without_dealer();
        Self {
            game,
            dealer,
            cuts: None,
            habit: Some(habit),
            days: Vec::new(),
            has_true_sample: true,
        }
    }

    /// Refuses a game or a dealer in which a seed means something else.
    pub fn check_is_for(&self, game: &Game, dealer: Option<Dealer>) -> Result<(), FillError> {
        if !self.game.plays_as(game) {
            return Err(FillError::OtherGame(self.game.clone().into(), game.clone().into()));
        } else if self.dealer != dealer {
            return Err(FillError::OtherDealer([self.dealer, dealer].into()));
        }
        Ok(())
    }

    /// Takes up `wishes` and the seeds of any `manifest`, and gives the habit that then holds. A
    /// calendar with no habit keeps one only when it is told its week, which cannot be guessed.
    pub fn adopt(&mut self, wishes: Wishes, manifest: Option<&Manifest>) -> Result<Habit> {
        let mut old = self.habit.clone().unwrap_or_else(|| {
            let lowest = self.days.iter().filter_map(|day| day.seed.seed()).min();
            let seeds = usual_seeds(&self.game, self.dealer, lowest.unwrap_or(1));
            Habit { week: None, shuffle: None, seeds, looked: 0, date_seeds: false }
        });
        // Earlier releases gave a calendar these seeds, whatever its manifest had.
        let usual = old.seeds.ends().map(|(first, _)| usual_seeds(&self.game, self.dealer, first));
        if let Some(manifest) =
            manifest.filter(|_| old.looked == 0 && usual.as_ref() == Some(&old.seeds))
        {
            old.seeds = seeds_of(manifest);
        }
        old.seeds = self.classic_seeds(&old).unwrap_or(old.seeds);
        let listed = manifest.map(seeds_of).unwrap_or_default();
        let mut new = Habit {
            week: wishes.week.unwrap_or(old.week),
            shuffle: wishes.shuffle.or(old.shuffle),
            date_seeds: wishes.date_seeds || old.date_seeds && wishes.seeds.is_none(),
            seeds: wishes.seeds.unwrap_or_else(|| old.seeds.with(listed.ranges())),
            looked: old.looked,
        };
        if (new.shuffle, &new.seeds) != (old.shuffle, &old.seeds) {
            new.looked = 0;
        }
        if let Some(dealer) = self.dealer {
            dealer.check_game(&self.game)?;
            let (first, last) = new.seeds.ends().unwrap_or((1, 1));
            dealer.check_seed(first).and(dealer.check_seed(last))?;
            (!new.date_seeds).then_some(()).ok_or(FillError::DatesForDealer)?;
        }
        if self.habit.is_some() || wishes.week.is_some() {
            self.habit = Some(new.clone());
        }
        Ok(new)
    }

    /// Earlier releases did not record a manifest's last seed. If every day that came from one is
    /// among Microsoft's first deals, then the game may well have no others.
    fn classic_seeds(&self, habit: &Habit) -> Option<Seeds> {
        let (first, last) = habit.seeds.ends()?;
        let highest = self.days.iter().filter_map(|day| day.seed.seed()).max()?;
        let is_unrecorded = habit.looked == 0 && last == SeedRange::COMMON.last;
        (is_unrecorded
            && self.dealer == Some(Dealer::Microsoft)
            && highest.max(first) <= CLASSIC_DEALS)
            .then(|| Seeds::from_ranges([(first, CLASSIC_DEALS)]))
    }

    /// The dates from `from` to `until` that have no deal.
    pub fn open_dates(
        &self,
        [from, until]: [Date; 2],
        week: Option<[Tier; 7]>,
    ) -> Result<Vec<OpenDate>, FillError> {
        let dates = from.series(1.day()).take_while(|&date| date <= until);
        let is_open = |date: &Date| self.days.binary_search_by_key(date, |day| day.date).is_err();
        let tier =
            |date: Date| week.map(|week| week[date.weekday().to_monday_zero_offset() as usize]);
        let open =
            dates.filter(is_open).map(|date| (tier(date), date)).take(MOST_DAYS as usize + 1);
        Some(open.collect_vec())
            .filter(|open| (self.days.len() + open.len()) as u64 <= MOST_DAYS)
            .ok_or(FillError::TooLong)
    }

    /// Refuses dates that are apart from all of its own, as a mistyped year gives.
    pub fn check_joins(&self, [from, until]: [Date; 2]) -> Result<(), FillError> {
        let dates = || self.days.iter().map(|day| day.date);
        let (eve, morrow) = (from.saturating_sub(1.day()), until.saturating_add(1.day()));
        if until < from || dates().any(|date| (eve..=morrow).contains(&date)) {
            return Ok(());
        }
        match (dates().rfind(|&date| date < from), dates().next()) {
            (Some(before), _) => Err(FillError::Gap(before.saturating_add(1.day()), eve)),
            (_, Some(after)) => Err(FillError::Gap(morrow, after.saturating_sub(1.day()))),
            _ => Ok(()),
        }
    }

    fn add(&mut self, days: Vec<Day>, cuts: Option<TierCuts>) {
        self.cuts = self.cuts.or(cuts);
        self.days.extend(days);
        self.days.sort_by_key(|day| day.date);
    }
}

/// The numbers that it has verdicts on, unless they are boards' dates. Of a long and scattered
/// list, only as many as a file can hold.
fn seeds_of(manifest: &Manifest) -> Seeds {
    const MOST_RANGES: usize = 200_000;
    let vetted = manifest.vetted_seeds().filter(|_| first_dated(manifest).is_none());
    Seeds::from_ranges(vetted.unwrap_or_default().ranges().take(MOST_RANGES))
}

/// Its first winnable id, if that names a date.
fn first_dated(manifest: &Manifest) -> Option<(Id, Date)> {
    let id = manifest.tally.list(Label::Winnable).iter().next()?;
    listed::dating(manifest)(&id).map(|date| (id, date))
}

/// From `first`, as far as ports of a shuffle agree, or else as far as `first` has bits.
fn usual_seeds(game: &Game, dealer: Option<Dealer>, first: u128) -> Seeds {
    let (lowest, highest) = dealer.map_or(0..=u128::MAX, |it| it.seeds_in(game)).into_inner();
    let first = first.max(lowest).min(highest);
    Seeds::from_ranges([(first, SeedRange::last_like(first).min(highest))])
}

/// Where a seed comes in a scrambled order: the SHA-256 of text such as `7:617`, lowest first.
///
/// It depends on nothing but the two, so a longer list keeps the order of a shorter one. Users
/// remake calendars from it, so it must never change.
fn scrambled_rank(key: u64, seed: &Id) -> [u8; 32] {
    Sha256::digest(format!("{key}:{seed}")).into()
}
