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

// Parts of the core are there for the command line alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod batch;
mod cpu;
mod deal;
mod error;
mod files;
mod formats;
mod game;
mod grade;
mod lab;
mod manifest;
mod memory;
mod position;
mod prove;
mod replay;
mod run;
mod search;
mod solution;
mod verdict;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "cli")]
mod dialect;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod page;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod verify;

pub use batch::tally::Stats;
pub use deal::Dealer;
pub use error::Error;
pub use formats::seeds::Seeds;
pub use game::{Card, Game, Layout, Move, Place, Suit};
pub use lab::tune::Tuning;
pub use manifest::Manifest;
pub use run::vet;
pub use search::Strategy;
pub use solution::Solution;
pub use verdict::{Outcome, Settings, Solver, Verdict};
