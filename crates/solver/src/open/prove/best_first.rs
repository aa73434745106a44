//! The order that finds wins early: the most promising position first, and not the same kind again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::round::{Halt, Round};
use crate::open::position::{MOST_STEPS, Position, SearchRules, Set, Step, Steps};

/// The memory for each position that is seen, and for each that is still open, with room for
/// their lists to grow. Either kind may take half of the whole.
const BYTES_SEEN: u64 = 256;
const BYTES_OPEN: u64 = 1_024;

/// The memory that a search needs in order to stay best-first for long enough to be of use.
pub(super) fn least_memory(budget: u64) -> u64 {
    budget.saturating_mul(1_000).clamp(1_000_000, 90_000_000)
}

/// The positions that have been seen and not yet expanded.
#[derive(Default)]
struct Frontier {
    /// A score, a place in `trail` with the newest first, and a place in `positions`.
    queue: BinaryHeap<(Reverse<u32>, u32, u32)>,
    positions: Vec<Position>,
    vacant: Vec<u32>,
    /// The parent of each position seen, and the step from there.
    trail: Vec<(u32, Step)>,
    /// How many positions have had the same undug and home cards.
    alike: FxHashMap<u64, u32>,
}

/// The steps of a win, if there is one.
#[inline(always)]
pub(super) fn search(
    round: &mut Round,
    play: &SearchRules,
    start: &Position,
) -> Result<Option<Vec<Step>>, Halt> {
    if start.is_won() {
        return Ok(Some(Vec::new()));
    }
    let (most_seen, most_open) = (round.memory() / BYTES_SEEN, round.memory() / BYTES_OPEN);
    let (mut frontier, mut steps) = (Frontier::default(), Steps::default());
    round.hold_up_to(most_seen + MOST_STEPS as u64);
    round.is_new(play, start)?;
    frontier.positions.push(*start);
    frontier.open(0, Step::NONE, 0);
    let mut child = frontier.vacant_place();
    while let Some((_, node, place)) = frontier.queue.pop() {
        if frontier.trail.len() as u64 > most_seen || frontier.queue.len() as u64 > most_open {
            return Err(Halt::Spent);
        }
        round.spend()?;
        let parent = place as usize;
        steps.generate(play, &frontier.positions[parent]);
        frontier.make_room(round, steps.as_slice().len())?;
        for &step in steps.as_slice() {
            // Each child is built where it will wait, since copying is much of its cost.
            frontier.positions.copy_within(parent..=parent, child as usize);
            let position = &mut frontier.positions[child as usize];
            position.take(play, step, &mut ());
            if position.is_won() {
                return Ok(Some(frontier.steps_to(node, step)));
            }
            if round.is_new(play, position)? {
                frontier.open(node, step, child);
                child = frontier.vacant_place();
            }
        }
        frontier.vacant.push(place);
    }
    Ok(None)
}

impl Frontier {
    #[inline(always)]
    fn make_room(&mut self, round: &mut Round, children: usize) -> Result<(), Halt> {
        round.make_room(&mut self.queue, children)?;
        round.make_room(&mut self.positions, children)?;
        round.make_room(&mut self.vacant, 1)?;
        round.make_room(&mut self.trail, children)?;
        round.make_room(&mut self.alike, children)
    }

    #[inline(always)]
    fn open(&mut self, parent: u32, step: Step, place: u32) {
        let position = &self.positions[place as usize];
        let alike = self.alike.entry(position.progress_hash()).or_default();
        *alike += 1;
        let size = |cards: Set| cards.size() as u32;
        let untidy = 2 * size(position.undug()) + size(position.over_lower & position.tableau());
        let score = score(untidy, 52 - size(position.home), size(position.cells), *alike);
        self.queue.push((Reverse(score), self.trail.len() as u32, place));
        self.trail.push((parent, step));
    }

    #[inline(always)]
    fn vacant_place(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.positions.extend_from_within(..1);
            self.positions.len() as u32 - 1
        })
    }

    fn steps_to(&self, mut node: u32, last: Step) -> Vec<Step> {
        let mut steps = vec![last];
        while node != 0 {
            let (parent, step) = self.trail[node as usize];
            steps.push(step);
            node = parent;
        }
        steps.reverse();
        steps
    }
}

/// Lower is tried first. The last term does most of the work: it stops the search from going
/// through every way to shuffle the loose cards before it digs anywhere else.
#[inline(always)]
pub(super) fn score(untidy: u32, left: u32, in_cells: u32, alike: u32) -> u32 {
    untidy + 2 * left + 3 * in_cells + 6 * alike.ilog2()
}
