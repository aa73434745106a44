//! The command line, a file for each command. It is public only for `main.rs`, and is no API.

mod args;
mod compare;
mod deal;
mod experiment;
mod export;
mod interrupt;
mod listed;
mod manual;
mod merge;
mod page;
mod progress;
mod replay;
mod results;
mod solve;
mod strategy;
mod summary;
mod sweep;
mod terminal;
mod tune;
mod verify;
mod vet;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use crate::error::{Error, Result};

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
enum Command {
    Vet(vet::Vet),
    Verify(verify::Verify),
    Merge(merge::Merge),
    Export(export::Export),
    Page(page::Page),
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Unsettled = 3,
    Bug = 70,
    Interrupted = 130,
}

impl Exit {
    fn yes_if(answer: bool) -> Self {
        if answer { Self::Yes } else { Self::No }
    }
}

impl Command {
    fn run(self) -> Result<Exit> {
        match self {
            Self::Vet(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Page(command) => command.run(),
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

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    // So that `--seeds -1` gets our message about seeds, not one about an unknown flag.
    let definition = <Command as clap::CommandFactory>::command();
    let matches =
        definition.mut_subcommands(|command| command.allow_negative_numbers(true)).get_matches();
    let command = <Command as clap::FromArgMatches>::from_arg_matches(&matches)
        .unwrap_or_else(|error| error.exit());
    interrupt::listen();
    let ended = std::panic::catch_unwind(|| command.run());
    let exit = match ended.unwrap_or_else(|_| Err(Error::Bug("it panicked".to_owned()))) {
        Ok(exit) => exit,
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => Exit::Yes,
        Err(Error::Interrupted) => Exit::Interrupted,
        Err(error) => {
            terminal::note(format!("error: {error}"));
            if matches!(error, Error::Bug(_)) { Exit::Bug } else { Exit::BadInput }
        }
    };
    ExitCode::from(exit as u8)
}
