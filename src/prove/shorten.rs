//! Cuts the detours out of a depth-first win.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::position::{Key, MoveSet, Position, Rules, Settling, Step, Steps};

/// How many positions to look through for each shortcut.
const LOOKAHEAD: usize = 2_000;

/// From each position, looks a few steps around for the furthest point along `path`, and goes there.
pub(super) fn shorten(
    rules: &Rules,
    moves: MoveSet,
    settling: Settling,
    path: &[(Step, Position)],
) -> Vec<Step> {
    let progress: FxHashMap<Key, usize> =
        path.iter().enumerate().map(|(index, (_, position))| (position.key(), index)).collect();
    let (mut here, mut shortened, mut steps) = (path[0].1, Vec::new(), Steps::default());
    while !here.is_won() {
        // Breadth-first; each entry is its parent's index, the step from there, and the position.
        let mut around = vec![(0, Step::NONE, here)];
        let mut seen = FxHashSet::from_iter([here.key()]);
        let mut parent = 0;
        while parent < around.len() && around.len() < LOOKAHEAD {
            steps.generate(rules, &around[parent].2, moves);
            for &step in steps.as_slice() {
                let mut child = around[parent].2;
                child.take(rules, step, settling, &mut ());
                if seen.insert(child.key()) {
                    around.push((parent, step, child));
                }
            }
            parent += 1;
        }
        // The path's own next position is among them, so this always moves forward.
        let furthest = (1..around.len()).max_by_key(|&index| progress.get(&around[index].2.key()));
        let Some(mut index) = furthest else { break };
        here = around[index].2;
        let end = shortened.len();
        while index != 0 {
            shortened.insert(end, around[index].1);
            index = around[index].0;
        }
    }
    shortened
}
