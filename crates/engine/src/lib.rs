//! The solver for games: one JSON call, as WebAssembly and as a C library.
//!
//! `request` reads the call, `reply` answers it, and `abi` is the boundary. No reply depends on an
//! earlier call, so any thread may make one at any time.
//! `docs/reference/engine.md` is the manual.

mod abi;
#[cfg(test)]
mod memory_tests;
mod reply;
mod request;
#[cfg(test)]
mod tests;

pub use abi::{dealvet_alloc, dealvet_call, dealvet_free};
