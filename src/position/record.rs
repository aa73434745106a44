//! Turns a search's steps back into the moves that a player would make.

use super::{CELL, HOME, NO_COLUMN, Position, Rules, Set, Settling, Spot, Step, Watcher, at};
use crate::game::{Layout, Move, Place, Spare};
use crate::position::FIRST_FLOOR;

/// The single-card moves that `steps` stand for, taken from `layout`.
#[inline(always)]
pub(crate) fn spell_out(
    rules: &Rules,
    layout: &Layout,
    start: &Position,
    settling: Settling,
    steps: &[Step],
) -> Vec<Move> {
    let mut recorder = Recorder {
        moves: Vec::with_capacity(200),
        place_of: [Place::Home; 64],
        free_cells: 0,
        runs_use_columns: rules.starters == Set::DECK,
    };
    for (cell, tenant) in layout.cells().iter().enumerate() {
        match tenant {
            Some(card) => recorder.place_of[at(card.index())] = Place::Cell(cell as u8),
            None => recorder.free_cells |= 1 << cell,
        }
    }
    let mut position = *start;
    position.settle(rules, settling, &mut recorder);
    for &step in steps {
        position.take(rules, step, settling, &mut recorder);
    }
    recorder.moves
}

/// A position knows which cards are in cells, but not in which; this keeps track.
struct Recorder {
    moves: Vec<Move>,
    /// Where each card in a cell is.
    place_of: [Place; 64],
    free_cells: u8,
    runs_use_columns: bool,
}

impl Watcher for Recorder {
    #[inline(always)]
    fn moving(&mut self, position: &Position, card: Spot, target: Spot) {
        let column = position.column_of[at(card)];
        let from =
            if column == NO_COLUMN { self.place_of[at(card)] } else { Place::Column(column) };
        let to = match target {
            HOME => Place::Home,
            CELL => {
                let cell = Place::Cell(self.free_cells.trailing_zeros() as u8);
                self.free_cells &= self.free_cells.wrapping_sub(1);
                self.place_of[at(card)] = cell;
                cell
            }
            _ => Place::Column(position.column_of[at(target)]),
        };
        if let Place::Cell(cell) = from {
            self.free_cells |= 1 << cell;
        }
        let count = position.depth(card) as u8 + 1;
        if count == 1 {
            self.moves.push(Move::new(from, to));
        } else {
            let empty = (position.empty_columns() - Set::of(target)).when(self.runs_use_columns);
            let spare = Spare { cells: self.free_cells, columns: (empty.0 >> FIRST_FLOOR) as u16 };
            Move { from, to, count }.spell_out(spare, &mut |single| self.moves.push(single));
        }
    }
}
