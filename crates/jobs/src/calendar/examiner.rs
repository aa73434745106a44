//! Tells whether a deal suits a date.

use std::sync::Arc;

use dealvet_rules::error::Result;
use dealvet_rules::{Game, Id, Layout};
use dealvet_solver::{Grader, Settings, Solver, Tier, TierCuts};

use crate::run::memory::SharedMemory;

/// Seeds are plenty, so one whose verdict or tier takes more than this is passed over.
const PROVE_BUDGET: u64 = 250_000;

/// A deal, and what has been found out about it so far.
pub(super) struct Candidate {
    pub seed: Id,
    pub layout: Layout,
    /// The tier that it has if it is winnable. `Some(None)` if that could not be settled.
    pub tier: Option<Option<Tier>>,
    is_won: Option<bool>,
}

impl From<(Id, Layout)> for Candidate {
    fn from((seed, layout): (Id, Layout)) -> Self {
        Self { seed, layout, tier: None, is_won: None }
    }
}

pub(super) struct Examiner {
    solver: Solver,
    grader: Option<Grader>,
}

impl Examiner {
    pub fn settings(game: &Game) -> Settings {
        let mut settings = Settings::new(game.clone());
        (settings.prove, settings.prove_budget) = (true, PROVE_BUDGET);
        settings.grade_thoroughly();
        settings
    }

    pub fn new(settings: &Settings, cuts: Option<TierCuts>, room: &Arc<SharedMemory>) -> Self {
        let grader = cuts.map(|cuts| Grader::sharing(settings, cuts, room.clone()));
        Self { solver: Solver::sharing(settings.clone(), room.clone()), grader }
    }

    pub fn grade(&mut self, deal: &mut Candidate) -> Result<Option<Tier>> {
        if let (None, Some(grader)) = (deal.tier, &mut self.grader) {
            let grade = grader.grade_won(&deal.layout);
            deal.tier = Some(grade.map_err(|error| error.within(deal.seed.describe()))?.tier);
        }
        Ok(deal.tier.flatten())
    }

    /// The tier comes first. Most deals have the wrong one, and those need no proof.
    pub fn suits(&mut self, deal: &mut Candidate, wanted: Option<Tier>) -> Result<bool> {
        let tier = self.grade(deal)?;
        if tier.is_some() != self.grader.is_some() || wanted.is_some() && wanted != tier {
            return Ok(false);
        }
        if deal.is_won.is_none() {
            let outcome = self.solver.solve_seed(deal.seed.seed(), &deal.layout);
            let outcome = outcome.map_err(|error| error.within(deal.seed.describe()))?;
            deal.is_won = Some(outcome.verdict.solution().is_some());
        }
        Ok(deal.is_won == Some(true))
    }
}
