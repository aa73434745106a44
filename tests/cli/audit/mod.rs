//! `verify` of manifests.

mod exports;

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

const DEALS: &str = "--dealer microsoft --seeds 11978-11984 --grade";

/// A sandbox with these files from `tests/data/cases`.
fn with_files(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    names.iter().for_each(|name| sandbox.copy(&format!("tests/data/cases/verify-{name}"), name));
    sandbox
}

/// Verifies a copy of `file` that `tamper` has changed.
fn verify_tampered(sandbox: &Sandbox, file: &str, flags: &str, tamper: impl Fn(&mut Value)) -> Ran {
    let mut json = sandbox.json(file);
    tamper(&mut json);
    sandbox.write("bad.json", json.to_string());
    sandbox.run(&format!("verify bad.json {flags}"))
}

/// The deals of these Microsoft seeds as boards, with the ids 1, 2, 3 and so on.
fn boards(sandbox: &Sandbox, seeds: &[u32]) -> String {
    let board = |(seed, id): (&u32, u32)| {
        let deal = sandbox.ok(&format!("deal {seed} --dealer microsoft --json")).json();
        format!("{}\n", json!({ "id": id, "columns": deal["columns"] }))
    };
    seeds.iter().zip(1..).map(board).collect()
}

#[test]
fn a_tampered_manifest_fails() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", DEALS);
    sandbox.ok("verify run.json").says("7 of 7 verdicts proved again for FreeCell");
    let fails = |fault: &str, tamper: &dyn Fn(&mut Value)| {
        let mut manifest = manifest.clone();
        tamper(&mut manifest);
        sandbox.write("bad.json", manifest.to_string());
        sandbox.run("verify bad.json").exits(1).says(fault);
        sandbox.run("verify bad.json --proofs run.jsonl").exits(1);
    };
    fails("proved is 7", &|manifest| manifest["stats"]["proved"] = json!(7));
    fails("median_positions", &|manifest| manifest["stats"]["median_positions"] = json!(1));
    fails("histogram", &|manifest| manifest["positions_histogram"][0][1] = json!(9));
    fails("seed 5 has a verdict but is not in", &|manifest| manifest["winnable"][0] = json!(5));
    fails("seed 11979 is repeated", &|manifest| manifest["winnable"][0] = json!(11979));
    fails("out of order", &|manifest| manifest["winnable"].as_array_mut().unwrap().swap(0, 1));
    fails("seed 11985 is in \"seeds\" but has no verdict", &|manifest| {
        manifest["seeds"] = json!("11978-11985")
    });
    fails("sample", &|manifest| manifest["dealer"]["name"] = json!("pcg"));
    fails("not winnable", &|manifest| manifest["tiers"]["easy"] = json!([11982]));
    fails("but is listed as easy", &|manifest| {
        manifest["tiers"] = json!({ "easy": manifest["winnable"], "medium": [], "hard": [] })
    });
    fails("seed 11982 is unwinnable, but is listed as winnable", &|manifest| {
        manifest["winnable"] = json!([11978, 11979, 11980, 11982, 11983, 11984]);
        manifest["unwinnable"] = json!([11981]);
        manifest["tiers"] = json!({ "easy": [], "medium": [], "hard": [] });
    });
    fails("is in no tier", &|manifest| manifest["tiers"]["medium"] = json!([]));
    fails("has more than its first 1", &|manifest| manifest["grading"]["first"] = json!(1));
    fails("a rule that version 1 lacks", &|manifest| manifest["game"]["take_back"] = json!(true));
    fails("has the rules of \"FreeCell (empty kings-only)\"", &|manifest| {
        manifest["game"]["empty_column"] = json!("kings-only");
        manifest["search"]["revision"] = json!(2);
    });
    sandbox.refuses("verify run.json --cells 3", "names another game");
    sandbox.refuses("verify run.json --dealer pcg", "names another dealer");
    sandbox
        .write("new.json", sandbox.read("run.json").replace("\"version\": 1", "\"version\": 99"));
    sandbox.refuses("verify new.json", "upgrade dealvet");
}

