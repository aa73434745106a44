//! Readers for what people type, paste and save.

pub(crate) mod board;
pub(crate) mod board_line;
pub(crate) mod cardz;
pub(crate) mod id;
pub(crate) mod notation;
pub(crate) mod numbers;
pub(crate) mod seed_list;
pub(crate) mod seeds;
pub(crate) mod text;
