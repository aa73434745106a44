//! Plays other people's solutions, whose notations leave different things unsaid.
//!
//! Whatever is filled in, each move goes through the checker, so a win here is a win.

mod player;
#[cfg(test)]
mod tests;

use std::fmt;

use itertools::iproduct;
use serde::Serialize;

use super::notation::words::{self, WordReader, Written};
use super::notation::{self, MovesError};
use dealvet_rules::{Game, IllegalMove, Layout, Place};
use player::Player;

/// What a notation leaves unsaid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    /// Nothing: every move is written, and a run has its size.
    Standard,
    /// The sizes of runs.
    FcSolve,
    /// The sizes of runs, and the moves that send safe cards home.
    Catalog,
    /// KSolve's `DR2 WD 67-2`, which leaves nothing unsaid.
    Ksolve,
    /// lonelybot's `@@AE HG`: the sizes of runs, and when the waste is turned over.
    PileLetters,
}

impl Dialect {
    fn word_reader(self, game: &Game) -> WordReader {
        match self {
            _ if game.table().names_cards => words::cards,
            Self::Standard | Self::FcSolve | Self::Catalog => words::standard,
            Self::Ksolve => words::ksolve,
            Self::PileLetters => words::pile_letters,
        }
    }

    /// Those in which solutions of `game` are written.
    fn all_for(game: &Game) -> &'static [Self] {
        match game.table() {
            table if !table.has_stock => &[Self::Standard, Self::FcSolve, Self::Catalog],
            _ if game.table().names_cards => &[Self::Standard],
            table if table.has_waste => {
                &[Self::Standard, Self::FcSolve, Self::Ksolve, Self::PileLetters]
            }
            _ => &[Self::Standard, Self::FcSolve],
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How far a solution got.
pub struct Playback {
    /// How it was read.
    pub dialect: Dialect,
    /// How many of the written moves were legal.
    pub played: usize,
    /// How many of those were of cards that the game had sent home already.
    pub needless: usize,
    /// The table after them.
    pub layout: Layout,
    /// What is wrong with the next one.
    pub fault: Option<IllegalMove>,
    /// That move as it was written, or nothing.
    pub faulty_move: String,
    /// Whether there were too many sizes of runs to try, so that it might still be a win.
    pub is_cut_short: bool,
}

impl Playback {
    /// Whether every move was legal, and every card is home.
    pub fn is_won(&self) -> bool {
        self.fault.is_none() && self.layout.is_won()
    }
}

/// Plays a solution as it was written, in `only` that dialect or else in each. It gives the first
/// reading that wins, or else the first that gets furthest.
pub fn play_text(
    game: &Game,
    start: &Layout,
    text: &str,
    only: Option<Dialect>,
) -> Result<Playback, MovesError> {
    let is_stored = notation::is_stored(text);
    let only = only.or(is_stored.then_some(Dialect::Standard));
    // The writer's game may have sent nothing home, so that those moves are written too.
    let unaided = game.without_autoplay();
    let writers = [None, Some(&unaided)].into_iter().take(1 + usize::from(unaided != *game));
    let (mut best, mut is_cut_short, mut faults) = (None::<Playback>, false, Vec::new());
    for &dialect in if only.is_some() { only.as_slice() } else { Dialect::all_for(game) } {
        let moves = match notation::moves(text, dialect.word_reader(game)) {
            Ok(moves) if moves.is_empty() && !is_stored => continue,
            Ok(moves) => moves,
            Err(fault) => {
                faults.push(fault);
                continue;
            }
        };
        let home_letters = if is_stored { vec![""] } else { home_letters(game, &moves) };
        for (home_letters, writers_game) in iproduct!(home_letters, writers.clone()) {
            let playback = Player { game, writers_game, dialect, home_letters }.play(start, &moves);
            if playback.is_won() {
                return Ok(playback);
            }
            is_cut_short |= playback.is_cut_short;
            best = best.filter(|best| best.played >= playback.played).or(Some(playback));
        }
    }
    // The notation that reads furthest is the one that was meant.
    let place = |fault: &MovesError| match fault {
        MovesError::Word(line, word) => {
            (*line, text.lines().nth(line - 1).and_then(|it| it.find(word)))
        }
        _ => (0, None),
    };
    let fault = || faults.into_iter().max_by_key(place).unwrap_or(MovesError::NoMoves);
    Ok(Playback { is_cut_short, ..best.ok_or_else(fault)? })
}

/// Each set of letters that could stand for home as `h` does: `f` is also the sixth cell.
fn home_letters(game: &Game, moves: &[Written]) -> Vec<&'static str> {
    let goes_to = |place| moves.iter().any(|written| written.step.to == place);
    match game.cells() {
        _ if goes_to(Place::Home) || !goes_to(Place::Cell(5)) => vec![""],
        ..=5 => vec!["Ff"],
        _ => vec!["", "F", "Ff"],
    }
}
