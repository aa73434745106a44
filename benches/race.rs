//! Races the release binary against Debian's `freecell-solver-bin`, and times its other jobs:
//! `cargo bench --bench race`.
//!
//! After `--`, each word keeps only the rows that have it in their name or their table's, as in
//! `-- spider` or `-- rivals baker`. `--rounds=N` times each row N times, and gives the median.
//!
//! Every run gets one core. A *unit* is fc-solve's time for FreeCell 1–32000 in the same run.

use std::error::Error;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use dealvet::{Dealer, Game, Move, RuleChanges, read_board};
use itertools::Itertools;
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const DEALVET: &str = env!("CARGO_BIN_EXE_dealvet");
const VET: &str = "vet --jobs 1";

/// fc-solve's complete search, which it needs in order to settle every deal.
const ATOMIC: &str = "--method soft-dfs -to 01ABCDE -sp r:tf";
/// The fastest of the presets tried on this game. It gives up on deals that would take it minutes.
const CASTLE: &str = "-g beleaguered_castle -l ct -ni -g beleaguered_castle -mi 1000000";

const DRAW_3: &str = "--game klondike --draw 3 --take-back --dealer pysolfc";
const DRAW_1: &str = "--game klondike --draw 1 --take-back --dealer pysolfc";
const WEEK: &str = "easy,easy,medium,medium,medium,hard,hard";

/// Jobs that fc-solve cannot do: a name, the thousands of deals to vet, and the flags.
const THOUSANDS: &[(&str, u32, &[&str])] = &[
    ("Klondike, draw 3", 5, &[DRAW_3, "--prove"]),
    ("Klondike, draw 3, graded", 5, &[DRAW_3, "--prove --grade"]),
    ("Klondike, draw 1", 5, &[DRAW_1, "--prove"]),
    ("FreeCell, graded", 5, &["--dealer microsoft --prove --grade"]),
    ("Spider, 1 suit", 1, &["--game spider --suits 1"]),
    ("Spider, 2 suits", 1, &["--game spider --suits 2"]),
    ("Spider, 4 suits", 1, &["--game spider --suits 4"]),
    ("Pyramid, 3 passes, the pyramid", 1, &["--prove --game pyramid --passes 3 --win pyramid"]),
    ("Pyramid, 3 passes, every card", 1, &["--prove --game pyramid --passes 3 --win all"]),
    ("Pyramid, 1 pass, the pyramid", 1, &["--prove --game pyramid --passes 1 --win pyramid"]),
    ("Pyramid, 1 pass, every card", 1, &["--prove --game pyramid --passes 1 --win all"]),
    ("Golf, plain", 1, &["--prove --game golf --ranks plain"]),
    ("Golf, wrap", 1, &["--prove --game golf --ranks wrap"]),
    ("Golf, dead king", 1, &["--prove --game golf --ranks dead-king"]),
    ("TriPeaks", 1, &["--prove --game tripeaks"]),
];

/// Each job's name, and its flags for `vet --dealer microsoft`.
const HARD_JOBS: &[(&str, &str)] = &[
    ("Four of the hardest deals", "--seeds 219837216,2255988055,2902413565,6687921694"),
    ("2 cells, 1–32000 but 982", "--cells 2 --seeds 1-981,983-32000"),
    ("1 cell, 1–8000", "--cells 1 --seeds 1-8000"),
    ("No cells, 1–50000", "--cells 0 --seeds 1-50000"),
    ("Klondike, draw 3, no take-back", "--game klondike --draw 3 --seeds 1-1000"),
    ("Klondike, draw 3, 3 passes", "--game klondike --draw 3 --passes 3 --seeds 1-1000"),
    ("Klondike, draw 1, 3 passes", "--game klondike --draw 1 --passes 3 --seeds 1-1000"),
    ("Klondike, draw 1, 1 pass", "--game klondike --draw 1 --passes 1 --seeds 1-1000"),
];

fn main() -> Result<()> {
    let mut race = Race { rounds: 1, ..Race::default() };
    for word in std::env::args().skip(1).filter(|word| word != "--bench") {
        match word.strip_prefix("--rounds=") {
            Some(rounds) => race.rounds = rounds.parse::<std::num::NonZero<_>>()?.get(),
            None => race.words.push(word.to_lowercase()),
        }
    }
    race.rivals()?;
    race.units()?;
    race.short_wins()?;
    race.hard_jobs()?;
    race.instructions()?;
    if race.rows == 0 { Err("no row has all of those words".into()) } else { Ok(()) }
}

