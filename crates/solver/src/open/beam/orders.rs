//! One search loop for each order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dealvet_rules::Build;

use super::score::Scored;
use super::stage::{BeamStage, Order};
use super::tree::{BYTES_PER_POSITION, Child, STEPS_A_POSITION, Tree};
use crate::lease::{Lease, Shortage};
use crate::open::position::{HOME, MoveSet, Position, SearchRules};

/// How a stage ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// At this node.
    Won(u32),
    /// It saw every position that its steps reach, so other weights would do no better.
    Exhausted,
    GaveUp,
}

/// A position's best untried step. The best score comes first, and then the newest position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lead(Reverse<u128>);

impl Lead {
    #[inline(always)]
    fn new(node: u32, scored: Scored) -> Self {
        let order = u64::from(scored.score()) << 32 | u64::from(!node);
        Self(Reverse(u128::from(order) << 64 | u128::from(scored.0)))
    }

    #[inline(always)]
    fn node(self) -> u32 {
        !((self.0.0 >> 64) as u32)
    }

    #[inline(always)]
    fn scored(self) -> Scored {
        Scored(self.0.0 as u64)
    }
}

/// The memory that `stage` may need for this many positions.
pub(crate) fn stage_memory(stage: &BeamStage, positions: u64) -> u64 {
    // Breadth-first keeps a lead for every step of two layers, in lists that double.
    let layers = if stage.order == Order::BreadthFirst { stage.beam.min(positions) } else { 0 };
    let leads = layers.saturating_mul(4 * STEPS_A_POSITION * size_of::<Lead>() as u64);
    positions.saturating_mul(BYTES_PER_POSITION).saturating_add(leads)
}

/// One stage at work on one deal.
pub(super) struct StageSearch<'a, 'host, const LANES: usize> {
    pub stage: &'a BeamStage,
    pub tree: &'a mut Tree,
    pub frontier: &'a mut BinaryHeap<Lead>,
    /// The positions that it may still expand.
    pub allowance: u64,
    pub lease: &'a mut Lease<'host>,
    /// Set if it gave up for lack of memory, which says nothing of the deal.
    pub shortage: Option<Shortage>,
}

impl<const LANES: usize> StageSearch<'_, '_, LANES> {
    #[inline(always)]
    pub fn search(&mut self, play: &SearchRules, start: &Position) -> Ending {
        if let Child::Won(node) = self.tree.plant(play, start, self.stage, self.allowance) {
            return Ending::Won(node);
        }
        let usual = &play.usual(Build::AlternateColours, MoveSet::Digs);
        match self.stage.order {
            Order::BestFirst if play.is(usual) => self.best_first(usual),
            Order::BestFirst => self.best_first(play),
            Order::DepthFirst => self.depth_first(play),
            Order::BreadthFirst => self.breadth_first(play),
        }
    }

    /// Expands `node`, unless the allowance is spent or the tree is full.
    #[inline(always)]
    fn expand(&mut self, play: &SearchRules, node: u32) -> bool {
        if self.allowance == 0 || self.tree.is_large() && !self.has_room() {
            return false;
        }
        self.allowance -= 1;
        self.tree.expand::<LANES>(play, &self.stage.weights, node);
        true
    }

    #[cold]
    fn has_room(&mut self) -> bool {
        if self.tree.is_full() {
            return false;
        }
        if let Some([old, new]) = self.tree.outgrown() {
            let bytes = stage_memory(self.stage, new) - stage_memory(self.stage, old);
            let refusal = self.lease.refusal();
            let grow = |()| self.tree.take_room(new).map_err(|_| refusal);
            self.shortage = self.lease.take(bytes).and_then(grow).err();
        }
        self.shortage.is_none()
    }

    #[inline(always)]
    fn best_first(&mut self, play: &SearchRules) -> Ending {
        self.frontier.clear();
        let (mut node, mut culled) = (0, false);
        while self.expand(play, node) {
            if self.frontier.len() as u64 >= self.stage.beam {
                keep_better_half(self.frontier);
                culled = true;
            }
            let mut newest = self.lead(node, Scored::BEST);
            node = loop {
                let Some(lead) = self.pop_best(newest) else {
                    return if culled { Ending::GaveUp } else { Ending::Exhausted };
                };
                newest = self.lead(lead.node(), lead.scored());
                match self.tree.grow(play, lead.node(), lead.scored().step()) {
                    Child::Won(child) => return Ending::Won(child),
                    Child::Seen => {}
                    Child::New(child) => break child,
                }
            };
            if let Some(lead) = newest {
                self.frontier.push(lead);
            }
        }
        Ending::GaveUp
    }

    #[inline(always)]
    fn lead(&self, node: u32, tried: Scored) -> Option<Lead> {
        Some(Lead::new(node, self.tree.best_after::<LANES>(node, tried)?))
    }

    /// Pushes `newest` and pops the best. They are usually the same, and then the heap is spared.
    #[inline(always)]
    fn pop_best(&mut self, newest: Option<Lead>) -> Option<Lead> {
        let Some(newest) = newest else { return self.frontier.pop() };
        match self.frontier.peek_mut() {
            Some(mut top) if *top > newest => Some(std::mem::replace(&mut top, newest)),
            _ => Some(newest),
        }
    }

    #[inline(always)]
    fn depth_first(&mut self, play: &SearchRules) -> Ending {
        let (mut stack, mut node) = (Vec::new(), 0);
        while self.expand(play, node) {
            stack.extend(self.lead(node, Scored::BEST));
            node = loop {
                let Some(lead) = stack.pop() else { return Ending::Exhausted };
                stack.extend(self.lead(lead.node(), lead.scored()));
                match self.tree.grow(play, lead.node(), lead.scored().step()) {
                    Child::Won(child) => return Ending::Won(child),
                    Child::Seen => {}
                    Child::New(child) => break child,
                }
            };
        }
        Ending::GaveUp
    }

    /// Every solution sends the same cards home, so a step home stays in its parent's layer.
    #[inline(always)]
    fn breadth_first(&mut self, play: &SearchRules) -> Ending {
        let (mut next_layer, mut node, mut width) = (Vec::new(), 0, self.stage.beam);
        self.frontier.clear();
        while self.expand(play, node) {
            width -= 1;
            for &scored in self.tree.steps_of(node).iter().filter(|&&step| step != Scored::WORST) {
                match scored.step().target() {
                    HOME => self.frontier.push(Lead::new(node, scored)),
                    _ => next_layer.push(Lead::new(node, scored)),
                }
            }
            node = loop {
                if width == 0 || self.frontier.is_empty() {
                    self.frontier.clear();
                    self.frontier.extend(next_layer.drain(..));
                    width = self.stage.beam;
                }
                let Some(lead) = self.frontier.pop() else { return Ending::GaveUp };
                match self.tree.grow(play, lead.node(), lead.scored().step()) {
                    Child::Won(child) => return Ending::Won(child),
                    Child::Seen => {}
                    Child::New(child) => break child,
                }
            };
        }
        Ending::GaveUp
    }
}

#[cold]
fn keep_better_half(frontier: &mut BinaryHeap<Lead>) {
    let mut leads = std::mem::take(frontier).into_vec();
    let half = leads.len() / 2;
    leads.select_nth_unstable_by_key(half, |&lead| Reverse(lead));
    leads.truncate(half);
    *frontier = leads.into();
}
