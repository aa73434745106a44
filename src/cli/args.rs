//! The flags that several commands share.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};

use super::listed::Listed;
use super::terminal::warn;
use crate::batch::Machine;
use crate::batch::deals::Deals;
use crate::deal::Dealer;
use crate::error::{Result, refuse};
use crate::files;
use crate::formats::board::{self, Orientation};
use crate::formats::id::Id;
use crate::formats::seeds::Seeds;
use crate::formats::{cardz, numbers};
use crate::game::{Game, Layout};
use crate::manifest::Manifest;
use crate::search::Strategy;
use crate::verdict::{LARGEST_BUDGET, Label, Settings};

const LARGEST_STRATEGY_FILE: u64 = 1_000_000;

pub(super) fn budget(text: &str) -> Result<u64> {
    numbers::count(text, LARGEST_BUDGET)
}

pub(super) fn up_to(most: u64) -> impl Fn(&str) -> Result<u64> + Clone {
    move |text| numbers::count(text, most)
}

pub(super) fn beam(text: &str) -> Result<u64> {
    match budget(text)? {
        1 => refuse!("half of a beam of 1 is nothing; use 2 or more"),
        beam => Ok(beam),
    }
}

pub(super) fn seed(text: &str) -> Result<u128> {
    numbers::whole_number(text.trim_start_matches('#'))
}

pub(super) fn dealer() -> impl TypedValueParser<Value = Dealer> {
    PossibleValuesParser::new(["pcg", "microsoft", "pysolfc"])
        .try_map(|name| name.parse::<Dealer>())
}

/// A name that is built in wins over a file of the same name.
fn is_file(name: &str, built_in: &[&str]) -> bool {
    !built_in.contains(&name)
        && (name == "-" || name.contains(['.', '/', '\\']) || Path::new(name).is_file())
}

pub(super) fn load_strategy(name: &str, game: &Game) -> Result<Strategy> {
    match is_file(name, &Strategy::NAMES) {
        true => files::parse(name.as_ref(), LARGEST_STRATEGY_FILE, "strategy", Strategy::from_json),
        false => Strategy::named(name, game),
    }
}

pub(super) fn load_manifest(path: &Path) -> Result<Manifest> {
    Manifest::read_json(files::open(path)?).map_err(|error| error.within(files::input_name(path)))
}

