//! A checked win.

use std::fmt;

use crate::game::{Game, Layout, Move, Place, write_moves};
use crate::replay::{self, Rejection};

/// Moves that the checker has replayed to a win. There is no other way to make one.
///
/// It prints in standard notation, with every single-card move spelt out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
}

impl Solution {
    pub(crate) fn check(game: &Game, start: &Layout, moves: Vec<Move>) -> Result<Self, Rejection> {
        replay::replay(game, start, &moves).map(|()| Self { moves })
    }

    /// Every move, one card at a time, those to the foundations too.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many moves it takes, with each run as one.
    pub(crate) fn length(&self, game: &Game, start: &Layout) -> usize {
        self.with_runs(game, start).len()
    }

    /// The same win with each run as one move.
    pub(crate) fn with_runs(&self, game: &Game, start: &Layout) -> Vec<Move> {
        let (mut layout, mut rest, mut grouped) = (start.clone(), &self.moves[..], Vec::new());
        while let Some(&first) = rest.first() {
            let (step, singles) = run_made_by(game, &layout, rest).unwrap_or((first, 1));
            let played = replay::play(game, &mut layout, step);
            debug_assert_eq!(played, Ok(()));
            grouped.push(step);
            rest = &rest[singles..];
        }
        grouped
    }
}

/// The run move that has the same effect as the most of `moves`, and how many those are.
fn run_made_by(game: &Game, start: &Layout, moves: &[Move]) -> Option<(Move, usize)> {
    let from @ Place::Column(source) = moves.first()?.from else { return None };
    let &[.., under, top] = &start.columns[usize::from(source)][..] else { return None };
    if !replay::fits(game, top, under) {
        return None;
    }
    // A run's cards leave only their column and the places that they rest in.
    let carries = |step: &Move| {
        step.to != Place::Home && (step.from == from || start.top(step.from).is_none())
    };
    let height = |layout: &Layout| layout.columns[usize::from(source)].len();
    let (mut layout, mut found) = (start.clone(), None);
    for (index, &step) in moves.iter().enumerate().take_while(|(_, step)| carries(step)) {
        replay::play(game, &mut layout, step).ok()?;
        let count = height(start).saturating_sub(height(&layout)) as u8;
        if count > 1 && layout.cells == start.cells {
            let (run, mut direct) = (Move { from, to: step.to, count }, start.clone());
            if replay::play(game, &mut direct, run).is_ok() && direct == layout {
                found = Some((run, index + 1));
            }
        }
    }
    found
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_moves(&self.moves))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Dealer, Settings, Solver};

    #[test]
    fn damaged_proofs_are_rejected() {
        let game = Game::freecell();
        let start = Dealer::Microsoft.deal(&game, 1).unwrap();
        let verdict = Solver::new(Settings::new(game.clone())).solve(&start).unwrap().verdict;
        let moves = verdict.solution().unwrap().moves();
        let is_rejected = |damage: &dyn Fn(&mut Vec<Move>)| {
            let mut moves = moves.to_vec();
            damage(&mut moves);
            Solution::check(&game, &start, moves).is_err()
        };
        assert!(!is_rejected(&|_| {}));
        for (index, step) in moves.iter().enumerate() {
            assert!(is_rejected(&|moves| _ = moves.remove(index)), "dropped {index}");
            assert!(
                is_rejected(&|moves| moves[index] = Move::new(step.to, step.from)),
                "reversed {index}"
            );
            if moves
                .get(index + 1)
                .is_some_and(|next| next.from == step.to && matches!(step.to, Place::Cell(_)))
            {
                assert!(is_rejected(&|moves| moves.swap(index, index + 1)), "swapped {index}");
            }
        }
        assert!(is_rejected(&|moves| moves.swap(0, 100)));
    }
}
