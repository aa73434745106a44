//! Cards, rules, layouts and moves. Nothing here reads, writes or searches.

mod card;
mod layout;
mod moves;
mod rules;

pub use card::{Card, Suit};
pub use layout::Layout;
pub use moves::{Move, Place};
pub(crate) use moves::{Spare, write_moves};
pub use rules::Game;
pub(crate) use rules::{Build, EmptyColumn, MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS};
