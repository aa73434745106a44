//! Other solvers' results in `compare`.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// Each deal's solution, as `vet` finds it.
fn solutions(sandbox: &Sandbox, flags: &str) -> Vec<String> {
    sandbox.vet("own", flags);
    let moves = |line: &Value| line["moves"].as_str().unwrap().to_owned();
    sandbox.lines("own.jsonl").iter().map(moves).collect()
}

/// The row for `text`, as the only side.
fn row(sandbox: &Sandbox, text: impl AsRef<[u8]>, flags: &str) -> Value {
    sandbox.write("theirs", text);
    sandbox.ok(&format!("compare results:theirs {flags} --json")).json()["rows"][0].clone()
}

fn keys(row: &Value, names: &str) -> Value {
    names.split(' ').map(|name| row.get(name).unwrap().clone()).collect()
}

#[test]
fn results_join_the_table_the_statistics_and_the_chart() {
    let sandbox = Sandbox::new();
    let moves = solutions(&sandbox, "--seeds 1-2");
    let csv = format!(
        "seed,verdict,positions,seconds,moves\n1,winnable,10,0.5,{}\n2,winnable,20,0.25,{}\n\
         3,winnable,30,0.25,\n4,unproved,9000,1,\n",
        moves[0], moves[1]
    );
    sandbox.write("theirs.csv", csv);
    let compare = "compare tuned results:theirs.csv --seeds 1-4";
    let row = &sandbox.ok(&format!("{compare} --json")).json()["rows"][1];
    assert_eq!(
        keys(row, "proved unchecked median_positions wall_seconds only_first only_first_seeds"),
        json!([3, 1, 20, 2.0, 1, [4]])
    );
    assert_eq!(keys(&row["largest_gaps"][0], "seed this"), json!([4, 9000]));
    sandbox
        .ok(&format!("{compare} --chart chart.svg"))
        .says("Proved by tuned and not by results:theirs.csv: seed 4.")
        .says("1 win with no moves, counted as proved but unchecked")
        .says("not the same unit");
    assert!(sandbox.read("chart.svg").contains(">results:theirs.csv 75%</text>"));
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let plain = "seed,verdict,positions,seconds\n1,winnable,1234,0.5\n2,unproved,7,1.25\n";
    let expected = row(&sandbox, plain, "--seeds 1-2");
    assert_eq!(keys(&expected, "proved p99_positions wall_seconds"), json!([1, 1234, 1.75]));
    let utf16 = format!("\u{feff}{}", plain.replace(',', "\t").replace('\n', "\r\n"));
    let files: [Vec<u8>; 9] = [
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        plain.replace('\n', "\r").into(),
        "sep=;\nRun 7, seeds 1-2\n\nSeed;Verdict;Positions;Seconds\n1;Winnable;1.234;0,5\n;;;\n\
         2;UNPROVED;7;1,25\nTotal;;1241;1,75\n"
            .into(),
        "\"\",\"verdict\",\"seed\",\"positions\",\"seconds\",\"moves\"\n\
         \"1\",\"unproved\",2.0,7,1.25,NA\n\"2\",\"winnable\",1.0,\"1,234\",5e-01,87\n"
            .into(),
        b"seed, verdict, positions, seconds, note\n1, won, 1234, 0.5, caf\xe9\n\
          seed, verdict, positions, seconds, note\n2, timeout, 7, 1.25\n"
            .into(),
        "| Deal | Result | States | Time (s) |\n|---|---|--:|--:|\n| #1 | solved | 1 234 | .5 |\n\
         | #2 | unknown | 7 | 1.25 |\n"
            .into(),
        plain.replace("\n2", "\n# 3,winnable,1,1\n2").into(),
        "{\"seed\": 2, \"verdict\": \"unproved\", \"positions\": 7.0, \"seconds\": 1.25}\r\n\r\n\
         {\"Verdict\": \"winnable\", \"seed\": \"1\", \"positions\": 1234, \"seconds\": 0.5, \
         \"moves\": null, \"more\": {}}"
            .into(),
        format!("\u{feff}{plain}\n\n").into(),
    ];
    for file in files {
        assert_eq!(row(&sandbox, &file, "--seeds 1-2"), expected, "{}", file.escape_ascii());
    }
}