#[derive(Default)]
struct Race {
    words: Vec<String>,
    rounds: usize,
    unit: Option<f64>,
    /// The table at hand, and its heading until its first row prints that.
    table: &'static str,
    heading: Option<String>,
    rows: usize,
}

impl Race {
    /// The two sides take turns on the same Microsoft deals, so that both meet the same noise.
    fn rivals(&mut self) -> Result<()> {
        self.begin("Rivals", &["dealvet", "fc-solve", "Ratio"]);
        let bakers = format!("-g bakers_game -ni -g bakers_game {ATOMIC}");
        let three_cells = format!("--freecells-num 3 -l lg -ni --freecells-num 3 {ATOMIC}");
        for (game, (first, last), flags, options) in [
            ("FreeCell", (1, 32_000), "", Some("-l lg")),
            ("FreeCell", (500_001, 532_000), "", Some("-l lg")),
            ("Baker's Game", (1, 2_000), "--game bakers", Some(&bakers)),
            ("3 cells", (1, 1_000), "--cells 3", Some(&three_cells)),
            ("Beleaguered Castle", (1, 200), "--game beleaguered-castle", None),
        ] {
            self.row(&format!("{game}, {first}–{last}"), |race| {
                let line =
                    format!("{VET} --prove --dealer microsoft --seeds {first}-{last} {flags}");
                let rival = || match options {
                    Some(options) => range_seconds(first, last, options),
                    None => (first..=last).map(castle_seconds).sum(),
                };
                let round = |_| Ok((Folder::new()?.time(&line)?, rival()?));
                let (ours, theirs) = (0..race.rounds).map(round).collect::<Result<_>>()?;
                let (ours, theirs) = (median(ours), median(theirs));
                Ok(format!("{ours:.3} s | {theirs:.2} s | {:.1}×", theirs / ours))
            })?;
        }
        Ok(())
    }

    fn units(&mut self) -> Result<()> {
        self.begin("Units", &["Won", "Open", "No tier", "Peak", "Time", "Units"]);
        for &(name, thousands, flags) in THOUSANDS {
            let name = format!("{name}, for each thousand of 1–{thousands}000");
            self.row(&name.replace("for each thousand of 1–1000", "1–1000"), |race| {
                let run =
                    race.run(None, &format!("{VET} --seeds 1-{thousands}000 {}", flags.join(" ")))?;
                let manifest = run.folder.manifest()?;
                let [won, open] = ["proved", "unproved"].map(|key| manifest["stats"][key].as_f64());
                let graded = manifest["tiers"].as_object().map(|tiers| {
                    tiers.values().filter_map(Value::as_array).map(Vec::len).sum::<usize>() as f64
                });
                let each = |count: f64| (count / f64::from(thousands)).to_string();
                let counts = [won, open, won.zip(graded).map(|(won, graded)| won - graded)];
                let counts = counts.map(|count| count.map(each).unwrap_or_default());
                let time = race.in_units(run.seconds / f64::from(thousands))?;
                Ok(format!("{} | {} MB | {time}", counts.join(" | "), run.megabytes))
            })?;
        }
        let calendar = format!("calendar --from 2027-01-01 --jobs 1 {DRAW_3} --week {WEEK}");
        let proofs =
            format!("{VET} --prove --dealer microsoft --seeds 1-100000 --details proofs.jsonl");
        let verify = "verify winnable.json --proofs proofs.jsonl --jobs 1";
        for (name, first, line) in [
            ("Klondike, a graded year of draw 3", None, &*calendar),
            ("FreeCell, `verify --proofs` of 1–100000", Some(&*proofs), verify),
        ] {
            self.row(name, |race| {
                let run = race.run(first, line)?;
                Ok(format!("| | | {} MB | {}", run.megabytes, race.in_units(run.seconds)?))
            })?;
        }
        Ok(())
    }

