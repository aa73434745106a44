//! Hints that cannot circle, although each sees only the position.
//!
//! `README.md` has the argument.

#[cfg(test)]
mod tests;

use dealvet_rules::{CardMove, Error, Game, Key, Layout, Move};
use dealvet_solver::{Settings, Solver, Verdict};
use rustc_hash::FxHashSet;

use crate::budget;

/// A search this small for a short solution takes a fifth off a game, and the aimless moves with it.
const SHORT_BUDGET: u64 = 900;
/// This bounds a hint's time and memory. A neighbour's neighbourhood is never larger.
const LARGEST_NEIGHBOURHOOD: usize = 10_000;

pub enum Hint {
    Play(CardMove),
    /// Every card is home.
    Won,
    Unwinnable,
    Unproved,
}

/// The move to make once the game's autoplay has made its own.
pub fn hint(settings: &Settings, mut layout: Layout) -> Result<Hint, Error> {
    let game = &settings.game;
    layout.autoplay(game);
    if layout.is_won() {
        return Ok(Hint::Won);
    }
    let (start, start_disorder) = (Key::of(game, &layout), layout.work_left(game));
    let (mut neighbourhood, mut unsolved) =
        (FxHashSet::from_iter([start.clone()]), vec![start.clone()]);
    let (mut solver, mut positions) = (short_solver(settings), 0);
    // Each is how many moves a solution has left at the start, and where its next one leads.
    let mut ways_on = Vec::new();

    while let Some(mut shape) = unsolved.pop() {
        if neighbourhood.len() > LARGEST_NEIGHBOURHOOD || positions > budget::for_many(settings) {
            return Ok(Hint::Unproved);
        }
        let mut table = shape.layout(game);
        let outcome = solver.solve(&table)?;
        positions += budget::spent(&outcome);
        let moves = match outcome.verdict {
            Verdict::Winnable(solution) => solution.with_runs(game, &table),
            Verdict::Unwinnable if shape == start => return Ok(Hint::Unwinnable),
            Verdict::Unwinnable | Verdict::Unproved => continue,
        };
        for (&step, left) in moves.iter().zip((1..=moves.len()).rev()) {
            table.play(game, step).expect("the checker has replayed this solution");
            let before = std::mem::replace(&mut shape, Key::of(game, &table));
            if before == start {
                ways_on.push((left, shape.clone()));
            }
            if table.work_left(game) < start_disorder {
                break;
            }
            if neighbourhood.insert(shape.clone()) {
                unsolved.push(shape.clone());
            }
        }
    }
    let Some((_, next)) = ways_on.into_iter().min() else { return Ok(Hint::Unproved) };
    Ok(Hint::Play(move_to(next, game, &layout).expect("layouts of one shape have the same moves")))
}

fn short_solver(settings: &Settings) -> Solver {
    let mut settings = settings.clone();
    (settings.short, settings.short_budget) = (true, SHORT_BUDGET);
    Solver::new(settings)
}

/// The move that gives `layout` this shape, named by the game's own columns and cells.
fn move_to(shape: Key, game: &Game, layout: &Layout) -> Option<CardMove> {
    let leads_there = |&step: &Move| {
        let mut after = layout.clone();
        after.play(game, step).is_ok() && Key::of(game, &after) == shape
    };
    let step = layout.legal_moves(game).into_iter().find(leads_there)?;
    layout.card_move(game, step).ok()
}
