//! The complete search: exact keys, and nothing culled.
//!
//! Every `unwinnable` rests on this module and on `position`. `open/README.md` argues each prune.

mod best_first;
mod compact;
mod path;
mod plan;
#[cfg(test)]
mod prune_tests;
mod queue;
mod round;
mod shorten;
mod stage;
mod table;
mod terms;
#[cfg(test)]
mod tests;

use dealvet_rules::open::Board;
use dealvet_rules::{Card, Doubt, Error, Game, Move};
pub(super) use plan::Plan;
use round::{Allowance, Halt, Round};
pub(super) use stage::CompleteStage;
pub use terms::TERMS;

use crate::cpu::{self, HotCode};
use crate::host::Host;
use crate::lease::Lease;
use crate::open::bits::BitRules;
use crate::open::position::{
    Homing, MoveSet, Position, RuleMasks, SafeRule, SearchRules, Set, Step, spell_out,
    without_autoplay,
};

/// A win of more steps than this is shortened at once, while there is a lease to do it in.
const LONG_PATH: usize = 10_000;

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
    fn play(self, rules: RuleMasks) -> SearchRules {
        // A dig parks only what covers a card or its target. A long run may need a column cleared
        // elsewhere, and a card at home may be covered by others there.
        let moves = match self.late_cells && !rules.take_back {
            _ if rules.long_runs => MoveSet::Runs,
            true => MoveSet::AllDigs,
            false => MoveSet::Single,
        };
        let safe = self.safe_cards.then(|| Homing::safe(&rules, SafeRule::Wide));
        let mut play = SearchRules::new(rules, moves, safe.unwrap_or_default());
        play.stack_cells &= self.stack_cells;
        play.fill_columns &= self.fill_columns;
        play
    }
}

/// Whether its steps are digs under these `rules`, which makes it good at finding wins.
pub(super) fn digs(rules: RuleMasks) -> bool {
    Prunes::ALL.play(rules).moves == MoveSet::AllDigs
}

/// Whether it has its far smaller position under these `rules`.
pub(super) fn is_compact(rules: RuleMasks) -> bool {
    digs(rules) && BitRules::of(&rules).is_some()
}

/// What a complete search found.
pub(crate) enum Conclusion {
    Win(Box<Win>),
    NoPositionsLeft,
    /// It is lost, unless the game allows a move that it leaves in doubt.
    Doubtful,
    OverBudget,
}

/// The steps to a win, as yet unchecked.
pub(crate) struct Win {
    play: SearchRules,
    steps: Vec<Step>,
    has_detours: bool,
}

impl Win {
    /// Cuts out the detours of a depth-first win, which takes longer than most searches do.
    pub fn shorten(&mut self, board: &Board) {
        if std::mem::take(&mut self.has_detours) {
            let start = self.play.start(board, &mut ());
            self.steps = shorten::shorten(&self.play, start, &self.steps);
        }
    }

