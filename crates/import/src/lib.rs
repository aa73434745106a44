//! Readers for the boards, solutions, seed lists and designs that people type and other programs
//! save. Nothing here opens a file.
//!
//! Programs should depend on `dealvet`, which has the stable part of this crate.
#![allow(missing_docs)]

pub mod board;
pub mod board_line;
pub mod cardz;
pub mod dialect;
pub mod identify;
pub mod move_object;
pub mod notation;
pub mod numbers;
pub mod seed_list;
pub mod table;
pub mod vocabulary;
