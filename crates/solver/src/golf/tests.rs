use std::collections::{HashSet, VecDeque};

use dealvet_rules::{Dealer, Game, Key, Layout, Move, RuleChanges};
use fastrand::Rng;
use itertools::iproduct;

use crate::{Settings, Solver, Verdict};

/// The fewest moves that win, by the checker's own moves and with nothing left out.
fn fewest_moves(game: &Game, start: &Layout) -> Option<usize> {
    let (mut queue, mut seen) = (VecDeque::from([(start.clone(), 0)]), HashSet::new());
    while let Some((layout, moves)) = queue.pop_front() {
        if layout.is_won() {
            return Some(moves);
        }
        for step in layout.legal_moves(game) {
            let mut child = layout.clone();
            child.play(game, step).unwrap();
            queue.extend(seen.insert(Key::of(game, &child)).then_some((child, moves + 1)));
        }
    }
    None
}

#[test]
fn a_sweep_agrees_with_a_search_that_saves_nothing() {
    let rules = iproduct!(["golf", "tripeaks"], ["plain", "wrap", "dead-king"], ["dealt", "free"]);
    for (name, ranks, first) in rules {
        let mut changes = RuleChanges::default();
        changes.set("ranks", ranks).and(changes.set("first", first)).unwrap();
        let game = Game::named_with(name, changes).unwrap();
        let mut settings = Settings::new(game.clone());
        (settings.prove, settings.short) = (true, true);
        let (mut solver, mut random, mut seen) = (Solver::new(settings), Rng::with_seed(1), [0; 2]);
        for seed in 1..=40 {
            let mut layout = Dealer::Pcg.deal(&game, seed).unwrap();
            for _ in 0..24 {
                let mut moves = layout.legal_moves(&game);
                moves.retain(|&step| step != Move::TURN);
                _ = layout.play(&game, random.choice(moves).unwrap_or(Move::TURN));
            }
            let found = match solver.solve(&layout).unwrap().verdict {
                Verdict::Unproved => panic!("seed {seed} is open"),
                verdict => verdict.solution().map(|solution| solution.moves().len()),
            };
            assert_eq!(found, fewest_moves(&game, &layout), "{}\n{layout}", game.name());
            seen[usize::from(found.is_some())] += 1;
        }
        assert!(seen.iter().all(|&count| count > 0), "{}: {seen:?}", game.name());
    }
}
