use crate::IllegalMove::{self, *};
use crate::{Card, Game, Layout, Piles, RuleChanges, Solution};

fn game(rules: &str) -> Game {
    let mut changes = RuleChanges::default();
    for (rule, value) in rules.split(", ").filter_map(|rule| rule.split_once(' ')) {
        changes.set(rule, value).unwrap();
    }
    Game::named_with("pyramid", changes).unwrap()
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

/// KS lies under 6C and 2D, and 6C under 7H.
fn piles() -> Piles {
    let row = |cards: &str| cards.split(' ').map(|it| it.parse().ok()).collect();
    let mut rows = Vec::from(["KS", "6C 2D", "7H - -"].map(row));
    rows.extend((4..=7).map(|places| vec![None; places]));
    let stock = Some(["JS", "6D", "7S", "5C", "8C"].map(card).to_vec());
    Piles { rows, stock, ..Piles::default() }
}

fn after(rules: &str, moves: &str) -> Result<Layout, IllegalMove> {
    let game = game(rules);
    let mut layout = piles().into_layout(&game).unwrap();
    moves.split_whitespace().try_for_each(|word| layout.play(&game, word.parse().unwrap()))?;
    Ok(layout)
}

#[test]
fn each_illegal_move_is_refused_for_its_own_reason() {
    for (moves, fault) in [
        ("KS", Covered(card("KS"), card("6C"))),
        ("7H+6C", Covered(card("6C"), card("7H"))),
        ("7H+6D", NotFree(card("6D"))),
        ("s s JS+2D", NotFree(card("JS"))),
        ("JS+2D JS+2D", NotFree(card("JS"))),
        ("7H+2D", Forbidden("a pair's ranks must add up to 13")),
        ("7H", Forbidden("only a king leaves alone")),
        (&"s ".repeat(12), NoPassLeft),
    ] {
        assert_eq!(after("passes 2, win all", moves), Err(fault), "{moves}");
    }
}

#[test]
fn each_rule_allows_what_it_says() {
    let is_won = |rules: &str, moves: &str| after(rules, moves).map(|layout| layout.is_won());
    let cleared = "2D+JS 7H+6D 6C+7S KS";
    assert_eq!(is_won("passes 1, win pyramid", cleared), Ok(true));
    assert_eq!(is_won("passes 1, win all", cleared), Ok(false));
    assert_eq!(is_won("passes 1, win all", &format!("{cleared} s 8C+5C")), Ok(true));
    let hidden = "passes unlimited, win pyramid, stock hidden";
    assert_eq!(is_won(hidden, "2D+JS"), Err(NotFree(card("JS"))));
    assert_eq!(is_won(hidden, "s s s s s s s 2D+JS"), Ok(false));
    let covering = "passes 1, win pyramid, covering_pair on";
    assert_eq!(is_won(covering, "6C+7H 2D+JS KS"), Ok(true));
    assert_eq!(is_won(covering, "s s 6C+7S"), Err(Covered(card("6C"), card("7H"))));
}

#[test]
fn a_board_for_one_way_of_winning_is_no_board_for_the_other() {
    let start = after("passes 1, win pyramid", "2D+JS 7H+6D 6C+7S KS").unwrap();
    assert!(Solution::check(&game("passes 1, win all"), &start, Vec::new()).is_err());
}

#[test]
fn cards_must_have_left_in_pairs_and_from_the_top() {
    let refusal = |change: fn(&mut Piles)| {
        let mut piles = piles();
        change(&mut piles);
        piles.into_layout(&game("passes 1, win all")).unwrap_err().to_string()
    };
    assert!(refusal(|it| it.stock.as_mut().unwrap().truncate(4)).contains("missing"));
    assert!(refusal(|it| it.rows[0][0] = None).contains("gone from under 6C"));
    assert!(refusal(|it| _ = it.rows.pop()).contains("rows of 1, 2, 3"));
    assert!(refusal(|it| it.pass = Some(2)).contains("pass 2"));
}
