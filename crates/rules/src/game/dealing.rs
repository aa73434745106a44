//! Where each card off a shuffled deck goes.

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::GameError;
use crate::{Card, NamedPiles, Place};

/// The cards of a game: one pack, or two.
pub type Deck = ArrayVec<Card, 104>;

/// A game's way of laying out a shuffled deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dealing {
    /// The highest rank of each suit that starts at home, or 0. Dealing passes over those cards.
    pub home: [u8; 4],
    /// Where each other card goes. Dealt cells are the first ones.
    pub places: Vec<Place>,
    /// The order in which the stock's cards come off it.
    pub stock: StockOrder,
}

/// The order in which the cards that are dealt to the stock come off it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StockOrder {
    /// The first comes first.
    #[default]
    AsDealt,
    /// The last comes first.
    LastOnTop,
    /// Packets of so many come as they were dealt, each with its last card first.
    ReversedIn(usize),
}

impl StockOrder {
    /// How many cards in a row come off last first.
    pub fn packet(self) -> usize {
        match self {
            Self::AsDealt => 1,
            Self::LastOnTop => usize::MAX,
            Self::ReversedIn(packet) => packet,
        }
    }
}

impl Dealing {
    /// One card to each of `places`, with none at home.
    pub fn to(places: Vec<Place>) -> Self {
        Self { places, ..Self::default() }
    }

    /// Whether `card` starts at home.
    #[inline]
    pub fn starts_home(&self, card: Card) -> bool {
        card.rank() <= self.home[card.suit() as usize]
    }

    /// How many cells it fills.
    pub fn filled_cells(&self) -> u8 {
        self.places.iter().filter(|place| matches!(place, Place::Cell(_))).count() as u8
    }

    /// For each of `places`, which card goes there, counting those that do not start at home. The
    /// stock then gets its next card first.
    pub fn sources(&self) -> Vec<usize> {
        let mut sources = (0..self.places.len()).collect_vec();
        let to_stock = self.places.iter().positions(|&place| place == Place::Stock).collect_vec();
        let turned = to_stock.chunks(self.stock.packet()).flat_map(|packet| packet.iter().rev());
        to_stock.iter().zip(turned).for_each(|(&place, &source)| sources[place] = source);
        sources
    }

    #[inline]
    pub(crate) fn deal<B: NamedPiles>(&self, mut deck: Deck, mut board: B) -> B {
        if self.home != [0; 4] {
            deck.retain(|card| !self.starts_home(*card));
            Card::of_ranks(self.home).into_iter().for_each(|card| board.put(card, Place::Home));
        }
        if self.stock != StockOrder::AsDealt {
            deck = self.sources().into_iter().filter_map(|at| deck.get(at).copied()).collect();
        }
        deck.iter().zip(&self.places).for_each(|(&card, &place)| board.put(card, place));
        board
    }

    /// The same, with the cards for the columns dealt across so many.
    pub(super) fn across(&self, columns: u8) -> Self {
        let mut dealing = self.clone();
        let to_columns = dealing.places.iter_mut().filter(|place| place.column().is_some());
        to_columns.zip((0..columns).cycle()).for_each(|(place, to)| *place = Place::Column(to));
        dealing
    }

    /// Refuses any but an order of `usual`.
    pub(crate) fn check_fills(&self, usual: &[Place]) -> Result<(), GameError> {
        let count = |places: &[Place], place| places.iter().filter(|&it| it == place).count();
        let is_alike = (self.home, self.places.len()) == ([0; 4], usual.len())
            && usual.iter().all(|place| count(&self.places, place) == count(usual, place));
        let order = || usual.iter().map(|place| place.symbol()).collect();
        if is_alike { Ok(()) } else { Err(GameError::DealUnlike(order())) }
    }
}
