//! Strategies and other solvers' results on the same deals, judged deal by deal.
//!
//! Each [`Entrant`] gives a [`Trial`], by running a `strategy` or by reading `results`. The `audit`
//! then sets the trials' verdicts against each other, and `pairing` says which trial is better.

pub mod answer;
pub mod audit;
mod details;
pub mod pairing;
pub mod results;
pub mod roster;
pub mod statistics;
pub mod strategy;
pub mod trial;

use std::io::Write;

use dealvet_rules::Game;
use dealvet_solver::Settings;

use crate::run::Machine;
use crate::run::deals::Deals;
use audit::{Settled, audit};
use dealvet_rules::error::{InputError, Result};
use details::Details;
use results::ResultsFile;
use roster::Roster;
use strategy::Contender;
use trial::{Share, Trial};

/// A file's results are kept for every deal, whether or not it has a row.
const MOST_DEALS_FOR_RESULTS: u64 = 20_000_000;

#[derive(Debug, thiserror::Error)]
pub enum ContestError {
    #[error("there are no deals to try; give some seeds or boards")]
    NoDeals,
    #[error("the boards are read more than once, which a pipe does not allow; save them to a file")]
    BoardsInPipe,
    #[error("results can be compared on at most {MOST_DEALS_FOR_RESULTS} deals, not {0}")]
    TooManyDeals(u64),
}

impl InputError for ContestError {}

pub enum Entrant {
    Strategy(Box<Contender>),
    Results(ResultsFile),
}

/// What every entrant is tried on.
pub struct Contest<'a> {
    pub game: &'a Game,
    pub deals: &'a Deals,
    pub machine: Machine,
    /// With this, a complete search of this budget takes each deal that nobody won.
    pub prove_budget: Option<u64>,
}

/// All that a contest found.
pub struct Comparison {
    pub roster: Roster,
    pub trials: Vec<Trial>,
    /// How many of the trials the first entrant gave. A file may hold several.
    pub from_first: usize,
    /// If a complete search was asked for.
    pub settled: Option<Settled>,
}

impl Contest<'_> {
    /// Each deal's result goes to `details`. `progress` is told how much of how much is done.
    pub fn run(
        &self,
        entrants: Vec<Entrant>,
        details: Option<&mut dyn Write>,
        progress: &mut dyn FnMut(u64, u64),
    ) -> Result<Comparison> {
        let prover = self.prove_budget.map(|budget| self.prover(budget));
        let has_results = entrants.iter().any(|entrant| entrant.settings().is_none());
        let roster = Roster::new(self.game, self.deals, has_results)?;
        let each = roster.len() as u64;
        if has_results && each > MOST_DEALS_FOR_RESULTS {
            return Err(ContestError::TooManyDeals(each).into());
        }

        let total = each.saturating_mul(entrants.len() as u64 + u64::from(prover.is_some()));
        let (mut details, mut trials, mut from_first) =
            (Details::new(details, self.game), Vec::new(), 0);
        for (entrant, earlier) in entrants.into_iter().zip(0..) {
            let progress = &mut |done: u64| progress(earlier * each + done.min(each), total);
            match entrant {
                Entrant::Strategy(contender) => {
                    trials.push(contender.run(self, &mut details, progress)?);
                }
                Entrant::Results(file) => {
                    trials.extend(file.read(self, &roster, &mut details, progress)?);
                }
            }
            from_first = if earlier == 0 { trials.len() } else { from_first };
        }
        let progress = &mut |done| progress(total - each + done, total);
        let settled = audit(self, prover, &mut trials, progress)?;
        let mut comparison = Comparison { roster, trials, from_first, settled };
        comparison.lead_with_namesake();
        Ok(comparison)
    }

    fn prover(&self, budget: u64) -> Settings {
        let mut settings = Settings::new(self.game.clone());
        (settings.prove, settings.prove_budget) = (true, budget);
        settings
    }
}

impl Entrant {
    fn settings(&self) -> Option<&Settings> {
        if let Self::Strategy(contender) = self { Some(&contender.settings) } else { None }
    }
}

impl Comparison {
    /// A baseline that holds several solvers is led by the one that is being tried again.
    fn lead_with_namesake(&mut self) {
        let (baseline, later) = self.trials.split_at_mut(self.from_first);
        let place = |later: &Trial| baseline.iter().position(|old| old.solver() == later.solver());
        if let Some(namesake) = later.iter().find_map(place) {
            baseline[..=namesake].rotate_right(1);
        }
    }

    /// The deals that `trial` proved, out of all but those that a complete search refuted.
    pub fn share(&self, trial: &Trial) -> Share {
        let refuted = self.settled.as_ref().map_or(0, |settled| settled.refuted);
        Share { proved: trial.proved(), of: self.roster.len() as u64 - refuted }
    }

    /// Whether any file's word on a deal does not stand.
    pub fn has_faults(&self) -> bool {
        self.trials
            .iter()
            .flat_map(|trial| &trial.provenance)
            .any(|file| !file.faults.places.is_empty())
    }

    /// The strategy's trial that proves at least `percent` with the fewest positions.
    pub fn cheapest(&self, percent: f64) -> Option<&Trial> {
        let cost =
            |trial: &&Trial| (trial.counts().map(|counts| counts.total), trial.budget, trial.beam);
        self.trials.iter().filter(|trial| self.share(trial).reaches(percent)).min_by_key(cost)
    }
}
