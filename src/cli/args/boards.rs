//! The flags that give a user's own deals.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dealvet_jobs::run::command::DealCommand;
use dealvet_jobs::run::deals::BoardSource;

use super::up_to;

const SECONDS_IN_A_DAY: u64 = 86_400;

#[derive(clap::Args)]
#[group(skip)]
pub(in crate::cli) struct BoardsArgs {
    /// Your own deals, one JSON line each: {"id": "a", "columns": [["JD", …], …]}
    #[arg(long, value_name = "FILE", group = "own_deals")]
    boards: Option<PathBuf>,
    /// Let your game deal: a command that reads seeds, one a line, and prints a --boards line for
    /// each
    #[arg(long, value_name = "COMMAND", group = "own_deals")]
    deal_with: Option<String>,
    /// How long that command may go without printing a board [default: 30]
    #[arg(long, value_name = "SECONDS", requires = "deal_with", value_parser = up_to(SECONDS_IN_A_DAY))]
    deal_timeout: Option<u64>,
}

impl BoardsArgs {
    pub fn file(&self) -> Option<&Path> {
        self.boards.as_deref()
    }

    pub fn command(&self) -> Option<DealCommand> {
        let patience = Duration::from_secs(self.deal_timeout.unwrap_or(30));
        self.deal_with.clone().map(|line| DealCommand { line, patience })
    }

    pub fn source(&self) -> Option<BoardSource> {
        self.boards.clone().map(BoardSource::File).or(self.command().map(BoardSource::Command))
    }

    pub fn is_given(&self) -> bool {
        self.source().is_some()
    }
}
