//! Every file that a release wrote still opens whole.
//!
//! They are in `tests/data/released/`, under the commit that wrote them, and never change.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, project};

/// What wrote `killed.json.checkpoint`, but for its `--seeds 1-20000`. It holds 1,615 deals.
const KILLED: &str = "--game bakers --dealer microsoft --prove --exceptions-only";
/// What wrote `slow.json.checkpoint`, but for its `--seeds 1-100000`. It holds 50 deals.
const SLOW: &str = "vet --cells 1 --budget 20k --out slow.json --details slow.jsonl --resume";

fn released() -> Sandbox {
    files_of("5c923b9")
}

fn files_of(commit: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(project("tests/data/released").join(commit)).unwrap() {
        let file = file.unwrap();
        sandbox.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    sandbox
}

/// So that a run ends soon after the deals that its checkpoint holds.
fn shorten(sandbox: &Sandbox, checkpoint: &str, seeds: &str, fewer: &str) {
    sandbox.edit(checkpoint, &format!("\"{seeds}\""), &format!("\"{fewer}\""));
}

fn assert_opens_whole(sandbox: &Sandbox, name: &str) {
    let (text, mut again) = (sandbox.read(&format!("{name}.json")), Vec::new());
    dealvet::Manifest::read_json(text.as_bytes()).unwrap().write_json(&mut again).unwrap();
    assert_eq!(String::from_utf8(again).unwrap(), text);
}

#[test]
fn the_second_releases_manifests_open_whole_with_their_companions() {
    let sandbox = files_of("1be0de0");
    for (name, flags) in
        [("castle", ""), ("graded", ""), ("rules", ""), ("own", "--boards boards.jsonl")]
    {
        assert_opens_whole(&sandbox, name);
        sandbox.ok(&format!("verify {name}.json --proofs {name}.jsonl {flags}"));
    }
    sandbox.ok("page rules.json --stats rules.stats.json --deals 1 --out page.html");
    assert_eq!(sandbox.ok("game game.json").stdout, sandbox.read("game.json"));
    sandbox.ok("compare results:compared.jsonl tuned --seeds 1-3").says("tuned");
    sandbox.ok("compare tuned --seeds 1 --details compared.jsonl");
    sandbox.ok("vet --seeds 1 --details graded.jsonl");
}

#[test]
fn the_second_releases_exports_and_calendars_are_made_again_to_the_byte() {
    let sandbox = files_of("1be0de0");
    for (name, flags) in [
        ("export", "castle.json --proofs castle.jsonl"),
        ("blocklist", "castle.json --blocklist"),
        ("calendar-export", "calendar.json --cards"),
    ] {
        sandbox.ok(&format!("verify {name}.json"));
        assert_eq!(
            sandbox.ok(&format!("export {flags}")).stdout,
            sandbox.read(&format!("{name}.json"))
        );
    }
    sandbox.ok("verify calendar.json");
    sandbox.ok("verify own-calendar.json");
    let published = sandbox.json("own-calendar.json")["days"].clone();
    let days = published.as_object().unwrap().len();
    let again =
        format!("calendar own.json --boards boards.jsonl --from 2027-01-01 --days {days} --out -");
    assert_eq!(sandbox.ok(&again).json()["days"], published);
}

/// A sealed checkpoint cannot be shortened, so the run is ended once it has said how it starts.
fn assert_resumes(commit: &str, flags: &str, deals: u64) {
    let sandbox = files_of(commit);
    let line = format!("vet {flags} --exceptions-only --out killed.json --resume --jobs 1");
    let mut run = sandbox.command(&line).spawn().unwrap();
    let said = BufReader::new(run.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    run.kill().and_then(|()| run.wait()).unwrap();
    assert!(said.contains(&format!("Resuming after {deals} deals")), "{said}");
}

#[test]
fn sealed_checkpoints_resume() {
    let bakers = "--game bakers --dealer microsoft --take-back --budget 2k --seeds 1-20000";
    assert_resumes("1be0de0", bakers, 2608);
    assert_resumes("d69ce46", "--game klondike --draw 1 --seeds 1-8000", 676);
}

/// To verify `own.json` is to work out the fingerprints of its boards again.
#[test]
fn the_third_releases_manifests_open_whole_with_their_companions() {
    let sandbox = files_of("d69ce46");
    for name in ["design", "graded", "klondike", "shuffle", "own"] {
        assert_opens_whole(&sandbox, name);
        let boards = if name == "own" { "--boards boards.jsonl" } else { "" };
        sandbox.ok(&format!("verify {name}.json --proofs {name}.jsonl {boards}"));
    }
    for (name, flags) in [
        ("own", "--game klondike --draw 1 --boards boards.jsonl"),
        ("shuffle", "--game game.json --seeds 1-10"),
        ("graded", "--game klondike --draw 1 --dealer pysolfc --seeds 1-20 --grade"),
    ] {
        let again = sandbox.vet("again", &format!("{flags} --prove"));
        let released = sandbox.json(&format!("{name}.json"));
        for key in ["game", "dealer", "boards", "checksums", "winnable", "unwinnable", "tiers"] {
            assert_eq!(again[key], released[key], "{key} of {name}");
        }
    }
    let run = sandbox.vet("run", "--game klondike --draw 3 --seeds 1 --strategy strategy.json");
    assert_eq!(run["search"]["stages"], sandbox.json("strategy.json")["stages"]);
}

#[test]
fn the_third_releases_exports_and_calendar_are_made_again_to_the_byte() {
    let sandbox = files_of("d69ce46");
    let start = "calendar --game game.json --from 2027-01-04 --days 7 --shuffle 7 \
        --week easy,easy,medium,medium,medium,hard,hard --out -";
    for (name, line) in [
        ("export.json", "export graded.json --proofs graded.jsonl"),
        ("calendar-export.json", "export calendar.json --cards"),
        ("calendar.json", start),
    ] {
        sandbox.ok(&format!("verify {name}"));
        assert_eq!(sandbox.ok(line).stdout, sandbox.read(name));
    }
    sandbox.ok("calendar --days 1").says("It has 8");
}

#[test]
fn every_manifest_opens_whole_and_its_proofs_replay() {
    let sandbox = released();
    for name in ["bakers", "design", "exceptions", "graded", "own", "seahaven", "shard-1"] {
        assert_opens_whole(&sandbox, name);
    }
    for name in ["bakers", "design", "graded", "seahaven"] {
        sandbox.ok(&format!("verify {name}.json --proofs {name}.jsonl"));
    }
    sandbox.ok("verify own.json --proofs own.jsonl --boards boards.jsonl");
    sandbox.ok("verify exceptions.json");
}

#[test]
fn stats_an_export_and_a_strategy_open() {
    let sandbox = released();
    sandbox.ok("page bakers.json --stats bakers.stats.json --deals 1 --out page.html");
    sandbox.ok("verify export.json");
    let manifest = sandbox.vet("run", "--game bakers --seeds 1-3 --strategy strategy.json");
    assert_eq!(manifest["stats"]["deals"], 3);
    let stages = sandbox.json("strategy.json")["stages"].as_array().unwrap().len();
    assert_eq!(manifest["search"]["stages"].as_array().unwrap().len(), stages);
}

#[test]
fn shards_merge_with_their_stats() {
    let sandbox = released();
    sandbox.ok("merge shard-2.json shard-1.json --out all.json");
    let whole = sandbox.json("all.json");
    assert_eq!(whole["winnable"], json!(Vec::from_iter(1..=20)));
    assert_eq!(whole["search"]["revision"], 1);
    assert_eq!(sandbox.json("all.stats.json")["max_positions"], 70);
}

fn resume_killed(sandbox: &Sandbox, seeds: &str) -> Value {
    let ran = sandbox.ok(&format!("vet {KILLED} --seeds {seeds} --out killed.json --resume"));
    let manifest = sandbox.json("killed.json");
    let is_mixed = manifest["search"]["revision"].as_u64().unwrap() > 1;
    assert_eq!(ran.says("Resuming after 1615 deals").stderr.contains("mixed"), is_mixed);
    assert_eq!(manifest["search"]["resumed_from_revision"] == 1, is_mixed);
    dealvet::Manifest::read_json(sandbox.read("killed.json").as_bytes()).unwrap();
    assert_eq!(manifest["unwinnable"].as_array().unwrap()[..4], [10, 14, 22, 23]);
    manifest
}

#[test]
fn a_checkpoint_resumes_with_its_verdicts() {
    let sandbox = released();
    shorten(&sandbox, "killed.json.checkpoint", "1-20000", "1-1630");
    assert_eq!(resume_killed(&sandbox, "1-1630")["stats"]["deals"], 1630);
}

#[test]
#[ignore = "it vets 20,000 deals twice"]
fn a_checkpoint_resumes_to_the_verdicts_of_a_fresh_run() {
    let sandbox = released();
    let resumed = resume_killed(&sandbox, "1-20000");
    sandbox.ok(&format!("vet {KILLED} --seeds 1-20000 --out fresh.json"));
    assert_eq!(resumed["unwinnable"], sandbox.json("fresh.json")["unwinnable"]);
    assert_eq!(resumed["unproved"], json!([]));
}

#[test]
fn a_checkpoint_resumes_with_its_details() {
    let sandbox = released();
    let kept = sandbox.read("slow.jsonl.partial");
    shorten(&sandbox, "slow.json.checkpoint", "1-100000", "1-52");
    sandbox.ok(&format!("{SLOW} --seeds 1-52")).says("Resuming after 50 deals");
    assert!(sandbox.read("slow.jsonl").starts_with(&kept));
    sandbox.ok("verify slow.json --proofs slow.jsonl");
}

#[test]
fn a_checkpoint_with_no_checksums_must_still_add_up() {
    for (file, sound, damaged) in [
        ("slow.json.checkpoint", "[[1,3,5,", "[[1,2,5,"),
        ("slow.jsonl.partial", r#"{"seed":3,"#, r#"{"seed":2,"#),
    ] {
        let sandbox = released();
        shorten(&sandbox, "slow.json.checkpoint", "1-100000", "1-52");
        sandbox.edit(file, sound, damaged);
        sandbox.ok(&format!("{SLOW} --seeds 1-52")).says(&format!("{file} is damaged"));
        sandbox.ok("verify slow.json --proofs slow.jsonl");
    }
}

#[test]
fn a_verdict_on_the_misdealt_pysolfc_seed_is_not_kept() {
    let run = "vet --dealer pysolfc --seeds 31999-99999 --cells 1 --budget 20k --out pysolfc.json";
    released()
        .refuses(&format!("{run} --resume"), "seed 32000, whose deal has since been corrected");
}
