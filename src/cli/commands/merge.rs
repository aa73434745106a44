use std::path::PathBuf;

use crate::cli::args::{self, FormatArgs, Report};
use crate::cli::refusal::refuse;
use crate::cli::terminal::{note, say_unless};
use crate::cli::{Exit, summary};
use dealvet_jobs::merge::{Inputs, details};
use dealvet_jobs::vet::outputs::Outputs;
use dealvet_rules::error::Result;

/// Join shards into the files that one run would have written
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dealvet merge shard-*.json shard-*.jsonl --out all.json --details \
     all.jsonl"
)]
pub(in crate::cli) struct Merge {
    /// Manifests, details files or both, in any order; stats files are passed over
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The joined manifest, or the joined details if no manifest is given
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The joined details, when manifests are given too
    #[arg(long, value_name = "FILE")]
    details: Option<PathBuf>,
    /// The stats, if each shard's are beside it [default: NAME.stats.json beside NAME.json]
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// Replace a read-only file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    format: FormatArgs<Report>,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let inputs = Inputs::among(&self.files)?;
        match (inputs.manifests.is_empty(), inputs.details.is_empty(), &self.details) {
            (true, false, None) => {
                let target = args::output(&self.out, self.force)?;
                details::join(&details::in_seed_order(&inputs.details)?, &target)?;
                note(format!("Wrote {target}"));
                return Ok(Exit::Yes);
            }
            (_, false, None) => refuse!(
                "there are details files among the inputs; \
                 say where to join them with --details FILE"
            ),
            (_, true, Some(_)) => refuse!(
                "--details is where the joined details go; \
                 list the shards' details files as inputs too"
            ),
            _ => {}
        }

        let outputs =
            Outputs::claim(&self.out, self.stats.as_deref(), self.details.as_deref(), |path| {
                args::output(path, self.force)
            })?;
        let (whole, timing) = inputs.join(&outputs)?;
        let summary = summary::of_run(&whole, timing.as_ref(), &outputs, self.format.format, 0);
        say_unless(outputs.use_stdout(), summary)?;
        Ok(Exit::Yes)
    }
}
