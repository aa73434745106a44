use itertools::{Itertools, iproduct};
use serde_json::json;

use super::experiment::Experiment;
use crate::cli::{Exit, args};
use crate::publish::report::comparison::{ComparisonReport, Relation};
use dealvet_import::numbers;
use dealvet_jobs::compare::Entrant;
use dealvet_rules::error::Result;

/// Show what each strategy, budget and beam width buys
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet sweep --budgets 100,1k,10k,120k --target 99.9")]
pub(in crate::cli) struct Sweep {
    /// The budgets to try
    #[arg(
        long,
        required = true,
        value_name = "LIST",
        value_delimiter = ',',
        value_parser = args::budget
    )]
    budgets: Vec<u64>,
    /// The beam widths to try with each [default: the strategy's]
    #[arg(
        long,
        alias = "beam",
        value_name = "LIST",
        value_delimiter = ',',
        value_parser = args::beam
    )]
    beams: Vec<u64>,
    /// A built-in strategy or a JSON file; it may be repeated
    #[arg(long, default_value = "tuned")]
    strategy: Vec<String>,
    /// Name the cheapest setting that proves this share; exit 1 if none does
    #[arg(long, value_name = "PERCENT", value_parser = numbers::percent)]
    target: Option<f64>,
    #[command(flatten)]
    experiment: Experiment,
}

impl Sweep {
    pub fn run(self) -> Result<Exit> {
        let game = self.experiment.game.game()?;
        args::check_one_stdin(self.strategy.iter().map(|name| args::strategy_file(name)))?;
        let load = |name| args::load_strategy(name, &game).map(|strategy| (name, strategy));
        let strategies: Vec<_> =
            self.strategy.iter().map(String::as_str).unique().map(load).try_collect()?;
        let beams = self.beams.iter().copied().map(Some).pad_using(1, |_| None).unique();
        let settings = iproduct!(&strategies, beams, self.budgets.iter().unique());
        let entrants = settings.map(|((name, strategy), beam, &budget)| {
            Entrant::strategy(name, &game, strategy, budget, beam)
        });
        let finished = self.experiment.run(&game, entrants.collect(), None)?;

        let comparison = &finished.comparison;
        let best = self.target.and_then(|target| comparison.cheapest(target));
        let best = best.and_then(|best| Some((&best.name, best.budget?, best.beam)));
        let (of_what, or_else) = match comparison.settled {
            Some(_) => (" of the winnable deals", ""),
            None => ("", ", or --prove to leave out the unwinnable deals"),
        };
        let conclusion = |target| match best {
            Some((name, budget, beam)) => format!(
                "The cheapest setting that proves {target}%{of_what} is {}--budget {budget}{}.",
                if strategies.len() > 1 { format!("--strategy {name} ") } else { String::new() },
                beam.map_or(String::new(), |beam| format!(" --beam {beam}"))
            ),
            None => format!("No setting proves {target}%{of_what}; try larger budgets{or_else}."),
        };
        let cheapest = best.map(
            |(name, budget, beam)| json!({ "strategy": name, "budget": budget, "beam": beam }),
        );
        finished.publish(&ComparisonReport {
            title: &finished.title,
            comparison,
            relation: Relation::Settings { target: self.target },
            conclusion: self.target.map(conclusion),
            answer: json!({ "cheapest": cheapest }),
        })?;
        Ok(Exit::yes_if(self.target.is_none() || best.is_some()))
    }
}
