//! The rules behind [dealvet](https://docs.rs/dealvet): cards, games, dealers, notation and the
//! checker.
//!
//! A `winnable` verdict rests on this crate alone: a [`Solution`] can be made only by having the
//! checker replay it. [`plain`] is the second opinion on `unwinnable`.
//! Nothing here opens a file or starts a thread.
//!
//! Programs should depend on `dealvet`, which has the stable part of this crate.

#[macro_use]
mod family;

mod card;
pub mod deal;
pub mod error;
pub mod game;
pub mod golf;
mod id;
mod illegal;
pub mod json;
pub mod klondike;
mod layout;
mod moves;
pub mod open;
pub mod piles;
pub mod plain;
mod play;
pub mod pyramid;
mod solution;
mod sorting;
pub mod spider;
pub mod spread;
mod stacking;
mod table;
pub mod words;

pub use card::{Card, Suit};
pub use deal::{DealError, Dealer};
pub use error::Error;
pub use family::{Family, Key, Member, Referee, Rules};
pub use game::{Autoplay, Build, Doubt, EmptyColumn, Game, GameError, RuleChanges, Runs};
pub use id::Id;
pub use illegal::{IllegalMove, Rejection};
pub use layout::Layout;
pub use moves::{CardMove, Move, Place, write_moves};
pub use open::Spare;
pub use piles::{Piles, PilesError};
pub use play::replay;
pub use solution::Solution;
pub use sorting::sort_few;
pub use table::{NamedPiles, Places, Table};
