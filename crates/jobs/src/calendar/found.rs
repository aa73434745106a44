//! Finds, proves and grades new days' deals.
//!
//! Each date takes the next seed in the calendar's order that has its tier. So one calendar comes
//! of a plan, whether it is made at once or a month at a time.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};

use dealvet_rules::error::Result;
use dealvet_rules::piles::Piles;
use dealvet_rules::{Dealer, Id};
use dealvet_solver::{Settings, Tier, TierCuts};
use itertools::{Either, Itertools};
use jiff::civil::Date;

use super::examiner::{Candidate, Examiner};
use super::{FillError, Filling, OpenDate, Taken, scrambled_rank};
use crate::formats::calendar::{Calendar, Day, Habit};
use crate::ids::Seeds;
use crate::run::command::DealCommand;
use crate::run::{LayoutDigest, Machine, Pool};

/// A date is given up after this many seeds in a row do not suit it.
const MOST_MISSES: usize = 10_000;
/// How many deals each thread may examine before they are known to be needed.
const LOOKAHEAD: usize = 32;

#[derive(Clone, Copy)]
enum Source<'a> {
    Dealer(Dealer),
    Command(&'a DealCommand),
}

/// What the workers of one search share.
struct Search<'a> {
    source: Source<'a>,
    settings: Settings,
    cuts: Option<TierCuts>,
    taken: &'a Taken,
    open: &'a [OpenDate],
}

/// The days found so far, which are those of the first open dates.
struct Found<'a> {
    days: Vec<Day>,
    layouts: HashSet<LayoutDigest>,
    /// The place in the order after that of the last day's seed.
    looked: u64,
    progress: &'a mut dyn FnMut(u64) -> Result<()>,
}

impl Calendar {
    /// Gives each of the `open` dates a deal that is not `taken`. `progress` hears of the dates
    /// filled, and may end the search. After an error the calendar has the days found until then.
    pub fn fill_by_search(
        &mut self,
        open: &[OpenDate],
        taken: &Taken,
        command: Option<&DealCommand>,
        machine: Machine,
        progress: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<Filling> {
        let source = self.dealer.map(Source::Dealer).or(command.map(Source::Command));
        let source = source.ok_or(FillError::NoDealer)?;
        let habit = self.habit.clone().ok_or(FillError::NoHabit)?;
        let game = &self.dealer.unwrap_or_default().joined_to(self.game.clone());
        let cuts = self.cuts.or(habit.week.map(|_| TierCuts::measured_for(game)));
        if let Some(cuts) = cuts.filter(|_| habit.week.is_some()) {
            TierCuts::check_gradable(game).and(cuts.check_reachable(game))?;
        }
        let search = Search { source, settings: Examiner::settings(game), cuts, taken, open };
        let published = self.days.iter().filter(|day| day.board.is_some());
        let dealt = search.deal(published.clone().map(|day| day.seed.clone()));
        for (day, deal) in published.zip(dealt) {
            if deal?.layout != self.layout(day)? {
                return Err(FillError::OtherShuffle(day.date, day.seed.clone()).into());
            }
        }
        if open.is_empty() {
            return Ok(Filling::Filled);
        } else if habit.seeds.count() == 0 && !habit.date_seeds {
            return Err(FillError::NoSeeds.into());
        }

        let (days, layouts) = Default::default();
        let mut found = Found { days, layouts, looked: habit.looked, progress };
        let pool = Pool::new(machine, search.settings.memory())?.looking_ahead(LOOKAHEAD);
        let ended = match habit.date_seeds {
            true => search.by_date(pool, &mut found),
            false => search.in_order(pool, &habit, &mut found),
        };
        if let (Ok(()), Some(&unfilled)) = (&ended, open.get(found.days.len())) {
            return Ok(Filling::NotFound(unfilled, (!habit.date_seeds).then_some(habit.seeds)));
        }
        self.habit = Some(Habit { looked: found.looked, ..habit });
        self.add(found.days, cuts);
        ended.map(|()| Filling::Filled)
    }
}

impl Search<'_> {
    fn deal<'a>(
        &'a self,
        seeds: impl Iterator<Item = Id> + Send + 'a,
    ) -> impl Iterator<Item = Result<Candidate>> + Send + 'a {
        let game = &self.settings.game;
        let deals = match self.source {
            Source::Command(command) => Either::Left(command.deal(game, seeds)),
            Source::Dealer(dealer) => Either::Right(
                (seeds.filter_map(|id| id.seed()))
                    .map(move |seed| Ok((Id::Seed(seed), dealer.deal(game, seed)?))),
            ),
        };
        deals.map_ok(Candidate::from)
    }

    /// Which date a seed will be offered to depends on all the seeds before it. So the workers
    /// only grade, and a deal is proved once a date wants it, unless all dates want the same.
    fn in_order(&self, pool: Pool, habit: &Habit, found: &mut Found) -> Result<()> {
        let order = || order(habit).filter(|(_, seed)| !self.taken.has_seed(seed));
        let all_want = self.open.iter().map(|&(tier, _)| tier).all_equal_value().ok();
        let worker = |room: &_| {
            let mut examiner = Examiner::new(&self.settings, self.cuts, room);
            move |mut deal: Candidate| {
                examiner.grade(&mut deal)?;
                all_want.map(|tier| examiner.suits(&mut deal, tier)).transpose()?;
                Ok(deal)
            }
        };
        let mut examiner = Examiner::new(&self.settings, self.cuts, pool.room());
        let (mut places, mut misses) = (order().map(|(place, _)| place), 0);
        pool.run(self.deal(order().map(|(_, seed)| seed)), worker, |deal| {
            if let Some((deal, place)) = deal.and_then(|deal| Some((deal, places.next()?))) {
                misses += 1;
                if self.offer(deal, &mut examiner, found)? {
                    (found.looked, misses) = (place + 1, 0);
                }
            }
            self.go_on(found, misses < MOST_MISSES)
        })
    }

    /// A date's seeds are the date itself, and then the date with -2, -3 and so on. The first few
    /// of every date are dealt together, since the command is slow to start.
    fn by_date(&self, pool: Pool, found: &mut Found) -> Result<()> {
        let few = |tier| match tier {
            None => 8,
            // In most games this is by far the rarest.
            Some(Tier::Easy) => 64,
            Some(_) => 24,
        };
        let seeds = self.open.iter().flat_map(|&(tier, date)| seeds_of(date).take(few(tier)));
        let mut deals = self.deal(seeds);
        let dates = (self.open.iter())
            .map(move |&(tier, _)| Ok((tier, deals.by_ref().take(few(tier)).try_collect()?)));
        let worker = |room: &_| {
            let mut examiner = Examiner::new(&self.settings, self.cuts, room);
            move |(tier, mut deals): (_, Vec<Candidate>)| {
                for deal in &mut deals {
                    let is_taken = self.taken.has(&deal.seed, LayoutDigest::of(&deal.layout));
                    if !is_taken && examiner.suits(deal, tier)? {
                        break;
                    }
                }
                Ok(deals)
            }
        };
        let mut examiner = Examiner::new(&self.settings, self.cuts, pool.room());
        pool.run(dates, worker, |deals| {
            let Some(deals) = deals else { return self.go_on(found, true) };
            let rest = self.deal(seeds_of(self.open[found.days.len()].1).skip(deals.len()));
            for deal in deals.into_iter().map(Ok).chain(rest) {
                if self.offer(deal?, &mut examiner, found)? {
                    return self.go_on(found, true);
                }
                (found.progress)(found.days.len() as u64)?;
            }
            Ok(Break(()))
        })
    }

    /// Gives the next open date this deal, if it suits.
    fn offer(
        &self,
        mut deal: Candidate,
        examiner: &mut Examiner,
        found: &mut Found,
    ) -> Result<bool> {
        let (wanted, date) = self.open[found.days.len()];
        let layout = LayoutDigest::of(&deal.layout);
        let is_used = self.taken.has(&deal.seed, layout) || found.layouts.contains(&layout);
        if is_used || !examiner.suits(&mut deal, wanted)? {
            return Ok(false);
        }
        let board =
            matches!(self.source, Source::Command(_)).then(|| Piles::from(&deal.layout).into());
        found.days.push(Day { date, seed: deal.seed, tier: deal.tier.flatten(), board });
        found.layouts.insert(layout);
        Ok(true)
    }

    fn go_on(&self, found: &mut Found, has_hope: bool) -> Result<ControlFlow<()>> {
        (found.progress)(found.days.len() as u64)?;
        Ok(if has_hope && found.days.len() < self.open.len() { Continue(()) } else { Break(()) })
    }
}

