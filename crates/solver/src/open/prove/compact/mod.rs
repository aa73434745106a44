//! The best-first order again, for the games that most searches are of, on a far smaller position.
//!
//! It has the same digs and the same prunes as the general search, which the tests hold it to.

mod position;
#[cfg(test)]
mod tests;

use dealvet_rules::Card;
use dealvet_rules::open::Board;

use super::Win;
use super::queue::Queue;
use super::round::{Halt, Round};
use super::terms::Scorer;
use crate::open::bits::{self, BitRules, Cards, DECK, byte_of, next_cards, only};
use crate::open::position::{
    self as general, Homing, MoveSet, PositionKey, RuleMasks, SearchRules, Set, Spot, Step,
};
use position::{CELL, Compact, Dealt, Dig, Digs, FLOOR, HOME};

/// A node, its key, and room for their lists to grow.
const BYTES_SEEN: u64 = 160;
/// A tree this large outgrows the cache, so its children are looked up a batch at a time, and wait
/// for memory together. Both are tiny in tests, so that searches of short decks do so too.
const LARGE_TREE: usize = if cfg!(test) { 12 } else { 4_096 };
const BATCH: usize = if cfg!(test) { 5 } else { 32 };

#[derive(Clone, Copy)]
struct Node {
    position: Compact,
    parent: u32,
    /// Which of its parent's digs led here.
    dig: u16,
    steps_taken: u16,
}

/// Every position seen, and the queue of those that are yet to be expanded.
struct Tree {
    rules: BitRules,
    nodes: Vec<Node>,
    queue: Queue,
}

/// A win, if there is one. Each way to build gets a copy of the loop, except in WebAssembly.
#[inline(always)]
pub(super) fn search(
    round: &mut Round,
    rules: &RuleMasks,
    board: &Board,
) -> Result<Option<Win>, Halt> {
    let bit_rules = BitRules::of(rules).expect("`is_compact` has passed them");
    let (dealt, start) = &Compact::new(bit_rules, board);
    let path = match bit_rules.in_suit {
        _ if cfg!(target_family = "wasm") => best_first(round, (bit_rules, dealt), board, *start),
        true => best_first(round, (BitRules { in_suit: true, ..bit_rules }, dealt), board, *start),
        false => {
            best_first(round, (BitRules { in_suit: false, ..bit_rules }, dealt), board, *start)
        }
    }?;
    Ok(path.map(|path| win(rules, board, &single_moves((bit_rules, dealt), *start, &path))))
}

/// Gives the number of each dig on the way to a win.
#[inline(always)]
fn best_first(
    round: &mut Round,
    table @ (rules, _): (BitRules, &Dealt),
    board: &Board,
    mut start: Compact,
) -> Result<Option<Vec<u16>>, Halt> {
    start.settle(table, &mut |_, _| ());
    if start.is_won() {
        return Ok(Some(Vec::new()));
    }
    let exact = cards_of(round.exact);
    round.hold_positions_of(BYTES_SEEN);
    round.is_new_key(start.key(rules, exact))?;
    let mut queue = Queue::new(Scorer::new(round.weights(), board, byte_of));
    queue.push(&start.facts(rules, 0));
    let root = Node { position: start, parent: 0, dig: 0, steps_taken: 0 };
    let mut tree = Tree { rules, queue, nodes: vec![root] };
    let (mut digs, mut ever_home) = (Digs::new(), start.home);
    let (mut batch, mut keys) = (Vec::new(), Vec::new());
    while let Some(parent) = tree.queue.pop() {
        let seen = tree.nodes.len();
        round.spend_holding((seen + batch.len()) as u64 * BYTES_SEEN)?;
        let Node { position, steps_taken, .. } = tree.nodes[parent as usize];
        let (digs, steps_taken) = (digs.of(table, &position), steps_taken.saturating_add(1));
        tree.make_room(round, batch.len() + digs.len())?;
        for (&dig, number) in digs.iter().zip(0..) {
            let mut child = Node { position, parent, dig: number, steps_taken };
            child.position.take(table, dig, &mut |_, _| ());
            if child.position.is_won() {
                return Ok(Some(tree.path_to(child)));
            }
            ever_home |= child.position.home;
            let key = child.position.key(rules, exact);
            if seen < LARGE_TREE {
                tree.add(round, &child, key)?;
            } else {
                batch.push(child);
                keys.push(key);
            }
        }
        if batch.len() >= BATCH || tree.queue.is_empty() {
            round.expect(&keys);
            for (child, key) in batch.drain(..).zip(keys.drain(..)) {
                tree.add(round, &child, key)?;
            }
        }
    }
    round.needed |= set_of((ever_home | next_cards(ever_home)) & DECK);
    Ok(None)
}

impl Tree {
    #[inline(always)]
    fn make_room(&mut self, round: &mut Round, more: usize) -> Result<(), Halt> {
        self.queue.make_room(round, more)?;
        round.make_room(&mut self.nodes, more)
    }

    /// Queues a position, unless one with its `key` has been seen.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add(&mut self, round: &mut Round, node: &Node, key: PositionKey) -> Result<(), Halt> {
        if round.is_new_key(key)? {
            self.queue.push(&node.position.facts(self.rules, node.steps_taken));
            self.nodes.push(*node);
        }
        Ok(())
    }

    fn path_to(&self, last: Node) -> Vec<u16> {
        let parent = |node: &Node| (node.parent != 0).then(|| self.nodes[node.parent as usize]);
        let mut path = Vec::from_iter(std::iter::successors(Some(last), parent).map(|it| it.dig));
        path.reverse();
        path
    }
}

/// Each card that moves along `path`, and its target.
fn single_moves(table: (BitRules, &Dealt), mut position: Compact, path: &[u16]) -> Vec<[u8; 2]> {
    let (mut moves, mut digs) = (Vec::new(), Digs::new());
    let watch = &mut |card, target| moves.push([card, target]);
    position.settle(table, watch);
    for &number in path {
        let dig: Dig = digs.of(table, &position)[number as usize];
        position.parking(table.1, dig, watch);
        position.take(table, dig, watch);
    }
    moves
}

/// The same moves as steps of the general position, with nothing done unasked.
fn win(rules: &RuleMasks, board: &Board, moves: &[[u8; 2]]) -> Win {
    let play = SearchRules::new(*rules, MoveSet::Single, Homing::default());
    let mut position = play.start(board, &mut ());
    let step = |&[card, target]: &[u8; 2]| {
        let target = spot_of(target, position.empty_columns().lowest());
        let step = Step::dig(bits::index_of(card), target);
        position.take(&play, step, &mut ());
        step
    };
    Win { play, steps: moves.iter().map(step).collect(), has_detours: false }
}

fn spot_of(target: u8, floor: Spot) -> Spot {
    match target {
        FLOOR => floor,
        HOME => general::HOME,
        CELL => general::CELL,
        _ => bits::index_of(target),
    }
}

fn cards_of(set: Set) -> Cards {
    let members = Card::deck().into_iter().filter(|card| set.has(card.index()));
    members.fold(0, |cards, card| cards | only(byte_of(card)))
}

fn set_of(cards: Cards) -> Set {
    bits::each(cards).fold(Set::EMPTY, |set, card| set | Set::of(bits::index_of(card)))
}
