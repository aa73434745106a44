//! Lists of seeds as people keep them. Microsoft's 11982 is unwinnable, and most of them hold it.

use crate::sandbox::{Ran, Sandbox};

fn verify(name: &str) -> Ran {
    crate::cases::run(&format!("verify list-{name} --dealer microsoft --game freecell"))
}

#[test]
fn a_fault_is_placed_and_what_is_passed_over_is_named() {
    verify("label-then-seeds.txt")
        .exits(1)
        .says("seed 11982 is unwinnable, but is listed as winnable (line 1, \"boss\")")
        .says("1 fault; 3 of 4 microsoft seeds");
    verify("total-row.csv").exits(0).says("passed over line 5").says("OK: 3 of 3");
    verify("game-is-a-counter.csv").exits(1).says("passed over \"Game\"");
}

#[test]
fn a_pick_serves_verify_and_seeds_from() {
    let sandbox = Sandbox::new();
    sandbox.write("list.csv", "Game,Shuffle\n1,617\n2,1941\n");
    let question = "numbers in \"Game\", \"Shuffle\"; say which holds the seeds with --pick NAME";
    sandbox.refuses("vet --seeds-from list.csv", question);
    assert_eq!(sandbox.vet("run", "--seeds-from list.csv --pick shuffle")["seeds"], "617,1941");
    sandbox.refuses("vet --seeds-from list.csv --pick Seed", "no column or key \"Seed\"");
    sandbox.refuses("verify run.json --pick winnable", "--pick goes with a list made elsewhere");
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
        .run("verify hard.csv --game freecell --dealer microsoft")
        .exits(1)
        .says("seed 11982 is unwinnable")
        .says("seed 1155215 is unwinnable")
        .says("seed 617 is repeated: it is listed 2 times (line 3; line 6)");
    assert_eq!(sandbox.vet("run", "--seeds-from hard.csv")["seeds"], "617,11982,1155215");
    sandbox.write("notes.csv", b"note,seed\ncaf\xe9,617\n");
    assert_eq!(sandbox.vet("run", "--seeds-from notes.csv")["seeds"], "617");
    sandbox
        .pipe("11982", "verify - --game freecell --dealer microsoft --budget 9 --prove-budget 9")
        .exits(3)
        .says("could not be settled");
}

#[test]
fn a_lists_dealer_and_game_must_be_stated_and_agree() {
    let sandbox = Sandbox::new();
    for (list, flags, code, words) in [
        ("1", "", 2, "pass --game NAME, and --dealer NAME"),
        ("1", "--dealer pcg --cells 3", 2, "names no game"),
        (r#"{"dealer": "microsoft", "seeds": [1]}"#, "", 2, "names no game"),
        ("dealer: Microsoft\ngame: Baker's game\nseeds: [10]", "", 1, "10 is unwinnable"),
        ("dealer: microsoft\ngame: freecell\ncells: 1\nseeds: [1]", "", 1, "1 is unwinnable"),
        ("game,dealer,seed\nFreeCell,microsoft,1", "--cells 5", 0, "OK"),
        ("dealer: microsoft\nseeds: [1]", "--dealer pcg --game freecell", 2, "another dealer"),
        ("dealer: mine\nseeds: [1]", "--dealer pcg --game freecell", 2, "not built in"),
        ("game: bakers\nseeds: [1]", "--dealer pcg --game freecell", 2, "--game bakers"),
        (r#"{"dealer": "pcg", "game": "Yukon", "seeds": [1]}"#, "--game freecell", 2, "Yukon"),
        ("game,seed\nseahaven,1\nbakers,2", "--dealer pcg --game bakers", 2, "a list of its own"),
    ] {
        sandbox.pipe(list, &format!("verify - {flags}")).exits(code).says(words);
    }
}

#[test]
fn ms_before_a_seed_means_microsofts_deal() {
    let sandbox = Sandbox::new();
    for dealer in ["", "--dealer microsoft", "--dealer pysolfc"] {
        let line = format!("verify - --game freecell {dealer}");
        sandbox.pipe("ms617\nms146692", &line).exits(1).says("seed 146692 is unwinnable");
        let manifest = sandbox.vet("run", &format!("--seeds ms40000-ms40001 {dealer}"));
        assert_eq!(manifest["dealer"]["name"], "microsoft");
        assert_eq!(manifest["seeds"], "40000-40001");
    }
    sandbox
        .pipe("ms617\n40000", "verify - --game freecell --dealer pysolfc")
        .exits(0)
        .says("2 pysolfc seeds");
    sandbox
        .pipe("ms40001\n40000", "verify - --game freecell --dealer pysolfc")
        .exits(2)
        .says("a list of its own");
    sandbox.pipe("ms617\n5", "verify - --game freecell").exits(2).says("names no dealer");
    sandbox.refuses("vet --seeds ms617 --dealer pcg", "ms617 is Microsoft's deal 617");
    sandbox.refuses("vet --seeds ms617,40000", "before every range");
}

#[test]
fn a_lists_own_rules_hold_wherever_it_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("list.json", r#"{"drawCount": 3, "redeals": 2, "seeds": [1000]}"#);
    let game = "--game klondike --draw 3";
    sandbox.write("boards", sandbox.ok(&format!("deal 1000 {game} --format jsonl")).stdout);
    for command in [
        "verify list.json --dealer pcg",
        "vet --seeds-from list.json",
        "vet --seeds-from list.json --boards boards",
        "compare tuned dfs --budget 9 --seeds-from list.json",
    ] {
        sandbox.refuses(&format!("{command} {game}"), "it says passes 3; pass --passes 3");
        assert_ne!(sandbox.run(&format!("{command} {game} --passes 3")).code, Some(2));
    }
    sandbox.vet("run", &format!("{game} --seeds 1000"));
    sandbox.ok("vet --seeds-from run.json --game klondike --draw 1").says("warning");
    sandbox.ok("export run.json --out export.json");
    sandbox.edit("export.json", "{", r#"{"redeals": 0,"#);
    sandbox.refuses("verify export.json", "\"redeals\" may bear on the verdict");
}
