//! The main job: from deals to a manifest.
//!
//! A [`Plan`](plan::Plan) does the work. [`Vetting`] is the library's way to it, and the command
//! line's is `saver`, which keeps the work on disk as it goes.

pub mod checkpoint;
pub mod outputs;
pub mod plan;
pub mod saver;
mod vetting;
mod watcher;

pub use vetting::{Progress, Vetting, vet};
