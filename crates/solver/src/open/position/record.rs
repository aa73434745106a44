//! Notes what each step does, and turns those notes into the moves that a player would make.

use std::hint::select_unpredictable as select;

use dealvet_rules::open::{Board, Open, Spare};
use dealvet_rules::{Autoplay, Game, Move, NamedPiles, Place, Referee, Suit};

use super::{CELL, FIRST_FLOOR, NO_COLUMN, Position, RuleMasks, Set, Spot, Watcher, at};
use crate::family::Solve;

/// In place of a column, for a card that is taken back.
const FROM_HOME: u8 = NO_COLUMN + 1;

const FIRST_CELL: u8 = 16;
/// The place of each column's number, and from [`FIRST_CELL`] of each cell's. The rest are home.
const PLACES: [Place; 64] = {
    let (mut places, mut number) = ([Place::Home; 64], 0);
    while number < NO_COLUMN {
        places[number as usize] = Place::Column(number);
        places[(FIRST_CELL + number) as usize] = Place::Cell(number);
        number += 1;
    }
    places
};

/// A card's move, with any run on it. A position knows which cards are in cells but not in
/// which, so cells are only named once a win is spelt out.
#[derive(Clone, Copy)]
pub(crate) struct Note {
    card: Spot,
    target: Spot,
    from_column: u8,
    to_column: u8,
    count: u8,
    /// The empty columns that a run could pass through, a bit for each.
    spare_columns: u16,
}

impl Watcher for Vec<Note> {
    #[inline(always)]
    fn moving(&mut self, position: &Position, card: Spot, target: Spot, count: u8) {
        let spare = (position.empty_columns() - Set::of(target)).when(count > 1);
        let [from_column, to_column] = [card, target].map(|spot| position.column_of[at(spot)]);
        let from_column = from_column + u8::from(position.home.has(card));
        let spare_columns = (spare.0 >> FIRST_FLOOR) as u16;
        self.push(Note { card, target, from_column, to_column, count, spare_columns });
    }
}

/// The moves that `notes` stand for, taken from `board`: single cards wherever those will do.
/// They take no notice of an autoplay that is not forced.
pub(crate) fn spell_out(rules: &RuleMasks, board: &Board, notes: &[Note]) -> Vec<Move> {
    let (mut cell_of, mut free_cells) = ([0; 64], 0_u8);
    for (tenant, cell) in board.cells().iter().zip(0..) {
        match tenant {
            Some(card) => cell_of[at(card.index())] = cell,
            None => free_cells |= 1 << cell,
        }
    }
    let mut moves = Vec::with_capacity(2 * notes.len());
    for note in notes {
        // The kinds of move come in no order, so this is written to need no branches.
        let (leaves_cell, parks) = (note.from_column == NO_COLUMN, note.target == CELL);
        let (held_in, next_free) = (cell_of[at(note.card)], free_cells.trailing_zeros() as u8);
        let from = PLACES[at(select(leaves_cell, FIRST_CELL + held_in, note.from_column))];
        let to = PLACES[at(select(parks, FIRST_CELL + next_free, note.to_column))];
        cell_of[at(note.card)] = next_free;
        free_cells &= free_cells.wrapping_sub(parks.into());
        free_cells |= u8::from(leaves_cell) << (held_in % 8);
        if note.from_column == FROM_HOME {
            moves.push(Move::new(Place::Foundation(Suit::ALL[at(note.card) % 4]), to));
        } else if note.count == 1 {
            moves.push(Move::new(from, to));
        } else {
            let columns = if rules.starters == Set::DECK { note.spare_columns } else { 0 };
            let (run, spare) =
                (Move::new(from, to).with_count(note.count), Spare { cells: free_cells, columns });
            if rules.forced.is_some() || u32::from(note.count) > spare.longest_run() {
                moves.push(run);
            } else {
                run.spell_out(spare, &mut |single| moves.push(single));
            }
        }
    }
    moves
}

/// Plays `moves` beside a game that has its autoplay, and leaves out the cards that it has sent.
///
/// A move that fails here is kept, for the checker to reject.
pub(crate) fn without_autoplay(game: &Game, start: &Board, moves: &mut Vec<Move>) {
    let rules = Open::rules(game);
    if rules.autoplay == Autoplay::None {
        return;
    }
    let (mut manual, mut ours, mut theirs) = (*rules, start.clone(), start.clone());
    manual.autoplay = Autoplay::None;
    rules.autoplay(&mut theirs);
    moves.retain_mut(|step| {
        let (whole, top) = (*step, Vec::from_iter(ours.top(step.from)));
        if !matches!(step.from, Place::Foundation(_)) {
            let cards = ours.column(step.from).unwrap_or(&top).iter().rev().take(step.count.into());
            step.count = cards.filter(|&&card| !theirs.is_home(card)).count() as u8;
        }
        let _ = (manual.play(&mut ours, whole), rules.play(&mut theirs, *step));
        step.count > 0
    });
}
