//! Runs one of dealvet's own strategies over the deals.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;
use std::time::Instant;

use dealvet_rules::Game;
use dealvet_solver::{Settings, Solver, Strategy};

use super::answer::Answer;
use super::details::{Details, SideLine};
use super::trial::{Score, Trial};
use super::{Contest, Entrant};
use crate::run::Pool;
use crate::run::deals::PendingDeal;
use crate::run::memory::SharedMemory;
use dealvet_rules::error::{Error, Result};

pub struct Contender {
    name: String,
    beam: Option<u64>,
    pub(super) settings: Settings,
}

impl Entrant {
    pub fn strategy(
        name: &str,
        game: &Game,
        strategy: &Strategy,
        budget: u64,
        beam: Option<u64>,
    ) -> Self {
        let mut settings = Settings::new(game.clone());
        (settings.strategy, settings.budget) = (strategy.with_beam(beam), budget);
        Self::Strategy(Box::new(Contender { name: name.to_owned(), beam, settings }))
    }
}

impl Contender {
    pub(super) fn run(
        self,
        contest: &Contest,
        details: &mut Details,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Trial> {
        let Self { name, beam, settings } = self;
        let (game, solver_name) = (contest.game, details.unique_name(&name));
        let mut trial = Trial::new(name);
        (trial.budget, trial.beam) = (Some(settings.budget), beam);
        let wants_moves = details.is_wanted();
        let worker = |room: &Arc<SharedMemory>| {
            let mut solver = Solver::sharing(settings.clone(), room.clone());
            move |deal: PendingDeal| {
                let deal = deal.open(game)?;
                let outcome = solver
                    .solve(&deal.layout)
                    .map_err(|error: Error| error.within(deal.id.describe()))?;
                let solution = outcome.verdict.solution();
                let score = Score {
                    answer: if solution.is_some() { Answer::Won } else { Answer::Unproved },
                    positions: Some(outcome.positions),
                    length: solution.map(|solution| solution.length(game, &deal.layout)),
                };
                let moves = solution.filter(|_| wants_moves).map(ToString::to_string);
                Ok((deal.id, outcome.verdict.label(), score, moves))
            }
        };
        let (pool, started) = (Pool::new(contest.machine, settings.memory())?, Instant::now());
        pool.run(contest.deals.pending(0..u128::MAX)?, worker, |result| {
            match result {
                Some((seed, verdict, score, moves)) => {
                    trial.record(trial.answers.len(), score);
                    details.write(
                        trial.budget,
                        SideLine {
                            solver: &solver_name,
                            seed: &seed,
                            verdict,
                            positions: score.positions,
                            foreign: false,
                            seconds: None,
                            moves: moves.as_deref(),
                        },
                    )?;
                }
                None => progress(trial.answers.len() as u64),
            }
            Ok(Continue(()))
        })?;
        trial.seconds = Some(started.elapsed().as_secs_f64());
        Ok(trial)
    }
}