    pub fn moves(&self, game: &Game, board: &Board) -> Vec<Move> {
        let mut notes = Vec::new();
        let mut position = self.play.start(board, &mut notes);
        self.steps.iter().for_each(|&step| position.take(&self.play, step, &mut notes));
        let mut moves = spell_out(&self.play.rules, board, &notes);
        without_autoplay(game, board, &mut moves);
        moves
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Visiting {
    /// Best-first too, and several times as fast, but only with every prune and the usual rules.
    Compact,
    BestFirst,
    DepthFirst,
}

/// Searches until the deal is settled or the plan's positions are expanded, and counts them.
pub(crate) fn prove(
    game: &Game,
    board: &Board,
    plan: Plan,
    host: &dyn Host,
) -> Result<(Conclusion, u64), Error> {
    let (strictly, spent) = prove_under(RuleMasks::of(game), board, plan, host)?;
    if !matches!(strictly, Conclusion::NoPositionsLeft) || !doubts_may_matter(game, board) {
        return Ok((strictly, spent));
    }
    Ok(match prove_under(RuleMasks::loosest(game), board, plan.after(spent), host)? {
        (Conclusion::Win(_), more) => (Conclusion::Doubtful, spent + more),
        (loosely, more) => (loosely, spent + more),
    })
}

/// Spares most deals of a FreeCell design the slower search. Only dealt cards ever rise, and where
/// any card starts a column, single cards match each group of up to three that has room.
fn doubts_may_matter(game: &Game, board: &Board) -> bool {
    let rules = RuleMasks::of(game);
    let rises = |pair: &[Card]| pair[0].index() + 4 == pair[1].index();
    let mut fours = board.columns().flat_map(|cards| cards.windows(4));
    let small_groups_match = rules.starters == Set::DECK && rules.forced.is_none();
    let has_long_group = fours.any(|four| four.windows(2).all(rises));
    game.doubts()
        .iter()
        .any(|&doubt| doubt != Doubt::GroupsHome || !small_groups_match || has_long_group)
}

/// It starts depth-first, which is the quickest way through a small tree. A large one more likely
/// has a win, which best-first finds sooner. If that runs out of room, depth-first takes the rest.
fn prove_under(
    rules: RuleMasks,
    board: &Board,
    plan: Plan,
    host: &dyn Host,
) -> Result<(Conclusion, u64), Error> {
    // Without twins there is only one round, so a tree that is lost is more often small.
    let small_tree = if rules.has_twins() { 1_000 } else { 10_000 };
    let budget = plan.budget;
    let compact = is_compact(rules);
    let best = (if compact { Visiting::Compact } else { Visiting::BestFirst }, budget);
    let [first, rest] = [small_tree.min(budget / 4), budget].map(|it| (Visiting::DepthFirst, it));
    let orders: &[_] = match plan.stage {
        Some(_) => &[best],
        None if compact => &[best, rest],
        None => &[first, best, rest],
    };
    prove_with(Prunes::ALL, orders, rules, board, plan, host)
}

/// Each of `orders` goes on until its number of positions have been expanded in all.
fn prove_with(
    prunes: Prunes,
    orders: &[(Visiting, u64)],
    rules: RuleMasks,
    board: &Board,
    plan: Plan,
    host: &dyn Host,
) -> Result<(Conclusion, u64), Error> {
    let play = &prunes.play(rules);
    let start = &play.start(board, &mut ());
    let needed = if prunes.twins && play.rules.has_twins() {
        start.home | start.next_cards()
    } else {
        Set::DECK
    };
    let (ending, expanded) = Lease::new(host).retrying(|lease| {
        let allowance = &mut Allowance { plan, until: 0, expanded: 0, lease };
        let ending = match cpu::run(Rounds { play, board, start, needed, orders, allowance }) {
            Ok(Some(mut win)) => {
                if win.steps.len() > LONG_PATH {
                    win.shorten(board);
                }
                Ok(Conclusion::Win(win.into()))
            }
            Ok(None) => Ok(Conclusion::NoPositionsLeft),
            Err(Halt::Spent) => Ok(Conclusion::OverBudget),
            Err(Halt::Stopped) => Err(Error::Interrupted),
            Err(Halt::Short(shortage)) => return Err(shortage),
        };
        Ok((ending, allowance.expanded))
    })?;
    Ok((ending?, expanded))
}

/// Searches again, telling more twins apart, until no others were ever needed at home.
struct Rounds<'a, 'deal, 'host> {
    play: &'a SearchRules,
    board: &'a Board,
    start: &'a Position,
    /// The cards to tell from their twins: those that have been home or next.
    needed: Set,
    orders: &'a [(Visiting, u64)],
    allowance: &'a mut Allowance<'deal, 'host>,
}

impl HotCode for Rounds<'_, '_, '_> {
    type Output = Result<Option<Win>, Halt>;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Self::Output {
        let Self { play, board, start, mut needed, mut orders, allowance } = self;
        while let [(visiting, until), later @ ..] = orders {
            let exact = play.rules.with_twins(needed);
            allowance.until = *until;
            let mut round = Round::new(exact, allowance);
            let win = |has_detours| move |steps| Win { play: *play, steps, has_detours };
            let ending = match visiting {
                Visiting::Compact => compact::search(&mut round, &play.rules, board),
                Visiting::BestFirst => best_first::search(&mut round, play, (board, start))
                    .map(|steps| steps.map(win(false))),
                Visiting::DepthFirst => {
                    path::search(&mut round, play, start).map(|steps| steps.map(win(true)))
                }
            };
            let met = round.finish();
            match ending {
                Ok(Some(win)) => return Ok(Some(win)),
                Ok(None) if met - exact == Set::EMPTY => return Ok(None),
                Ok(None) => needed |= met,
                Err(Halt::Spent) => orders = later,
                Err(halt) => return Err(halt),
            }
        }
        Err(Halt::Spent)
    }
}
