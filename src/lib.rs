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
//! | To | Start from |
//! |---|---|
//! | Vet a range of seeds on all cores | [`vet`] |
//! | Vet your own layouts, see progress, or cancel | [`Vetting`] |
//! | Read a manifest, and prove its verdicts again | [`Manifest::verify`] |
//! | Solve or grade one deal | [`Solver`], [`Grader`] |
//! | Build a position, list its moves and play them | [`Layout`] |
//! | Check a solution | [`Solution::check`] |
//! | Fit a [`Strategy`] to a [`Game`] | [`Tuning`] |
//!
//! A deal is winnable only once a separate checker has replayed its [`Solution`].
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
pub use jobs::verify::Audit;
pub use jobs::vet::{Progress, Vetting, vet};
pub use manifest::Manifest;
pub use pool::tally::Stats;
