//! The first stages of a ladder: a small best-first search that works in vectors of bytes.
//!
//! Start at `score.rs` for what guides it, and at `position.rs` for what a step does. It makes some
//! moves that can lose a win, so it can never show that there is none.

mod position;
mod score;
mod spell;
mod stage;
#[cfg(test)]
mod tests;
mod vector;

use dealvet_rules::Move;
use dealvet_rules::open::Board;

use super::ladder::Attempt;
use super::position::RuleMasks;
use crate::open::bits::BitRules;
use position::{COLUMNS, Position, Trail};
use score::{NO_STEP, score};
pub(super) use stage::LaneStage;
pub use stage::{COUNTS, TABLES};
use vector::{Register, VectorCode};

/// The queue is scanned this many leads at a time.
const BLOCK: usize = 64;

/// Whether the game fits in the lanes.
pub(super) fn can_play(rules: &RuleMasks) -> bool {
    rules.columns <= COLUMNS && BitRules::of(rules).is_some()
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Node {
    costs: [u8; 64],
    position: Position,
    /// How it was reached from its parent.
    trail: Trail,
    parent: usize,
    steps_taken: u32,
    value: i32,
}

/// A node's best untried step: from the high bits down, its score, the node and the lane. The
/// least comes first, which among equal scores is the newest node's.
type Lead = u32;
const NO_LEAD: Lead = Lead::MAX;

impl Node {
    /// Its best step, or its next best after the one in the lane that was `tried`.
    #[inline(always)]
    fn lead(&self, index: usize, tried: Option<usize>) -> Lead {
        let step = |lane: usize| u16::from(self.costs[lane]) << 8 | lane as u16;
        // Counting from `first`, the steps before it wrap around to the end.
        let first = tried.map_or(0, |lane| step(lane) + 1);
        let mut best = u16::MAX;
        for lane in 0..64 {
            best = best.min(step(lane).wrapping_sub(first));
        }
        let [cost, lane] = best.saturating_add(first).to_be_bytes();
        let score = (self.value + 2 * i32::from(cost)) as u32;
        let lead = score << 16 | (!index as u32 % 1024) << 6 | u32::from(lane);
        std::hint::select_unpredictable(cost == NO_STEP, NO_LEAD, lead)
    }
}

/// One worker's memory for the lane stages, reused from deal to deal. It stays under a megabyte.
#[derive(Default)]
pub(super) struct LaneSearcher {
    nodes: Vec<Node>,
    /// A lead for each node. So short a list is quicker to scan than to keep in order.
    queue: Vec<[Lead; BLOCK]>,
    /// Part of the hash of the last position to fall in each slot.
    seen: Vec<u32>,
    path: Vec<usize>,
    moves: Vec<[u8; 2]>,
}

impl LaneSearcher {
    /// Tries up to `allowance` steps. In a game that does not fit in the lanes, it tries none.
    pub fn search(
        &mut self,
        rules: &RuleMasks,
        board: &Board,
        stage: &LaneStage,
        allowance: u64,
    ) -> Attempt {
        let Some(rules) = BitRules::of(rules).filter(|_| can_play(rules) && allowance > 0) else {
            return Attempt::default();
        };
        let allowance = allowance.min(stage.most_steps()) as usize;
        vector::run(LaneSearch { searcher: self, rules, board, stage, allowance })
    }
}

/// One stage at work on one deal.
struct LaneSearch<'a> {
    searcher: &'a mut LaneSearcher,
    rules: BitRules,
    board: &'a Board,
    stage: &'a LaneStage,
    allowance: usize,
}

impl VectorCode for LaneSearch<'_> {
    type Output = Attempt;

    /// Each way to build gets a copy of the loop, except in WebAssembly, where size matters more.
    #[inline(always)]
    fn run<R: Register>(self) -> Attempt {
        let rules = self.rules;
        match rules.in_suit {
            _ if cfg!(target_family = "wasm") => self.best_first::<R>(rules),
            true => self.best_first::<R>(BitRules { in_suit: true, ..rules }),
            false => self.best_first::<R>(BitRules { in_suit: false, ..rules }),
        }
    }
}

