//! The move generator and the keys against the checker, on positions from seeded random play.

use std::collections::{BTreeSet, HashMap};

use dealvet_rules::{Game, Layout};
use itertools::Itertools;

use super::*;
use crate::open::testing::{
    board, children, for_each_deal, for_random_positions, is_plain, look, unordered,
};

/// Takes every step, and has the checker play what each is said to stand for.
fn after_each_step(game: &Game, layout: &Layout, play: &SearchRules) -> Vec<Layout> {
    let (start, mut steps) = (Position::new(&play.rules, board(layout)), Steps::default());
    steps.generate(play, &start);
    let take = |&step: &Step| {
        let (mut position, mut notes, mut child) = (start, Vec::new(), layout.clone());
        position.take(play, step, &mut notes);
        let mut moves = spell_out(&play.rules, board(layout), &notes);
        without_autoplay(game, board(layout), &mut moves);
        for step in moves {
            assert_eq!(child.play(game, step), Ok(()), "{step} of {game:?} in\n{layout}");
        }
        let afresh = Position::new(&play.rules, board(&child));
        // A safe autoplay may have sent more home than the search has.
        if is_plain(game) || play.rules.forced.is_some() {
            assert_eq!(
                (position.key(), position.tops, position.heads),
                (afresh.key(), afresh.tops, afresh.heads)
            );
        }
        child
    };
    steps.as_slice().iter().map(take).collect()
}

#[test]
fn single_and_run_steps_are_exactly_the_legal_moves() {
    let mut compared = 0;
    for_random_positions(|game, layout| {
        let rules = RuleMasks::of(game);
        if !(is_plain(game) || rules.take_back || rules.forced.is_some()) {
            return;
        }
        let changes = |children: Vec<Layout>| -> BTreeSet<_> {
            children.iter().map(unordered).filter(|child| *child != unordered(layout)).collect()
        };
        for moves in [MoveSet::Single, MoveSet::Runs] {
            let play = SearchRules::new(rules, moves, Homing::default());
            let legal =
                changes(children(game, layout, if play.moves == MoveSet::Runs { 13 } else { 1 }));
            assert_eq!(changes(after_each_step(game, layout, &play)), legal, "{game:?}\n{layout}");
            compared += legal.len();
        }
    });
    assert!(compared > 20_000, "{compared}");
}

#[test]
fn every_dig_and_all_that_settles_after_it_is_legal() {
    let mut digs = 0;
    for_random_positions(|game, layout| {
        for (moves, rule) in
            [(MoveSet::Digs, SafeRule::OppositeColour), (MoveSet::AllDigs, SafeRule::Wide)]
        {
            let rules = RuleMasks::of(game);
            let play = SearchRules::new(rules, moves, Homing::safe(&rules, rule));
            digs += after_each_step(game, layout, &play).len();
        }
    });
    assert!(digs > 10_000);
}

#[test]
fn positions_of_one_deal_share_a_key_only_if_they_are_the_same() {
    for_each_deal(|rules, layouts| {
        assert!(
            layouts.iter().map(|layout| Position::new(rules, board(layout)).key()).all_unique()
        );
    });
}

#[test]
fn positions_share_a_twin_key_exactly_if_they_look_alike_with_twins_unnamed() {
    let mut merged = 0;
    for_each_deal(|rules, layouts| {
        let ever_home = layouts.iter().map(|layout| Position::new(rules, board(layout)).home);
        let exact = rules.with_twins(ever_home.fold(Set::of(33), |all, home| all | home));
        let (mut by_key, mut by_look) = (HashMap::new(), HashMap::new());
        for layout in &layouts {
            let position = Position::new(rules, board(layout));
            let look = look(rules, exact, layout);
            let key = position.twin_key(rules, exact);
            assert_eq!(*by_key.entry(key).or_insert(look.clone()), look, "\n{layout}");
            assert_eq!(*by_look.entry(look).or_insert(key), key, "\n{layout}");
        }
        merged += layouts.len() - by_key.len();
    });
    assert!(merged > 300, "{merged}");
}
