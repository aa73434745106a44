//! The simple player of Golf and TriPeaks. Stored tiers rest on what it likes.

use dealvet_rules::golf::{Board, Golf};
use dealvet_rules::{Card, Move, Place};

use crate::blind::BlindPlayer;

impl BlindPlayer for Golf {
    /// The longest chain of uncovered cards, and then the card that lies on most others.
    fn liking(&self, board: &Board, step: Move) -> Option<u32> {
        let Place::Card(card) = step.from else { return None };
        let (spread, place) = (board.spread(), board.spread().place_of(card)?);
        let mut others: Vec<Card> =
            spread.uncovered().map(|it| it.1).filter(|&it| it != card).collect();
        let over = &spread.coverings().over;
        // A place is covered only by later ones.
        let buried = (0..place)
            .rev()
            .fold(1_u64 << place, |set, under| set | u64::from(over[under] & set != 0) << under);
        Some(64 * longest_chain(self, card, &mut others) + buried.count_ones())
    }

    fn cards_left(&self, board: &Board) -> usize {
        board.spread().cards().count()
    }
}

/// The most of `cards` that can be played in a row on `top`.
fn longest_chain(rules: &Golf, top: Card, cards: &mut [Card]) -> u32 {
    let mut longest = 0;
    for next in 0..cards.len() {
        if rules.fits(cards[next], top) {
            cards.swap(0, next);
            longest = longest.max(1 + longest_chain(rules, cards[0], &mut cards[1..]));
            cards.swap(0, next);
        }
    }
    longest
}