#[test]
fn a_doubtful_file_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    let header = "seed,verdict,positions,seconds";
    for (rows, cause) in [
        ("", "no results"),
        ("1,lost", "line 2: the verdict \"lost\""),
        ("1,won\n\n\n2,,5", "line 5: this row has no verdict"),
        ("1,won\r\n\r\n2,,5\r\n", "line 4: this row has no verdict"),
        ("1,won\n2,,5\n3,won", "line 3: this row has no verdict"),
        (",won", "no seed"),
        ("1.23457E+11,won", "not a whole number in full"),
        ("1.000,won", "not a whole number"),
        ("1,won,-5", "not a whole number"),
        ("1,won,1,234,0.5", "more cells than the header"),
        ("1,won,5,soon", "not a number of seconds"),
        ("1,won,5,\"1\n2,won,5,1\n", "line 2: a quote is never closed"),
        ("5000,won", "pass its --seeds"),
    ] {
        sandbox.write("theirs.csv", format!("{header}\n{rows}"));
        sandbox.refuses("compare results:theirs.csv --seeds 1-3", cause);
    }
    for (text, cause) in [
        ("1,winnable\n", "no header"),
        ("seed,verdict,seconds\n1,won,1.2.3", "not a number of seconds"),
        ("seed,verdict,freeCells\n1,won,4\n2,won,2", "line 3: it gives other rules"),
        ("Draw 3\nseed,verdict\n1,won", "it says draw 3"),
        ("seed,verdict,game\n1,won,Baker's Game", "pass --game bakers"),
        ("seed,verdict,dealer\n1,won,Microsoft", "pass its --dealer"),
        ("seed,verdict,Seed\n", "two columns"),
        ("[{\"seed\": 1}]", "no \"verdict\""),
        ("{\"seed\": 1}", "no \"verdict\""),
        ("{\"seed\": 1,", "line 1: not a JSON object"),
        ("PK\u{3}\u{4}\0\0", "not text"),
    ] {
        sandbox.write("theirs.csv", text);
        sandbox.refuses("compare results:theirs.csv --seeds 1-3", cause);
    }
    sandbox.refuses("compare tuned theirs.csv", "write results:theirs.csv");
    sandbox.refuses("compare tuned", "two or more");
}

#[test]
fn a_false_claim_is_named_and_fails() {
    let sandbox = Sandbox::new();
    let moves = solutions(&sandbox, "--seeds 1-5");
    let csv = format!(
        "seed,verdict,moves\n1,winnable,{}\n2,winnable,1a\n3,unwinnable,\n4,winnable,{}\n\
         5,unwinnable,{}\n",
        moves[1], moves[3], moves[4]
    );
    sandbox.write("a.csv", csv);
    let ran = sandbox
        .run("compare tuned results:a.csv --seeds 1-5 --json")
        .exits(1)
        .says("wrong on seed 1: its solution fails: move ")
        .says("wrong on seed 2: its solution fails: every move is legal")
        .says("wrong on seed 3: it says unwinnable, but tuned won")
        .says("wrong on seed 5: it says unwinnable, but its own moves win");
    assert_eq!(
        keys(&ran.json()["rows"][1], "proved unwinnable wrong"),
        json!([1, 0, [1, 2, 3, 5]])
    );

    sandbox.write("no.csv", "seed,verdict\n1,unwinnable\n");
    sandbox.write("yes.csv", "seed,verdict\n1,winnable\n");
    sandbox.write("both.csv", "seed,verdict\n1,winnable\n1,unwinnable\n");
    sandbox.ok("compare results:no.csv --seeds 1");
    sandbox.run("compare results:no.csv --seeds 1 --prove").exits(1).says("complete search won");
    sandbox.run("compare results:no.csv results:yes.csv --seeds 1").exits(1).says("unless");
    sandbox.run("compare results:both.csv --seeds 1").exits(1);
    sandbox.write("yes.csv", "seed,verdict\n11982,winnable\n");
    let refuted = "compare results:yes.csv --seeds 11982 --dealer microsoft --prove";
    sandbox.run(refuted).exits(1).says("refuted the deal");
}

#[test]
fn moves_may_be_in_another_dialect_or_a_list() {
    let sandbox = Sandbox::new();
    let grouped = sandbox.ok("solve 1 --short").stdout.split_once('\n').unwrap().1.to_uppercase();
    let list = json!({ "seed": 1, "verdict": "winnable", "moves": Vec::from_iter(grouped.split_whitespace()) });
    for text in [format!("seed,verdict,moves\n1,winnable,\"{grouped}\"\n"), list.to_string()] {
        assert_eq!(keys(&row(&sandbox, text, "--seeds 1"), "proved unchecked"), json!([1, 0]));
    }
}

