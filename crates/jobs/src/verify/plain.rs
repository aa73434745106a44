//! The second opinion: refutes a manifest's unwinnable deals again, with none of the solver's prunes.

use std::iter::successors;
use std::sync::atomic::{AtomicU64, Ordering};

use dealvet_rules::plain::{self, BYTES_PER_POSITION, Opinion};
use dealvet_rules::{Game, Layout};
use dealvet_solver::{Host, Label};
use itertools::Itertools;

use super::Auditor;
use super::assessor::Ruling;
use super::manifest::listings;
use crate::formats::manifest::Manifest;
use crate::run::deals::Deals;
use crate::run::memory::SharedMemory;
use crate::run::{BoardsError, Pool};
use dealvet_rules::error::Result;

/// Most refutations are small. Each starts with this budget, so that many fit in memory at once.
const FIRST_BUDGET: u64 = 20_000;
const GROWTH: u64 = 8;

pub struct SecondOpinion {
    /// The most positions for a deal, which the memory may have lowered.
    pub budget: u64,
    pub refuted: u64,
    pub too_large: u64,
    /// Whether it won a deal that is listed as unwinnable.
    pub has_won: bool,
}

impl Auditor<'_> {
    /// The solver still proves the rest, since the checker replays its wins.
    pub fn refute_plainly(&mut self, manifest: &Manifest, deals: &Deals) -> Result<SecondOpinion> {
        let (pool, budget) = self.plain_pool()?;
        let [refuted, too_large, won] = [(); 3].map(|()| AtomicU64::new(0));
        let items = listings(manifest, deals)?.map_ok(|listing| (listing, ()));
        self.rule_on_listings(manifest, pool, items, |assessor, id, layout, statement, ()| {
            if statement.label != Label::Unwinnable {
                return assessor.rule(id, layout, statement);
            }
            let (count, ruling) = match search(manifest.game(), layout, budget, &assessor.memory) {
                Opinion::Unwinnable => (&refuted, Ruling::Confirmed { has_tier: false }),
                Opinion::TooLarge => (
                    &too_large,
                    Ruling::Unsettled(format!("{} is too large to refute", id.describe())),
                ),
                Opinion::Winnable => (
                    &won,
                    Ruling::fault(&id, "the plain search won it, but it is listed as unwinnable"),
                ),
            };
            count.fetch_add(1, Ordering::Relaxed);
            Ok(ruling)
        })?;
        let [refuted, too_large, won] = [refuted, too_large, won].map(AtomicU64::into_inner);
        // A win of some other board says nothing against the prover.
        let is_same_boards = self.audit.faults.first() != Some(&BoardsError::Changed.to_string());
        Ok(SecondOpinion { budget, refuted, too_large, has_won: is_same_boards && won > 0 })
    }

    /// Threads, and as much of the budget as the memory has room for.
    fn plain_pool(&self) -> Result<(Pool, u64)> {
        let budget = self.settings.prove_budget;
        let pool = Pool::new(self.machine, budget * BYTES_PER_POSITION)?;
        let most = pool.capacity() / BYTES_PER_POSITION;
        Ok((pool, budget.min(most)))
    }
}

fn search(game: &Game, layout: &Layout, most: u64, room: &SharedMemory) -> Opinion {
    let grown = |&budget: &u64| (budget < most).then(|| most.min(budget * GROWTH));
    let mut opinions = successors(Some(most.min(FIRST_BUDGET)), grown).map(|budget| {
        room.reserve(budget * BYTES_PER_POSITION);
        let opinion = plain::search(game, layout, budget);
        room.release(budget * BYTES_PER_POSITION);
        opinion
    });
    opinions.find(|&opinion| opinion != Opinion::TooLarge).unwrap_or(Opinion::TooLarge)
}
