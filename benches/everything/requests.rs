//! The engine's requests, and what the command line and the library have in their place.

use std::path::Path;
use std::process::Command;

use dealvet::{Dealer, Game, Settings, Solver};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::{DEALVET, PATIENCE, Result, cell, median_seconds, output, project, shell};

/// From the smallest request to the largest.
const GAMES: [&str; 3] = ["freecell", "klondike --draw 3", "spider --suits 4"];
const SEED: u128 = 1;

pub fn print_table(engine: &Path, word: &str) -> Result<()> {
    stage_python_package(engine)?;
    println!("| Request | Game | Command line | Rust | C | JavaScript | Python |");
    println!("|---|---|--:|--:|--:|--:|--:|");
    for flags in GAMES {
        let file = shell(&format!(r#""$DEALVET" game {flags} | tee game.json"#))?;
        let game = Game::from_json(&file)?;
        let rules = if flags.contains(' ') { serde_json::from_str(&file)? } else { json!(flags) };
        for (name, mut request) in requests(&game)?.into_iter().filter(|it| it.0.contains(word)) {
            request["game"] = rules.clone();
            let (command, library) = (by_command(name)?, by_library(name, &game)?);
            let javascript = by_script("node", "request.mjs", engine, &request)?;
            let python = by_script("python3", "request.py", engine, &request)?;
            let times = [command, library, Some(python[1]), Some(javascript[0]), Some(python[0])];
            println!("| {name} | {flags} | {} |", times.map(cell).iter().join(" | "));
        }
    }
    Ok(())
}

fn requests(game: &Game) -> Result<[(&'static str, Value); 9]> {
    let board = Dealer::Pcg.deal(game, SEED)?;
    let step = board.card_move(game, board.legal_moves(game)[0])?;
    Ok([
        ("deal", json!({ "op": "deal", "seed": SEED })),
        ("moves", json!({ "op": "moves", "board": board })),
        ("play", json!({ "op": "play", "board": board, "move": step })),
        ("stuck", json!({ "op": "stuck", "board": board })),
        ("solve", json!({ "op": "solve", "board": board })),
        ("hint", json!({ "op": "hint", "board": board })),
        ("fair hint", json!({ "op": "hint", "board": board, "peek": false })),
        ("next", json!({ "op": "next", "seed": SEED })),
        ("next hard", json!({ "op": "next", "seed": SEED, "tier": "hard" })),
    ])
}

fn by_command(name: &str) -> Result<Option<f64>> {
    let words = match name {
        "deal" => format!("deal {SEED} --json"),
        "solve" => format!("solve {SEED} --prove --short --json"),
        "hint" => format!("solve {SEED} --prove --hint"),
        _ => return Ok(None),
    };
    let mut command = Command::new(DEALVET);
    command.args(words.split(' ')).args(["--game", "game.json"]);
    median_seconds(|| output(&mut command)).map(Some)
}

fn by_library(name: &str, game: &Game) -> Result<Option<f64>> {
    let board = Dealer::Pcg.deal(game, SEED)?;
    let step = board.legal_moves(game)[0];
    let mut settings = Settings::new(game.clone());
    (settings.prove, settings.short) = (true, true);
    let seconds = match name {
        "deal" => median_seconds(|| Ok(Dealer::Pcg.deal(game, SEED)?)),
        "moves" => median_seconds(|| Ok(board.legal_moves(game))),
        "play" => median_seconds(|| Ok(board.clone().play(game, step)?)),
        "solve" => median_seconds(|| Ok(Solver::new(settings.clone()).solve(&board)?)),
        _ => return Ok(None),
    };
    seconds.map(Some)
}

/// The times that one of the scripts beside this file prints.
fn by_script(program: &str, script: &str, engine: &Path, request: &Value) -> Result<Vec<f64>> {
    let mut command = Command::new(program);
    command.arg(project("benches/everything").join(script)).arg(engine);
    command.args([request.to_string(), PATIENCE.as_secs_f64().to_string()]);
    let printed = output(command.env("PYTHONPATH", "."))?;
    Ok(printed.split_whitespace().map(str::parse).try_collect()?)
}

/// Lays the package out here as `pip` would, which spares building a wheel.
fn stage_python_package(engine: &Path) -> Result<()> {
    shell(r#"cp -R "$PROJECT/packaging/python/dealvet" . && mkdir dealvet-0.dist-info"#)?;
    std::fs::write("dealvet-0.dist-info/METADATA", "Name: dealvet\nVersion: 0\n")?;
    let library = format!("libdealvet_engine.{}", std::env::consts::DLL_EXTENSION);
    std::fs::copy(engine.join(&library), Path::new("dealvet").join(library))?;
    Ok(())
}
