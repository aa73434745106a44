//! Golf and TriPeaks: uncovered cards are played to the waste, each one rank from the last.

mod board;
mod checker;
#[cfg(test)]
mod tests;

pub use board::Board;
use serde::{Deserialize, Serialize};

use crate::game::presets::Preset;
use crate::spread::{Coverings, MOST_PLACES};
use crate::{GameError, Piles, PilesError, Place, RuleChanges, Rules, Table};

/// Which cards a card on the waste takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ranks {
    /// Those one rank higher or lower.
    Plain,
    /// The same, and kings and aces take each other.
    Wrap,
    /// As `Plain`, but a king takes nothing.
    DeadKing,
}

/// How the waste starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum First {
    /// With a card of the deal. An empty one would take no card.
    Dealt,
    /// Empty, and then it takes any card.
    Free,
}

/// How the cards to be cleared are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Tableau {
    /// Golf's seven columns of five.
    Columns,
    /// TriPeaks' rows of 3, 6, 9 and 10.
    Peaks,
}

static COLUMNS: Coverings = {
    let (mut over, mut place) = ([0; MOST_PLACES], 0);
    while place < MOST_PLACES {
        over[place] = if place % 5 == 4 { 0 } else { 2 << place };
        place += 1;
    }
    Coverings { lines: &[5; 7], over }
};

static PEAKS: Coverings = {
    /// The left one of the two places that lie on each.
    const LEFT: [u8; 18] = [3, 5, 7, 9, 10, 12, 13, 15, 16, 18, 19, 20, 21, 22, 23, 24, 25, 26];
    let (mut over, mut place) = ([0; MOST_PLACES], 0);
    while place < LEFT.len() {
        over[place] = 0b11 << LEFT[place];
        place += 1;
    }
    Coverings { lines: &[3, 6, 9, 10], over }
};

/// The rules of a game of Golf or TriPeaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Golf {
    /// How its cards are laid out.
    pub tableau: Tableau,
    /// Which cards a card on the waste takes.
    pub ranks: Ranks,
    /// How the waste starts.
    pub first: First,
}

impl Golf {
    fn coverings(&self) -> &'static Coverings {
        match self.tableau {
            Tableau::Columns => &COLUMNS,
            Tableau::Peaks => &PEAKS,
        }
    }
}

impl Rules for Golf {
    const CHOICES: &[&str] = &["tableau", "ranks", "first"];
    const NEEDS: &[&str] = &["ranks"];

    fn usual() -> RuleChanges {
        let (tableau, first) = (Some(Tableau::Columns), Some(First::Dealt));
        RuleChanges { tableau, first, ..RuleChanges::default() }
    }

    fn presets() -> Vec<Preset> {
        let (tableau, ranks) = (Some(Tableau::Peaks), Some(Ranks::Wrap));
        vec![
            Preset::new("golf", "Golf", RuleChanges::default()),
            Preset::new("tripeaks", "TriPeaks", RuleChanges { tableau, ranks, ..Self::usual() }),
        ]
    }

    fn new(stated: &RuleChanges) -> Self {
        Self {
            tableau: stated.tableau.unwrap_or(Tableau::Columns),
            ranks: stated.ranks.unwrap_or(Ranks::Plain),
            first: stated.first.unwrap_or(First::Dealt),
        }
    }

    fn check(&self) -> Result<(), GameError> {
        Ok(())
    }

    fn format_version(&self) -> u64 {
        4
    }

    fn table(&self) -> Table {
        let table =
            Table { has_stock: true, has_waste: true, names_cards: true, ..Table::default() };
        match self.tableau {
            Tableau::Columns => Table { columns: COLUMNS.lines.len() as u8, ..table },
            Tableau::Peaks => Table { rows: PEAKS.lines, ..table },
        }
    }

    fn places(&self) -> Vec<Place> {
        let mut places = match self.tableau {
            Tableau::Columns => (0..7).cycle().take(MOST_PLACES).map(Place::Column).collect(),
            Tableau::Peaks => self.table().row_places(),
        };
        places.extend((self.first == First::Dealt).then_some(Place::Waste));
        places.resize(52, Place::Stock);
        places
    }

    fn empty_board(&self) -> Board {
        Board::empty(self)
    }

    fn read_piles(&self, piles: Piles) -> Result<Board, PilesError> {
        Board::read(self, piles)
    }
}
