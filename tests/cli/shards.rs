use crate::boards;
use crate::sandbox::Sandbox;

fn names(order: &[u32], extension: &str) -> String {
    order.iter().map(|index| format!("s{index}.{extension} ")).collect()
}

#[test]
fn seven_shards_in_any_order_equal_one_run() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.jsonl", boards::lines(30));
    for flags in [
        "--game bakers --seeds 1-40,100-130 --prove",
        "--game seahaven --seeds 1-20 --grade --short-budget 1k --exceptions-only",
        "--boards boards.jsonl",
        "--seeds 1-3",
    ] {
        sandbox.vet("whole", flags);
        for index in 1..=7 {
            sandbox.vet(&format!("s{index}"), &format!("{flags} --shard {index}/7"));
        }
        sandbox.ok(if flags.contains("boards") {
            "verify s3.json --boards boards.jsonl"
        } else {
            "verify s3.json"
        });
        for order in [[1, 2, 3, 4, 5, 6, 7], [7, 6, 5, 4, 3, 2, 1], [4, 1, 7, 3, 6, 2, 5]] {
            let inputs = names(&order, "jsonl") + &names(&order, "json");
            sandbox.ok(&format!(
                "merge {inputs} s1.stats.json --out merged.json --details merged.jsonl"
            ));
            sandbox.assert_same_run("whole", "merged");
        }
    }
}

#[test]
fn ranges_that_meet_and_details_alone_merge_too() {
    let sandbox = Sandbox::new();
    for (name, seeds) in
        [("whole", "1-30"), ("a", "1-10"), ("b", "11-30"), ("c", "32-40"), ("d", "10-12")]
    {
        sandbox.vet(name, &format!("--seeds {seeds}"));
    }
    sandbox.ok("merge b.json a.json --out merged.json");
    sandbox.ok("merge b.jsonl a.jsonl --out merged.jsonl");
    sandbox.assert_same_run("whole", "merged");
    for extension in ["json", "jsonl"] {
        sandbox.refuses(
            &format!("merge b.{extension} c.{extension} --out out"),
            "seeds 31 are missing",
        );
        sandbox
            .refuses(&format!("merge a.{extension} d.{extension} --out out"), "overlap at seed 10");
    }
}

#[test]
fn gaps_overlaps_and_other_settings_are_named() {
    let sandbox = Sandbox::new();
    for (name, flags) in
        [("s1", "1/3"), ("s2", "2/3"), ("s3", "3/3"), ("other", "3/3 --budget 999")]
    {
        sandbox.vet(name, &format!("--seeds 1-30 --shard {flags}"));
    }
    sandbox.refuses("merge s1.json s3.json --out all.json", "shard 2 of 3 is missing");
    sandbox.refuses("merge s1.json s2.json s2.json s3.json --out all.json", "both are shard 2/3");
    sandbox.refuses(
        "merge s1.json s2.json other.json --out all.json",
        "search.budget is 120000 in one and 999",
    );
    let all = "merge s1.json s2.json s3.json --out all.json --details all.jsonl";
    sandbox.refuses(&format!("{all} s1.jsonl s3.jsonl"), "details of s2.json are missing");
    sandbox.vet("other", "--seeds 21-30 --dealer microsoft");
    sandbox.refuses(&format!("{all} s1.jsonl s2.jsonl other.jsonl"), "not from the run of s3.json");
    assert!(!sandbox.path("all.json").exists());
}

#[test]
fn a_shard_resumed_from_an_older_search_marks_the_whole_run() {
    let sandbox = Sandbox::new();
    sandbox.vet("s1", "--seeds 1-4 --shard 1/2");
    sandbox.vet("s2", "--seeds 1-4 --shard 2/2");
    sandbox.edit("s2.json", r#""strategy":"#, r#""resumed_from_revision":1,"strategy":"#);
    sandbox.ok("merge s1.json s2.json --out all.json").says("mixed");
    assert_eq!(sandbox.json("all.json")["search"]["resumed_from_revision"], 1);
}

#[test]
fn a_manifest_has_its_own_familys_search_revision() {
    let sandbox = Sandbox::new();
    let version = sandbox.ok("--version").stdout;
    for (family, game) in [("open", "bakers"), ("klondike", "klondike --draw 1")] {
        let manifest = sandbox.vet(family, &format!("--game {game} --seeds 1"));
        assert!(version.contains(&format!("{family} {}", manifest["search"]["revision"])));
    }
}
