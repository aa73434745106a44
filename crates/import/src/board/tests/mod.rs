mod families;
mod forms;
mod misreadings;
mod stock;
mod titles;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{board_line, dialect};
use dealvet_rules::Dealer;
use dealvet_rules::game::presets;
use forms::{Form, position};

fn deal_one() -> String {
    Dealer::Microsoft.deal(&Game::freecell(), 1).unwrap().to_string()
}

fn error(text: &str) -> BoardError {
    read(&Game::freecell(), text, None).unwrap_err()
}

fn open_games() -> Vec<Game> {
    presets::all().into_iter().map(|(_, game)| game).filter(|it| !it.table().has_stock).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 96,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_position_in_any_form_comes_back_or_is_refused(
        game in 0..open_games().len(),
        seed: u64,
        lowest_home in prop_oneof![Just(0), 0..=13_u8],
        moves in prop_oneof![Just(0), 0..40_usize],
        spelling in 0..4_usize,
    ) {
        let game = open_games().swap_remove(game);
        let layout = position(&game, seed, lowest_home, moves);
        for Form { text, orientation, is_plain } in forms::all(&layout, spelling) {
            for given in [None, Some(orientation)] {
                match read(&game, &text, given) {
                    Ok(read) => prop_assert_eq!(&read, &layout, "{:?}\n{}", given, text),
                    Err(BoardError::RowsOrColumns) => {
                        prop_assert!(given.is_none() && !is_plain, "{text}");
                    }
                    Err(
                        BoardError::UnmarkedColumns(_)
                        | BoardError::UnclearRows
                        | BoardError::Shape(..),
                    ) => {
                        prop_assert!(!is_plain, "{text}");
                    }
                    Err(error) => prop_assert!(false, "{given:?}: {error}\n{text}"),
                }
            }
        }
    }

    #[test]
    fn no_reader_panics_on_arbitrary_bytes(
        bytes: Vec<u8>,
        near in r#"([A2-9TJQK10][CDHS♠]|[-:,;#"\[\]{}.v\t\n ]|  |Freecells:|seed|é|[0-9]{1,3}){0,90}"#,
    ) {
        let game = Game::freecell();
        for text in [String::from_utf8_lossy(&bytes).into_owned(), near] {
            prop_assert!(read(&game, &text, None).is_err());
            prop_assert!(board_line::read(&game, text.as_bytes()).is_err());
            prop_assert!(crate::cardz::read(&text).is_err());
            drop(dialect::play_text(&game, &Layout::dealt(&game, Card::deck()), &text, None));
        }
    }

    #[test]
    fn a_damaged_board_is_refused_or_has_its_cards_where_they_were(
        at in 0..150_usize,
        cut in 0..2_usize,
        insert in "[ -~\t]?|[ ,;|\t]{1,3}",
    ) {
        let mut text = deal_one();
        text.replace_range(at..at + cut, &insert);
        if let Ok(layout) = read(&Game::freecell(), &text, None) {
            prop_assert_eq!(layout.to_string(), deal_one(), "{}", text);
        }
    }
}

