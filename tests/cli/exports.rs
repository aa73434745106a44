//! `export`, as data. `web/tests/exports.test.js` runs the modules and plays the solutions.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn keys(object: &Value) -> Vec<&str> {
    object.as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn rules_are_spelt_out_unless_the_name_implies_them() {
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("--game bakers --cells 5", "format game cells dealer seeds"),
        ("--game kpat-seahaven", "format game cells dealer seeds"),
        ("--grade", "format game cells dealer seeds tiers"),
        ("--grade --tiers 2,3", "format game cells dealer grading seeds tiers"),
        ("--game eight-off --empty any-card", "format game cells rules dealer seeds"),
        ("--game beleaguered-castle", "format version game cells rules dealer seeds"),
    ] {
        let manifest = sandbox.vet("run", &format!("--seeds 1-2 {flags}"));
        let export = sandbox.ok("export run.json --json").json();
        assert_eq!(keys(&export).join(" "), expected, "{flags}");
        for (key, stated) in [("rules", "game"), ("version", "version"), ("grading", "grading")] {
            assert!(export.get(key).is_none_or(|value| *value == manifest[stated]), "{flags}");
        }
    }
}

#[test]
fn cards_are_the_dealers() {
    let sandbox = Sandbox::new();
    for game in ["freecell", "kpat-eight-off", "beleaguered-castle"] {
        let manifest = sandbox.vet("run", &format!("--game {game} --seeds 1-3"));
        let dealt = |seed| sandbox.ok(&format!("deal {seed} --game {game} --json")).json();
        let deals: Vec<_> = manifest["winnable"].as_array().unwrap().iter().map(dealt).collect();
        assert!(!deals.is_empty());
        assert_eq!(sandbox.ok("export run.json --cards").json()["deals"], json!(deals));
    }
    sandbox.refuses("export run.json --cards --format csv", "--format json");
}

#[test]
fn solutions_are_the_stored_moves_with_their_cards() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-4 --grade");
    let export = sandbox.ok("export run.json --proofs run.jsonl --tier medium").json();
    let (deal, line) = (&export["deals"][1], &sandbox.lines("run.jsonl")[3]);
    assert_eq!((&export["seeds"], &deal["seed"]), (&json!([2, 4]), &json!(4)));

    let solution = deal["solution"].as_array().unwrap();
    let text = |step: &Value, key| step[key].as_str().unwrap().to_owned();
    let places: Vec<_> =
        solution.iter().map(|step| text(step, "from") + &text(step, "to")).collect();
    assert_eq!(places.join(" "), line["moves"]);
    assert_eq!(keys(&solution[0]), ["card", "from", "to"]);
    let column = &deal["columns"][text(&solution[0], "from").parse::<usize>().unwrap() - 1];
    assert_eq!(column.as_array().unwrap().last().unwrap(), &solution[0]["card"]);
}

#[test]
fn no_proof_is_exported_unless_it_replays() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-3");
    sandbox.vet("fewer", "--seeds 1,3");
    sandbox.vet("other", "--seeds 1-3 --dealer microsoft");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 3");
    for source in ["run.json", "calendar.json"] {
        for (proofs, cause) in [("fewer", "seed 2 is missing"), ("other", "seed 1 fails")] {
            sandbox.refuses(&format!("export {source} --proofs {proofs}.jsonl --out out"), cause);
        }
    }
    assert!(!sandbox.path("out").exists());
}

