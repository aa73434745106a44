use dealvet_rules::read::board_line;

use crate::cli::Exit;
use crate::cli::args::{self, FormatArgs, GameArgs};
use crate::cli::terminal::{board, say};
use crate::failure::Result;
use dealvet_rules::Dealer;
use dealvet_rules::Id;

/// Show a seed's layout, one column a line with its buried card first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet deal 617 --dealer microsoft")]
pub(in crate::cli) struct Deal {
    /// The deal's seed
    #[arg(value_parser = args::seed)]
    seed: u128,
    /// How a seed becomes a deal
    #[arg(long, value_parser = args::dealer(), default_value = "pcg")]
    dealer: Dealer,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    format: FormatArgs,
}

impl Deal {
    pub fn run(self) -> Result<Exit> {
        let layout = self.dealer.deal(&self.game.game()?, self.seed)?;
        match self.format.is_json() {
            true => say(board_line::write(&Id::Seed(self.seed), &layout))?,
            false => say(board(&layout))?,
        }
        Ok(Exit::Yes)
    }
}
