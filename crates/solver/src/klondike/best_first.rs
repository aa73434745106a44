//! The main search: best-first, over exact keys. Unless a beam drops positions, it is complete.

use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::cards::{ALL, each};
use super::easier::EasierGames;
use super::position::{ENDLESS, Position, PositionKey, Step};
use super::stage::Stage;
use super::stepper::Stepper;
use super::terms::Scorer;
use crate::cpu::{self, HotCode};
use crate::lease::{Lease, Shortage};

/// A search may keep this many positions for each that it may expand, and this many more.
const KEPT: [u64; 2] = [2, 1000];
/// A node, a place in the queue and two entries in the table, each in a list that has just grown.
const BYTES_A_POSITION: u64 = 150;
/// A table is held twice while it grows, so that of the positions seen grows a part at a time.
/// WebAssembly saves its size instead.
const PARTS: usize = if cfg!(target_family = "wasm") { 1 } else { 4 };

/// How a search ended.
pub(super) enum Ending {
    Won(Vec<Step>),
    /// No position is left, and none was dropped but by a prune.
    Exhausted,
    Unfinished,
}

pub(super) fn memory_for(budget: u64) -> u64 {
    (KEPT[0] * budget + KEPT[1]) * BYTES_A_POSITION
}

/// How a search of up to `budget` positions ends, and how many it took.
pub(super) fn search(
    stepper: &Stepper,
    start: Position,
    stage: &Stage,
    budget: u64,
    easier: &mut EasierGames,
    lease: &mut Lease,
) -> Result<(Ending, u64), Shortage> {
    let (nodes, queue, seen) = Default::default();
    let mut search = BestFirst { stepper, start, stage, budget, easier, lease, nodes, queue, seen };
    let ended = cpu::run(&mut search)?;
    let BestFirst { nodes, queue, seen, .. } = search;
    lease.free(nodes);
    lease.free(queue);
    seen.into_iter().for_each(|part| lease.free(part));
    Ok(ended)
}

/// These and the table are most of a hard deal's memory, so neither has padding.
#[derive(Clone, Copy)]
#[repr(Rust, packed(2))]
struct Node {
    key: PositionKey,
    parent: u32,
    moves: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(2))]
struct Unpadded(PositionKey);

struct BestFirst<'a, 'host> {
    stepper: &'a Stepper,
    start: Position,
    stage: &'a Stage,
    budget: u64,
    easier: &'a mut EasierGames,
    lease: &'a mut Lease<'host>,
    nodes: Vec<Node>,
    /// The high 32 bits of each are its score, negated, and the low 32 its node's number. So the
    /// greatest has the lowest score, and is the newest of those.
    queue: BinaryHeap<i64>,
    /// The positions that have been queued. Those that differ only by turns of the stock share a key,
    /// which holds how far the least turned of them had got.
    seen: [FxHashMap<Unpadded, u16>; PARTS],
}

