use std::path::{Path, PathBuf};

use dealvet_solver::Settings;
use itertools::Itertools;
use serde_json::json;

use super::experiment::Experiment;
use crate::cli::refusal::refuse;
use crate::cli::terminal::note;
use crate::cli::{Exit, args};
use crate::publish::report::comparison::{ComparisonReport, Relation};
use crate::publish::report::conclusion::conclusion;
use crate::publish::report::{counted, printable};
use dealvet_jobs::compare::Entrant;
use dealvet_jobs::compare::answer::Answer;
use dealvet_jobs::compare::pairing::{Pairing, Pairings, proved_only_by};
use dealvet_rules::error::Result;

/// Try strategies and other solvers on the same deals, and say which is better
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  dealvet compare dfs buried-next tuned --seeds 1-40 --chart \
     chart.svg\n  dealvet compare tuned results:theirs.csv --dealer microsoft --seeds 1-1000")]
pub(in crate::cli) struct Compare {
    /// Built-in names, JSON files, or results:FILE for a solver's results; the rest are set
    /// against the first
    #[arg(required = true, value_name = "STRATEGY")]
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
    /// Exit 1 if a later strategy leaves any deal unproved that the first proves
    #[arg(long)]
    fail_on_loss: bool,
    #[command(flatten)]
    experiment: Experiment,
    /// Write each side's result for every deal, as results:FILE reads them
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    details: Option<PathBuf>,
}

impl Compare {
    pub fn run(self) -> Result<Exit> {
        self.check_entrants()?;
        let game = self.experiment.game.game()?;
        let entrant = |name: &String| match results_file(name) {
            Some((path, solver)) => Entrant::results(name, path, solver),
            None => {
                let strategy = args::load_strategy(name, &game)?;
                Ok(Entrant::strategy(name, &game, &strategy, self.budget, self.beam))
            }
        };
        let entrants = self.strategies.iter().map(entrant).try_collect()?;
        let finished = self.experiment.run(&game, entrants, self.details.as_ref())?;

        let comparison = &finished.comparison;
        let (first, pairings) = (&comparison.trials[0], Pairings::new(&comparison.trials));
        let later = |is_faulted: fn(&&Pairing) -> bool| {
            let later = pairings.against_first().skip(comparison.from_first - 1);
            later.filter(is_faulted).map(|pairing| &pairing.this.name).collect_vec()
        };
        let worse = later(|pairing| pairing.standing().is_lt());
        let losing =
            later(|pairing| proved_only_by(pairing.other, pairing.this, None).next().is_some());
        finished.publish(&ComparisonReport {
            title: &finished.title,
            comparison,
            relation: Relation::Rivals(&pairings),
            conclusion: Some(conclusion(&pairings)),
            answer: json!({ "regressions": worse, "losses": losing }),
        })?;
        let gates = [
            (self.fail_on_regression, "Regression: significantly worse than", worse),
            (self.fail_on_loss, "Loss: not proving every deal that is proved by", losing),
        ];
        let failed = gates.iter().filter(|(is_asked, _, names)| *is_asked && !names.is_empty());
        let told = failed.map(|(_, fault, names)| {
            note(printable(&format!("{fault} {}: {}.", first.name, names.iter().join(", "))))
        });
        if told.count() > 0 || comparison.has_faults() {
            return Ok(Exit::No);
        }
        // A deal that the baseline lacks would pass for one that the others have gained.
        if let (true, missing @ 1..) = (self.is_gate(), first.count(Answer::Missing)) {
            refuse!(
                "{} lacks {}, so it cannot show a regression; pass the --seeds that it was made with",
                printable(&first.name),
                counted(missing, "deal")
            );
        }
        Ok(Exit::Yes)
    }

    fn is_gate(&self) -> bool {
        self.fail_on_regression || self.fail_on_loss
    }

    fn check_entrants(&self) -> Result<()> {
        if let [only] = &self.strategies[..] {
            let is_enough = self.details.is_some() || results_file(only).is_some();
            if self.is_gate() || !is_enough {
                refuse!("give two or more to compare, as in `dealvet compare tuned dfs`");
            }
        }
        for name in &self.strategies {
            let is_table = [".csv", ".tsv", ".jsonl"].iter().any(|ending| name.ends_with(ending));
            match results_file(name) {
                None if is_table => refuse!("{name} is no strategy; write results:{name}"),
                Some(_) if name == "results:" => refuse!("name the file, as in results:theirs.csv"),
                _ => {}
            }
        }
        let file = |name| results_file(name).map(|file| file.0).or(args::strategy_file(name));
        let files = self.strategies.iter().map(|name| file(name));
        args::check_one_stdin(files.chain([self.experiment.game.file()]))
    }
}

/// The file and the solver in `results:FILE` or `results:FILE#SOLVER`.
fn results_file(name: &str) -> Option<(&Path, Option<&str>)> {
    let name = name.strip_prefix("results:")?;
    let exists = |path: &str| path == "-" || Path::new(path).exists();
    let mark = name.match_indices('#').map(|(at, _)| at).find(|&at| exists(&name[..at]));
    Some(match mark.filter(|_| !exists(name)) {
        Some(at) => (Path::new(&name[..at]), Some(&name[at + 1..])),
        None => (Path::new(name), None),
    })
}
