use dealvet_rules::{Autoplay, Dealer, Game, Key, Layout, Move, Place, Suit};
use rustc_hash::FxHashSet;

use super::{AUTOPLAYS, game, games};
use crate::{Settings, Solver};

/// Each position of a deal's solution with the move that is made there, if the ladder wins it.
fn line(game: &Game, seed: u128, short: bool) -> Option<Vec<(Layout, Move)>> {
    let mut settings = Settings::new(game.clone());
    (settings.budget, settings.short, settings.short_budget) = (3_000, short, 8_000);
    let mut layout = Dealer::Pcg.deal(game, seed).unwrap();
    let verdict = Solver::new(settings).solve(&layout).unwrap().verdict;
    layout.autoplay(game);
    let made = |&step: &Move| {
        let before = layout.clone();
        layout.play(game, step).unwrap();
        (before, step)
    };
    Some(verdict.solution()?.moves().iter().map(made).collect())
}

#[test]
fn no_move_only_undoes_another() {
    let (mut moves, mut taken_back) = (0, 0);
    for (game, round) in games(&AUTOPLAYS).zip(0..) {
        for (seed, short) in (1..=8).map(|seed| (8 * round + seed, seed == 1)) {
            let Some(line) = line(&game, seed, short) else { continue };
            let positions = FxHashSet::from_iter(line.iter().map(|(it, _)| Key::of(&game, it)));
            assert_eq!(positions.len(), line.len(), "seed {seed} of {} circles", game.name());
            // Nor can a move and the next one of its card both be left out.
            let cards: Vec<_> =
                line.iter().map(|(it, step)| it.check(&game, *step).unwrap()).collect();
            for (first, (start, _)) in line.iter().enumerate().filter(|(_, it)| it.1 != Move::TURN)
            {
                let is_same = |&at: &usize| cards[at] == cards[first] && line[at].1 != Move::TURN;
                let Some(second) = (first + 1..line.len() - 1).find(is_same) else { continue };
                let mut layout = start.clone();
                let is_legal =
                    line[first + 1..second].iter().all(|it| layout.play(&game, it.1).is_ok());
                assert!(
                    !is_legal || layout != line[second + 1].0,
                    "seed {seed} of {}",
                    game.name()
                );
            }
            moves += line.len();
            taken_back +=
                line.iter().filter(|it| matches!(it.1.from, Place::Foundation(_))).count();
        }
    }
    assert!(moves > 20_000 && taken_back > 20, "{moves} moves, {taken_back} taken back");
}

#[test]
fn short_wins_are_short_under_every_set_of_rules() {
    let (mut plain, mut short) = (0, 0);
    for (game, seed) in games(&AUTOPLAYS).zip(1..) {
        let length = |short| line(&game, seed, short).map_or(0, |line| line.len());
        (plain, short) = (plain + length(false), short + length(true));
    }
    assert!(plain > 3_000 && 10 * short < 9 * plain, "{short} against {plain}");
}

#[test]
fn a_short_win_never_turns_the_stock_while_a_safe_card_could_go_home() {
    let mut turns = 0;
    for (draw, seed) in itertools::iproduct!([1, 3], 1..=15) {
        let game = game(draw, None, true, Autoplay::None).unwrap();
        let line = line(&game, seed, true).unwrap_or_default();
        for (layout, _) in line.iter().filter(|(_, step)| *step == Move::TURN) {
            // Only in draw 1 is the waste's top card safe to take.
            let places = layout.places().chain((draw == 1).then_some(Place::Waste));
            for card in places.filter_map(|place| layout.top(place)) {
                let mut others =
                    Suit::ALL.into_iter().filter(|it| it.is_red() != card.suit().is_red());
                let is_safe =
                    card.rank() <= 2 || others.all(|it| layout.foundation(it) + 1 >= card.rank());
                let is_next = layout.foundation(card.suit()) + 1 == card.rank();
                assert!(!(is_safe && is_next), "{card} in seed {seed} of draw {draw}:\n{layout}");
            }
            turns += 1;
        }
    }
    assert!(turns > 500, "{turns}");
}

#[test]
fn a_solver_that_remembers_its_last_win_answers_as_a_fresh_one_does() {
    for (game, seed) in games(&[Autoplay::None, Autoplay::Wide]).zip(1..) {
        let mut settings = Settings::new(game.clone());
        settings.budget = 500;
        let (mut kept, mut layout) =
            (Solver::new(settings.clone()), Dealer::Pcg.deal(&game, seed).unwrap());
        for _ in 0..4 {
            let fresh = Solver::new(settings.clone()).solve(&layout).unwrap();
            assert_eq!(kept.solve(&layout).unwrap(), fresh, "seed {seed} of {}", game.name());
            layout.play(&game, Move::TURN).unwrap();
        }
    }
}
