//! The command line. It is public only for `main.rs`, and is no API.

mod args;
mod commands;
mod interrupt;
mod progress;
mod remedy;
mod summary;
mod terminal;

use std::io::ErrorKind;
use std::process::ExitCode;

use commands::Command;

use crate::failure::Failure;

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
    let exit = match ended.unwrap_or_else(|_| Err(Failure::Bug("it panicked".to_owned()))) {
        Ok(exit) => exit,
        Err(Failure::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => Exit::Yes,
        Err(Failure::Interrupted) => Exit::Interrupted,
        Err(error) => {
            terminal::note(format!("error: {}", remedy::explain(&error)));
            if matches!(error, Failure::Bug(_)) { Exit::Bug } else { Exit::BadInput }
        }
    };
    ExitCode::from(exit as u8)
}
