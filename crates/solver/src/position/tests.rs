//! The move generator against the checker, on positions from seeded random play.

use std::collections::BTreeSet;

use itertools::iproduct;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::*;
use dealvet_rules::Dealer;
use dealvet_rules::{Build, Card, EmptyColumn, Game, Move, RuleChanges};

pub(crate) fn every_rule_set(columns: u8, cells: u8) -> impl Iterator<Item = Game> {
    let builds = [Build::AlternateColours, Build::SameSuit, Build::AnySuit];
    iproduct!(builds, [EmptyColumn::AnyCard, EmptyColumn::KingsOnly]).map(move |(build, empty)| {
        let mut rules = RuleChanges::default();
        (rules.columns, rules.cells) = (Some(columns), Some(cells));
        (rules.build, rules.empty_column) = (Some(build), Some(empty));
        Game::freecell().with_rules(rules).unwrap()
    })
}

/// The same for layouts that differ only in the order of their columns and cells.
pub(crate) fn unordered(layout: &Layout) -> (BTreeSet<Vec<Card>>, BTreeSet<Card>) {
    (layout.columns().map(<[_]>::to_vec).collect(), layout.cell_cards().into_iter().collect())
}

/// Each layout that one legal move of up to `longest` cards leads to, by trying them all.
pub(crate) fn children(game: &Game, layout: &Layout, longest: u8) -> Vec<Layout> {
    let after = |step: Move| {
        let mut child = layout.clone();
        child.play(game, step).unwrap();
        child
    };
    layout.legal_moves(game).into_iter().filter(|step| step.count <= longest).map(after).collect()
}

fn for_random_positions(mut check: impl FnMut(&Game, &Layout)) {
    let mut random = Pcg32::new(1, 1);
    for (columns, cells) in [(4, 8), (8, 4), (10, 0), (10, 8)] {
        for (game, seed) in every_rule_set(columns, cells).zip(0..) {
            let mut layout = Dealer::Pcg.deal(&game, seed).unwrap();
            for _ in 0..250 {
                check(&game, &layout);
                let mut next = children(&game, &layout, 1);
                // Leaning to tidy positions reaches empty columns and long runs.
                next.sort_by_key(|child| child.cell_cards().len());
                layout = match next.len() {
                    0 => Dealer::Pcg.deal(&game, random.next_u32().into()).unwrap(),
                    count => next.swap_remove(
                        (random.next_u32() as usize % count) >> (random.next_u32() % 3),
                    ),
                };
            }
        }
    }
}

/// Takes every step, and has the checker play what each is said to stand for.
fn after_each_step(
    game: &Game,
    layout: &Layout,
    moves: MoveSet,
    settling: Settling,
) -> Vec<Layout> {
    let (rules, mut steps) = (Rules::of(game), Steps::default());
    let start = Position::new(&rules, layout);
    steps.generate(&rules, &start, moves);
    let take = |&step: &Step| {
        let (mut position, mut notes, mut child) = (start, Vec::new(), layout.clone());
        position.take(&rules, step, settling, &mut notes);
        for single in spell_out(game, layout, &notes) {
            assert_eq!(child.play(game, single), Ok(()), "{single} of {moves:?} in\n{layout}");
        }
        let afresh = Position::new(&rules, &child);
        assert_eq!(
            (position.key(), position.tops, position.heads),
            (afresh.key(), afresh.tops, afresh.heads)
        );
        child
    };
    steps.as_slice().iter().map(take).collect()
}

#[test]
fn single_and_run_steps_are_exactly_the_legal_moves() {
    let still =
        Settling { autoplay: None, stack_cells: false, fill_columns: false, join_runs: false };
    for_random_positions(|game, layout| {
        let changes = |children: Vec<Layout>| -> BTreeSet<_> {
            children.iter().map(unordered).filter(|child| *child != unordered(layout)).collect()
        };
        for (moves, longest) in [(MoveSet::Single, 1), (MoveSet::Runs, 13)] {
            let generated = changes(after_each_step(game, layout, moves, still));
            assert_eq!(
                generated,
                changes(children(game, layout, longest)),
                "{moves:?} in\n{layout}"
            );
        }
    });
}

#[test]
fn every_dig_and_all_that_settles_after_it_is_legal() {
    let mut digs = 0;
    for_random_positions(|game, layout| {
        for moves in [MoveSet::Digs, MoveSet::AllDigs] {
            digs += after_each_step(game, layout, moves, moves.settling(SafeRule::Wide)).len();
        }
    });
    assert!(digs > 10_000);
}

#[test]
fn positions_of_one_deal_share_a_key_only_if_they_are_the_same() {
    for game in every_rule_set(8, 4) {
        let (rules, mut seen) = (Rules::of(&game), std::collections::HashMap::new());
        let mut queue = std::collections::VecDeque::from([Dealer::Pcg.deal(&game, 7).unwrap()]);
        while let Some(layout) = queue.pop_front().filter(|_| seen.len() < 2_000) {
            match seen.insert(Position::new(&rules, &layout).key(), unordered(&layout)) {
                Some(twin) => assert_eq!(twin, unordered(&layout)),
                None => queue.extend(children(&game, &layout, 1)),
            }
        }
    }
}
