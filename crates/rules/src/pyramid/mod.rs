//! Pyramid: free cards leave in pairs that add up to 13, and kings alone.

mod board;
mod checker;
#[cfg(test)]
mod tests;

pub use board::Board;
use serde::{Deserialize, Serialize};

use crate::game::presets::Preset;
use crate::spread::{Coverings, MOST_PLACES};
use crate::{GameError, Piles, PilesError, Place, RuleChanges, Rules, Table};

/// How many cards the stock starts with.
pub const STOCK: usize = 24;

/// Seven rows, with each card under two.
pub static ROWS: Coverings = {
    let (mut over, mut place, mut row) = ([0; MOST_PLACES], 0, 1);
    while row < 7 {
        over[place] = 0b11 << (place + row);
        place += 1;
        row += (place == row * (row + 1) / 2) as usize;
    }
    Coverings { lines: &[1, 2, 3, 4, 5, 6, 7], over }
};

/// Which cards must go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Win {
    /// Those of the pyramid.
    Pyramid,
    /// Those of the stock and the waste too.
    All,
}

/// Whether the stock's top card is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StockTop {
    /// It lies face up, and is free.
    Plays,
    /// It has to be turned first.
    Hidden,
}

/// The rules of a game of Pyramid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pyramid {
    /// How many times the stock may be gone through, if there is a limit.
    pub passes: Option<u16>,
    /// Which cards must go.
    pub win: Win,
    /// Whether the stock's top card is free.
    pub stock: StockTop,
    /// Whether a free card pairs with one that it alone covers.
    pub covering_pair: bool,
}

impl Rules for Pyramid {
    const CHOICES: &[&str] = &["passes", "win", "stock", "covering_pair"];
    const NEEDS: &[&str] = &["passes", "win"];

    fn usual() -> RuleChanges {
        let (stock, covering_pair) = (Some(StockTop::Plays), Some(false));
        RuleChanges { stock, covering_pair, ..RuleChanges::default() }
    }

    fn presets() -> Vec<Preset> {
        vec![Preset::new("pyramid", "Pyramid", RuleChanges::default())]
    }

    fn new(stated: &RuleChanges) -> Self {
        Self {
            passes: stated.passes.flatten(),
            win: stated.win.unwrap_or(Win::All),
            stock: stated.stock.unwrap_or(StockTop::Plays),
            covering_pair: stated.covering_pair.unwrap_or_default(),
        }
    }

    fn check(&self) -> Result<(), GameError> {
        Ok(())
    }

    fn format_version(&self) -> u64 {
        4
    }

    fn table(&self) -> Table {
        Table {
            rows: ROWS.lines,
            has_stock: true,
            has_waste: true,
            has_passes: true,
            names_cards: true,
            ..Table::default()
        }
    }

    fn places(&self) -> Vec<Place> {
        [self.table().row_places(), vec![Place::Stock; STOCK]].concat()
    }

    fn empty_board(&self) -> Board {
        Board::empty(self)
    }

    fn read_piles(&self, piles: Piles) -> Result<Board, PilesError> {
        Board::read(self, piles)
    }

    fn can_play(&self, board: &Board) -> bool {
        (board.win, board.stock_plays) == (self.win, self.stock == StockTop::Plays)
            && board.pass <= self.passes.unwrap_or(1)
    }
}
