//! The game, and how hard to try.

use dealvet_rules::{Game, with_family};

use crate::family::Solve;
use crate::strategy::Strategy;

/// Positions are numbered in 32 bits.
pub const LARGEST_BUDGET: u64 = 4_000_000_000;

const SEARCHES_A_GRADE: u64 = 5;

/// The game, and how hard to try.
///
/// ```
/// # mod dealvet { pub use {dealvet_rules::*, dealvet_solver::*}; }
/// let mut settings = dealvet::Settings::new(dealvet::Game::named("bakers")?);
/// settings.prove = true;
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The rules.
    pub game: Game,
    /// The ladder of searches to try.
    pub strategy: Strategy,
    /// The positions that the ladder may expand for each deal.
    pub budget: u64,
    /// Whether a complete search takes what the ladder leaves.
    pub prove: bool,
    /// The positions that the complete search may expand.
    pub prove_budget: u64,
    /// The positions for each of the complete searches that grade a deal.
    pub grade_budget: u64,
    /// Whether to look again, for a short solution, once a deal is won.
    pub short: bool,
    /// The positions that the search for a short solution may expand.
    pub short_budget: u64,
}

impl Settings {
    /// The usual `budget`.
    pub const BUDGET: u64 = 120_000;
    /// The usual `prove_budget`.
    pub const PROVE_BUDGET: u64 = 50_000_000;
    /// The usual `grade_budget`. A few tiers cost more than all the rest together, and stay open.
    pub const GRADE_BUDGET: u64 = 200_000;
    /// The usual `short_budget`.
    pub const SHORT_BUDGET: u64 = 20_000;

    /// Gives grading its share of `prove_budget`, as `--prove-budget` does, to settle dear tiers.
    pub fn grade_thoroughly(&mut self) {
        self.grade_budget = self.prove_budget.div_ceil(SEARCHES_A_GRADE);
    }

    /// The most memory that one deal may need.
    pub fn memory(&self) -> u64 {
        with_family!(self.game.family(), R => R::memory(self))
    }

    /// The command line's defaults for `game`.
    pub fn new(game: Game) -> Self {
        Self {
            strategy: Strategy::built_in("tuned", &game),
            game,
            budget: Self::BUDGET,
            prove: false,
            prove_budget: Self::PROVE_BUDGET,
            grade_budget: Self::GRADE_BUDGET,
            short: false,
            short_budget: Self::SHORT_BUDGET,
        }
    }
}
