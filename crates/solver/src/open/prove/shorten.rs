//! Cuts the detours out of a depth-first win.

use rustc_hash::FxHashSet;

use crate::open::position::{Position, SearchRules, Step, Steps, hash};

/// How many positions to look through for each shortcut.
const LOOKAHEAD: usize = 2_000;

/// From each position, looks a few steps around for the furthest point of `path`, and goes there.
pub(super) fn shorten(play: &SearchRules, start: Position, path: &[Step]) -> Vec<Step> {
    let after = |mut position: Position, step: Step| {
        position.take(play, step, &mut ());
        position
    };
    // Sorted hashes fit in the room that the table has left. The checker has the last word.
    let (mut points, mut here) = (Vec::with_capacity(path.len()), start);
    for (&step, number) in path.iter().zip(1_u32..) {
        here = after(here, step);
        points.push((hash(here.key()), number));
    }
    let points = std::collections::BinaryHeap::from(points).into_sorted_vec();
    let progress = |position: &Position| {
        let found = points.binary_search_by_key(&hash(position.key()), |point| point.0);
        found.map_or(0, |index| points[index].1)
    };

    let (mut here, mut shortened, mut steps) = (start, Vec::new(), Steps::default());
    while !here.is_won() {
        // Breadth-first; each entry is its parent's index, the step from there, and the position.
        let mut around = vec![(0, Step::NONE, here)];
        let mut seen = FxHashSet::from_iter([here.key()]);
        let mut parent = 0;
        while parent < around.len() && around.len() < LOOKAHEAD {
            steps.generate(play, &around[parent].2);
            for &step in steps.as_slice() {
                let child = after(around[parent].2, step);
                if seen.insert(child.key()) {
                    around.push((parent, step, child));
                }
            }
            parent += 1;
        }
        // The path's own next position is among them, so only a hash collision could stall this.
        let furthest = (0..around.len()).rev().max_by_key(|&index| progress(&around[index].2));
        let Some(mut index @ 1..) = furthest else { return path.to_vec() };
        here = around[index].2;
        let end = shortened.len();
        while index != 0 {
            shortened.insert(end, around[index].1);
            index = around[index].0;
        }
    }
    shortened
}
