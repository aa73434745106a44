//! A board as named piles, which is all that the code outside a family's folder sees of it.

use crate::{Card, Place};

/// The piles that a game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// How many columns there are.
    pub columns: u8,
    /// Whether their buried cards may lie face down.
    pub has_hidden: bool,
    /// How many places each row has, from the top, where rows of cards cover each other.
    pub rows: &'static [u8],
    /// How many cells there are, in a family that has cells.
    pub cells: Option<u8>,
    /// Whether each suit goes home a card at a time.
    pub has_foundations: bool,
    /// Whether there is a stock.
    pub has_stock: bool,
    /// Whether its cards are turned onto a waste.
    pub has_waste: bool,
    /// Whether the waste may be turned over, for another pass.
    pub has_passes: bool,
    /// Whether a move names its cards, and not the places that they go from and to.
    pub names_cards: bool,
}

impl Table {
    /// Each place of each row, from the top.
    pub(crate) fn row_places(&self) -> Vec<Place> {
        let row = |(&places, row)| std::iter::repeat_n(Place::Row(row), usize::from(places));
        self.rows.iter().zip(0..).flat_map(row).collect()
    }
}

/// What lies in each pile of a family's board. It leaves out those that its table lacks.
pub trait NamedPiles {
    /// Whether the game is won.
    fn is_won(&self) -> bool;
    /// Puts a card down as a deal does, whatever the rules say. The place must be one of its own.
    fn put(&mut self, card: Card, place: Place);

    /// Whether its waste, its face-down cards and its pass go without saying, as in a fresh deal.
    fn is_fresh(&self) -> bool {
        false
    }

    /// The cards that a player is taken not to see, in a family whose players guess at them.
    fn unseen_mut(&mut self) -> Vec<&mut Card> {
        Vec::new()
    }

    /// How many cards have yet to be turned up, and how many to leave the table. A player is stuck
    /// when no line of play lowers either.
    fn cards_to_go(&self) -> [usize; 2] {
        let columns: usize = (0..self.width()).map(|column| self.cards_in(column).len()).sum();
        let singles = self.rows().concat().iter().chain(self.cells()).flatten().count();
        let piles = [self.stock(), self.waste()].into_iter().flatten().flatten().count();
        [self.hidden().iter().sum::<u8>().into(), columns + singles + piles]
    }

    /// How many columns there are.
    fn width(&self) -> usize {
        0
    }

    /// The cards of a column that it has, with the buried one first.
    fn cards_in(&self, _column: usize) -> &[Card] {
        &[]
    }

    /// How many cards of each column lie face down.
    fn hidden(&self) -> &[u8] {
        &[]
    }

    /// The rows from the top, with None where a card has gone.
    fn rows(&self) -> Vec<Vec<Option<Card>>> {
        Vec::new()
    }

    /// What each cell holds.
    fn cells(&self) -> &[Option<Card>] {
        &[]
    }

    /// The highest rank at home in each suit, or 0.
    fn foundations(&self) -> [u8; 4] {
        [0; 4]
    }

    /// The stock, with its next card first.
    fn stock(&self) -> Option<&[Card]> {
        None
    }

    /// The waste, with its top card last.
    fn waste(&self) -> Option<&[Card]> {
        None
    }

    /// Which time through the stock this is, from 1.
    fn pass(&self) -> Option<u16> {
        None
    }

    /// The same, but 1 in a game with no limit, where the pass makes no difference to play.
    fn limited_pass(&self) -> Option<u16> {
        self.pass()
    }

    /// The cards at `place`, if it is one of the columns.
    #[inline(always)]
    fn column(&self, place: Place) -> Option<&[Card]> {
        let column = usize::from(place.column()?);
        (column < self.width()).then(|| self.cards_in(column))
    }

    /// Those of them that lie face up.
    #[inline]
    fn face_up(&self, place: Place) -> Option<&[Card]> {
        let hidden = self.hidden().get(usize::from(place.column()?)).copied();
        self.column(place)?.get(hidden.unwrap_or(0).into()..)
    }

    /// The card that a move from `place` would take.
    #[inline(always)]
    fn top(&self, place: Place) -> Option<Card> {
        match place {
            Place::Column(_) => self.column(place)?.last().copied(),
            Place::Cell(cell) => *self.cells().get(usize::from(cell))?,
            Place::Foundation(suit) => suit.card(self.foundations()[suit as usize]),
            Place::Waste => self.waste()?.last().copied(),
            Place::Card(card) => Some(card),
            Place::Home | Place::Stock | Place::Row(_) => None,
        }
    }

    /// Whether `card` is on its foundation.
    #[inline]
    fn is_home(&self, card: Card) -> bool {
        card.rank() <= self.foundations()[card.suit() as usize]
    }

    /// Every column, then every cell.
    fn places(&self) -> Places {
        let column: fn(u8) -> Place = Place::Column;
        let columns = (0..self.width() as u8).map(column);
        columns.chain((0..self.cells().len() as u8).map(Place::Cell as _))
    }
}

type Numbered = std::iter::Map<std::ops::Range<u8>, fn(u8) -> Place>;
/// A board's columns and cells.
pub type Places = std::iter::Chain<Numbered, Numbered>;
