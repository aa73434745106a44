//! Races the release binary against Debian's `freecell-solver-bin`: `cargo bench --bench race`.
//!
//! Each gets one core and the same Microsoft deals. They take turns, so that both meet the same
//! noise, and each side's median time counts.

use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

const RIVAL: &str = "freecell-solver-range-parallel-solve";
const ROUNDS: usize = 5;
/// fc-solve's complete search, which it needs in order to settle every deal.
const ATOMIC: &str = "--method soft-dfs -to 01ABCDE -sp r:tf";

fn main() -> ExitCode {
    let races = [
        ("FreeCell", (1, 32_000), "", "-l lg".to_owned()),
        ("FreeCell", (500_001, 532_000), "", "-l lg".to_owned()),
        (
            "Baker's Game",
            (1, 2_000),
            "--game bakers",
            format!("-g bakers_game -ni -g bakers_game {ATOMIC}"),
        ),
        (
            "3 cells",
            (1, 1_000),
            "--cells 3",
            format!("--freecells-num 3 -l lg -ni --freecells-num 3 {ATOMIC}"),
        ),
    ];
    println!("| Deals | dealvet | fc-solve | Ratio |\n|---|--:|--:|--:|");
    for (name, (first, last), ours, theirs) in races {
        let ours = format!(
            "vet --dealer microsoft --seeds {first}-{last} --prove --jobs 1 --out - {ours}"
        );
        let theirs = format!("{first} {last} {last} {theirs}");
        let round =
            |_| Ok((seconds(env!("CARGO_BIN_EXE_dealvet"), &ours)?, seconds(RIVAL, &theirs)?));
        let (ours, theirs) = match (0..ROUNDS).map(round).collect::<Result<_, String>>() {
            Ok((ours, theirs)) => (median(ours), median(theirs)),
            Err(error) => {
                eprintln!("{error}\nThe race needs fc-solve: apt-get install freecell-solver-bin");
                return ExitCode::FAILURE;
            }
        };
        println!(
            "| {name}, {first}–{last} | {ours:.2} s | {theirs:.2} s | {:.1}× |",
            theirs / ours
        );
    }
    ExitCode::SUCCESS
}

fn seconds(program: &str, arguments: &str) -> Result<f64, String> {
    let started = Instant::now();
    let mut command = Command::new(program);
    match command
        .args(arguments.split_whitespace())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
    {
        Ok(status) if status.success() => Ok(started.elapsed().as_secs_f64()),
        Ok(status) => Err(format!("{program} {arguments} failed: {status}")),
        Err(error) => Err(format!("cannot run {program}: {error}")),
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
