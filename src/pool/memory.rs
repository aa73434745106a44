//! Shares a run's memory among its large searches. It makes them wait, and never changes a result.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use dealvet_solver::Host;

use crate::failure::{Result, refuse};

const MEGABYTE: u64 = 1_000_000;
pub(crate) const DEFAULT_MEMORY: u64 = 5_000 * MEGABYTE;
/// Set aside for the program and the results that wait for their turn, and for small searches.
const FOR_RUN: u64 = 32 * MEGABYTE;
const FOR_EACH_WORKER: u64 = 16 * MEGABYTE;

/// What the workers of one run share: spare memory, and the word to stop.
pub(crate) struct Room {
    spare: Mutex<u64>,
    freed: Condvar,
    stopped: AtomicBool,
}

impl Room {
    fn with_spare(bytes: u64) -> Self {
        Self { spare: Mutex::new(bytes), freed: Condvar::new(), stopped: AtomicBool::new(false) }
    }

    /// A room within `memory` that can hold the `largest` search, and how many of `jobs` fit too.
    pub fn plan(memory: u64, largest: u64, jobs: usize) -> Result<(Self, usize)> {
        let least = largest.saturating_add(FOR_RUN + FOR_EACH_WORKER);
        if memory < least {
            let least = least.div_ceil(MEGABYTE);
            refuse!(
                "one full search needs {least} MB, and the run may use {} MB; \
                 pass --memory {least}M or more, or vet with a smaller --prove-budget or --budget",
                memory / MEGABYTE
            );
        }
        let jobs = (jobs as u64).min(1 + (memory - least) / FOR_EACH_WORKER);
        Ok((Self::with_spare(memory - FOR_RUN - jobs * FOR_EACH_WORKER), jobs as usize))
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    fn spare(&self) -> MutexGuard<'_, u64> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Room {
    fn reserve(&self, bytes: u64) {
        let waited = self.freed.wait_while(self.spare(), |spare| *spare < bytes);
        *waited.unwrap_or_else(PoisonError::into_inner) -= bytes;
    }

    fn try_reserve(&self, bytes: u64) -> bool {
        let mut spare = self.spare();
        spare.checked_sub(bytes).map(|left| *spare = left).is_some()
    }

    fn release(&self, bytes: u64) {
        *self.spare() += bytes;
        self.freed.notify_all();
    }

    fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tight_cap_runs_fewer_workers_and_one_large_search() {
        let (room, jobs) = Room::plan(170 * MEGABYTE, 100 * MEGABYTE, 8).unwrap();
        assert_eq!(jobs, 2);
        room.reserve(100 * MEGABYTE);
        assert!(!room.try_reserve(100 * MEGABYTE));
        room.release(100 * MEGABYTE);
        assert!(room.try_reserve(100 * MEGABYTE));
    }
}
