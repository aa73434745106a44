//! Fits a strategy to a game, a stage at a time.

mod descend;
mod evolve;

use dealvet_rules::{Dealer, Error, Game, Layout, Solution};
use dealvet_solver::{Fitting, Rehearser, Strategy};
use rand_core::RngCore;
use rand_pcg::Pcg32;
use rayon::prelude::*;

/// Training takes pcg seeds from a block above this, far from any that a list would report.
const FIRST_SEED: u128 = 1_000_000_001;
const SEEDS_PER_BLOCK: u128 = 1_000_000_000;
const MOST_DEALS: usize = 50_000;
/// A deal is trained on only if it is won within this many positions, or twice the stage's limit.
const WINNABLE_WITHIN: u64 = 20_000;
/// A stage with more numbers than this has tables, and far too many pairs to learn a covariance of.
const MOST_WEIGHTS: usize = 100;

/// A position takes about as long to search as this many moves take to spell out and replay.
const MOVES_PER_POSITION: u64 = 16;

/// What to fit, and for how long. The same values give the same strategy on any machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The game to fit to.
    pub game: Game,
    /// The strategy that the fit starts from.
    pub start: Strategy,
    /// Picks the training deals and the mutations.
    pub seed: u32,
    /// Generations for each stage.
    pub steps: u32,
    /// Fit for short solutions instead of few positions.
    pub short: bool,
    /// Fit only this many stages, and leave the later ones as they are.
    pub stages: Option<usize>,
    /// The last stage has no limit, and is fitted as if it had this one.
    pub budget: u64,
    /// The deals that each set of weights plays in a step, up to [`Tuning::LARGEST_BATCH`]. More
    /// make a slower fit with less luck in it. With none, a step takes about as long at any limit.
    pub batch: Option<usize>,
}

/// One stage while it is being fitted.
struct Lesson<'a> {
    tuning: &'a Tuning,
    fitting: &'a Fitting,
    stage: usize,
    limit: u64,
    deals: &'a [Layout],
}

impl Tuning {
    /// The generations for each stage, unless more or fewer are asked for.
    pub const DEFAULT_STEPS: u32 = 150;
    /// The usual `budget`.
    pub const DEFAULT_BUDGET: u64 = 2_000;

    /// The largest `batch`.
    pub const LARGEST_BATCH: usize = 1_000;

    /// A fit of every stage, with seed 1 and 150 steps.
    pub fn new(game: Game, start: Strategy) -> Self {
        let (steps, budget) = (Self::DEFAULT_STEPS, Self::DEFAULT_BUDGET);
        Self { game, start, seed: 1, steps, short: false, stages: None, budget, batch: None }
    }

    /// The first of a million pcg seeds that the fit never trains on.
    pub fn unseen_seed(&self) -> u128 {
        FIRST_SEED + u128::from(self.seed) * SEEDS_PER_BLOCK
    }

    /// Fits each stage on the deals that the earlier ones leave, on rayon's current thread pool.
    /// `on_step` hears how many steps are done, and of how many.
    pub fn run(&self, mut on_step: impl FnMut(u64, u64)) -> Result<Strategy, Error> {
        let mut fitting = Fitting::new(&self.game, &self.start, self.short)?;
        let mut limits = fitting.limits();
        limits.truncate(self.stages.unwrap_or(usize::MAX));
        if (0..limits.len()).all(|stage| fitting.numbers(stage).is_empty()) {
            return Err(Error::worded("this strategy has no weights to fit".to_owned()));
        }
        let (steps, stages) = (u64::from(self.steps), limits.len() as u64);
        let (mut deals, mut next_seed) = (Vec::new(), self.unseen_seed() + 1_000_000);
        for (stage, limit) in limits.into_iter().enumerate() {
            let limit = limit.unwrap_or(self.budget);
            self.gather(&fitting, (stage, limit), &mut deals, &mut next_seed)?;
            if deals.is_empty() && stage == 0 {
                let cause = "no deal of this game was won, so there is nothing to fit; \
                    make its rules easier, or start from another strategy";
                return Err(Error::worded(cause.to_owned()));
            }
            let lesson = Lesson { tuning: self, fitting: &fitting, stage, limit, deals: &deals };
            let mut done = stage as u64 * steps;
            let numbers = lesson.fit(&mut || {
                done += 1;
                on_step(done, stages * steps);
            })?;
            fitting.set_numbers(stage, &numbers);
            let rehearser = || fitting.stage(stage, &numbers, limit);
            let is_left = |it: &mut Rehearser, deal| Ok(it.rehearse(deal)?.moves.is_none());
            let left: Result<Vec<_>, Error> =
                deals.par_iter().map_init(rehearser, is_left).collect();
            deals = deals.into_iter().zip(left?).filter(|it| it.1).map(|it| it.0).collect();
        }
        Ok(fitting.strategy().clone())
    }

    fn batch_for(&self, limit: u64) -> usize {
        let usual = (6_400 / limit).clamp(8, 200) as usize;
        self.batch.map_or(usual, |batch| batch.clamp(1, Self::LARGEST_BATCH))
    }

