use dealvet_rules::klondike::Klondike;
use dealvet_rules::piles::Piles;
use dealvet_rules::{Autoplay, Card, Dealer, Game, Key, Layout};
use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::{AUTOPLAYS, game, games};
use crate::family::Solve;

/// Whether fair hints win a deal. `watch` sees the position after each, and may change it.
fn follow(game: &Game, seed: u128, mut watch: impl FnMut(&mut Layout)) -> bool {
    let (mut layout, mut seen) = (Dealer::Pcg.deal(game, seed).unwrap(), FxHashSet::default());
    layout.autoplay(game);
    while !layout.is_won() {
        // The first pass may be needed only to see the stock.
        let position = (Key::of(game, &layout), Piles::from(&layout).pass.unwrap_or(1));
        assert!(seen.insert(position), "seed {seed} of {} circles", game.name());
        let Some(step) = Klondike::blind_move(game, &layout) else { return false };
        layout.play(game, step).unwrap();
        watch(&mut layout);
    }
    true
}

fn with_unseen_shuffled(game: &Game, layout: &Layout, random: &mut Rng) -> Layout {
    let mut piles = Piles::from(layout);
    let hidden = Klondike::own_board(layout).talon().hidden;
    let down = piles.columns.iter_mut().zip(hidden).flat_map(|(it, down)| &mut it[..down.into()]);
    let stock = piles.stock.iter_mut().flatten().filter(|_| piles.pass.unwrap_or(1) == 1);
    let unseen: Vec<&mut Card> = down.chain(stock).collect();
    let mut cards: Vec<Card> = unseen.iter().map(|card| **card).collect();
    random.shuffle(&mut cards);
    unseen.into_iter().zip(cards).for_each(|(place, card)| *place = card);
    piles.into_layout(game).unwrap()
}

#[test]
fn shuffling_the_unseen_cards_never_changes_the_move() {
    let (mut random, mut compared) = (Rng::with_seed(1), 0);
    for (game, seed) in games(&AUTOPLAYS).zip(1..) {
        follow(&game, seed, |layout| {
            let shuffled = with_unseen_shuffled(&game, layout, &mut random);
            let [real, other] = [&*layout, &shuffled].map(|it| Klondike::blind_move(&game, it));
            assert_eq!(real, other, "in {}:\n{layout}", game.name());
            compared += 1;
        });
    }
    assert!(compared > 4_000, "{compared}");
}

#[test]
fn they_do_not_circle_for_a_game_that_never_counts_its_passes() {
    let won = (1..=40).filter(|&seed| {
        let game = game(1 + seed as u8 % 3, None, false, Autoplay::None).unwrap();
        follow(&game, seed, |layout| {
            *layout = Piles { pass: None, ..Piles::from(&*layout) }.into_layout(&game).unwrap();
        })
    });
    assert!(won.count() > 5);
}

#[test]
fn they_win_far_more_often_than_greedy_play() {
    let game = Game::klondike(3).unwrap();
    let won = (1..=60).filter(|&seed| follow(&game, seed, |_| ())).count();
    assert!(won >= 17, "{won}");
}
