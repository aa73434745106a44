//! From a layout to a verdict: the beam, then the prover, then the checker.

use std::sync::Arc;

use dealvet_rules::{Error, Game, Layout, Move, Solution};

use crate::beam::{self, Searcher, Strategy};
use crate::host::{Alone, Host};
use crate::prove::{self, Finding};
use crate::verdict::{Outcome, Verdict};

/// Positions are numbered in 32 bits.
pub const LARGEST_BUDGET: u64 = 4_000_000_000;
/// A short search goes about this many moves deep, and shares its budget among them.
const SHORT_DEPTH: u64 = 45;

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
    /// Whether to look again, for a short solution, once a deal is won.
    pub short: bool,
    /// The positions that the search for a short solution may expand.
    pub short_budget: u64,
}

impl Settings {
    #[doc(hidden)]
    pub const BUDGET: u64 = 120_000;
    #[doc(hidden)]
    pub const PROVE_BUDGET: u64 = 50_000_000;
    #[doc(hidden)]
    pub const SHORT_BUDGET: u64 = 20_000;

    /// The command line's defaults for `game`.
    pub fn new(game: Game) -> Self {
        Self {
            strategy: Strategy::tuned(&game),
            game,
            budget: Self::BUDGET,
            prove: false,
            prove_budget: Self::PROVE_BUDGET,
            short: false,
            short_budget: Self::SHORT_BUDGET,
        }
    }

    /// The most memory that one deal may need.
    #[doc(hidden)]
    pub fn memory(&self) -> u64 {
        let beam =
            beam::memory_for(self.budget.max(if self.short { self.short_budget } else { 0 }));
        beam.max(if self.prove { prove::memory_for(self.prove_budget) } else { 0 })
    }
}

/// Solves layouts one after another, reusing its memory.
///
/// ```
/// # mod dealvet { pub use {dealvet_rules::*, dealvet_solver::*}; }
/// use dealvet::{Dealer, Game, Settings, Solver};
///
/// let layout = Dealer::Microsoft.deal(&Game::freecell(), 617)?;
/// let outcome = Solver::new(Settings::new(Game::freecell())).solve(&layout)?;
/// assert!(outcome.verdict.solution().is_some());
/// # Ok::<(), dealvet::Error>(())
/// ```
pub struct Solver {
    settings: Settings,
    short: Option<Strategy>,
    searcher: Searcher,
    host: Arc<dyn Host>,
}

impl Solver {
    /// A solver that uses the calling thread.
    pub fn new(settings: Settings) -> Self {
        Self::sharing(settings, Arc::new(Alone))
    }

    #[doc(hidden)]
    pub fn sharing(settings: Settings, host: Arc<dyn Host>) -> Self {
        let short =
            settings.short.then(|| Strategy::short((settings.short_budget / SHORT_DEPTH).max(2)));
        Self { settings, short, searcher: Searcher::sharing(host.clone()), host }
    }

    #[doc(hidden)]
    pub fn game(&self) -> &Game {
        &self.settings.game
    }

    /// Searches, and replays any win before reporting it.
    pub fn solve(&mut self, layout: &Layout) -> Result<Outcome, Error> {
        let Settings { ref game, ref strategy, budget, prove, prove_budget, short_budget, .. } =
            self.settings;
        layout.check_fits(game)?;
        if budget.max(prove_budget).max(short_budget) > LARGEST_BUDGET {
            return Err(Error::Input(format!(
                "a budget may be at most {LARGEST_BUDGET} positions"
            )));
        }
        let mut refuted = None;
        let mut is_hopeless = || {
            if prove && refuted.is_none() {
                refuted = prove::refute_quickly(game, layout, prove_budget, &*self.host);
            }
            refuted.is_some()
        };
        let attempt =
            self.searcher.search_unless(game, layout, strategy.stages(), budget, &mut is_hopeless);
        let (finding, prove_positions) = match attempt.moves {
            Some(moves) => (Finding::Win(moves), None),
            None if refuted.is_some() => (Finding::NoPositionsLeft, refuted),
            None if prove => {
                let (finding, positions) = prove::prove(game, layout, prove_budget, &*self.host)?;
                (finding, Some(positions))
            }
            None => (Finding::OverBudget, None),
        };
        let verdict = match finding {
            Finding::Win(moves) => {
                Verdict::Winnable(self.shortened(layout, checked(game, layout, moves)?)?)
            }
            Finding::NoPositionsLeft => Verdict::Unwinnable,
            Finding::OverBudget => Verdict::Unproved,
        };
        Ok(Outcome { verdict, positions: attempt.positions, prove_positions })
    }

    /// The shorter of `known` and what a short search finds, if the settings ask for one.
    fn shortened(&mut self, layout: &Layout, known: Solution) -> Result<Solution, Error> {
        let Some(short) = &self.short else { return Ok(known) };
        let Settings { ref game, short_budget, .. } = self.settings;
        let Some(moves) = self.searcher.search(game, layout, short.stages(), short_budget).moves
        else {
            return Ok(known);
        };
        let found = checked(game, layout, moves)?;
        Ok(std::cmp::min_by_key(found, known, |solution| solution.length(game, layout)))
    }
}

fn checked(game: &Game, layout: &Layout, moves: Vec<Move>) -> Result<Solution, Error> {
    Solution::check(game, layout, moves)
        .map_err(|rejection| Error::Bug(format!("a solution failed its replay: {rejection}")))
}
