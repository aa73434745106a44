//! The complete search: exact keys, and nothing culled.
//!
//! Every `unwinnable` rests on this module and on `position`. `docs/search.md` argues each prune.

mod best_first;
mod path;
mod round;
mod shorten;
mod table;
#[cfg(test)]
mod tests;

use dealvet_rules::{Error, Game, Layout, Move};
use round::{Allowance, Halt, Round};
use table::Table;

use crate::cpu::{self, HotCode};
use crate::host::{Host, Lease};
use crate::position::{Homing, MoveSet, Play, Position, Rules, SafeRule, Set, Step, spell_out};

/// The memory that a search within `budget` may need.
pub(crate) fn memory_for(budget: u64) -> u64 {
    let path = budget.saturating_mul(path::BYTES_PER_LEVEL);
    Table::bytes_for(budget).saturating_add(path).max(best_first::least_memory(budget))
}

/// The dominances, each with a switch so that tests can try the search without it.
#[derive(Clone, Copy, Debug)]
struct Prunes {
    /// Safe cards go home at once.
    safe_cards: bool,
    /// A card goes to a cell only as part of a move that needs it out of the way.
    late_cells: bool,
    /// Cell cards go onto top cards at once. Sound only with `late_cells`.
    stack_cells: bool,
    /// Cell cards go into empty columns at once. Sound only with `late_cells`.
    fill_columns: bool,
    /// Positions that differ by swapping twins count as one, until either twin is needed at home.
    twins: bool,
}

impl Prunes {
    const ALL: Self = Self {
        safe_cards: true,
        late_cells: true,
        stack_cells: true,
        fill_columns: true,
        twins: true,
    };

    /// How to play with those of them that hold under `rules`.
    fn play(self, rules: Rules) -> Play {
        // A dig parks only what covers a card or its target. A long run may need a column cleared
        // elsewhere, and a card at home may be covered by others there.
        let moves = match self.late_cells && !rules.take_back {
            _ if rules.long_runs => MoveSet::Runs,
            true => MoveSet::AllDigs,
            false => MoveSet::Single,
        };
        let safe = self.safe_cards.then(|| Homing::safe(&rules, SafeRule::Wide));
        let mut play = Play::new(rules, moves, safe.unwrap_or_default());
        play.stack_cells &= self.stack_cells;
        play.fill_columns &= self.fill_columns;
        play
    }
}

/// What a complete search found.
#[derive(Debug, PartialEq)]
pub(crate) enum Conclusion<Win = Vec<Move>> {
    /// A win, as yet unchecked.
    Win(Win),
    NoPositionsLeft,
    OverBudget,
}

/// The order that a search starts in. It turns depth-first if best-first runs out of room.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Visiting {
    BestFirst,
    DepthFirst,
}

/// Searches until the deal is settled or `budget` positions are expanded, and counts them.
pub(crate) fn prove(
    game: &Game,
    layout: &Layout,
    budget: u64,
    host: &dyn Host,
) -> Result<(Conclusion, u64), Error> {
    prove_with(Prunes::ALL, Visiting::BestFirst, game, layout, budget, host)
}

fn prove_with(
    prunes: Prunes,
    visiting: Visiting,
    game: &Game,
    layout: &Layout,
    budget: u64,
    host: &dyn Host,
) -> Result<(Conclusion, u64), Error> {
    let play = &prunes.play(Rules::of(game));
    let (mut start, mut notes) = (Position::new(&play.rules, layout), Vec::new());
    start.settle(play, &mut notes);
    let mut allowance = Allowance { budget, expanded: 0, host, lease: None };
    let conclusion = loop {
        let (start, twins, allowance) = (&start, prunes.twins, &mut allowance);
        match cpu::run(Rounds { play, start, twins, visiting, allowance }) {
            Ok(Some(path)) => break Conclusion::Win(path),
            Ok(None) => break Conclusion::NoPositionsLeft,
            Err(Halt::OverBudget | Halt::TooWide) => break Conclusion::OverBudget,
            Err(Halt::Failed(error)) => return Err(error),
            // Its table is gone by now, so it holds nothing while it waits. Then it starts again.
            Err(Halt::NoRoomYet) => {
                allowance.expanded = 0;
                allowance.lease = Some(Lease::wait_for(host, memory_for(budget)));
            }
        }
    };
    let conclusion = match conclusion {
        Conclusion::Win(path) => {
            path.into_iter().for_each(|step| start.take(play, step, &mut notes));
            Conclusion::Win(spell_out(game, layout, &notes))
        }
        Conclusion::NoPositionsLeft => Conclusion::NoPositionsLeft,
        Conclusion::OverBudget => Conclusion::OverBudget,
    };
    Ok((conclusion, allowance.expanded))
}

/// Searches again, telling more twins apart, until no others were ever needed at home.
struct Rounds<'a, 'host> {
    play: &'a Play,
    start: &'a Position,
    twins: bool,
    visiting: Visiting,
    allowance: &'a mut Allowance<'host>,
}

impl HotCode for Rounds<'_, '_> {
    /// The steps of a win, if there is one.
    type Output = Result<Option<Vec<Step>>, Halt>;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Self::Output {
        let Self { play, start, twins, mut visiting, allowance } = self;
        if start.is_won() {
            return Ok(Some(Vec::new()));
        }
        let mut needed = if twins { start.home | start.next_cards() } else { Set::DECK };
        loop {
            let exact = play.rules.with_twins(needed);
            let mut round = Round::new(play, exact, allowance);
            let ending = match visiting {
                Visiting::BestFirst => best_first::search(&mut round, start),
                Visiting::DepthFirst => path::search(&mut round, start),
            };
            needed |= round.finish();
            match ending {
                Err(Halt::TooWide) => visiting = Visiting::DepthFirst,
                Ok(None) if !play.rules.has_twins() || needed - exact == Set::EMPTY => {
                    return Ok(None);
                }
                Ok(None) => {}
                Ok(Some(path)) if visiting == Visiting::DepthFirst => {
                    return Ok(Some(shorten::shorten(play, *start, &path)));
                }
                ending => return ending,
            }
        }
    }
}
