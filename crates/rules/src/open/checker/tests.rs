//! Each rule, on a table that is small enough to see.

use super::*;
use crate::{Game, Layout, Member, Rejection, RuleChanges, Rules, replay};

fn game(change: impl FnOnce(&mut RuleChanges)) -> Game {
    let mut changes = RuleChanges::default();
    (changes.columns, changes.cells) = (Some(5), Some(2));
    change(&mut changes);
    Game::freecell().with_rules(changes).unwrap()
}

/// The columns, then the cells, then the foundations' top cards, with bars between.
fn table(game: &Game, piles: &str) -> Layout {
    let mut layout = Layout::empty(game);
    for (pile, number) in piles.split('|').zip(0..) {
        for (card, index) in pile.split_whitespace().zip(0..) {
            let place = match number {
                ..5 => Place::Column(number),
                5 => Place::Cell(index),
                _ => Place::Home,
            };
            layout.put(card.parse().unwrap(), place);
        }
    }
    layout
}

/// Each case is a move, and the start of what is wrong with it or "ok".
#[track_caller]
fn assert_moves(game: &Game, piles: &str, cases: &[(&str, &str)]) {
    let start = table(game, piles);
    for &(word, expected) in cases {
        let (step, mut layout) = (word.parse().unwrap(), start.clone());
        let said = layout.play(game, step).map_or_else(|fault| fault.to_string(), |()| "ok".into());
        assert!(said.starts_with(expected), "{word}: {said}");
        assert_eq!(layout != start, expected == "ok", "{word}");
        assert_eq!(start.legal_moves(game).contains(&step), expected == "ok", "{word}");
    }
}

#[test]
fn one_card_goes_to_a_free_cell_its_foundation_or_a_card_that_it_fits() {
    assert_moves(
        &game(|_| {}),
        "7H | 8S | 8D | 9S | | 3C | 6H AC 8C",
        &[
            ("12", "ok"),
            ("13", "7H does not go on 8D"),
            ("14", "7H does not go on 9S"),
            ("21", "8S does not go on 7H"),
            ("15", "ok"),
            ("1h", "ok"),
            ("2h", "8S is not the next"),
            ("ah", "3C is not the next"),
            ("1b", "ok"),
            ("1a", "cell a already holds 3C"),
            ("1c", "this game has no cell c"),
            ("c1", "this game has no cell c"),
            ("16", "this game has no column 6"),
            ("61", "this game has no column 6"),
            ("51", "column 5 is empty"),
            ("b1", "cell b is empty"),
            ("11", "it starts and ends"),
            ("h5c", "no card comes back"),
        ],
    );
}

#[test]
fn a_card_fits_as_the_game_builds() {
    let (piles, no) = ("7H | 8S | 8D | 8H", "7H does not go");
    let same_suit = game(|rules| rules.build = Some(Build::SameSuit));
    assert_moves(&same_suit, piles, &[("12", no), ("13", no), ("14", "ok")]);
    let any_suit = game(|rules| rules.build = Some(Build::AnySuit));
    assert_moves(&any_suit, piles, &[("12", "ok"), ("13", "ok"), ("14", "ok"), ("23", "8S does")]);
}

#[test]
fn an_empty_column_takes_what_the_game_says() {
    let kings = game(|rules| rules.empty_column = Some(EmptyColumn::KingsOnly));
    let cases = [("15", "only a king"), ("15v2", "ok"), ("25", "ok")];
    assert_moves(&kings, "2C KS QH | KD", &cases);
    let closed = game(|rules| rules.empty_column = Some(EmptyColumn::None));
    assert_moves(&closed, "2C KS QH | KD", &[("15v2", "no card may"), ("25", "no card may")]);
}

#[test]
fn a_run_is_in_order_and_has_room() {
    let piles = "2C QS JH TS 9H 8S | KH | QC | JD | | AC";
    assert_moves(
        &game(|_| {}),
        piles,
        &[
            ("13v4", "ok"),
            ("12v5", "no room"),
            ("15v2", "ok"),
            ("15v3", "no room"),
            ("12v4", "JH does not go on KH"),
            ("15v6", "not a sequence"),
            ("15v7", "column 1 does not hold"),
            ("15v0", "column 1 does not hold"),
            ("1bv2", "a run moves only"),
            ("11v2", "it starts and ends"),
        ],
    );
    let kings = |runs| {
        game(|rules| (rules.empty_column, rules.runs) = (Some(EmptyColumn::KingsOnly), Some(runs)))
    };
    assert_moves(&kings(Runs::Staged), piles, &[("14v3", "no room")]);
    assert_moves(&kings(Runs::Doubling), piles, &[("13v4", "ok"), ("12v5", "no room")]);
    assert_moves(&kings(Runs::Free), piles, &[("12v5", "ok")]);
}

