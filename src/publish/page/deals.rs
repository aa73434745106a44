//! The deals in a page, and their solutions.

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use dealvet_rules::{Id, Layout, write_moves};
use dealvet_solver::{Grader, Settings, Solver, Tier, Verdict};
use serde::{Serialize, Serializer};

use super::Page;
use dealvet_jobs::run::memory::SharedMemory;
use dealvet_jobs::run::{Machine, Pool};
use dealvet_rules::error::{InputError, Result};

const PROVE_BUDGET: u64 = 2_000_000;

#[derive(Debug, thiserror::Error)]
#[error("{} is listed as winnable, but is not", .0.describe())]
pub(crate) struct NotWinnable(Id);

impl InputError for NotWinnable {}

#[derive(Serialize)]
pub(super) struct PageDeal {
    #[serde(serialize_with = "as_text")]
    id: Id,
    board: Layout,
    /// In standard notation, with each run as one move. Its length is par.
    proof: Option<String>,
    /// Only where the manifest may not have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<Tier>,
}

impl PageDeal {
    pub fn new((id, board): (Id, Layout)) -> Self {
        Self { id, board, proof: None, tier: None }
    }
}

fn as_text<S: Serializer>(id: &Id, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(id)
}

impl Page {
    /// How many deals [`Page::solve`] searches.
    pub fn to_solve(&self) -> u64 {
        self.to_solve as u64
    }

    /// Finds and replays a short solution of each deal that is to have one. A deal that the budget
    /// leaves open can still be played.
    pub fn solve(&mut self, machine: Machine, mut progress: impl FnMut(u64)) -> Result<()> {
        let game = &self.game;
        let mut settings = Settings::new(game.clone());
        (settings.prove, settings.short) = (true, true);
        settings.prove_budget =
            self.prove_budget.unwrap_or(PROVE_BUDGET).min(Settings::PROVE_BUDGET);
        // A run that wanted only a few of each tier has kept no other deal's.
        let grading = self.report.as_ref().and_then(|report| report.grading);
        let cuts = grading.filter(|grading| grading.first.is_some()).map(|grading| grading.cuts);
        let worker = |room: &Arc<SharedMemory>| {
            let mut solver = Solver::sharing(settings.clone(), room.clone());
            let mut grader = cuts.map(|cuts| Grader::sharing(&settings, cuts, room.clone()));
            move |PageDeal { id, board, .. }: &PageDeal| {
                let proof = match solver.solve(board)?.verdict {
                    Verdict::Winnable(won) => Some(write_moves(&won.with_runs(game, board))),
                    Verdict::Unproved => None,
                    Verdict::Unwinnable => return Err(NotWinnable(id.clone()).into()),
                };
                let grade = grader.as_mut().map(|grader| grader.grade_won(board)).transpose()?;
                Ok((proof, grade.and_then(|grade| grade.tier)))
            }
        };
        let mut found = Vec::new();
        let pool = Pool::new(machine, settings.memory())?;
        pool.run(self.deals[..self.to_solve].iter().map(Ok), worker, |batch| {
            found.extend(batch);
            progress(found.len() as u64);
            Ok(Continue(()))
        })?;
        for (deal, solved) in self.deals.iter_mut().zip(found) {
            (deal.proof, deal.tier) = solved;
        }
        Ok(())
    }
}
