//! The flags that choose one deal or position.

use std::path::PathBuf;
use std::str::FromStr;

use clap::Args;
use clap::builder::TypedValueParser;
use dealvet_import::board::{self, Orientation};
use dealvet_import::seed_list::Spelling;
use dealvet_rules::deal::without_ms;
use dealvet_rules::{Dealer, Game, Id, Layout};

use super::{choice, dealer};
use crate::cli::refusal::refuse;
use crate::cli::terminal::warn;
use dealvet_import::numbers;
use dealvet_jobs::io::files;
use dealvet_rules::error::{Error, Result};

pub(in crate::cli) fn seed(text: &str) -> Result<u128> {
    Ok(numbers::whole_number(text.trim_start_matches('#'))?)
}

pub(in crate::cli) fn orientation() -> impl TypedValueParser<Value = Orientation> {
    choice(&[("columns", Orientation::Columns), ("rows", Orientation::Rows)])
}

/// One seed, which may name its dealer as PySolFC's `ms617` does.
#[derive(Clone, Copy)]
pub(in crate::cli) struct DealSeed {
    pub seed: u128,
    pub is_microsoft: bool,
}

impl FromStr for DealSeed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = without_ms(text.trim().trim_start_matches('#')).filter(|it| !it.is_empty());
        Ok(Self { seed: seed(number.unwrap_or(text))?, is_microsoft: number.is_some() })
    }
}

impl DealSeed {
    /// The dealer to use, where `given` is what `--dealer` says.
    pub fn dealer(self, given: Option<Dealer>, game: &Game) -> Result<Dealer> {
        Ok(Spelling::of_ranges(self.seed, self.is_microsoft).dealer(given, game)?)
    }
}

/// One deal or position.
#[derive(Args)]
pub(in crate::cli) struct PositionArgs {
    /// The deal's seed; ms617 is Microsoft's deal 617
    #[arg(required_unless_present = "board", conflicts_with = "board")]
    seed: Option<DealSeed>,
    /// How a seed becomes a deal [default: the game file's, or pcg]
    #[arg(long, value_parser = dealer(), conflicts_with = "board")]
    dealer: Option<Dealer>,
    /// A position as you would paste it, mid-game too; - for standard input
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// What the board's lines are, where they could be either
    #[arg(long, requires = "board", value_parser = orientation())]
    layout: Option<Orientation>,
}

impl PositionArgs {
    pub fn position(&self, game: &Game) -> Result<(Option<Id>, Layout)> {
        let layout = match (&self.board, self.seed) {
            (Some(path), _) => files::parse(path, board::LARGEST_FILE, "board", |text| {
                Ok(board::read(game, text, self.layout)?)
            }),
            (None, Some(given)) => {
                Ok(given.dealer(self.dealer.or(game.dealer()), game)?.deal(game, given.seed)?)
            }
            (None, None) => refuse!("give a seed, or --board"),
        };
        let layout = layout?;
        if !board::could_arise(game, &layout) {
            warn(format!("no deal of this game leads to this board; it was read as\n{layout}"));
        }
        Ok((self.seed.map(|given| Id::Seed(given.seed)), layout))
    }
}
