//! A checked win.

use std::fmt;

use crate::{CardMove, Game, Layout, Move, Rejection, replay, write_moves};

/// Moves that the checker has replayed to a win. There is no other way to make one.
///
/// It prints in standard notation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    moves: Vec<Move>,
}

impl Solution {
    /// Replays `moves` from `start`, and accepts them if they win. They leave out the moves that
    /// the game's autoplay makes.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// use dealvet::{Game, Layout, Rejection, Solution};
    ///
    /// let game = Game::freecell();
    /// let cards = |text: &str| text.split(' ').map(str::parse).collect::<Result<Vec<_>, _>>();
    /// let mut columns = vec![Vec::new(); 8];
    /// columns[0] = cards("QS KS")?;
    /// let start = Layout::from_piles(&game, columns, &[], &cards("KC KD KH JS")?)?;
    /// let moves = |text: &str| text.split(' ').map(str::parse).collect::<Result<Vec<_>, _>>();
    ///
    /// assert!(Solution::check(&game, &start, moves("1a 1h ah")?).is_ok());
    /// assert_eq!(Solution::check(&game, &start, moves("1a 1h")?), Err(Rejection::Unfinished));
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn check(game: &Game, start: &Layout, moves: Vec<Move>) -> Result<Self, Rejection> {
        replay(game, start, &moves).map(|()| Self { moves })
    }

    /// Every move that the player makes, those to the foundations too. The solver's go one card at
    /// a time, except where the game lets a run do what single cards could not.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// How many moves it takes, with each run as one.
    pub fn length(&self, game: &Game, start: &Layout) -> usize {
        self.with_runs(game, start).len()
    }

    /// The same win with each run as one move.
    pub fn with_runs(&self, game: &Game, start: &Layout) -> Vec<Move> {
        start.with_runs(game, &self.moves)
    }

    /// Each of [`Solution::moves`] with its card.
    pub fn card_moves(&self, game: &Game, start: &Layout) -> Vec<CardMove> {
        start.card_moves(game, &self.moves)
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_moves(&self.moves))
    }
}
