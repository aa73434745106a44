use std::path::{Path, PathBuf};

use dealvet_import::board::{self, Orientation};
use dealvet_import::board_line;
use dealvet_import::identify::{Finding, Identifier, Identity, Sample, microsoft_number};
use dealvet_jobs::io::files::{self, Target};
use dealvet_jobs::io::objects::json_objects;
use dealvet_rules::error::{Error, Result};
use dealvet_rules::game::presets;
use dealvet_rules::{Dealer, EmptyColumn, Game, Id, Move};
use itertools::Itertools;

use crate::cli::Exit;
use crate::cli::args::{self, DealSeed, RuleArgs};
use crate::cli::refusal::refuse;
use crate::cli::terminal::{self, game_name, say_unless};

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
    #[arg(conflicts_with = "own_deals")]
    seed: Option<DealSeed>,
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

impl Identify {
    pub fn run(self) -> Result<Exit> {
        let claim = |path| args::output(path, self.force);
        let target = self.out.as_deref().map(claim).transpose()?;
        let is_taken = target.as_ref().is_some_and(Target::is_stdout);
        let no = |reason: String| say_unless(is_taken, reason).map(|()| Exit::No);
        let dealer =
            self.seed.filter(|seed| seed.is_microsoft).map(|seed| seed.dealer(self.dealer));
        let dealer = dealer.transpose()?.or(self.dealer);
        let identifier =
            Identifier { orientation: self.layout, rules: self.rules.changes(), dealer };
        let samples = if let Some(path) = self.boards.file() {
            samples(&identifier, path).map_err(|error| error.within(files::input_name(path)))?
        } else if let Some(command) = self.boards.command() {
            let read = |board: &serde_json::Value| Ok(identifier.boards(&board.to_string())?);
            let deals =
                command.deal_as(ASKED_SEEDS.into_iter().map(Id::Seed), read).zip(ASKED_SEEDS);
            deals
                .map(|(deal, seed)| deal.map(|(_, boards)| Sample { seed, boards }))
                .try_collect()?
        } else {
            let path = self.board.as_ref().expect("one of the three is required");
            let read = |text: &str| Ok(identifier.boards(text)?);
            let boards = files::parse(path, board::LARGEST_FILE, "board", read)?;
            let seed = self.seed.map(|given| given.seed).or_else(|| microsoft_number(&boards));
            let Some(seed) = seed else { return no(NO_NUMBER.to_owned()) };
            vec![Sample { seed, boards }]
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
        let findings = self.findings(&identity, &samples)?;
        say_unless(is_taken, format!("{findings}\n\n{}", unseen(&identity.game)))?;
        Ok(Exit::Yes)
    }

    fn findings(&self, identity: &Identity, samples: &[Sample]) -> Result<String> {
        let (Identity { game, dealer, presets }, seed) = (identity, samples[0].seed);
        let (name, rules) = (game_name(game), game.without_dealer());
        let mut lines = vec![match (dealer, samples.len()) {
            (Dealer::Own(_), 1) => format!("This is deal {seed} of a {dealer} shuffle, in {name}."),
            (Dealer::Own(_), count) => format!("All {count} fit a {dealer} shuffle, in {name}."),
            (_, 1) => format!("This is the {dealer} dealer's deal {seed}, in {name}."),
            (_, count) => format!("All {count} are the {dealer} dealer's deals, in {name}."),
        }];
        let wrapped = seed % (1 << 31);
        if wrapped != seed && samples[0].is_dealt(Dealer::Microsoft, &rules, wrapped) {
            lines.push(format!(
                "It is microsoft deal {wrapped} again: your game repeats those from 2^31, and \
                 --dealer microsoft does not."
            ));
        }
        let order: String = game.deal_order().iter().map(|place| place.symbol()).collect();
        lines.push(format!("Its cards go to: {order}"));
        let turn = dealer.deal(game, seed)?.check(game, Move::TURN);
        lines.extend(turn.ok().map(|card| {
            format!(
                "Check this: the stock's first turn leaves {card} on top. If your game shows another \
                 card,\nlist the stock from its other end, or the seeds will be for other deals."
            )
        }));
        lines.extend(match &presets[..] {
            [] if samples.len() == 1 => Some(format!(
                "No built-in game is dealt this way. The board was read as\n{}",
                terminal::board(&dealer.deal(game, seed)?)
            )),
            [] | [_] => None,
            [_, others @ ..] => Some(format!("Also dealt this way: {}.", others.iter().join(", "))),
        });
        let is_pysolfc = |it: &Sample| it.is_dealt(Dealer::Pysolfc, &rules, it.seed);
        if *dealer == Dealer::Microsoft && samples.iter().all(is_pysolfc) {
            lines.push(
                "The pysolfc dealer gives it too; a deal from 32000 up tells the two apart.".into(),
            );
        }
        let (first, last) = dealer.seeds_in(game).into_inner();
        lines.push(format!(
            "That holds for seeds {first} to {last}. For any other, give such a deal too."
        ));
        let is_unchanged = |name: &&&str| presets::named(name).is_ok_and(|own| own.plays_as(game));
        let built_in =
            presets.first().filter(is_unchanged).filter(|_| Dealer::ALL.contains(dealer));
        lines.push(match (&self.out, built_in) {
            (Some(_), _) => "Pass the file that was written as --game.".to_owned(),
            (None, Some(name)) => format!("Pass --dealer {dealer} --game {name}."),
            (None, None) => "Add --out FILE, and pass that file as --game.".to_owned(),
        });
        Ok(lines.join("\n"))
    }
}

fn samples(identifier: &Identifier, path: &Path) -> Result<Vec<Sample>> {
    let sample = |text: &[u8]| {
        let boards = identifier.boards(&String::from_utf8_lossy(text))?;
        let Some(seed) = board_line::id(text).and_then(|id| id.to_string().parse().ok()) else {
            refuse!("give each board its seed, as in {{\"id\": 1203, \"columns\": …}}");
        };
        Ok(Sample { seed, boards })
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

/// The rules that a layout cannot show, each with its flag as `game` has it.
fn unseen(game: &Game) -> String {
    let empty = match game.empty_column() {
        EmptyColumn::KingsOnly => "king".to_owned(),
        other => other.to_string(),
    };
    let take_back = if game.take_back() { "--take-back" } else { "no --take-back" };
    let mut rules = match game.stock() {
        Some(stock) => vec![(
            stock.passes.map_or("no --passes".to_owned(), |passes| format!("--passes {passes}")),
            "How often may the stock be gone through?",
        )],
        None => vec![
            (format!("--cells {}", game.cells()), "How many free cells are there?"),
            (format!("--build {}", game.build()), "What may a card lie on?"),
            (format!("--empty {empty}"), "What does an empty column take?"),
            (format!("--runs {}", game.runs()), "How long a run may move as one?"),
        ],
    };
    rules.extend([
        (take_back.to_owned(), "May a card come back from a foundation?"),
        (format!("--autoplay {}", game.autoplay()), "What does the game send home unasked?"),
    ]);
    let rules = rules.iter().map(|(flag, question)| format!("  {flag:28}{question}")).join("\n");
    format!(
        "A layout cannot show these rules. Where your game differs, \
         run this again with its flag:\n{rules}"
    )
}
