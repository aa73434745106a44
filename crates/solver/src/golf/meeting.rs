//! One stage's search: a sweep from the start and a sweep from the win, which meet half-way.

use dealvet_rules::golf::{Board, Golf};
use dealvet_rules::{Card, Move, Referee};
use rustc_hash::FxHashMap;

use super::Stage;
use super::course::{Course, FEWEST, NEVER};
use super::sweep::Sweep;
use crate::family::Claim;
use crate::lease::{Lease, Shortage};

/// What `stage` can claim with only these cards of the stock, and how many positions it took.
pub(super) fn search(
    (rules, board): (&Golf, &Board),
    stock: &[Card],
    stage: &Stage,
    budget: u64,
    lease: &mut Lease,
) -> Result<(Claim, u64), Shortage> {
    // Two beams would seldom meet, so a stage with one goes forwards all the way.
    let (early, late) =
        stock.split_at(if stage.beam.is_some() { stock.len() } else { stock.len() / 2 });
    let (forwards, backwards) =
        (Course::forwards(rules, board, early), Course::backwards(rules, board, late));
    let first = Sweep::new(&forwards, stage, budget, lease)?;
    let second =
        Sweep::new(&backwards, stage, budget.saturating_sub(first.tables.len() as u64), lease)?;
    let positions = budget.min((first.tables.len() + second.tables.len()) as u64);

    let mut winnable = FxHashMap::default();
    lease.make_room(&mut winnable, second.tables.len())?;
    let ended = second.tables.iter().enumerate().filter(|(_, table)| table.turns[FEWEST] < NEVER);
    winnable.extend(ended.map(|(number, table)| (backwards.start.cards ^ table.cards, number)));
    let met = |number: usize| Some((number, *winnable.get(&first.tables[number].cards)?));
    let Some((reached, rest)) = (0..first.tables.len()).rev().find_map(met) else {
        return Ok((
            if first.is_whole && second.is_whole { Claim::Lost } else { Claim::Open },
            positions,
        ));
    };
    let places = first.places_before(reached).into_iter().rev().chain(second.places_before(rest));
    let cards = places.filter_map(|place| board.spread().card(place));
    Ok((Claim::Won(with_turns(rules, board.clone(), cards)), positions))
}

/// A player's moves for these cards, with a turn wherever the next does not fit.
fn with_turns(rules: &Golf, mut board: Board, cards: impl Iterator<Item = Card>) -> Vec<Move> {
    let mut moves = Vec::new();
    for step in cards.map(Move::take) {
        // If the search were wrong, the replay would say so.
        while rules.play(&mut board, step).is_err() && rules.play(&mut board, Move::TURN).is_ok() {
            moves.push(Move::TURN);
        }
        moves.push(step);
    }
    moves
}
