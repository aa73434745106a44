//! The order that finds wins early: the most promising position first.

use dealvet_rules::Card;
use dealvet_rules::open::Board;

use super::queue::Queue;
use super::round::{Halt, Round};
use super::terms::{Facts, Scorer};
use crate::open::position::{Position, SearchRules, Step, Steps};

/// The memory for each position that is seen, and for each that is still open, with room for
/// their lists to grow. Either kind may take half of the whole.
const BYTES_SEEN: u64 = 256;
pub(super) const BYTES_OPEN: u64 = 1_024;

/// A position that has been seen.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    /// The step from its parent.
    step: Step,
    steps_taken: u32,
    /// Its place among the open positions, until it is expanded.
    place: u32,
}

struct Frontier {
    queue: Queue,
    nodes: Vec<Node>,
    positions: Vec<Position>,
    vacant: Vec<u32>,
}

/// The steps of a win, if there is one.
#[inline(always)]
pub(super) fn search(
    round: &mut Round,
    play: &SearchRules,
    (board, start): (&Board, &Position),
) -> Result<Option<Vec<Step>>, Halt> {
    if start.is_won() {
        return Ok(Some(Vec::new()));
    }
    let queue = Queue::new(Scorer::new(round.weights(), board, Card::index));
    let (nodes, vacant, mut steps) = (Vec::new(), Vec::new(), Steps::default());
    let mut frontier = Frontier { queue, nodes, positions: vec![*start], vacant };
    round.hold_positions_of(BYTES_SEEN);
    round.is_new(play, start)?;
    frontier.open(play, Node { parent: 0, step: Step::NONE, steps_taken: 0, place: 0 });
    let mut child = frontier.vacant_place();
    while let Some(parent) = frontier.queue.pop() {
        let (seen, open) = (frontier.nodes.len() as u64, frontier.positions.len() as u64);
        round.spend_holding((seen * BYTES_SEEN).max(open * BYTES_OPEN))?;
        let Node { steps_taken, place, .. } = frontier.nodes[parent as usize];
        steps.generate(play, &frontier.positions[place as usize]);
        frontier.make_room(round, steps.as_slice().len())?;
        for &step in steps.as_slice() {
            // Each child is built where it will wait, since copying is much of its cost.
            frontier.positions.copy_within(place as usize..=place as usize, child as usize);
            let position = &mut frontier.positions[child as usize];
            position.take(play, step, &mut ());
            if position.is_won() {
                return Ok(Some(frontier.steps_to(parent, step)));
            }
            if round.is_new(play, position)? {
                frontier
                    .open(play, Node { parent, step, steps_taken: steps_taken + 1, place: child });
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
        self.queue.make_room(round, children)?;
        round.make_room(&mut self.positions, children)?;
        round.make_room(&mut self.vacant, 1)?;
        round.make_room(&mut self.nodes, children)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn open(&mut self, play: &SearchRules, node: Node) {
        let position = &self.positions[node.place as usize];
        self.queue.push(&Facts {
            undug: position.undug().0,
            home: position.home.0,
            cells: position.cells.0,
            bases: position.bases.0,
            tops: position.tops.0,
            next: position.next_cards().0,
            wanted: play.rules.taking(position.cells).0,
            placeable: play.rules.fitting_on(position.tops).0,
            left: 52 - position.home.size() as u32,
            steps_taken: node.steps_taken,
        });
        self.nodes.push(node);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn vacant_place(&mut self) -> u32 {
        self.vacant.pop().unwrap_or_else(|| {
            self.positions.extend_from_within(..1);
            self.positions.len() as u32 - 1
        })
    }

    fn steps_to(&self, mut node: u32, last: Step) -> Vec<Step> {
        let mut steps = vec![last];
        while node != 0 {
            let Node { parent, step, .. } = self.nodes[node as usize];
            steps.push(step);
            node = parent;
        }
        steps.reverse();
        steps
    }
}
