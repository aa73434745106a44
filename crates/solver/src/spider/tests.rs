use dealvet_rules::plain::{self, Opinion};
use dealvet_rules::spider::Spider;
use dealvet_rules::{Card, Dealer, Game, Layout, Piles, RuleChanges, Solution, Suit};
use fastrand::Rng;

use super::complete;
use crate::family::{Claim, Solve};
use crate::host::Alone;
use crate::lease::Lease;
use crate::{Label, Settings, Solver};

fn spider(suits: u8) -> Game {
    let mut rules = RuleChanges::default();
    rules.suits = Some(suits);
    Game::named_with("spider", rules).unwrap()
}

/// Four suits of cards, shuffled over the ten columns and perhaps one deal, with low cards on top
/// more often than not, so that many are lost.
fn ending(game: &Game, random: &mut Rng) -> Layout {
    let suit = |suit| (1..=Card::KING).map(move |rank| Card::new(rank, suit));
    let mut cards: Vec<Card> = Suit::ALL.into_iter().flat_map(suit).collect();
    random.shuffle(&mut cards);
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
    (settings.budget, settings.prove, settings.prove_budget) = (2000, true, 6000);
    let mut solver = Solver::new(settings);
    for _ in 0..150 {
        let layout = ending(&game, &mut random);
        if solver.solve(&layout).unwrap().verdict.label() != Label::Unwinnable {
            continue;
        }
        lost += 1;
        let board = Spider::own_board(&layout);
        let (_, met) = complete::search(board, 6000, &mut Lease::new(&Alone)).unwrap();
        // The checker's search also tells a card that is face down from the same card face up.
        assert_eq!(plain::search(&game, &layout, 20 * met), Opinion::Unwinnable, "{layout}");
    }
    assert!(lost > 30, "{lost}");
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
    assert!(wins > 12, "{wins}");
}
