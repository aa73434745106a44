//! A depth-first search that settles every position that it visits, and remembers it.
//!
//! With take-back, positions can lead to each other. Such a group is lost only when its first member
//! has no child left to try, so the groups are kept as in Gabow's search for strong components.

use std::collections::hash_map::Entry;

use dealvet_rules::sort_few;
use rustc_hash::FxHashMap;

use super::cards::size;
use super::position::{Position, PositionKey, Step};
use super::reserve_game::ReserveGame;
use super::stepper::Stepper;
use crate::cpu::{self, HotCode};
use crate::lease::{Lease, Shortage};

/// It gives up when this many positions wait on its stack, which is a list and not the thread's own.
const MOST_TASKS: usize = 10_000;

/// What is known of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Won,
    Lost,
    /// The search gave up, or is still at work on it.
    Unknown,
}

enum Task {
    Enter(Position),
    /// Every child of the position with this number has been tried.
    Leave(u32),
}

/// What is known of one game's positions, in one deal.
pub(super) struct DepthFirst {
    pub stepper: Stepper,
    /// Positions are numbered in the order of their visits.
    numbers: FxHashMap<PositionKey, u32>,
    fates: Vec<Fate>,
    tasks: Vec<Task>,
    /// The positions that lead to the one being searched, and the first of each group among them.
    open: Vec<u32>,
    roots: Vec<u32>,
    steps: Vec<(Position, Step)>,
    children: Vec<Position>,
}

impl DepthFirst {
    pub fn new(stepper: Stepper) -> Self {
        let (numbers, fates, tasks, open, roots, steps, children) = Default::default();
        Self { stepper, numbers, fates, tasks, open, roots, steps, children }
    }

    /// The fate of `start`, if `budget` more positions settle it, and how many it took. They include
    /// those of `reserve_game`, which it asks about each.
    pub fn fate(
        &mut self,
        start: Position,
        budget: u64,
        reserve_game: &mut ReserveGame,
        lease: &mut Lease,
    ) -> Result<(Fate, u64), Shortage> {
        let before = self.fates.len() as u64 + reserve_game.positions();
        let most = before.saturating_add(budget);
        let fate = cpu::run(Question { search: self, start, most, reserve_game, lease })?;
        // Each open position leads to the last one, so a win there is a win for all.
        self.open.drain(..).for_each(|number| self.fates[number as usize] = fate);
        self.roots.clear();
        self.tasks.clear();
        Ok((fate, budget.min(self.fates.len() as u64 + reserve_game.positions() - before)))
    }
}

struct Question<'a, 'host> {
    search: &'a mut DepthFirst,
    start: Position,
    /// The most positions that the search and the reserve game may have between them.
    most: u64,
    reserve_game: &'a mut ReserveGame,
    lease: &'a mut Lease<'host>,
}

impl HotCode for Question<'_, '_> {
    type Output = Result<Fate, Shortage>;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Self::Output {
        let Self { search, start, most, reserve_game, lease } = self;
        let DepthFirst { stepper, numbers, fates, tasks, open, roots, steps, children } = search;
        let first = fates.len() as u32;
        tasks.push(Task::Enter(stepper.settled(start, drop)));
        while let Some(task) = tasks.pop() {
            let position = match task {
                Task::Enter(position) => position,
                Task::Leave(number) => {
                    if roots.pop_if(|root| *root == number).is_some() {
                        while let Some(lost) = open.pop_if(|last| *last >= number) {
                            fates[lost as usize] = Fate::Lost;
                        }
                    }
                    continue;
                }
            };
            // Every column is a run from a king, and the rest is to hand.
            if position.bases | stepper.deal.turning(&position) == 0 {
                return Ok(Fate::Won);
            }
            lease.make_room(numbers, 1)?;
            let entry = numbers.entry(position.key());
            if let Entry::Occupied(known) = &entry {
                match (fates[*known.get() as usize], *known.get()) {
                    (Fate::Won, _) => return Ok(Fate::Won),
                    (Fate::Lost, _) => continue,
                    // It is open, so it is in one group with all that have been opened since.
                    (Fate::Unknown, number) if number >= first => {
                        roots.truncate(roots.partition_point(|&root| root <= number));
                        continue;
                    }
                    (Fate::Unknown, _) => {}
                }
            }
            let number = fates.len() as u32;
            let is_spent = u64::from(number) + reserve_game.positions() >= most;
            if is_spent || tasks.len() > MOST_TASKS || lease.is_stopped() {
                return Ok(Fate::Unknown);
            }
            entry.insert_entry(number);
            lease.make_room(fates, 1)?;
            if !reserve_game.may_win(stepper, position, most - u64::from(number), lease)? {
                fates.push(Fate::Lost);
                continue;
            }
            fates.push(Fate::Unknown);
            for stack in [&mut *open, roots] {
                lease.make_room(stack, 1)?;
                stack.push(number);
            }
            stepper.list(position, steps);
            for (ready, step) in steps.drain(..) {
                children.push(stepper.after(ready, step, drop));
            }
            // The one with the least work left is tried first. Finer measures make no difference.
            sort_few(children, |child| size(child.home) + size(child.home | child.lying()));
            tasks.push(Task::Leave(number));
            tasks.extend(children.drain(..).map(Task::Enter));
        }
        Ok(Fate::Lost)
    }
}
