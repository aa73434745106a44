use super::*;

fn stated(name: &str, value: &str) -> String {
    Rule::stated(name, value).map_or("unclear".to_owned(), |rules| rules.iter().join(", "))
}

#[test]
fn a_name_means_the_same_however_it_is_spelt() {
    for (term, names) in [
        (Term::Columns, "columns,Tableau Piles,CASCADES"),
        (Term::Stock, "Stock,draw_pile,stockPile,stock cards"),
        (Term::FaceUp, "faceUp,isFaceUp,face_up_counts"),
        (Term::Rule("draw"), "Draw,drawCount,DRAWCOUNT,draw-mode,cardsPerDraw"),
        (Term::Unclear, "redealsLeft,passes_used,stockIndex,movesFromFoundation,passCount"),
        (Term::Aside, "title,elapsedTime,drawSound,rulesVersion,moveCount,winRate"),
        (Term::Unknown, "password,flibber"),
    ] {
        names.split(',').for_each(|name| assert_eq!(Term::of(name), term, "{name}"));
    }
}

#[test]
fn a_rule_comes_out_as_a_game_file_has_it() {
    for (name, value, rules) in [
        ("drawCount", "3", "draw 3"),
        ("drawMode", "DRAW_THREE", "draw 3"),
        ("drawThree", "true", "draw 3"),
        ("drawThree", "false", "unclear"),
        ("draw3", "false", "unclear"),
        ("Redeals", "2", "passes 3"),
        ("redeals", "none", "passes 1"),
        ("maxRedeals", "-1", "passes unlimited"),
        ("passes", "null", "passes unlimited"),
        ("numSuits", "two", "suits 2"),
        ("wrapAround", "True", "ranks wrap"),
        ("ranks", "Dead King", "ranks dead-king"),
        ("freeCells", "2", "cells 2"),
        ("variant", "klondike-turn3", "draw 3"),
        ("scoring", "Vegas", "unclear"),
        ("win", "true", ""),
        ("win", "all", "win all"),
        ("timer", "3", ""),
    ] {
        assert_eq!(stated(name, value), rules, "{name}: {value}");
    }
}

#[test]
fn a_title_may_hold_counts() {
    for (title, rules) in [
        ("Klondike (draw 3, passes 2)", "draw 3, passes 2"),
        ("SOLVED_SEEDS_DRAW_1", "draw 1"),
        ("Draw 3 passes 2", "draw 3, passes 2"),
        ("spider2Suits", "suits 2"),
        ("Three-card Klondike, no redeals", "draw 3, passes 1"),
        ("FreeCell game 3, turn 17", ""),
    ] {
        assert_eq!(Rule::in_title(title).iter().join(", "), rules, "{title}");
    }
}

#[test]
fn every_rule_is_read_as_a_games_name_has_it() {
    for rule in game::RULES {
        let values = match &rule.values {
            game::Values::Switch => vec!["on".to_owned(), "off".to_owned()],
            game::Values::Words(words) => words.iter().map(ToString::to_string).collect(),
            game::Values::Count(range) => range.clone().map(|it| it.to_string()).collect(),
            game::Values::Limit => vec!["12".to_owned(), "unlimited".to_owned()],
        };
        for value in values {
            let name = format!("Mine ({} {value})", rule.word);
            assert_eq!(Rule::in_title(&name), [Rule::new(rule.key, &value)], "{name}");
        }
    }
}

#[test]
fn a_rule_holds_only_in_a_game_that_has_it() {
    let game = Game::klondike(3).unwrap();
    let holds = |name, value, game| {
        let rule = Rule::stated(name, value).unwrap().remove(0);
        Rule::value_of(rule.name, game) == Some(rule.value)
    };
    assert!(holds("draw", "3", &game) && holds("redeals", "unlimited", &game));
    assert!(holds("takeBack", "no", &game) && holds("build", "alternate_colors", &game));
    assert!(!holds("draw", "1", &game) && !holds("passes", "3", &game));
    assert!(!holds("draw", "3", &Game::freecell()));
}
