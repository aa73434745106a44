//! Klondike, through every command.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::sandbox::{Sandbox, project};

const GAME: &str = "--game klondike --draw 3";

#[test]
fn a_rule_that_it_lacks_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("vet --game klondike", "--draw 1"),
        ("vet --game klondike --draw 1 --cells 2", "with cells 2"),
        ("vet --game klondike --draw 1 --empty any-card", "with empty any-card"),
        ("vet --game klondike --draw 1 --grade --tiers 1,2", "5%"),
        ("vet --draw 3", "--game klondike"),
        ("vet --game yukon", "not supported"),
    ] {
        sandbox.refuses(line, cause);
    }
}

#[test]
fn a_graded_list_leads_to_a_calendar_and_an_export() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", &format!("{GAME} --grade --want 2 --prove-budget 20k"));
    assert_eq!(manifest["version"], 3);
    let graded = sandbox.lines("run.jsonl").into_iter().find(|line| line["tier"] == "medium");
    assert!(graded.unwrap()["blind_wins"].as_f64().unwrap() > 0.0);
    sandbox.ok("calendar run.json --from 2027-01-01 --days 6");
    sandbox.ok("export calendar.json --cards --proofs run.jsonl --out days.json");
    let day = &sandbox.json("days.json")["deals"][0];
    let dealt = sandbox.ok(&format!("deal {} {GAME} --json", day["seed"])).json();
    assert_eq!([&day["columns"], &day["stock"]], [&dealt["columns"], &dealt["stock"]]);
    for file in ["run.json", "run.json --proofs run.jsonl", "calendar.json", "days.json"] {
        sandbox.ok(&format!("verify {file}")).says("Klondike (draw 3)");
        sandbox.run(&format!("verify {file} --draw 1")).exits(2);
    }
    sandbox.ok("diff run.json run.json");
}

#[test]
fn a_list_for_one_draw_fails_for_another() {
    let sandbox = Sandbox::new();
    sandbox.write("list.json", r#"{"game": "Klondike", "dealer": "pysolfc", "seeds": [7]}"#);
    sandbox.refuses("verify list.json", "--draw");
    sandbox.ok("verify list.json --draw 1 --take-back");
    sandbox.run("verify list.json --draw 3 --take-back").exits(1);

    sandbox.edit("list.json", "{", r#"{"draw": 3, "passes": null, "take_back": true, "#);
    sandbox.run("verify list.json").exits(1);
    sandbox.refuses("verify list.json --draw 1", "other rules");
    sandbox.write("typed.txt", "game: klondike\ndraw: 1\ndealer: pysolfc\n1\n2\n");
    sandbox.ok("verify typed.txt").says("2 of 2");
}

#[test]
fn a_solution_replays_and_its_board_is_read_back() {
    let sandbox = Sandbox::new();
    let deal = format!("1 --dealer pysolfc {GAME}");
    sandbox.write("board.txt", sandbox.ok(&format!("deal {deal}")).stdout);
    for format in ["text", "words", "json"] {
        let moves = sandbox.ok(&format!("solve {deal} --format {format}")).stdout;
        sandbox.pipe(&moves, &format!("replay --board board.txt {GAME} --moves -")).exits(0);
    }
    sandbox.pipe("s s 1h", &format!("replay {deal} --moves -")).exits(1).says("Move 3");
}

#[test]
fn boards_that_differ_only_in_the_stock_are_told_apart() {
    let sandbox = Sandbox::new();
    let mut board = sandbox.ok(&format!("deal 1 --dealer pysolfc {GAME} --json")).json();
    sandbox.write("boards.jsonl", format!("{board}\n"));
    sandbox.vet("run", &format!("{GAME} --boards boards.jsonl"));
    sandbox.ok("verify run.json --boards boards.jsonl");
    sandbox.ok(&format!("compare tuned dfs results:run.jsonl {GAME} --boards boards.jsonl"));
    board["stock"].as_array_mut().unwrap().swap(0, 1);
    sandbox.write("boards.jsonl", format!("{board}\n"));
    assert_ne!(sandbox.run("verify run.json --boards boards.jsonl").code, Some(0));
}

#[test]
fn identify_finds_the_shuffle_and_which_end_of_the_stock_is_on_top() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/data/mulberry32.json", "open.json");
    let mut game = sandbox.ok("game klondike --draw 3").json();
    (game["dealer"], game["last_on_top"]) =
        (sandbox.json("open.json")["dealer"].take(), json!(true));
    sandbox.write("game.json", game.to_string());
    let deal = |seed: u32, game: &str| sandbox.ok(&format!("deal {seed} --game {game}")).stdout;
    sandbox.pipe(&deal(7, "game.json"), "identify 7 --board -").exits(2).says("--draw");
    sandbox
        .pipe(&deal(7, "game.json"), "identify 7 --board - --draw 3 --out found.json")
        .says("first turn");
    assert_eq!(deal(99, "found.json"), deal(99, "game.json"));
}

#[test]
fn the_flags_for_another_program_list_no_deal_that_its_own_moves_lose() {
    let sandbox = Sandbox::new();
    let manual = std::fs::read_to_string(project("docs/reference/games.md")).unwrap();
    let kpat = "--dealer microsoft --autoplay wide --auto-turn";
    assert!(manual.contains(&format!("| KPat's Klondike | `{kpat}` |")));
    for (seeds, looser, flags) in [
        ("9914,13675,28365,62975", "--dealer microsoft", kpat),
        (
            "13831",
            "--dealer pysolfc --autoplay eager",
            "--dealer pysolfc --autoplay eager --auto-turn",
        ),
    ] {
        let seeds_that_are = |verdict: &str, flags: &str| {
            let manifest = sandbox.vet("run", &format!("{GAME} {flags} --seeds {seeds} --prove"));
            manifest[verdict].as_array().unwrap().iter().join(",")
        };
        assert_eq!(seeds_that_are("winnable", looser), seeds);
        assert_eq!(seeds_that_are("unwinnable", flags), seeds);
    }
}

#[test]
fn a_deal_with_many_playable_cards_in_its_stock_needs_little_memory() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", &format!("{GAME} --seeds 3316 --prove --prove-budget 1m"));
    assert_eq!(manifest["unproved"], json!([]));
}

