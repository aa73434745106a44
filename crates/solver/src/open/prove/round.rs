//! What both orders of search keep as they go: the positions seen, and what they may still spend.

use super::memory_for;
use super::table::KeyTable;
use crate::host::Host;
use crate::lease::{Lease, List, Shortage};
use crate::open::position::{Position, PositionKey, SearchRules, Set};

/// Why a search stopped before its end.
pub(super) enum Halt {
    /// This order has had its positions, or has more open than fit in its memory.
    Spent,
    Short(Shortage),
    /// The host no longer wants the result.
    Stopped,
}

/// The positions and memory for all the rounds of one deal.
pub(super) struct Allowance<'host> {
    pub budget: u64,
    /// Where the order at work has to stop.
    pub until: u64,
    pub expanded: u64,
    pub host: &'host dyn Host,
    pub lease: Lease<'host>,
}

/// One pass over every position that can be reached, with one set of twins told apart.
pub(super) struct Round<'a, 'host> {
    pub exact: Set,
    /// Every card that has been home or next.
    pub needed: Set,
    seen: KeyTable,
    allowance: &'a mut Allowance<'host>,
}

impl<'a, 'host> Round<'a, 'host> {
    pub fn new(exact: Set, allowance: &'a mut Allowance<'host>) -> Self {
        let seen = KeyTable::for_up_to(allowance.until.saturating_add(1));
        Self { exact, needed: Set::EMPTY, seen, allowance }
    }

    /// The memory that its budget allows, whatever the machine has.
    pub fn memory(&self) -> u64 {
        memory_for(self.allowance.budget)
    }

    /// Sizes the table for another number of positions than the budget. Call it before any is seen.
    pub fn hold_up_to(&mut self, positions: u64) {
        self.seen = KeyTable::for_up_to(positions);
    }

    /// Notes a position, and says whether it is the first with its key.
    #[inline(always)]
    pub fn is_new(&mut self, play: &SearchRules, position: &Position) -> Result<bool, Halt> {
        self.needed |= position.home | position.next_cards();
        self.is_new_key(position.twin_key(&play.rules, self.exact))
    }

    /// The same, for a caller that keeps `needed` up itself.
    #[inline(always)]
    pub fn is_new_key(&mut self, key: PositionKey) -> Result<bool, Halt> {
        if self.seen.needs_to_grow() {
            self.seen.grow(&mut self.allowance.lease).map_err(Halt::Short)?;
        }
        Ok(self.seen.insert(key))
    }

    /// Counts a position that is about to be expanded.
    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Halt> {
        let Allowance { until, expanded, host, .. } = self.allowance;
        if expanded >= until {
            return Err(Halt::Spent);
        }
        if *expanded % 256 == 0 && host.is_stopped() {
            return Err(Halt::Stopped);
        }
        *expanded += 1;
        Ok(())
    }

    #[inline(always)]
    pub fn make_room(&mut self, list: &mut impl List, more: usize) -> Result<(), Halt> {
        self.allowance.lease.make_room(list, more).map_err(Halt::Short)
    }

    /// Frees the table, and gives the cards that were ever home or next.
    pub fn finish(self) -> Set {
        self.allowance.lease.clear();
        self.needed
    }
}