#[test]
fn no_form_passes_a_claim_that_its_own_evidence_leaves_out() {
    let sandbox = Sandbox::new();
    for (name, flags) in [("won", "--seeds 11981"), ("graded", "--seeds 1 --grade")] {
        sandbox.vet(name, &format!("--dealer microsoft {flags}"));
    }
    sandbox.write("bad.json", sandbox.read("won.json").replace("11981", "11982"));
    sandbox.run("verify bad.json --plain").exits(1).says("11982 is unwinnable, but is listed");

    sandbox.vet("lost", "--dealer microsoft --seeds 11982 --prove");
    for ending in ["json", "jsonl"] {
        let lost = sandbox.read(&format!("lost.{ending}"));
        sandbox.write(&format!("bad.{ending}"), lost.replace("11982", "11981"));
    }
    sandbox.run("verify bad.json --proofs bad.jsonl").exits(1).says("11981 is winnable, but");

    sandbox.edit("graded.jsonl", "hard", "easy");
    for form in ["--plain", "--proofs graded.jsonl"] {
        let tiers = json!({ "easy": [1], "medium": [], "hard": [] });
        verify_tampered(&sandbox, "graded.json", form, |file| file["tiers"] = tiers.clone())
            .exits(1)
            .says("seed 1 is hard, but is listed as easy");
    }
}

#[test]
fn a_wrong_checksum_is_a_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("own.jsonl", boards(&sandbox, &[1, 2]));
    sandbox.vet("run", "--boards own.jsonl");
    verify_tampered(&sandbox, "run.json", "--boards own.jsonl", |file| {
        file["checksums"][1] = json!(7)
    })
    .exits(1)
    .says("not the boards");
}

#[test]
fn a_tampered_proof_fails() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-5");
    sandbox.ok("verify run.json --proofs run.jsonl").says("5 of 5 stored proofs replayed");
    let proofs = sandbox.read("run.jsonl");
    for (bad, fault) in [
        (
            proofs.replacen("\"moves\":\"", "\"moves\":\"1a 1a ", 1),
            "seed 1: its proof fails: move 2",
        ),
        (
            proofs.replacen("\"moves\":\"", "\"moves\":\"12v1 ", 1),
            "its proof fails: move 1 (12) is illegal",
        ),
        (proofs.replacen("h\"}", "a\"}", 1), "not won"),
        (proofs.split_once('\n').unwrap().1.to_owned(), "seed 1: its proof is missing"),
    ] {
        sandbox.write("bad.jsonl", bad);
        sandbox.run("verify run.json --proofs bad.jsonl").exits(1).says(fault);
    }
}

#[test]
fn every_command_reads_exceptions() {
    let sandbox = Sandbox::new();
    let full = sandbox.vet("full", "--game bakers --seeds 1-30,40-50 --prove");
    let brief = sandbox.vet("brief", "--game bakers --seeds 1-30,40-50 --prove --exceptions-only");
    assert!(full["stats"].is_object() && full["winnable"].is_array());
    assert_eq!(
        (&brief["format"], brief.get("winnable"), &brief["stats"]),
        (&json!("dealvet-exceptions"), None, &full["stats"])
    );
    sandbox.ok("verify brief.json");
    sandbox.ok("verify brief.json --proofs brief.jsonl");
    sandbox.ok("page brief.json --deals 2");
    assert_eq!(sandbox.ok("export brief.json --json").json()["seeds"], full["winnable"]);
    assert_eq!(
        sandbox.vet("again", "--seeds-from brief.json --game bakers")["winnable"],
        full["winnable"]
    );
}

#[test]
fn exported_lists_read_back() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", "--game bakers --grade --want 2");
    for format in ["txt", "csv", "json"] {
        for (flag, seeds) in
            [("", &manifest["winnable"]), ("--tier hard", &manifest["tiers"]["hard"])]
        {
            assert!(seeds[0].is_u64());
            sandbox.ok(&format!("export run.json --format {format} {flag} --out list --force"));
            assert_eq!(sandbox.vet("back", "--game bakers --seeds-from list")["winnable"], *seeds);
        }
    }
    sandbox.refuses("verify list", "pass --game bakers");
    sandbox.refuses("verify list --game bakers --cells 3", "pass --cells 4");
    sandbox.ok("verify list --game bakers");
    sandbox.refuses("export back.json --format txt --tier easy", "has no tiers");
}

