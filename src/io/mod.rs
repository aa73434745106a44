//! Safe writing, text from bytes, and the numbers and seed lists that people type.

pub(crate) mod files;
pub(crate) mod numbers;
#[cfg(feature = "cli")]
pub(crate) mod seed_list;
pub(crate) mod seeds;
pub(crate) mod text;
