//! An open game's columns, cells and foundations.

use arrayvec::ArrayVec;

use super::{MAX_CELLS, MAX_COLUMNS};
use crate::{Card, Move, NamedPiles, Place};

/// Where an open game's cards are.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) columns: ArrayVec<ArrayVec<Card, 52>, MAX_COLUMNS>,
    pub(super) cells: ArrayVec<Option<Card>, MAX_CELLS>,
    /// The highest rank at home in each suit, or 0.
    pub(super) foundations: [u8; 4],
}

/// A column at a time: the derived one goes a card at a time, and every replay starts with it.
impl Clone for Board {
    fn clone(&self) -> Self {
        let copy = |cards: &[Card]| ArrayVec::try_from(cards).unwrap_or_default();
        Self { columns: self.columns().map(copy).collect(), cells: self.cells.clone(), ..*self }
    }
}

impl Board {
    #[inline]
    pub(super) fn empty(columns: u8, cells: u8) -> Self {
        Self {
            columns: (0..columns).map(|_| ArrayVec::new()).collect(),
            cells: (0..cells).map(|_| None).collect(),
            foundations: [0; 4],
        }
    }

    /// The columns from left to right, each with its buried card first.
    #[inline]
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Card]> {
        self.columns.iter().map(ArrayVec::as_slice)
    }

    /// The same cards with `cells` cells, which must be enough to hold those that are in any.
    pub fn with_cells(&self, cells: u8) -> Self {
        let tenants = self.cells.iter().copied().filter(Option::is_some);
        let cells = tenants.chain(std::iter::repeat(None)).take(cells.into()).collect();
        Self { cells, ..self.clone() }
    }

    /// Makes a move that the checker has passed, of `card` and any run on it.
    #[inline(always)]
    pub(super) fn shift(&mut self, card: Card, Move { from, to, count }: Move) {
        match from {
            Place::Column(column) if count > 1 => return self.shift_run(column, to, count),
            Place::Column(column) => drop(self.columns[usize::from(column)].pop()),
            Place::Cell(cell) => self.cells[usize::from(cell)] = None,
            _ => self.foundations[card.suit() as usize] -= 1,
        }
        self.put(card, to);
    }

    fn shift_run(&mut self, from: u8, to: Place, count: u8) {
        let column = &mut self.columns[usize::from(from)];
        let run: ArrayVec<Card, 52> = column.drain(column.len() - usize::from(count)..).collect();
        run.into_iter().for_each(|card| self.put(card, to));
    }
}

impl NamedPiles for Board {
    #[inline]
    fn is_won(&self) -> bool {
        self.columns.iter().all(ArrayVec::is_empty) && self.cells.iter().all(Option::is_none)
    }

    #[inline(always)]
    fn put(&mut self, card: Card, place: Place) {
        match place {
            Place::Column(column) => self.columns[usize::from(column)].push(card),
            Place::Cell(cell) => self.cells[usize::from(cell)] = Some(card),
            _ => self.foundations[card.suit() as usize] = card.rank(),
        }
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.columns.len()
    }

    #[inline(always)]
    fn cards_in(&self, column: usize) -> &[Card] {
        &self.columns[column]
    }

    #[inline(always)]
    fn cells(&self) -> &[Option<Card>] {
        &self.cells
    }

    #[inline(always)]
    fn foundations(&self) -> [u8; 4] {
        self.foundations
    }
}
