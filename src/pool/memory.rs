//! Shares a run's memory among its large searches. It makes them wait, and never changes a result.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::error::{Result, refuse};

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

/// Memory that goes back to the room when this is dropped.
pub(crate) struct Lease<'a> {
    room: &'a Room,
    bytes: u64,
}

impl Default for Room {
    fn default() -> Self {
        Self::with_spare(u64::MAX)
    }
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

    /// No worker waits while it holds a lease, so the wait always ends.
    pub fn wait_for(&self, bytes: u64) -> Lease<'_> {
        let spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.freed.wait_while(spare, |spare| *spare < bytes);
        *waited.unwrap_or_else(PoisonError::into_inner) -= bytes;
        Lease { room: self, bytes }
    }

    pub fn try_for(&self, bytes: u64) -> Option<Lease<'_>> {
        let mut spare = self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        *spare = spare.checked_sub(bytes)?;
        Some(Lease { room: self, bytes })
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        *self.room.spare.lock().unwrap_or_else(PoisonError::into_inner) += self.bytes;
        self.room.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tight_cap_runs_fewer_workers_and_one_large_search() {
        let (room, jobs) = Room::plan(170 * MEGABYTE, 100 * MEGABYTE, 8).unwrap();
        assert_eq!(jobs, 2);
        let lease = room.wait_for(100 * MEGABYTE);
        assert!(room.try_for(100 * MEGABYTE).is_none());
        drop(lease);
        assert!(room.try_for(100 * MEGABYTE).is_some());
    }
}
