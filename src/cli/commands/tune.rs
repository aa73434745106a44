use std::path::PathBuf;

use serde_json::json;

use super::experiment::with_progress;
use crate::cli::Exit;
use crate::cli::args::{self, FormatArgs, GameArgs, MachineArgs};
use crate::cli::meter::Meter;
use crate::cli::terminal::{game_name, say_unless, warn};
use crate::publish::report::conclusion::conclusion;
use crate::publish::report::trials;
use dealvet_jobs::compare::pairing::Pairings;
use dealvet_jobs::compare::{Contest, Entrant};
use dealvet_jobs::ids::Seeds;
use dealvet_jobs::run::Pool;
use dealvet_jobs::run::deals::Deals;
use dealvet_jobs::tune::Tuning;
use dealvet_rules::Dealer;
use dealvet_rules::error::Result;
use dealvet_solver::{Settings, Strategy};

/// The fit is judged on this many deals that it never saw.
const UNSEEN_DEALS: u128 = 500;

/// Fit a strategy to a game
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet tune --game bakers --cells 5 --out mine.json")]
pub(in crate::cli) struct Tune {
    /// Where to write the strategy; - for standard output
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The strategy to start from [default: buried-next, or tuned in a game that has none]
    #[arg(long)]
    strategy: Option<String>,
    /// Picks the training deals and the mutations
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Generations for each stage
    #[arg(
        long,
        value_name = "N",
        default_value_t = Tuning::DEFAULT_STEPS.into(),
        value_parser = args::up_to(100_000)
    )]
    steps: u64,
    /// Fit only the first N stages, and keep the rest
    #[arg(long, value_name = "N", value_parser = args::up_to(1_000))]
    stages: Option<u64>,
    /// The positions that the last stage gets for each deal during the fit
    #[arg(
        long,
        value_name = "N",
        default_value_t = Tuning::DEFAULT_BUDGET,
        value_parser = args::up_to(Settings::BUDGET * 10)
    )]
    budget: u64,
    /// Deals for each set of weights in a step [default: 8 to 200, by the stage's limit]
    #[arg(long, value_name = "N", value_parser = args::up_to(Tuning::LARGEST_BATCH as u64))]
    batch: Option<u64>,
    /// Fit for short solutions instead of few positions
    #[arg(long)]
    short: bool,
    /// Replace a read-only file
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    format: FormatArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Tune {
    pub fn run(self) -> Result<Exit> {
        let game = self.game.game()?;
        let start = match &self.strategy {
            Some(name) => args::load_strategy(name, &game)?,
            None => Strategy::named("buried-next", &game).or(Strategy::named("tuned", &game))?,
        };
        let target = args::output(&self.out, self.force)?;
        let mut tuning = Tuning::new(game, start);
        (tuning.seed, tuning.steps, tuning.short) = (self.seed, self.steps as u32, self.short);
        tuning.batch = self.batch.map(|batch| batch as usize);
        (tuning.stages, tuning.budget) = (self.stages.map(|it| it as usize), self.budget);
        let pool = Pool::new(self.machine.machine(), Settings::new(tuning.game.clone()).memory())?;
        let mut meter = None;
        let show =
            |done, of| meter.get_or_insert_with(|| Meter::new("steps", 0, Some(of))).show(done);
        let fitted = pool.install(|| tuning.run(show))?;
        drop(meter);
        target.write_text(&fitted.to_json())?;

        let seeds =
            Seeds::from_ranges([(tuning.unseen_seed(), tuning.unseen_seed() + UNSEEN_DEALS - 1)]);
        let (game, machine) = (&tuning.game, self.machine.machine());
        let entrants = [("before", &tuning.start), ("after", &fitted)].map(|(name, strategy)| {
            Entrant::strategy(name, game, strategy, Settings::BUDGET, None)
        });
        let deals = &Deals::seeds(Dealer::Pcg, game, seeds.clone())?;
        let contest = Contest { game, deals, machine, prove_budget: None };
        let comparison = with_progress(&contest, entrants.into(), None)?;
        let pairings = Pairings::new(&comparison.trials);
        let change = pairings.against_first().next().expect("there are two trials");
        let [after, before] = change.mean_positions_of_wins();
        let report = match self.format.is_json() {
            true => {
                let winnable = json!({ "before": before, "after": after });
                format!(
                    "{:#}",
                    json!({
                        "rows": trials::rows(&comparison, Some(&pairings)),
                        "seeds": seeds.to_string(),
                        "mean_positions_of_winnable": winnable,
                    })
                )
            }
            false => format!(
                "{}, on pcg seeds {seeds}, which the fit never saw.\n\n{}\n\n\
                 On the deals that either won, mean positions went from {before:.1} \
                 to {after:.1}.\n{}Wrote {target}",
                game_name(&tuning.game),
                trials::results(&comparison, false).plain(),
                if self.short { String::new() } else { conclusion(&pairings) + "\n" },
            ),
        };
        say_unless(target.is_stdout(), report)?;
        if !self.short && change.standing().is_lt() {
            warn("the fit is worse than its start; try more --steps");
        }
        Ok(Exit::Yes)
    }
}
