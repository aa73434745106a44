//! Spider: two packs in ten columns, from which each suit leaves once it runs from king to ace.

mod board;
mod checker;
#[cfg(test)]
mod tests;

pub use board::Board;

use crate::deal::pysolfc_deck;
use crate::game::presets::Preset;
use crate::game::{Dealing, Deck, StockOrder};
use crate::{Card, Dealer, GameError, Piles, PilesError, Place, RuleChanges, Rules, Suit, Table};

/// How many columns there are.
pub const COLUMNS: usize = 10;
/// How many cards the stock starts with.
pub const STOCK: usize = 50;

/// The columns that start with six cards and not five, where they are dealt across.
const TALL_BY_HAND: [u8; 4] = [0, 1, 2, 3];
/// The same in PySolFC.
const TALL_IN_PYSOLFC: [u8; 4] = [0, 3, 6, 9];

/// The rules of a game of Spider.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spider {
    /// How many different suits its 104 cards have: 1, 2 or 4.
    pub suits: u8,
}

impl Rules for Spider {
    const CHOICES: &[&str] = &["suits"];
    const NEEDS: &[&str] = &["suits"];

    fn usual() -> RuleChanges {
        RuleChanges { columns: Some(COLUMNS as u8), ..RuleChanges::default() }
    }

    fn presets() -> Vec<Preset> {
        vec![Preset::new("spider", "Spider", RuleChanges::default())]
    }

    fn new(stated: &RuleChanges) -> Self {
        Self { suits: stated.suits.unwrap_or(4) }
    }

    fn check(&self) -> Result<(), GameError> {
        Ok(())
    }

    fn format_version(&self) -> u64 {
        4
    }

    fn table(&self) -> Table {
        Table { columns: COLUMNS as u8, has_hidden: true, has_stock: true, ..Table::default() }
    }

    fn places(&self) -> Vec<Place> {
        in_rows(5, TALL_BY_HAND)
    }

    fn empty_board(&self) -> Board {
        Board::default()
    }

    fn read_piles(&self, piles: Piles) -> Result<Board, PilesError> {
        Board::read(piles, self.suits)
    }

    /// Any four columns may be the tall ones.
    fn check_dealing(&self, dealing: &Dealing) -> Result<(), GameError> {
        let is_tall = |&column: &u8| {
            dealing.places.iter().filter(|&&place| place == Place::Column(column)).count() == 6
        };
        let tall: Vec<u8> = (0..COLUMNS as u8).filter(is_tall).collect();
        dealing.check_fills(&in_rows(5, tall.try_into().unwrap_or(TALL_BY_HAND)))
    }

    fn can_play(&self, board: &Board) -> bool {
        board::check_cards(board.cards(), self.suits).is_ok()
    }

    /// Microsoft's shuffle deals Spider as KPat does.
    fn dealing_by(&self, dealer: Dealer) -> Option<Dealing> {
        match dealer {
            Dealer::Pysolfc => Some(Dealing::to(in_rows(4, TALL_IN_PYSOLFC))),
            Dealer::Microsoft => {
                let stock = StockOrder::ReversedIn(COLUMNS);
                Some(Dealing { stock, ..Dealing::to(self.places()) })
            }
            _ => None,
        }
    }

    /// The pack twice. With two suits, each card takes the pack's first suit of its colour, and
    /// with one, the first of all.
    fn fresh_deck(&self, dealer: Dealer, pack: [Card; 52]) -> Deck {
        use Suit::{Clubs, Diamonds, Hearts, Spades};
        let by_rank = |suits: [Suit; 4]| {
            Card::deck().map(|card| Card::new(card.rank(), suits[card.suit() as usize]))
        };
        let pack = match (dealer, self.suits) {
            (Dealer::Pysolfc, _) => pysolfc_deck(),
            (Dealer::Pcg | Dealer::Microsoft, 1) => by_rank([Spades, Hearts, Clubs, Diamonds]),
            (Dealer::Pcg | Dealer::Microsoft, 2) => by_rank([Hearts, Spades, Diamonds, Clubs]),
            _ => pack,
        };
        let are_alike = |one: Suit, other: Suit| match self.suits {
            1 => true,
            2 => one.is_red() == other.is_red(),
            _ => one == other,
        };
        let first_like = |suit| pack.iter().map(|card| card.suit()).find(|&it| are_alike(it, suit));
        let suits = Suit::ALL.map(|suit| first_like(suit).unwrap_or(suit));
        let pack = pack.map(|card| Card::new(card.rank(), suits[card.suit() as usize]));
        pack.into_iter().chain(pack).collect()
    }
}

/// Five rows across and then the stock, with a card for each `tall` column after so many `rows`.
fn in_rows(rows: usize, tall: [u8; 4]) -> Vec<Place> {
    let across = |rows| (0..COLUMNS as u8).cycle().take(rows * COLUMNS);
    let columns = across(rows).chain(tall).chain(across(5 - rows));
    columns.map(Place::Column).chain([Place::Stock; STOCK]).collect()
}
