use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const DEALS: &str = "--dealer microsoft --seeds 11978-11984 --grade";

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
    sandbox.refuses("export bad.json --format txt --tier easy --out run.json", "manifest file");
    sandbox.write("new.json", sandbox.read("run.json").replace("\"version\": 1", "\"version\": 3"));
    sandbox.refuses("verify new.json", "upgrade dealvet");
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
fn a_list_from_elsewhere_is_audited() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "hard.csv",
        "\u{feff}Hard deals;\r\nLevel;Seed\r\n1;617\r\n2;11982\r\n3;1155215\r\n4;617\r\n",
    );
    let audit = sandbox.run("verify hard.csv --dealer microsoft").exits(1);
    audit
        .says("seed 11982 is unwinnable")
        .says("seed 1155215 is unwinnable")
        .says("seed 617 is repeated");
    assert_eq!(sandbox.vet("run", "--seeds-from hard.csv")["seeds"], "617,11982,1155215");
    sandbox.pipe("[1, 2]", "verify - --dealer microsoft").exits(0);
    sandbox
        .pipe("11982", "verify - --dealer microsoft --prove-budget 9")
        .exits(3)
        .says("could not be settled");
}

#[test]
fn every_command_reads_exceptions() {
    let sandbox = Sandbox::new();
    let full = sandbox.vet("full", "--game bakers --seeds 1-30,40-50 --prove");
    let brief = sandbox.vet("brief", "--game bakers --seeds 1-30,40-50 --prove --exceptions-only");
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
            sandbox.ok(&format!("export run.json --format {format} {flag} --out list --force"));
            assert_eq!(sandbox.vet("back", "--game bakers --seeds-from list")["winnable"], *seeds);
        }
    }
    sandbox.refuses("verify list", "say so with --game");
    sandbox.ok("verify list --game bakers");
    sandbox.refuses("export back.json --format txt --tier easy", "has no tiers");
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
