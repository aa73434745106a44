use std::path::PathBuf;

use crate::cli::terminal::{note, warn};
use crate::cli::{Exit, args};
use crate::failure::Result;
use crate::io::files::{Kind, Target};
use crate::publish::export::{self, Format};
use crate::publish::report::counted;
use dealvet_solver::Tier;

/// Write a manifest's winnable seeds in a form that a game can import
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet export winnable.json --format js --out seeds.js")]
pub(in crate::cli) struct Export {
    /// A manifest
    file: PathBuf,
    /// The form of the list
    #[arg(long, required_unless_present = "json")]
    format: Option<Format>,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Only this tier of a graded manifest
    #[arg(long, value_parser = args::tier())]
    tier: Option<Tier>,
    /// The boards that the manifest was made from, for a module to hold
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// Where to write; - for standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Replace a file that dealvet did not write, or cannot tell that it did (txt and csv)
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self) -> Result<Exit> {
        args::check_one_stdin([Some(&*self.file), self.boards.as_deref()])?;
        let manifest = args::load_manifest(&self.file)?;
        let target = Target::claim(&self.out, Kind::Export, self.force)?;
        let export = export::Export::new(
            &manifest,
            self.format.unwrap_or(Format::Json),
            self.tier,
            self.boards.as_deref(),
        )?;
        target.write(|sink| export.write(sink))?;
        match export.len() {
            0 => warn("the list is empty; vet more deals"),
            _ if target.is_stdout() => {}
            seeds => note(format!("Wrote {} to {target}", counted(seeds, "seed"))),
        }
        Ok(Exit::Yes)
    }
}