#[test]
fn cards_as_objects_and_foundations_by_suit_are_read() {
    let board = |card: &str, home: &str| {
        let text = format!(r#"{{"columns": [[{card}],[],[],[],[],[],[],[]], "home": {home}}}"#);
        read(&Game::freecell(), &text, None)
    };
    let expected = board(r#""KH""#, "[13, 13, 12, 13]").unwrap();
    let home = r#"{"spades": "K", "♥": ["JH", "QH"], "D": "KD", "c": 13}"#;
    for card in
        [r#"{"rank": 13, "suit": "Hearts", "up": true}"#, r#"{"suit": "♥", "value": "king"}"#]
    {
        assert_eq!(board(card, home), Ok(expected.clone()), "{card}");
    }
    for card in [r#"{"rank": 13, "suit": 2}"#, r#"{"rank": 14, "suit": "H"}"#, "{}"] {
        assert!(board(card, home).unwrap_err().to_string().contains("no card has"), "{card}");
    }
}

#[test]
fn errors_name_the_line_and_the_card() {
    let error = |text: String| error(&text).to_string();
    assert_eq!(
        error(deal_one().replace("9H", "JD")),
        "line 3: JD is repeated (it is on line 1 too), and 9H is missing"
    );
    assert!(error(deal_one().replace("9H", "9X")).starts_with("line 3: unknown card \"9X\""));
    assert!(error(deal_one().replace(" TC", "")).starts_with("missing TC"));
    assert!(error(format!("Holding: {}", deal_one())).starts_with("line 1: unknown label"));
}

#[test]
fn a_board_that_reads_both_ways_needs_to_be_told() {
    let text = deal_one().replace(" TC", "").replace("6D 6S", "6D 6S TC");
    assert_eq!(error(&text), BoardError::RowsOrColumns);
    let first_column = |orientation| {
        read(&Game::freecell(), &text, Some(orientation)).unwrap().columns().next().unwrap()[1]
            .to_string()
    };
    assert_eq!([Orientation::Columns, Orientation::Rows].map(first_column), ["KD", "2D"]);
}

#[test]
fn columns_whose_blank_lines_were_lost_are_not_read_as_rows() {
    let text = "Foundations: JC JD KH KS\nKC QD\nKD QC";
    assert_eq!(error(text), BoardError::RowsOrColumns);
    let told = read(&Game::freecell(), text, Some(Orientation::Columns)).unwrap();
    assert_eq!(told.to_string(), "Foundations: JC JD KH KS\n: KC QD\n: KD QC\n:\n:\n:\n:\n:\n:");
    assert_eq!(error("Foundations: JC JD KH KS\nKC\nQD KD QC"), BoardError::UnmarkedColumns(8));
}

#[test]
fn rows_that_do_not_line_up_are_not_read_as_columns() {
    let rows = "Foundations: 9C 9D KH KS\nKC KD\nQD QC\n   JD\nJC\n   TC\n   TD\n-\n-";
    assert_eq!(error(rows), BoardError::OutOfLine(5, "JC".parse().unwrap()));
}

#[test]
fn columns_may_share_a_line_or_be_numbered() {
    let (game, text) = (Game::freecell(), deal_one());
    let numbered = |mark| text.lines().zip(1..).map(move |(line, n)| format!("{n}{mark} {line}"));
    for form in [
        text.replace('\n', " | "),
        serde_json::to_string_pretty(&text.lines().collect_vec()).unwrap(),
        numbered(".").join("\n"),
        format!("1\n{text}"),
        text.lines().enumerate().map(|(n, line)| format!("tableau[{n}] = [{line}]")).join("\n"),
        numbered("").join("\n"),
        numbered(",")
            .map(|line| format!("Column {}", line.replace(' ', ",").replace(",,", ",")))
            .join("\n"),
        format!("Deal #1\n---\n{}", text.replace('\n', " # dealt\n\n")),
    ] {
        assert_eq!(
            crate::board::read_board(&game, &form).map(|read| read.to_string()).ok(),
            Some(text.clone()),
            "{form}"
        );
    }
    assert_eq!(
        error(&numbered(".").collect_vec().iter().rev().join("\n")),
        BoardError::OutOfOrder.on_line(1)
    );
    assert_eq!(error(&text.replace('\n', "\n\n").replace(' ', "\n")), BoardError::Shape(52, 8));
}

#[test]
fn another_games_board_is_not_turned_to_fit() {
    let seahaven = Game::named("seahaven").unwrap();
    let text = Dealer::Pcg.deal(&seahaven, 5).unwrap().to_string();
    assert_eq!(error(&text), BoardError::Shape(10, 8));
    assert!(crate::board::read_board(&seahaven, &text.replace("Freecells: ", "")).is_err());
}

#[test]
fn cards_that_start_at_home_may_be_left_out() {
    let castle = Game::named("beleaguered-castle").unwrap();
    let layout = Dealer::Pcg.deal(&castle, 5).unwrap();
    let deck = Dealer::Pcg.shuffle(5).unwrap().iter().join(" ");
    for text in [layout.columns().map(|cards| cards.iter().join(" ")).join("\n"), deck] {
        assert_eq!(crate::board::read_board(&castle, &text).unwrap(), layout);
    }
}

#[test]
fn foundations_may_be_four_ranks() {
    let read = |home: &str| {
        let columns = r#"[["KS", "QS"], ["KH"], [], [], [], [], [], []]"#;
        let line = format!(r#"{{"id": 1, "columns": {columns}, "foundations": {home}}}"#);
        board_line::read(&Game::freecell(), line.as_bytes())
    };
    assert_eq!(read("[13, 13, 12, 11]").unwrap(), read(r#"["JS", "KC", "KD", "QH"]"#).unwrap());
    assert!(matches!(read("[11, 12, 13, 13]"), Err(BoardError::Piles(_))));
    for home in ["[13, 13, 12]", "[13, 13, 12, 11, 0]", "[14, 13, 12, 11]", r#"[13, 13, 12, "JS"]"#]
    {
        assert_eq!(read(home), Err(BoardError::NotRanks), "{home}");
    }
}

#[test]
fn no_key_that_holds_cards_is_passed_over_in_silence() {
    let read = |rest: &str| {
        let line =
            format!(r#"{{"id": 1, "columns": [["KS"], [], [], [], [], [], [], []], {rest}}}"#);
        board_line::read(&Game::freecell(), line.as_bytes())
            .map(|(_, layout)| layout.cell_cards().len())
    };
    let home = r#""foundations": ["KC", "KD", "QH", "QS"]"#;
    let deck = serde_json::to_string(&Card::deck()[..]).unwrap();
    assert_eq!(read(&format!(r#"{home}, "Free Cells": ["KH"], "deck": {deck}, "day": 3"#)), Ok(1));
    for (rest, key) in
        [(r#""cels": ["KH"]"#, "cels"), (r#""cells": ["KH"], "spare": ["2C"]"#, "spare")]
    {
        assert_eq!(read(&format!("{home}, {rest}")), Err(BoardError::StrayCards(key.to_owned())));
    }
    let stray = read(&format!(r#"{home}, "cell": "KH""#));
    assert_eq!(stray, Err(BoardError::StrayCards("cell".to_owned())));
}
