use super::Exit;
use super::args::{self, GameArgs};
use super::terminal::say;
use crate::error::Result;

/// Print a strategy as JSON, to start your own from
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet strategy buried-next > mine.json")]
pub(super) struct Show {
    /// tuned, buried-next, dfs, dfs-by-kind, short, or a JSON file to check
    name: String,
    #[command(flatten)]
    game: GameArgs,
}

impl Show {
    pub fn run(self) -> Result<Exit> {
        say(args::load_strategy(&self.name, &self.game.game()?)?.to_json().trim_end())?;
        Ok(Exit::Yes)
    }
}
