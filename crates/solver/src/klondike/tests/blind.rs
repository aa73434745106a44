use dealvet_rules::piles::Piles;
use dealvet_rules::{Card, Dealer, Game, Layout};
use fastrand::Rng;

use super::read;
use crate::klondike::blind::wins;
use crate::klondike::cards::{Cards, bit};
use crate::klondike::position::Step;
use crate::klondike::stepper::{AutoplayModel, Prunes, Stepper};
use crate::{Grader, Settings};

/// A player's steps, as far as the first that is chosen with one of `cards` in sight.
fn steps_until_seen(game: &Game, layout: &Layout, player: u16, cards: Cards) -> Vec<Step> {
    let (rules, deal, start) = read(game, layout);
    let stepper = Stepper::new(rules, &deal, &start, AutoplayModel::Overstated, Prunes::NONE);
    let (mut steps, mut is_seen) = (Vec::new(), false);
    wins(&stepper, start, player, |position, step| {
        is_seen |= (position.up | position.home | deal.top(position)) & cards != 0;
        steps.extend((!is_seen).then_some(step));
    });
    steps
}

#[test]
fn swapping_two_unseen_cards_changes_no_move_until_one_is_turned_up() {
    let (mut random, mut compared) = (Rng::with_seed(1), 0);
    for seed in 1..=2000 {
        let game = Game::klondike(1 + seed as u8 % 3).unwrap();
        let layout = Dealer::Pcg.deal(&game, seed).unwrap();
        let mut piles = Piles::from(&layout);
        let buried = piles.columns.iter_mut().flat_map(|cards| cards.iter_mut().rev().skip(1));
        let unseen = buried.chain(piles.stock.iter_mut().flatten());
        let [one, other]: [&mut Card; 2] = random.choose_multiple(unseen, 2).try_into().unwrap();
        std::mem::swap(one, other);
        let (cards, player) = (bit(*one) | bit(*other), random.u16(0..4));

        let steps = steps_until_seen(&game, &layout, player, cards);
        let swapped = piles.into_layout(&game).unwrap();
        assert_eq!(steps_until_seen(&game, &swapped, player, cards), steps, "seed {seed}");
        compared += steps.len();
    }
    assert!(compared > 20_000, "{compared}");
}

/// Lists that people have published hold these tiers, so the figures may never change.
#[test]
fn the_players_are_pinned() {
    let graded = |draw| {
        let game = Game::klondike(draw).unwrap();
        let mut grader = Grader::new(&Settings::new(game.clone())).unwrap();
        let grade = |seed| grader.grade_won(&Dealer::Pysolfc.deal(&game, seed).unwrap()).unwrap();
        let grades: Vec<_> = (1..=40).map(grade).collect();
        let tiers = grades.iter().map(|grade| grade.tier.unwrap().to_string().remove(0));
        (
            String::from_iter(tiers),
            grades.iter().filter_map(|it| it.blind).map(|it| it.1 / 5).sum::<u16>(),
        )
    };
    let pinned = [
        ("eememheeeeeheehheehhhemeheeehmhemmehhhme", 3676),
        ("eemmmhmmmhehmmhhemhmhmmmmemehhhmmmehhhem", 1569),
        ("ehemmhhemhmhhhhhemhhhmhmhmhmhhhmhhhhhhmm", 923),
    ];
    assert_eq!([1, 2, 3].map(graded), pinned.map(|(tiers, won)| (tiers.to_owned(), won)));
}
