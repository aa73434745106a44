//! The commands, on one thread. The wheel's command is the program itself, so it has no column.
//! The library's `verify` always takes every core.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use dealvet::{Dealer, Game, Manifest, Settings, Vetting};
use itertools::Itertools;

use crate::{DEALVET, Result, cell, median_seconds, output, shell};

/// Each command, with a small and a large value for its `N`. Some read what earlier ones wrote.
const COMMANDS: [(&str, &[u64]); 26] = [
    ("vet --seeds 1-N --prove --out N.json", &[10, 100_000]),
    ("vet --seeds 1-N --prove --out N.json --details N.jsonl", &[10, 100_000]),
    ("vet --seeds-from N.txt --want 10", &[10, 2_000_000]),
    ("vet --boards N.boards --prove", &[10, 20_000]),
    ("vet --seeds 1-N --grade", &[10, 1_000]),
    ("merge N.1.json N.2.json --out merged.json", &[10, 100_000]),
    ("verify N.json", &[10, 100_000]),
    ("verify N.json --proofs N.jsonl", &[10, 100_000]),
    ("diff N.json N.json", &[10, 100_000]),
    ("export N.json --out list.mjs", &[10, 100_000]),
    ("export N.json --cards --out cards.json", &[10, 100_000]),
    ("export N.json --proofs N.jsonl --format json", &[10, 100_000]),
    ("page N.json --engine engine.wasm", &[10, 100_000]),
    ("calendar --game freecell --from 2027-01-01 --days N --week hard --out new.json", &[7, 365]),
    ("calendar N.json --from 2027-01-01 --days N --shuffle 7 --out new.json", &[10, 100_000]),
    ("identify --boards N.boards --out found.json", &[10]),
    ("deal N", &[1]),
    ("solve N --dealer microsoft --short", &[1, 1941]),
    ("replay N --moves won.txt", &[1]),
    ("compare tuned buried-next --seeds 1-N", &[2, 200]),
    ("sweep --budgets 100,1k,10k --seeds 1-N", &[10, 10_000]),
    ("tune --steps N --out tuned.json", &[1, 3]),
    ("game freecell", &[1]),
    ("strategy tuned", &[1]),
    ("completions bash", &[1]),
    ("man", &[1]),
];

/// The commands that take `--jobs`.
const THREADED: [&str; 7] = ["vet", "verify", "page", "calendar", "compare", "sweep", "tune"];

const INPUTS: &str = r#"
    for count in 10 100000; do for shard in 1 2; do
      "$DEALVET" vet --seeds 1-$count --prove --shard $shard/2 --out $count.$shard.json
    done; done
    "$DEALVET" solve 1 >won.txt
    bin=npm/bin/$(node -p 'process.platform + "-" + process.arch')
    mkdir -p "$bin" && ln -s "$DEALVET" "$bin" && cp "$PROJECT/packaging/npm/command.mjs" npm
"#;

pub fn print_table(engine: &Path) -> Result<()> {
    write_inputs(engine)?;
    println!("\n| Command | N | Command line | Its memory | Rust | From npm |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (line, sizes) in COMMANDS {
        for &size in sizes {
            let mut words = line.replace('N', &size.to_string());
            if THREADED.iter().any(|name| line.starts_with(name)) {
                words += " --jobs 1";
            }
            let (seconds, megabytes) = run(&[DEALVET], &words)?;
            // Node.js adds the same time at any size.
            let from_npm = (size == sizes[0]).then(|| run(&["node", "npm/command.mjs"], &words));
            let from_npm = cell(from_npm.transpose()?.map(|(seconds, _)| seconds));
            let (command, library) = (cell(Some(seconds)), cell(by_library(line, size)?));
            println!("| `{line}` | {size} | {command} | {megabytes} MB | {library} | {from_npm} |");
        }
    }
    Ok(())
}

fn write_inputs(engine: &Path) -> Result<()> {
    shell(INPUTS)?;
    fs::copy(engine.join("dealvet_engine.wasm"), "engine.wasm")?;
    for count in [10, 2_000_000] {
        let seeds = (1..=count).map(|index: u64| index * 48_271 % 2_147_483_647);
        fs::write(format!("{count}.txt"), seeds.format("\n").to_string())?;
    }
    for count in [10, 20_000] {
        let line = |seed| -> Result<String> {
            let mut board = serde_json::to_value(Dealer::Microsoft.deal(&Game::freecell(), seed)?)?;
            board["id"] = serde_json::to_value(seed)?;
            Ok(format!("{board}\n"))
        };
        fs::write(format!("{count}.boards"), (1..=count).map(line).collect::<Result<String>>()?)?;
    }
    Ok(())
}

/// The median time, and the most memory of the last run.
fn run(program: &[&str], words: &str) -> Result<(f64, u64)> {
    let mut command = Command::new("time");
    command.args(["--format=%M", "--output=memory"]).args(program).args(words.split(' '));
    let seconds = median_seconds(|| {
        // A calendar that was there would be added to.
        let _ = fs::remove_file("new.json");
        output(&mut command)
    })?;
    Ok((seconds, fs::read_to_string("memory")?.trim().parse::<u64>()? / 1000))
}

fn by_library(line: &str, size: u64) -> Result<Option<f64>> {
    let mut settings = Settings::new(Game::freecell());
    settings.prove = true;
    let seeds = format!("1-{size}").parse()?;
    let vet = || Ok(Vetting::seeds(&settings, Dealer::Pcg, &seeds).threads(1).run()?);
    let verify = || Ok(Manifest::read_json(File::open(format!("{size}.json"))?)?.verify()?);
    match line {
        "vet --seeds 1-N --prove --out N.json" => median_seconds(vet).map(Some),
        "verify N.json" => median_seconds(verify).map(Some),
        _ => Ok(None),
    }
}