    /// Klondike's boards and their fewest moves are KSolve's, which are not in the repository.
    fn short_wins(&mut self) -> Result<()> {
        self.begin("Short wins", &["Won", "Mean length", "Times the fewest", "Time", "Units"]);
        const SHORT: &str = "vet --prove --jobs 1 --short --details wins.jsonl";
        self.row("FreeCell, 1–100", |race| {
            let run = race.run(None, &format!("{SHORT} --dealer microsoft --seeds 1-100"))?;
            let wins = json_lines(&run.folder.0.path().join("wins.jsonl"))?;
            let lengths = wins.iter().filter_map(|win| win["length"].as_f64()).collect_vec();
            let mean = lengths.iter().sum::<f64>() / lengths.len() as f64;
            Ok(format!("{} | {mean:.1} | | {}", lengths.len(), race.in_units(run.seconds)?))
        })?;
        for draw in [1, 3] {
            self.row(&format!("Klondike, draw {draw}, 100 boards"), |race| {
                let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/reference");
                let Ok(mut boards) =
                    json_lines(&shared.join(format!("klondike/fewest-draw-{draw}.jsonl")))
                else {
                    return Ok("needs ../shared | | | |".to_owned());
                };
                boards.retain(|board| board["fewest"] != 0);
                boards.truncate(100);
                let take_fewest =
                    |board: &mut Value| board.as_object_mut()?.remove("fewest")?.as_f64();
                let fewest: Vec<f64> = boards.iter_mut().filter_map(take_fewest).collect();
                let file = tempfile::NamedTempFile::new()?;
                fs::write(&file, boards.iter().join("\n"))?;
                let flags = format!("--game klondike --draw {draw} --take-back --boards");
                let run = race.run(None, &format!("{SHORT} {flags} {}", file.path().display()))?;
                let (mut won, mut moves, mut least) = (0, 0.0, 0.0);
                for win in json_lines(&run.folder.0.path().join("wins.jsonl"))? {
                    let index = boards.iter().position(|board| board["id"] == win["seed"]);
                    if let Some((index, text)) = index.zip(win["moves"].as_str()) {
                        moves += ksolve_length(draw, &boards[index], text)?;
                        (won, least) = (won + 1, least + fewest[index]);
                    }
                }
                let (mean, time) = (moves / f64::from(won), race.in_units(run.seconds)?);
                Ok(format!("{won} | {mean:.1} | {:.3} | {time}", moves / least))
            })?;
        }
        Ok(())
    }

    fn hard_jobs(&mut self) -> Result<()> {
        self.begin("Hard jobs", &["Won", "Refuted", "Open", "Peak", "Time"]);
        for (name, flags) in HARD_JOBS {
            self.row(name, |race| {
                let run = race.run(None, &format!("{VET} --prove --dealer microsoft {flags}"))?;
                let stats = &run.folder.manifest()?["stats"];
                let counts =
                    ["proved", "unwinnable", "unproved"].iter().map(|&key| &stats[key]).join(" | ");
                Ok(format!("{counts} | {} MB | {:.1} s", run.megabytes, run.seconds))
            })?;
        }
        Ok(())
    }

    /// Unlike a time, this is the same on a busy machine. Valgrind takes the AVX2 path.
    fn instructions(&mut self) -> Result<()> {
        self.begin("Instructions", &["For a deal"]);
        self.row("FreeCell, pcg 1–20000", |_| {
            let (folder, tool) = (Folder::new()?, "--tool=callgrind --callgrind-out-file=counts");
            timed(
                &mut folder.command("valgrind", tool, &format!("{VET} --prove --seeds 1-20000")),
                "",
            )?;
            let counts = fs::read_to_string(folder.0.path().join("counts"))?;
            let total = counts.lines().find_map(|line| line.strip_prefix("summary: "));
            Ok((total.ok_or("no summary")?.parse::<u64>()? / 20_000).to_string())
        })
    }

    fn begin(&mut self, table: &'static str, columns: &[&str]) {
        let rule = "--:|".repeat(columns.len());
        self.heading = Some(format!("\n| {table} | {} |\n|---|{rule}\n", columns.join(" | ")));
        self.table = table;
    }

    /// Measures and prints a row, if it was asked for.
    fn row(&mut self, name: &str, cells: impl FnOnce(&mut Self) -> Result<String>) -> Result<()> {
        let names = format!("{} {name}", self.table).to_lowercase();
        if self.words.iter().all(|word| names.contains(word)) {
            let cells = cells(self)?;
            println!("{}| {name} | {cells} |", self.heading.take().unwrap_or_default());
            self.rows += 1;
        }
        Ok(())
    }

