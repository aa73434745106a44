//! The search for short wins: a beam, with a layer for each amount of work left.
//!
//! A beam alone walks into dead ends, and loses the deals that have one narrow way through. So it
//! also keeps *sure* positions, which a depth-first search has won. In each layer it asks that search
//! about the best position, and then about the children of sure ones, until one is won.

use dealvet_rules::klondike::Klondike;
use rustc_hash::FxHashMap;

use super::best_first::Ending;
use super::cards::{ALL, size};
use super::depth_first::{DepthFirst, Fate};
use super::position::{Deal, Position, Step};
use super::reserve_game::ReserveGame;
use super::stage::Stage;
use super::stepper::{AutoplayModel, Prunes, Stepper};
use super::terms::Scorer;
use crate::lease::{Lease, Shortage};

/// A layer's share of the budget is reckoned as if at least this many layers were left.
const FEWEST_SHARES: usize = 8;
/// The depth-first search may always take this many positions, which is enough for a few dead ends.
const LEAST_TO_JUDGE: u64 = 200;

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    moves: u16,
    /// The step that led here, and the number of the expanded node that it was made from.
    link: Option<(Step, u32)>,
    has_sure_parent: bool,
}

/// The positions that have one amount of work left.
#[derive(Default)]
struct Layer {
    nodes: Vec<Node>,
    /// The high 32 bits of each are a score, and the low 32 a place in `nodes`.
    order: Vec<u64>,
}

/// Each card has to go home, and before that to leave the talon or the place that it was dealt to.
fn work_left(position: &Position) -> usize {
    let away = ALL ^ position.home;
    (size(away) + size(away ^ position.lying())) as usize
}

/// How a search of up to `budget` positions ends, and how many it took.
pub(super) fn search(
    rules: &Klondike,
    (deal, dealt): (&Deal, Position),
    stage: &Stage,
    budget: u64,
    lease: &mut Lease,
) -> Result<(Ending, u64), Shortage> {
    let stepper =
        |model, prunes| Stepper::new(rules, deal, &dealt, model, prunes).without_take_back();
    let judge = DepthFirst::new(stepper(AutoplayModel::Ignored, Prunes::ALL));
    // The waste stays as it really is, so that turns can be counted.
    let mut stepper = stepper(AutoplayModel::Overstated, Prunes::NONE);
    (stepper.prunes.safe, stepper.prunes.turning) = (true, true);
    let (reserve_game, layers, expanded) = Default::default();
    let (scorer, left) = (Scorer::new(&stage.weights), budget);
    let mut beam = Beam { stepper, scorer, judge, reserve_game, layers, expanded, left, lease };
    let ending = beam.run(dealt, stage.beam.unwrap_or(u64::MAX))?;
    Ok((ending, budget - beam.left))
}

struct Beam<'a, 'host> {
    stepper: Stepper,
    scorer: Scorer<'a>,
    judge: DepthFirst,
    reserve_game: ReserveGame,
    /// By the work left. Every step lessens it, so the last layer has all its positions.
    layers: Vec<Layer>,
    expanded: Vec<Node>,
    /// What is left of the budget.
    left: u64,
    lease: &'a mut Lease<'host>,
}

impl Beam<'_, '_> {
    fn run(&mut self, dealt: Position, widest: u64) -> Result<Ending, Shortage> {
        let position = self.stepper.settled(dealt, drop);
        self.layers.resize_with(work_left(&position) + 1, Layer::default);
        self.offer(Node { position, moves: 0, link: None, has_sure_parent: true })?;
        while let Some(mut layer) = self.layers.pop().filter(|_| !self.lease.is_stopped()) {
            layer.order = std::collections::BinaryHeap::from(layer.order).into_sorted_vec();
            let mut nodes = layer.order.iter().map(|&entry| layer.nodes[entry as u32 as usize]);
            if self.layers.is_empty() {
                let won = nodes.next().map(|last| Ending::Won(self.steps_to(last, dealt)));
                return Ok(won.unwrap_or(Ending::Unfinished));
            }
            let share = self.left / self.layers.len().max(FEWEST_SHARES) as u64;
            self.expand_best(nodes, share.clamp(1, widest))?;
            self.lease.free(layer.nodes);
            self.lease.free(layer.order);
        }
        Ok(Ending::Unfinished)
    }

