//! The searches behind [dealvet](https://docs.rs/dealvet): a layout in, a verdict out.
//!
//! [`Solver`] runs the beam, which finds wins, and then the prover, which can show that there
//! is none. Every win is replayed by the checker in `dealvet-rules` before it is reported. There
//! are no files, threads or clocks here, so the same code runs in a game as WebAssembly.
//!
//! Programs should depend on `dealvet`, which has the stable part of this crate.

mod blind;
mod built_in;
mod cpu;
mod family;
mod fitting;
pub mod golf;
mod grade;
mod grader;
mod hint;
mod host;
pub mod klondike;
mod ladder;
mod lease;
mod luck;
pub mod open;
pub mod pyramid;
mod settings;
mod shortfall;
mod solver;
pub mod spider;
mod strategy;
mod verdict;
mod weights;

pub use family::{Rung, revision, revision_of};
pub use fitting::{Fitting, Rehearsal, Rehearser};
pub use grade::{CutsError, Grade, Tier, TierCuts};
pub use grader::Grader;
pub use hint::Hint;
pub use host::Host;
pub use lease::can_allocate;
pub use settings::{LARGEST_BUDGET, Settings};
pub use shortfall::OutOfMemory;
pub use solver::Solver;
pub use strategy::{Strategy, StrategyError};
pub use verdict::{Label, Outcome, Verdict};
pub use weights::MAX_WEIGHT;
