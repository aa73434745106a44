//! A search's memory, which it takes as it grows.
//!
//! Every large list grows through a [`Lease`]. On a [`Shortage`] the search drops them all, calls
//! [`Lease::wait_out`], and starts again. So nobody waits while holding memory, and no result
//! depends on how much there is.

#[cfg(test)]
mod tests;

use std::collections::{BinaryHeap, TryReserveError};
use std::hash::Hash;

use dealvet_rules::Error;
use rustc_hash::FxHashMap;

use crate::host::Host;
use crate::shortfall::Starved;

/// What a search may use without asking, for its small lists. A host sets this aside for it.
const UNASKED: u64 = 4_000_000;

/// A search that has to wait asks for this many times what it lacked, so it seldom starts again.
const FORESIGHT: u64 = 8;

/// Why a search cannot grow.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shortage {
    /// It needs this much in all, and the host cannot spare that now.
    Unlent(u64),
    /// The allocator would give no more than this much in all.
    Refused(u64),
}

/// Memory that goes back to the host when this is dropped.
pub(crate) struct Lease<'a> {
    host: &'a dyn Host,
    borrowed: u64,
    used: u64,
}

impl<'a> Lease<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, borrowed: 0, used: 0 }
    }

    /// Counts `bytes` more, which are about to be allocated.
    pub fn take(&mut self, bytes: u64) -> Result<(), Shortage> {
        let used = self.used.saturating_add(bytes);
        if let Some(more @ 1..) = used.checked_sub(self.borrowed.max(UNASKED)) {
            if !self.host.try_reserve(used - self.borrowed) {
                return Err(Shortage::Unlent(used));
            }
            self.borrowed = used;
            // A small allocation that fails ends the process, so the large ones must leave room.
            if !can_allocate(more.max(bytes).saturating_add(UNASKED)) {
                return Err(self.refusal());
            }
        }
        self.used = used;
        Ok(())
    }

    /// Makes room in `list` for `more` items, and if it has to grow, for half as many as it had.
    #[inline(always)]
    pub fn make_room<L: List>(&mut self, list: &mut L, more: usize) -> Result<(), Shortage> {
        if list.spare() >= more { Ok(()) } else { self.grow(list, more) }
    }

    #[cold]
    fn grow<L: List>(&mut self, list: &mut L, more: usize) -> Result<(), Shortage> {
        let (items, before) = (list.items(), list.items() + list.spare());
        let more = more.max(items / 2).max(64);
        let bytes = |items: usize| items as u64 * L::ITEM_BYTES;
        self.take(bytes(items + more - before))?;
        list.try_grow(more).map_err(|_| self.refusal())?;
        // A hash table rounds up.
        self.take(bytes(list.spare() - more))
    }

    /// A list of `items` copies of `empty`, such as the next size of a table.
    pub fn filled<T: Clone>(&mut self, items: usize, empty: T) -> Result<Vec<T>, Shortage> {
        let mut list = Vec::new();
        self.make_room(&mut list, items)?;
        list.resize(items, empty);
        Ok(list)
    }

    /// Frees a list that this lease made.
    pub fn free<L: List>(&mut self, list: L) {
        self.used -= (list.items() + list.spare()) as u64 * L::ITEM_BYTES;
    }

    /// Notes that all its lists are gone. It keeps what it has borrowed, for the next ones.
    pub fn clear(&mut self) {
        self.used = 0;
    }

    /// Whether the search's result is no longer wanted.
    pub fn is_stopped(&self) -> bool {
        self.host.is_stopped()
    }

    /// What to report if the allocator refuses.
    pub fn refusal(&self) -> Shortage {
        Shortage::Refused(self.used)
    }

    /// Runs a search that drops its lists when it ends, again each time that it has had to wait.
    pub fn retrying<T>(
        mut self,
        mut search: impl FnMut(&mut Self) -> Result<T, Shortage>,
    ) -> Result<T, Error> {
        loop {
            match search(&mut self) {
                Ok(found) => return Ok(found),
                Err(shortage) => self.wait_out(shortage)?,
            }
        }
    }

    /// Waits until the search can get further, or says that it never will. Drop its lists first.
    pub fn wait_out(&mut self, shortage: Shortage) -> Result<(), Error> {
        let capacity = self.host.capacity();
        let was_alone = capacity == u64::MAX || self.borrowed == capacity;
        self.host.release(std::mem::take(&mut self.borrowed));
        self.clear();
        self.borrowed = match shortage {
            Shortage::Refused(had) if was_alone => return Err(Starved(had).into()),
            // The system has less than the host thinks, but may have enough for one search.
            Shortage::Refused(_) => capacity,
            Shortage::Unlent(needed) if needed > capacity => return Err(Starved(capacity).into()),
            Shortage::Unlent(needed) => needed.saturating_mul(FORESIGHT).min(capacity),
        };
        self.host.reserve(self.borrowed);
        Ok(())
    }
}

impl Drop for Lease<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.borrowed > 0 {
            self.host.release(self.borrowed);
        }
    }
}

/// Whether the allocator would give `bytes` now. WebAssembly would never get them back.
pub fn can_allocate(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    cfg!(target_family = "wasm")
        || usize::try_from(bytes).is_ok_and(|bytes| {
            // An allocation that nothing uses may be optimised away.
            trial.try_reserve_exact(bytes).is_ok()
                && !std::hint::black_box(trial.as_ptr()).is_null()
        })
}

/// A collection that can refuse to grow.
pub(crate) trait List {
    const ITEM_BYTES: u64;
    fn items(&self) -> usize;
    fn spare(&self) -> usize;
    fn try_grow(&mut self, more: usize) -> Result<(), TryReserveError>;
}

macro_rules! list {
    ([$($generics:tt)+] $list:ty, $item_bytes:expr, $grow:ident) => {
        impl<$($generics)+> List for $list {
            const ITEM_BYTES: u64 = ($item_bytes) as u64;

            #[inline(always)]
            fn items(&self) -> usize {
                self.len()
            }

            #[inline(always)]
            fn spare(&self) -> usize {
                self.capacity() - self.len()
            }

            fn try_grow(&mut self, more: usize) -> Result<(), TryReserveError> {
                self.$grow(more)
            }
        }
    };
}

list!([T] Vec<T>, size_of::<T>(), try_reserve_exact);
list!([T: Ord] BinaryHeap<T>, size_of::<T>(), try_reserve_exact);
list!([K: Eq + Hash, V] FxHashMap<K, V>, size_of::<(K, V)>() * 5 / 4, try_reserve);