#[test]
fn a_released_manifest_is_checked_for_all_that_it_claims() {
    let sandbox = with_files(&[
        "rules-edited.json",
        "tiers-emptied.json",
        "proofs-line-deleted.json",
        "proofs-line-deleted.jsonl",
    ]);
    // The first release gave a design's manifest such a name, so it is no fault.
    sandbox
        .ok("verify rules-edited.json")
        .says("warning: its game is named \"FreeCell\", but has the rules of")
        .says("proved again for FreeCell (build any-suit) with 4 cells");
    sandbox.ok("export rules-edited.json --json --out export.json");
    sandbox.ok("calendar rules-edited.json --from 2027-01-01 --days 1");
    for file in ["export.json", "calendar.json"] {
        sandbox.ok(&format!("verify {file}"));
    }
    sandbox.run("verify tiers-emptied.json").exits(1).says("seed 2 is easy, but is in no tier");
    sandbox
        .run("verify proofs-line-deleted.json --proofs proofs-line-deleted.jsonl")
        .exits(1)
        .says("seed 11982: its proof is missing");
}

#[test]
fn a_tier_that_the_run_left_open_or_did_not_want_is_no_fault() {
    let sandbox = Sandbox::new();
    for flags in ["--seeds 1-30 --prove-budget 1", "--want 1"] {
        let manifest = sandbox.vet("run", &format!("--grade {flags}"));
        let length = |list: &Value| list.as_array().unwrap().len();
        let graded: usize = manifest["tiers"].as_object().unwrap().values().map(length).sum();
        assert!(graded < length(&manifest["winnable"]), "{flags}");
        sandbox.ok("verify run.json").says(&format!("{graded} tiers graded again"));
        sandbox.ok("verify run.json --proofs run.jsonl");
    }
}

#[test]
fn another_game_or_dealer_is_pointed_out() {
    let sandbox = with_files(&["seeds-from-another-game.json", "replaces-another-game.json"]);
    let vet = "vet --seeds-from seeds-from-another-game.json";
    sandbox.ok(vet).says("another game: \"Baker's Game with 4 cells\", not");
    sandbox.ok(&format!("{vet} --game bakers --dealer microsoft")).says("the pcg dealer's seeds");
    let replace = "vet --game bakers --seeds 1-5 --out replaces-another-game.json";
    sandbox.ok(replace).says("FreeCell");
}

#[test]
fn boards_added_after_a_whole_run_are_a_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("two.jsonl", boards(&sandbox, &[1, 2]));
    sandbox.write("three.jsonl", boards(&sandbox, &[1, 2, 3]));
    let more = "there are more boards than the 2";
    for (flags, want, exit) in
        [("", json!(null), 1), ("--want 9", json!(9), 1), ("--want 2", json!(2), 0)]
    {
        sandbox.run(&format!("vet --boards two.jsonl {flags} --out run.json --details run.jsonl"));
        assert_eq!(sandbox.json("run.json").get("want"), Some(&want));
        sandbox.ok("verify run.json --boards two.jsonl");
        for mode in ["", "--plain", "--proofs run.jsonl"] {
            let audit = sandbox.run(&format!("verify run.json --boards three.jsonl {mode}"));
            assert_eq!(audit.exits(exit).stdout.contains(more), exit == 1, "{flags} {mode}");
        }
    }
    let as_released = |manifest: &mut Value| drop(manifest.as_object_mut().unwrap().remove("want"));
    verify_tampered(&sandbox, "run.json", "--boards three.jsonl", as_released)
        .exits(0)
        .says(&format!("warning: {more}"));
    assert_eq!(sandbox.vet("seeds", "--want 2").get("want"), None);
}

#[test]
fn the_plain_search_gives_a_second_opinion() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", "--game seahaven --seeds 1-20 --prove");
    let lost = manifest["stats"]["unwinnable"].as_u64().filter(|&lost| lost > 0).unwrap();
    sandbox
        .ok("verify run.json --plain")
        .says(&format!("{lost} of {lost} refutations confirmed by the plain search"))
        .says("0 too large");
    sandbox.ok("verify run.json --plain --memory 100M");
    let open = sandbox.run("verify run.json --plain --prove-budget 1 --json").exits(3).json();
    assert!(open["too_large"].as_u64().unwrap() > 0);

    sandbox.vet("won", "--game seahaven --cells 8 --seeds 1");
    let as_lost = |manifest: &mut Value| {
        (manifest["winnable"], manifest["unwinnable"]) = (json!([]), json!([1]));
        (manifest["stats"]["proved"], manifest["stats"]["unwinnable"]) = (json!(0), json!(1));
    };
    verify_tampered(&sandbox, "won.json", "--plain", as_lost).exits(70).says("plain search won it");
    sandbox.pipe("1", "verify - --plain").exits(2).says("go with a manifest");
}

