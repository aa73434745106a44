//! Safe writing, text from bytes, and the numbers and seed lists that people type.

pub(crate) mod draft;
pub(crate) mod files;
mod kind;
mod ledger;
pub(crate) mod numbers;
#[cfg(feature = "cli")]
pub(crate) mod seed_list;
pub(crate) mod seeds;
mod target;
pub(crate) mod text;
