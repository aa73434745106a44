//! Pyramid's piles, and which boards play could lead to.

use arrayvec::ArrayVec;

use super::{Pyramid, ROWS, STOCK, StockTop, Win};
use crate::spread::Spread;
use crate::{Card, NamedPiles, Piles, PilesError, Place};

/// Where Pyramid's cards are. Those that have left are nowhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(super) spread: Spread,
    pub(super) stock: ArrayVec<Card, STOCK>,
    pub(super) waste: ArrayVec<Card, STOCK>,
    /// Which time through the stock this is, from 1. With no limit, passes are not counted.
    pub(super) pass: u16,
    /// A board can be asked whether it is won, and what it hides, without its game.
    pub(super) win: Win,
    pub(super) stock_plays: bool,
}

impl Board {
    pub(super) fn empty(rules: &Pyramid) -> Self {
        Self {
            spread: Spread::empty(&ROWS),
            stock: ArrayVec::new(),
            waste: ArrayVec::new(),
            pass: 1,
            win: rules.win,
            stock_plays: rules.stock == StockTop::Plays,
        }
    }

    /// The pyramid.
    pub fn spread(&self) -> &Spread {
        &self.spread
    }

    pub(super) fn read(rules: &Pyramid, piles: Piles) -> Result<Self, PilesError> {
        let spread = Spread::read(&ROWS, &piles.rows)?;
        let says_under_way = piles.waste.is_some() || piles.pass.is_some();
        let is_under_way = says_under_way || spread.present().count_ones() < ROWS.places();
        piles.check_pack(|missing| {
            let of_rank = |rank| missing.iter().filter(|card| card.rank() == rank).count();
            is_under_way && (1..=6).all(|rank| of_rank(rank) == of_rank(Card::KING - rank))
        })?;
        let [stock, waste] = [piles.stock, piles.waste].map(Option::unwrap_or_default);
        let deck = stock.len() + waste.len();
        if deck > STOCK {
            return Err(PilesError::Impossible(format!(
                "the stock and the waste have {deck} cards, and a deal gives them only {STOCK}"
            )));
        }
        let [stock, waste] = [stock, waste].map(FromIterator::from_iter);
        let pass = rules.passes.and(piles.pass).unwrap_or(1);
        Ok(Self { spread, stock, waste, pass, ..Self::empty(rules) })
    }
}

impl NamedPiles for Board {
    fn is_won(&self) -> bool {
        self.spread.present() == 0
            && (self.win == Win::Pyramid || self.stock.is_empty() && self.waste.is_empty())
    }

    fn put(&mut self, card: Card, place: Place) {
        match place {
            Place::Row(row) => self.spread.push(row.into(), card),
            Place::Stock => self.stock.push(card),
            _ => self.waste.push(card),
        }
    }

    fn unseen_mut(&mut self) -> Vec<&mut Card> {
        let stock = self.stock.iter_mut().skip(self.stock_plays.into());
        self.spread.covered_mut().chain(stock).collect()
    }

    fn is_fresh(&self) -> bool {
        (self.spread.present().count_ones(), self.stock.len(), self.pass)
            == (ROWS.places(), STOCK, 1)
    }

    fn rows(&self) -> Vec<Vec<Option<Card>>> {
        self.spread.rows()
    }

    fn stock(&self) -> Option<&[Card]> {
        Some(&self.stock)
    }

    fn waste(&self) -> Option<&[Card]> {
        Some(&self.waste)
    }

    fn pass(&self) -> Option<u16> {
        Some(self.pass)
    }
}
