use dealvet_rules::{Dealer, Game, Layout, RuleChanges};
use itertools::Itertools;

use crate::board::{BoardError, read};

fn dealt() -> (Game, Layout) {
    let mut changes = RuleChanges::default();
    changes.passes = Some(Some(3));
    let game = Game::klondike(3).unwrap().with_rules(changes).unwrap();
    (game.clone(), Dealer::Pcg.deal(&game, 1).unwrap())
}

#[test]
fn a_fresh_deal_needs_no_marks() {
    let (game, layout) = dealt();
    let (text, stock) = (layout.to_string(), layout.stock().iter().join(", "));
    let card = |cards: &[_], row| cards.get(row).map_or("  ".to_owned(), ToString::to_string);
    let rows = (0..7).map(|row| layout.columns().map(|it| card(it, row)).join(" ")).join("\n");
    for text in [
        text.replace(['<', '>'], "").to_lowercase(),
        format!("My deal\r\n\r\n{}", text.replace("Stock", "TALON").replace('\n', "\r\n")),
        text.replace("Stock:", "# Stock: next card first\n# Pass: 2\nstock"),
        text.replace("Stock: ", "Stock,").replace(' ', ","),
        format!("{rows}\nstock: [{stock}]"),
        format!("stock = [{stock}]\n{rows}"),
        format!("{rows}\nStock:\n{}", stock.replace(", ", "\n")),
        Dealer::Pcg.shuffle(1).unwrap().iter().join(" "),
    ] {
        assert_eq!(read(&game, &text, None).as_ref(), Ok(&layout), "{text}");
    }
}

#[test]
fn what_would_be_a_guess_is_refused() {
    let (game, layout) = dealt();
    let unmarked = "Foundations: KC KD JH JS\nStock: QS\n: KS QH\n: KH\n:\n:\n:\n:\n:";
    assert_eq!(read(&game, unmarked, None), Err(BoardError::UnmarkedFaceDown));
    let foreign = serde_json::to_string(&layout).unwrap().replace("columns", "tableau");
    assert_eq!(read(&game, &foreign, None), Err(BoardError::UnclearOrder));
    let as_freecell = read(&Game::freecell(), &layout.to_string(), None).unwrap_err();
    assert!(as_freecell.to_string().contains("this game has none"), "{as_freecell}");

    // Rows that have lost their indents have the heights of columns in mirror order.
    let row = |row| layout.columns().filter_map(|cards| cards.get(row)).join(" ");
    let stock = layout.stock().iter().join(" ");
    assert!(read(&game, &format!("Stock: {stock}\n{}", (0..7).map(row).join("\n")), None).is_err());
}

