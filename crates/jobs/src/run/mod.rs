//! Many deals at once, with the results in order whatever the number of threads.

pub mod command;
pub mod deals;
mod limits;
pub mod memory;
mod register;
mod threads;
mod walk;

use std::sync::Arc;

pub(crate) use register::LayoutDigest;
pub use threads::{Machine, Pool};
pub use walk::BoardsError;

use crate::formats::details::NewDetails;
use crate::formats::tally::Entry;
use crate::run::memory::SharedMemory;
use dealvet_rules::Id;
use dealvet_rules::Layout;
use dealvet_rules::error::{Error, Result};
use dealvet_solver::{Grade, Grader, TierCuts};
use dealvet_solver::{Outcome, Settings, Solver};

/// All that was found out about one deal.
pub struct Vetted {
    pub id: Id,
    pub outcome: Outcome,
    pub grade: Option<Grade>,
    /// The solution's length, if it was meant to be short.
    pub length: Option<usize>,
}

impl Vetted {
    /// Its line of a details file.
    pub fn details_line(&self) -> Result<String> {
        let line = serde_json::to_string(&self.details());
        line.map(|line| line + "\n").map_err(|error| Error::Bug(error.to_string()))
    }

    pub fn details(&self) -> impl serde::Serialize {
        NewDetails {
            seed: &self.id,
            verdict: self.outcome.verdict.label(),
            positions: self.outcome.positions,
            prove_positions: self.outcome.prove_positions,
            grade: self.grade,
            length: self.length,
            moves: self.outcome.verdict.solution().map(ToString::to_string),
        }
    }
}

impl From<Vetted> for Entry {
    fn from(Vetted { id, outcome, grade, .. }: Vetted) -> Self {
        let tier = grade.and_then(|grade| grade.tier);
        Self { id, label: outcome.verdict.label(), positions: outcome.positions, tier }
    }
}

/// One worker's solver and grader.
pub struct Vetter {
    solver: Solver,
    grader: Option<Grader>,
    short: bool,
}

impl Vetter {
    pub fn new(settings: &Settings, cuts: Option<TierCuts>, room: &Arc<SharedMemory>) -> Self {
        let grader = cuts.map(|cuts| Grader::sharing(settings, cuts, room.clone()));
        Self {
            solver: Solver::sharing(settings.clone(), room.clone()),
            grader,
            short: settings.short,
        }
    }

    pub fn vet(&mut self, id: Id, layout: &Layout) -> Result<Vetted> {
        let named = |error: Error| error.within(id.describe());
        let outcome = self.solver.solve_seed(id.seed(), layout).map_err(named)?;
        let solution = outcome.verdict.solution();
        let grader = self.grader.as_mut().filter(|_| solution.is_some());
        let grade = grader.map(|grader| grader.grade_won(layout)).transpose().map_err(named)?;
        let length = solution
            .filter(|_| self.short)
            .map(|solution| solution.length(self.solver.game(), layout));
        Ok(Vetted { id, outcome, grade, length })
    }
}