impl HotCode for &mut BestFirst<'_, '_> {
    type Output = Result<(Ending, u64), Shortage>;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Self::Output {
        let (stepper, mut scorer) = (self.stepper, Scorer::new(&self.stage.weights));
        let (mut children, mut parent) = (vec![(stepper.settled(self.start, drop), 0)], 0);
        let (mut spent, mut is_whole, mut steps) = (0, true, Vec::new());
        loop {
            self.lease.make_room(&mut self.nodes, children.len())?;
            self.lease.make_room(&mut self.queue, children.len())?;
            for part in &mut self.seen {
                self.lease.make_room(part, 2 * children.len())?;
            }
            for (child, moves) in children.drain(..) {
                if self.is_new(child) {
                    let score = scorer.score(stepper, &child, moves);
                    self.queue.push((-i64::from(score) << 32) | self.nodes.len() as i64);
                    self.nodes.push(Node { key: child.key(), parent, moves });
                    if child.home == ALL {
                        return Ok((Ending::Won(self.steps()), spent));
                    }
                }
            }
            if let Some(beam) = self.stage.beam.filter(|&beam| self.queue.len() as u64 > beam) {
                let mut sorted = std::mem::take(&mut self.queue).into_sorted_vec();
                sorted.drain(..sorted.len() - beam as usize / 2);
                (self.queue, is_whole) = (sorted.into(), false);
            }

            let Some(best) = self.queue.pop() else {
                return Ok((if is_whole { Ending::Exhausted } else { Ending::Unfinished }, spent));
            };
            let is_full = self.nodes.len() as u64 > (KEPT[0] * self.budget + KEPT[1]).min(1 << 31);
            if spent == self.budget || is_full || self.lease.is_stopped() {
                return Ok((Ending::Unfinished, spent));
            }
            (parent, spent) = (best as u32, spent + 1);
            let Node { key, moves, .. } = self.nodes[parent as usize];
            let from = stepper.deal.unpack(key);
            if stepper.prunes.easier {
                let (is_lost, cost) = self.easier.is_lost(from, self.budget - spent, self.lease)?;
                spent += cost;
                if is_lost {
                    continue;
                }
            }
            stepper.list(from, &mut steps);
            for (ready, step) in steps.drain(..) {
                let laid = (ready.up ^ from.up).count_ones() as u16;
                let moves =
                    moves.saturating_add(1 + stepper.turns_between(&from, &ready) + 2 * laid);
                children.push((stepper.after(ready, step, drop), moves));
            }
        }
    }
}

impl BestFirst<'_, '_> {
    /// Notes `position`, unless turning the stock of one that is noted leads to it.
    #[inline(always)]
    fn is_new(&mut self, position: Position) -> bool {
        let Position { waste, redeals, .. } = position;
        if !self.stepper.prunes.turning {
            return self.improves(position, 0);
        }
        let turned = Position { waste: 0, redeals: 0, ..position };
        let spent = |redeals: u8, waste: u8| u16::from(ENDLESS - redeals) << 8 | u16::from(waste);
        if self.stepper.is_aligned(&position) {
            return self.improves(turned, spent(redeals, waste));
        }
        let is_new =
            self.improves(Position { waste: waste % self.stepper.draw, ..position }, waste.into());
        if is_new && redeals > 0 {
            self.improves(turned, spent(redeals - u8::from(redeals < ENDLESS), 0));
        }
        is_new
    }

    #[inline(always)]
    fn improves(&mut self, position: Position, spent: u16) -> bool {
        let key @ [first, second] = position.key();
        let part = (first ^ second).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        match self.seen[part as usize % PARTS].entry(Unpadded(key)) {
            Entry::Occupied(least) if *least.get() <= spent => false,
            entry => {
                entry.insert_entry(spent);
                true
            }
        }
    }

    /// Every step from the start to the newest node, but the turns that bring a card to the top.
    fn steps(&self) -> Vec<Step> {
        let (stepper, last) = (self.stepper, self.nodes.len() - 1);
        let earlier = |&node: &usize| (node > 0).then(|| self.nodes[node].parent as usize);
        let path: Vec<_> = std::iter::successors(Some(last), earlier).collect();
        let mut steps = Vec::new();
        let mut from = stepper.settled(self.start, |step| steps.push(step));
        for &node in path.iter().rev().skip(1) {
            let leads_there = |&(ready, step): &(Position, Step)| {
                stepper.after(ready, step, drop).key() == { self.nodes[node].key }
            };
            let found = stepper.listed(from).into_iter().find(leads_there);
            let (ready, step) = found.expect("its parent made it");
            let laid: Vec<_> = each(ready.up ^ from.up).map(Step::Lay).collect();
            steps.extend(laid.into_iter().rev().chain([step]));
            from = stepper.after(ready, step, |forced| steps.push(forced));
        }
        steps
    }
}
