use serde_json::json;

use super::Exit;
use super::args::{self, FormatArgs, GameArgs};
use super::terminal::{board, say};
use crate::deal::Dealer;
use crate::error::Result;
use crate::formats::id::Id;

/// Show a seed's layout, one column a line with its buried card first
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet deal 617 --dealer microsoft")]
pub(super) struct Deal {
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
        let (columns, cells): (Vec<_>, _) = (layout.columns().collect(), layout.cell_cards());
        match self.format.is_json() {
            true => {
                say(json!({ "seed": Id::Seed(self.seed), "columns": columns, "cells": cells }))?
            }
            false => say(board(&layout))?,
        }
        Ok(Exit::Yes)
    }
}
