//! The flags that choose one deal or position.

use std::path::PathBuf;

use clap::Args;
use dealvet_rules::read::board::{self, Orientation};
use dealvet_rules::{Dealer, Game, Id, Layout};

use super::{choice, dealer};
use crate::cli::terminal::warn;
use crate::failure::Result;
use crate::io::{files, numbers};

pub(in crate::cli) fn seed(text: &str) -> Result<u128> {
    numbers::whole_number(text.trim_start_matches('#'))
}

/// One deal or position.
#[derive(Args)]
pub(in crate::cli) struct PositionArgs {
    /// The deal's seed
    #[arg(value_parser = seed, required_unless_present = "board", conflicts_with = "board")]
    seed: Option<u128>,
    /// How a seed becomes a deal [default: pcg]
    #[arg(long, value_parser = dealer(), conflicts_with = "board")]
    dealer: Option<Dealer>,
    /// A position as you would paste it, mid-game too; - for standard input
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// What the board's lines are, where they could be either
    #[arg(long, requires = "board", value_parser = choice(&[
        ("columns", Orientation::Columns),
        ("rows", Orientation::Rows),
    ]))]
    layout: Option<Orientation>,
}

impl PositionArgs {
    pub fn position(&self, game: &Game) -> Result<(Option<Id>, Layout)> {
        let layout = match (&self.board, self.seed) {
            (Some(path), _) => files::parse(path, board::LARGEST_FILE, "board", |text| {
                Ok(board::read(game, text, self.layout)?)
            }),
            (None, seed) => {
                Ok(self.dealer.unwrap_or_default().deal(game, seed.unwrap_or_default())?)
            }
        };
        let layout = layout?;
        if !board::could_arise(game, &layout) {
            warn(format!("no deal of this game leads to this board; it was read as\n{layout}"));
        }
        Ok((self.seed.map(Id::Seed), layout))
    }
}
