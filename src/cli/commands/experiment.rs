//! What `compare` and `sweep` share: running trials on the same deals, and reporting them.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::cli::args::{DealsArgs, FormatArgs, GameArgs, MachineArgs};
use crate::cli::progress::Progress;
use crate::cli::terminal::{game_name, note, say_unless};
use crate::failure::{Result, refuse};
use crate::io::files::{Kind, Target};
use crate::jobs::compare::trial::{Entrant, Trial};
use crate::pool::Machine;
use crate::pool::deals::Deals;
use crate::pool::memory::Room;
use crate::publish::report::table::{Table, markdown_text};
use crate::publish::report::{chart, trials};
use dealvet_rules::Game;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Form {
    Text,
    Json,
    Csv,
    Markdown,
}

#[derive(clap::Args)]
pub(super) struct Experiment {
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    deals: DealsArgs,
    #[command(flatten)]
    format: FormatArgs<Form>,
    /// Draw the proved share against positions, as SVG
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    chart: Option<PathBuf>,
    /// Replace a chart that dealvet did not write
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) struct Findings {
    pub trials: Vec<Trial>,
    title: String,
    form: Form,
    chart: Option<Target>,
}

impl Experiment {
    pub fn run(&self, game: &Game, entrants: Vec<Entrant>) -> Result<Findings> {
        let deals = self.deals.deals(game, false)?;
        if deals.is_pipe() {
            refuse!(
                "each setting reads the boards again, which a pipe does not allow; \
                 save them to a file"
            );
        }
        let chart = self
            .chart
            .as_ref()
            .map(|path| Target::claim(path, Kind::Chart, self.force))
            .transpose()?;
        let title = match &deals {
            Deals::Seeds(dealer, seeds) => {
                format!("{}, {dealer} seeds {}", game_name(game), seeds.brief())
            }
            Deals::Boards(_) => format!("{}, your own boards", game_name(game)),
        };
        Ok(Findings {
            trials: run_trials(entrants, &deals, self.machine.machine())?,
            title,
            form: self.format.format,
            chart,
        })
    }
}

pub(super) fn run_trials(
    entrants: Vec<Entrant>,
    deals: &Deals,
    machine: Machine,
) -> Result<Vec<Trial>> {
    Room::plan(
        machine.memory,
        entrants.iter().map(|entrant| entrant.settings.memory()).max().unwrap_or(0),
        1,
    )?;
    let each = deals.survey()?.map_or(0, |(count, _)| count.try_into().unwrap_or(u64::MAX));
    let mut progress = Progress::new("deals", 0, each.checked_mul(entrants.len() as u64));
    let run = |(entrant, before): (Entrant, u64)| {
        Trial::run(entrant, deals, machine, |done| progress.show(before * each + done))
    };
    entrants.into_iter().zip(0..).map(run).collect()
}

impl Findings {
    /// `json` holds what the JSON form has beside its rows.
    pub fn report(
        &self,
        lines: &[(String, &Trial)],
        tables: &[Table],
        conclusion: Option<&str>,
        mut json: Value,
    ) -> Result<()> {
        if let Some(target) = &self.chart {
            target.write_text(&chart::draw(&self.title, lines))?;
        }
        let rows = trials::rows(&self.trials, tables.len() > 1);
        let heading = format!("{}. Median, mean and p99 are positions per deal.", self.title);
        let prose = |text: fn(&str) -> String, table: fn(&Table) -> String| {
            let parts = [text(&heading)]
                .into_iter()
                .chain(tables.iter().map(table))
                .chain(conclusion.map(text));
            parts.collect::<Vec<_>>().join("\n\n")
        };
        let report = match self.form {
            Form::Text => prose(|text| text.replace(char::is_control, " "), Table::plain),
            Form::Markdown => prose(markdown_text, Table::markdown),
            Form::Csv => {
                conclusion.into_iter().for_each(note);
                trials::csv(&rows)
            }
            Form::Json => {
                (json["rows"], json["conclusion"]) = (json!(rows), json!(conclusion));
                format!("{json:#}")
            }
        };
        say_unless(self.chart.as_ref().is_some_and(Target::is_stdout), report)?;
        Ok(())
    }
}
