//! `verify` of exports and calendars.

use serde_json::{Value, json};

use super::{boards, verify_tampered, with_files};
use crate::sandbox::Sandbox;

#[test]
fn board_ids_are_never_dealt_as_seeds() {
    let sandbox = Sandbox::new();
    sandbox.write("own.jsonl", boards(&sandbox, &[1, 2]));
    sandbox.write("other.jsonl", boards(&sandbox, &[1, 11982]));
    sandbox.vet("run", "--boards own.jsonl");
    sandbox.ok("export run.json --json --out ids.json");
    sandbox.ok("export run.json --json --cards --boards own.jsonl --out cards.json");
    for line in ["verify ids.json", "vet --seeds-from ids.json", "vet --seeds-from run.json"] {
        sandbox.refuses(line, "ids of your own boards");
    }
    sandbox.refuses("verify own.jsonl", "it holds your own boards");
    sandbox.ok("verify ids.json --boards own.jsonl").says("2 of 2 boards");
    sandbox.run("verify ids.json --boards other.jsonl").exits(1).says("2 is unwinnable");
    sandbox.ok("verify cards.json").says("2 of 2 boards");
}

#[test]
fn an_exports_dealer_and_tiers_are_checked() {
    let swapped = "export-tiers-swapped.json";
    let sandbox = with_files(&["export-names-its-dealer.json", swapped]);
    sandbox.run("verify export-names-its-dealer.json").exits(1).says("seed 11982 is unwinnable");
    sandbox
        .run(&format!("verify {swapped}"))
        .exits(1)
        .says("seed 1 is hard, but is listed as easy");
    let with_tiers = |flags, easy: &[u32], medium: &[u32], hard: &[u32]| {
        let tiers = json!({ "easy": easy, "medium": medium, "hard": hard });
        verify_tampered(&sandbox, swapped, flags, |export| export["tiers"] = tiers.clone())
    };
    with_tiers("", &[2, 5], &[3, 4], &[1, 6]).exits(0).says("6 tiers graded again");
    with_tiers("", &[], &[3, 4], &[1, 6]).exits(1).says("seed 2 is easy, but is in no tier");
    with_tiers("", &[2], &[3], &[11982]).exits(1).says("seed 11982 has a tier but is not in");
    with_tiers("", &[2], &[3], &[1, 2]).exits(1).says("seed 2 is in \"tiers\" 2 times");
    with_tiers("--tiers 2,3", &[2, 3, 4, 5], &[1], &[6]).exits(1).says("seed 6 is medium");
}

#[test]
fn an_exports_cards_solutions_and_blocklist_are_checked() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--dealer microsoft --seeds 11981-11983 --prove");
    sandbox.ok("export run.json --json --proofs run.jsonl --cards --out full.json");
    sandbox.ok("verify full.json").says("2 of 2").says("cards and solutions are checked");
    let fails = |file, fault, tamper: &dyn Fn(&mut Value)| {
        verify_tampered(&sandbox, file, "", tamper).exits(1).says(fault);
    };
    fails("full.json", "seed 11981: its cards are another deal's", &|export| {
        export["deals"][0]["columns"] = export["deals"][1]["columns"].clone()
    });
    fails("full.json", "seed 11983: its cards are missing", &|export| {
        export["deals"].as_array_mut().unwrap().pop();
    });
    fails("full.json", "seed 11983 is in \"deals\", but", &|export| {
        export["seeds"] = json!([11981])
    });
    fails("full.json", "its solution fails", &|export| export["deals"][0]["solution"] = json!([]));
    fails("full.json", "move 1 cannot be made", &|export| {
        let moves = &mut export["deals"][0]["solution"];
        moves[0]["card"] = json!(if moves[0]["card"] == "KS" { "KH" } else { "KS" });
    });

    sandbox.ok("export run.json --json --blocklist --out blocked.json");
    sandbox.ok("verify blocked.json").says("2 of 2");
    fails("blocked.json", "seed 11982 is unwinnable", &|export| export["blocked"] = json!([11981]));
    let again = sandbox.vet("again", "--seeds-from blocked.json --dealer microsoft");
    assert_eq!(again["seeds"], "11981,11983");
}

#[test]
fn an_export_is_checked_by_its_own_rules() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--game relaxed-freecell --take-back --cells 3 --seeds 1-3");
    sandbox.ok("export run.json --json --cards --proofs run.jsonl --out list.json");
    sandbox.ok("verify list.json").says("in Relaxed FreeCell (take-back on) with 3 cells");
    sandbox.refuses("verify list.json --game freecell", "names another game");
}

#[test]
fn a_game_under_anothers_name_fails() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--game relaxed-freecell --seeds 1-2");
    sandbox.ok("export run.json --json --out list.json");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 1");
    for (file, times) in [("list.json", 1), ("list.json", 2), ("calendar.json", 1), ("run.json", 1)]
    {
        sandbox
            .write("bad.json", sandbox.read(file).replacen("Relaxed FreeCell", "FreeCell", times));
        sandbox.run("verify bad.json").exits(1).says("named \"FreeCell\", but has the rules of");
    }
}

#[test]
fn a_calendars_fault_names_its_date() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--dealer microsoft --seeds 1-6 --grade");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 3 --out days.json");
    sandbox.ok("export days.json --json --cards --out export.json");
    for file in ["days.json", "export.json"] {
        sandbox.ok(&format!("verify {file}")).says("3 of 3").says("3 tiers graded again");
    }
    sandbox.ok("export days.json --json --out export.json");
    for file in ["days.json", "export.json"] {
        verify_tampered(&sandbox, file, "", |file| {
            file["days"]["2027-01-02"]["seed"] = json!(11982)
        })
        .exits(1)
        .says("2027-01-02: seed 11982 is unwinnable");
        verify_tampered(&sandbox, file, "", |file| {
            file["days"]["2027-01-01"]["tier"] = json!("easy")
        })
        .exits(1)
        .says("2027-01-01: seed 1 is hard, but is listed as easy");
    }
}

#[test]
fn no_added_key_passes_for_a_checked_claim() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--dealer microsoft --seeds 1-3 --grade");
    sandbox.ok("export run.json --json --cards --out export.json");
    assert!(!sandbox.ok("verify export.json").stderr.contains("passed over"));
    for file in ["run.json", "export.json"] {
        verify_tampered(&sandbox, file, "", |file| file["tiers"]["expert"] = json!([11982]))
            .exits(2)
            .says("unknown field `expert`");
    }
    verify_tampered(&sandbox, "export.json", "", |file| file["deals"][0]["tier"] = json!("easy"))
        .says("passed over the key \"tier\" in \"deals\"");
}
