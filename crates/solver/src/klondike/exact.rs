//! The last resort under autoplay: whole tables and a player's own moves, so that no twin is in doubt.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dealvet_rules::klondike::{Board, Klondike};
use dealvet_rules::{Move, NamedPiles, Referee};
use rustc_hash::FxHashSet;

use crate::family::Claim;

/// It is slow, and this many take about 20 MB.
const MOST_POSITIONS: u64 = 100_000;

/// What it can claim with `budget` positions, and how many it took.
pub(super) fn search(rules: &Klondike, dealt: &Board, budget: u64) -> (Claim, u64) {
    let mut start = dealt.clone();
    rules.autoplay(&mut start);
    let mut seen = FxHashSet::from_iter([rules.key(&start)]);
    // Each position's parent, and the move from there. The start has none.
    let mut trail: Vec<Option<(usize, Move)>> = vec![None];
    let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((_, node)) = queue.pop() {
        let links = std::iter::successors(trail[node], |&(parent, _)| trail[parent]);
        let mut moves: Vec<_> = links.map(|(_, step)| step).collect();
        moves.reverse();
        let (board, spent) = (after(rules, start.clone(), &moves), trail.len() as u64);
        if board.is_won() {
            return (Claim::Won(without_undoing(rules, &start, moves)), spent.min(budget));
        } else if spent >= budget.min(MOST_POSITIONS) {
            return (Claim::Open, spent.min(budget));
        }
        for step in rules.moves(&board) {
            let child = after(rules, board.clone(), &[step]);
            if seen.insert(rules.key(&child)) {
                queue.push((Reverse(work_left(&child)), trail.len()));
                trail.push(Some((node, step)));
            }
        }
    }
    (Claim::Lost, budget.min(trail.len() as u64))
}

/// The same win, without any move and a later one back that it can do without.
fn without_undoing(rules: &Klondike, start: &Board, mut moves: Vec<Move>) -> Vec<Move> {
    let wins = |moves: &Vec<Move>| {
        let mut board = start.clone();
        moves.iter().all(|&step| rules.play(&mut board, step).is_ok()) && board.is_won()
    };
    let shorter = |moves: &[Move]| {
        let pairs = (0..moves.len()).flat_map(|back| (0..back).map(move |away| (away, back)));
        let is_trip = |&(away, back): &(usize, usize)| {
            (moves[away].from, moves[away].to) == (moves[back].to, moves[back].from)
        };
        let without =
            |(away, back)| [&moves[..away], &moves[away + 1..back], &moves[back + 1..]].concat();
        pairs.filter(is_trip).map(without).find(wins)
    };
    while let Some(fewer) = shorter(&moves) {
        moves = fewer;
    }
    moves
}

fn after(rules: &Klondike, mut board: Board, moves: &[Move]) -> Board {
    moves
        .iter()
        .for_each(|&step| rules.play(&mut board, step).expect("the checker listed this move"));
    board
}

fn work_left(board: &Board) -> usize {
    let hidden: u8 = board.talon().hidden.iter().sum();
    let in_talon = board.talon().cards().count();
    4 * usize::from(hidden) + 2 * in_talon + board.columns().map(<[_]>::len).sum::<usize>()
}
