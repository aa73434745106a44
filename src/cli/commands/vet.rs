use std::path::PathBuf;
use std::time::Instant;

use crate::cli::args::{self, DealsArgs, FormatArgs, GameArgs, MachineArgs, SearchArgs, ShortArgs};
use crate::cli::progress::Progress;
use crate::cli::terminal::{note, say_unless, warn};
use crate::cli::{Exit, interrupt, summary};
use crate::failure::{Failure, Result, refuse};
use crate::io::numbers;
use crate::jobs::vet::checkpoint::Start;
use crate::jobs::vet::outputs::{Outputs, Saver};
use crate::jobs::vet::plan::{Goal, Plan, Watcher};
use crate::jobs::vet::supply::Supply;
use crate::manifest::Manifest;
use crate::manifest::timing::Timing;
use crate::pool::Pool;
use crate::pool::deals::Shard;
use crate::pool::tally::{Entry, Tally};
use crate::publish::report::percent;
use dealvet_solver::Cuts;

/// Deal, solve in parallel, and write a manifest of winnable seeds
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  dealvet vet --game bakers --want 1000 --prove --out bakers.json"
)]
pub(in crate::cli) struct Vet {
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    deals: DealsArgs,
    /// Stop at the Nth winnable seed (with --grade, of each tier); seeds then count up from 1
    #[arg(long, value_name = "N", value_parser = args::up_to(u64::MAX), help_heading = "Deals")]
    want: Option<u64>,
    /// Vet only the Ith of N slices, for `dealvet merge` to join
    #[arg(long, value_name = "I/N", conflicts_with = "want", help_heading = "Deals")]
    shard: Option<Shard>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    short: ShortArgs,
    /// Give each winnable seed a tier, by the fewest cells that win it; implies --prove
    #[arg(long, help_heading = "Search")]
    grade: bool,
    /// The most cells for easy and for medium, as in 1,2 [default: the game's]
    #[arg(long, value_name = "EASY,MEDIUM", requires = "grade", help_heading = "Search")]
    tiers: Option<Cuts>,
    /// The manifest; - for standard output
    #[arg(long, value_name = "FILE", default_value = "winnable.json", help_heading = "Output")]
    out: PathBuf,
    /// The stats [default: NAME.stats.json beside NAME.json]
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    stats: Option<PathBuf>,
    /// Write one JSON line for each deal, with its solution
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    details: Option<PathBuf>,
    /// List only the seeds to leave out
    #[arg(long, conflicts_with = "boards", help_heading = "Output")]
    exceptions_only: bool,
    /// Exit 1 if a smaller share of the deals is proved
    #[arg(long, value_name = "PERCENT", value_parser = numbers::percent, help_heading = "Output")]
    min_proved: Option<f64>,
    /// Go on from where the same command was interrupted
    #[arg(long, help_heading = "Output")]
    resume: bool,
    /// Replace a file that dealvet did not write, or an unfinished run
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Vet {
    pub fn run(self) -> Result<Exit> {
        let started = Instant::now();
        let (run, pool) = self.plan()?;
        let outputs =
            Outputs::claim(&self.out, self.stats.as_deref(), self.details.as_deref(), self.force)?;
        let start = if self.resume {
            Start::Resume
        } else if self.force {
            Start::Force
        } else {
            Start::Afresh
        };
        interrupt::take_over();
        let (mut saver, done) = Saver::open(&outputs, &run.identity(), start)?;
        match done.deals() {
            0 if self.resume => {
                note("There is no work to resume, so the run starts from the beginning.")
            }
            0 => {}
            deals => note(format!("Resuming after {deals} deals.")),
        }
        let jobs = pool.jobs();
        let manifest = self.go(&run, pool, done, &mut saver)?;
        let timing =
            Timing::new(&manifest, saver.earlier_seconds() + started.elapsed().as_secs_f64(), jobs);
        saver.finish(&manifest, &timing)?;

        let summary = match self.format.is_json() {
            true => timing.to_json().trim_end().to_owned(),
            false => summary::of_run(&manifest, Some(&timing), &outputs),
        };
        say_unless(outputs.use_stdout(), summary)?;
        Ok(self.judge(&run, &manifest))
    }

    fn plan(&self) -> Result<(Plan, Pool)> {
        let game = self.game.game()?;
        let deals = self.deals.deals(&game, self.want.is_some())?;
        if self.resume && deals.is_pipe() {
            refuse!(
                "--resume has to read the boards again, which a pipe does not allow; \
                 save them to a file"
            );
        }
        let details = self.details.is_some();
        if self.short.short && !details {
            warn(
                "--short only changes the solutions, which go in --details; add that to keep them",
            );
        }
        let settings = self.short.apply(self.search.settings(game, self.grade)?, self.grade);
        let goal = Goal {
            want: self.want,
            shard: self.shard,
            grade: self.grade,
            cuts: self.tiers,
            exceptions_only: self.exceptions_only,
            details,
        };
        let plan = Plan::new(settings, Supply::Deals(deals), goal)?;
        let pool = plan.pool(self.machine.machine())?;
        Ok((plan, pool))
    }

    fn go(&self, run: &Plan, pool: Pool, done: Tally, saver: &mut Saver) -> Result<Manifest> {
        let start = run.progress(&done);
        let meter = match self.want {
            Some(want) => Progress::new("seeds found", start.found, Some(want)),
            None => Progress::new("deals", start.vetted, start.total),
        };
        let ended = run.carry_out(
            pool,
            done,
            &mut Follower { saver, meter, is_wanting: self.want.is_some() },
        );
        let (manifest, register) = ended.inspect_err(|error| match error {
            Failure::Interrupted if saver.can_resume() => {
                note("Interrupted. Add --resume to the same command to go on.")
            }
            // The same input would fail at the same place.
            Failure::Input { .. } if self.deals.boards.is_some() => saver.abandon(),
            _ => {}
        })?;
        if let Some((count, [first, second])) = register.repeats {
            warn(format!(
                "repeated layouts: {count}, the first on lines {first} and {second}; \
                 check your shuffle"
            ));
        }
        Ok(manifest)
    }

    fn judge(&self, run: &Plan, manifest: &Manifest) -> Exit {
        let (stats, found) = (manifest.stats(), run.progress(&manifest.tally).found);
        let short = self.want.filter(|&want| found < want).map(|want| {
            let of = if self.grade { " in the smallest tier" } else { "" };
            format!("The deals ran out at {found} of the {want} wanted{of}; give more of them.")
        });
        let low = self.min_proved.filter(|&least| !stats.reaches(least));
        let low = low.map(|least| {
            format!("{} proved is below --min-proved {least}.", percent(stats.proved, stats.deals))
        });
        Exit::yes_if([short, low].into_iter().flatten().map(note).count() == 0)
    }
}

struct Follower<'a, 'b> {
    saver: &'a mut Saver<'b>,
    meter: Progress,
    is_wanting: bool,
}

impl Watcher for Follower<'_, '_> {
    fn count(&mut self, entry: &Entry, line: &[u8]) -> Result<()> {
        self.saver.add(entry, line)
    }

    fn tick(&mut self, progress: crate::jobs::vet::Progress) -> Result<()> {
        if interrupt::was_heard() {
            return self.saver.save().and(Err(Failure::Interrupted));
        }
        self.meter.show(if self.is_wanting { progress.found } else { progress.vetted });
        self.saver.save_if_due()
    }
}
