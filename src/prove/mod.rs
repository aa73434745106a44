//! The complete search: depth-first, with exact keys and nothing culled.
//!
//! Every `unwinnable` rests on this module and on `position`. `docs/search.md` argues each prune.

mod shorten;
mod table;
#[cfg(test)]
mod tests;

use table::Table;

use crate::cpu::{self, HotCode};
use crate::error::{Error, Result};
use crate::game::{Game, Layout, Move};
use crate::memory::{Lease, Room};
use crate::position::{Autoplay, MoveSet, Position, Rules, Settling, Step, Steps, spell_out};

/// The largest table that a worker may have without a lease.
const SMALL_TABLE_BYTES: u64 = 6_000_000;

/// The memory that a search within `budget` may need: its table, and an allowance for its path.
pub(crate) fn memory_for(budget: u64) -> u64 {
    Table::bytes_for(budget).saturating_add(budget.saturating_mul(4))
}

/// The dominances, each with a switch so that tests can try the search without it.
#[derive(Clone, Copy, Debug)]
struct Prunes {
    /// Safe cards go home at once.
    autoplay: bool,
    /// A card goes to a cell only as part of a move that needs it out of the way.
    late_cells: bool,
    /// Cell cards go onto top cards at once. Sound only with `late_cells`.
    stack_cells: bool,
    /// Cell cards go into empty columns at once. Sound only with `late_cells`.
    fill_columns: bool,
}

impl Prunes {
    const ALL: Self =
        Self { autoplay: true, late_cells: true, stack_cells: true, fill_columns: true };

    fn moves(self) -> (MoveSet, Settling) {
        let settling = Settling {
            autoplay: self.autoplay.then_some(Autoplay::Wide),
            stack_cells: self.late_cells && self.stack_cells,
            fill_columns: self.late_cells && self.fill_columns,
            join_runs: false,
        };
        (if self.late_cells { MoveSet::AllDigs } else { MoveSet::Single }, settling)
    }
}

/// What a complete search found.
#[derive(Debug, PartialEq)]
pub(crate) enum Finding {
    /// A win, as yet unchecked.
    Win(Vec<Move>),
    NoPositionsLeft,
    OverBudget,
}

/// Searches until the deal is settled or `budget` positions are expanded, and counts them.
pub(crate) fn prove(
    game: &Game,
    layout: &Layout,
    budget: u64,
    room: &Room,
) -> Result<(Finding, u64)> {
    prove_with(Prunes::ALL, game, layout, budget, room)
}

fn prove_with(
    prunes: Prunes,
    game: &Game,
    layout: &Layout,
    budget: u64,
    room: &Room,
) -> Result<(Finding, u64)> {
    let (moves, settling) = prunes.moves();
    let mut lease = None;
    loop {
        let search = Search { game, moves, settling, layout, budget, room, lease };
        match cpu::run(search)? {
            Some(result) => return Ok(result),
            // Its table is gone by now, so it holds nothing while it waits. Then it starts again.
            None => lease = Some(room.wait_for(memory_for(budget))),
        }
    }
}

struct Search<'a> {
    game: &'a Game,
    moves: MoveSet,
    settling: Settling,
    layout: &'a Layout,
    budget: u64,
    room: &'a Room,
    lease: Option<Lease<'a>>,
}

impl HotCode for Search<'_> {
    /// `None` if it needs a large table and there is no room for one yet.
    type Output = Result<Option<(Finding, u64)>>;

    #[inline(always)]
    fn run<const LANES: usize>(mut self) -> Self::Output {
        let Self { game, moves, settling, layout, budget, room, .. } = self;
        let rules = &Rules::of(game);
        let start = Position::new(rules, layout);
        let mut seen = Table::for_up_to(budget.saturating_add(1));
        let mut steps = Steps::default();
        // Each untried step, with the depth of the position that it is taken from.
        let mut untried: Vec<(u32, Step)> = Vec::new();
        let mut path: Vec<(Step, Position)> = vec![(Step::NONE, start)];
        path[0].1.settle(rules, settling, &mut ());
        let mut expanded = 0;
        loop {
            let depth = path.len() - 1;
            let position = &path[depth].1;
            if position.is_won() {
                drop(seen);
                let (mut position, mut notes) = (start, Vec::new());
                position.settle(rules, settling, &mut notes);
                for step in shorten::shorten(rules, moves, settling, &path) {
                    position.take(rules, step, settling, &mut notes);
                }
                return Ok(Some((Finding::Win(spell_out(game, layout, &notes)), expanded)));
            }
            if seen.needs_to_grow() {
                if self.lease.is_none() && seen.bytes_once_grown() > SMALL_TABLE_BYTES {
                    self.lease = room.try_for(memory_for(budget));
                    if self.lease.is_none() {
                        return Ok(None);
                    }
                }
                seen.grow()?;
            }
            if seen.insert(position.key()) {
                if expanded == budget {
                    return Ok(Some((Finding::OverBudget, expanded)));
                }
                if room.is_stopped() {
                    return Err(Error::Interrupted);
                }
                expanded += 1;
                steps.generate(rules, position, moves);
                untried.extend(steps.as_slice().iter().rev().map(|&step| (depth as u32, step)));
            }
            let Some((parent, step)) = untried.pop() else {
                return Ok(Some((Finding::NoPositionsLeft, expanded)));
            };
            let parent = parent as usize;
            path.truncate(parent + 1);
            path.extend_from_within(parent..);
            let (last_step, child) = &mut path[parent + 1];
            *last_step = step;
            child.take(rules, step, settling, &mut ());
        }
    }
}
