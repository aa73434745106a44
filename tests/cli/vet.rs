use dealvet::{Dealer, Error, Game, Settings, Vetting};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn the_main_job_writes_a_manifest_and_its_stats() {
    let sandbox = Sandbox::new();
    sandbox
        .ok("vet")
        .says("pcg seeds 1-1000")
        .says("median")
        .says("Wall time")
        .says("does not mean unwinnable");
    assert_eq!(sandbox.files(), ["winnable.json", "winnable.stats.json"]);
    let (manifest, stats) = (sandbox.json("winnable.json"), sandbox.json("winnable.stats.json"));
    assert_eq!(manifest["winnable"], json!((1..=1000).collect::<Vec<_>>()));
    let sample = manifest["dealer"]["sample"]["columns"].as_array().unwrap();
    assert_eq!(json!(sample), sandbox.ok("deal 1 --json").json()["columns"]);
    assert_eq!(stats["median_positions"], manifest["stats"]["median_positions"].as_u64().unwrap());
    assert!(stats["wall_seconds"].is_f64());
    assert_eq!(sandbox.ok("vet --out -").stdout, sandbox.read("winnable.json"));
}

#[test]
fn threads_and_memory_change_no_byte() {
    let sandbox = Sandbox::new();
    for flags in [
        "--seeds 1-3000",
        "--game bakers --want 150 --prove --prove-budget 1m",
        "--grade --want 3 --prove-budget 2m",
    ] {
        sandbox.vet("one", &format!("{flags} --jobs 1"));
        for machine in ["--jobs 2", "--jobs 7", "--jobs 7 --memory 200M"] {
            sandbox.vet("many", &format!("{flags} {machine}"));
            sandbox.assert_same_run("one", "many");
        }
    }
}

#[test]
fn the_library_writes_the_same_bytes() {
    let (sandbox, game) = (Sandbox::new(), Game::freecell());
    let settings = Settings::new(game.clone());
    let deal = |seed: u64| (seed, Dealer::Pcg.deal(&game, seed.into()).unwrap());
    let boards =
        [3, 1, 2].map(|seed| sandbox.ok(&format!("deal {seed} --json")).json().to_string());
    sandbox.write("boards.jsonl", boards.join("\n"));
    let from_one = Vetting::seeds(&settings, Dealer::Pcg, &"1-".parse().unwrap());
    for (vetting, flags) in [
        (from_one.clone().graded().want(1).threads(1), "--grade --want 1"),
        (
            Vetting::layouts(&settings, [3, 1, 2].map(deal)).want(2),
            "--boards boards.jsonl --want 2",
        ),
    ] {
        let mut written = Vec::new();
        vetting.run().unwrap().write_json(&mut written).unwrap();
        assert_eq!(
            String::from_utf8(written).unwrap(),
            sandbox.ok(&format!("vet {flags} --out -")).stdout
        );
    }
    for (vetting, cause) in [
        (from_one.clone(), "has no end"),
        (from_one.clone().want(0), "no deals are wanted"),
        (from_one.want(1).memory(1_000), "a run needs"),
        (Vetting::layouts(&settings, []), "no layouts"),
        (Vetting::layouts(&settings, [1, 1].map(deal)), "have the number 1"),
        (Vetting::layouts(&Settings::new(Game::named("seahaven").unwrap()), [deal(1)]), "columns"),
    ] {
        assert!(
            matches!(vetting.run(), Err(Error::Input { cause: said, .. }) if said.to_string().contains(cause)),
            "{cause}"
        );
    }
}

#[test]
fn every_processor_path_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    for flags in ["--seeds 1-2000", "--seeds 1-60 --game seahaven --prove --short-budget 2k"] {
        sandbox.vet("best", flags);
        for path in ["plain", "avx2"] {
            let mut command =
                sandbox.command(&format!("vet {flags} --out other.json --details other.jsonl"));
            assert!(command.env("DEALVET_CPU", path).output().unwrap().status.success());
            sandbox.assert_same_run("best", "other");
        }
    }
}

