use itertools::Itertools;
use serde_json::json;

use super::experiment::Experiment;
use crate::cli::terminal::note;
use crate::cli::{Exit, args};
use crate::failure::Result;
use crate::jobs::compare::trial::Entrant;
use crate::jobs::compare::{Pairing, conclusion};
use crate::publish::report::trials;
use dealvet_solver::Settings;

/// Run strategies on the same deals, and say which is better
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dealvet compare dfs buried-next tuned --seeds 1-40 --chart chart.svg"
)]
pub(in crate::cli) struct Compare {
    /// Built-in names or JSON files; the rest are set against the first
    #[arg(required = true, num_args = 2.., value_name = "STRATEGY")]
    strategies: Vec<String>,
    /// Positions to expand for each deal, all stages together
    #[arg(long, value_name = "N", value_parser = args::budget, default_value_t = Settings::BUDGET)]
    budget: u64,
    /// Frontier cap for every best-first stage [default: the strategy's]
    #[arg(long, value_name = "N", value_parser = args::beam)]
    beam: Option<u64>,
    /// Exit 1 if a later strategy is significantly worse than the first
    #[arg(long)]
    fail_on_regression: bool,
    #[command(flatten)]
    experiment: Experiment,
}

impl Compare {
    pub fn run(self) -> Result<Exit> {
        let game = self.experiment.game.game()?;
        let entrant = |name: &String| {
            let mut settings = Settings::new(game.clone());
            (settings.strategy, settings.budget) = (args::load_strategy(name, &game)?, self.budget);
            Ok(Entrant { name: name.clone(), settings, beam: self.beam })
        };
        let findings = self
            .experiment
            .run(&game, self.strategies.iter().map(entrant).collect::<Result<_>>()?)?;
        let (all, first, others) = (&findings.trials, &findings.trials[0], &findings.trials[1..]);
        let worse = others.iter().filter(|trial| Pairing::new(trial, first).standing().is_lt());
        let worse = worse.map(|trial| &trial.name).collect_vec();
        let lines = all.iter().map(|trial| (trial.name.clone(), trial)).collect_vec();
        let tables = [trials::results(all, false), trials::pairings(first, others)];
        findings.report(
            &lines,
            &tables,
            Some(&conclusion(all)),
            json!({ "rows": [], "regressions": worse }),
        )?;
        let has_failed = self.fail_on_regression && !worse.is_empty();
        if has_failed {
            note(format!(
                "Regression: significantly worse than {}: {}.",
                first.name,
                worse.iter().join(", ")
            ));
        }
        Ok(Exit::yes_if(!has_failed))
    }
}
