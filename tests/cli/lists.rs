//! Lists of seeds as people keep them. Microsoft's 11982 is unwinnable, and most of them hold it.

use crate::sandbox::{Ran, Sandbox};

fn verify(name: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.copy(&format!("tests/data/lists/{name}"), name);
    sandbox.run(&format!("verify {name} --dealer microsoft"))
}

#[test]
fn an_unwinnable_seed_is_found_and_placed_in_every_form() {
    for (name, seeds, place) in [
        ("game-is-a-counter.csv", 3, "line 3"),
        ("hash-in-first-column.csv", 3, "line 3"),
        ("hash-then-note.txt", 3, "line 1"),
        ("json-by-date.json", 3, "2026-01-02"),
        ("json-lines.jsonl", 3, "line 2, seed"),
        ("json-trailing-comma.json", 3, "seeds[1]"),
        ("label-then-seeds.txt", 4, "line 1, \"boss\""),
        ("markdown-table.md", 3, "line 4"),
        ("note-in-brackets.txt", 2, "line 1"),
        ("seed-and-seeds.json", 3, "seeds[1]"),
        ("slashes-in-first-column.csv", 3, "line 3"),
        ("tiers-with-metadata.json", 4, "hard[1]"),
        ("typed-array.ts", 3, "line 1"),
        ("yaml.yaml", 3, "line 4, seeds[1]"),
    ] {
        verify(name)
            .exits(1)
            .says(&format!("seed 11982 is unwinnable, but is listed as winnable ({place})"))
            .says(&format!("1 fault; {} of {seeds} microsoft seeds", seeds - 1));
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    verify("thousands-among-commas.txt").exits(2).says("line 1: 11,982 could be one seed");
    verify("sql-insert.sql").exits(2).says("both hold numbers");
}

#[test]
fn what_is_passed_over_is_named() {
    verify("total-row.csv").exits(0).says("passed over a total on line 5").says("OK: 3 of 3");
    verify("game-is-a-counter.csv").says("passed over the column \"Game\"");
}

#[test]
fn a_seed_out_of_range_is_one_fault() {
    verify("seed-zero.txt")
        .exits(1)
        .says("seed 0 is outside the microsoft dealer's range; use 1 to 8589934591 (line 1)")
        .says("seed 11982 is unwinnable")
        .says("2 faults; 1 of 3");
    Sandbox::new()
        .pipe("617\n0", "vet --seeds-from - --dealer microsoft")
        .exits(2)
        .says("line 2: seed 0 is outside");
}

#[test]
fn a_spreadsheet_is_audited_and_vetted() {
    let sandbox = Sandbox::new();
    let rows = "Level;Seed\r\n1;617\r\n2;11982\r\n3;1155215\r\n4;617\r\n";
    sandbox.write("hard.csv", format!("\u{feff}Hard deals;\r\n{rows}"));
    sandbox
        .run("verify hard.csv --dealer microsoft")
        .exits(1)
        .says("seed 11982 is unwinnable")
        .says("seed 1155215 is unwinnable")
        .says("seed 617 is repeated: it is listed 2 times (line 3; line 6)");
    assert_eq!(sandbox.vet("run", "--seeds-from hard.csv")["seeds"], "617,11982,1155215");
    sandbox.write("notes.csv", b"note,seed\ncaf\xe9,617\n");
    assert_eq!(sandbox.vet("run", "--seeds-from notes.csv")["seeds"], "617");
    sandbox
        .pipe("11982", "verify - --dealer microsoft --prove-budget 9")
        .exits(3)
        .says("could not be settled");
}

#[test]
fn a_list_is_checked_by_the_dealer_and_game_that_it_names() {
    let sandbox = Sandbox::new();
    sandbox.pipe("dealer: Microsoft\nseeds: [11982]", "verify -").exits(1).says("is unwinnable");
    sandbox.pipe("dealer: microsoft\nseeds: [1]", "verify - --dealer pcg").exits(2);
    sandbox.pipe("game: bakers\nseeds: [1]", "verify -").exits(2).says("say so with --game bakers");
    sandbox.pipe("game: Our game\nseeds: [1]", "verify -").exits(0);
}

#[test]
fn ms_before_a_seed_means_microsofts_deal() {
    let sandbox = Sandbox::new();
    for dealer in ["", "--dealer microsoft", "--dealer pysolfc"] {
        let line = format!("verify - {dealer}");
        sandbox.pipe("ms617\nms146692", &line).exits(1).says("seed 146692 is unwinnable");
        let manifest = sandbox.vet("run", &format!("--seeds ms40000-ms40001 {dealer}"));
        assert_eq!(manifest["dealer"]["name"], "microsoft");
        assert_eq!(manifest["seeds"], "40000-40001");
    }
    sandbox.pipe("ms617\n40000", "verify - --dealer pysolfc").exits(0).says("2 pysolfc seeds");
    sandbox.pipe("ms40001\n40000", "verify - --dealer pysolfc").exits(2).says("a list of its own");
    sandbox.pipe("ms617\n5", "verify -").exits(2).says("pass --dealer microsoft");
    sandbox.refuses("vet --seeds ms617 --dealer pcg", "ms617 is Microsoft's deal 617");
    sandbox.refuses("vet --seeds ms617,40000", "before every range");
}

#[test]
fn another_game_or_dealer_that_is_named_in_passing_is_a_warning() {
    let sandbox = Sandbox::new();
    for (list, named) in [
        ("game,seed\nseahaven,1\nbakers,2\n", "the game bakers"),
        (r#"[{"variant": "Eight Off", "seed": 1}]"#, "the game eight-off"),
        (r#"{"seahaven": {"seeds": [1]}}"#, "the game seahaven"),
        ("Baker's Game: 1, 2", "the game bakers"),
        ("source,seed\nMicrosoft,1", "the microsoft dealer"),
    ] {
        sandbox.pipe(list, "verify -").exits(0).says(&format!("the list names {named}"));
    }
    let flags = "verify - --json --dealer microsoft --cells 5";
    let agreed = sandbox.pipe("game,dealer,seed\nFreeCell,microsoft,1", flags).exits(0).json();
    assert_eq!(agreed["warnings"], serde_json::json!([]));
}
