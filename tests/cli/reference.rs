//! Checks against other people's answers. They need `../shared` or Debian's fc-solve.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use crate::sandbox::{Sandbox, program, project};

fn reference(name: &str) -> String {
    let text = std::fs::read_to_string(project(&format!("../shared/reference/{name}"))).unwrap();
    assert!(text.lines().count() > 5, "{name} has too little in it to test anything");
    text
}

fn json_lines(name: &str) -> Vec<Value> {
    reference(name).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn answers(name: &str) -> BTreeMap<u64, String> {
    let row = |line: &str| {
        line.split_once(',')
            .map(|(deal, answer)| (deal.parse().unwrap(), answer.to_owned()))
            .unwrap()
    };
    reference(name).lines().skip(1).map(row).collect()
}

/// The details of the Microsoft deals that a reference file lists.
fn vet(sandbox: &Sandbox, name: &str, flags: &str) -> Vec<Value> {
    // Its fewest cells are answers, and would be taken for each deal's rules.
    sandbox.write("list", reference(name).replacen("deal,cells", "deal,answer", 1));
    sandbox.vet("run", &format!("--dealer microsoft --seeds-from list {flags}"));
    sandbox.lines("run.jsonl")
}

#[test]
#[ignore = "needs ../shared"]
fn shared_layouts_match() {
    let sandbox = Sandbox::new();
    let layouts = reference("layouts.txt");
    assert!(layouts.contains("\n== "));
    for entry in layouts.split("\n== ").skip(1) {
        let (heading, expected) = entry.split_once('\n').unwrap();
        let [dealer, seed, game] = heading.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{heading}")
        };
        let dealt = sandbox.ok(&format!("deal {seed} --dealer {dealer} --game {game}")).stdout;
        assert_eq!(dealt.trim(), expected.trim(), "{heading}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_verdicts_match() {
    let sandbox = Sandbox::new();
    sandbox.copy("../shared/games/bakers-game.cardz", "bakers.cardz");
    for (name, game) in [
        ("bakers", "bakers"),
        ("bakers", "bakers.cardz"),
        ("eight-off", "eight-off"),
        ("seahaven", "seahaven"),
    ] {
        let name = format!("{name}.csv");
        // With a budget of 1 the prover has to find the wins too.
        for budget in ["120k", "1"] {
            let lines = vet(&sandbox, &name, &format!("--game {game} --prove --budget {budget}"));
            let verdicts = lines.iter().map(|line| {
                (line["seed"].as_u64().unwrap(), line["verdict"].as_str().unwrap().to_owned())
            });
            assert!(verdicts.collect::<BTreeMap<_, _>>() == answers(&name), "{game} at {budget}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_layouts_of_other_games_match() {
    let sandbox = Sandbox::new();
    for line in json_lines("rules/layouts.jsonl") {
        let [game, dealer] = ["game", "dealer"].map(|key| line[key].as_str().unwrap());
        let flags = format!("{} --game {game} --dealer {dealer} --json", line["seed"]);
        let dealt = sandbox.ok(&format!("deal {flags}")).json();
        for key in ["columns", "cells", "foundations"] {
            let ours = dealt[key].as_array().map_or(&[][..], Vec::as_slice);
            assert_eq!(ours, line[key].as_array().unwrap(), "{flags}");
        }
    }
}

/// Settles the boards of `lines` with the ladder, and then with the prover alone.
fn assert_verdicts(flags: &str, lines: &[Value], board: fn(&Value) -> Value) {
    let sandbox = Sandbox::new();
    sandbox.write("boards", lines.iter().map(|line| format!("{}\n", board(line))).join(""));
    let verdicts = |lines: &[Value]| {
        lines.iter().map(|line| line["verdict"].as_str().unwrap().to_owned()).collect_vec()
    };
    for budget in ["120k", "1"] {
        sandbox.vet("run", &format!("{flags} --boards boards --prove --budget {budget}"));
        assert_eq!(verdicts(&sandbox.lines("run.jsonl")), verdicts(lines), "{flags} at {budget}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_verdicts_of_other_games_match() {
    for (name, game) in [
        ("forecell", "forecell"),
        ("beleaguered-castle", "beleaguered-castle"),
        ("streets-and-alleys", "streets-and-alleys"),
        ("relaxed-seahaven", "relaxed-seahaven"),
        ("relaxed-freecell-1", "relaxed-freecell --cells 1"),
        ("eight-off-any", "eight-off --empty any-card"),
    ] {
        let lines = json_lines(&format!("rules/{name}.jsonl"));
        assert_verdicts(&format!("--game {game}"), &lines, Value::clone);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_endgames_match() {
    for line in json_lines("rules/endgames.jsonl") {
        assert_verdicts(line["flags"].as_str().unwrap(), std::slice::from_ref(&line), |line| {
            let mut board = line["board"].clone();
            board["id"] = 1.into();
            board
        });
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_unwinnable_deals_are_refuted() {
    let lines = vet(&Sandbox::new(), "unwinnable.txt", "--prove");
    assert_eq!(lines.iter().filter(|line| line["verdict"] == "unwinnable").count(), 130);
}

#[test]
#[ignore = "needs ../shared"]
fn shared_fewest_cells_match() {
    let lines = vet(
        &Sandbox::new(),
        "fewest-cells.csv",
        "--pick deal --grade --short-budget 1 --prove-budget 10m",
    );
    let is_exact = |line: &Value| line["fewest_cells_exact"] == true;
    for (line, cells) in lines.iter().zip(answers("fewest-cells.csv").values()) {
        let (ours, fewest) = (line["fewest_cells"].as_u64().unwrap(), cells.parse().unwrap());
        assert!(ours == fewest || ours > fewest && !is_exact(line), "{line}");
    }
    assert!(lines.iter().filter(|line| is_exact(line)).count() >= 999);
}

#[test]
#[ignore = "needs ../shared"]
fn shared_published_solutions_replay() {
    let sandbox = Sandbox::new();
    for line in reference("published-solutions.txt").lines() {
        let deal = line.split(':').next().unwrap();
        sandbox
            .pipe(line, &format!("replay {deal} --dealer microsoft --moves -"))
            .exits(0)
            .says("catalog");
    }
}

#[test]
#[ignore = "needs fc-solve"]
fn fc_solves_solutions_replay() {
    let sandbox = Sandbox::new();
    let freecell = (1..=100).map(|deal| (deal, "", "-l lg"));
    let seahaven = [2, 3].map(|deal| (deal, "--game seahaven", "-g seahaven"));
    for (deal, ours, theirs) in
        freecell.chain(seahaven).chain([(1, "--game eight-off", "-g eight_off")])
    {
        sandbox
            .write("board", sandbox.ok(&format!("deal {deal} --dealer microsoft {ours}")).stdout);
        let solved = program("fc-solve")
            .args(theirs.split(' '))
            .args(["-m", "-snx"])
            .arg(sandbox.path("board"))
            .output();
        sandbox.write("moves", solved.unwrap().stdout);
        sandbox.ok(&format!("replay {deal} --dealer microsoft {ours} --moves moves"));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_shuffles_are_each_identified_from_one_deal() {
    let sandbox = Sandbox::new();
    let lines = json_lines("shuffles.jsonl");
    for (name, deals) in lines.iter().into_group_map_by(|line| line["shuffle"].to_string()) {
        for seen in &deals {
            let line = format!("identify {} --board - --out game.json", seen["id"]);
            sandbox.pipe(&seen.to_string(), &line).exits(0);
            for deal in &deals {
                let ours = sandbox.ok(&format!("deal {} --game game.json --json", deal["id"]));
                assert_eq!(ours.json()["columns"], deal["columns"], "{name}");
            }
        }
    }
}
