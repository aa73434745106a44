//! The prover against a naive search that knows only the checker's rules, on short decks.

use std::collections::HashSet;

use itertools::iproduct;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::*;
use crate::host::Alone;
use crate::position::tests::{children, every_rule_set, unordered};
use dealvet_rules::Dealer;
use dealvet_rules::checker::replay;
use dealvet_rules::{Card, Place};

fn is_winnable(game: &Game, start: &Layout) -> bool {
    let (mut stack, mut seen) = (vec![start.clone()], HashSet::new());
    while let Some(layout) = stack.pop() {
        if layout.is_won() {
            return true;
        }
        stack.extend(
            children(game, &layout, 1).into_iter().filter(|child| seen.insert(unordered(child))),
        );
    }
    false
}

/// Low ranks try the autoplay rules, and high ones try kings. Columns are of any height.
fn short_deal(game: &Game, ranks: u8, is_high: bool, random: &mut Pcg32) -> Layout {
    let mut layout = Layout::empty(game);
    let home = if is_high { 13 - ranks } else { 0 };
    Card::deck()[..usize::from(4 * home)].iter().for_each(|&card| layout.put(card, Place::Home));
    let mut cards = Card::deck()[usize::from(4 * home)..][..usize::from(4 * ranks)].to_vec();
    while !cards.is_empty() {
        let card = cards.swap_remove(random.next_u32() as usize % cards.len());
        layout.put(card, Place::Column((random.next_u32() % u32::from(game.columns())) as u8));
    }
    layout
}

#[test]
fn every_mix_of_prunes_agrees_with_a_naive_search() {
    let (mut random, switch) = (Pcg32::new(2, 1), [false, true]);
    let (mut won, mut lost) = (0, 0);
    for (columns, cells, ranks) in [(4, 0, 5), (4, 1, 6), (4, 0, 4), (4, 1, 5), (5, 0, 6)] {
        for (game, deal) in every_rule_set(columns, cells).flat_map(|game| iproduct!([game], 0..36))
        {
            let layout = short_deal(&game, ranks, deal % 2 == 0, &mut random);
            let expected = is_winnable(&game, &layout);
            *if expected { &mut won } else { &mut lost } += 1;
            for (autoplay, late_cells, stack_cells, fill_columns) in
                iproduct!(switch, switch, switch, switch)
            {
                let prunes = Prunes { autoplay, late_cells, stack_cells, fill_columns };
                match prove_with(prunes, &game, &layout, 10_000_000, &Alone).unwrap().0 {
                    Finding::Win(moves) => {
                        assert_eq!((replay(&game, &layout, &moves), expected), (Ok(()), true))
                    }
                    finding => assert_eq!(
                        (finding, expected),
                        (Finding::NoPositionsLeft, false),
                        "{prunes:?} {game:?}\n{layout}"
                    ),
                }
            }
        }
    }
    assert!(won > 300 && lost > 300, "{won} won and {lost} lost");
}

#[test]
fn a_spent_budget_is_no_refutation() {
    let (game, room) = (Game::freecell(), Alone);
    let layout = Dealer::Microsoft.deal(&game, 11982).unwrap();
    let (finding, needed) = prove(&game, &layout, 1_000_000, &room).unwrap();
    assert_eq!(finding, Finding::NoPositionsLeft);
    assert_eq!(prove(&game, &layout, needed, &room).unwrap(), (Finding::NoPositionsLeft, needed));
    assert_eq!(
        prove(&game, &layout, needed - 1, &room).unwrap(),
        (Finding::OverBudget, needed - 1)
    );
}

#[test]
fn depth_first_wins_are_shortened() {
    let game = Game::freecell();
    for seed in 1..=3 {
        let layout = Dealer::Microsoft.deal(&game, seed).unwrap();
        let (Finding::Win(moves), _) = prove(&game, &layout, 1_000_000, &Alone).unwrap() else {
            panic!("deal {seed} is winnable");
        };
        assert_eq!(replay(&game, &layout, &moves), Ok(()));
        assert!(moves.len() < 500, "{} moves", moves.len());
    }
}
