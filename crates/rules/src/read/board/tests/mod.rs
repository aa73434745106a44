use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Dealer;
use crate::game::presets;
use crate::read::{board_line, notation};

fn deal_one() -> String {
    Dealer::Microsoft.deal(&Game::freecell(), 1).unwrap().to_string()
}

fn error(text: &str) -> String {
    Layout::parse(&Game::freecell(), text).unwrap_err().to_string()
}

/// A deal, some moves in.
fn position(game: &Game, seed: u64, moves: usize) -> Layout {
    let mut layout = Dealer::Pcg.deal(game, seed.into()).unwrap();
    for turn in 0..moves {
        let legal = layout.legal_moves(game);
        let home = legal.iter().find(|step| step.to == Place::Home);
        if let Some(&step) = home.or(legal.iter().rev().cycle().nth(turn % 3)) {
            layout.play(game, step).unwrap();
        }
    }
    layout
}

fn spelt(card: Card, spelling: usize) -> String {
    let (text, suit) = (card.to_string(), card.suit() as usize);
    match spelling {
        0 => text.to_lowercase(),
        1 => text.replace('T', "10"),
        2 => format!("{}{}", &text[1..], card.rank()),
        _ => format!("{}{}", &text[..1], ["♣️", "♦", "♡", "♠️"][suit]),
    }
}

fn as_printed_rows(layout: &Layout, spelling: usize, separator: &str) -> String {
    let field = |card: Option<&Card>| {
        let text = card.map_or(String::new(), |&card| spelt(card, spelling));
        let padding =
            if separator == " " { 3 - text.replace('\u{fe0f}', "").chars().count() } else { 0 };
        text + &" ".repeat(padding)
    };
    let height = layout.columns().map(<[_]>::len).max().unwrap_or(0);
    let rows = (0..height)
        .map(|row| layout.columns().map(|column| field(column.get(row))).join(separator));
    let labelled = layout.to_string();
    labelled
        .lines()
        .take_while(|line| line.starts_with('F'))
        .map(str::to_owned)
        .chain(rows)
        .join("\n")
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn printed_boards_read_back(
        game in 0..4_usize,
        seed: u64,
        moves in 0..70_usize,
        spelling in 0..4_usize,
        separator in "[ \t,]",
    ) {
        let game = presets::all()[game].1.clone();
        let layout = position(&game, seed, moves);
        for (text, orientation) in [
            (layout.describe(|card| spelt(card, spelling)), Orientation::Columns),
            (as_printed_rows(&layout, spelling, &separator), Orientation::Rows),
        ] {
            prop_assert_eq!(&read(&game, &text, Some(orientation)).unwrap(), &layout, "{}", text);
            match read(&game, &text, None) {
                Ok(unaided) => prop_assert_eq!(&unaided, &layout, "{}", text),
                Err(error) => prop_assert!(error.to_string().contains("--layout"), "{error}\n{text}"),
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
            prop_assert!(Game::from_cardz(&text).is_err());
            drop(notation::words(&text));
        }
    }

    #[test]
    fn a_damaged_board_is_refused_or_has_every_card(
        at in 0..150_usize,
        cut in 0..4_usize,
        insert in "[ -~\t\n]{0,4}",
    ) {
        let mut text = deal_one();
        text.replace_range(at..at + cut, &insert);
        if let Ok(layout) = Layout::parse(&Game::freecell(), &text) {
            let cards = layout.columns().flatten().copied().chain(layout.cell_cards());
            prop_assert_eq!(cards.sorted().collect_vec(), Card::deck());
        }
    }
}

#[test]
fn errors_name_the_line_and_the_card() {
    assert_eq!(
        error(&deal_one().replace("9H", "JD")),
        "line 3: JD is repeated (it is on line 1 too), and 9H is missing"
    );
    assert!(error(&deal_one().replace("9H", "9X")).starts_with("line 3: unknown card \"9X\""));
    assert!(error(&deal_one().replace(" TC", "")).starts_with("missing TC"));
}

#[test]
fn a_board_that_reads_both_ways_needs_the_flag() {
    let text = deal_one().replace(" TC", "").replace("6D 6S", "6D 6S TC");
    assert!(error(&text).contains("--layout rows or --layout columns"));
    let first_column = |orientation| {
        read(&Game::freecell(), &text, Some(orientation)).unwrap().columns[0][1].to_string()
    };
    assert_eq!([Orientation::Columns, Orientation::Rows].map(first_column), ["KD", "2D"]);
}

#[test]
fn columns_may_share_a_line_or_be_numbered() {
    let (game, text) = (Game::freecell(), deal_one());
    let numbered = text.lines().zip(1..).map(|(line, number)| format!("{number}. {line}"));
    for form in [
        text.replace('\n', " | "),
        serde_json::to_string(&text.lines().collect_vec()).unwrap(),
        numbered.clone().join("\n"),
    ] {
        assert_eq!(Layout::parse(&game, &form).unwrap().to_string(), text, "{form}");
    }
    assert!(error(&numbered.collect_vec().iter().rev().join("\n")).contains("out of order"));
    assert!(error(&text.replace('\n', "\n\n").replace(' ', "\n")).contains("--layout"));
}

#[test]
fn another_games_board_is_not_turned_to_fit() {
    let seahaven = Game::named("seahaven").unwrap();
    let text = Dealer::Pcg.deal(&seahaven, 5).unwrap().to_string();
    assert!(error(&text).contains("check --game"));
    assert!(Layout::parse(&seahaven, &text.replace("Freecells: ", "")).is_err());
}