    /// Adds winnable deals that the stages before `stage` leave: enough for every step, or all that
    /// are found with about half the effort that the fit itself will take.
    fn gather(
        &self,
        fitting: &Fitting,
        (stage, limit): (usize, u64),
        deals: &mut Vec<Layout>,
        next_seed: &mut u128,
    ) -> Result<(), Error> {
        let (batch, steps) = (self.batch_for(limit), self.steps as usize);
        let has_tables = fitting.numbers(stage).len() > MOST_WEIGHTS;
        let wanted = if has_tables { 200 * steps } else { batch * steps / 2 };
        let mut effort_left = 16 * limit * (batch * steps.max(8)) as u64;
        effort_left *= if has_tables { 4 } else { 1 };
        let (within, all) = (WINNABLE_WITHIN.max(2 * limit), fitting.limits().len());
        let rehearsers = || {
            (
                fitting.stages(0..stage, u32::MAX.into(), false),
                fitting.stages(stage..all, within, true),
            )
        };
        while deals.len() < wanted.clamp(4 * batch, MOST_DEALS) && effort_left > 0 {
            let try_seed = |(earlier, judge): &mut (Rehearser, Rehearser), seed: u128| {
                let layout = Dealer::Pcg.deal(&self.game, seed)?;
                let first = (stage > 0).then(|| earlier.rehearse(&layout)).transpose()?;
                let (spent, is_won) =
                    first.map_or((0, false), |it| (it.positions, it.moves.is_some()));
                if is_won {
                    return Ok((spent, None));
                }
                let second = judge.rehearse(&layout)?;
                Ok((spent + second.positions, second.moves.map(|_| layout)))
            };
            let seeds = *next_seed..*next_seed + 8 * batch as u128;
            *next_seed = seeds.end;
            let tried: Result<Vec<_>, Error> =
                seeds.into_par_iter().map_init(rehearsers, try_seed).collect();
            for (positions, left) in tried? {
                // Dealing costs about as much as five positions.
                effort_left = effort_left.saturating_sub(positions + 5);
                deals.extend(left);
            }
        }
        Ok(())
    }
}

impl Lesson<'_> {
    /// The best of the stage's own numbers, those of the stage before, and a fit from the better.
    fn fit(&self, on_step: &mut dyn FnMut()) -> Result<Vec<i32>, Error> {
        let own = self.fitting.numbers(self.stage);
        let earlier = self.stage.checked_sub(1).map(|stage| self.fitting.numbers(stage));
        let start = match earlier.filter(|earlier| earlier.len() == own.len()) {
            Some(earlier) => self.better(earlier, own)?,
            None => own,
        };
        // A fit to a handful of deals would learn only those.
        if start.is_empty()
            || self.deals.len() < 4 * self.tuning.batch_for(self.limit) && self.stage > 0
        {
            return Ok(start);
        }
        let random = &mut Pcg32::new(self.tuning.seed.into(), self.stage as u64);
        let fit = if start.len() > MOST_WEIGHTS { descend::fit } else { evolve::fit };
        self.better(fit(self, &start, random, on_step)?, start)
    }

    /// The first, unless the second costs less over all the deals.
    fn better(&self, first: Vec<i32>, second: Vec<i32>) -> Result<Vec<i32>, Error> {
        let cost = |numbers: &[i32]| -> Result<u64, Error> {
            self.deals.par_chunks(64).map(|deals| self.cost(numbers, deals.iter())).sum()
        };
        Ok(if cost(&first)? <= cost(&second)? { first } else { second })
    }

    /// The deals of batch `number`. They come round again once all have been played.
    fn batch(&self, number: usize, size: usize) -> impl Iterator<Item = &Layout> {
        (number * size..).take(size).map(|index| &self.deals[index % self.deals.len()])
    }

    /// Roughly the time taken, where a miss is two and a half times the limit, and more if it was
    /// far from a win. For short solutions it is their length, where a miss is longer than any.
    fn cost<'a>(
        &self,
        numbers: &[i32],
        deals: impl Iterator<Item = &'a Layout>,
    ) -> Result<u64, Error> {
        let Tuning { game, short, .. } = self.tuning;
        let mut rehearser = self.fitting.stage(self.stage, numbers, self.limit);
        let cost = |layout| {
            let rehearsal = rehearser.rehearse(layout)?;
            let miss = self.limit * (50 + rehearsal.cards_in_the_way) / 20 + 10;
            Ok(match (rehearsal.moves, short) {
                (Some(moves), false) => {
                    MOVES_PER_POSITION * rehearsal.positions + moves.len() as u64
                }
                (None, false) => MOVES_PER_POSITION * miss,
                (moves, true) => moves
                    .and_then(|moves| Solution::check(game, layout, moves).ok())
                    .map_or(200, |solution| solution.length(game, layout) as u64),
            })
        };
        deals.map(cost).sum()
    }
}

/// From 0 to 1, and neither.
fn uniform(random: &mut Pcg32) -> f64 {
    (f64::from(random.next_u32()) + 0.5) / 4_294_967_296.0
}
