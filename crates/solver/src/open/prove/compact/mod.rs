//! The best-first order again, for the games that most searches are of, on a far smaller position.
//!
//! It has the same digs and the same prunes as the general search, which the tests hold it to.

mod position;
#[cfg(test)]
mod tests;

use dealvet_rules::Card;
use dealvet_rules::open::Board;

use super::Win;
use super::round::{Halt, Round};
use crate::open::bits::{self, BitRules, Cards, DECK, byte_of, next_cards, only};
use crate::open::position::{
    self as general, Homing, MoveSet, RuleMasks, SearchRules, Set, Spot, Step,
};
use position::{CELL, Compact, Dealt, Dig, Digs, FLOOR, HOME};

/// A node, its key, and room for their lists to grow.
const BYTES_SEEN: u64 = 160;
/// More than any score.
const SCORES: usize = 512;
const NO_NODE: u32 = u32::MAX;

pub(super) fn can_play(play: &SearchRules) -> bool {
    play.moves == MoveSet::AllDigs && BitRules::of(&play.rules).is_some()
}

struct Node {
    position: Compact,
    parent: u32,
    /// Which of its parent's digs led here.
    dig: u32,
    /// The next in the queue that has the same score.
    next: u32,
}

/// Every position seen, and a stack for each score of those that are yet to be expanded.
struct Frontier {
    nodes: Vec<Node>,
    stacks: [u32; SCORES],
    lowest: usize,
    /// How many positions have had the same undug and home cards, by a hash of those.
    alike: Vec<u32>,
}

/// A win, if there is one. Each way to build gets a copy of the loop, except in WebAssembly.
#[inline(always)]
pub(super) fn search(
    round: &mut Round,
    rules: &RuleMasks,
    board: &Board,
) -> Result<Option<Win>, Halt> {
    let bit_rules = BitRules::of(rules).expect("`can_play` has passed them");
    let (dealt, start) = &Compact::new(bit_rules, board);
    let path = match bit_rules.in_suit {
        _ if cfg!(target_family = "wasm") => best_first(round, (bit_rules, dealt), *start),
        true => best_first(round, (BitRules { in_suit: true, ..bit_rules }, dealt), *start),
        false => best_first(round, (BitRules { in_suit: false, ..bit_rules }, dealt), *start),
    }?;
    Ok(path.map(|path| win(rules, board, &single_moves((bit_rules, dealt), *start, &path))))
}

/// Gives the number of each dig on the way to a win.
#[inline(always)]
fn best_first(
    round: &mut Round,
    table @ (rules, dealt): (BitRules, &Dealt),
    mut start: Compact,
) -> Result<Option<Vec<u32>>, Halt> {
    start.settle(table, &mut |_, _| ());
    if start.is_won() {
        return Ok(Some(Vec::new()));
    }
    let exact = cards_of(round.exact);
    let most_seen = (round.memory() / BYTES_SEEN).min(u64::from(NO_NODE / 2));
    round.hold_up_to(most_seen + general::MOST_STEPS as u64);
    round.is_new_key(start.key(rules, exact))?;
    let mut frontier = Frontier::new();
    frontier.make_room(round, 1)?;
    frontier.open(dealt, start, NO_NODE, 0);
    let (mut digs, mut ever_home) = (Digs::new(), start.home);
    let ending = loop {
        let Some(parent) = frontier.pop() else { break Ok(None) };
        if frontier.nodes.len() as u64 > most_seen {
            break Err(Halt::Spent);
        }
        round.spend()?;
        let position = frontier.nodes[parent as usize].position;
        let digs = digs.of(table, &position);
        frontier.make_room(round, digs.len())?;
        for (&dig, number) in digs.iter().zip(0..) {
            let mut child = position;
            child.take(table, dig, &mut |_, _| ());
            if child.is_won() {
                return Ok(Some(frontier.path_to(parent, number)));
            }
            ever_home |= child.home;
            if round.is_new_key(child.key(rules, exact))? {
                frontier.open(dealt, child, parent, number);
            }
        }
    };
    round.needed |= set_of((ever_home | next_cards(ever_home)) & DECK);
    ending
}

impl Frontier {
    fn new() -> Self {
        Self { nodes: Vec::new(), stacks: [NO_NODE; SCORES], lowest: SCORES, alike: vec![0; 256] }
    }

    #[inline(always)]
    fn make_room(&mut self, round: &mut Round, children: usize) -> Result<(), Halt> {
        // Each count is copied to both of the slots that its hashes now fall in.
        let slots = self.alike.len();
        if self.nodes.len() > 2 * slots {
            round.make_room(&mut self.alike, slots)?;
            self.alike.extend_from_within(..);
        }
        round.make_room(&mut self.nodes, children)
    }

    #[inline(always)]
    fn open(&mut self, dealt: &Dealt, position: Compact, parent: u32, dig: u32) {
        let (undug, slots) = (position.undug(), self.alike.len());
        let alike =
            &mut self.alike[general::hash([undug, position.home, 0]) as usize & (slots - 1)];
        *alike += 1;
        let untidy = 2 * undug.count_ones() + (undug & dealt.over_lower).count_ones();
        let left = (DECK & !position.home).count_ones();
        let score = super::best_first::score(untidy, left, position.cells.count_ones(), *alike);
        let score = score as usize % SCORES;
        let next = std::mem::replace(&mut self.stacks[score], self.nodes.len() as u32);
        self.nodes.push(Node { position, parent, dig, next });
        self.lowest = self.lowest.min(score);
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<u32> {
        while *self.stacks.get(self.lowest)? == NO_NODE {
            self.lowest += 1;
        }
        let node = self.stacks[self.lowest];
        self.stacks[self.lowest] = self.nodes[node as usize].next;
        Some(node)
    }

    fn path_to(&self, mut node: u32, last: u32) -> Vec<u32> {
        let mut path = vec![last];
        while node != 0 {
            path.push(self.nodes[node as usize].dig);
            node = self.nodes[node as usize].parent;
        }
        path.reverse();
        path
    }
}

/// Each card that moves along `path`, and its target.
fn single_moves(table: (BitRules, &Dealt), mut position: Compact, path: &[u32]) -> Vec<[u8; 2]> {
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
