use std::path::PathBuf;
use std::time::Instant;

use dealvet_solver::TierCuts;

use crate::cli::args::{
    self, DealsArgs, FormatArgs, GameArgs, MachineArgs, Report, SearchArgs, ShortArgs,
};
use crate::cli::meter::Meter;
use crate::cli::terminal::{note, say_unless, warn};
use crate::cli::{Exit, interrupt, summary};
use crate::publish::report::percent;
use dealvet_import::numbers;
use dealvet_jobs::formats::manifest::Manifest;
use dealvet_jobs::formats::manifest::timing::Timing;
use dealvet_jobs::formats::shard::Shard;
use dealvet_jobs::run::Pool;
use dealvet_jobs::vet::checkpoint::{Earlier, Start};
use dealvet_jobs::vet::outputs::Outputs;
use dealvet_jobs::vet::plan::{Goal, Plan};
use dealvet_jobs::vet::saver::Saver;
use dealvet_rules::error::{Error, Result};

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
    /// Give each winnable seed a tier, by the fewest cells that win it or, where cards are hidden,
    /// by how players fare who cannot see them; implies --prove
    #[arg(long, help_heading = "Search")]
    grade: bool,
    /// The cuts between tiers, in the form of the game's own: 1,2 for cells, 5% for blind wins, or
    /// 90%,80% for blind scores [default: the game's]
    #[arg(long, value_name = "CUTS", requires = "grade", help_heading = "Search")]
    tiers: Option<TierCuts>,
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
    #[arg(long, help_heading = "Output")]
    exceptions_only: bool,
    /// Exit 1 if a smaller share of the deals is proved
    #[arg(long, value_name = "PERCENT", value_parser = numbers::percent, help_heading = "Output")]
    min_proved: Option<f64>,
    /// Go on from where the same command was interrupted
    #[arg(long, help_heading = "Output")]
    resume: bool,
    /// Replace a read-only file, or an unfinished run
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    format: FormatArgs<Report>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Vet {
    pub fn run(self) -> Result<Exit> {
        let started = Instant::now();
        let plan = self.plan()?;
        let pool = plan.pool(self.machine.machine())?;
        let outputs =
            Outputs::claim(&self.out, self.stats.as_deref(), self.details.as_deref(), |path| {
                args::output(path, self.force)
            })?;
        let start = match (self.resume, self.force) {
            (true, _) => Start::Resume,
            (_, true) => Start::Force,
            _ => Start::Afresh,
        };
        interrupt::take_over();
        let (mut saver, earlier) = Saver::open(&plan, &outputs, start)?;
        self.tell_of(&earlier);

        let (jobs, mut ungraded) = (pool.jobs(), 0);
        let ended =
            self.follow(&plan, pool, earlier, &mut saver, &mut ungraded).and_then(|manifest| {
                let seconds = saver.earlier_seconds() + started.elapsed().as_secs_f64();
                let timing = Timing::new(&manifest, seconds, jobs);
                saver.finish(&manifest, &timing).map(|()| (manifest, timing))
            });
        let (manifest, timing) = ended.inspect_err(|failure| match failure {
            _ if !saver.has_saved_work() => {}
            Error::Interrupted => note("Interrupted. Add --resume to the same command to go on."),
            _ => note("The work so far is saved. Add --resume to the same command to go on."),
        })?;
        let summary =
            summary::of_run(&manifest, Some(&timing), &outputs, self.format.format, ungraded);
        say_unless(outputs.use_stdout(), summary)?;
        Ok(self.judge(&plan, &manifest))
    }

    fn plan(&self) -> Result<Plan> {
        let game = self.game.game()?;
        let deals = self.deals.deals(&game, self.want.is_some())?;
        let Self { want, shard, grade, tiers: cuts, exceptions_only, .. } = *self;
        let details = self.details.is_some();
        if self.short.short && !details {
            warn(
                "--short only changes the solutions, which go in --details; add that to keep them",
            );
        }
        let settings = self.short.apply(self.search.settings(game, grade)?, grade);
        let goal = Goal { want, shard, grade, cuts, exceptions_only, details };
        Plan::new(settings, deals, goal)
    }

    fn tell_of(&self, earlier: &Earlier) {
        if earlier.lacks_locks {
            warn(
                "this file system has no locks, so take care that no other run has the same --out",
            );
        }
        if let Some(file) = &earlier.damaged {
            warn(format!(
                "{file} is damaged or cut short, so the deals from there on are vetted again"
            ));
        }
        match earlier.tally.deals() {
            0 if self.resume => {
                note("There is no work to resume, so the run starts from the beginning.")
            }
            0 => {}
            deals => note(format!("Resuming after {deals} deals.")),
        }
        if let Some(revision) = earlier.older_revision {
            warn(format!(
                "this run began under search revision {revision}. Its verdicts are kept, but the \
                 position counts are mixed, so a fresh run would not give the same bytes"
            ));
        }
    }

    /// Carries out the run, with its progress on show and an ear for Ctrl-C.
    fn follow(
        &self,
        plan: &Plan,
        pool: Pool,
        earlier: Earlier,
        saver: &mut Saver,
        ungraded: &mut u64,
    ) -> Result<Manifest> {
        let start = plan.progress(&earlier.tally);
        let mut bar = match self.want {
            Some(want) => Meter::new("seeds found", start.found, Some(want)),
            None => Meter::new("deals", start.vetted, start.total),
        };
        let mut has_warned = false;
        let (manifest, register) = saver.carry_out(pool, earlier, move |progress| {
            *ungraded = progress.ungraded;
            if progress.set_aside > 0 && !std::mem::replace(&mut has_warned, true) {
                warn(
                    "a deal needs more memory than there is, and is set aside. The others are \
                     vetted and saved, and the manifest waits for a --resume with more memory",
                );
            }
            bar.watch(progress.vetted);
            bar.show(if self.want.is_some() { progress.found } else { progress.vetted });
            interrupt::check()
        })?;
        if let Some((count, lines)) = register.repeats {
            let first = plan.deals().name_boards(lines);
            warn(format!("repeated layouts: {count}, the first {first}; check your shuffle"));
        }
        Ok(manifest)
    }

    fn judge(&self, plan: &Plan, manifest: &Manifest) -> Exit {
        let (stats, found) = (manifest.stats(), plan.progress(&manifest.tally).found);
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
