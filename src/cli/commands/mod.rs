//! A file for each command: read the flags, call a job, print.

mod calendar;
mod compare;
mod deal;
mod diff;
mod experiment;
mod export;
mod game;
mod manual;
mod merge;
mod page;
mod replay;
mod solve;
mod strategy;
mod sweep;
mod tune;
mod verify;
mod vet;

use clap::Parser;

use super::Exit;
use crate::failure::Result;

/// Finds, proves and publishes winnable deals for FreeCell and its relatives
#[derive(Parser)]
#[command(
    name = "dealvet",
    version,
    max_term_width = 100,
    after_help = "\
Exit status:
  0 yes   1 no   2 bad input or a failed read or write   3 not settled   70 a bug   130 interrupted

Example:
  dealvet vet --seeds 1-1000"
)]
pub(super) enum Command {
    Vet(vet::Vet),
    Verify(verify::Verify),
    Merge(merge::Merge),
    Diff(diff::Diff),
    Calendar(calendar::Calendar),
    Export(export::Export),
    Page(page::Page),
    Game(game::Show),
    Deal(deal::Deal),
    Solve(solve::Solve),
    Replay(replay::Replay),
    Compare(compare::Compare),
    Sweep(sweep::Sweep),
    Tune(tune::Tune),
    Strategy(strategy::Show),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub fn run(self) -> Result<Exit> {
        match self {
            Self::Vet(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Diff(command) => command.run(),
            Self::Calendar(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Page(command) => command.run(),
            Self::Game(command) => command.run(),
            Self::Deal(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Sweep(command) => command.run(),
            Self::Tune(command) => command.run(),
            Self::Strategy(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
