//! The files that dealvet stores. [`stored`] opens any of them.

pub mod calendar;
pub mod checkpoint;
pub mod dealer;
pub mod details;
pub mod export;
pub mod loss;
pub mod manifest;
pub mod proved_list;
pub mod shard;
pub mod stored;
pub mod tally;
pub mod version;
