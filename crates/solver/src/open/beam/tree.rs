//! The positions that a stage has reached, and the scored steps from each.

use std::collections::TryReserveError;
use std::ops::Range;

use dealvet_rules::open::MAX_CELLS;
use rustc_hash::FxHashSet;

use super::score::{Scored, Scorer};
use super::stage::{BeamStage, Merge};
use super::terms::{Facts, Weights};
use crate::cpu::MOST_LANES;
use crate::open::position::{
    HOME, MOST_STEPS, Note, Position, PositionKey, SearchRules, Spot, Step, Steps, hash,
};

/// Clearing a seen-set takes time for all its room, so a larger one is dropped instead.
const SEEN_KEPT: usize = 256;

/// A tree of this many nodes takes room for `FIRST_ROOM` at once. Allocators give so large a block
/// back to the system, unlike the trail that doubling leaves, and unused room costs nothing.
pub(super) const LARGE_TREE: usize = 4_096;
const FIRST_ROOM: u64 = 1 << 17;

/// The steps and notes that there is room for, on average, with each position. Large searches are
/// of cramped positions, which have far fewer. A stage that has more gives up.
pub(super) const STEPS_A_POSITION: u64 = 24;
const NOTES_A_POSITION: u64 = 8;
/// A position's node, steps and notes, and its place in the seen-set and the frontier.
pub(super) const BYTES_PER_POSITION: u64 = 480 + 8 * (STEPS_A_POSITION + NOTES_A_POSITION) + 64;
const _: () = assert!(size_of::<Node>() <= 480 && size_of::<Note>() <= 8);

/// A stage with no more positions than this meets too few swaps of twins to repay looking for them.
const QUICK_STAGE: u64 = 40;

/// Positions that are alike are counted by a hash, in this many counters.
const COUNTERS: usize = 1_024;

#[derive(Clone)]
pub(super) struct Node {
    position: Position,
    parent: u32,
    steps_taken: u32,
    /// Where the moves from its parent are in `Tree::notes`, and its steps in `Tree::scored`.
    notes: Range<usize>,
    scored: Range<usize>,
}

/// What a step led to.
pub(super) enum Child {
    New(u32),
    Seen,
    Won(u32),
}

/// One per worker, reused from stage to stage and deal to deal.
#[derive(Default)]
pub(super) struct Tree {
    nodes: Vec<Node>,
    notes: Vec<Note>,
    scored: Vec<Scored>,
    /// Hashes, not keys: a collision can lose a proof but never fake one.
    seen: FxHashSet<u64>,
    merge: Merge,
    /// What each cell holds at each node, if their order counts.
    tenants: Vec<[Spot; MAX_CELLS]>,
    alike: Vec<u16>,
    /// The positions that it may come to hold, and those that it has taken room for.
    most: u64,
    room: u64,
    /// As long as `scored` would be on the widest processor, so that it fills alike on all.
    steps_held: u64,
    steps: Box<Steps>,
    scorer: Box<Scorer>,
}

impl Tree {
    /// Starts again from `start`, as node 0.
    #[inline(always)]
    pub fn plant(
        &mut self,
        play: &SearchRules,
        start: &Position,
        stage: &BeamStage,
        allowance: u64,
    ) -> Child {
        let is_quick = stage.limit.is_some_and(|limit| limit <= QUICK_STAGE);
        self.merge =
            if is_quick && stage.merge == Merge::Twins { Merge::Order } else { stage.merge };
        (self.most, self.room) = (allowance.max(LARGE_TREE as u64), 0);
        self.steps_held = 0;
        self.alike.clear();
        self.alike.resize(COUNTERS, 0);
        if self.nodes.len() > SEEN_KEPT {
            self.seen = FxHashSet::with_capacity_and_hasher(SEEN_KEPT, Default::default());
        }
        self.nodes.clear();
        self.scored.clear();
        self.seen.clear();
        self.notes.clear();
        self.nodes.push(Node {
            position: *start,
            parent: 0,
            steps_taken: 0,
            notes: 0..0,
            scored: 0..0,
        });
        self.nodes[0].position.settle(play, &mut self.notes);
        self.keep_if_new(play, 0)
    }

    /// Builds the position that `step` leads to from `parent`.
    #[inline(always)]
    pub fn grow(&mut self, play: &SearchRules, parent: u32, step: Step) -> Child {
        let index = self.nodes.len();
        self.nodes.extend_from_within(parent as usize..parent as usize + 1);
        let node = &mut self.nodes[index];
        (node.parent, node.steps_taken) = (parent, node.steps_taken + 1);
        node.notes.start = self.notes.len();
        node.position.take(play, step, &mut self.notes);
        self.keep_if_new(play, index)
    }

    #[inline(always)]
    pub fn is_large(&self) -> bool {
        self.nodes.len() > LARGE_TREE
    }

    pub fn is_full(&self) -> bool {
        self.has_more_than(self.most)
    }

