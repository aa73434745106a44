//! The compact position against the general one, and against the checker.

use std::collections::{BTreeSet, HashMap};

use dealvet_rules::{Game, Layout, Suit};
use itertools::iproduct;

use super::*;
use crate::open::position::{FIRST_FLOOR, Position, SafeRule, Steps};
use crate::open::prove::{Prunes, is_compact};
use crate::open::testing::{board, for_each_deal, for_random_positions, is_plain, look};

fn for_playable_positions(mut check: impl FnMut(&Game, &Layout, SearchRules, BitRules)) {
    for_random_positions(|game, layout| {
        let play = Prunes::ALL.play(RuleMasks::of(game));
        if is_plain(game) && is_compact(play.rules) {
            check(game, layout, play, BitRules::of(&play.rules).unwrap());
        }
    });
}

#[test]
fn it_offers_just_the_digs_of_the_general_search() {
    let mut compared = 0;
    for_playable_positions(|game, layout, play, rules| {
        let mut steps = Steps::default();
        steps.generate(&play, &Position::new(&play.rules, board(layout)));
        let general = steps.as_slice().iter().map(|step| {
            let dug = steps.covering(step.card()) | steps.covering(step.target());
            let is_floor = Set::FLOORS.has(step.target());
            (step.card(), if is_floor { FIRST_FLOOR } else { step.target() }, dug.0)
        });
        let ((dealt, start), mut digs) = (Compact::new(rules, board(layout)), Digs::new());
        let digs = digs.of((rules, &dealt), &start);
        let compact = digs.iter().map(|dig| {
            (bits::index_of(dig.card), spot_of(dig.target, FIRST_FLOOR), set_of(dig.dug).0)
        });
        assert_eq!(BTreeSet::from_iter(compact), general.collect(), "{game:?}\n{layout}");
        compared += digs.len();
    });
    assert!(compared > 1_000, "{compared}");
}

#[test]
fn each_dig_is_legal_and_leaves_the_position_that_its_moves_do() {
    for_playable_positions(|game, layout, play, rules| {
        let (dealt, start) = &Compact::new(rules, board(layout));
        let mut settled = *start;
        settled.settle((rules, dealt), &mut |_, _| ());
        for (&dig, number) in Digs::new().of((rules, dealt), &settled).iter().zip(0..) {
            let (mut position, mut child) = (settled, layout.clone());
            position.take((rules, dealt), dig, &mut |_, _| ());
            let moves = single_moves((rules, dealt), *start, &[number]);
            for step in win(&play.rules, board(layout), &moves).moves(game, board(layout)) {
                assert_eq!(child.play(game, step), Ok(()), "{step} of {game:?} in\n{layout}");
            }
            assert_eq!(position, Compact::new(rules, board(&child)).1, "{game:?}\n{layout}");
        }
    });
}

#[test]
fn it_sends_home_just_the_cards_that_the_general_search_does() {
    let games = [Game::freecell(), Game::named("bakers").unwrap()];
    for (rules, ranks) in
        iproduct!(games.iter().map(RuleMasks::of), iproduct!(0..14, 0..14, 0..14, 0..14))
    {
        let ranks = <[u8; 4]>::from(ranks);
        let is_home = |card: &Card| card.rank() <= ranks[card.suit() as usize];
        let of = |set, card: Card| set | Set::of(card.index());
        let home = Card::deck().into_iter().filter(is_home).fold(Set::EMPTY, of);
        let next = Suit::ALL.into_iter().filter_map(|suit| suit.card(ranks[suit as usize] + 1));
        let next = next.fold(Set::EMPTY, of);
        let safe = BitRules::of(&rules).unwrap().safe(cards_of(home) | bits::BASES);
        let expected = Homing::safe(&rules, SafeRule::Wide).cards(&rules, home);
        assert_eq!(set_of(safe & DECK) & next, expected & next, "{ranks:?}");
    }
}

#[test]
fn positions_share_a_key_only_if_they_look_alike_with_twins_unnamed() {
    let mut merged = 0;
    for_each_deal(|rules, layouts| {
        let Some(bit_rules) = BitRules::of(rules) else { return };
        let ever_home = layouts.iter().map(|layout| Position::new(rules, board(layout)).home);
        let exact = rules.with_twins(ever_home.fold(Set::of(33), |all, home| all | home));
        let mut by_key = HashMap::new();
        for layout in &layouts {
            let key = Compact::new(bit_rules, board(layout)).1.key(bit_rules, cards_of(exact));
            let look = look(rules, exact, layout);
            assert_eq!(*by_key.entry(key).or_insert(look.clone()), look, "\n{layout}");
        }
        merged += layouts.len() - by_key.len();
    });
    assert!(merged > 30, "{merged}");
}
