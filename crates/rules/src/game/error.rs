//! Why some rules make no game.

use itertools::Itertools;

use super::{MAX_CELLS, RULES, Rule, presets};
use crate::error::InputError;
use crate::words::{nearest, quoted};

/// Why there is no such game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// No built-in game has this name.
    #[error(
        "unknown game {} (did you mean {}?); use one of {}",
        quoted(.0), nearest(.0, presets::names()), presets::names().join(", ")
    )]
    UnknownName(String),
    /// The game is well known, and of a family that dealvet lacks.
    #[error("the game {} is not supported; dealvet plays {}", quoted(.0), presets::names().join(", "))]
    Unsupported(String),
    /// No family has a rule of this name.
    #[error(
        "unknown field `{:.40}` (did you mean {}?); dealvet has no such rule, and a list that ignored it \
         could be false",
        .0.escape_debug().to_string(), nearest(.0, RULES.iter().map(|rule| rule.key))
    )]
    UnknownRule(String),
    /// The rule cannot have this value.
    #[error("a game's {} may be {}, not {}", .0.key, .0.choices(), .1)]
    Value(&'static Rule, String),
    /// The game of this name has no default for these rules.
    #[error(
        "{} needs its {}, since a list for one is false for another",
        .0, .1.iter().map(|rule| format!("{} ({})", rule.key, rule.choices())).join(" and its ")
    )]
    Needs(String, Vec<&'static Rule>),
    /// The game was given a rule that its family lacks.
    #[error("{game} with {rule} is not supported")]
    Lacks {
        /// Its name.
        game: String,
        /// The rule and its value.
        rule: String,
        /// A built-in game of each family that has the rule.
        others: Vec<&'static str>,
    },
    /// There are fewer cells than the deal fills.
    #[error(
        "this game deals {filled} cards to cells; use {filled} to {MAX_CELLS} cells, not {cells}"
    )]
    Cells {
        /// How many were asked for.
        cells: u8,
        /// How many the deal fills.
        filled: u8,
    },
    /// The order of dealing does not place this many cards, each once.
    #[error(
        "the game's deal must give each of {0} cards one of its columns or a cell of its own, \
         and fill cells from the first"
    )]
    Deal(usize),
    /// The order of dealing does not fill the piles as this one does.
    #[error("the game's deal must start no card at home, and give each pile as many as {0:?} does")]
    DealUnlike(String),
    /// Take-back with eager autoplay.
    #[error(
        "eager autoplay would send a card that is taken back straight home again; \
         choose one of the two rules"
    )]
    TakeBackUndone,
}

impl InputError for GameError {}
