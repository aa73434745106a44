//! Drives the built binary, as a user would.

mod audit;
mod backups;
mod boards;
mod calendar;
mod cases;
#[cfg(unix)]
mod deal_with;
mod deals;
mod designs;
mod diff;
mod experiments;
mod exports;
mod families;
mod games;
mod klondike;
mod lists;
mod manual;
mod memory;
mod page;
mod reference;
mod released;
mod results;
#[cfg(unix)]
mod resume;
mod safety;
mod sandbox;
mod shards;
mod shuffles;
mod solutions;
mod spider;
mod vet;
