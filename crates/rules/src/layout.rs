//! Where every card is.

use std::fmt;

use arrayvec::ArrayVec;

use super::{Card, EmptyColumn, Game, MAX_CELLS, MAX_COLUMNS, Place, Spare, Suit};
use crate::error::{Result, refuse};

/// The table: a fresh deal, or a game part-way through.
///
/// It prints in a form that [`Layout::parse`] reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub(crate) columns: ArrayVec<ArrayVec<Card, 52>, MAX_COLUMNS>,
    pub(crate) cells: ArrayVec<Option<Card>, MAX_CELLS>,
    /// The highest rank at home in each suit, or 0.
    pub(crate) foundations: [u8; 4],
}

impl Layout {
    pub(crate) fn empty(game: &Game) -> Self {
        Self {
            columns: (0..game.columns).map(|_| ArrayVec::new()).collect(),
            cells: (0..game.cells).map(|_| None).collect(),
            foundations: [0; 4],
        }
    }

    /// Deals `cards` in order, as the game does.
    pub(crate) fn dealt(game: &Game, cards: impl IntoIterator<Item = Card>) -> Self {
        let mut layout = Self::empty(game);
        for (card, &place) in cards.into_iter().zip(&game.deal) {
            layout.put(card, place);
        }
        layout
    }

    /// The columns from left to right, each with its buried card first.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Card]> {
        self.columns.iter().map(|column| column.as_slice())
    }

    /// What each cell holds.
    pub fn cells(&self) -> &[Option<Card>] {
        &self.cells
    }

    pub(crate) fn cell_cards(&self) -> Vec<Card> {
        self.cells.iter().flatten().copied().collect()
    }

    /// The highest rank of `suit` at home, or 0.
    pub fn foundation(&self, suit: Suit) -> u8 {
        self.foundations[suit as usize]
    }

    pub(crate) fn is_cleared(&self) -> bool {
        self.columns.iter().all(ArrayVec::is_empty) && self.cells.iter().all(Option::is_none)
    }

    /// The card that a move from `place` would take.
    pub(crate) fn top(&self, place: Place) -> Option<Card> {
        match place {
            Place::Column(column) => self.columns.get(usize::from(column))?.last().copied(),
            Place::Cell(cell) => *self.cells.get(usize::from(cell))?,
            Place::Home => None,
        }
    }

    /// Every column, then every cell.
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let columns = (0..self.columns.len() as u8).map(Place::Column);
        columns.chain((0..self.cells.len() as u8).map(Place::Cell))
    }

    /// Puts a card down, whatever the rules say.
    #[inline]
    pub(crate) fn put(&mut self, card: Card, place: Place) {
        match place {
            Place::Column(column) => self.columns[usize::from(column)].push(card),
            Place::Cell(cell) => self.cells[usize::from(cell)] = Some(card),
            Place::Home => self.foundations[card.suit() as usize] = card.rank(),
        }
    }

    /// The room for moving a run to `destination`.
    pub(crate) fn spare(&self, game: &Game, destination: Place) -> Spare {
        let mut spare = Spare::default();
        for place in self.places().filter(|&place| self.top(place).is_none()) {
            match place {
                Place::Cell(cell) => spare.cells |= 1 << cell,
                Place::Column(column)
                    if place != destination && game.empty_column == EmptyColumn::AnyCard =>
                {
                    spare.columns |= 1 << column;
                }
                _ => {}
            }
        }
        spare
    }

    /// Refuses a layout that was made for a table of another size.
    pub(crate) fn check_fits(&self, game: &Game) -> Result<()> {
        let (columns, cells) = (self.columns.len(), self.cells.len());
        if (columns, cells) != (game.columns.into(), game.cells.into()) {
            refuse!(
                "this layout has {columns} columns and {cells} cells, but {} has {} and {}",
                game.name,
                game.columns,
                game.cells
            );
        }
        Ok(())
    }

    /// Writes the layout one column a line, with `show` spelling each card.
    pub(crate) fn describe(&self, show: impl Fn(Card) -> String) -> String {
        let mut lines = Vec::new();
        if self.foundations != [0; 4] {
            let piles = Suit::ALL.map(|suit| match self.foundation(suit) {
                0 => "-".to_owned(),
                rank => show(Card::new(rank, suit)),
            });
            lines.push(format!("Foundations: {}", piles.join(" ")));
        }
        if let Some(last) = self.cells.iter().rposition(Option::is_some) {
            let cells = self.cells[..=last].iter().map(|cell| cell.map_or("-".to_owned(), &show));
            lines.push(format!("Freecells: {}", cells.collect::<Vec<_>>().join(" ")));
        }
        // An empty column would be a blank line, so mark the columns of a game under way.
        let marked = self.foundations != [0; 4] || self.columns.iter().any(ArrayVec::is_empty);
        for column in &self.columns {
            let mark = marked.then(|| ":".to_owned());
            let words = mark.into_iter().chain(column.iter().map(|&card| show(card)));
            lines.push(words.collect::<Vec<_>>().join(" "));
        }
        lines.join("\n")
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|card| card.to_string()))
    }
}
