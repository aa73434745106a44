//! Klondike's piles, and which boards play could lead to.

use arrayvec::ArrayVec;

use super::{COLUMNS, STOCK, fits};
use crate::{Card, NamedPiles, Piles, PilesError, Place};

/// Six cards face down, and a run from a king to an ace.
const TALLEST: usize = 19;

/// Where Klondike's cards are.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) columns: [ArrayVec<Card, TALLEST>; COLUMNS],
    /// The highest rank at home in each suit, or 0.
    pub(super) foundations: [u8; 4],
    pub(super) talon: Talon,
}

/// The cards that a player cannot see or reach at will.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Talon {
    /// How many cards of each column lie face down.
    pub hidden: [u8; COLUMNS],
    /// The next card first.
    pub stock: ArrayVec<Card, STOCK>,
    /// The top card last.
    pub waste: ArrayVec<Card, STOCK>,
    /// Which time through the stock this is, from 1. With no limit, passes are not counted.
    pub pass: u16,
    /// Whether the waste has ever been turned over, so that the player knows the stock.
    pub is_stock_seen: bool,
}

impl Default for Talon {
    fn default() -> Self {
        let [stock, waste] = Default::default();
        Self { hidden: [0; COLUMNS], stock, waste, pass: 1, is_stock_seen: false }
    }
}

impl Talon {
    /// The waste from its bottom and then the stock, which is their order in the next pass.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.waste.iter().chain(&self.stock).copied()
    }
}

impl Board {
    /// The columns from left to right, each with its buried card first.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Card]> {
        self.columns.iter().map(ArrayVec::as_slice)
    }

    /// The stock, the waste and what lies face down.
    pub fn talon(&self) -> &Talon {
        &self.talon
    }

    pub(super) fn read(piles: Piles, passes: Option<u16>) -> Result<Self, PilesError> {
        piles.check_pack(|_| false)?;
        let [stock, waste] = [piles.stock, piles.waste].map(Option::unwrap_or_default);
        if let long @ 25.. = stock.len() + waste.len() {
            return Err(PilesError::Impossible(format!(
                "the stock and the waste have {long} cards, and a deal gives them only {STOCK}"
            )));
        }
        let most = piles.columns.iter().map(|cards| cards.len().saturating_sub(1) as u8);
        let hidden = piles.hidden.unwrap_or_else(|| most.clone().collect());
        let is_possible = |hidden: &[u8; COLUMNS]| {
            most.zip(hidden).all(|(most, &hidden)| hidden <= most.min(COLUMNS as u8 - 1))
        };
        let hidden =
            hidden.try_into().into_iter().next().filter(is_possible).ok_or(PilesError::Hidden)?;
        let face_up = piles.columns.iter().zip(hidden).map(|(cards, down)| &cards[down.into()..]);
        let mut pairs = face_up.flat_map(|cards| cards.windows(2));
        if let Some([base, card]) = pairs.find(|pair| !fits(pair[1], pair[0])) {
            return Err(PilesError::Impossible(format!(
                "{card} lies on {base}, which is face up and does not take it; say which cards \
                 are face down"
            )));
        }
        let [stock, waste] = [stock, waste].map(FromIterator::from_iter);
        let (pass, is_stock_seen) = (passes.and(piles.pass).unwrap_or(1), piles.pass > Some(1));
        Ok(Self {
            columns: std::array::from_fn(|at| piles.columns[at].iter().copied().collect()),
            foundations: Card::highest_by_suit(piles.home.clone()),
            talon: Talon { hidden, stock, waste, pass, is_stock_seen },
        })
    }
}

impl NamedPiles for Board {
    fn is_won(&self) -> bool {
        self.columns.iter().all(ArrayVec::is_empty) && self.talon.cards().next().is_none()
    }

    /// A card that is dealt to a column leaves all those under it face down.
    fn put(&mut self, card: Card, place: Place) {
        match place {
            Place::Column(column) => {
                let cards = &mut self.columns[usize::from(column)];
                self.talon.hidden[usize::from(column)] = cards.len() as u8;
                cards.push(card);
            }
            Place::Stock => self.talon.stock.push(card),
            Place::Waste => self.talon.waste.push(card),
            _ => self.foundations[card.suit() as usize] = card.rank(),
        }
    }

    fn is_fresh(&self) -> bool {
        let mut columns = self.columns.iter().zip(self.talon.hidden).zip(1..);
        self.talon.stock.len() == STOCK
            && !self.talon.is_stock_seen
            && columns.all(|((cards, hidden), height)| {
                (cards.len(), usize::from(hidden) + 1) == (height, height)
            })
    }

    #[inline]
    fn width(&self) -> usize {
        COLUMNS
    }

    #[inline]
    fn cards_in(&self, column: usize) -> &[Card] {
        &self.columns[column]
    }

    #[inline]
    fn hidden(&self) -> &[u8] {
        &self.talon.hidden
    }

    #[inline]
    fn foundations(&self) -> [u8; 4] {
        self.foundations
    }

    #[inline]
    fn stock(&self) -> Option<&[Card]> {
        Some(&self.talon.stock)
    }

    #[inline]
    fn waste(&self) -> Option<&[Card]> {
        Some(&self.talon.waste)
    }

    /// With no limit it stops at 2.
    fn pass(&self) -> Option<u16> {
        Some(self.talon.pass.max(1 + u16::from(self.talon.is_stock_seen)))
    }

    fn limited_pass(&self) -> Option<u16> {
        Some(self.talon.pass)
    }
}
