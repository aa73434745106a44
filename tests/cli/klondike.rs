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
        ("tune --game klondike --draw 1 --out mine.json", "compare"),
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
