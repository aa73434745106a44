use std::path::{Path, PathBuf};

use crate::cli::Exit;
use crate::cli::args::{self, MachineArgs};
use crate::cli::meter::Meter;
use crate::cli::refusal::{invalid, refuse};
use crate::cli::terminal::note;
use crate::publish::page::{self, Engine, NotTheEngine, NotWinnable};
use crate::publish::report::counted;
use dealvet_jobs::formats::calendar::Calendar;
use dealvet_jobs::formats::manifest::Manifest;
use dealvet_jobs::formats::manifest::timing::Timing;
use dealvet_jobs::formats::proved_list::ProvedList;
use dealvet_jobs::io::files;
use dealvet_rules::error::{Error, Result};

const DEALS: u64 = 200;

/// Write one HTML page to play the deals of a manifest or a calendar on
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dealvet page winnable.json --out index.html
  dealvet page calendar.json --engine dealvet_engine.wasm")]
pub(in crate::cli) struct Page {
    /// A manifest or a calendar
    file: PathBuf,
    /// Where to write; - for standard output
    #[arg(long, value_name = "FILE", default_value = "index.html")]
    out: PathBuf,
    /// How many deals to embed with a solution, in all: the first ones, shared evenly among any
    /// tiers [default: 200, or every day of a calendar]
    #[arg(long, value_name = "N", value_parser = args::up_to(100_000))]
    deals: Option<u64>,
    /// Embed the engine's .wasm file, for hints and to make every winnable deal playable
    /// [default: its own, if dealvet came as a package]
    #[arg(long, value_name = "FILE")]
    engine: Option<PathBuf>,
    /// The run's stats, for its wall time [default: NAME.stats.json, if it is there]
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    boards: args::BoardsArgs,
    /// Replace a read-only file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Page {
    pub fn run(self) -> Result<Exit> {
        self.write().map_err(with_remedy)?;
        Ok(Exit::Yes)
    }

    fn write(&self) -> Result<()> {
        let others = [self.boards.file(), self.stats.as_deref(), self.engine.as_deref()];
        args::check_one_stdin(others.into_iter().chain([Some(&*self.file)]))?;
        let engine = self.engine.as_deref().map(read_engine).transpose()?.or_else(Engine::bundled);
        let published = ProvedList::read(&self.file)?;
        let target = args::output(&self.out, self.force)?;
        let mut page = match published {
            ProvedList::Manifest(manifest) => self.of_manifest(&manifest, engine),
            ProvedList::Calendar(calendar) => self.of_calendar(&calendar, engine),
        }?;
        let mut meter = Meter::new("deals", 0, Some(page.to_solve()));
        page.solve(self.machine.machine(), |done| meter.show(done))?;
        drop(meter);
        target.write(|sink| page.write_html(sink))?;
        note(match page.playable() {
            0 => format!("Wrote {target}, which has nothing to play"),
            deals => format!("Wrote {target}, with {}", counted(deals, "playable deal")),
        });
        Ok(())
    }

    fn of_manifest(&self, manifest: &Manifest, engine: Option<Engine>) -> Result<page::Page> {
        let timing = match &self.stats {
            None => Timing::read(&Timing::path_beside(&self.file), manifest),
            Some(path) => Some(Timing::read(path, manifest).ok_or_else(|| {
                invalid!("{} is not this manifest's stats; give those of its run", path.display())
            })?),
        };
        let most = self.deals.unwrap_or(DEALS) as usize;
        page::Page::of_manifest(
            manifest,
            self.boards.source().as_ref(),
            timing.as_ref(),
            most,
            engine,
        )
    }

    fn of_calendar(&self, calendar: &Calendar, engine: Option<Engine>) -> Result<page::Page> {
        if self.stats.is_some() {
            refuse!("a calendar's page has no report of a run; leave out --stats");
        }
        if self.boards.is_given() {
            refuse!("a calendar holds all that its page needs; leave out --boards and --deal-with");
        }
        let most = self.deals.map_or(usize::MAX, |deals| deals as usize);
        page::Page::of_calendar(calendar, most, engine)
    }
}

fn read_engine(path: &Path) -> Result<Engine> {
    Engine::read(files::open_bytes(path)?).map_err(|error| error.within(files::input_name(path)))
}

fn with_remedy(failure: Error) -> Error {
    if failure.cause::<NotWinnable>().is_some() {
        invalid!("{failure}; check the file with `dealvet verify`")
    } else if failure.cause::<NotTheEngine>().is_some() {
        invalid!("{failure}; give the dealvet_engine.wasm that `crates/engine/build.sh` makes")
    } else {
        failure
    }
}
