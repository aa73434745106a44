use crate::IllegalMove::{self, *};
use crate::{Card, Dealer, Game, Layout, Piles, Place, RuleChanges};

fn game(name: &str, rules: &[(&str, &str)]) -> Game {
    let mut changes = RuleChanges::default();
    rules.iter().for_each(|(rule, value)| changes.set(rule, value).unwrap());
    Game::named_with(name, changes).unwrap()
}

/// In PySolFC's Golf deal 1, the columns end in 4H AC 4D 7S 3S TD 4S, the waste is TH, and the stock
/// starts 8H 2C JH.
fn after(game: &Game, moves: &str) -> Result<Layout, IllegalMove> {
    let mut layout = Dealer::Pysolfc.deal(game, 1).unwrap();
    moves.split_whitespace().try_for_each(|word| layout.play(game, word.parse().unwrap()))?;
    Ok(layout)
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

#[test]
fn each_illegal_move_is_refused_for_its_own_reason() {
    let golf = game("golf", &[("ranks", "plain")]);
    assert_eq!(after(&golf, "s 7S s 3S 4H").unwrap().top(Place::Waste), Some(card("4H")));
    for (moves, fault) in [
        ("TD", DoesNotFit(card("TD"), card("TH"))),
        ("s s AH", Covered(card("AH"), card("AC"))),
        ("8H", NotFree(card("8H"))),
        (&"s ".repeat(17), NoPassLeft),
    ] {
        assert_eq!(after(&golf, moves), Err(fault), "{moves}");
    }
    for other_form in ["1w", "s 7S+4H"] {
        assert!(matches!(after(&golf, other_form), Err(Forbidden(_))));
    }
}

#[test]
fn kings_take_what_the_rule_says() {
    for (ranks, fitting) in [("plain", "QK KQ"), ("wrap", "QK KQ AK KA"), ("dead-king", "KQ")] {
        let rules =
            *<super::Golf as crate::Member>::of(&game("golf", &[("ranks", ranks)])).unwrap();
        for pair in ["QK", "KQ", "AK", "KA", "KK", "JK"] {
            let [played, top] = [0, 1].map(|at| card(&format!("{}S", &pair[at..=at])));
            assert_eq!(rules.fits(played, top), fitting.contains(pair), "{ranks} {pair}");
        }
    }
}

#[test]
fn a_free_start_leaves_the_wastes_card_on_the_stock() {
    let free = game("golf", &[("ranks", "plain"), ("first", "free")]);
    assert_eq!(after(&free, "").unwrap().stock()[0], card("TH"));
    assert_eq!(after(&free, "AC 7S"), Err(DoesNotFit(card("7S"), card("AC"))));
    let dealt = game("golf", &[("ranks", "plain")]);
    let board = Piles::from(&after(&free, "").unwrap()).into_layout(&dealt).unwrap();
    assert_eq!(board.check(&dealt, "AC".parse().unwrap()), Err(NothingThere(Place::Waste)));
}

#[test]
fn a_peak_is_uncovered_by_the_two_cards_on_it() {
    let over = |place: usize| super::PEAKS.over[place - 1].trailing_zeros() + 1;
    assert_eq!([1, 3, 4, 5, 6, 9, 10, 18].map(over), [4, 8, 10, 11, 13, 17, 19, 27]);
    assert_eq!(after(&game("tripeaks", &[]), "JD"), Err(Covered(card("JD"), card("JC"))));
}

#[test]
fn only_a_game_under_way_may_leave_out_the_bottom_of_its_waste() {
    let golf = game("golf", &[("ranks", "plain")]);
    let read = |moves: &str, change: fn(&mut Piles)| {
        let mut piles = Piles::from(&after(&golf, moves).unwrap());
        change(&mut piles);
        piles.into_layout(&golf).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(read("s 7S", |it| it.waste = Some(vec![card("7S")])), Ok(()));
    assert!(read("", |it| it.stock.as_mut().unwrap().truncate(9)).unwrap_err().contains("missing"));
    assert!(read("", |it| _ = it.columns[0].pop()).unwrap_err().contains("missing 4H"));
}
