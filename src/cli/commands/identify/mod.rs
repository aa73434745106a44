mod findings;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use dealvet_import::board::{self, Orientation};
use dealvet_import::board_line;
use dealvet_import::identify::{Finding, Identifier, Identity, Sample, microsoft_number};
use dealvet_jobs::io::files::{self, Target};
use dealvet_jobs::io::objects::json_objects;
use dealvet_rules::error::{Error, Result};
use dealvet_rules::{Dealer, Id};
use itertools::Itertools;

use crate::cli::Exit;
use crate::cli::args::{self, DealSeed, RuleArgs};
use crate::cli::refusal::refuse;
use crate::cli::terminal::say_unless;

/// More deals than this show nothing new.
const MOST_SAMPLES: usize = 1000;
/// For a command to deal. Some shuffles agree on small seeds and differ on large ones.
const ASKED_SEEDS: [u128; 5] = [1, 2, 1203, 31_999, 2_000_000_011];

const NO_DEALER: &str = "No shuffle that dealvet knows gives these cards. Check the seed, that no \
    move was made, and that\neach column has its buried card first. If your generator has constants \
    of its own, describe it in\na game file: the manual's page on dealers says how.\n\nOr let your game \
    deal. Save a few lines like these, and give --deal-with \"node deal.mjs\" to vet,\nverify and \
    calendar. A file of the same JSON lines, each with an \"id\", goes in --boards.

  import { createInterface } from \"node:readline\";
  import { myDeal } from \"./game.js\"; // gives {columns: [[\"JD\", …], …], stock: […]}
  for await (const seed of createInterface({ input: process.stdin }))
    console.log(JSON.stringify(myDeal(seed))); // or Number(seed), if your seeds are numbers";
const NO_NUMBER: &str = "This is no Microsoft deal of a built-in game. If your game shows its seed, \
    give that, and other\nshuffles are tried too.";

/// Find your game's shuffle and order of dealing from its deals, or a Microsoft deal's number
#[derive(clap::Args)]
#[command(after_help = "Examples:
  dealvet identify 1203 --board deal.txt --out game.json
  dealvet identify --boards deals.jsonl --out game.json
  dealvet deal ms617 | dealvet identify --board -")]
pub(in crate::cli) struct Identify {
    /// The deal's seed in your game; without it, the Microsoft deals are searched
    #[arg(conflicts_with = "own_deals", allow_negative_numbers = true)]
    seed: Option<SignedSeed>,
    /// That deal before any move, as you would paste it; - for standard input
    #[arg(
        long,
        value_name = "FILE",
        required_unless_present = "own_deals",
        conflicts_with = "own_deals"
    )]
    board: Option<PathBuf>,
    #[command(flatten)]
    boards: args::BoardsArgs,
    /// Try only the table of this built-in game
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Try only this dealer
    #[arg(long, value_parser = args::dealer())]
    dealer: Option<Dealer>,
    /// What the board's lines are, where they could be either
    #[arg(long, value_parser = args::orientation(), conflicts_with = "own_deals")]
    layout: Option<Orientation>,
    /// Write the game, as a file that --game reads; - for standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace a read-only file
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

/// A game's own seeds may be negative, as Java's are.
#[derive(Clone, Copy)]
struct SignedSeed {
    sign: i128,
    size: DealSeed,
}

impl FromStr for SignedSeed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (sign, size) = text.strip_prefix('-').map_or((1, text), |size| (-1, size));
        Ok(Self { sign, size: size.parse()? })
    }
}

impl Identify {
    pub fn run(self) -> Result<Exit> {
        let claim = |path| args::output(path, self.force);
        let target = self.out.as_deref().map(claim).transpose()?;
        let is_taken = target.as_ref().is_some_and(Target::is_stdout);
        let no = |reason: String| say_unless(is_taken, reason).map(|()| Exit::No);
        let marked = self.seed.map(|it| it.size).filter(|seed| seed.is_microsoft);
        let identifier = Identifier {
            orientation: self.layout,
            game: self.game,
            rules: self.rules.changes(),
            dealer: marked
                .map(|seed| seed.dealer(self.dealer, &dealvet_rules::Game::freecell()))
                .transpose()?
                .or(self.dealer),
        };
        let samples = if let Some(path) = self.boards.file() {
            samples(&identifier, path).map_err(|error| error.within(files::input_name(path)))?
        } else if let Some(command) = self.boards.command() {
            let read = |board: &serde_json::Value| Ok(identifier.readings(&board.to_string())?);
            let deals =
                command.deal_as(ASKED_SEEDS.into_iter().map(Id::Seed), read).zip(ASKED_SEEDS);
            deals
                .map(|(deal, seed)| {
                    deal.map(|(_, readings)| Sample { seed: seed as i128, readings })
                })
                .try_collect()?
        } else {
            let path = self.board.as_ref().expect("one of the three is required");
            let read = |text: &str| Ok(identifier.readings(text)?);
            let readings = files::parse(path, board::LARGEST_FILE, "board", read)?;
            let given = self.seed.map(|it| it.sign * it.size.seed.try_into().unwrap_or(i128::MAX));
            let seed = given.or_else(|| microsoft_number(&readings).map(|seed| seed as i128));
            let Some(seed) = seed else { return no(NO_NUMBER.to_owned()) };
            vec![Sample { seed, readings }]
        };
        let identity = match identifier.identify(&samples)? {
            Finding::One(identity) => identity,
            Finding::Several(seed) => {
                return no(format!(
                    "Several shuffles fit, and they deal other seeds differently. Give your \
                     game's deal {seed} too, with --boards."
                ));
            }
            Finding::Nothing => return no(NO_DEALER.to_owned()),
        };
        target.map(|target| target.write_text(&identity.game.to_json())).transpose()?;
        let Identity { game, first, .. } = &*identity;
        let found = findings::found(&identity, &samples, self.out.is_some());
        let parts =
            [Some(found), findings::stock_check(game, first), findings::assumed_rules(game)];
        say_unless(is_taken, parts.into_iter().flatten().join("\n\n"))?;
        Ok(Exit::Yes)
    }
}

fn samples(identifier: &Identifier, path: &Path) -> Result<Vec<Sample>> {
    let sample = |text: &[u8]| {
        let readings = identifier.readings(&String::from_utf8_lossy(text))?;
        let Some(seed) = board_line::id(text).and_then(|id| id.to_string().parse().ok()) else {
            refuse!("give each board its seed, as in {{\"id\": 1203, \"columns\": …}}");
        };
        Ok(Sample { seed, readings })
    };
    let lines = json_objects(files::open(path)?, board_line::LONGEST_LINE)?.take(MOST_SAMPLES + 1);
    let samples = lines.map(|line| {
        let (line, text) = line?;
        sample(&text).map_err(|error: Error| error.within(format!("line {line}")))
    });
    let samples: Vec<_> = samples.try_collect()?;
    if !(1..=MOST_SAMPLES).contains(&samples.len()) {
        refuse!(
            "give from 1 to {MOST_SAMPLES} boards; a few with small and large seeds are enough"
        );
    }
    Ok(samples)
}
