use std::path::PathBuf;

use crate::cli::terminal::{note, say_unless};
use crate::cli::{Exit, args, summary};
use crate::failure::{Result, refuse};
use crate::io::files::{self, Kind, Target};
use crate::jobs::merge;
use crate::jobs::vet::outputs::Outputs;
use crate::manifest::timing::Timing;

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
    /// Replace a file that dealvet did not write
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub fn run(self) -> Result<Exit> {
        let (mut manifests, mut details) = (Vec::new(), Vec::new());
        for path in &self.files {
            if files::is_pipe(path) {
                refuse!(
                    "merge reads each input twice, so {} must be a file",
                    files::input_name(path)
                );
            }
            match Kind::peek(files::open(path)?)?.0 {
                Some(Kind::Stats) => {}
                Some(Kind::Details) => details.push(path.clone()),
                // An empty shard's details.
                None if path.metadata().is_ok_and(|file| file.len() == 0) => {}
                _ => manifests.push(path),
            }
        }
        match (manifests.is_empty(), details.is_empty(), &self.details) {
            (true, false, None) => {
                let (target, sorted) = (
                    Target::claim(&self.out, Kind::Details, self.force)?,
                    merge::sort_details(&details)?,
                );
                target.write(|sink| merge::join_details(&sorted, sink))?;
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
            Outputs::claim(&self.out, self.stats.as_deref(), self.details.as_deref(), self.force)?;
        let (mut parts, mut timings) = (Vec::new(), Vec::new());
        for path in manifests {
            let part = args::load_manifest(path)?;
            timings.push(Timing::read(&Timing::path_beside(path), &part));
            parts.push((path.display().to_string(), part));
        }
        let whole = merge::manifests(&mut parts)?;
        if let Some(target) = &outputs.details {
            let sorted = merge::match_details(&parts, &details)?;
            target.write(|sink| merge::join_details(&sorted, sink))?;
        }
        // As if the shards had run one after another.
        let timing = timings.into_iter().collect::<Option<Vec<_>>>().map(|timings| {
            let jobs = timings.iter().map(|timing| timing.jobs).max().unwrap_or(1);
            Timing::new(&whole, timings.iter().map(|timing| timing.wall_seconds).sum(), jobs)
        });
        outputs.write(&whole, timing.as_ref())?;
        let summary = summary::of_run(&whole, timing.as_ref(), &outputs);
        say_unless(outputs.use_stdout(), summary)?;
        Ok(Exit::Yes)
    }
}
