//! The games and rules that a board names in words.

use dealvet_rules::{Dealer, Game, RuleChanges};
use itertools::Itertools;

use crate::board::read;

const GOLF: &str = "golf ranks plain";
const PYRAMID: &str = "pyramid passes 3 win all";
const SPIDER: &str = "spider suits 2";

fn game(asked: &str) -> Game {
    let (mut words, mut rules) = (asked.split(' '), RuleChanges::default());
    let name = words.next().unwrap();
    words.tuples().for_each(|(key, value)| rules.set(key, value).unwrap());
    Game::named_with(name, rules).unwrap()
}

/// Why a board is refused that has these keys, or this line above it. It is empty if it is not.
fn refusal(asked: &str, said: &str) -> String {
    let game = game(asked);
    let mut layout = Dealer::Pcg.deal(&game, 1).unwrap();
    if asked == GOLF {
        layout.play(&game, layout.legal_moves(&game)[0]).unwrap();
    }
    let text = match said.starts_with('"') {
        true => serde_json::to_string(&layout).unwrap().replacen('{', &format!("{{{said}, "), 1),
        false => format!("{said}\n{layout}"),
    };
    let read = read(&game, &text, None).map(|read| assert_eq!(read, layout, "{said}"));
    read.err().map(|error| error.to_string()).unwrap_or_default()
}

#[test]
fn another_game_or_rule_is_refused_by_name() {
    let passed = [
        (GOLF, r#""game": "Golf (ranks wrap)""#, "says ranks wrap"),
        (GOLF, "Game: Relaxed Golf", "says ranks wrap"),
        (GOLF, "Golf (ranks: wrap)", "says ranks wrap"),
        (GOLF, "Dead King Golf", "says ranks dead-king"),
        (GOLF, r#""variant": "wrap""#, "says ranks wrap"),
        (GOLF, r#""mode": "dead-king""#, "says ranks dead-king"),
        (GOLF, r#""game": "Three Peaks""#, "of \"Three Peaks"),
        (GOLF, "Golf (2 passes)", "says passes 2"),
        (GOLF, "Golf (1 redeal)", "says passes 2"),
        (PYRAMID, r#""game": "Pyramid (passes 3, win pyramid)""#, "says win pyramid"),
        (PYRAMID, r#""game": "Relaxed Pyramid""#, "says win pyramid"),
        (PYRAMID, "Pyramid (draw 3)", "says draw 3"),
        (PYRAMID, "Stock: hidden", "says stock hidden"),
        (PYRAMID, r#""rules": {"winPyramidOnly": true}"#, "says win pyramid"),
        (PYRAMID, r#""rules": {"clearAllToWin": false}"#, "clearAllToWin"),
        (PYRAMID, r#""rules": {"moves": "pairs"}"#, "moves"),
        (PYRAMID, r#""winAll": false"#, "winAll"),
        (PYRAMID, r#""dealLimit": 1"#, "dealLimit"),
        (SPIDER, r#""rules": {"allowDealOnEmpty": true}"#, "allowDealOnEmpty"),
        (SPIDER, "Game: Relaxed Spider", "may bear"),
    ]
    .map(|(game, said, cause)| (said, refusal(game, said), cause));
    assert_eq!(passed.iter().filter(|it| !it.1.contains(it.2)).collect_vec(), [&passed[0]; 0]);
}

#[test]
fn what_is_true_of_the_game_or_only_prose_is_let_be() {
    let refused = [
        (GOLF, "Draw: 1\nRedeals: 0"),
        (GOLF, "Golf (ranks plain), deal 5"),
        (GOLF, "# Easier than TriPeaks, with a 3 card run"),
        (GOLF, r#""rules": {"wrap": false, "draw": 1, "columns": 7, "takeBack": false}"#),
        ("golf ranks wrap", "Relaxed Golf"),
        ("golf ranks dead-king", r#""deadKing": true"#),
        (PYRAMID, "Draw: 1"),
        (PYRAMID, "Pyramid (passes 3, win all)"),
        ("pyramid passes 3 win all stock hidden", "Stock: hidden"),
        ("tripeaks", "Three Peaks"),
        ("freecell", "FreeCell turn 2"),
        ("freecell", "# tableau columns\n# one suit is nearly home"),
        ("bakers", "FreeCell deal 617"),
        ("kpat-seahaven", "Seahaven deal 617"),
    ]
    .map(|(game, said)| (said, refusal(game, said)));
    assert_eq!(refused.into_iter().filter(|it| !it.1.is_empty()).collect_vec(), []);
}

#[test]
fn a_board_may_hold_its_games_own_file() {
    for asked in [GOLF, PYRAMID, SPIDER, "tripeaks", "klondike draw 3", "seahaven"] {
        let said = format!(r#""rules": {}"#, serde_json::to_string(&game(asked)).unwrap());
        assert_eq!(refusal(asked, &said), "", "{said}");
    }
}

#[test]
fn a_deck_under_another_games_title_is_refused() {
    let deck = Dealer::Pcg.shuffle(1).unwrap().iter().join(" ");
    for (asked, title) in [
        (PYRAMID, "TriPeaks"),
        (GOLF, "TriPeaks"),
        (GOLF, "Pyramid"),
        (GOLF, "FreeCell"),
        (GOLF, "# TriPeaks deal 5, from my phone"),
        ("freecell", "Klondike (draw 3)"),
    ] {
        let refusal = read(&game(asked), &format!("{title}\n{deck}"), None).expect_err(title);
        assert!(refusal.to_string().contains("says that it is of"), "{title}: {refusal}");
    }
    assert!(read(&game(PYRAMID), &format!("Pyramid\n{deck}"), None).is_ok());
}
