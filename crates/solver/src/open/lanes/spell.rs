//! Turns the trails of a win into the moves that a player would make.

use dealvet_rules::open::Board;
use dealvet_rules::{Move, NamedPiles, Place};

use super::position::{CELL, COLUMNS, HOME, Position, Trail};
use crate::open::bits::{Cards, at, byte_of, only};

/// Home keeps its number, and the cells get theirs from here.
const FIRST_CELL: u8 = 16;
const PLACES: [Place; 64] = {
    let (mut places, mut number) = ([Place::Home; 64], 0);
    while number < COLUMNS as u8 {
        places[number as usize] = Place::Column(number);
        places[(FIRST_CELL + number) as usize] = Place::Cell(number);
        number += 1;
    }
    places
};

/// Adds a trail's moves to `moves`. A copy of fixed size and a cut are quicker than a loop.
#[inline(always)]
pub(super) fn append(moves: &mut Vec<[u8; 2]>, trail: &Trail) {
    moves.extend_from_slice(&trail.moves);
    moves.truncate(moves.len() - Trail::LONGEST + trail.count);
}

/// Sends home the cards that are `left`. With no blockers, they can go in order of rank.
#[inline(always)]
pub(super) fn finish(moves: &mut Vec<[u8; 2]>, left: Cards) {
    let (mut rest, mut count) = ([[0, HOME]; 64], 0);
    for rank in 1..=13 {
        for card in [rank, rank + 16, rank + 32, rank + 48] {
            rest[count % 64][0] = card;
            count += usize::from(left & only(card) != 0);
        }
    }
    moves.extend_from_slice(&rest[..count]);
}

/// Says where each card comes from, and which cell it takes. `start` is the position of `board`.
#[inline(always)]
pub(super) fn spell(board: &Board, start: &Position, moves: &[[u8; 2]]) -> Vec<Move> {
    // A bit for each place that is empty. Only the cells' bits are read.
    let (mut place_of, mut vacant) = (start.stacks.place_of, u64::MAX);
    for (tenant, cell) in board.cells().iter().zip(FIRST_CELL..) {
        if let Some(card) = *tenant {
            place_of[at(byte_of(card))] = cell;
            vacant &= !only(cell);
        }
    }
    let mut spelt = vec![Move::new(Place::Home, Place::Home); moves.len()];
    for (step, &[card, to]) in spelt.iter_mut().zip(moves) {
        let free_cell = (vacant & u64::MAX << FIRST_CELL).trailing_zeros() as u8;
        let to = std::hint::select_unpredictable(to == CELL, free_cell, to);
        let from = std::mem::replace(&mut place_of[at(card)], to);
        vacant = (vacant | only(from)) & !only(to);
        (step.from, step.to) = (PLACES[at(from)], PLACES[at(to)]);
    }
    spelt
}