    fn has_more_than(&self, positions: u64) -> bool {
        self.steps_held > positions * STEPS_A_POSITION
            || self.notes.len() as u64 > positions * NOTES_A_POSITION
    }

    /// The positions that it has room for and those that it needs room for, if they differ.
    pub fn outgrown(&self) -> Option<[u64; 2]> {
        let is_cramped = self.nodes.len() as u64 > self.room || self.has_more_than(self.room);
        let wanted = (self.room + self.room / 2).max(FIRST_ROOM).min(self.most);
        (is_cramped && wanted > self.room).then_some([self.room, wanted])
    }

    pub fn take_room(&mut self, positions: u64) -> Result<(), TryReserveError> {
        // One more position's worth, since `outgrown` is asked only between positions.
        let more = |items: u64, held| (items as usize).saturating_sub(held) + MOST_STEPS;
        self.room = positions;
        self.nodes.try_reserve_exact(more(positions, self.nodes.len()))?;
        self.scored.try_reserve_exact(more(positions * STEPS_A_POSITION, self.scored.len()))?;
        self.notes.try_reserve_exact(more(positions * NOTES_A_POSITION, self.notes.len()))?;
        self.seen.try_reserve(more(positions, self.seen.len()))
    }

    #[inline(always)]
    fn keep_if_new(&mut self, play: &SearchRules, index: usize) -> Child {
        let Node { position, notes, parent, .. } = &mut self.nodes[index];
        notes.end = self.notes.len();
        let key = match self.merge {
            Merge::Twins => position.twin_key(&play.rules, position.home | position.next_cards()),
            Merge::Order => position.key(),
            Merge::None => unmerged_key(&mut self.tenants, position, index, *parent),
        };
        if position.is_won() {
            Child::Won(index as u32)
        } else if self.seen.insert(hash(key)) {
            Child::New(index as u32)
        } else {
            self.notes.truncate(notes.start);
            self.nodes.truncate(index);
            Child::Seen
        }
    }

    /// Generates and scores a node's steps. This is what a budget counts.
    #[inline(always)]
    pub fn expand<const LANES: usize>(&mut self, play: &SearchRules, weights: &Weights, node: u32) {
        let node = &mut self.nodes[node as usize];
        let first = self.scored.len();
        self.steps.generate(play, &node.position);
        let kind = node.position.progress_hash() as usize % COUNTERS;
        let alike = &mut self.alike[kind];
        *alike = alike.saturating_add(1);
        let facts =
            Facts::new(&play.rules, &node.position, (node.steps_taken, *alike), &self.steps);
        self.scorer.score::<LANES>(weights, &facts, (&self.steps, play.moves), &mut self.scored);
        self.steps_held += self.steps.padded_to(MOST_LANES).len() as u64;
        node.scored = first..self.scored.len();
    }

    #[inline(always)]
    pub fn steps_of(&self, node: u32) -> &[Scored] {
        &self.scored[self.nodes[node as usize].scored.clone()]
    }

    /// A node's best step after those up to `tried`. Most are never wanted, so they are not sorted.
    #[inline(always)]
    pub fn best_after<const LANES: usize>(&self, node: u32, tried: Scored) -> Option<Scored> {
        // Counted from just past `tried`, the steps up to it wrap round to be the worst.
        let first = tried.0 + 1;
        let mut best = [Scored::WORST.0 - first; LANES];
        for group in self.steps_of(node).as_chunks::<LANES>().0 {
            best = std::array::from_fn(|lane| best[lane].min(group[lane].0.wrapping_sub(first)));
        }
        Some(Scored(best.into_iter().min()? + first)).filter(|&best| best != Scored::WORST)
    }

    /// The moves from the start to `node`.
    pub fn notes_to(&self, node: u32) -> Vec<Note> {
        let parent =
            |node: &&Node| (node.steps_taken > 0).then(|| &self.nodes[node.parent as usize]);
        let mut notes = Vec::with_capacity(256);
        for node in std::iter::successors(Some(&self.nodes[node as usize]), parent) {
            notes.extend(self.notes[node.notes.clone()].iter().rev());
        }
        notes.reverse();
        notes
    }
}

/// A key that tells columns and cells apart. A card takes the first free cell.
#[cold]
fn unmerged_key(
    tenants: &mut Vec<[Spot; MAX_CELLS]>,
    position: &Position,
    index: usize,
    parent: u32,
) -> PositionKey {
    tenants.truncate(index);
    let before = tenants.get(parent as usize).copied().unwrap_or([HOME; MAX_CELLS]);
    let mut arrived = position.cells.iter().filter(|card| !before.contains(card));
    let now =
        before.map(|it| if position.cells.has(it) { it } else { arrived.next().unwrap_or(HOME) });
    tenants.push(now);
    let floors =
        position.bases.iter().fold(0, |all, base| all << 6 | u64::from(position.under(base)));
    [hash(position.key()), floors, u64::from_le_bytes(now)]
}