#[test]
fn a_pass_is_read_or_refused_however_it_is_written() {
    let (game, layout) = dealt();
    let pass = |text: String| read(&game, &text, None).map(|it| it.named_piles().pass().unwrap());
    for line in ["Pass 2", "pass = 2", "PASS,2", "Current pass: 2", "Score: 5 Pass: 2 Time: 0:30"] {
        assert_eq!(pass(format!("{line}\n{layout}")), Ok(2), "{line}");
    }
    for line in ["Passes: 2", "Redeals left: 0", "Pass: 2\nPass: 3", "Pass 2 of 4", "Pass: two"] {
        assert!(matches!(pass(format!("{line}\n{layout}")), Err(BoardError::OnLine(..))), "{line}");
    }
    let json = serde_json::to_string(&layout).unwrap();
    assert_eq!(pass(json.replacen('{', r#"{"Pass": 2, "#, 1)), Ok(2));
}

/// The rest of a board whose first column has a queen on a king, which may lie either way up.
const ENDGAME: &str = r#""stock": ["QS"], "foundations": [13, 13, 11, 11], "pass": 1"#;

fn endgame(first_column: &str, rest: &str) -> Result<Layout, BoardError> {
    let columns = format!(r#"[{first_column}, ["KH"], [], [], [], [], []]"#);
    read(&dealt().0, &format!(r#"{{"columns": {columns}, {ENDGAME}{rest}}}"#), None)
}

#[test]
fn every_mark_and_count_of_faces_is_used() {
    let plain = r#"["KS", "QH"]"#;
    let [shown, hidden] =
        [0, 1].map(|it| endgame(plain, &format!(r#","hidden":[{it},0,0,0,0,0,0]"#)));
    assert!(shown.is_ok() && hidden.is_ok() && shown != hidden);
    assert_eq!(endgame(plain, r#", "faceUpCounts": [2, 1, 0, 0, 0, 0, 0]"#), shown);
    assert_eq!(endgame(r#"{"cards": ["KS", "QH"], "faceUpCount": 1}"#, ""), hidden);
    for column in [
        r#"["Ks", "QH"]"#,
        r#"["-KS", "QH"]"#,
        r#"["QH", "-KS"]"#,
        r#""<KS> QH""#,
        r#"[{"card": "KS", "isFaceUp": false}, "QH"]"#,
        r#"[{"rank": 13, "suit": "S", "face_down": true}, "QH"]"#,
        r#"{"hidden": ["KS"], "visible": ["QH"]}"#,
    ] {
        assert_eq!(endgame(column, ""), hidden, "{column}");
    }
    assert_eq!(endgame(plain, ""), Err(BoardError::UnmarkedFaceDown));
    assert_eq!(endgame(r#"["ks", "qh"]"#, ""), Err(BoardError::UnmarkedFaceDown));
    assert_eq!(endgame(r#"["-KS", "-QH"]"#, ""), Err(BoardError::StrayFaceDown));
    let both = endgame(r#"["-KS", "QH"]"#, r#", "hidden": [0, 0, 0, 0, 0, 0, 0]"#);
    assert_eq!(both, Err(BoardError::FacesDiffer));
}

#[test]
fn what_a_board_says_of_the_rules_must_hold() {
    let (game, layout) = dealt();
    let json = serde_json::to_string(&layout).unwrap();
    let saying = |said: &str| match said.starts_with('"') {
        true => read(&game, &json.replacen('{', &format!("{{{said}, "), 1), None),
        false => read(&game, &format!("{said}\n{layout}"), None),
    };
    for harmless in [
        "Klondike, draw 3, game 7",
        "Draw: three\nRedeals: 2\nMoves: 3   Time: 0:12",
        r#""drawCount": 3, "maxPasses": 3, "takeBack": false, "game": "Klondike""#,
        r#""timer": 3, "title": "x", "level": 2, "meta": {"flibber": 1}, "moves": [], "won": false"#,
    ] {
        assert_eq!(saying(harmless).as_ref(), Ok(&layout), "{harmless}");
    }
    for (said, named) in [
        ("Klondike (draw 1)", "draw 1"),
        ("Draw 1", "draw 1"),
        ("Score: 5, Redeals: 0", "Redeals"),
        ("Unlimited passes", "passes unlimited"),
        ("Take back: yes", "Take back"),
        ("Game: Yukon", "Yukon"),
        ("Waste: 7X", "7X"),
        (r#""settings": {"draw_mode": "DRAW_ONE"}"#, "draw_mode"),
        (r#""meta": {"drawCount": 1}"#, "drawCount"),
        (r#""passes": null"#, "passes unlimited"),
        (r#""stockIndex": 3"#, "stockIndex"),
        (r#""scoring": "vegas""#, "scoring"),
        (r#""flibber": true"#, "flibber"),
        (r#""Talon": []"#, "talon"),
        (r#""hidden": [0, null, 2, 3, 4, 5, 6]"#, "hidden"),
        (r#""waste": [7]"#, "waste"),
    ] {
        let refusal = saying(said).expect_err(said).to_string();
        assert!(refusal.contains(named), "{said}: {refusal}");
    }
}

#[test]
fn a_count_of_passes_does_not_say_which_this_is() {
    let (game, mut layout) = dealt();
    layout.play(&game, "s".parse().unwrap()).unwrap();
    let json = serde_json::to_string(&layout).unwrap().replace(r#""pass":1"#, r#""redeals":2"#);
    assert_eq!(read(&game, &json, None), Err(BoardError::NoPass));
}

#[test]
fn json_may_lie_in_a_code_fence_or_in_source() {
    let (game, layout) = dealt();
    let json = serde_json::to_string_pretty(&layout).unwrap();
    for text in [
        format!("My deal:\n```json\n{json}\n```\n"),
        format!("const deal = {};", json.replace('"', "'").replace("'stock'", "stock")),
        format!(r#"{{"version": 2, "state": {json}}}"#),
    ] {
        assert_eq!(read(&game, &text, None).as_ref(), Ok(&layout), "{text}");
    }
}
