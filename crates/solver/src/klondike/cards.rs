//! Sets of cards, a bit each. *Twins* have one rank and one colour. They are in adjacent bits, and
//! the two *parents* that they may lie on are four bits up.

use dealvet_rules::{Autoplay, Card, Suit};

pub(super) type Cards = u64;

pub(super) const ALL: Cards = (1 << 52) - 1;
pub(super) const KINGS: Cards = 0xF << 48;
/// Bits that stand for cards that a player has not seen.
pub(super) const BLANKS: Cards = 0xFF << 56;

pub(super) fn bit(card: Card) -> Cards {
    let pair = u8::from(card.suit().is_red()) ^ (card.rank() % 2);
    let twin = u8::from(matches!(card.suit(), Suit::Hearts | Suit::Spades));
    1 << (4 * (card.rank() - 1) + 2 * pair + twin)
}

/// The one card of a set.
pub(super) fn card_of(set: Cards) -> Card {
    let (rank, pair, twin) = (index(set) / 4 + 1, index(set) / 2 % 2, index(set) % 2);
    let suits = [[Suit::Clubs, Suit::Spades], [Suit::Diamonds, Suit::Hearts]];
    Card::new(rank as u8, suits[pair ^ (rank % 2)][twin])
}

pub(super) fn set_of(cards: impl IntoIterator<Item = Card>) -> Cards {
    cards.into_iter().map(bit).sum()
}

#[inline(always)]
pub(super) fn size(cards: Cards) -> u32 {
    cards.count_ones()
}

/// The place of a set's lowest card, for tables.
#[inline(always)]
pub(super) fn index(cards: Cards) -> usize {
    cards.trailing_zeros() as usize % 64
}

/// Each card as a set of its own, from the aces up.
#[inline(always)]
pub(super) fn each(mut cards: Cards) -> impl Iterator<Item = Cards> {
    std::iter::from_fn(move || {
        let lowest = cards & cards.wrapping_neg();
        cards ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[inline(always)]
pub(super) const fn up_to(rank: u32) -> Cards {
    (1 << (4 * rank)) - 1
}

#[inline(always)]
pub(super) fn twins(cards: Cards) -> Cards {
    const FIRSTS: Cards = ALL / 3;
    (cards & FIRSTS) << 1 | cards >> 1 & FIRSTS
}

/// Each pair of twins that has a card in the set.
#[inline(always)]
pub(super) fn either(cards: Cards) -> Cards {
    cards | twins(cards)
}

#[inline(always)]
fn both(cards: Cards) -> Cards {
    cards & twins(cards)
}

#[inline(always)]
fn other_colour(cards: Cards) -> Cards {
    const FIRST_PAIRS: Cards = ALL / 5;
    (cards & FIRST_PAIRS) << 2 | cards >> 2 & FIRST_PAIRS
}

/// The next card up in each one's suit.
#[inline(always)]
pub(super) fn successors(cards: Cards) -> Cards {
    other_colour(cards) << 4 & ALL
}

/// The cards that could go home now.
#[inline(always)]
pub(super) fn next(home: Cards) -> Cards {
    (successors(home) | up_to(1)) & !home
}

/// The pairs that have more cards face up than there are `lying` on them.
#[inline(always)]
pub(super) fn with_room(up: Cards, lying: Cards) -> Cards {
    either(up) & !(either(lying) << 4) | both(up) & !(both(lying) << 4)
}

/// The cards within two ranks of both foundations of the other colour, and three of their twin's.
#[inline(always)]
pub(super) fn safe(home: Cards) -> Cards {
    (other_colour(both(home)) << 8 | up_to(2)) & (other_colour(twins(home)) << 12 | up_to(3))
}

/// The cards that `rule` would send home, if they were next and uncovered.
#[inline(always)]
pub(super) fn going(rule: Autoplay, home: Cards) -> Cards {
    match rule {
        Autoplay::OppositeColour => both(home) << 4 | up_to(2),
        Autoplay::Wide => both(home) << 4 | safe(home),
        Autoplay::Eager => ALL,
        _ => 0,
    }
}
