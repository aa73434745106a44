use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use dealvet_solver::Tier;

use crate::cli::refusal::refuse;
use crate::cli::terminal::{note, say, warn};
use crate::cli::{Exit, args};
use crate::publish::export::{self, ExportOptions, Format};
use crate::publish::report::counted;
use dealvet_jobs::formats::proved_list::ProvedList;
use dealvet_jobs::io::files;
use dealvet_rules::error::{Error, Result};

/// Write a manifest's winnable seeds, or a calendar, in a form that a game can import
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dealvet export winnable.json --out seeds.js
  dealvet export calendar.json --proofs winnable.jsonl --out daily.json
  dealvet export calendar.json --out daily.ts --check")]
pub(in crate::cli) struct Export {
    /// A manifest or a calendar
    file: PathBuf,
    /// The form of the list [default: as the ending of --out says]
    #[arg(long)]
    format: Option<Format>,
    /// Short for --format json, which is the default with --cards, --proofs or --blocklist
    #[arg(long, conflicts_with = "format")]
    json: bool,
    /// Only this tier
    #[arg(long, value_parser = args::tier())]
    tier: Option<Tier>,
    /// Add each deal's layout to the JSON, so that a game needs no dealer
    #[arg(long)]
    cards: bool,
    /// Add each deal's solution too, from this file of `vet --details`
    #[arg(long, value_name = "FILE")]
    proofs: Option<PathBuf>,
    /// Write only the seeds to leave out of the vetted ranges
    #[arg(long, conflicts_with_all = ["tier", "cards", "proofs"])]
    blocklist: bool,
    #[command(flatten)]
    boards: args::BoardsArgs,
    /// Where to write; - for standard output
    #[arg(long, value_name = "FILE", default_value = "-")]
    out: PathBuf,
    /// Replace a read-only file
    #[arg(long)]
    force: bool,
    /// Write nothing, and exit 1 unless --out is already what would be written
    #[arg(long, requires = "out", conflicts_with = "force")]
    check: bool,
}

impl Export {
    pub fn run(self) -> Result<Exit> {
        let own = self.boards.source();
        let (boards, proofs) = (own.as_ref(), self.proofs.as_deref());
        args::check_one_stdin([Some(&*self.file), self.boards.file(), proofs])?;
        let source = ProvedList::read(&self.file)?;
        let (format, tier) = (self.format()?, self.tier);
        let (cards, blocklist) = (self.cards, self.blocklist);
        let options = ExportOptions { format, tier, boards, cards, proofs, blocklist };
        let export = export::Export::new(&source, options)?;
        if self.check {
            return self.check(&export);
        }
        let target = args::output(&self.out, self.force)?;
        target.write(|sink| export.write(sink))?;
        match export.size() {
            (0, _) if !blocklist => warn("the list is empty; vet more deals"),
            _ if target.is_stdout() => {}
            (count, noun) => note(format!("Wrote {} to {target}", counted(count, noun))),
        }
        Ok(Exit::Yes)
    }

    fn format(&self) -> Result<Format> {
        let name = |format| format!("{format:?}").to_lowercase();
        match (self.format.or(self.json.then_some(Format::Json)), Format::of_file(&self.out)) {
            (Some(asked), Some(ending)) if asked != ending => refuse!(
                "{} is named as {}, and the format is {}; change one of them",
                self.out.display(),
                name(ending),
                name(asked)
            ),
            (Some(format), _) | (_, Some(format)) => Ok(format),
            _ if self.cards || self.blocklist || self.proofs.is_some() => Ok(Format::Json),
            _ => refuse!("pass --format, or an --out that ends in txt, csv, json, js, ts or py"),
        }
    }

    fn check(&self, export: &export::Export) -> Result<Exit> {
        let name = self.out.display();
        if files::is_standard(&self.out) {
            refuse!("--check needs the file to check; pass it as --out");
        }
        let is_current = match fs::read(&self.out) {
            Err(error) if error.kind() == ErrorKind::NotFound => false,
            held => held
                .and_then(|mut held| {
                    // A checkout on Windows turns each LF into CRLF.
                    held.retain(|&byte| byte != b'\r');
                    files::has_bytes(&*held, |sink| export.write(sink))
                })
                .map_err(Error::io(format!("check {name}")))?,
        };
        say(match is_current {
            true => format!("{name} is up to date."),
            false => format!("{name} is missing or stale. Run this without --check to write it."),
        })?;
        Ok(if is_current { Exit::Yes } else { Exit::No })
    }
}
