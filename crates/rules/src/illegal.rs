//! Why a move or a solution is refused.

use crate::{Card, Move, Place};

/// Why a move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The column or cell is not on this table.
    #[error("this game has no {}", .0.to_string().trim_start_matches("the "))]
    NoSuchPlace(Place),
    /// The game has no take-back.
    #[error("no card comes back from the foundations")]
    FromHome,
    /// A take-back did not name its foundation.
    #[error("it does not say which foundation the card comes from")]
    WhichFoundation,
    /// Its two places are one.
    #[error("it starts and ends in {0}")]
    GoesNowhere(Place),
    /// There is no card to take.
    #[error("{0} is empty")]
    NothingThere(Place),
    /// The cell holds this card.
    #[error("{0} already holds {1}")]
    CellTaken(Place, Card),
    /// The card cannot go home yet.
    #[error("{0} is not the next card for its foundation")]
    NotNext(Card),
    /// The first card may not lie on the second.
    #[error("{0} does not go on {1}")]
    DoesNotFit(Card, Card),
    /// Empty columns take only kings.
    #[error("only a king may start a column, not {0}")]
    NotAKing(Card),
    /// Empty columns take nothing.
    #[error("no card may start a column")]
    ColumnClosed,
    /// A run left or reached a cell or a foundation.
    #[error("a run moves only from one column to another")]
    RunOffColumns,
    /// The column is shorter than the run.
    #[error("{0} does not hold {1} cards")]
    TooFewCards(Place, u8),
    /// Within the run, the first card does not fit on the second.
    #[error("not a sequence: {0} does not go on {1}")]
    NotASequence(Card, Card),
    /// The run would take a face-down card.
    #[error("{0} does not have {1} cards face up")]
    TooFewFaceUp(Place, u8),
    /// A card was taken from the stock, or put on it or on the waste.
    #[error("cards leave the stock, and reach it or the waste, only by turning it")]
    OnlyTurned,
    /// The stock is empty, and the waste may not be turned over.
    #[error("the stock is empty, and this was its last pass")]
    NoPassLeft,
    /// The second card lies on the first.
    #[error("{0} is covered by {1}")]
    Covered(Card, Card),
    /// The card has gone, or is in the stock or the waste and cannot be played from there.
    #[error("{0} is not free to be played")]
    NotFree(Card),
    /// It breaks this rule of the game.
    #[error("{0}")]
    Forbidden(&'static str),
    /// The layout is of another family than the game.
    #[error("the layout is not one of this game")]
    OtherGame,
    /// The run is too long.
    #[error("no room to move it: the run has {count} cards, and there is room for {room}")]
    NoRoom {
        /// The run's length.
        count: u8,
        /// The longest that could move there.
        room: u32,
    },
}

/// Why a list of moves is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// A move cannot be made.
    #[error("move {number} ({step}) is illegal: {fault}")]
    Illegal {
        /// Which, counting from 1.
        number: usize,
        /// The move.
        step: Move,
        /// What is wrong with it.
        fault: IllegalMove,
    },
    /// Cards are left.
    #[error("every move is legal, but the game is not won")]
    Unfinished,
    /// The layout has other columns or cells than the game.
    #[error("the layout is not one of this game")]
    OtherGame,
}
