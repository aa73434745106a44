//! What both orders of search keep as they go: the positions seen, and what they may still spend.

use super::Plan;
use super::table::KeyTable;
use super::terms::Weights;
use crate::lease::{Lease, List, Shortage};
use crate::open::position::{MOST_STEPS, Position, PositionKey, SearchRules, Set};

/// Why a search stopped before its end.
pub(super) enum Halt {
    /// This order has had its positions, or has more open than fit in its memory.
    Spent,
    Short(Shortage),
    /// The host no longer wants the result.
    Stopped,
}

/// The positions and memory for all the rounds of one deal.
pub(super) struct Allowance<'deal, 'host> {
    pub plan: Plan<'deal>,
    /// Where the order at work has to stop.
    pub until: u64,
    pub expanded: u64,
    pub lease: &'deal mut Lease<'host>,
}

/// One pass over every position that can be reached, with one set of twins told apart.
pub(super) struct Round<'a, 'deal, 'host> {
    pub exact: Set,
    /// Every card that has been home or next.
    pub needed: Set,
    seen: KeyTable,
    allowance: &'a mut Allowance<'deal, 'host>,
}

impl<'a, 'deal, 'host> Round<'a, 'deal, 'host> {
    pub fn new(exact: Set, allowance: &'a mut Allowance<'deal, 'host>) -> Self {
        let seen = KeyTable::for_up_to(allowance.until.saturating_add(1));
        Self { exact, needed: Set::EMPTY, seen, allowance }
    }

    pub fn weights(&self) -> &'deal Weights {
        self.allowance.plan.weights()
    }

    /// Sizes the table for an order that takes so many `bytes` for each position that it sees. Call
    /// it before any is seen.
    pub fn hold_positions_of(&mut self, bytes: u64) {
        let most_seen = self.allowance.plan.memory() / bytes;
        self.seen = KeyTable::for_up_to(most_seen + MOST_STEPS as u64);
    }

    /// Notes a position, and says whether it is the first with its key.
    #[inline(always)]
    pub fn is_new(&mut self, play: &SearchRules, position: &Position) -> Result<bool, Halt> {
        self.needed |= position.home | position.next_cards();
        self.is_new_key(position.twin_key(&play.rules, self.exact))
    }

    /// The same, for a caller that keeps `needed` up itself.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_new_key(&mut self, key: PositionKey) -> Result<bool, Halt> {
        if self.seen.needs_to_grow() {
            self.seen.grow(self.allowance.lease).map_err(Halt::Short)?;
        }
        Ok(self.seen.insert(key))
    }

    /// Readies the table for these keys, once it has seen any. WebAssembly saves its size instead.
    #[inline(always)]
    pub fn expect(&self, keys: &[PositionKey]) {
        if !cfg!(target_family = "wasm") {
            self.seen.fetch(keys);
        }
    }

    /// Counts a position that is about to be expanded.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn spend(&mut self) -> Result<(), Halt> {
        let Allowance { until, expanded, lease, .. } = self.allowance;
        if expanded >= until {
            return Err(Halt::Spent);
        }
        if *expanded % 256 == 0 && lease.is_stopped() {
            return Err(Halt::Stopped);
        }
        *expanded += 1;
        Ok(())
    }

    /// The same, for an order that holds so many `bytes`, and has to stop if they are too many.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn spend_holding(&mut self, bytes: u64) -> Result<(), Halt> {
        let Allowance { plan, expanded, .. } = *self.allowance;
        if bytes > plan.memory_after(expanded) { Err(Halt::Spent) } else { self.spend() }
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
