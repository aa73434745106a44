//! The complete search: depth-first, with exact keys and nothing culled.
//!
//! Every `unwinnable` rests on this module and on `position`. `docs/search.md` argues each prune.

mod path;
mod shorten;
mod table;
#[cfg(test)]
mod tests;

use path::{Path, Play};
use table::Table;

use crate::cpu::{self, HotCode};
use crate::host::{Host, Lease};
use crate::position::{MoveSet, Position, Rules, SafeRule, Settling, Step, spell_out};
use dealvet_rules::Error;
use dealvet_rules::{Build, Game, Layout, Move};

/// The largest table that a worker may have without a lease.
const SMALL_TABLE_BYTES: u64 = 6_000_000;

const QUICK_BUDGET: u64 = 8_000;

/// The memory that a search within `budget` may need: its table, and its path.
pub(crate) fn memory_for(budget: u64) -> u64 {
    Table::bytes_for(budget).saturating_add(budget.saturating_mul(path::BYTES_PER_LEVEL))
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

    fn play(self, game: &Game) -> Play {
        let settling = Settling {
            autoplay: self.autoplay.then_some(SafeRule::Wide),
            stack_cells: self.late_cells && self.stack_cells,
            fill_columns: self.late_cells && self.fill_columns,
            join_runs: false,
        };
        let moves = if self.late_cells { MoveSet::AllDigs } else { MoveSet::Single };
        Play { rules: Rules::of(game), moves, settling }
    }
}

/// What a complete search found.
#[derive(Debug, PartialEq)]
pub(crate) enum Finding<Win = Vec<Move>> {
    /// A win, as yet unchecked.
    Win(Win),
    NoPositionsLeft,
    OverBudget,
}

/// Searches until the deal is settled or `budget` positions are expanded, and counts them.
pub(crate) fn prove(
    game: &Game,
    layout: &Layout,
    budget: u64,
    host: &dyn Host,
) -> Result<(Finding, u64), Error> {
    prove_with(Prunes::ALL, game, layout, budget, host)
}

/// The positions that a small complete search took to refute the deal, if it did.
///
/// Games built in suit with few cells have small trees and many unwinnable deals. Trying this early
/// spares the beam from going through each whole tree first.
pub(crate) fn refute_quickly(
    game: &Game,
    layout: &Layout,
    budget: u64,
    host: &dyn Host,
) -> Option<u64> {
    if game.build() != Build::SameSuit || game.cells() > 4 {
        return None;
    }
    // Too small a budget to need a lease, so this never waits while the beam holds one.
    let (play, budget) = (Prunes::ALL.play(game), budget.min(QUICK_BUDGET));
    match cpu::run(Search { play, layout, budget, host, lease: &mut None }) {
        Ok(Some((Finding::NoPositionsLeft, positions))) => Some(positions),
        _ => None,
    }
}

fn prove_with(
    prunes: Prunes,
    game: &Game,
    layout: &Layout,
    budget: u64,
    host: &dyn Host,
) -> Result<(Finding, u64), Error> {
    let (play, mut lease) = (prunes.play(game), None);
    let (ending, positions) = loop {
        match cpu::run(Search { play, layout, budget, host, lease: &mut lease })? {
            Some(result) => break result,
            // Its table is gone by now, so it holds nothing while it waits. Then it starts again.
            None => lease = Some(Lease::wait_for(host, memory_for(budget))),
        }
    };
    let path = match ending {
        Finding::Win(path) => path,
        Finding::NoPositionsLeft => return Ok((Finding::NoPositionsLeft, positions)),
        Finding::OverBudget => return Ok((Finding::OverBudget, positions)),
    };
    let (mut position, mut notes) = (Position::new(&play.rules, layout), Vec::new());
    position.settle(&play.rules, play.settling, &mut notes);
    for step in shorten::shorten(play, position, &path) {
        position.take(&play.rules, step, play.settling, &mut notes);
    }
    Ok((Finding::Win(spell_out(game, layout, &notes)), positions))
}

struct Search<'a, 'host> {
    play: Play,
    layout: &'a Layout,
    budget: u64,
    host: &'host dyn Host,
    lease: &'a mut Option<Lease<'host>>,
}

impl HotCode for Search<'_, '_> {
    /// `None` if it needs a large table and there is no room for one yet.
    type Output = Result<Option<(Finding<Vec<Step>>, u64)>, Error>;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Self::Output {
        let Self { play, layout, budget, host, lease } = self;
        let mut start = Position::new(&play.rules, layout);
        start.settle(&play.rules, play.settling, &mut ());
        let mut seen = Table::for_up_to(budget.saturating_add(1));
        let (mut path, mut expanded) = (Path::new(play, start), 0);
        while !path.end().is_won() {
            if seen.needs_to_grow() {
                if lease.is_none() && seen.bytes_once_grown() > SMALL_TABLE_BYTES {
                    *lease = Lease::try_for(host, memory_for(budget));
                    if lease.is_none() {
                        return Ok(None);
                    }
                }
                seen.grow()?;
            }
            if seen.insert(path.end().key()) {
                if expanded == budget {
                    return Ok(Some((Finding::OverBudget, expanded)));
                }
                if host.is_stopped() {
                    return Err(Error::Interrupted);
                }
                expanded += 1;
                path.expand();
            }
            if !path.advance() {
                return Ok(Some((Finding::NoPositionsLeft, expanded)));
            }
        }
        Ok(Some((Finding::Win(path.taken), expanded)))
    }
}
