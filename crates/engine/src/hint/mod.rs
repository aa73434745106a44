//! Hints that cannot circle, although each sees only the position.
//!
//! The first move of a fresh solution will not do: the next solution may start by undoing it. So a
//! hint heads for a *gain*, a position with less [`disorder`], that the solver wins. Its *cost* is
//! the moves to that gain plus those of the solver's win from there. The solver is tried at rising
//! *efforts*, and the first effort that wins any gain chooses the cheapest that it saw.
//!
//! Each hint lowers (disorder, effort, cost), in that order, and all three depend on the position
//! alone. For either its move lowers the disorder, or the chosen gain is then one move nearer. In
//! that case whatever the next walk meets before that gain, this one met before it too, so the next
//! has spent no more on getting there, and sees it at a cost that is lower by one.

mod gains;
mod shape;
#[cfg(test)]
mod tests;

use dealvet_rules::{Autoplay, CardMove, Error, Game, Layout, Move, Place, checker};
use dealvet_solver::{Settings, Solver, Verdict};

use crate::budget;
use gains::{Reached, Walk, disorder};
use shape::Shape;

/// The budget for each solve at the first effort. Most FreeCell positions take a tenth of it.
const FIRST_EFFORT: u64 = 200;
const EFFORT_GROWTH: u64 = 8;
/// An effort that has won no gain ends when it has spent this many of its budgets.
const PATIENCE: u64 = 24;
/// One that has won a gain looks for a cheaper one until it has spent this many positions.
const POLISH: u64 = 600;
/// A walk may meet this many positions at any budget, and one more for this much of the budget. It
/// keeps whole positions, which take that much more memory than the prover's keys.
const SMALL_WALK: u64 = 2_000;
const BUDGET_PER_WALKED: u64 = 8;

pub enum Hint {
    Play(CardMove),
    /// Every card is home.
    Won,
    Unwinnable,
    Unproved,
}

impl Hint {
    fn play(game: &Game, layout: &Layout, step: Move) -> Self {
        let card = checker::check(game, layout, step).expect("the checker listed this move");
        Self::Play(CardMove::new(card, step))
    }
}

/// The move to make once the game's autoplay has made its own.
pub fn hint(settings: &Settings, mut layout: Layout) -> Result<Hint, Error> {
    let game = &settings.game;
    layout.autoplay(game);
    if layout.is_won() {
        return Ok(Hint::Won);
    }
    for effort in efforts(settings.prove_budget) {
        let mut solver = Solver::new(budget::within(effort, settings.clone()));
        if let Some(safe) = safe_gain(game, &layout)
            && solver.solve(&safe.shape.layout(game))?.verdict.solution().is_some()
        {
            return Ok(Hint::play(game, &layout, safe.first));
        }
        if solver.solve(&layout)?.verdict == Verdict::Unwinnable {
            return Ok(Hint::Unwinnable);
        }
        if let Some(step) = towards_cheapest_gain(game, &layout, &mut solver, effort)? {
            return Ok(Hint::play(game, &layout, step));
        }
    }
    Ok(Hint::Unproved)
}

fn efforts(budget: u64) -> impl Iterator<Item = u64> {
    let greater =
        move |&effort: &u64| (effort < budget).then(|| budget.min(effort * EFFORT_GROWTH));
    std::iter::successors(Some(budget.min(FIRST_EFFORT)), greater)
}

/// A safe card's move home, which a player expects to be shown before any other.
fn safe_gain(game: &Game, layout: &Layout) -> Option<Reached> {
    let mut settled = layout.clone();
    checker::send_home(game, &mut settled, Autoplay::OppositeColour);
    let is_safe = |step: &Move| {
        step.to == Place::Home && layout.top(step.from).is_some_and(|card| settled.is_home(card))
    };
    layout.legal_moves(game).into_iter().filter(is_safe).find_map(|first| {
        let mut after = layout.clone();
        after.play(game, first).ok()?;
        let is_gain = disorder(game, &after) < disorder(game, layout);
        is_gain.then(|| Reached { shape: Shape::of(&after), first })
    })
}

fn towards_cheapest_gain(
    game: &Game,
    layout: &Layout,
    solver: &mut Solver,
    effort: u64,
) -> Result<Option<Move>, Error> {
    let (mut walk, mut solving) = (Walk::new(game, layout), 0);
    let mut cheapest: Option<(usize, Move)> = None;
    let is_done = |spent: u64, has_won: bool| match has_won {
        true => spent >= POLISH,
        false => spent >= POLISH.max(PATIENCE * effort),
    };
    for distance in 1.. {
        if is_done(walk.size() + solving, cheapest.is_some()) {
            break;
        }
        let Some(gains) = walk.further(SMALL_WALK + effort / BUDGET_PER_WALKED) else { break };
        for gain in gains {
            if is_done(walk.size() + solving, cheapest.is_some()) {
                break;
            }
            let outcome = solver.solve(&gain.shape.layout(game))?;
            solving += budget::spent(&outcome);
            let Some(solution) = outcome.verdict.solution() else { continue };
            let cost = distance + solution.moves().len();
            if cheapest.is_none_or(|(least, _)| cost < least) {
                cheapest = Some((cost, gain.first));
            }
        }
    }
    Ok(cheapest.map(|(_, step)| step))
}
