//! A file for each command: read the flags, call a job, print.

mod calendar;
mod compare;
mod deal;
mod diff;
mod experiment;
mod export;
mod game;
mod groups;
mod identify;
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

use clap::{Parser, Subcommand};
use dealvet_rules::Family;
use dealvet_solver::revision_of;
use itertools::Itertools;

use super::Exit;
use dealvet_rules::error::Result;

/// Finds, proves and publishes winnable deals for Klondike, Spider, FreeCell, Pyramid, TriPeaks and Golf
#[derive(Parser)]
#[command(
    name = "dealvet",
    version = version(),
    max_term_width = 100,
    help_template = groups::help_template(),
    after_help = "\
Exit status:
  0 yes   1 no   2 bad input or a failed read or write   3 not settled   70 a bug   130 interrupted

Example:
  dealvet vet --seeds 1-1000"
)]
pub(super) struct Command {
    #[command(subcommand)]
    chosen: Chosen,
}

// A new command also needs a place in `groups`.
#[derive(Subcommand)]
enum Chosen {
    Vet(vet::Vet),
    Verify(verify::Verify),
    Merge(merge::Merge),
    Diff(diff::Diff),
    Calendar(calendar::Calendar),
    Export(export::Export),
    Page(page::Page),
    Identify(identify::Identify),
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
        match self.chosen {
            Chosen::Vet(command) => command.run(),
            Chosen::Verify(command) => command.run(),
            Chosen::Merge(command) => command.run(),
            Chosen::Diff(command) => command.run(),
            Chosen::Calendar(command) => command.run(),
            Chosen::Export(command) => command.run(),
            Chosen::Page(command) => command.run(),
            Chosen::Identify(command) => command.run(),
            Chosen::Game(command) => command.run(),
            Chosen::Deal(command) => command.run(),
            Chosen::Solve(command) => command.run(),
            Chosen::Replay(command) => command.run(),
            Chosen::Compare(command) => command.run(),
            Chosen::Sweep(command) => command.run(),
            Chosen::Tune(command) => command.run(),
            Chosen::Strategy(command) => command.run(),
            Chosen::Completions(command) => command.run(),
            Chosen::Man(command) => command.run(),
        }
    }
}

fn version() -> String {
    let revision = |&family: &Family| format!("{} {}", family.name(), revision_of(family));
    let revisions = Family::ALL.iter().map(revision).join(", ");
    format!("{} (search revisions: {revisions})", env!("CARGO_PKG_VERSION"))
}
