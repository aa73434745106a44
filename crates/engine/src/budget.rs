//! One number that bounds a call's time and memory.

use dealvet_solver::{Outcome, Settings};

/// The complete search then needs no more memory than the beam does, which a phone can spare.
pub const DEFAULT: u64 = 2_000_000;

/// WebAssembly cannot recover from a failed allocation, and has 4 GB of addresses.
pub const MOST_MEMORY: u64 = 2_000_000_000;

/// `settings` with at most `budget` positions for the beam, and then for the complete search.
pub fn within(budget: u64, mut settings: Settings) -> Settings {
    settings.budget = budget.min(Settings::BUDGET);
    (settings.prove, settings.prove_budget) = (true, budget);
    settings
}

/// The positions that both searches took.
pub fn spent(outcome: &Outcome) -> u64 {
    outcome.positions + outcome.prove_positions.unwrap_or(0)
}

/// The positions that a call may take in all, if it solves more than one layout.
pub fn for_many(settings: &Settings) -> u64 {
    (10 * settings.prove_budget).max(DEFAULT)
}
