use std::collections::HashSet;

use dealvet_rules::plain::{self, Opinion};
use dealvet_rules::spider::Spider;
use dealvet_rules::{
    Card, Dealer, Game, Layout, NamedPiles, Piles, Referee, RuleChanges, Solution, Suit,
};
use fastrand::Rng;

use super::{Stage, complete, player};
use crate::family::{Claim, Solve};
use crate::host::Alone;
use crate::lease::Lease;
use crate::{Grader, Label, MAX_WEIGHT, Settings, Solver, Strategy};

fn spider(suits: u8) -> Game {
    let mut rules = RuleChanges::default();
    rules.suits = Some(suits);
    Game::named_with("spider", rules).unwrap()
}

/// Four suits of cards, over the ten columns and perhaps one deal. Most of those near the top are of
/// odd rank, so there are few moves and many are lost.
fn ending(game: &Game, random: &mut Rng) -> Layout {
    let suit = |suit| (1..=Card::KING).map(move |rank| Card::new(rank, suit));
    let mut cards: Vec<Card> = Suit::ALL.into_iter().flat_map(suit).collect();
    random.shuffle(&mut cards);
    cards.sort_by_cached_key(|card| (card.rank() % 2 == 1) != (random.u8(..5) == 0));
    let stock = cards.split_off(cards.len() - 10 * random.usize(..2));
    let mut columns = vec![Vec::new(); 10];
    cards.into_iter().zip((0..10).cycle()).for_each(|(card, at)| columns[at].push(card));
    let hidden = Some(columns.iter().map(|cards| random.u8(..cards.len() as u8)).collect());
    Piles { columns, stock: Some(stock), hidden, ..Piles::default() }.into_layout(game).unwrap()
}

#[test]
fn the_complete_search_agrees_with_the_checkers_own() {
    let (game, mut random, mut lost) = (spider(4), Rng::with_seed(1), 0);
    let mut settings = Settings::new(game.clone());
    (settings.budget, settings.prove, settings.prove_budget) = (500, true, 3000);
    let mut solver = Solver::new(settings);
    for _ in 0..80 {
        let layout = ending(&game, &mut random);
        if solver.solve(&layout).unwrap().verdict.label() != Label::Unwinnable {
            continue;
        }
        lost += 1;
        let board = Spider::own_board(&layout);
        let (_, met) = complete::search(board, 3000, &mut Lease::new(&Alone)).unwrap();
        // The checker's search also tells a card that is face down from the same card face up.
        assert_eq!(plain::search(&game, &layout, 20 * met), Opinion::Unwinnable, "{layout}");
    }
    assert!(lost >= 20, "{lost}");
}

#[test]
fn the_complete_search_never_calls_a_won_game_lost() {
    let mut wins = 0;
    for (suits, seed) in [1, 2, 4].into_iter().flat_map(|suits| [(suits, 1), (suits, 2)]) {
        let game = spider(suits);
        let mut layout = Dealer::Pcg.deal(&game, seed).unwrap();
        let outcome = Solver::new(Settings::new(game.clone())).solve(&layout).unwrap();
        for &step in outcome.verdict.solution().unwrap().moves() {
            let board = Spider::own_board(&layout);
            match complete::search(board, 1000, &mut Lease::new(&Alone)).unwrap().0 {
                Claim::Won(moves) => {
                    wins += Solution::check(&game, &layout, moves).map(|_| 1).unwrap()
                }
                claim => assert!(matches!(claim, Claim::Open), "{layout}"),
            }
            layout.play(&game, step).unwrap();
        }
    }
    assert!(wins >= 6, "{wins}");
}

#[test]
fn deals_are_won_and_a_short_win_is_far_shorter() {
    for suits in [1, 2, 4] {
        let game = spider(suits);
        let lengths = [false, true].map(|short| {
            let mut settings = Settings::new(game.clone());
            settings.short = short;
            let mut solver = Solver::new(settings);
            let length = |seed| {
                let outcome = solver.solve(&Dealer::Pcg.deal(&game, seed).unwrap()).unwrap();
                outcome.verdict.solution().unwrap().moves().len()
            };
            (1..=4).map(length).sum::<usize>()
        });
        assert!(100 * lengths[1] < 92 * lengths[0], "{suits} suits: {lengths:?}");
    }
}

#[test]
fn any_weights_and_any_budget_are_safe() {
    let (game, mut random) = (spider(2), Rng::with_seed(1));
    for seed in 1..=40 {
        let mut settings = Settings::new(game.clone());
        let mut stage = settings.strategy.stages::<Stage>()[0].complete();
        stage.weights = stage.weights.map(|_| random.i32(-1..=1) * MAX_WEIGHT);
        stage.beam = random.bool().then_some(2);
        settings.strategy = Strategy::new("wild".to_owned(), vec![stage]).unwrap();
        settings.budget = seed * seed * 2;
        let layout = Dealer::Pcg.deal(&game, seed.into()).unwrap();
        assert!(Solver::new(settings).solve(&layout).unwrap().positions <= seed * seed * 2);
    }
}

/// Stored tiers rest on these.
#[test]
fn the_blind_players_play_as_they_always_have() {
    let scores = [1, 2, 4].map(|suits| {
        let deal = |seed| Dealer::Pysolfc.deal(&spider(suits), seed).unwrap();
        [1, 2, 3, 4].map(|seed| player::score(Spider::own_board(&deal(seed))))
    });
    assert_eq!(scores, [[990, 415, 989, 914], [587, 257, 534, 571], [354, 183, 270, 251]]);
}

#[test]
fn each_tier_has_a_fair_share() {
    for game in [1, 2, 4].map(spider) {
        let (mut grader, mut counts) = (Grader::new(&Settings::new(game.clone())).unwrap(), [0; 3]);
        for layout in (1..=60).map(|seed| Dealer::Pcg.deal(&game, seed).unwrap()) {
            counts[grader.grade_won(&layout).unwrap().tier.unwrap() as usize] += 1;
        }
        assert!(counts.iter().all(|&count| count >= 10), "{}: {counts:?}", game.name());
    }
}

#[test]
fn fair_hints_never_circle_or_depend_on_an_unseen_card() {
    let (mut random, mut wins) = (Rng::with_seed(1), 0);
    for (suits, seed) in [1, 2, 4].into_iter().flat_map(|suits| (1..=8).map(move |it| (suits, it)))
    {
        let (game, mut seen) = (spider(suits), HashSet::new());
        let mut board = Spider::own_board(&Dealer::Pcg.deal(&game, seed).unwrap()).clone();
        while let Some(step) = player::fair_move(&board) {
            let mut other = board.clone();
            let mut cards: Vec<Card> = other.unseen_mut().into_iter().map(|card| *card).collect();
            random.shuffle(&mut cards);
            other.unseen_mut().into_iter().zip(cards).for_each(|(place, card)| *place = card);
            assert_eq!(player::fair_move(&other), Some(step));
            Spider::rules(&game).play(&mut board, step).unwrap();
            assert!(seen.insert(board.clone()));
        }
        wins += usize::from(board.is_won());
    }
    assert!(wins >= 4, "{wins}");
}
