//! Fits a strategy to a game.

mod evolve;

use rayon::prelude::*;

use dealvet_rules::Solution;
use dealvet_rules::{Build, Dealer, Error};
use dealvet_rules::{Game, Layout};
use dealvet_solver::open::beam::{DEFAULT_BEAM, Order, Searcher, Stage, Weights};
use dealvet_solver::open::beam::{MoveSet, SafeRule};
use dealvet_solver::{MAX_WEIGHT, Strategy};
use evolve::Evolution;

/// Training takes pcg seeds from a block above this, far from any that a list would report.
const FIRST_SEED: u128 = 1_000_000_001;
const SEEDS_PER_BLOCK: u128 = 1_000_000_000;
/// Weights have this length as a vector, which leaves room to round them to whole numbers.
const WEIGHT_SCALE: f64 = 1_000.0;
/// The step size falls from the first to the second, by the same factor at each step.
const STEP_SIZES: (f64, f64) = (0.07, 0.012);
const SEEDS_AT_ONCE: u32 = 1_000;
/// A deal is trained on only if a complete move set wins it within this many positions.
const WINNABLE_WITHIN: u64 = 20_000;

/// A position takes about as long to search as this many moves take to spell out and replay.
const MOVES_PER_POSITION: u64 = 16;

/// One stage of the ladder to be fitted.
struct Rung {
    moves: MoveSet,
    /// Its limit. The last stage has none, but is fitted as if it had.
    limit: u64,
    /// How many deals each candidate plays in each step.
    batch: usize,
}

/// Most deals fall to a short, greedy search, and a restart with other weights beats going on.
const LADDER: [Rung; 6] = [
    Rung { moves: MoveSet::Digs, limit: 34, batch: 256 },
    Rung { moves: MoveSet::Digs, limit: 50, batch: 96 },
    Rung { moves: MoveSet::Digs, limit: 100, batch: 48 },
    Rung { moves: MoveSet::AllDigs, limit: 200, batch: 32 },
    Rung { moves: MoveSet::AllDigs, limit: 600, batch: 12 },
    Rung { moves: MoveSet::AllDigs, limit: 2_000, batch: 8 },
];
const LAST_RUNG: &Rung = &LADDER[LADDER.len() - 1];

/// Short solutions are fitted on a narrow beam, for speed, and then used on a wide one.
const SHORT: Rung = Rung { moves: MoveSet::Runs, limit: 1_500, batch: 16 };
const SHORT_BEAMS: (u64, u64) = (16, 2_500);

/// What to fit, and for how long. The same values give the same strategy on any machine.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// The game to fit to.
    pub game: Game,
    /// The strategy whose weights the fit starts from.
    pub start: Strategy,
    /// Picks the training deals and the mutations.
    pub seed: u32,
    /// Generations for each stage.
    pub steps: u32,
    /// Fit for short solutions instead of few positions.
    pub short: bool,
}

impl Tuning {
    /// The generations for each stage, unless more or fewer are asked for.
    pub const DEFAULT_STEPS: u32 = 150;

    /// A fit from `start`'s weights, with seed 1 and 150 steps.
    pub fn new(game: Game, start: Strategy) -> Self {
        Self { game, start, seed: 1, steps: Self::DEFAULT_STEPS, short: false }
    }