    /// The median round of a command line, each in a fresh folder where `first` has been run.
    fn run(&self, first: Option<&str>, line: &str) -> Result<Run> {
        let round = |_| {
            let folder = Folder::new()?;
            first.map(|first| folder.time(first)).transpose()?;
            let seconds = timed(&mut folder.command("time", "-f %M -o peak", line), "")?;
            let kilobytes: u64 =
                fs::read_to_string(folder.0.path().join("peak"))?.trim().parse()?;
            Ok(Run { folder, seconds, megabytes: kilobytes * 1_024 / 1_000_000 })
        };
        let mut runs: Vec<Run> = (0..self.rounds).map(round).collect::<Result<_>>()?;
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        Ok(runs.swap_remove(self.rounds / 2))
    }

    /// Two cells: a time, and the same in units.
    fn in_units(&mut self, seconds: f64) -> Result<String> {
        let round = |_| range_seconds(1, 32_000, "-l lg");
        let unit = match self.unit {
            Some(unit) => unit,
            None => median((0..self.rounds).map(round).try_collect()?),
        };
        self.unit = Some(unit);
        Ok(format!("{seconds:.2} s | {:.3}", seconds / unit))
    }
}

struct Run {
    folder: Folder,
    seconds: f64,
    megabytes: u64,
}

/// Where dealvet runs, and leaves its files.
struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    fn time(&self, line: &str) -> Result<f64> {
        timed(Command::new(DEALVET).args(line.split_whitespace()).current_dir(&self.0), "")
    }

    /// Runs dealvet under a `tool` that measures it.
    fn command(&self, tool: &str, options: &str, line: &str) -> Command {
        let mut command = Command::new(tool);
        command.args(options.split(' ')).arg(DEALVET).args(line.split_whitespace());
        command.current_dir(&self.0);
        command
    }

    fn manifest(&self) -> Result<Value> {
        Ok(serde_json::from_slice(&fs::read(self.0.path().join("winnable.json"))?)?)
    }
}

fn json_lines(path: &Path) -> Result<Vec<Value>> {
    Ok(fs::read_to_string(path)?.lines().map(serde_json::from_str).try_collect()?)
}

/// KSolve counts every move but turning the waste over.
fn ksolve_length(draw: u8, board: &Value, moves: &str) -> Result<f64> {
    let mut changes = RuleChanges::default();
    changes.take_back = Some(true);
    let game = Game::klondike(draw)?.with_rules(changes)?;
    let (mut layout, mut length) = (read_board(&game, &board.to_string())?, 0.0);
    for step in moves.split(' ').map(str::parse::<Move>) {
        let step = step?;
        length += f64::from(layout.card_move(&game, step)?.to != 's');
        layout.play(&game, step)?;
    }
    Ok(length)
}

/// fc-solve's own program for a range of Microsoft's deals.
fn range_seconds(first: u128, last: u128, options: &str) -> Result<f64> {
    let mut command = Command::new("freecell-solver-range-parallel-solve");
    timed(command.args(format!("{first} {last} {last} {options}").split(' ')), "")
}

/// That program cannot deal Beleaguered Castle, so each board takes a process.
fn castle_seconds(seed: u128) -> Result<f64> {
    let layout = Dealer::Microsoft.deal(&Game::named("beleaguered-castle")?, seed)?;
    let columns = layout.columns().map(|cards| cards.iter().join(" ")).join("\n");
    let board = format!("Foundations: H-A C-A D-A S-A\n{columns}\n");
    timed(Command::new("fc-solve").args(CASTLE.split(' ').chain(ATOMIC.split(' '))), &board)
}

/// The seconds that a command takes.
fn timed(command: &mut Command, input: &str) -> Result<f64> {
    let started = Instant::now();
    let child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let remedy = "the race needs: apt-get install freecell-solver-bin time valgrind";
    let mut child = child.map_err(|error| format!("cannot run {command:?} ({error}); {remedy}"))?;
    child.stdin.take().ok_or("no pipe")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(started.elapsed().as_secs_f64())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
