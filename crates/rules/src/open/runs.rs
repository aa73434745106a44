//! Runs as single cards, and single cards as runs.

use super::{Board, Open};
use crate::{Move, NamedPiles, Place, Referee};

/// The free cells and empty columns that a run can pass through, a bit for each.
#[derive(Clone, Copy, Default)]
pub struct Spare {
    /// The free cells.
    pub cells: u8,
    /// The empty columns, but for the run's destination.
    pub columns: u16,
}

impl Spare {
    /// The longest run that single cards can carry through them.
    #[inline]
    pub fn longest_run(self) -> u32 {
        (self.cells.count_ones() + 1) << self.columns.count_ones()
    }
}

impl Move {
    /// Gives `emit` the single-card moves that carry this run, which must fit in `spare`.
    pub fn spell_out(self, spare: Spare, emit: &mut impl FnMut(Self)) {
        let Self { from, to, count } = self;
        if u32::from(count) <= spare.cells.count_ones() + 1 {
            let free = (0..8).filter(|cell| spare.cells >> cell & 1 == 1);
            let cells: arrayvec::ArrayVec<u8, 8> = free.take(usize::from(count) - 1).collect();
            cells.iter().for_each(|&cell| emit(Self::new(from, Place::Cell(cell))));
            emit(Self::new(from, to));
            cells.iter().rev().for_each(|&cell| emit(Self::new(Place::Cell(cell), to)));
            return;
        }
        // Rest the run's tail in an empty column, move its head, and fetch the tail.
        let rest = Place::Column(spare.columns.trailing_zeros() as u8);
        let spare = Spare { columns: spare.columns & (spare.columns - 1), ..spare };
        let tail = count / 2;
        Self { from, to: rest, count: tail }.spell_out(spare, emit);
        Self { from, to, count: count - tail }.spell_out(spare, emit);
        Self { from: rest, to, count: tail }.spell_out(spare, emit);
    }
}

impl Open {
    /// The same legal moves, with each run that goes a card at a time as one.
    pub(super) fn grouped(&self, start: &Board, moves: &[Move]) -> Vec<Move> {
        let (mut board, mut rest, mut grouped) = (start.clone(), moves, Vec::new());
        self.autoplay(&mut board);
        while let Some(&first) = rest.first() {
            let (step, singles) = self.run_made_by(&board, rest).unwrap_or((first, 1));
            let played = self.play(&mut board, step);
            debug_assert_eq!(played, Ok(()));
            grouped.push(step);
            rest = &rest[singles..];
        }
        grouped
    }

    /// The run move that has the same effect as the most of `moves`, and how many those are.
    fn run_made_by(&self, start: &Board, moves: &[Move]) -> Option<(Move, usize)> {
        let from = moves.first()?.from;
        let &[.., under, top] = start.column(from)? else { return None };
        if !self.fits(top, under) {
            return None;
        }
        // A run's cards leave only their column and the places that they rest in.
        let carries = |step: &Move| {
            step.to != Place::Home && (step.from == from || start.top(step.from).is_none())
        };
        let height = |board: &Board| board.column(from).map_or(0, <[_]>::len);
        let (mut board, mut found) = (start.clone(), None);
        for (index, &step) in moves.iter().enumerate().take_while(|(_, step)| carries(step)) {
            self.play(&mut board, step).ok()?;
            let count = height(start).saturating_sub(height(&board)) as u8;
            if count > 1 && board.cells == start.cells {
                let (run, mut direct) = (Move { from, to: step.to, count }, start.clone());
                if self.play(&mut direct, run).is_ok() && direct == board {
                    found = Some((run, index + 1));
                }
            }
        }
        found
    }
}
