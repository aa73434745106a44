//! One deal's answer.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, refuse};
use crate::game::{Game, Layout, Move};
use crate::memory::Room;
use crate::prove::{self, Finding};
use crate::search::{self, Searcher, Strategy};
use crate::solution::Solution;

/// Positions are numbered in 32 bits.
pub(crate) const LARGEST_BUDGET: u64 = 4_000_000_000;
/// A short search goes about this many moves deep, and shares its budget among them.
const SHORT_DEPTH: u64 = 45;

/// The game, and how hard to try.
///
/// ```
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
    pub(crate) const BUDGET: u64 = 120_000;
    pub(crate) const PROVE_BUDGET: u64 = 50_000_000;
    pub(crate) const SHORT_BUDGET: u64 = 20_000;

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
    pub(crate) fn memory(&self) -> u64 {
        let beam =
            search::memory_for(self.budget.max(if self.short { self.short_budget } else { 0 }));
        beam.max(if self.prove { prove::memory_for(self.prove_budget) } else { 0 })
    }
}

/// What is known of a deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A solution was found, and the checker replayed it.
    Winnable(Solution),
    /// A complete search ran out of positions.
    Unwinnable,
    /// No solution was found within the limits. That says nothing about the deal.
    Unproved,
}

impl Verdict {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Winnable(solution) => Some(solution),
            Self::Unwinnable | Self::Unproved => None,
        }
    }

    pub(crate) fn label(&self) -> Label {
        match self {
            Self::Winnable(_) => Label::Winnable,
            Self::Unwinnable => Label::Unwinnable,
            Self::Unproved => Label::Unproved,
        }
    }
}

/// A verdict as a file states it, with no evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Label {
    Winnable,
    Unwinnable,
    Unproved,
}

impl Label {
    pub const ALL: [Self; 3] = [Self::Winnable, Self::Unwinnable, Self::Unproved];
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A verdict and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer.
    pub verdict: Verdict,
    /// The positions that the ladder expanded.
    pub positions: u64,
    /// The positions that the complete search expanded, if it ran.
    pub prove_positions: Option<u64>,
}

/// Solves layouts one after another, reusing its memory.
///
/// ```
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
    room: Arc<Room>,
}

impl Solver {
    /// A solver that uses the calling thread.
    pub fn new(settings: Settings) -> Self {
        Self::sharing(settings, Arc::default())
    }

    pub(crate) fn sharing(settings: Settings, room: Arc<Room>) -> Self {
        let short =
            settings.short.then(|| Strategy::short((settings.short_budget / SHORT_DEPTH).max(2)));
        Self { settings, short, searcher: Searcher::sharing(room.clone()), room }
    }

    pub(crate) fn game(&self) -> &Game {
        &self.settings.game
    }

    /// Searches, and replays any win before reporting it.
    pub fn solve(&mut self, layout: &Layout) -> Result<Outcome> {
        let Settings { ref game, ref strategy, budget, prove, prove_budget, short_budget, .. } =
            self.settings;
        layout.check_fits(game)?;
        if budget.max(prove_budget).max(short_budget) > LARGEST_BUDGET {
            refuse!("a budget may be at most {LARGEST_BUDGET} positions");
        }
        let mut refuted = None;
        let mut is_hopeless = || {
            if prove && refuted.is_none() {
                refuted = prove::refute_quickly(game, layout, prove_budget, &self.room);
            }
            refuted.is_some()
        };
        let attempt =
            self.searcher.search_unless(game, layout, &strategy.stages, budget, &mut is_hopeless);
        let (finding, prove_positions) = match attempt.moves {
            Some(moves) => (Finding::Win(moves), None),
            None if refuted.is_some() => (Finding::NoPositionsLeft, refuted),
            None if prove => {
                let (finding, positions) = prove::prove(game, layout, prove_budget, &self.room)?;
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
    fn shortened(&mut self, layout: &Layout, known: Solution) -> Result<Solution> {
        let Some(short) = &self.short else { return Ok(known) };
        let Settings { ref game, short_budget, .. } = self.settings;
        let Some(moves) = self.searcher.search(game, layout, &short.stages, short_budget).moves
        else {
            return Ok(known);
        };
        let found = checked(game, layout, moves)?;
        Ok(std::cmp::min_by_key(found, known, |solution| solution.length(game, layout)))
    }
}

fn checked(game: &Game, layout: &Layout, moves: Vec<Move>) -> Result<Solution> {
    Solution::check(game, layout, moves)
        .map_err(|rejection| Error::Bug(format!("a solution failed its replay: {rejection}")))
}
