//! Difficulty, as the fewest cells that a deal can be won with.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid, refuse};
use crate::game::{Build, EmptyColumn, Game, Layout};
use crate::memory::Room;
use crate::search::Strategy;
use crate::verdict::{LARGEST_BUDGET, Label, Settings, Solver};

/// A deal takes several complete searches, so each gets this share of `--prove-budget`.
const SEARCHES_A_DEAL: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tier {
    Easy,
    Medium,
    Hard,
}

impl Tier {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The most cells that an easy deal needs, and a medium one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cuts {
    pub easy: u8,
    pub medium: u8,
}

impl Cuts {
    /// The cuts of the built-in game that is most like `game`. `docs/grading.md` has their shares.
    pub fn measured_for(game: &Game) -> Self {
        let (easy, medium) = match (game.build, game.empty_column) {
            (Build::SameSuit, EmptyColumn::KingsOnly) if game.columns <= 8 => (4, 6),
            (Build::SameSuit, _) => (2, 3),
            (Build::AlternateColours, _) => (1, 2),
            (Build::AnySuit, _) => (0, 1),
        };
        let easy = game.filled_cells().max(easy);
        Self { easy, medium: medium.max(easy + 1) }
    }

    /// Refuses cuts that leave a tier with no deal at all.
    pub fn check_reachable(self, game: &Game) -> Result<()> {
        let (least, most) = (game.filled_cells(), game.cells);
        if self.easy < least || self.medium >= most {
            refuse!(
                "a deal here needs {least} to {most} cells, so the cuts {},{} leave a tier empty; \
                 pass other --tiers or more --cells",
                self.easy,
                self.medium
            );
        }
        Ok(())
    }

    fn tier(self, cells: u8) -> Tier {
        Tier::ALL[usize::from(cells > self.easy) + usize::from(cells > self.medium)]
    }
}

impl FromStr for Cuts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(easy, medium): (&str, &str)| {
            Some(Self { easy: easy.trim().parse().ok()?, medium: medium.trim().parse().ok()? })
        };
        let cuts = text.split_once(',').and_then(read).filter(|cuts| cuts.easy < cuts.medium);
        cuts.ok_or_else(|| {
            invalid!("give the most cells for easy and then a larger number for medium, as in 1,2")
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Grade {
    /// None if the fewest cells are not known well enough to tell.
    pub tier: Option<Tier>,
    pub fewest_cells: u8,
    pub fewest_cells_exact: bool,
}

pub(crate) struct Grader {
    cuts: Cuts,
    cells: u8,
    /// One for each smaller number of cells, from the fewest.
    solvers: Vec<Solver>,
}

impl Grader {
    pub fn new(settings: &Settings, cuts: Cuts, room: &Arc<Room>) -> Self {
        let solver = |cells| {
            let game = Game { cells, ..settings.game.clone() };
            let strategy = Strategy::persistent(&game, settings.budget);
            let (budget, prove, short) = (LARGEST_BUDGET, true, false);
            let prove_budget = settings.prove_budget.div_ceil(SEARCHES_A_DEAL);
            let settings =
                Settings { game, strategy, budget, prove, prove_budget, short, ..settings.clone() };
            Solver::sharing(settings, room.clone())
        };
        Self {
            cuts,
            cells: settings.game.cells,
            solvers: (0..settings.game.cells).map(solver).collect(),
        }
    }

    /// Grades a layout that has been won with all its cells.
    pub fn grade(&mut self, layout: &Layout) -> Result<Grade> {
        let filled = layout.cells().iter().flatten().count();
        let (mut at_least, mut fewest_cells) = (filled as u8, self.cells);
        for solver in &mut self.solvers[filled..] {
            let cells = solver.game().cells;
            let mut smaller = layout.clone();
            smaller.cells.sort_by_key(Option::is_none);
            smaller.cells.truncate(cells.into());
            match solver.solve(&smaller)?.verdict.label() {
                Label::Winnable => {
                    fewest_cells = cells;
                    break;
                }
                Label::Unwinnable => at_least = cells + 1,
                Label::Unproved => {}
            }
        }
        let tier =
            Some(self.cuts.tier(fewest_cells)).filter(|&tier| tier == self.cuts.tier(at_least));
        Ok(Grade { tier, fewest_cells, fewest_cells_exact: at_least == fewest_cells })
    }
}
