//! From a layout to a verdict: the family's search, and then the checker.

use std::sync::Arc;

use dealvet_rules::{Error, Game, Layout, Move, Solution, with_family};

use crate::family::{Claim, Finding, Search, Solve, Wanted};
use crate::host::{Alone, Host};
use crate::settings::{LARGEST_BUDGET, Settings};
use crate::shortfall::{OutOfMemory, Starved};
use crate::verdict::{Outcome, Verdict};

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
    search: Box<dyn Search>,
    host: Arc<dyn Host>,
}

impl Solver {
    /// A solver that uses the calling thread.
    pub fn new(settings: Settings) -> Self {
        Self::sharing(settings, Arc::new(Alone))
    }

    /// A solver that gets its memory from `host`.
    pub fn sharing(settings: Settings, host: Arc<dyn Host>) -> Self {
        let search = with_family!(settings.game.family(), R => R::search(&settings, host.clone()));
        Self { search, settings, host }
    }

    /// The game that it plays.
    pub fn game(&self) -> &Game {
        &self.settings.game
    }

    /// How hard it tries.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Searches, and replays any win before reporting it.
    pub fn solve(&mut self, layout: &Layout) -> Result<Outcome, Error> {
        self.settle(layout, Wanted::LaddersWin)
    }

    /// The same, for a deal that may have a `seed`. Where the game's dealer may give that seed other
    /// cards, a verdict stands only if it holds for those too.
    pub fn solve_seed(&mut self, seed: Option<u128>, layout: &Layout) -> Result<Outcome, Error> {
        let mut outcome = self.solve(layout)?;
        let seeded = self.game().dealer().zip(seed);
        for rival in
            seeded.map_or(Vec::new(), |(dealer, seed)| dealer.rival_deals(self.game(), seed))
        {
            if self.solve(&rival)?.verdict.label() != outcome.verdict.label() {
                (outcome.verdict, outcome.is_doubtful) = (Verdict::Unproved, true);
            }
        }
        Ok(outcome)
    }

    pub(crate) fn settle(&mut self, layout: &Layout, wanted: Wanted) -> Result<Outcome, Error> {
        self.outcome(layout, wanted).map_err(|error| match error.cause() {
            Some(&Starved(had)) => self.host.refuse(OutOfMemory::new(&self.settings, had)),
            None => error,
        })
    }

    fn outcome(&mut self, layout: &Layout, wanted: Wanted) -> Result<Outcome, Error> {
        let Settings { ref game, budget, prove_budget, short_budget, .. } = self.settings;
        layout.check_fits(game)?;
        self.settings.strategy.check_fits(game)?;
        if budget.max(prove_budget).max(short_budget) > LARGEST_BUDGET {
            return Err(Error::worded(format!(
                "a budget may be at most {LARGEST_BUDGET} positions"
            )));
        }
        let Finding { claim, positions, prove_positions } =
            self.search.settle(&self.settings, layout, wanted)?;
        let is_doubtful = matches!(claim, Claim::Doubtful);
        let verdict = match claim {
            Claim::Won(moves) => {
                Verdict::Winnable(self.shortened(layout, checked(game, layout, moves)?)?)
            }
            Claim::Lost => Verdict::Unwinnable,
            Claim::Doubtful | Claim::Open => Verdict::Unproved,
        };
        Ok(Outcome { verdict, positions, prove_positions, is_doubtful })
    }

    /// The shorter of `known` and what a short search finds, if the settings ask for one.
    fn shortened(&mut self, layout: &Layout, known: Solution) -> Result<Solution, Error> {
        let Some(moves) = self.search.short_win(&self.settings, layout)? else { return Ok(known) };
        let game = &self.settings.game;
        let found = checked(game, layout, moves)?;
        Ok(std::cmp::min_by_key(found, known, |solution| solution.length(game, layout)))
    }
}

fn checked(game: &Game, layout: &Layout, moves: Vec<Move>) -> Result<Solution, Error> {
    Solution::check(game, layout, moves)
        .map_err(|rejection| Error::Bug(format!("a solution failed its replay: {rejection}")))
}