#[test]
fn a_card_comes_back_from_the_foundation_that_is_named() {
    let (game, piles) = (game(|rules| rules.take_back = Some(true)), "7H | | | | | | 6C 6D");
    assert_moves(
        &game,
        piles,
        &[
            ("h1c", "ok"),
            ("had", "ok"),
            ("h1d", "6D does not go on 7H"),
            ("h1s", "home is empty"),
            ("hhc", "6C is not the next"),
            ("h1", "it does not say which"),
        ],
    );
    let mut layout = table(&game, piles);
    layout.play(&game, "h1c".parse().unwrap()).unwrap();
    assert_eq!(layout, table(&game, "7H 6C | | | | | | 5C 6D"));
}

#[test]
fn autoplay_sends_just_what_its_rule_calls_safe() {
    use {Autoplay::*, Build::*};
    // Whether 5H goes, with these at home besides 4H.
    for (build, rule, home, goes) in [
        (AlternateColours, None, "4C 4S 4D", false),
        (AlternateColours, OppositeColour, "4C 4S", true),
        (AlternateColours, OppositeColour, "4C 3S 4D", false),
        (AlternateColours, Wide, "4C 4S", true),
        (AlternateColours, Wide, "3C 3S 2D", true),
        (AlternateColours, Wide, "3C 3S AD", false),
        (AlternateColours, Wide, "3C 2S 4D", false),
        (AlternateColours, Eager, "", true),
        (AnySuit, Wide, "4C 4S 4D", true),
        (AnySuit, Wide, "4C 4S 3D", false),
        (AnySuit, OppositeColour, "3C 4S 4D", false),
        (SameSuit, OppositeColour, "", true),
    ] {
        let game = game(|rules| (rules.build, rules.autoplay) = (Some(build), Some(rule)));
        let mut layout = table(&game, &format!("5H | | | | | | 4H {home}"));
        layout.autoplay(&game);
        assert_eq!(layout.is_won(), goes, "{build} {rule} {home}");
    }
    let game = game(|rules| rules.autoplay = Some(OppositeColour));
    let mut layout = table(&game, "3H 2H AH 9C");
    layout.play(&game, "1a".parse().unwrap()).unwrap();
    assert_eq!(layout, table(&game, "3H | | | | | 9C | 2H"));
}

#[test]
fn a_solution_clears_the_columns_and_the_cells() {
    let game = game(|_| {});
    let start = table(&game, "KS | | | | | KH | QS QH");
    let replayed = |words: &str| {
        replay(
            &game,
            &start,
            &words.split(' ').map(|word| word.parse().unwrap()).collect::<Vec<_>>(),
        )
    };
    assert_eq!(replayed("1h ah"), Ok(()));
    assert_eq!([replayed("1h"), replayed("ah")], [const { Err(Rejection::Unfinished) }; 2]);
    assert!(matches!(replayed("1h ah ah"), Err(Rejection::Illegal { number: 3, .. })));
    assert_eq!(replay(&Game::freecell(), &start, &[]), Err(Rejection::OtherGame));
}

#[test]
fn a_card_goes_only_to_its_own_foundation_and_there_is_no_waste() {
    let game = Game::freecell();
    let mut layout = Layout::empty(&game);
    let ace = Card::new(1, Suit::Hearts);
    layout.put(ace, Place::Column(0));
    let to = |suit| layout.check(&game, Move::new(Place::Column(0), Place::Foundation(suit)));
    assert_eq!([to(Suit::Hearts), to(Suit::Clubs)], [Ok(ace), Err(IllegalMove::NotNext(ace))]);
    let from_waste = layout.check(&game, Move::new(Place::Waste, Place::Home));
    assert_eq!(from_waste, Err(IllegalMove::NoSuchPlace(Place::Waste)));
}

#[test]
fn where_only_kings_start_a_column_a_run_has_room_for_one_more_than_the_cells() {
    let game = Game::named("seahaven").unwrap();
    let rules = Open::of(&game).unwrap();
    assert_eq!(rules.longest_run(&rules.empty_board(), Place::Column(0)), 5);
}

#[test]
fn a_move_in_doubt_is_offered_to_the_plain_search() {
    let game = Game::freecell().with_doubts([crate::Doubt::GroupsHome]);
    let mut layout = Layout::empty(&game);
    (1..=2).for_each(|rank| layout.put(Card::new(rank, Suit::Clubs), Place::Column(0)));
    let (rules, board) = Open::of(&game).zip(Open::board(&layout)).unwrap();
    assert!(rules.doubtful_children(game.doubts(), board).iter().any(Board::is_won));
}
