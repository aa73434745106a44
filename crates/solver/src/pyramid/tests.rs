use dealvet_rules::plain::{self, Opinion};
use dealvet_rules::pyramid::Pyramid;
use dealvet_rules::{Card, Game, Layout, Piles, RuleChanges, Solution, Suit};
use fastrand::Rng;
use itertools::iproduct;

use super::deal::Deal;
use super::depth_first::{self, Prunes};
use super::{Stage, short};
use crate::Strategy;
use crate::family::{Claim, Solve};
use crate::host::Alone;

fn games() -> impl Iterator<Item = Game> {
    let mixes = iproduct!(
        ["1", "2", "3", "unlimited"],
        ["pyramid", "all"],
        ["plays", "hidden"],
        ["on", "off"]
    );
    mixes.map(|(passes, win, stock, covering)| {
        let mut changes = RuleChanges::default();
        for (rule, value) in
            [("passes", passes), ("win", win), ("stock", stock), ("covering_pair", covering)]
        {
            changes.set(rule, value).unwrap();
        }
        Game::named_with("pyramid", changes).unwrap()
    })
}

/// Four or five rows and a short deck, of few ranks so that there is much to choose.
fn small_position(game: &Game, random: &mut Rng) -> Layout {
    let kings = Suit::ALL.map(|suit| Card::new(13, suit)).into_iter().take(random.usize(0..=2));
    let pairs = iproduct!(1..=3, Suit::ALL).take(random.usize(9..=11));
    let pairs = pairs.flat_map(|(rank, suit)| [Card::new(rank, suit), Card::new(13 - rank, suit)]);
    let mut cards: Vec<_> = kings.chain(pairs).collect();
    random.shuffle(&mut cards);
    let height = random.usize(4..=5);
    let mut row =
        |places| Vec::from_iter((0..places).map(|_| (places <= height).then(|| cards.remove(0))));
    let rows = (1..=7).map(&mut row).collect();
    let waste = Some(cards.split_off(cards.len() - random.usize(0..=cards.len())));
    Piles { rows, waste, stock: Some(cards), ..Piles::default() }.into_layout(game).unwrap()
}

#[test]
fn each_prune_keeps_every_verdict_and_saves_positions() {
    let none =
        Prunes { kings_first: false, earliest_only: false, dead_waste: false, easier_game: false };
    let mixes = [
        none,
        Prunes { kings_first: true, ..none },
        Prunes { earliest_only: true, ..none },
        Prunes { dead_waste: true, ..none },
        Prunes { easier_game: true, ..none },
        Prunes::ALL,
    ];
    let (mut random, mut positions) = (Rng::with_seed(1), [0; 6]);
    for game in games() {
        let (strategy, mut seen) = (Strategy::built_in("tuned", &game), [0; 2]);
        for _ in 0..36 {
            let layout = small_position(&game, &mut random);
            let truth = plain::search(&game, &layout, u64::MAX) == Opinion::Winnable;
            seen[usize::from(truth)] += 1;
            let deal = Deal::new(Pyramid::rules(&game), Pyramid::own_board(&layout));
            let stage = strategy.stages::<Stage>()[0].complete();
            let wins = |moves| Solution::check(&game, &layout, moves).is_ok();
            for (&prunes, total) in mixes.iter().zip(&mut positions) {
                let (claim, spent) =
                    depth_first::search(&deal, &stage, prunes, u64::MAX, &Alone).unwrap();
                let is_right = match claim {
                    Claim::Won(moves) => truth && wins(moves),
                    claim => !truth && matches!(claim, Claim::Lost),
                };
                assert!(is_right, "{} with {prunes:?}\n{layout}", game.name());
                *total += spent;
            }
            assert!(short::search(&deal, 2000, &Alone).unwrap().is_none_or(wins), "{layout}");
        }
        assert!(seen.iter().all(|&count| count > 0), "{}: {seen:?}", game.name());
    }
    assert!(positions[1..].iter().all(|&pruned| pruned < positions[0]), "{positions:?}");
}
