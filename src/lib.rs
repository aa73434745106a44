//! Finds, proves and publishes winnable deals for Klondike, Spider, FreeCell, Pyramid, TriPeaks and Golf.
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
//! | Solve, hint or grade one deal | [`Solver`], [`Grader`] |
//! | Build a position, list its moves and play them | [`Layout`] |
//! | Check a solution | [`Solution::check`] |
//! | Fit a [`Strategy`] to a [`Game`] | [`Tuning`] |
//!
//! A deal is winnable only once a separate checker has replayed its [`Solution`].
//!
//! Turn off the default `cli` feature to leave out the command line and its dependencies.

pub use dealvet_import::board::read_board;
pub use dealvet_import::cardz::read as read_cardz;
pub use dealvet_jobs::library::*;
pub use dealvet_rules::game::GameFileError;
pub use dealvet_rules::golf::{First, Ranks, Tableau};
pub use dealvet_rules::pyramid::{StockTop, Win};
pub use dealvet_rules::{
    Autoplay, Build, Card, Dealer, EmptyColumn, Error, Family, Game, GameError, IllegalMove,
    Layout, Move, Piles, PilesError, Place, Rejection, RuleChanges, Runs, Solution, Suit,
};
pub use dealvet_solver::{Grade, Grader, Hint, Outcome, Settings, Solver, Strategy, Tier, Verdict};