impl LaneSearch<'_> {
    #[inline(always)]
    fn best_first<R: Register>(self, rules: BitRules) -> Attempt {
        let Self { searcher, board, stage, allowance, .. } = self;
        let start = Position::new(rules, board);
        searcher.clear(&start, stage.most_steps() as usize);
        let LaneSearcher { nodes, queue, seen, .. } = searcher;
        let (nodes, queue, seen) = (&mut nodes[..], queue.as_flattened_mut(), &mut seen[..]);

        // The first step digs no cards, and only tidies up. `waiting` is the least in the queue.
        let (mut size, mut lane, mut waiting) = (0, 0, NO_LEAD);
        let mut alike = [0_u16; 256];
        let mut attempt = Attempt { fewest_blockers: 52, ..Attempt::default() };
        loop {
            attempt.positions += 1;
            let (newest, node, mut fresh) = (size, &mut nodes[size], NO_LEAD);
            let fits = node.position.dig(rules, lane / 8, lane % 8, &mut node.trail);
            let (hash, blockers) = (node.position.sets.hash(), node.position.sets.blockers);
            let slot = &mut seen[(((hash >> 32) * seen.len() as u64) >> 32) as usize];
            if fits & (*slot != (hash >> 16) as u32) {
                *slot = (hash >> 16) as u32;
                attempt.fewest_blockers = attempt.fewest_blockers.min(blockers.count_ones());
                if blockers == 0 {
                    attempt.moves = Some(searcher.moves_to(newest, board, &start));
                    return attempt;
                }
                let alike =
                    &mut alike[(blockers.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize];
                *alike += 1;
                let value = score::<R>(
                    (rules, stage),
                    &node.position,
                    (node.steps_taken, u32::from(*alike)),
                    &mut node.costs,
                );
                node.value = value.clamp(-30_000, 30_000) + 30_000;
                (fresh, size) = (node.lead(newest, None), size + 1);
            }
            let best = waiting.min(fresh);
            if best == NO_LEAD || attempt.positions == allowance as u64 {
                return Attempt { is_exhausted: best == NO_LEAD, ..attempt };
            }

            let index = !best as usize >> 6 & 1023;
            lane = best as usize % 64;
            let (older, newer) = nodes.split_at_mut(size);
            let (parent, child) = (&older[index], &mut newer[0]);
            (child.position, child.parent) = (parent.position, index);
            child.steps_taken = parent.steps_taken + 1;

            // The scan comes before the writes, since a wide read of a fresh write has to wait.
            let others = least_after(best, &queue[..size.next_multiple_of(BLOCK)]);
            let next = parent.lead(index, Some(lane));
            queue[newest] = fresh;
            queue[index] = next;
            waiting = others.min(next).min(queue[newest]);
        }
    }
}

/// The least of the leads that are greater than `best`, which none is less than.
#[inline(always)]
fn least_after(best: Lead, mut queue: &[Lead]) -> Lead {
    let mut least = NO_LEAD;
    while let Some((block, rest)) = queue.split_first_chunk::<BLOCK>() {
        for lead in block {
            least = least.min(lead.wrapping_sub(best + 1));
        }
        // Otherwise the compiler makes vectors across the blocks, with slow gathers.
        queue = std::hint::black_box(rest);
    }
    least.saturating_add(best + 1)
}

impl LaneSearcher {
    #[inline(always)]
    fn clear(&mut self, start: &Position, most_steps: usize) {
        let (costs, position, trail) = ([NO_STEP; 64], *start, Trail::EMPTY);
        let root = Node { costs, position, trail, parent: 0, steps_taken: 0, value: 0 };
        self.nodes.resize(self.nodes.len().max(most_steps), root);
        self.nodes[0] = root;
        self.queue.clear();
        self.queue.resize(most_steps.div_ceil(BLOCK), [NO_LEAD; BLOCK]);
        self.seen.clear();
        self.seen.resize(4 * most_steps, 0);
    }

    #[inline(always)]
    fn moves_to(&mut self, won: usize, board: &Board, start: &Position) -> Vec<Move> {
        let Self { nodes, path, moves, .. } = self;
        path.clear();
        path.extend(std::iter::successors(Some(won), |&at| (at > 0).then(|| nodes[at].parent)));
        moves.clear();
        for &index in path.iter().rev() {
            spell::append(moves, &nodes[index].trail);
        }
        spell::finish(moves, start.in_play & !nodes[won].position.sets.home);
        spell::spell(board, start, moves)
    }
}
