//! An easier game, in which every card of the deck is always to hand. A loss there is a loss here.

use rustc_hash::FxHashMap;

use super::deal::{Counts, Deal, Position, each, excess, one_of};
use crate::lease::{Lease, Shortage};

/// A table of answers is emptied when it has this many, which costs only time.
pub(super) const MOST_REMEMBERED: usize = 900_000;

#[derive(Default)]
pub(super) struct Easier {
    is_won: FxHashMap<[u32; 3], bool>,
}

impl Easier {
    pub fn may_win(
        &mut self,
        deal: &Deal,
        position: &Position,
        lease: &mut Lease,
    ) -> Result<bool, Shortage> {
        // Cards beyond those that the table could use make no difference, so leave them out.
        let deck = deal.in_deck(position.deck);
        self.clears(deal, position, deck - excess(deck, deal.wanted_by(position.table)), lease)
    }

    fn clears(
        &mut self,
        deal: &Deal,
        from: &Position,
        deck: Counts,
        lease: &mut Lease,
    ) -> Result<bool, Shortage> {
        if from.table == 0 {
            return Ok(true);
        } else if let Some(king) = deal.king_step(from) {
            return self.clears(deal, &king.to, deck, lease);
        }
        let key = [deck as u32, (deck >> 32) as u32, from.table];
        if let Some(&known) = self.is_won.get(&key) {
            return Ok(known);
        }
        let mut found = Ok(false);
        let mut settles = |to: &Position, deck| {
            found = self.clears(deal, to, deck, lease);
            !matches!(found, Ok(false))
        };
        _ = deal.table_steps(from, |step| settles(&step.to, deck))
            || each(from.free).any(|place| {
                let mate = one_of(13 - deal.rank(place));
                deck & (7 * mate) != 0 && settles(&deal.without(*from, place), deck - mate)
            });
        if self.is_won.len() >= MOST_REMEMBERED {
            self.is_won.clear();
        }
        lease.make_room(&mut self.is_won, 1)?;
        self.is_won.insert(key, found?);
        found
    }
}
