//! The two uses of the complete search, and what each may spend.

use super::best_first::BYTES_OPEN;
use super::path::BYTES_PER_LEVEL;
use super::table::KeyTable;
use super::terms::{PROVERS_WEIGHTS, Weights};
use crate::open::position::MOST_STEPS;

/// The memory that a best-first search needs in order to last long enough to be of use.
const USEFUL_MEMORY: u64 = 90_000_000;
/// What a stage may hold for each position that it expands, until it has that much, and after.
const STAGE_BYTES: (u64, u64) = (16_000, 750);
/// A loose game has hundreds of steps from each of its first positions.
const FIRST_STAGE_MEMORY: u64 = 32_000_000;
/// A best-first search numbers the positions that it sees in 32 bits.
const MOST_MEMORY: u64 = 1 << 38;

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    /// The positions that it may expand.
    pub budget: u64,
    /// The weights of a ladder's stage, or none for `--prove`.
    pub stage: Option<&'a Weights>,
    memory: u64,
}

impl<'a> Plan<'a> {
    /// It has the memory that a depth-first search of the whole budget needs, and so ends as one.
    pub fn prover(budget: u64) -> Self {
        let depth_first =
            KeyTable::bytes_for(budget).saturating_add(budget.saturating_mul(BYTES_PER_LEVEL));
        let best_first = budget.saturating_mul(1_000).clamp(1_000_000, USEFUL_MEMORY);
        Self { budget, stage: None, memory: depth_first.clamp(best_first, MOST_MEMORY) }
    }

    /// It is best-first throughout. A larger budget only lets it go further along the same way.
    pub fn stage(weights: &'a Weights, budget: u64) -> Self {
        let of_every_step = budget.saturating_add(1).saturating_mul(MOST_STEPS as u64 * BYTES_OPEN);
        Self { budget, stage: Some(weights), memory: stage_memory(budget).min(of_every_step) }
    }

    pub(super) fn weights(&self) -> &'a Weights {
        self.stage.unwrap_or(&PROVERS_WEIGHTS)
    }

    /// The most memory that it may need, whatever the machine has.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// What a best-first search may hold once it has expanded so many positions.
    #[inline(always)]
    pub(super) fn memory_after(&self, expanded: u64) -> u64 {
        if self.stage.is_some() { stage_memory(expanded) } else { self.memory }
    }

    /// The same plan, with `spent` fewer positions.
    pub(super) fn after(self, spent: u64) -> Self {
        Self { budget: self.budget - spent, ..self }
    }
}

#[inline(always)]
fn stage_memory(expanded: u64) -> u64 {
    let early = expanded.saturating_mul(STAGE_BYTES.0).clamp(FIRST_STAGE_MEMORY, USEFUL_MEMORY);
    expanded.saturating_mul(STAGE_BYTES.1).clamp(early, MOST_MEMORY)
}
