//! The promises to the first release: its programs run, and its files open.
//!
//! That release wrote everything in `tests/data/released/`, which never changes. Its
//! `program.rs` is a test of its own, `released-program`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, project};

/// What wrote `killed.json.checkpoint`, but for its `--seeds 1-20000`. It holds 1,615 deals.
const KILLED: &str = "--game bakers --dealer microsoft --prove --exceptions-only";
/// What wrote `slow.json.checkpoint`, but for its `--seeds 1-100000`. It holds 50 deals.
const SLOW: &str = "vet --cells 1 --budget 20k --out slow.json --details slow.jsonl --resume";

fn released() -> Sandbox {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(project("tests/data/released")).unwrap() {
        let file = file.unwrap();
        sandbox.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    sandbox
}

/// So that a run ends soon after the deals that its checkpoint holds.
fn shorten(sandbox: &Sandbox, checkpoint: &str, seeds: &str, fewer: &str) {
    sandbox.edit(checkpoint, &format!("\"{seeds}\""), &format!("\"{fewer}\""));
}

#[test]
fn every_flag_is_still_there() {
    let sandbox = released();
    let flags = sandbox.read("flags.txt");
    assert_eq!(flags.lines().count(), 13);
    for (command, flags) in flags.lines().map(|line| line.split_once(' ').unwrap()) {
        let help = sandbox.ok(&format!("{command} --help")).stdout;
        let offered: Vec<&str> = help
            .lines()
            .filter(|line| line.trim_start().starts_with('-'))
            .filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")))
            .collect();
        for flag in flags.split(' ') {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn every_manifest_opens_whole_and_its_proofs_replay() {
    let sandbox = released();
    for name in ["bakers", "design", "exceptions", "graded", "own", "seahaven", "shard-1"] {
        let (text, mut again) = (sandbox.read(&format!("{name}.json")), Vec::new());
        dealvet::Manifest::read_json(text.as_bytes()).unwrap().write_json(&mut again).unwrap();
        assert_eq!(String::from_utf8(again).unwrap(), text);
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