#[test]
fn only_a_complete_search_says_unwinnable() {
    let sandbox = Sandbox::new();
    let lists = |flags: &str| {
        let manifest =
            sandbox.vet("run", &format!("--dealer microsoft --seeds 11981-11982 {flags}"));
        json!([manifest["winnable"], manifest["unwinnable"], manifest["unproved"]])
    };
    assert_eq!(lists(""), json!([[11981], [], [11982]]));
    assert_eq!(lists("--prove"), json!([[11981], [11982], []]));
    assert_eq!(lists("--prove --prove-budget 100"), json!([[11981], [11982], []]));
    assert_eq!(lists("--prove --budget 2k --prove-budget 100"), json!([[11981], [], [11982]]));
}

/// The lines of two details files of 300 deals, side by side.
fn paired(sandbox: &Sandbox, names: [&str; 2]) -> impl Iterator<Item = (Value, Value)> {
    let [one, other] = names.map(|name| sandbox.lines(name));
    assert_eq!((one.len(), other.len()), (300, 300));
    one.into_iter().zip(other)
}

#[test]
fn proving_changes_no_win_of_the_beam() {
    let sandbox = Sandbox::new();
    sandbox.vet("beam", "--game bakers --seeds 1-300");
    sandbox.vet("proved", "--game bakers --seeds 1-300 --prove");
    for (beam, proved) in paired(&sandbox, ["beam.jsonl", "proved.jsonl"]) {
        let verdicts = json!([beam["verdict"], proved["verdict"]]);
        assert!(beam == proved || verdicts == json!(["unproved", "unwinnable"]), "{proved}");
    }
}

#[test]
fn a_larger_budget_keeps_every_proof() {
    let sandbox = Sandbox::new();
    sandbox.vet("small", "--seeds 1-300 --budget 40");
    sandbox.vet("large", "--seeds 1-300 --budget 120_000");
    for (small, large) in paired(&sandbox, ["small.jsonl", "large.jsonl"]) {
        assert!(
            small == large || small["verdict"] == "unproved" && small["positions"] == 40,
            "{small}"
        );
    }
}

#[test]
fn buried_next_matches_its_published_figures() {
    let stats = Sandbox::new().ok("vet --strategy buried-next --json").json();
    let [proved, median] = ["proved", "median_positions"].map(|key| stats[key].as_u64().unwrap());
    assert!(proved >= 975 && median <= 555, "{stats}");
}

#[test]
fn a_missed_threshold_exits_1_with_the_files_written() {
    let sandbox = Sandbox::new();
    sandbox.run("vet --game bakers --seeds 1-20 --want 20").exits(1).says("ran out");
    sandbox
        .run("vet --game bakers --seeds 1-50 --min-proved 99")
        .exits(1)
        .says("below --min-proved");
    assert_eq!(sandbox.json("winnable.json")["stats"]["deals"], 50);
    assert_eq!(
        sandbox.vet("run", "--seeds 5001- --want 10 --min-proved 100")["seeds"],
        "5001-5010"
    );
}

#[test]
fn large_seeds_are_strings() {
    let manifest = Sandbox::new().vet("run", "--seeds 9007199254740991-9007199254740992");
    assert_eq!(manifest["winnable"], json!([9007199254740991_u64, "9007199254740992"]));
}

