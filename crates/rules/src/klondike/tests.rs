use itertools::Itertools;

use crate::IllegalMove::*;
use crate::{Autoplay, Card, Dealer, Game, IllegalMove, Key, Layout, Place, RuleChanges};

fn game(draw: u8, change: fn(&mut RuleChanges)) -> Game {
    let mut changes = RuleChanges::default();
    change(&mut changes);
    Game::klondike(draw).unwrap().with_rules(changes).unwrap()
}

/// PySolFC's deal 1. Its columns end in QH TS 5C 4C 3C AH AS, and its stock starts 4H AC 4D 7S.
fn after(game: &Game, moves: &str) -> Result<Layout, IllegalMove> {
    let mut layout = Dealer::Pysolfc.deal(game, 1).unwrap();
    layout.autoplay(game);
    moves.split_whitespace().try_for_each(|word| layout.play(game, word.parse().unwrap()))?;
    Ok(layout)
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

#[test]
fn three_are_turned_at_a_time_and_come_round_in_the_same_order() {
    let game = game(3, |_| ());
    let top = |moves: &str| after(&game, moves).unwrap().top(Place::Waste);
    assert_eq!((top("s"), top("s s")), (Some(card("4D")), Some(card("TD"))));
    let key = |turns| Key::of(&game, &after(&game, &"s ".repeat(turns)).unwrap());
    assert_eq!(key(9), key(0));
    // With 4D gone, the last packet has two cards.
    assert_eq!(top("s w3"), Some(card("AC")));
    assert_eq!(top(&format!("s w3 {}", "s ".repeat(9))), Some(card("7S")));
    assert_eq!(top(&format!("s w3 {}", "s ".repeat(16))), Some(card("6H")));
}

#[test]
fn with_no_limit_the_pass_says_only_whether_the_stock_has_been_seen() {
    let game = game(3, |_| ());
    let pass = |turns| after(&game, &"s ".repeat(turns)).unwrap().named_piles().pass();
    assert_eq!([8, 9, 18].map(pass), [1, 2, 2].map(Some));
}

#[test]
fn a_game_may_turn_the_stock_whenever_the_waste_is_empty() {
    let game = game(1, |it| it.auto_turn = Some(true));
    let top = |moves: &str| after(&game, moves).unwrap().top(Place::Waste);
    assert_eq!([top(""), top("w3"), top("w3 wh")], ["4H", "AC", "4D"].map(|it| Some(card(it))));
    assert_eq!(top(&"s ".repeat(24)), Some(card("4H")));
}

#[test]
fn the_last_pass_is_the_last() {
    let game = game(3, |it| it.passes = Some(Some(2)));
    assert_eq!(after(&game, &"s ".repeat(17)).unwrap().named_piles().pass(), Some(2));
    assert_eq!(after(&game, &"s ".repeat(18)), Err(NoPassLeft));
}

#[test]
fn each_illegal_move_is_refused_for_its_own_reason() {
    let column = Place::Column;
    for (moves, fault) in [
        ("wh", NothingThere(Place::Waste)),
        ("s wh", NotNext(card("4H"))),
        ("s w4", DoesNotFit(card("4H"), card("4C"))),
        ("s w3v2", RunOffColumns),
        ("s ws", OnlyTurned),
        ("s3", OnlyTurned),
        ("43", DoesNotFit(card("4C"), card("5C"))),
        ("33", GoesNowhere(column(2))),
        ("21v2", TooFewFaceUp(column(1), 2)),
        ("21v0", TooFewFaceUp(column(1), 0)),
        ("18", NoSuchPlace(column(7))),
        ("1a", NoSuchPlace(Place::Cell(0))),
        ("6h h4h", FromHome),
    ] {
        assert_eq!(after(&game(1, |_| ()), moves), Err(fault), "{moves}");
    }
}

#[test]
fn an_uncovered_card_turns_up_and_only_a_king_fills_a_space() {
    let game = game(1, |it| it.take_back = Some(true));
    let mut layout = after(&game, "7h 6h 76 s w3 53").unwrap();
    assert_eq!(layout.named_piles().hidden(), [0, 1, 2, 3, 3, 4, 4]);
    assert_eq!(layout.face_up(Place::Column(2)).unwrap().iter().join(" "), "5C 4H 3C");
    layout.play(&game, "15".parse().unwrap()).unwrap();
    assert_eq!(layout.check(&game, "h1s".parse().unwrap()), Err(NotAKing(card("AS"))));
    assert_eq!(layout.check(&game, "12".parse().unwrap()), Err(NothingThere(Place::Column(0))));
    assert_eq!(layout.check(&game, "51v2".parse().unwrap()), Ok(card("KS")));
    assert!(layout.legal_moves(&game).contains(&"51v2".parse().unwrap()));
    let key = Key::of(&game, &layout);
    assert_eq!(Key::of(&game, &key.layout(&game)), key);
}

#[test]
fn autoplay_takes_from_the_waste_too() {
    let layout = after(&game(1, |it| it.autoplay = Some(Autoplay::Wide)), "s s").unwrap();
    assert_eq!(layout.home_cards(), ["AC", "AH", "AS"].map(card));
}