fn seeds_of(date: Date) -> impl Iterator<Item = Id> + Send {
    let later = (2..=MOST_MISSES).map(move |suffix| format!("{date}-{suffix}"));
    std::iter::once(date.to_string()).chain(later).map(Id::Name)
}

/// The seeds that are still to be looked at, each after its place in the order.
fn order(habit: &Habit) -> impl Iterator<Item = (u64, Id)> + Send {
    /// A scrambled order may come to a seed twice. After this many rounds it has been to them all.
    const ROUNDS: u128 = 64;
    let (count, seed_at) = (habit.seeds.count(), seed_at(&habit.seeds));
    let length = if habit.shuffle.is_some() { count.saturating_mul(ROUNDS) } else { count };
    let end = length.saturating_add(habit.shuffle.map_or(0, |_| habit.looked.into()));
    (habit.looked..end.try_into().unwrap_or(u64::MAX)).map(move |place| {
        let index = habit.shuffle.map_or(place.into(), |key| {
            let rank = scrambled_rank(key, &Id::Seed(place.into()));
            rank.into_iter().fold(0, |rest: u128, byte| (rest << 8 | u128::from(byte)) % count)
        });
        (place, Id::Seed(seed_at(index)))
    })
}

/// Gives the seed that has so many others below it.
fn seed_at(seeds: &Seeds) -> impl Fn(u128) -> u128 + Send {
    let sizes = seeds.ranges().map(|(first, last)| last - first + 1);
    let ends = sizes.scan(0, |sum, size| {
        *sum += size;
        Some(*sum)
    });
    let ends = ends.collect_vec();
    move |index| {
        let range = ends.partition_point(|&end| end <= index);
        seeds.range(range).1 - (ends[range] - 1 - index)
    }
}
