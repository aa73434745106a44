//! The key of a board whose cards are all different, and lie in columns and cells of no order.

use crate::{Card, NamedPiles, Place};

/// What each card lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stacking {
    /// A card's index, or one of the five below; and [`FACE_DOWN`] if it is.
    under: [u8; 52],
}

const FLOOR: u8 = 52;
const CELL: u8 = 53;
const STOCK: u8 = 54;
const WASTE: u8 = 55;
const HOME: u8 = 56;
const FACE_DOWN: u8 = 0x80;

impl Stacking {
    pub(crate) fn of(board: &impl NamedPiles) -> Self {
        let mut under = [HOME; 52];
        let mut stack = |floor, cards: &[Card], hidden: u8| {
            cards.iter().zip(0..).fold(floor, |base, (card, depth)| {
                under[usize::from(card.index())] =
                    base | if depth < hidden { FACE_DOWN } else { 0 };
                card.index()
            });
        };
        for column in 0..board.width() {
            stack(FLOOR, board.cards_in(column), board.hidden().get(column).copied().unwrap_or(0));
        }
        board.cells().iter().for_each(|cell| stack(CELL, cell.as_slice(), 0));
        stack(STOCK, board.stock().unwrap_or_default(), 0);
        stack(WASTE, board.waste().unwrap_or_default(), 0);
        Self { under }
    }

    /// Puts every card on an empty `board`, in the one order of columns and cells that stands for all.
    pub(crate) fn put_on<B: NamedPiles>(&self, mut board: B) -> B {
        let cards = Card::deck().into_iter().zip(self.under.map(|base| base & !FACE_DOWN));
        let mut over = [None; HOME as usize + 1];
        cards.clone().for_each(|(card, base)| over[usize::from(base)] = Some(card));
        let on = |place| cards.clone().filter(move |pair| pair.1 == place).map(|pair| pair.0);
        let lowest = (on(FLOOR).zip((0..).map(Place::Column)))
            .chain(on(CELL).zip((0..).map(Place::Cell)))
            .chain(on(STOCK).zip([Place::Stock]))
            .chain(on(WASTE).zip([Place::Waste]))
            .chain(on(HOME).zip(std::iter::repeat(Place::Home)));
        for (lowest, place) in lowest {
            let pile = std::iter::successors(Some(lowest), |it| over[usize::from(it.index())]);
            pile.for_each(|card| board.put(card, place));
        }
        board
    }

    pub(crate) fn is_face_down(&self, card: Card) -> bool {
        self.under[usize::from(card.index())] & FACE_DOWN != 0
    }
}
