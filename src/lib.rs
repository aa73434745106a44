//! Finds, proves and publishes winnable deals for FreeCell and its relatives.
//!
//! ```
//! use dealvet::{Dealer, Game, Settings};
//!
//! let mut settings = Settings::new(Game::freecell());
//! settings.prove = true;
//! let manifest = dealvet::vet(&settings, Dealer::Microsoft, &"11980-11984".parse()?)?;
//!
//! assert_eq!(manifest.winnable().collect::<Vec<_>>(), [11980, 11981, 11983, 11984]);
//! assert_eq!(manifest.unwinnable().collect::<Vec<_>>(), [11982]);
//! manifest.write_json(std::io::stdout())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`vet`] takes a range on all cores, [`Solver`] takes one [`Layout`] at a time, and [`Tuning`]
//! fits a [`Strategy`] to a [`Game`]. A deal is winnable only once a separate checker has replayed
//! its [`Solution`].
//!
//! Turn off the default `cli` feature to leave out the command line and its dependencies.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod failure;
mod io;
mod jobs;
mod manifest;
mod pool;
#[cfg(feature = "cli")]
mod publish;

pub use dealvet_rules::game::GameFileError;
pub use dealvet_rules::{
    Autoplay, Build, Card, Dealer, EmptyColumn, Error, Game, GameError, IllegalMove, Layout, Move,
    PilesError, Place, Rejection, RuleChanges, Runs, Solution, Suit,
};
pub use dealvet_solver::{Grade, Grader, Outcome, Settings, Solver, Strategy, Tier, Verdict};
pub use io::seeds::Seeds;
pub use jobs::tune::Tuning;
pub use jobs::vet::vet;
pub use manifest::Manifest;
pub use pool::tally::Stats;
