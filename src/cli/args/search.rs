//! The flags that say how hard to try.

use std::path::Path;

use clap::Args;
use dealvet_rules::Game;
use dealvet_solver::{LARGEST_BUDGET, Settings, Strategy};

use super::is_file;
use crate::cli::refusal::refuse;
use crate::cli::terminal::warn;
use dealvet_import::numbers;
use dealvet_jobs::io::files;
use dealvet_rules::error::Result;

const LARGEST_STRATEGY_FILE: u64 = 1_000_000;

pub(in crate::cli) fn budget(text: &str) -> Result<u64> {
    numbers::count(text, LARGEST_BUDGET)
}

pub(in crate::cli) fn beam(text: &str) -> Result<u64> {
    match budget(text)? {
        1 => refuse!("half of a beam of 1 is nothing; use 2 or more"),
        beam => Ok(beam),
    }
}

/// The file that a strategy's name stands for, unless it is built in.
pub(in crate::cli) fn strategy_file(name: &str) -> Option<&Path> {
    is_file(name, Strategy::NAMES).then_some(Path::new(name))
}

pub(in crate::cli) fn load_strategy(name: &str, game: &Game) -> Result<Strategy> {
    let read = |text: &str| Ok(Strategy::read(text)?);
    match strategy_file(name) {
        Some(file) => files::parse(file, LARGEST_STRATEGY_FILE, "strategy", read),
        None => Ok(Strategy::named(name, game)?),
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct SearchArgs {
    /// tuned, buried-next, dfs, dfs-by-kind, one of the last three with plain- before it, or a
    /// JSON file
    #[arg(long, default_value = "tuned")]
    strategy: String,
    /// Positions to expand for each deal, all stages together
    #[arg(long, value_name = "N", value_parser = budget, default_value_t = Settings::BUDGET)]
    budget: u64,
    /// Frontier cap for every best-first beam stage [default: the strategy's]
    #[arg(long, value_name = "N", value_parser = beam)]
    beam: Option<u64>,
    /// Settle the deals that are not won, by complete search
    #[arg(long)]
    prove: bool,
    /// Positions for that search. Give it to settle dear tiers too [default: 50000000]
    #[arg(long, value_name = "N", value_parser = budget)]
    prove_budget: Option<u64>,
}

impl SearchArgs {
    pub fn settings(&self, game: Game, must_prove: bool) -> Result<Settings> {
        let prove = self.prove || must_prove;
        if self.prove_budget.is_some() && !prove {
            warn("--prove-budget does nothing by itself; add --prove");
        }
        let strategy = load_strategy(&self.strategy, &game)?.with_beam(self.beam);
        let mut settings = Settings::new(game);
        (settings.strategy, settings.budget, settings.prove) = (strategy, self.budget, prove);
        settings.prove_budget = self.prove_budget.unwrap_or(settings.prove_budget);
        if self.prove_budget.is_some() {
            settings.grade_thoroughly();
        }
        Ok(settings)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(in crate::cli) struct ShortArgs {
    /// Spend time on a short solution
    #[arg(long)]
    pub short: bool,
    /// Positions for that search; implies --short [default: 20000]
    #[arg(long, value_name = "N", value_parser = budget)]
    short_budget: Option<u64>,
}

impl ShortArgs {
    pub fn apply(&self, mut settings: Settings, must_be_short: bool) -> Settings {
        settings.short = self.short || self.short_budget.is_some() || must_be_short;
        settings.short_budget = self.short_budget.unwrap_or(settings.short_budget);
        settings
    }
}
