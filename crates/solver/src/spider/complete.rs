//! The complete search: every position, breadth first, told apart exactly and not by a hash.
//!
//! Its one saving is that the order of the columns is ignored once the stock is empty.

use dealvet_rules::sort_few;
use dealvet_rules::spider::{Board, COLUMNS};
use rustc_hash::FxHashMap;

use super::runs::{self, Columns, FLOOR, Prices, Run, Runs, Step};
use crate::family::Claim;
use crate::lease::{Lease, Shortage};

/// The most that it takes for each position that it keeps.
pub const BYTES_PER_POSITION: u64 = 280;

#[derive(Clone, Copy)]
struct Position {
    columns: Columns,
    parent: u32,
    step: Step,
    deals_made: u8,
}

/// Gives equal columns one number.
struct Numbered {
    runs: Runs,
    /// By the run that lies under each, its top card and its size.
    numbers: FxHashMap<(u32, u8, u8), u32>,
}

impl Numbered {
    fn play(&mut self, mut columns: Columns, step: Step, cards: &runs::Deal) -> Columns {
        let known = self.runs.all.len();
        self.runs.play(&mut columns, step, cards);
        let made = columns.map(|top| (top as usize >= known).then(|| *self.runs.get(top)));
        self.runs.all.truncate(known);
        std::array::from_fn(|at| made[at].map_or(columns[at], |run| self.number(run)))
    }

    fn number(&mut self, run: Run) -> u32 {
        *self.numbers.entry((run.under, run.card, run.size)).or_insert_with(|| self.runs.keep(run))
    }

    /// The number of a column of the first position.
    fn number_chain(&mut self, top: u32) -> u32 {
        if top == FLOOR {
            return FLOOR;
        }
        let run = *self.runs.get(top);
        let under = self.number_chain(run.under);
        self.number(Run { under, ..run })
    }
}

/// What it can claim from up to `budget` positions, and how many it met.
pub fn search(board: &Board, budget: u64, lease: &mut Lease) -> Result<(Claim, u64), Shortage> {
    lease.clear();
    let (runs, columns) = Runs::of(board, Prices::default());
    let (mut table, deals) = (Numbered { runs, numbers: FxHashMap::default() }, runs::deals(board));
    let columns = columns.map(|top| table.number_chain(top));
    let mut positions = vec![Position { columns, parent: 0, step: Step::STAY, deals_made: 0 }];
    let (mut seen, mut steps, mut next) = (FxHashMap::default(), Vec::new(), 0);

    while let Some(&Position { columns, deals_made, .. }) = positions.get(next) {
        let coming = deals.get(usize::from(deals_made));
        if coming.is_none() && columns == [FLOOR; COLUMNS] {
            let line = std::iter::successors(Some(next), |&at| Some(positions[at].parent as usize));
            let mut moves: Vec<_> = line.map_while(|at| positions[at].step.to_move()).collect();
            moves.reverse();
            return Ok((Claim::Won(moves), positions.len() as u64));
        }
        table.runs.list_steps(&columns, coming.is_some(), &mut steps);
        steps.extend((coming.is_some() && !columns.contains(&FLOOR)).then_some(Step::DEAL));
        lease.make_room(&mut positions, steps.len())?;
        lease.make_room(&mut seen, steps.len())?;
        lease.make_room(&mut table.runs.all, 2 * steps.len() + COLUMNS)?;
        lease.make_room(&mut table.numbers, 2 * steps.len() + COLUMNS)?;
        for step in steps.drain(..) {
            let columns = table.play(columns, step, coming.unwrap_or(&[0; COLUMNS]));
            let (deals_made, mut key) = (deals_made + u8::from(step == Step::DEAL), columns);
            if usize::from(deals_made) == deals.len() {
                sort_few(&mut key, |&top| top);
            }
            if seen.insert((key, deals_made), ()).is_none() {
                if positions.len() as u64 >= budget {
                    return Ok((Claim::Open, budget));
                }
                positions.push(Position { columns, parent: next as u32, step, deals_made });
            }
        }
        next += 1;
    }
    Ok((Claim::Lost, positions.len() as u64))
}
