//! The open games: FreeCell and its relatives, with every card face up and no stock.

mod board;
mod checker;
mod doubts;
mod presets;
mod runs;
mod singles;

pub use board::Board;
pub use runs::Spare;

use crate::game::Dealing;
use crate::game::presets::Preset;
use crate::{
    Autoplay, Build, Card, EmptyColumn, GameError, Piles, PilesError, Place, RuleChanges, Rules,
    Runs, Table,
};

/// The fewest columns that a game may have.
pub const MIN_COLUMNS: u8 = 4;
/// The most columns.
pub const MAX_COLUMNS: usize = 10;
/// The most cells.
pub const MAX_CELLS: usize = 8;

/// The rules of an open game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Open {
    /// How many columns there are.
    pub columns: u8,
    /// How many cells there are.
    pub cells: u8,
    /// What a card may lie on.
    pub build: Build,
    /// What an empty column takes.
    pub empty_column: EmptyColumn,
    /// How long a run may be.
    pub runs: Runs,
    /// Whether a foundation's top card may come back to a column or a cell.
    pub take_back: bool,
    /// What the game itself sends home.
    pub autoplay: Autoplay,
}

impl Rules for Open {
    const CHOICES: &[&str] =
        &["columns", "cells", "build", "empty_column", "runs", "take_back", "autoplay", "doubts"];
    const NEEDS: &[&str] = &["columns", "cells", "build", "empty_column"];

    fn usual() -> RuleChanges {
        RuleChanges {
            runs: Some(Runs::Staged),
            take_back: Some(false),
            autoplay: Some(Autoplay::None),
            ..RuleChanges::default()
        }
    }

    fn presets() -> Vec<Preset> {
        presets::all()
    }

    fn new(stated: &RuleChanges) -> Self {
        Self {
            columns: stated.columns.unwrap_or(0),
            cells: stated.cells.unwrap_or(0),
            build: stated.build.unwrap_or(Build::AlternateColours),
            empty_column: stated.empty_column.unwrap_or(EmptyColumn::AnyCard),
            runs: stated.runs.unwrap_or_default(),
            take_back: stated.take_back.unwrap_or_default(),
            autoplay: stated.autoplay.unwrap_or_default(),
        }
    }

    fn check(&self) -> Result<(), GameError> {
        if self.take_back && self.autoplay == Autoplay::Eager {
            return Err(GameError::TakeBackUndone);
        }
        Ok(())
    }

    fn format_version(&self) -> u64 {
        let is_newer = (self.runs, self.take_back, self.autoplay) != Default::default();
        1 + u64::from(is_newer || self.empty_column == EmptyColumn::None)
    }

    #[inline]
    fn table(&self) -> Table {
        let (columns, cells) = (self.columns, Some(self.cells));
        Table { columns, cells, has_foundations: true, ..Table::default() }
    }

    fn places(&self) -> Vec<Place> {
        presets::across(52, self.columns, 0)
    }

    #[inline]
    fn empty_board(&self) -> Board {
        Board::empty(self.columns, self.cells)
    }

    fn read_piles(&self, piles: Piles) -> Result<Board, PilesError> {
        piles.check_pack(|_| false)?;
        let mut board = self.empty_board();
        board.foundations = Card::highest_by_suit(piles.home.clone());
        board.columns = piles.columns.into_iter().map(FromIterator::from_iter).collect();
        board.cells.iter_mut().zip(piles.cells).for_each(|(cell, card)| *cell = card);
        Ok(board)
    }

    /// Cards may start at home or in cells, and the columns may be of any heights.
    fn check_dealing(&self, dealing: &Dealing) -> Result<(), GameError> {
        let (filled, cells, places) = (dealing.filled_cells(), self.cells, &dealing.places);
        let dealt = 52 - usize::from(dealing.home.iter().sum::<u8>());
        let exists = |place: &&Place| place.column().is_some_and(|column| column < self.columns);
        if places.len() != dealt
            || places.iter().filter(exists).count() + usize::from(filled) != dealt
            || !(0..filled).all(|cell| places.contains(&Place::Cell(cell)))
        {
            return Err(GameError::Deal(dealt));
        }
        if cells < filled { Err(GameError::Cells { cells, filled }) } else { Ok(()) }
    }
}
