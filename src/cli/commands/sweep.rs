use itertools::{Itertools, iproduct};
use serde_json::json;

use super::experiment::Experiment;
use crate::cli::{Exit, args};
use crate::failure::Result;
use crate::io::numbers;
use crate::jobs::compare::trial::{Entrant, Trial, cheapest};
use crate::publish::report::trials;
use dealvet_solver::Settings;

/// Show what each budget and beam width buys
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
    /// tuned, buried-next, dfs, dfs-by-kind, or a JSON file
    #[arg(long, default_value = "tuned")]
    strategy: String,
    /// Name the cheapest setting that proves this share; exit 1 if none does
    #[arg(long, value_name = "PERCENT", value_parser = numbers::percent)]
    target: Option<f64>,
    #[command(flatten)]
    experiment: Experiment,
}

impl Sweep {
    pub fn run(self) -> Result<Exit> {
        let game = self.experiment.game.game()?;
        let mut settings = Settings::new(game.clone());
        settings.strategy = args::load_strategy(&self.strategy, &game)?;
        let beams = self.beams.iter().copied().map(Some).pad_using(1, |_| None).unique();
        let entrant = |(beam, &budget)| {
            settings.budget = budget;
            Entrant { name: self.strategy.clone(), settings: settings.clone(), beam }
        };
        let findings = self
            .experiment
            .run(&game, iproduct!(beams, self.budgets.iter().unique()).map(entrant).collect())?;

        let best = self.target.and_then(|target| cheapest(&findings.trials, target));
        let flags = best.map(|Trial { budget, beam, .. }| match beam {
            Some(beam) => format!("--budget {budget} --beam {beam}"),
            None => format!("--budget {budget}"),
        });
        let conclusion = self.target.map(|target| match flags {
            Some(flags) => format!("The cheapest setting that proves {target}% is {flags}."),
            None => format!("No setting proves {target}%; try larger budgets, or `vet --prove`."),
        });
        // A smaller budget only cuts the same curve short.
        let widest = findings.trials.iter().max_set_by_key(|trial| trial.budget);
        let label = |trial: &Trial| {
            trial.beam.map_or(trial.name.clone(), |beam| format!("{}, beam {beam}", trial.name))
        };
        let lines = widest.into_iter().map(|trial| (label(trial), trial)).collect_vec();
        let best_setting = best.map(|best| json!({ "budget": best.budget, "beam": best.beam }));
        let json = json!({ "rows": [], "cheapest": best_setting });
        findings.report(
            &lines,
            &[trials::results(&findings.trials, true)],
            conclusion.as_deref(),
            json,
        )?;
        Ok(Exit::yes_if(self.target.is_none() || best.is_some()))
    }
}
