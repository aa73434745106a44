//! The numbering of cards that the lanes and the compact prover share.
//!
//! A card is `16 × suit + rank`, with the suits in alternating colours. So a vector can take a card
//! apart, and rotating a set by 16 bits changes its colours, or by 32 swaps its twins. Rank 0 is a
//! foundation's base. The lanes give ranks 14 and 15 to the floors of their eight columns.

use dealvet_rules::open::Board;
use dealvet_rules::{Build, Card, NamedPiles, Suit};

use crate::open::position::{RuleMasks, Set};

/// A set of cards and floors, a bit for each.
pub(super) type Cards = u64;

/// Rank 0 of each suit. Multiply it by a set of ranks for all their cards.
pub(super) const BASES: Cards = 0x0001_0001_0001_0001;
pub(super) const DECK: Cards = 0x3FFE * BASES;
/// The base of each of [`Suit::ALL`].
const SUITS: [u8; 4] = [0, 16, 48, 32];

#[inline(always)]
pub(super) fn byte_of(card: Card) -> u8 {
    SUITS[usize::from(card.index() % 4)] + card.rank()
}

/// The [`Card::index`] of a byte.
pub(super) fn index_of(card: u8) -> u8 {
    4 * (card % 16 - 1) + SUITS[usize::from(card / 16)] / 16
}

#[inline(always)]
pub(super) fn cells_of(board: &Board) -> Cards {
    board.cells().iter().flatten().fold(0, |cells, &card| cells | only(byte_of(card)))
}

/// With the foundations' bases.
#[inline(always)]
pub(super) fn home_of(board: &Board) -> Cards {
    let pile = |suit| ((2 << board.foundations()[suit as usize]) - 1) << SUITS[suit as usize];
    Suit::ALL.into_iter().fold(0, |home, suit| home | pile(suit))
}

/// The card that each foundation needs next.
#[inline(always)]
pub(super) fn next_cards(home: Cards) -> Cards {
    home << 1 & !home & DECK
}

/// Indexes a table of 64, in a way that the compiler can see needs no bounds check.
#[inline(always)]
pub(super) fn at(card: u8) -> usize {
    usize::from(card % 64)
}

#[inline(always)]
pub(super) fn only(card: u8) -> Cards {
    1 << at(card)
}

/// The first of `cards`, as a set.
#[inline(always)]
pub(super) fn first(cards: Cards) -> Cards {
    cards & cards.wrapping_neg()
}

/// The first of those of `cards` that have the highest rank.
#[inline(always)]
pub(super) fn highest(cards: Cards) -> Cards {
    let pairs = cards | cards >> 32;
    first(cards & BASES << ((pairs | pairs >> 16) as u16 | 1).ilog2())
}

#[inline(always)]
pub(super) fn each(mut cards: Cards) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let card = (cards != 0).then(|| cards.trailing_zeros() as u8)?;
        cards &= cards - 1;
        Some(card)
    })
}

/// `cards` or none, without a branch.
#[inline(always)]
pub(super) fn when(condition: bool, cards: Cards) -> Cards {
    std::hint::select_unpredictable(condition, cards, 0)
}

/// `preferred`, unless it is empty.
#[inline(always)]
pub(super) fn either(preferred: Cards, others: Cards) -> Cards {
    std::hint::select_unpredictable(preferred != 0, preferred, others)
}

/// The rules for moving one card at a time, in alternate colours or in suit.
#[derive(Clone, Copy)]
pub(super) struct BitRules {
    pub in_suit: bool,
    pub cells: u32,
    /// The cards that may start a column.
    pub starters: Cards,
}

impl BitRules {
    /// None for a game that builds in any suit, or whose autoplay has to be followed.
    pub fn of(rules: &RuleMasks) -> Option<Self> {
        (rules.build != Build::AnySuit && rules.forced.is_none()).then_some(Self {
            in_suit: rules.build == Build::SameSuit,
            cells: rules.cells as u32,
            starters: when(rules.starters == Set::DECK, DECK)
                | when(rules.starters.any(), BASES << Card::KING),
        })
    }

    #[inline(always)]
    fn matching_suits(self, cards: Cards) -> Cards {
        if self.in_suit { cards } else { cards.rotate_left(16) | cards.rotate_right(16) }
    }

    /// The cards that fit on one of `cards`.
    #[inline(always)]
    pub fn children(self, cards: Cards) -> Cards {
        self.matching_suits((cards & DECK) >> 1)
    }

    /// The cards that one of `cards` fits on.
    #[inline(always)]
    pub fn parents(self, cards: Cards) -> Cards {
        self.matching_suits(cards << 1) & DECK
    }

    /// The cards that can go home without losing a win once they are next, by the wider safe rule.
    #[inline(always)]
    pub fn safe(self, home: Cards) -> Cards {
        let (opposite, twins) =
            (home.rotate_left(16) & home.rotate_right(16), home.rotate_left(32));
        let twin_is_near = twins << 3 | BASES << 2;
        if self.in_suit { DECK } else { opposite << 1 | opposite << 2 & twin_is_near }
    }
}
