//! Each prune against what the README argues for it, so that neither more nor less is pruned.

use dealvet_rules::{Autoplay, Build, Dealer, EmptyColumn, Layout, Place, RuleChanges, Runs, Suit};
use itertools::iproduct;

use super::tests::in_one_order;
use super::*;
use crate::open::testing::{board, every_rule_set};

/// Whether the game's own autoplay can lose a win.
fn is_forced(game: &Game) -> bool {
    let with_take_back = game.take_back() && game.autoplay() != Autoplay::None;
    game.build() != Build::SameSuit && (game.autoplay() == Autoplay::Eager || with_take_back)
}

#[test]
fn cards_are_dug_out_under_just_the_rules_that_allow_it() {
    for game in every_rule_set(8, 4) {
        let has_long_runs = game.runs() == Runs::Free
            || game.runs() == Runs::Doubling && game.empty_column() != EmptyColumn::AnyCard;
        let expected = match game.take_back() && game.build() != Build::SameSuit {
            _ if has_long_runs || is_forced(&game) => MoveSet::Runs,
            true => MoveSet::Single,
            false => MoveSet::AllDigs,
        };
        let (play, digs) = (Prunes::ALL.play(RuleMasks::of(&game)), expected == MoveSet::AllDigs);
        assert_eq!((play.moves, play.stack_cells, play.fill_columns), (expected, digs, digs));
        assert!(!play.join_runs);
    }
}

/// Whether `card` is safe by the search's rule, with `home` on the foundations.
fn is_safe(game: &Game, rule: SafeRule, card: Card, home: &Layout) -> bool {
    let others = || Suit::ALL.into_iter().filter(|&suit| suit != card.suit());
    let within = |ranks, suit| home.foundation(suit) + ranks >= card.rank();
    let takes =
        |suit: Suit| game.build() == Build::AnySuit || suit.is_red() != card.suit().is_red();
    let narrow = others().all(|suit| !takes(suit) || within(1, suit));
    let wide = others().all(|suit| within(if takes(suit) { 2 } else { 3 }, suit));
    game.build() == Build::SameSuit
        || card.rank() <= 2
        || narrow && !game.take_back()
        || wide && (rule == SafeRule::Wide || game.take_back())
}

#[test]
fn just_the_safe_cards_go_home_or_those_that_the_game_sends() {
    let games = every_rule_set(8, 4)
        .filter(|game| (game.runs(), game.empty_column()) == (Runs::Staged, EmptyColumn::AnyCard));
    for (game, ranks) in iproduct!(games, iproduct!(0..5, 0..5, 0..5, 0..5)) {
        let (rules, mut home) = (RuleMasks::of(&game), Layout::empty(&game));
        let tops = Suit::ALL.into_iter().zip(<[u8; 4]>::from(ranks));
        tops.filter_map(|(suit, rank)| suit.card(rank)).for_each(|it| home.put(it, Place::Home));
        let card = Card::new(ranks.0 + 1, Suit::ALL[0]);
        let mut table = home.clone();
        table.put(card, Place::Column(0));
        for rule in [SafeRule::OppositeColour, SafeRule::Wide] {
            let play = SearchRules::new(rules, MoveSet::Single, Homing::safe(&rules, rule));
            let mut by_game = table.clone();
            by_game.autoplay(&game);
            let expected =
                if is_forced(&game) { by_game.is_won() } else { is_safe(&game, rule, card, &home) };
            assert_eq!(
                play.start(board(&table), &mut ()).is_won(),
                expected,
                "{rule:?} {game:?}\n{table}"
            );
        }
    }
}

#[test]
fn twins_change_no_verdict() {
    let mut counts = [0; 2];
    let cramped = |name, cells| Game::named(name).unwrap().with_rules(RuleChanges::cells(cells));
    let games = [cramped("freecell", 1), cramped("bakers", 2), cramped("streets-and-alleys", 0)];
    for (game, seed) in iproduct!(games.map(Result::unwrap), 1..=12) {
        let layout = Dealer::Microsoft.deal(&game, seed).unwrap();
        let search = |twins, visiting| {
            let prunes = Prunes { twins, ..Prunes::ALL };
            match in_one_order(prunes, visiting, RuleMasks::of(&game), &layout, 2_000) {
                (Conclusion::Win(win), _) => {
                    dealvet_rules::replay(&game, &layout, &win.moves(&game, board(&layout)))
                        .unwrap();
                    Some(true)
                }
                (Conclusion::NoPositionsLeft, _) => Some(false),
                _ => None,
            }
        };
        let compact = (game.build() != Build::AnySuit).then_some(Visiting::Compact);
        for visiting in [Visiting::BestFirst, Visiting::DepthFirst].into_iter().chain(compact) {
            if let (Some(with), Some(without)) = (search(true, visiting), search(false, visiting)) {
                assert_eq!(with, without, "{game:?} {seed}");
                counts[usize::from(with)] += 1;
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 3), "{counts:?} lost and won");
}

#[test]
fn twins_shorten_a_large_refutation() {
    let game = Game::freecell();
    let layout = Dealer::Microsoft.deal(&game, 11982).unwrap();
    let [with, without] = [true, false].map(|twins| {
        let prunes = Prunes { twins, ..Prunes::ALL };
        in_one_order(prunes, Visiting::DepthFirst, RuleMasks::of(&game), &layout, 50_000).1
    });
    assert!(with < without, "{with} {without}");
}

#[test]
fn only_a_group_that_single_cards_cannot_match_needs_the_second_search() {
    let game = Game::freecell().with_doubts([Doubt::GroupsHome]);
    let column = |game: &Game, cards: &str| {
        let mut layout = Layout::empty(game);
        cards.split(' ').for_each(|card| layout.put(card.parse().unwrap(), Place::Column(0)));
        doubts_may_matter(game, board(&layout))
    };
    assert!(column(&game, "KS 4H 5H 6H 7H 2C"));
    assert!(!column(&game, "4D 5H 6H 7H 9H"));
    assert!(!column(&Game::freecell(), "4H 5H 6H 7H"));
    for game in every_rule_set(8, 4) {
        let is_matched = game.empty_column() == EmptyColumn::AnyCard && !is_forced(&game);
        assert_eq!(column(&game.with_doubts([Doubt::GroupsHome]), "4H 5H"), !is_matched);
        assert!(column(&game.with_doubts([Doubt::LongGroupsHome]), "4H 5H"));
    }
}
