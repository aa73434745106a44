//! Rules as flags and as game files.

use dealvet_solver::{klondike, open};
use serde_json::json;

use crate::sandbox::Sandbox;

#[track_caller]
fn assert_verdict(flags: &str, seeds: &[u32], verdict: &str) {
    let list = seeds.iter().map(|seed| format!("{seed}\n")).collect::<String>();
    let sandbox = Sandbox::new();
    sandbox.write("list", list);
    let manifest = sandbox.vet("run", &format!("{flags} --seeds-from list --prove"));
    assert_eq!(manifest[verdict], json!(seeds), "{flags}");
    sandbox.ok("verify run.json --proofs run.jsonl");
}

#[test]
fn one_rule_turns_a_verdict() {
    for (winning, losing, seeds) in [
        ("--game seahaven", "--game kpat-seahaven", &[16, 26, 42][..]),
        ("--game eight-off --empty any-card", "--game eight-off", &[465, 644, 2344]),
        ("--game forecell", "--game kpat-forecell --autoplay wide", &[13, 18, 23]),
        ("--autoplay wide", "--autoplay eager", &[1941]),
    ] {
        assert_verdict(&format!("--dealer microsoft {winning}"), seeds, "winnable");
        assert_verdict(&format!("--dealer microsoft {losing}"), seeds, "unwinnable");
    }
    assert_verdict("--game seahaven --runs doubling", &[4, 18, 42], "winnable");
    assert_verdict("--game seahaven", &[4, 18, 42], "unwinnable");
}

#[test]
fn pysolfcs_autodrop_loses_a_deal_that_is_won_without_it() {
    assert_verdict("--game forecell --dealer pysolfc", &[889], "winnable");
    assert_verdict("--game forecell --dealer pysolfc --autoplay eager", &[889], "unwinnable");
}

#[test]
fn kpats_forecell_deals_to_the_cells_first() {
    let game = dealvet::Game::named("kpat-forecell").unwrap();
    let layout = dealvet::Dealer::Microsoft.deal(&game, 1).unwrap();
    let cells = layout.cells().iter().flatten().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(cells, ["JD", "2D", "9H", "JC"]);
    assert_eq!(layout.columns().next().unwrap()[0].to_string(), "5D");
}

#[test]
fn a_proof_has_a_run_only_where_single_cards_would_not_do() {
    let sandbox = Sandbox::new();
    sandbox.vet("long", "--game seahaven --runs doubling --seeds 4 --prove");
    sandbox.vet("staged", "--seeds 1-20");
    assert!(sandbox.lines("long.jsonl")[0]["moves"].as_str().unwrap().contains('v'));
    for line in sandbox.lines("staged.jsonl") {
        assert!(!line["moves"].as_str().unwrap().contains('v'));
    }
}

#[test]
fn a_proof_leaves_out_what_autoplay_does() {
    let sandbox = Sandbox::new();
    for rule in ["opposite-colour", "wide", "eager"] {
        let solved = sandbox.ok(&format!("solve 7 --autoplay {rule} --json")).stdout;
        sandbox.pipe(&solved, &format!("replay 7 --autoplay {rule} --moves -")).exits(0);
        sandbox.pipe(&solved, "replay 7 --moves -").exits(1);
    }
}

#[test]
fn a_game_file_gives_the_same_run_as_its_flags() {
    let (sandbox, flags) = (Sandbox::new(), "--columns 9 --build any-suit --runs free --take-back");
    sandbox.write("game.json", sandbox.ok(&format!("game beleaguered-castle {flags}")).stdout);
    sandbox.vet("file", "--game game.json --seeds 1-5");
    let manifest = sandbox.vet("flags", &format!("--game beleaguered-castle {flags} --seeds 1-5"));
    sandbox.assert_same_run("file", "flags");
    let name = "Beleaguered Castle (columns 9, runs free, take-back on)";
    assert_eq!((&manifest["version"], &manifest["game"]["name"]), (&json!(2), &json!(name)));
    sandbox.ok("verify file.json").says(name);
    sandbox.refuses("deal 1 --game file.json", "dealvet-manifest");
}

#[test]
fn the_old_rules_keep_their_version_and_keys() {
    let manifest = Sandbox::new().vet("run", "--game kpat-seahaven --seeds 1");
    let keys: Vec<_> = manifest["game"].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["name", "columns", "cells", "build", "empty_column", "deal"]);
    assert_eq!(manifest["version"], 1);
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    let sandbox = Sandbox::new();
    sandbox.refuses("vet --take-back --autoplay eager", "straight home again");
    sandbox.refuses("vet --game forecell --cells 3", "deals 4 cards to cells");
    sandbox.refuses("vet --game beleaguered-castle --grade", "no free cell to take away");
    sandbox.refuses("deal 1 --game kpat-seahaven --dealer pysolfc", "not dealt like any PySolFC");
    sandbox.write("game.json", sandbox.ok("game").stdout.replace("take_back", "takeback"));
    sandbox.refuses("deal 1 --game game.json", "unknown field `takeback`");
}

#[test]
fn a_tree_that_fills_its_memory_does_so_alike_on_every_processor() {
    let flags =
        "--dealer microsoft --strategy dfs --budget 6000 --take-back --cells 8 --columns 10";
    let [plain, best] = ["plain", "best"].map(|path| {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&format!("solve 1 {flags} --json"));
        let output = command.env("DEALVET_CPU", path).output().unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    });
    assert!((4_096..6_000).contains(&plain["positions"].as_u64().unwrap()), "{plain}");
    assert_eq!(plain, best);
}

#[test]
fn the_manual_explains_every_game_and_term() {
    let (games, terms) = (
        include_str!("../../docs/reference/games.md"),
        include_str!("../../docs/reference/strategies.md"),
    );
    for name in dealvet_rules::game::presets::names() {
        assert!(games.contains(&format!("| `{name}` |")), "{name}");
    }
    assert!(games.contains("No flags fit KPat's Castle games"));
    for term in [open::TERMS, open::COMPLETE_TERMS, klondike::stage::TERMS].concat() {
        assert!(terms.contains(&format!("| `{term}` |")), "{term}");
    }
}