#[test]
fn every_processor_path_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    let flags = format!("{GAME} --seeds 1-30 --grade --short-budget 2k --prove-budget 50k");
    sandbox.vet("best", &flags);
    for path in ["plain", "avx2"] {
        let line = format!("vet {flags} --out other.json --details other.jsonl");
        assert!(sandbox.command(&line).env("DEALVET_CPU", path).output().unwrap().status.success());
        sandbox.assert_same_run("best", "other");
    }
}

#[test]
fn with_no_limit_on_passes_a_boards_pass_does_not_make_it_another_board() {
    let sandbox = Sandbox::new();
    let mut board = sandbox.ok(&format!("deal 1 --dealer pysolfc {GAME} --json")).json();
    (board["hidden"], board["pass"]) = (json!([0, 1, 2, 3, 4, 5, 6]), json!(1));
    sandbox.write("boards.jsonl", format!("{board}\n"));
    sandbox.vet("run", &format!("{GAME} --boards boards.jsonl"));
    sandbox.edit("boards.jsonl", r#""pass":1"#, r#""pass":3"#);
    sandbox.ok("verify run.json --boards boards.jsonl");
}

fn reference(name: &str) -> String {
    std::fs::read_to_string(project(&format!("../shared/reference/klondike/{name}"))).unwrap()
}

#[test]
#[ignore = "needs ../shared"]
fn shared_deals_and_the_cardz_design_match() {
    let sandbox = Sandbox::new();
    sandbox.copy("../shared/games/cardz/klondike.cardz", "klondike.cardz");
    assert_eq!(
        sandbox.ok("game klondike.cardz").json(),
        sandbox.ok("game klondike --draw 1").json()
    );
    for line in reference("layouts.jsonl").lines() {
        let known: Value = serde_json::from_str(line).unwrap();
        let deal = format!("deal {} --dealer {}", known["seed"], known["dealer"]).replace('"', "");
        let dealt = sandbox.ok(&format!("{deal} {GAME} --json")).json();
        assert_eq!([&dealt["columns"], &dealt["stock"]], [&known["columns"], &known["stock"]]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_verdicts_match() {
    let mut known = Vec::new();
    for row in reference("verdicts.csv").lines().skip(1) {
        let (seed, one, three) = row.split(',').map(str::to_owned).collect_tuple().unwrap();
        known.push(("--draw 1 --take-back".to_owned(), (seed.clone(), one)));
        known.push(("--draw 3 --take-back".to_owned(), (seed, three)));
    }
    for row in reference("other-rules.csv").lines().skip(1) {
        let (seed, draw, passes, take_back, verdict) = row.split(',').collect_tuple().unwrap();
        let passes = passes.parse().map_or(String::new(), |it: u8| format!("--passes {it}"));
        let take_back = if take_back == "true" { "--take-back" } else { "" };
        known.push((format!("--draw {draw} {passes} {take_back}"), (seed.into(), verdict.into())));
    }
    for (rules, verdicts) in known.into_iter().into_group_map() {
        let sandbox = Sandbox::new();
        sandbox.write("list", verdicts.iter().map(|it| &it.0).join("\n"));
        sandbox.vet(
            "run",
            &format!("--game klondike {rules} --dealer pysolfc --seeds-from list --prove"),
        );
        let text = |value: &Value| value.to_string().replace('"', "");
        let found = sandbox.lines("run.jsonl");
        let found = found.iter().map(|line| (text(&line["seed"]), text(&line["verdict"])));
        assert_eq!(found.collect_vec(), verdicts, "{rules}");
    }
}

/// KSolve proved the fewest moves. It counts all but turning the waste over.
#[test]
#[ignore = "needs ../shared"]
fn shared_short_wins_are_within_a_tenth_of_the_fewest_moves() {
    for draw in [1, 3] {
        let game = dealvet::Game::klondike(draw).unwrap();
        let mut changes = dealvet::RuleChanges::default();
        changes.take_back = Some(true);
        let mut settings = dealvet::Settings::new(game.with_rules(changes).unwrap());
        (settings.prove, settings.short) = (true, true);
        let (game, mut solver) = (settings.game.clone(), dealvet::Solver::new(settings));
        let known = reference(&format!("fewest-draw-{draw}.jsonl"));
        let boards = known.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let (mut ours, mut fewest) = (0, 0);
        for board in boards.filter(|board| board["fewest"] != 0).take(100) {
            let piles = dealvet_rules::Piles {
                columns: serde_json::from_value(board["columns"].clone()).unwrap(),
                stock: serde_json::from_value(board["stock"].clone()).unwrap(),
                ..Default::default()
            };
            let layout = piles.into_layout(&game).unwrap();
            let verdict = solver.solve(&layout).unwrap().verdict;
            let moves = verdict.solution().unwrap().card_moves(&game, &layout);
            ours += moves.iter().filter(|step| step.to != 's').count() as u64;
            fewest += board["fewest"].as_u64().unwrap();
        }
        println!("draw {draw}: {ours} moves, and the fewest are {fewest}");
        assert!((fewest..=fewest * 11 / 10).contains(&ours));
    }
}
