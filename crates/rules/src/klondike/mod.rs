//! Klondike: seven columns that start mostly face down, a stock and a waste.

mod board;
mod checker;
#[cfg(test)]
mod tests;

pub use board::{Board, Talon};
pub use checker::fits;

use crate::game::Dealing;
use crate::game::presets::Preset;
use crate::{
    Autoplay, Build, Dealer, EmptyColumn, GameError, Piles, PilesError, Place, RuleChanges, Rules,
    Runs, Table,
};

/// How many columns there are.
pub const COLUMNS: usize = 7;
/// How many cards the stock starts with.
pub const STOCK: usize = 24;
/// The most cards that may be turned at a time.
pub const MOST_DRAWN: u8 = 3;

/// The rules of a game of Klondike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Klondike {
    /// How many cards are turned at a time.
    pub draw: u8,
    /// How many times the stock may be gone through, if there is a limit.
    pub passes: Option<u16>,
    /// Whether a foundation's top card may come back to a column.
    pub take_back: bool,
    /// What the game itself sends home.
    pub autoplay: Autoplay,
    /// Whether the game itself turns the stock whenever the waste is empty.
    pub auto_turn: bool,
}

impl Rules for Klondike {
    const CHOICES: &[&str] = &["draw", "passes", "take_back", "autoplay", "auto_turn"];
    const NEEDS: &[&str] = &["draw"];

    fn usual() -> RuleChanges {
        RuleChanges {
            passes: Some(None),
            columns: Some(COLUMNS as u8),
            cells: Some(0),
            build: Some(Build::AlternateColours),
            empty_column: Some(EmptyColumn::KingsOnly),
            runs: Some(Runs::Free),
            take_back: Some(false),
            autoplay: Some(Autoplay::None),
            auto_turn: Some(false),
            ..RuleChanges::default()
        }
    }

    fn presets() -> Vec<Preset> {
        vec![Preset::new("klondike", "Klondike", RuleChanges::default())]
    }

    fn new(stated: &RuleChanges) -> Self {
        Self {
            draw: stated.draw.unwrap_or(0),
            passes: stated.passes.flatten(),
            take_back: stated.take_back.unwrap_or_default(),
            autoplay: stated.autoplay.unwrap_or_default(),
            auto_turn: stated.auto_turn.unwrap_or_default(),
        }
    }

    fn check(&self) -> Result<(), GameError> {
        if self.take_back && self.autoplay == Autoplay::Eager {
            return Err(GameError::TakeBackUndone);
        }
        Ok(())
    }

    fn format_version(&self) -> u64 {
        if self.auto_turn { 4 } else { 3 }
    }

    fn table(&self) -> Table {
        Table {
            columns: COLUMNS as u8,
            has_hidden: true,
            has_foundations: true,
            has_stock: true,
            has_waste: true,
            has_passes: true,
            ..Table::default()
        }
    }

    /// Each row starts one column further on.
    fn places(&self) -> Vec<Place> {
        with_stock((0..COLUMNS as u8).flat_map(|row| row..COLUMNS as u8))
    }

    fn empty_board(&self) -> Board {
        Board::default()
    }

    fn read_piles(&self, piles: Piles) -> Result<Board, PilesError> {
        Board::read(piles, self.passes)
    }

    /// PySolFC deals the face-down rows from the right, and then the face-up one.
    fn dealing_by(&self, dealer: Dealer) -> Option<Dealing> {
        let rows = (1..COLUMNS as u8).chain([0]).flat_map(|row| (row..COLUMNS as u8).rev());
        (dealer == Dealer::Pysolfc).then(|| Dealing::to(with_stock(rows)))
    }
}

fn with_stock(columns: impl Iterator<Item = u8>) -> Vec<Place> {
    columns.map(Place::Column).chain([Place::Stock; STOCK]).collect()
}