#[test]
fn missing_extra_and_repeated_seeds_are_named() {
    let sandbox = Sandbox::new();
    let text = "seed,verdict\n1,winnable\n10,winnable\n1,unproved\n5,winnable\n";
    let row = row(&sandbox, text, "--seeds 1-2,10-11");
    assert_eq!(keys(&row, "proved missing extra repeated"), json!([2, [2, 11], [5], [1]]));
    sandbox
        .ok("compare tuned results:theirs --seeds 1-2,10-11")
        .says("counted as unproved: seeds 2, 11.")
        .says("left out: seed 5.")
        .says("the first row counts: seed 1.");
    let gate = "compare results:theirs tuned --seeds 1-2,10-11 --fail-on-regression";
    sandbox.refuses(gate, "lacks 2 deals");
}

#[test]
fn results_for_boards_go_by_their_ids() {
    let sandbox = Sandbox::new();
    for game in ["eight-off", "beleaguered-castle"] {
        let boards = sandbox.ok(&format!("deal --seeds 1-4 --game {game} --format jsonl")).stdout;
        sandbox.write("boards.jsonl", boards.replace("\"seed\":2", "\"id\":\"two\""));
        let flags = format!("--game {game} --boards boards.jsonl");
        let proved = sandbox.vet("own", &flags)["stats"]["proved"].as_u64().unwrap();
        assert!(proved > 0);
        let row = row(&sandbox, sandbox.read("own.jsonl"), &flags);
        assert_eq!(keys(&row, "proved unchecked missing extra"), json!([proved, 0, [], []]));
    }
}

#[test]
fn an_id_keeps_its_spaces_and_quotes() {
    let sandbox = Sandbox::new();
    let boards = crate::boards::lines(3).replace("day-999", "a").replace("day-998", " a ");
    sandbox.write("boards.jsonl", boards.replace("day-997", "\\\"a\\\""));
    let csv = "id,verdict\r\n\" a \",winnable\r\n\"\"\"a\"\"\",unproved\r\na,unproved\r\n";
    let row = row(&sandbox, csv, "--boards boards.jsonl");
    assert_eq!(keys(&row, "proved missing extra repeated"), json!([1, [], [], []]));
}

#[test]
fn stored_details_gate_a_later_run() {
    let sandbox = Sandbox::new();
    let compare = |rest: &str| sandbox.run(&format!("compare --seeds 1-20 --budget 5k {rest}"));
    let ran = compare("buried-next tuned --details base.jsonl --jobs 1 --json").exits(0).json();
    compare("buried-next tuned --details again.jsonl --jobs 3").exits(0);
    assert_eq!(sandbox.read("base.jsonl"), sandbox.read("again.jsonl"));
    let read = compare("results:base.jsonl --json").exits(0).json();
    let figures = "proved unchecked mean_positions mean_length only_this positions_ratio";
    for side in 0..2 {
        assert_eq!(keys(&read["rows"][side], figures), keys(&ran["rows"][side], figures));
    }

    let gate = |rest: &str| compare(&format!("{rest} --fail-on-regression"));
    gate("results:base.jsonl tuned").exits(0).says("Against results:base.jsonl#tuned");
    gate("results:base.jsonl#tuned buried-next").exits(1).says("Regression");
    gate("results:base.jsonl#dfs tuned").exits(2).says("it has \"buried-next\", \"tuned\"");
    compare("results:base.jsonl#tuned --details base.jsonl").exits(0).says("base.jsonl.1");

    sandbox.vet("own", "--seeds 1-20");
    gate("results:own.jsonl tuned").exits(0);
    sandbox.run("compare results:own.jsonl buried-next --seeds 1-20 --fail-on-regression").exits(1);
}

#[test]
fn another_programs_positions_decide_nothing() {
    let sandbox = Sandbox::new();
    let rows = (1..=20).map(|seed| format!("{seed},winnable,{}\n", 1_000_000 + seed));
    sandbox.write("theirs.csv", format!("seed,verdict,positions\n{}", String::from_iter(rows)));
    let gate = "--seeds 1-20 --fail-on-regression";
    sandbox
        .ok(&format!("compare tuned results:theirs.csv {gate} --details d.jsonl"))
        .says("cannot tell");
    sandbox.ok(&format!("compare tuned results:d.jsonl {gate}")).says("cannot tell");
}
