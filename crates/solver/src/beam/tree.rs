//! The positions that a stage has reached, and the scored steps from each.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::score::{Scored, Scorer};
use super::strategy::Stage;
use super::terms::Facts;
use crate::position::{Note, Position, Rules, Settling, Step, Steps, hash};

/// Clearing a seen-set takes time for all its room, so a larger one is dropped instead.
const SEEN_KEPT: usize = 256;

/// A tree of this many nodes takes room for that many at once. Allocators give so large a block
/// back to the system, unlike the trail that doubling leaves, and unused room costs nothing.
const LARGE_TREE: usize = 8_192;
const LARGE_TREE_ROOM: usize = 120_000;

/// An allowance for each position: its node, its notes, its steps, and its place in the seen-set
/// and frontier.
pub(super) const BYTES_PER_POSITION: u64 = size_of::<Node>() as u64 + 300;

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
    steps: Box<Steps>,
    scorer: Box<Scorer>,
}

impl Tree {
    /// Starts again from `start`, as node 0.
    #[inline(always)]
    pub fn plant(&mut self, rules: &Rules, settling: Settling, start: &Position) -> Child {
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
        self.nodes[0].position.settle(rules, settling, &mut self.notes);
        self.keep_if_new(0)
    }

    /// Builds the position that `step` leads to from `parent`.
    #[inline(always)]
    pub fn grow(&mut self, rules: &Rules, settling: Settling, parent: u32, step: Step) -> Child {
        let index = self.nodes.len();
        if index == LARGE_TREE {
            self.nodes.reserve(LARGE_TREE_ROOM);
        }
        self.nodes.extend_from_within(parent as usize..parent as usize + 1);
        let node = &mut self.nodes[index];
        (node.parent, node.steps_taken) = (parent, node.steps_taken + 1);
        node.notes.start = self.notes.len();
        node.position.take(rules, step, settling, &mut self.notes);
        self.keep_if_new(index)
    }

    #[inline(always)]
    fn keep_if_new(&mut self, index: usize) -> Child {
        let Node { position, notes, .. } = &mut self.nodes[index];
        notes.end = self.notes.len();
        if position.is_won() {
            Child::Won(index as u32)
        } else if self.seen.insert(hash(position.key())) {
            Child::New(index as u32)
        } else {
            self.notes.truncate(notes.start);
            self.nodes.truncate(index);
            Child::Seen
        }
    }

    /// Generates and scores a node's steps. This is what a budget counts.
    #[inline(always)]
    pub fn expand<const LANES: usize>(&mut self, rules: &Rules, stage: &Stage, node: u32) {
        let node = &mut self.nodes[node as usize];
        let first = self.scored.len();
        self.steps.generate(rules, &node.position, stage.moves);
        let facts = Facts::new(rules, &node.position, node.steps_taken, &self.steps);
        self.scorer.score::<LANES>(&stage.weights, &facts, &self.steps, &mut self.scored);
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
