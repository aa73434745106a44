//! Pyramid's simple player. Stored tiers rest on what it likes.

use dealvet_rules::pyramid::{Board, Pyramid, Win};
use dealvet_rules::{Move, NamedPiles, Place};

use crate::blind::BlindPlayer;

impl BlindPlayer for Pyramid {
    /// A king, then the pair with most cards of the pyramid, and then the one lowest in it.
    fn liking(&self, board: &Board, step: Move) -> Option<u32> {
        let (Place::Card(first), Place::Card(second)) = (step.from, step.to) else {
            return Some(1000);
        };
        let spread = board.spread();
        let places = [first, second].into_iter().filter_map(|card| spread.place_of(card));
        let liking = |place| {
            let is_seen = spread.cards_on(place).next().is_none();
            is_seen.then(|| 100 + u32::from(spread.coverings().line_of(place)))
        };
        places.map(liking).sum()
    }

    fn cards_left(&self, board: &Board) -> usize {
        if self.win == Win::All { board.cards_to_go()[1] } else { board.spread().cards().count() }
    }
}
