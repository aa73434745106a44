//! Boards that would still be positions if they were read wrongly.

use dealvet_rules::{Game, Piles};
use itertools::Itertools;

use super::families::{dealt, game};
use crate::board::{BoardError, read};

const FIVE_EMPTY: &str = ":\n:\n:\n:\n:";

fn refusal(name: &str, text: &str) -> String {
    read(&game(name), text, None).expect_err(text).to_string()
}

#[test]
fn a_pile_does_not_swallow_the_tableau() {
    for (draw, tableau) in [(3, "TS\n<QS> JS\n"), (1, "<TS> <QS> JS\n")] {
        let text = format!("Foundations: KC KD KH 9S\nStock: KS\n{tableau}");
        let fault = read(&Game::klondike(draw).unwrap(), &text, None).unwrap_err();
        assert!(fault.is_ambiguity(), "{fault}");
    }
    let (golf, layout) = dealt("golf");
    let dashes = read(&golf, "Waste: 4D\nStock: 2C\n9C JD\nKH 5H\nQS\n-\n-\n-\n-\n", None);
    assert_eq!(
        dashes.unwrap().to_string(),
        "Stock: 2C\nWaste: 4D\n: 9C JD\n: KH 5H\n: QS\n:\n:\n:\n:"
    );
    assert_eq!(read(&golf, "Waste: 4D\nStock: 2C\n", None), Err(BoardError::UnmarkedColumns(7)));

    let mut lines = layout.to_string().lines().map(str::to_owned).collect_vec();
    let moved = lines[3].split_off(11);
    lines[2] += &moved;
    assert!(refusal("golf", &lines.join("\n")).contains("more than the 5 cards"));
}

#[test]
fn a_wrapped_stock_is_not_read_as_rows() {
    let (game, layout) = dealt("spider");
    let stock = layout.stock().chunks(10).map(|cards| cards.iter().join(" ")).join("\n");
    let row = |depth| layout.columns().filter_map(|cards| cards.get(depth)).join(" ");
    let rows = (0..6).map(row).join("\n");
    let columns = layout.columns().map(|cards| cards.iter().join(" ")).join("\n");
    let hidden = format!("Hidden: {}\n", layout.columns().map(|it| it.len() - 1).join(" "));
    for head in [&*hidden, ""] {
        for tableau in [format!("\n{rows}"), format!("\n{columns}"), columns.clone()] {
            let text = format!("{head}Stock: {stock}\n{tableau}");
            assert_eq!(read(&game, &text, None).as_ref(), Ok(&layout), "{text}");
        }
    }
    // This is also the board after four more rows have been dealt.
    let unparted = format!("{hidden}Stock: {stock}\n{rows}");
    assert_eq!(read(&game, &unparted, None), Err(BoardError::UnclearEnd));
}

#[test]
fn marks_for_unknown_cards_are_refused_by_name() {
    let is_named = |name: &str, text: String, mark: &str| {
        let refusal = refusal(name, &text);
        assert!(
            refusal.contains(&format!("\"{mark}\"; dealvet needs to know")),
            "{text}\n{refusal}"
        );
    };
    let golf = format!("Waste: 4D\nStock: 2C\n: 5H\n: 6C\n{FIVE_EMPTY}");
    for mark in ["XX", "**", "##", "[]", "x", "...", "-"] {
        for card in ["4D", "2C", "5H"] {
            is_named("golf", golf.replace(card, &format!("{mark} {card}")), mark);
            is_named("golf", golf.replace(card, &format!("{card} {mark} {mark}")), mark);
        }
    }
    is_named("golf", golf.replace("2C", "XX"), "XX");
    for empty in ["-", "[]", "none"] {
        assert_eq!(read(&game("golf"), &golf.replace("2C", empty), None).unwrap().stock(), []);
    }
    let json = serde_json::to_string(&read(&game("golf"), &golf, None).unwrap()).unwrap();
    for (mark, card) in
        [r#""XX""#, "null", r#""""#].into_iter().cartesian_product(["4D", "2C", "5H"])
    {
        is_named("golf", json.replace(&format!("\"{card}\""), mark), mark.trim_matches('"'));
    }
    for name in ["tripeaks", "pyramid"] {
        let layout = dealt(name).1;
        for card in [Piles::from(&layout).rows[0][0].unwrap(), layout.stock()[0]] {
            for text in [layout.to_string(), serde_json::to_string(&layout).unwrap()] {
                is_named(name, text.replace(&card.to_string(), "XX"), "XX");
            }
        }
    }
}

#[test]
fn a_mistyped_card_is_not_passed_over_where_cards_may_be_gone() {
    let board = |line: &str| format!("Waste: 4D\nStock: KD\n{line}\n: 5H\n: 6C\n{FIVE_EMPTY}");
    for line in ["1OS", "4 S", "4S7H", "Stock: 4 S", "four of spades"] {
        assert!(refusal("golf", &board(line)).starts_with("line 3: unknown card"), "{line}");
    }
    for line in ["Deal 7", "Score: 10", "# to do", "## My game", "123456"] {
        assert_eq!(
            read(&game("golf"), &board(line), None).map(|it| it.stock().len()),
            Ok(1),
            "{line}"
        );
    }
}

#[test]
fn a_staggered_spreadsheet_is_read_only_while_its_rows_are_full() {
    let (game, layout) = dealt("pyramid");
    let row = |row: &Vec<_>| ",".repeat(7 - row.len()) + &row.iter().flatten().join(",,");
    let rows = Piles::from(&layout).rows.iter().map(row).join("\n");
    let text = format!("Stock: {}\n{rows}", layout.stock().iter().join(" "));
    assert_eq!(read(&game, &text, None).as_ref(), Ok(&layout));
    for padding in ["", ",,,,,,"] {
        let played = text[..text.len() - 3 * ",,7H".len()].to_owned() + padding;
        assert_eq!(read(&game, &played, None), Err(BoardError::Staggered.on_line(8)));
    }
}

#[test]
fn a_waste_that_is_partly_given_is_named_as_the_cause() {
    let refusal = refusal("golf", &format!("Waste: 4D 9D\nStock:\n: 5H\n: 6C\n{FIVE_EMPTY}"));
    assert!(refusal.contains("only partly given"), "{refusal}");
}

#[test]
fn a_won_board_comes_back() {
    let gone = |rows: &[usize]| rows.iter().map(|&it| vec!["-"; it].join(" ")).join("\n");
    for (name, text) in [
        ("golf", format!("Stock:\nWaste: 4D\n:\n:\n{FIVE_EMPTY}")),
        ("tripeaks", format!("Stock: 2C\nWaste: 4D\n{}", gone(&[3, 6, 9, 10]))),
        ("pyramid", format!("Stock:\n{}", gone(&[1, 2, 3, 4, 5, 6, 7]))),
        ("spider", format!("Stock:\n{FIVE_EMPTY}\n{FIVE_EMPTY}")),
        ("klondike", format!("Foundations: KC KD KH KS\nStock:\n:\n:\n{FIVE_EMPTY}")),
    ] {
        let won = read(&game(name), &text, None).expect(name);
        assert!(won.named_piles().is_won(), "{name}");
        for text in [won.to_string(), serde_json::to_string(&won).unwrap()] {
            assert_eq!(read(&game(name), &text, None).as_ref(), Ok(&won), "{text}");
        }
    }
}
