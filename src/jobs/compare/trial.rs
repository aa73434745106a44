//! One strategy's run over a set of deals, with each deal's result kept.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;
use std::time::Instant;

use crate::failure::{Failure, Result, refuse};
use crate::pool::deals::{Deals, Register, Ticket};
use crate::pool::memory::Room;
use crate::pool::tally::{Histogram, Stats};
use crate::pool::{Machine, Pool};
use dealvet_solver::{Settings, Solver};

pub(crate) struct Trial {
    pub name: String,
    pub budget: u64,
    pub beam: Option<u64>,
    /// Each deal's positions, and whether it was proved.
    pub deals: Vec<(u64, bool)>,
    pub histogram: Histogram,
    pub wall_seconds: f64,
    total_length: u64,
}

/// What to try. `settings` holds the strategy before `beam` is applied.
pub(crate) struct Entrant {
    pub name: String,
    pub settings: Settings,
    pub beam: Option<u64>,
}

impl Trial {
    pub fn run(
        entrant: Entrant,
        deals: &Deals,
        machine: Machine,
        mut progress: impl FnMut(u64),
    ) -> Result<Self> {
        let Entrant { name, mut settings, beam } = entrant;
        settings.strategy = settings.strategy.with_beam(beam);
        let (budget, game, histogram) = (settings.budget, &settings.game, Histogram::default());
        let mut trial = Self {
            name,
            budget,
            beam,
            deals: Vec::new(),
            histogram,
            wall_seconds: 0.0,
            total_length: 0,
        };
        let worker = |room: &Arc<Room>| {
            let mut solver = Solver::sharing(settings.clone(), room.clone());
            move |ticket: Ticket| {
                let deal = ticket.open(game)?;
                let outcome = solver
                    .solve(&deal.layout)
                    .map_err(|error| Failure::from(error).within(deal.id.describe()))?;
                let length =
                    outcome.verdict.solution().map(|solution| solution.length(game, &deal.layout));
                Ok((deal.id, deal.mark, outcome.positions, length))
            }
        };
        let (pool, mut register, started) =
            (Pool::new(machine, settings.memory())?, Register::default(), Instant::now());
        pool.run(deals.tickets(0..u128::MAX)?, worker, |result| {
            match result {
                Some((id, mark, positions, length)) => {
                    register.add(&id, mark)?;
                    trial.deals.push((positions, length.is_some()));
                    trial.histogram.add(positions, 1);
                    trial.total_length += length.unwrap_or(0) as u64;
                }
                None => progress(trial.deals.len() as u64),
            }
            Ok(Continue(()))
        })?;
        if trial.deals.is_empty() {
            refuse!("there are no deals to try; give some seeds or boards");
        }
        trial.wall_seconds = started.elapsed().as_secs_f64();
        Ok(trial)
    }

    pub fn stats(&self) -> Stats {
        let (deals, proved) =
            (self.deals.len() as u64, self.deals.iter().filter(|deal| deal.1).count() as u64);
        Stats {
            deals,
            proved,
            unwinnable: 0,
            unproved: deals - proved,
            median_positions: self.histogram.percentile(50),
        }
    }

    pub fn mean_length(&self) -> Option<f64> {
        Some(self.stats().proved)
            .filter(|&proved| proved > 0)
            .map(|proved| self.total_length as f64 / proved as f64)
    }

    /// The share of the deals that each number of positions proves, wherever that share rises.
    pub fn curve(&self) -> Vec<(u64, f64)> {
        let (mut wins, mut proved) = (Histogram::default(), 0);
        self.deals.iter().filter(|deal| deal.1).for_each(|deal| wins.add(deal.0, 1));
        let point = |(positions, deals)| {
            proved += deals;
            (positions, proved as f64 / self.deals.len() as f64)
        };
        wins.iter().map(point).collect()
    }
}

/// The trial that proves at least `percent` of the deals with the fewest positions.
pub(crate) fn cheapest(trials: &[Trial], percent: f64) -> Option<&Trial> {
    let cost = |trial: &&Trial| {
        (trial.deals.iter().map(|deal| u128::from(deal.0)).sum::<u128>(), trial.budget, trial.beam)
    };
    trials.iter().filter(|trial| trial.stats().reaches(percent)).min_by_key(cost)
}
