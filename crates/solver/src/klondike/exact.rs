//! The last resort under autoplay: whole tables and a player's own moves, so that no twin is in doubt.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dealvet_rules::{Game, Key, Layout, Move};
use rustc_hash::FxHashSet;

use crate::family::Claim;

/// It is slow, and this many take about 20 MB.
const MOST_POSITIONS: u64 = 100_000;

/// What it can claim with `budget` positions, and how many it took.
pub(super) fn search(game: &Game, dealt: &Layout, budget: u64) -> (Claim, u64) {
    let mut start = dealt.clone();
    start.autoplay(game);
    let mut seen = FxHashSet::from_iter([Key::of(game, &start)]);
    // Each position's parent, and the move from there. The start has none.
    let mut trail: Vec<Option<(usize, Move)>> = vec![None];
    let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((_, node)) = queue.pop() {
        let links = std::iter::successors(trail[node], |&(parent, _)| trail[parent]);
        let mut moves: Vec<_> = links.map(|(_, step)| step).collect();
        moves.reverse();
        let (layout, spent) = (after(game, start.clone(), &moves), trail.len() as u64);
        if layout.is_won() {
            return (Claim::Won(moves), spent.min(budget));
        } else if spent >= budget.min(MOST_POSITIONS) {
            return (Claim::Open, spent.min(budget));
        }
        for step in layout.legal_moves(game) {
            let child = after(game, layout.clone(), &[step]);
            if seen.insert(Key::of(game, &child)) {
                queue.push((Reverse(work_left(&child)), trail.len()));
                trail.push(Some((node, step)));
            }
        }
    }
    (Claim::Lost, budget.min(trail.len() as u64))
}

fn after(game: &Game, mut layout: Layout, moves: &[Move]) -> Layout {
    moves.iter().for_each(|&step| layout.play(game, step).expect("the checker listed this move"));
    layout
}

fn work_left(layout: &Layout) -> usize {
    let hidden = layout.talon().map_or(0, |talon| talon.hidden.iter().sum());
    let in_talon = layout.talon().map_or(0, |talon| talon.cards().count());
    4 * usize::from(hidden) + 2 * in_talon + layout.columns().map(<[_]>::len).sum::<usize>()
}
