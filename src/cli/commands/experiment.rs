//! The flags that `compare` and `sweep` share, and how the two run and print.

use std::io::{self, Write};
use std::path::PathBuf;

use dealvet_rules::Game;
use dealvet_solver::Settings;

use crate::cli::args::{self, DealsArgs, FormatArgs, GameArgs, MachineArgs};
use crate::cli::meter::Meter;
use crate::cli::terminal::{game_name, note, say_unless, warn};
use crate::publish::report::comparison::ComparisonReport;
use crate::publish::report::printable;
use dealvet_jobs::compare::{Comparison, Contest, Entrant};
use dealvet_jobs::io::files::Target;
use dealvet_jobs::run::deals::Deals;
use dealvet_rules::error::Result;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ComparisonForm {
    Text,
    Json,
    Csv,
    Markdown,
}

#[derive(clap::Args)]
pub(super) struct Experiment {
    /// Give shares of the winnable deals, by settling those that nobody won
    #[arg(long)]
    prove: bool,
    /// Positions for that complete search [default: 50000000]
    #[arg(long, value_name = "N", value_parser = args::budget)]
    prove_budget: Option<u64>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    deals: DealsArgs,
    #[command(flatten)]
    format: FormatArgs<ComparisonForm>,
    /// Draw the proved share against positions, as SVG
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    chart: Option<PathBuf>,
    /// Replace a read-only file
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

/// A contest that has been run, and where its report goes.
pub(super) struct Finished {
    pub comparison: Comparison,
    pub title: String,
    form: ComparisonForm,
    chart: Option<Target>,
    is_stdout_taken: bool,
}

impl Experiment {
    pub fn run(
        &self,
        game: &Game,
        entrants: Vec<Entrant>,
        details: Option<&PathBuf>,
    ) -> Result<Finished> {
        if self.prove_budget.is_some() && !self.prove {
            warn("--prove-budget does nothing by itself; add --prove");
        }
        let deals = &self.deals.deals(game, false)?;
        let claim = |path: &PathBuf| args::output(path, self.force);
        let chart = self.chart.as_ref().map(claim).transpose()?;
        let details = details.map(claim).transpose()?;
        Target::check_distinct(chart.iter().chain(&details))?;

        let prove_budget = self.prove.then(|| self.prove_budget.unwrap_or(Settings::PROVE_BUDGET));
        let contest = Contest { game, deals, machine: self.machine.machine(), prove_budget };
        let comparison = match &details {
            None => with_progress(&contest, entrants, None)?,
            Some(target) => {
                let mut comparison = None;
                target.write(|sink| {
                    let ended = with_progress(&contest, entrants, Some(sink));
                    ended.map(|ended| comparison = Some(ended)).map_err(io::Error::other)
                })?;
                comparison.expect("the details are written only once the contest has ended")
            }
        };
        let title = match deals {
            Deals::Seeds(dealer, seeds) => {
                format!("{}, {dealer} seeds {}", game_name(game), seeds.brief())
            }
            _ => format!("{}, your own boards", game_name(game)),
        };
        let is_stdout_taken = chart.iter().chain(&details).any(Target::is_stdout);
        Ok(Finished { comparison, title, form: self.format.format, chart, is_stdout_taken })
    }
}

pub(super) fn with_progress(
    contest: &Contest,
    entrants: Vec<Entrant>,
    details: Option<&mut dyn Write>,
) -> Result<Comparison> {
    let mut bar = None;
    contest.run(entrants, details, &mut |done, total| {
        bar.get_or_insert_with(|| Meter::new("deals", 0, Some(total))).show(done);
    })
}

impl Finished {
    pub fn publish(&self, report: &ComparisonReport) -> Result<()> {
        if let Some(target) = &self.chart {
            target.write_text(&report.chart())?;
        }
        let shown = match self.form {
            ComparisonForm::Text => report.text(),
            ComparisonForm::Markdown => report.markdown(),
            ComparisonForm::Json => {
                report.cautions().iter().for_each(note);
                report.json()
            }
            ComparisonForm::Csv => {
                report.cautions().iter().for_each(note);
                report.conclusion.as_deref().map(printable).iter().for_each(note);
                report.csv()
            }
        };
        say_unless(self.is_stdout_taken, shown)
    }
}
