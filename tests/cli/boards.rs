mod identify;
mod top_row;

use dealvet::{Dealer, Game, Layout};
use serde_json::json;

use crate::sandbox::{Sandbox, project};

/// pcg deals 1 to `count`, as a user's boards.
pub fn lines(count: u128) -> String {
    let line = |seed| {
        let layout = Dealer::Pcg.deal(&Game::freecell(), seed).unwrap();
        format!(
            "{}\n",
            json!({ "id": format!("day-{}", 1000 - seed), "columns": layout.columns().collect::<Vec<_>>() })
        )
    };
    (1..=count).map(line).collect()
}

/// The name and text of each file in one of the tests' folders.
pub fn samples(folder: &str) -> Vec<(String, String)> {
    let files = project(&format!("tests/data/{folder}")).read_dir().unwrap().map(Result::unwrap);
    let read = |file: std::fs::DirEntry| {
        (file.file_name().into_string().unwrap(), std::fs::read_to_string(file.path()).unwrap())
    };
    let samples: Vec<_> = files.map(read).collect();
    assert!(!samples.is_empty());
    samples
}

fn parsed(path: &str) -> Layout {
    let text = std::fs::read_to_string(project(&format!("tests/data/{path}"))).unwrap();
    dealvet::read_board(&Game::freecell(), &text).unwrap_or_else(|error| panic!("{path}: {error}"))
}

#[test]
fn every_pasted_form_reads_with_no_flag() {
    for (name, _) in samples("boards") {
        let expected = match name.split('-').collect::<Vec<_>>()[..] {
            ["mid", deal, ..] => parsed(&format!("boards/mid-{deal}-fcsolve.txt")),
            _ => Dealer::Microsoft.deal(&Game::freecell(), 1).unwrap(),
        };
        assert_eq!(parsed(&format!("boards/{name}")), expected, "{name}");
    }
    Sandbox::new().refuses("solve --board -", "is empty");
}

#[test]
fn a_board_that_could_be_rows_or_columns_asks_and_is_then_read() {
    for stem in ["board-blank-first-column", "board-blank-last-column"] {
        let solve = |rest: &str| crate::cases::run(&format!("solve --json --board {stem}.{rest}"));
        solve("txt").exits(2).says("pass --layout rows or --layout columns");
        assert_eq!(solve("txt --layout columns").json(), solve("clean.txt").json());
    }
}

#[test]
fn boards_in_one_array_are_those_of_its_lines() {
    let sandbox = Sandbox::new();
    sandbox.write("lines.jsonl", lines(3));
    let (expected, array) =
        (sandbox.vet("one", "--boards lines.jsonl"), json!(sandbox.lines("lines.jsonl")));
    for text in [format!("{array}"), format!("\n{array:#}\n")] {
        sandbox.write("array.json", text);
        assert_eq!(sandbox.vet("two", "--boards array.json"), expected);
    }
    let text = array.to_string();
    for (broken, cause) in [
        (text[..text.len() - 1].to_owned(), "broken at item 4"),
        (format!("{text}{text}"), "broken at item 4"),
        (text.replace("\"id\":\"day-998\",", ""), "line 1, board 2: this board has no"),
    ] {
        sandbox.pipe(&broken, "vet --boards -").exits(2).says(cause);
    }
}

#[test]
fn ms_before_a_seed_means_microsofts_deal() {
    let sandbox = Sandbox::new();
    let expected = sandbox.ok("solve 40000 --dealer microsoft").stdout;
    for seed in ["ms40000", "ms40000 --dealer pysolfc"] {
        assert_eq!(sandbox.ok(&format!("solve {seed}")).stdout, expected);
    }
    sandbox.pipe(&expected, "replay ms40000 --moves -").exits(0);
    sandbox.refuses("solve ms617 --dealer pcg", "ms617 is Microsoft's deal 617");
}

#[test]
fn boards_get_the_verdicts_of_their_seeds_in_input_order() {
    let sandbox = Sandbox::new();
    sandbox.write("in.jsonl", lines(40));
    let manifest = sandbox.vet("boards", "--game bakers --prove --boards in.jsonl");
    assert_eq!(manifest["stats"]["deals"], 40);
    assert_eq!(
        manifest["stats"],
        sandbox.vet("seeds", "--game bakers --prove --seeds 1-40")["stats"]
    );
    assert_eq!(sandbox.lines("boards.jsonl")[39]["seed"], "day-960");
}

#[test]
fn a_manifest_of_boards_needs_the_same_boards_again() {
    let sandbox = Sandbox::new();
    sandbox.write("in.jsonl", lines(20));
    let piped = sandbox.pipe(&lines(20), "vet --boards - --out -").exits(0).json();
    assert_eq!(piped, sandbox.vet("run", "--boards in.jsonl"));
    assert_eq!((&piped["winnable"][1], piped.get("seeds")), (&json!("day-998"), None));
    sandbox.refuses("verify run.json", "pass the same --boards");
    sandbox.ok("verify run.json --boards in.jsonl --proofs run.jsonl");
    let mut haunted = piped.clone();
    haunted["winnable"].as_array_mut().unwrap().push(json!("ghost"));
    haunted["checksums"].as_array_mut().unwrap().push(json!(0));
    haunted["positions_histogram"].as_array_mut().unwrap().push(json!([0, 1]));
    (haunted["stats"]["deals"], haunted["stats"]["proved"]) = (json!(21), json!(21));
    sandbox.write("haunted.json", haunted.to_string());
    sandbox.run("verify haunted.json --boards in.jsonl").exits(1).says("not the boards");
    sandbox.write("in.jsonl", lines(20).replacen("6D\",\"4C", "4C\",\"6D", 1));
    sandbox.run("verify run.json --boards in.jsonl").exits(1).says("not the boards");
}

#[test]
fn a_bad_line_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let (good, first) = (lines(3), lines(1));
    for (input, cause) in [
        (format!("{good}\n{{\"id\": 5}}"), "line 5: missing field `columns`"),
        (format!("{good}{first}"), "line 4: the id \"day-999\" is on line 1 too"),
        (good.replacen("6D", "6X", 1), "line 1: unknown card \"6X\""),
        (good.replacen("6D", "7D", 1), "line 1: repeated 7D, and missing 6D"),
        (good.replacen("\"id\"", "\"cels\": [\"6D\"], \"id\"", 1), "line 1: \"cels\" holds cards"),
        (String::new(), "no boards"),
    ] {
        sandbox.pipe(&input, "vet --boards - --details run.jsonl").exits(2).says(cause);
    }
    for flag in ["--shard 1/2", "--resume"] {
        sandbox.pipe(&good, &format!("vet --boards - {flag}")).exits(2).says("pipe");
    }
    assert!(sandbox.files().is_empty());
    sandbox
        .pipe(&(good + &first.replace("day", "twin")), "vet --boards -")
        .exits(0)
        .says("warning: repeated layouts");
}

#[test]
fn ids_stay_text_in_a_spreadsheet() {
    let sandbox = Sandbox::new();
    sandbox.pipe(&lines(1).replace("day-999", "=SUM(1,2)"), "vet --boards -").exits(0);
    assert_eq!(sandbox.ok("export winnable.json --format csv").stdout, "seed\n\"'=SUM(1,2)\"\n");
}
