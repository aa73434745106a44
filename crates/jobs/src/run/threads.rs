//! Runs work on every core, and hands back the results in the order of the input.

use std::collections::HashMap;
use std::num::NonZero;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use dealvet_solver::Host;

use crate::run::memory::{DEFAULT_MEMORY, MemoryError, SharedMemory};
use dealvet_rules::error::{Error, Result};

/// How many deals the workers may run ahead of the earliest unfinished one.
const WINDOW: usize = 32_768;
/// A worker takes enough deals at once to be busy for about this long.
const CHUNK_TIME: Duration = Duration::from_millis(4);
const LARGEST_CHUNK: usize = 512;
const TICK: Duration = Duration::from_millis(100);

type Flow = Result<std::ops::ControlFlow<()>>;

/// What a run may use. None of it changes a result.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub jobs: usize,
    pub memory: u64,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            jobs: std::thread::available_parallelism().map_or(1, NonZero::get),
            memory: DEFAULT_MEMORY,
        }
    }
}

/// The threads and memory for one run.
pub struct Pool {
    threads: rayon::ThreadPool,
    room: Arc<SharedMemory>,
    window: usize,
}

impl Pool {
    /// It has fewer threads than `machine` if that leaves room for the `largest` search.
    pub fn new(machine: Machine, largest: u64) -> Result<Self> {
        let (room, jobs) = SharedMemory::plan(machine.memory, largest, machine.jobs)?;
        let threads = rayon::ThreadPoolBuilder::new().num_threads(jobs).build();
        let threads = threads.map_err(|source| MemoryError::NoThreads { jobs, source })?;
        Ok(Self { threads, room: Arc::new(room), window: WINDOW })
    }

    /// For a run that may end at any result, so that little work is done for nothing.
    pub fn looking_ahead(self, items_a_thread: usize) -> Self {
        Self { window: items_a_thread * self.jobs(), ..self }
    }

    pub fn room(&self) -> &Arc<SharedMemory> {
        &self.room
    }

    pub fn jobs(&self) -> usize {
        self.threads.current_num_threads()
    }

    /// The most memory that one search can have.
    pub fn capacity(&self) -> u64 {
        self.room.capacity()
    }

    /// Runs code that uses rayon itself.
    pub fn install<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.threads.install(work)
    }

    /// Puts `items` through a worker on each thread. `take` gets each result in order, and `None`
    /// several times a second. An error waits its turn too, so the same one always ends the run.
    pub fn run<T: Send, R: Send, W: FnMut(T) -> Result<R>>(
        self,
        items: impl Iterator<Item = Result<T>> + Send,
        worker: impl Fn(&Arc<SharedMemory>) -> W + Sync,
        take: impl FnMut(Option<R>) -> Flow,
    ) -> Result<()> {
        let queue = &Queue {
            source: Mutex::new((items.fuse(), 0)),
            taken: Mutex::new(0),
            moved: Condvar::new(),
            room: &self.room,
            window: self.window,
        };
        let (sender, receiver) = mpsc::channel();
        self.threads.in_place_scope(|scope| {
            for sender in vec![sender; self.jobs()] {
                let worker = &worker;
                scope.spawn(move |_| queue.work(worker(queue.room), &sender));
            }
            let _stop = Stop(queue);
            queue.collect(&receiver, take)
        })
    }
}

/// The place of a chunk's first item, and its results. None if its worker panicked.
type Chunk<R> = Option<(usize, Vec<Result<R>>)>;

struct Queue<'a, I> {
    /// The items, and how many have been handed out.
    source: Mutex<(I, usize)>,
    /// How many results have been taken.
    taken: Mutex<usize>,
    moved: Condvar,
    room: &'a Arc<SharedMemory>,
    window: usize,
}

impl<T, I: Iterator<Item = Result<T>>> Queue<'_, I> {
    fn next_chunk(&self, size: usize) -> Option<(usize, Vec<Result<T>>)> {
        let (items, first) = &mut *lock(&self.source);
        let is_ahead =
            |taken: &mut usize| *first >= *taken + self.window && !self.room.is_stopped();
        drop(self.moved.wait_while(lock(&self.taken), is_ahead));
        let chunk: Vec<_> = items.take(if self.room.is_stopped() { 0 } else { size }).collect();
        *first += chunk.len();
        (!chunk.is_empty()).then(|| (*first - chunk.len(), chunk))
    }

    fn work<R>(&self, mut worker: impl FnMut(T) -> Result<R>, sender: &mpsc::Sender<Chunk<R>>) {
        let mut size = 1;
        while let Some((first, chunk)) = self.next_chunk(size) {
            let started = Instant::now();
            let results =
                chunk.into_iter().take_while(|_| !self.room.is_stopped()).map(|item| worker(item?));
            let results =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| results.collect()));
            if sender.send(results.ok().map(|results| (first, results))).is_err() {
                return;
            }
            size = if started.elapsed() < CHUNK_TIME { size * 2 } else { size / 2 }
                .clamp(1, LARGEST_CHUNK);
        }
    }

    fn collect<R>(
        &self,
        receiver: &mpsc::Receiver<Chunk<R>>,
        mut take: impl FnMut(Option<R>) -> Flow,
    ) -> Result<()> {
        let (mut waiting, mut next, mut ticked) = (HashMap::new(), 0, Instant::now());
        loop {
            match receiver.recv_timeout(TICK) {
                Ok(Some((first, results))) => drop(waiting.insert(first, results)),
                Ok(None) => return Err(Error::Bug("a worker panicked".to_owned())),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            while let Some(results) = waiting.remove(&next) {
                next += results.len();
                for result in results {
                    if take(Some(result?))?.is_break() {
                        return Ok(());
                    }
                }
            }
            *lock(&self.taken) = next;
            self.moved.notify_all();
            if ticked.elapsed() >= TICK {
                ticked = Instant::now();
                if take(None)?.is_break() {
                    return Ok(());
                }
            }
        }
    }
}

/// Sends the workers home however the run ends.
struct Stop<'a, I>(&'a Queue<'a, I>);

impl<I> Drop for Stop<'_, I> {
    fn drop(&mut self) {
        let _no_worker_is_about_to_wait = lock(&self.0.taken);
        self.0.room.stop();
        self.0.moved.notify_all();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow::Continue;

    use super::*;

    #[test]
    fn results_and_the_first_error_come_in_order() {
        let pool = Pool::new(Machine { jobs: 5, ..Machine::default() }, 0).unwrap();
        let worker = |item: usize| {
            if item < 3 * WINDOW { Ok(item) } else { Err(Error::Bug(item.to_string())) }
        };
        let mut results = Vec::new();
        let take = |result| {
            results.extend(result);
            Ok(Continue(()))
        };
        let error = pool.run((0..).map(Ok), |_| worker, take).unwrap_err();
        assert!(matches!(error, Error::Bug(item) if item == (3 * WINDOW).to_string()));
        assert!(results.into_iter().eq(0..3 * WINDOW));
    }
}
