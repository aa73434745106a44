//! Drives the built binary, as a user would.

mod audit;
mod boards;
mod deals;
mod designs;
mod experiments;
mod manual;
mod reference;
#[cfg(unix)]
mod resume;
mod sandbox;
mod shards;
mod solutions;
mod vet;