    /// Expands the first `width` of a layer's nodes, and one that is sure.
    fn expand_best(
        &mut self,
        nodes: impl Iterator<Item = Node>,
        width: u64,
    ) -> Result<(), Shortage> {
        let (mut room, mut has_sure, mut seen) = (width, false, FxHashMap::default());
        for (place, node) in nodes.enumerate() {
            if self.left == 0 || room == 0 && has_sure {
                break;
            }
            let is_judged = !has_sure && (place == 0 || node.has_sure_parent);
            self.lease.make_room(&mut seen, 1)?;
            if (room > 0 || is_judged)
                && seen.insert((node.position.key(), is_judged), ()).is_none()
            {
                let fate = if is_judged { self.judged(&node, width)? } else { Fate::Unknown };
                if fate == Fate::Won || fate == Fate::Unknown && room > 0 {
                    has_sure |= fate == Fate::Won;
                    room = room.saturating_sub(1);
                    self.expand(node, fate == Fate::Won)?;
                }
            }
        }
        self.lease.free(seen);
        Ok(())
    }

    /// A node's fate, if that is cheap to find. All else hangs on the deal's, which may cost more.
    fn judged(&mut self, node: &Node, width: u64) -> Result<Fate, Shortage> {
        let wanted = if node.link.is_none() { u64::MAX } else { width.max(LEAST_TO_JUDGE) };
        let budget = wanted.min(self.left / 2);
        let (fate, spent) =
            self.judge.fate(node.position, budget, &mut self.reserve_game, self.lease)?;
        self.left -= spent;
        Ok(fate)
    }

    fn expand(&mut self, node: Node, is_sure: bool) -> Result<(), Shortage> {
        let (from, parent) = (node.position, self.expanded.len() as u32);
        self.lease.make_room(&mut self.expanded, 1)?;
        self.expanded.push(node);
        self.left -= 1;
        for (ready, step) in self.stepper.listed(from) {
            let mut moves = node.moves + self.stepper.turns_between(&from, &ready) + 1;
            let position = self.stepper.after(ready, step, |_| moves += 1);
            self.offer(Node {
                position,
                moves,
                link: Some((step, parent)),
                has_sure_parent: is_sure,
            })?;
        }
        Ok(())
    }

    fn offer(&mut self, node: Node) -> Result<(), Shortage> {
        let score = self.scorer.score(&self.stepper, &node.position, node.moves);
        let Layer { nodes, order } = &mut self.layers[work_left(&node.position)];
        self.lease.make_room(order, 1)?;
        self.lease.make_room(nodes, 1)?;
        order.push(u64::from(score.abs_diff(i32::MIN)) << 32 | nodes.len() as u64);
        nodes.push(node);
        Ok(())
    }

    /// Every step from the deal to `last`, but the turns that bring a card to the top.
    fn steps_to(&self, last: Node, dealt: Position) -> Vec<Step> {
        let earlier = |&(_, parent): &(Step, u32)| self.expanded[parent as usize].link;
        let links: Vec<_> = std::iter::successors(last.link, earlier).collect();
        let mut steps = Vec::new();
        self.stepper.settled(dealt, |forced| steps.push(forced));
        for (taken, parent) in links.into_iter().rev() {
            let listed = self.stepper.listed(self.expanded[parent as usize].position);
            let found = listed.into_iter().find(|&(_, step)| step == taken);
            steps.push(taken);
            self.stepper.after(found.expect("it was made there").0, taken, |it| steps.push(it));
        }
        steps
    }
}