#[test]
fn own_boards_keep_their_free_cells_and_must_be_the_same() {
    let sandbox = Sandbox::new();
    let columns = json!([["QS"], [], [], [], [], [], [], []]);
    let (cells, home) = (json!([null, "KS"]), json!(["KC", "KD", "KH", "JS"]));
    let board = json!({"seed": "end", "columns": columns, "cells": cells, "foundations": home});
    sandbox.write("boards", board.to_string());
    sandbox.vet("run", "--boards boards");
    let export = sandbox.ok("export run.json --cards --boards boards").json();
    assert_eq!(export["deals"], json!([board]));

    sandbox.refuses("export run.json --cards", "--boards");
    sandbox.refuses("export run.json --blocklist", "leave out --blocklist");
    sandbox.write("boards", board.to_string().replace("[\"QS\"],[]", "[],[\"QS\"]"));
    sandbox.refuses("export run.json --cards --boards boards --out out", "not the boards");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_blocklist_has_all_that_is_not_proved_winnable() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--dealer microsoft --seeds 1,11981-11983 --prove --exceptions-only");
    let export = sandbox.ok("export run.json --blocklist").json();
    assert_eq!(keys(&export)[4..], ["ranges", "blocked"]);
    assert_eq!(export["ranges"], json!([[1, 1], [11981, 11983]]));
    assert_eq!(export["blocked"], json!([11982]));
    assert_eq!(sandbox.ok("export run.json --blocklist --format csv").stdout, "blocked\n11982\n");

    sandbox.vet("hasty", "--seeds 1-2 --budget 1");
    assert_eq!(sandbox.ok("export hasty.json --blocklist --format txt").stdout, "1\n2\n");
}

#[test]
fn a_calendar_is_exported_with_its_dates() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-4 --grade");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 1 --week medium");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 2 --week any");
    let export = |flags: &str| sandbox.ok(&format!("export calendar.json {flags}"));
    assert_eq!(export("--format txt").stdout, "2027-01-01 2\n2027-01-02 1\n");
    assert_eq!(export("--format csv --tier easy").stdout, "date,seed,tier\n2027-01-02,1,easy\n");

    let json = export("--proofs run.jsonl").json();
    let days = json!({
        "2027-01-01": {"seed": 2, "tier": "medium"},
        "2027-01-02": {"seed": 1, "tier": "easy"},
    });
    assert_eq!(json["days"], days);
    assert_eq!(keys(&json["deals"][1]), ["date", "seed", "columns", "cells", "solution"]);
    assert_eq!(json["deals"][1]["seed"], 1);
    sandbox.refuses("export calendar.json --blocklist", "a calendar has none");
}

#[test]
fn python_keeps_a_long_id_as_text_and_a_long_seed_as_a_number() {
    let (sandbox, long) = (Sandbox::new(), "12345678901234567890");
    let columns = sandbox.ok("deal 1 --json").json()["columns"].clone();
    sandbox.write("boards", json!({"id": long, "columns": columns}).to_string());
    sandbox.vet("own", "--boards boards");
    sandbox.ok("export own.json --format py --boards boards").says(&format!("[\n  \"{long}\",\n]"));
    sandbox.vet("dealt", &format!("--seeds {long}"));
    sandbox.ok("export dealt.json --format py").says(&format!("[\n  {long},\n]"));
}

#[test]
fn a_checkout_with_windows_line_ends_is_up_to_date() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-3");
    for name in ["seeds.ts", "seeds.csv", "seeds.json"] {
        sandbox.ok(&format!("export run.json --out {name}"));
        sandbox.write(name, sandbox.read(name).replace('\n', "\r\n"));
        sandbox.ok(&format!("export run.json --out {name} --check")).says("is up to date");
        sandbox.edit(name, "3", "4");
        sandbox.run(&format!("export run.json --out {name} --check")).exits(1);
    }
}

#[test]
fn the_solutions_of_every_family_are_exported_and_verified() {
    let sandbox = Sandbox::new();
    for (game, a_move) in [
        ("klondike --draw 3 --autoplay wide", r#""from":"s","to":"w","count":3}"#),
        ("golf --ranks wrap", r#""from":"7","to":"w"}"#),
        ("spider --suits 1", r#""from":"s","to":"t","count":10}"#),
        ("tripeaks", r#""from":"4","to":"w"}"#),
        ("pyramid --passes 3 --win all", r#""to":"h","count":2,"with":""#),
    ] {
        sandbox.vet("run", &format!("--game {game} --want 2"));
        sandbox.ok("export run.json --proofs run.jsonl --out solved.json");
        assert!(sandbox.read("solved.json").contains(a_move), "{game}");
        sandbox.ok("verify solved.json");
        sandbox.edit("solved.json", r#""from":"s""#, r#""from":"1""#);
        sandbox.run("verify solved.json").exits(1).says("cannot be made");
    }
}