    fn rungs(&self) -> Vec<&'static Rung> {
        let [quick, _, _, complete @ ..] = &LADDER;
        match self.game.build() {
            _ if self.short => vec![&SHORT],
            // In suit the trees are small, and a deal that one quick stage misses, the rest do too.
            Build::SameSuit => std::iter::once(quick).chain(complete).collect(),
            _ => LADDER.iter().collect(),
        }
    }

    /// How many times [`Tuning::run`] reports a step, at most.
    pub fn total_steps(&self) -> u64 {
        self.rungs().len() as u64 * u64::from(self.steps)
    }

    /// The first of a million pcg seeds that the fit never trains on.
    pub fn unseen_seed(&self) -> u128 {
        FIRST_SEED + u128::from(self.seed) * SEEDS_PER_BLOCK
    }

    /// Fits each stage on the deals that the earlier ones leave, on rayon's current thread pool.
    pub fn run(&self, mut on_step: impl FnMut()) -> Result<Strategy, Error> {
        if self.game.stock().is_some() {
            return Err(Error::worded(
                "tuning fits only FreeCell and its relatives; for Klondike, edit a strategy's \
                 weights and compare the two"
                    .to_owned(),
            ));
        }
        let mut weights = self.start.stages::<Stage>()[0].weights;
        let mut evolution = Evolution::new(weights.map(f64::from).to_vec(), self.seed.into());
        let mut next_seed = self.unseen_seed() + 1_000_000;
        let mut stages: Vec<Stage> = Vec::new();
        for (number, rung) in self.rungs().into_iter().enumerate() {
            // A ladder that was fitted before is refitted stage by stage.
            let own =
                self.start.stages::<Stage>().get(number).filter(|stage| stage.moves == rung.moves);
            if let Some(stage) = own {
                weights = stage.weights;
                evolution.move_to(weights.map(f64::from).to_vec());
            }
            let deals = self.training_deals(&stages, rung, weights, &mut next_seed)?;
            if deals.is_empty() && stages.is_empty() {
                let cause =
                    "no deal of this game was won, so there is nothing to fit; give it more cells";
                return Err(Error::worded(cause.to_owned()));
            }
            // A fit to a handful of deals would learn only those.
            if deals.len() >= 4 * rung.batch || stages.is_empty() {
                let fitted = self.fit(&mut evolution, rung, &deals, &mut on_step)?;
                let cost = |weights| self.total_cost(rung, weights, &deals);
                if cost(fitted)? <= cost(weights)? {
                    weights = fitted;
                }
            }
            stages.push(self.stage(rung, weights));
        }
        if let Some(last) = stages.last_mut() {
            last.limit = None;
            last.beam = if self.short { SHORT_BEAMS.1 } else { last.beam };
        }
        Ok(Strategy::new(if self.short { "short" } else { "tuned" }.to_owned(), stages)?)
    }

    fn stage(&self, rung: &Rung, weights: Weights) -> Stage {
        let (order, beam) = if self.short {
            (Order::BreadthFirst, SHORT_BEAMS.0)
        } else {
            (Order::BestFirst, DEFAULT_BEAM)
        };
        Stage {
            order,
            moves: rung.moves,
            autoplay: SafeRule::Wide,
            merge: Default::default(),
            limit: Some(rung.limit),
            beam,
            weights,
        }
    }

    /// Winnable deals that `earlier` stages leave: enough for every step, or all that a bounded
    /// effort finds.
    fn training_deals(
        &self,
        earlier: &[Stage],
        rung: &Rung,
        weights: Weights,
        next_seed: &mut u128,
    ) -> Result<Vec<Layout>, Error> {
        let wanted = (rung.batch * self.steps as usize / 2).clamp(4 * rung.batch, 20_000);
        let mut effort_left = 100_000 * u64::from(self.steps);
        let judge = [Stage {
            order: Order::BestFirst,
            beam: DEFAULT_BEAM,
            limit: None,
            ..self.stage(LAST_RUNG, weights)
        }];
        let mut deals = Vec::new();
        while deals.len() < wanted && effort_left > 0 {
            let try_seed = |searcher: &mut Searcher, offset: u32| {
                let layout = Dealer::Pcg.deal(&self.game, *next_seed + u128::from(offset))?;
                let first = searcher.search(&self.game, &layout, earlier, u64::MAX)?;
                if first.moves.is_some() {
                    return Ok((first.positions, None));
                }
                let second = searcher.search(&self.game, &layout, &judge, WINNABLE_WITHIN)?;
                Ok((first.positions + second.positions, second.moves.map(|_| layout)))
            };
            let tried: Result<Vec<_>, Error> =
                (0..SEEDS_AT_ONCE).into_par_iter().map_init(Searcher::default, try_seed).collect();
            for (positions, left) in tried? {
                // Dealing costs about as much as ten positions.
                effort_left = effort_left.saturating_sub(positions + 10);
                deals.extend(left);
            }
            *next_seed += u128::from(SEEDS_AT_ONCE);
        }
        Ok(deals)
    }

    fn fit(
        &self,
        evolution: &mut Evolution,
        rung: &Rung,
        deals: &[Layout],
        on_step: &mut impl FnMut(),
    ) -> Result<Weights, Error> {
        let mut deals = deals.iter().cycle();
        // The mean wanders with the noise, so the result is an average that favours its later
        // values.
        let mut average = evolution.mean.clone();
        for step in 0..self.steps {
            // All candidates meet the same deals, so that luck of the deal cancels out.
            let batch: Vec<&Layout> = deals.by_ref().take(rung.batch).collect();
            let cost = |searcher: &mut Searcher, candidate: &Vec<f64>| {
                let stage = [self.stage(rung, round(candidate))];
                batch.iter().map(|layout| self.cost(searcher, &stage, rung.limit, layout)).sum()
            };
            let done = f64::from(step) / f64::from(self.steps);
            evolution.step(
                STEP_SIZES.0 * libm::pow(STEP_SIZES.1 / STEP_SIZES.0, done),
                |candidates| candidates.par_iter().map_init(Searcher::default, cost).collect(),
            )?;
            for (average, mean) in average.iter_mut().zip(&evolution.mean) {
                *average += (mean - *average) * 5.0 / f64::from(step + 5);
            }
            on_step();
        }
        Ok(round(&average))
    }

    fn total_cost(&self, rung: &Rung, weights: Weights, deals: &[Layout]) -> Result<u64, Error> {
        let stage = [self.stage(rung, weights)];
        let cost = |searcher: &mut _, layout| self.cost(searcher, &stage, rung.limit, layout);
        deals.par_iter().map_init(Searcher::default, cost).sum()
    }

    /// Roughly the time taken, with a miss as two and a half times the limit; or a solution's
    /// length.
    fn cost(
        &self,
        searcher: &mut Searcher,
        stage: &[Stage],
        limit: u64,
        layout: &Layout,
    ) -> Result<u64, Error> {
        let attempt = searcher.search(&self.game, layout, stage, limit)?;
        Ok(match (attempt.moves, self.short) {
            (Some(moves), false) => MOVES_PER_POSITION * attempt.positions + moves.len() as u64,
            (None, false) => MOVES_PER_POSITION * (limit * 5 / 2 + 10),
            (moves, true) => moves
                .and_then(|moves| Solution::check(&self.game, layout, moves).ok())
                .map_or(110, |solution| solution.length(&self.game, layout) as u64),
        })
    }
}

fn round(weights: &[f64]) -> Weights {
    std::array::from_fn(|term| {
        ((weights[term] * WEIGHT_SCALE).round() as i32).clamp(-MAX_WEIGHT, MAX_WEIGHT)
    })
}