#[test]
fn a_markdown_report_keeps_a_users_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a_b.txt", "<img src=x> *[hi](y)*: 11982\n617");
    let verify = "verify a_b.txt --dealer microsoft --game freecell --format markdown";
    let report = sandbox.run(verify).exits(1).stdout;
    assert!(report.starts_with("### Failed: a\\_b.txt\n\n1 fault; 1 of 2"), "{report}");
    assert!(report.contains("\n- seed 11982 is unwinnable") && report.contains("img"), "{report}");
    assert!(!report.contains("<img") && !report.contains("[hi]"), "{report}");
}

/// Files that released versions wrote. Add to these, and never change one.
#[test]
fn stored_files_still_open() {
    let sandbox = Sandbox::new();
    for name in ["graded.json", "graded.jsonl", "exceptions.json", "strategy.json"] {
        sandbox.copy(&format!("tests/data/version-1/{name}"), name);
    }
    sandbox.ok("verify graded.json --proofs graded.jsonl");
    sandbox.ok("verify exceptions.json");
    sandbox.ok("solve 1 --strategy strategy.json");
}

#[test]
fn whatever_a_line_of_the_proofs_says_of_its_deal_is_checked() {
    let sandbox = Sandbox::new();
    sandbox.vet("open", "--dealer microsoft --seeds 1,11982 --grade");
    sandbox.vet("blind", "--game klondike --draw 3 --seeds 1000 --grade");
    sandbox.vet("bare", "--seeds 1");
    for (run, line, key, value, fault) in [
        ("blind", 0, "blind_wins", json!(0.123), "misstate its grade"),
        ("open", 0, "fewest_cells", json!(4), "misstate its grade"),
        ("open", 0, "fewest_cells", json!(2), "misstate its grade"),
        ("open", 0, "blind_wins", json!(0.5), "misstate its grade"),
        ("open", 0, "length", json!(3), "not 3"),
        ("open", 1, "moves", json!("1a"), "give it a solution"),
        ("bare", 0, "fewest_cells", json!(1), "has no tiers"),
    ] {
        let mut lines = sandbox.lines(&format!("{run}.jsonl"));
        lines[line][key] = value;
        sandbox.write("bad.jsonl", String::from_iter(lines.iter().map(|it| format!("{it}\n"))));
        sandbox.run(&format!("verify {run}.json --proofs bad.jsonl")).exits(1).says(fault);
    }
    let (line, verify) = (sandbox.read("bare.jsonl"), "verify bare.json --proofs -");
    sandbox.pipe(&line.repeat(2), verify).exits(1).says("more than one line");
    sandbox
        .pipe(&(line.clone() + &line.replace(":1,", ":2,")), verify)
        .exits(0)
        .says("not checked");
}

#[test]
fn every_family_is_verified_merged_and_compared() {
    for game in
        ["golf --ranks wrap", "tripeaks", "pyramid --passes 3 --win pyramid", "spider --suits 1"]
    {
        let (sandbox, deals) = (Sandbox::new(), format!("--game {game} --seeds 1-2"));
        sandbox.vet("run", &deals);
        (1..=2).for_each(|part| {
            drop(sandbox.vet(&format!("s{part}"), &format!("{deals} --shard {part}/2")))
        });
        sandbox.ok("merge s1.json s2.json s1.jsonl s2.jsonl --out all.json --details all.jsonl");
        sandbox.assert_same_run("run", "all");
        sandbox.ok("diff run.json all.json");
        sandbox.ok("verify run.json --proofs run.jsonl");
        sandbox.write("boards", sandbox.ok(&format!("deal {deals} --format jsonl")).stdout);
        let compare =
            format!("compare results:run.jsonl tuned {deals} --boards boards --fail-on-loss");
        assert_eq!(sandbox.ok(&format!("{compare} --json")).json()["rows"][0]["unchecked"], 0);
    }
}