/// Refuses to read two things from standard input.
pub(super) fn check_one_stdin<'a>(
    inputs: impl IntoIterator<Item = Option<&'a Path>>,
) -> Result<()> {
    if inputs.into_iter().flatten().filter(|path| files::is_standard(path)).count() > 1 {
        refuse!("only one input can come from standard input; save the other to a file");
    }
    Ok(())
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(super) struct GameArgs {
    /// freecell, bakers, eight-off, seahaven, or a .cardz file [default: freecell]
    #[arg(long)]
    game: Option<String>,
    /// Free cells, 0 to 8 [default: the game's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=8))]
    cells: Option<u8>,
}

impl GameArgs {
    pub fn is_given(&self) -> bool {
        self.game.is_some() || self.cells.is_some()
    }

    pub fn game(&self) -> Result<Game> {
        self.game_or(Game::freecell())
    }

    pub fn game_or(&self, default: Game) -> Result<Game> {
        let game = match self.game.as_deref() {
            None => default,
            Some(name) if is_file(name, &Game::NAMES) => {
                files::parse(name.as_ref(), cardz::LARGEST_FILE, "design file", Game::from_cardz)?
            }
            Some(name) => Game::named(name)?,
        };
        game.with_cells(self.cells.unwrap_or(game.cells))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Deals")]
pub(super) struct DealsArgs {
    /// Seeds, such as 7, 1-1000 or 1,5,10-20 [default: 1-1000]
    #[arg(long, conflicts_with_all = ["seeds_from", "boards"], allow_hyphen_values = true)]
    seeds: Option<Seeds>,
    /// Seeds from a list (text, CSV or JSON), or a manifest's winnable ones
    #[arg(long, value_name = "FILE", conflicts_with = "boards")]
    seeds_from: Option<PathBuf>,
    /// Your own deals, one JSON line each: {"id": "a", "columns": [["JD", …], …]}
    #[arg(long, value_name = "FILE", conflicts_with = "dealer")]
    pub boards: Option<PathBuf>,
    /// How a seed becomes a deal [default: pcg]
    #[arg(long, value_parser = dealer())]
    dealer: Option<Dealer>,
}

impl DealsArgs {
    /// Seeds may have no end only if the run `can_stop` by itself.
    pub fn deals(&self, game: &Game, can_stop: bool) -> Result<Deals> {
        let seeds = match (&self.boards, &self.seeds_from, &self.seeds) {
            (Some(boards), ..) => return Ok(Deals::Boards(boards.clone())),
            (_, Some(list), _) => self.listed(list)?,
            (.., Some(seeds)) if seeds.is_endless() && !can_stop => {
                refuse!("--seeds {seeds} has no end; give it one, or use `vet --want N`")
            }
            (.., Some(seeds)) => seeds.clone(),
            _ => if can_stop { "1-" } else { "1-1000" }.parse()?,
        };
        Deals::seeds(self.dealer.unwrap_or_default(), game, seeds)
    }

    fn listed(&self, path: &Path) -> Result<Seeds> {
        let name = files::input_name(path);
        let (dealer, seeds) = match Listed::read(path)? {
            Listed::Seeds(seeds, origin) => (origin.dealer, seeds.into_iter().collect()),
            Listed::Manifest(stated) => {
                let manifest = stated.sound().map_err(|error| error.within(&name))?;
                if manifest.dealer().is_none() || manifest.stats().proved == 0 {
                    refuse!("{name} has no winnable seeds; give another file, or pass --boards");
                }
                let winnable = manifest.tally.list(Label::Winnable).ranges();
                (manifest.dealer(), Seeds::from_ranges(winnable))
            }
        };
        match dealer.filter(|&dealer| self.dealer.is_none() && dealer != Dealer::default()) {
            Some(dealer) => {
                refuse!("{name} has the {dealer} dealer's seeds; pass --dealer {dealer}")
            }
            None => Ok(seeds),
        }
    }
}

/// One deal or position.
#[derive(Args)]
pub(super) struct PositionArgs {
    /// The deal's seed
    #[arg(value_parser = seed, required_unless_present = "board", conflicts_with = "board")]
    seed: Option<u128>,
    /// How a seed becomes a deal [default: pcg]
    #[arg(long, value_parser = dealer(), conflicts_with = "board")]
    dealer: Option<Dealer>,
    /// A position as you would paste it, mid-game too; - for standard input
    #[arg(long, value_name = "FILE")]
    pub board: Option<PathBuf>,
    /// What the board's lines are, where they could be either
    #[arg(long, requires = "board")]
    layout: Option<Orientation>,
}

impl PositionArgs {
    pub fn position(&self, game: &Game) -> Result<(Option<Id>, Layout)> {
        let layout = match (&self.board, self.seed) {
            (Some(path), _) => files::parse(path, board::LARGEST_FILE, "board", |text| {
                board::read(game, text, self.layout)
            }),
            (None, seed) => self.dealer.unwrap_or_default().deal(game, seed.unwrap_or_default()),
        };
        let layout = layout?;
        if !board::could_arise(game, &layout) {
            warn(format!("no deal of this game leads to this board; it was read as\n{layout}"));
        }
        Ok((self.seed.map(Id::Seed), layout))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchArgs {
    /// tuned, buried-next, dfs, dfs-by-kind, or a JSON file
    #[arg(long, default_value = "tuned")]
    strategy: String,
    /// Positions to expand for each deal, all stages together
    #[arg(long, value_name = "N", value_parser = budget, default_value_t = Settings::BUDGET)]
    budget: u64,
    /// Frontier cap for every best-first stage [default: the strategy's]
    #[arg(long, value_name = "N", value_parser = beam)]
    beam: Option<u64>,
    /// Settle what the beam leaves, by complete search
    #[arg(long)]
    prove: bool,
    /// Positions for that search [default: 50000000]
    #[arg(long, value_name = "N", value_parser = budget)]
    prove_budget: Option<u64>,
}

impl SearchArgs {
    pub fn settings(&self, game: Game, must_prove: bool) -> Result<Settings> {
        let prove = self.prove || must_prove;
        if self.prove_budget.is_some() && !prove {
            warn("--prove-budget does nothing by itself; add --prove");
        }
        Ok(Settings {
            strategy: load_strategy(&self.strategy, &game)?.with_beam(self.beam),
            budget: self.budget,
            prove,
            prove_budget: self.prove_budget.unwrap_or(Settings::PROVE_BUDGET),
            ..Settings::new(game)
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(super) struct ShortArgs {
    /// Spend time on a short solution
    #[arg(long)]
    pub short: bool,
    /// Positions for that search; implies --short [default: 20000]
    #[arg(long, value_name = "N", value_parser = budget)]
    short_budget: Option<u64>,
}

impl ShortArgs {
    pub fn apply(&self, settings: Settings, must_be_short: bool) -> Settings {
        let short = self.short || self.short_budget.is_some() || must_be_short;
        Settings {
            short,
            short_budget: self.short_budget.unwrap_or(settings.short_budget),
            ..settings
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Machine")]
pub(super) struct MachineArgs {
    /// Threads [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = up_to(4096))]
    jobs: Option<u64>,
    /// Memory for the run; large searches wait for room, and no result changes [default: 5G]
    #[arg(long, value_name = "SIZE", value_parser = numbers::size)]
    memory: Option<u64>,
}

impl MachineArgs {
    pub fn machine(&self) -> Machine {
        let all = Machine::default();
        Machine {
            jobs: self.jobs.map_or(all.jobs, |jobs| jobs as usize),
            memory: self.memory.unwrap_or(all.memory),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Plain {
    Text,
    Json,
}

/// `F` has a `text` and a `json`.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct FormatArgs<F: ValueEnum + Copy + Send + Sync + 'static = Plain> {
    /// The form of the result
    #[arg(long, value_enum, default_value = "text", default_value_if("json", "true", "json"))]
    pub format: F,
    /// Short for --format json
    #[arg(long, conflicts_with = "format")]
    json: bool,
}

impl FormatArgs {
    pub fn is_json(&self) -> bool {
        self.format == Plain::Json
    }
}