#[test]
fn bad_flags_name_their_cause_and_write_nothing() {
    let sandbox = Sandbox::new();
    for (flags, cause) in [
        ("--seeds 9-3", "reversed"),
        ("--seeds 5..5", "empty"),
        ("--seeds 0 --dealer microsoft", "use 1 to 8589934591"),
        ("--seeds 18446744073709551616", "outside the pcg dealer's range"),
        ("--seeds abc", "not a whole number"),
        ("--seeds -1", "never negative"),
        ("--seeds 1,000", "write 1000"),
        ("--seeds 5-", "has no end"),
        ("--budget 0", "cannot be zero"),
        ("--strategy tund", "did you mean tuned"),
        ("--game spyder", "use one of freecell"),
        ("--game eight-off --cells 3", "use 4 to 8"),
        ("--memory 40M", "pass --memory"),
        ("--out missing/run.json", "folder exists"),
        ("--out a.json --details a.json", "two results"),
        ("--grade --game beleaguered-castle", "no free cell"),
        ("--grade --want 5 --cells 2", "leave a tier empty"),
    ] {
        sandbox.refuses(&format!("vet {flags}"), cause);
    }
    assert!(sandbox.files().is_empty());
}

#[test]
fn a_markdown_summary_keeps_names_as_text() {
    let summary = Sandbox::new().ok("vet --seeds 1-5 --out *a*.json --format markdown").stdout;
    assert!(summary.starts_with("### FreeCell with 4 cells, pcg seeds 1-5"), "{summary}");
    assert!(summary.contains("\n| Proved | 5 of 5 winnable") && summary.contains(r"Wrote \*a\*"));
}

#[test]
fn stats_go_only_with_their_own_manifest() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-5");
    // The same figures, but not the same run.
    sandbox.vet("other", "--seeds 1-5 --budget 119999");
    let page =
        |stats| sandbox.run(&format!("page run.json --deals 1 --out a.html --stats {stats}"));
    page("run.stats.json").exits(0);
    page("other.stats.json").exits(2);
    for figure in ["proved", "mean_positions", "p90_positions", "p99_positions", "max_positions"] {
        let mut stats = sandbox.json("run.stats.json");
        stats[figure] = json!(999_999);
        sandbox.write("edited.json", stats.to_string());
        page("edited.json").exits(2);
    }
}

#[test]
fn an_id_that_would_lose_a_character_is_refused() {
    let sandbox = Sandbox::new();
    let board = sandbox.ok("deal 1 --json").json();
    let rest = format!("\",\"columns\":{}}}", board["columns"]);
    sandbox.write("boards.jsonl", [b"{\"id\":\"caf\xe9", rest.as_bytes()].concat());
    sandbox.refuses("vet --boards boards.jsonl", "save the file as UTF-8");
}

#[test]
fn tiers_follow_the_fewest_cells() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", "--dealer microsoft --seeds 3,3148,10692 --grade");
    assert_eq!(manifest["tiers"], json!({ "easy": [3148], "medium": [3], "hard": [10692] }));
    let cells = sandbox
        .lines("run.jsonl")
        .into_iter()
        .map(|line| json!([line["fewest_cells"], line["fewest_cells_exact"]]));
    assert_eq!(cells.collect::<Vec<_>>(), [json!([2, true]), json!([1, true]), json!([4, true])]);
    let manifest =
        sandbox.vet("run", "--dealer microsoft --seeds 3,3148,10692 --grade --tiers 2,3");
    assert_eq!(manifest["tiers"]["easy"], json!([3, 3148]));

    let manifest = sandbox.vet("run", "--dealer microsoft --seeds 3 --grade --prove-budget 10");
    assert_eq!(manifest["tiers"], json!({ "easy": [], "medium": [], "hard": [] }));
    let manifest = sandbox.vet("run", "--game bakers --grade --want 4");
    let size = |tier: &str| manifest["tiers"][tier].as_array().unwrap().len();
    assert_eq!(["easy", "medium", "hard"].map(size), [4; 3]);
    assert!(manifest["stats"]["proved"].as_u64().unwrap() > 12);
}

#[test]
fn the_summary_counts_the_tiers_left_open() {
    let sandbox = Sandbox::new();
    for want in ["--seeds 1-20", "--want 1"] {
        sandbox.ok(&format!("vet --grade {want} --prove-budget 500")).says("left open");
    }
}
