//! No command loses what an old file holds.

use crate::boards;
use crate::sandbox::Sandbox;

const FILES: [&str; 3] = ["run.json", "run.stats.json", "run.jsonl"];

#[test]
fn what_a_run_would_lose_is_moved_aside_once() {
    let lost = "--seeds 11980-11984 --dealer microsoft";
    for (old, new, cause) in [
        ("--seeds 1-20", "--seeds 1-3", "has verdicts"),
        ("--seeds 1-3", "--seeds 1-3 --budget 1 --force", "has verdicts"),
        ("--seeds 1-3 --budget 1", "--seeds 2-9", "has verdicts"),
        (&format!("{lost} --prove"), &format!("{lost} --budget 1k"), "has verdicts"),
        ("--seeds 1-3 --grade", "--seeds 1-3", "has tiers"),
        ("--seeds 1-3", "--seeds 1-3 --game eight-off", "another game"),
        ("--seeds 1-3", "--seeds 1-3 --dealer microsoft", "other deals"),
        ("--boards a.jsonl", "--boards b.jsonl", "other deals"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.jsonl", boards::lines(2));
        sandbox.write("b.jsonl", boards::lines(1));
        sandbox.vet("run", old);
        let before = FILES.map(|name| sandbox.read(name));
        let again = format!("vet {new} --out run.json --details run.jsonl");
        let kept = ["run.json.1", "run.json.1.stats.json", "run.jsonl.1"];
        sandbox.ok(&again).says(cause).says(&kept[..2].join(", ")).says(kept[2]);
        assert_eq!(kept.map(|name| sandbox.read(name)), before);
        assert_eq!((sandbox.ok(&again).stderr.as_str(), sandbox.files().len()), ("", 8));
    }
}

#[test]
fn a_run_that_only_adds_leaves_no_copy() {
    let sandbox = Sandbox::new();
    for flags in ["2-3 --budget 1", "2-3", "1-5 --exceptions-only", "1-5 --grade", "1-6 --grade"] {
        sandbox.vet("run", &format!("--seeds {flags}"));
    }
    assert_eq!(sandbox.ok("vet --seeds-from run.json --grade --out run.json").stderr, "");
    assert_eq!(sandbox.files().len(), FILES.len());
}

#[test]
fn a_merge_keeps_what_it_would_lose_and_no_copy_is_written_over() {
    let sandbox = Sandbox::new();
    let (first, part) = (sandbox.vet("run", "--seeds 1-9"), sandbox.vet("part", "--seeds 1-2"));
    let merge = "merge part.json part.jsonl --out run.json --details run.jsonl";
    sandbox.ok(merge).says("run.json.1");
    assert!(!sandbox.ok(merge).stderr.contains("aside"));
    sandbox.ok("vet --seeds 5 --out run.json").says("run.json.2");
    sandbox.edit("run.json", r#""version": 1"#, r#""version": 99"#);
    sandbox.ok("vet --seeds 5 --out run.json").says("later release");
    assert_eq!([sandbox.json("run.json.1"), sandbox.json("run.json.2")], [first, part]);
    sandbox.ok("verify run.json.1 --proofs run.jsonl.1");
}

#[test]
fn details_are_kept_unless_the_new_ones_say_as_much() {
    let sandbox = Sandbox::new();
    for (name, seeds) in [("a", "1-2"), ("b", "3-4"), ("big", "1-9"), ("small", "2-3")] {
        sandbox.vet(name, &format!("--seeds {seeds}"));
    }
    sandbox.ok("merge a.jsonl b.jsonl --out big.jsonl").says("big.jsonl.1");
    assert_eq!(sandbox.lines("big.jsonl.1").len(), 9);
    assert!(!sandbox.ok("merge a.jsonl b.jsonl --out small.jsonl").stderr.contains("aside"));
    sandbox.ok("vet --seeds 1-9 --game eight-off --out c.json --details a.jsonl").says("a.jsonl.1");

    let rerun = "vet --seeds 3-4 --out b.json --details b.jsonl";
    sandbox.edit("b.jsonl", r#""verdict""#, r#""note":"a good one","verdict""#);
    sandbox.ok(rerun).says("b.jsonl.1");
    assert_eq!(sandbox.ok(&format!("{rerun} --short")).stderr, "");
    sandbox.ok(rerun).says("b.jsonl.2");
}

#[test]
fn every_output_keeps_the_file_that_it_replaces_even_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.jsonl", boards::lines(2));
    sandbox.write("board.txt", sandbox.ok("deal 1 --dealer microsoft").stdout);
    sandbox.write("list.txt", "2\n");
    sandbox.write("game.json", sandbox.ok("game bakers").stdout);
    sandbox.write("strategy.json", sandbox.ok("strategy dfs").stdout);
    sandbox.vet("own", "--boards boards.jsonl");
    sandbox.vet("run", "--seeds 1-3");
    for (command, old) in [
        ("vet --boards boards.jsonl --details", "boards.jsonl"),
        ("vet --seeds-from list.txt --out", "list.txt"),
        ("vet --seeds 1 --game game.json --stats", "game.json"),
        ("identify 1 --board board.txt --out", "game.json"),
        ("compare tuned dfs --seeds 1 --details", "run.jsonl"),
        ("compare tuned dfs --seeds 1 --chart", "strategy.json"),
        ("page own.json --boards boards.jsonl --out", "own.json"),
        ("export run.json --format txt --out", "run.jsonl"),
        ("export run.json --out", "own.stats.json"),
        ("calendar run.json --from 2027-01-01 --days 1 --out", "board.txt"),
        ("merge own.json own.jsonl --details all.jsonl --out", "own.jsonl"),
    ] {
        let (before, kept) = (sandbox.read(old), format!("{old}.1"));
        sandbox.ok(&format!("{command} ./{old} --force")).says(&kept);
        assert_eq!(sandbox.read(&kept), before);
        std::fs::rename(sandbox.path(&kept), sandbox.path(old)).unwrap();
    }
}

#[test]
fn what_is_made_from_a_manifest_leaves_no_copy() {
    let sandbox = Sandbox::new();
    for seeds in ["1-2", "1-3"] {
        sandbox.vet("run", &format!("--seeds {seeds}"));
        for command in ["export --out a.js", "export --out a.txt", "page --out a.html"] {
            sandbox.ok(&format!("{command} run.json"));
        }
    }
    assert_eq!(sandbox.files().len(), FILES.len() + 3);
}
