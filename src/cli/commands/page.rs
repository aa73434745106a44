use std::path::PathBuf;

use crate::cli::Exit;
use crate::cli::args::{self, MachineArgs};
use crate::cli::progress::Progress;
use crate::cli::terminal::note;
use crate::failure::{Result, invalid};
use crate::io::files::{Kind, Target};
use crate::manifest::timing::Timing;
use crate::publish::page;
use crate::publish::report::counted;

/// Write one HTML page with a manifest's report and a table to play its deals on
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet page winnable.json --out index.html")]
pub(in crate::cli) struct Page {
    /// A manifest
    file: PathBuf,
    /// Where to write; - for standard output
    #[arg(long, value_name = "FILE", default_value = "index.html")]
    out: PathBuf,
    /// How many playable deals to embed: the first ones, and as many from each tier
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = args::up_to(100_000))]
    deals: u64,
    /// The run's stats, for its wall time [default: NAME.stats.json, if it is there]
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// The boards that the manifest was made from
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// Replace a file that dealvet did not write
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Page {
    pub fn run(self) -> Result<Exit> {
        args::check_one_stdin([Some(&*self.file), self.boards.as_deref(), self.stats.as_deref()])?;
        let manifest = args::load_manifest(&self.file)?;
        let target = Target::claim(&self.out, Kind::Page, self.force)?;
        let timing = match &self.stats {
            None => Timing::read(&Timing::path_beside(&self.file), &manifest),
            Some(path) => Some(Timing::read(path, &manifest).ok_or_else(|| {
                invalid!("{} is not this manifest's stats; give those of its run", path.display())
            })?),
        };
        let ids = page::playable(&manifest, self.deals as usize);
        let mut progress = Progress::new("deals", 0, Some(ids.len() as u64));
        let deals = page::solved(
            &manifest,
            &ids,
            self.boards.as_deref(),
            self.machine.machine(),
            |done| progress.show(done),
        )?;
        drop(progress);
        target.write_text(&page::html(&manifest, timing.as_ref(), &deals))?;
        note(format!("Wrote {target}, with {}", counted(deals.len() as u64, "playable deal")));
        Ok(Exit::Yes)
    }
}
