use std::collections::HashSet;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn a_strategy_does_not_differ_from_itself() {
    let sandbox = Sandbox::new();
    sandbox.write("copy.json", sandbox.ok("strategy tuned").stdout);
    let report = sandbox
        .ok("compare tuned copy.json --seeds 1-200 --fail-on-regression --json")
        .says("cannot tell")
        .json();
    let row = &report["rows"][1];
    assert_eq!(
        json!([row["only_this"], row["only_first"], row["mcnemar_p"], row["positions_ratio"]]),
        json!([0, 0, 1.0, 1.0])
    );
}

#[test]
fn a_regression_fails_only_when_asked() {
    let sandbox = Sandbox::new();
    let compare = |rest: &str| sandbox.run(&format!("compare --seeds 1-30 --budget 3k {rest}"));
    compare("tuned dfs").exits(0).says("tuned is better");
    compare("tuned dfs --fail-on-regression").exits(1).says("worse than tuned: dfs");
    compare("tuned buried-next --fail-on-regression --format csv")
        .exits(1)
        .says("strategy,budget,beam,deals,proved");
    compare("dfs tuned --fail-on-regression --format markdown --chart chart.svg")
        .exits(0)
        .says("| tuned | 30/30 |");
    assert!(sandbox.read("chart.svg").contains(">tuned 100%</text>"));
}

#[test]
fn each_row_of_a_sweep_is_what_vet_gives() {
    let sandbox = Sandbox::new();
    let deals = "--seeds 1-60 --strategy buried-next";
    let report = sandbox
        .ok(&format!("sweep {deals} --budgets 300,5k --beams 8,1000 --target 60 --json"))
        .json();
    assert_eq!(report["cheapest"]["budget"], 5000);
    assert_eq!(report["rows"].as_array().unwrap().len(), 4);
    for row in report["rows"].as_array().unwrap() {
        let manifest = sandbox
            .vet("run", &format!("{deals} --budget {} --beam {}", row["budget"], row["beam"]));
        for key in ["deals", "proved", "unwinnable", "unproved", "median_positions"] {
            assert_eq!(
                row[key].as_u64().unwrap(),
                manifest["stats"][key].as_u64().unwrap(),
                "{key}"
            );
        }
    }
    sandbox.run("sweep --budgets 5 --target 99").exits(1).says("No setting");
}

#[test]
fn the_deals_behind_a_difference_are_named() {
    let sandbox = Sandbox::new();
    let flags = "--seeds 1-20 --budget 300";
    let [ours, theirs] = ["tuned", "buried-next"].map(|strategy| {
        sandbox.vet("run", &format!("{flags} --strategy {strategy}"));
        sandbox.lines("run.jsonl")
    });
    let pairs = || ours.iter().zip(&theirs);
    let lost = pairs().filter(|(a, b)| a["verdict"] == "winnable" && b["verdict"] == "unproved");
    let lost = Vec::from_iter(lost.map(|(line, _)| &line["seed"]));
    assert!(!lost.is_empty());
    let positions = |line: &Value| line["positions"].as_u64().unwrap();
    let widest = pairs().map(|(a, b)| positions(a).abs_diff(positions(b))).max().unwrap();

    let row = &sandbox.ok(&format!("compare tuned buried-next {flags} --json")).json()["rows"][1];
    assert_eq!((&row["only_first_seeds"], &row["only_first"]), (&json!(lost), &json!(lost.len())));
    let [this, first] = ["this", "first"].map(|key| row["largest_gaps"][0][key].as_u64().unwrap());
    assert_eq!(this.abs_diff(first), widest);
}

#[test]
fn with_prove_shares_are_of_the_winnable_deals() {
    let sandbox = Sandbox::new();
    let deals = "--game bakers --seeds 1-20";
    let lost =
        sandbox.vet("run", &format!("{deals} --prove"))["stats"]["unwinnable"].as_u64().unwrap();
    assert!(lost > 0);
    let sweep = format!("sweep {deals} --budgets 5,50k --target 99");
    sandbox.run(&sweep).exits(1).says("--prove");
    sandbox.ok(&format!("{sweep} --prove")).says("99% of the winnable deals is --budget 50000");
    let report = sandbox.ok(&format!("compare tuned dfs {deals} --budget 5 --prove --json")).json();
    let row = &report["rows"][1];
    assert_eq!(
        json!([row["deals"], row["unwinnable"], row["share_of"]]),
        json!([20, lost, 20 - lost])
    );
    // This game's ladder has no complete stage, which would refute them by itself.
    let beam_only = "--game relaxed-seahaven --cells 2 --seeds 1-20";
    sandbox.ok(&format!("sweep {beam_only} --budgets 50k --prove --prove-budget 1")).says("open");
}

#[test]
fn every_line_of_a_chart_has_its_own_dashes_and_marker() {
    let sandbox = Sandbox::new();
    let beams = "2,3,4,5,6,7,8,9,10";
    sandbox.ok(&format!("sweep --seeds 1-5 --budgets 50 --beams {beams} --chart chart.svg"));
    let chart = sandbox.read("chart.svg");
    let look = |series: &str| {
        let between = |start, end| series.split(start).nth(1).unwrap().split(end).next().unwrap();
        let marker = between("class=\"marker\" d=\"", '"').rsplit('m').next().unwrap();
        format!("{} {marker}", between("stroke-dasharray=\"", '"'))
    };
    let looks: HashSet<String> = chart.split("<g class=\"series").skip(1).map(look).collect();
    assert_eq!(looks.len(), 9);
}

#[test]
fn a_bad_strategy_file_gets_a_remedy() {
    let sandbox = Sandbox::new();
    let file = sandbox.ok("strategy buried-next").stdout;
    for (from, to, remedy) in [
        ("buried_next", "burried_next", "did you mean \"buried_next\""),
        ("\"cards_left\": 2", "\"cards_left\": 2000000000", "overflow"),
        ("\"version\": 1", "\"version\": 99", "upgrade dealvet"),
        ("\"cards_left\": 2", "\"cards_left\": 2, \"cards_left\": 3", "same key twice"),
        ("\"beam\"", "\"width\"", "unknown field `width`"),
    ] {
        sandbox.write("mine.json", file.replace(from, to));
        sandbox.refuses("vet --strategy mine.json", remedy);
    }
}

#[test]
fn a_fit_is_the_same_on_any_number_of_threads_and_beats_its_start() {
    let sandbox = Sandbox::new();
    let report = sandbox.ok("tune --game seahaven --steps 4 --jobs 1 --out one.json --json").json();
    sandbox.ok("tune --game seahaven --steps 4 --jobs 3 --out many.json").says("never saw");
    assert_eq!(sandbox.read("one.json"), sandbox.read("many.json"));
    let means = &report["mean_positions_of_winnable"];
    assert!(means["after"].as_f64().unwrap() < means["before"].as_f64().unwrap(), "{means}");
}

#[test]
fn merging_like_positions_is_what_lets_depth_first_win() {
    let sandbox = Sandbox::new();
    let proved = |strategy: &str| {
        let flags = format!("--seeds 1-8 --budget 20k --strategy {strategy}");
        sandbox.vet(strategy, &flags)["stats"]["proved"].as_u64().unwrap()
    };
    assert!(proved("plain-dfs") + 4 <= proved("dfs"));
}

#[test]
fn a_solver_that_took_more_than_our_budget_is_not_called_better() {
    let sandbox = Sandbox::new();
    sandbox.vet("theirs", "--seeds 1-40");
    let ran = sandbox.ok("compare tuned results:theirs.jsonl --seeds 1-40 --budget 5");
    assert!(!ran.says("as if both had the smaller, --budget 5").stdout.contains("is better"));
    let rows = (1..=40).map(|seed| format!("{seed},won,1000\n"));
    sandbox.write("theirs.csv", format!("seed,verdict,positions\n{}", String::from_iter(rows)));
    let ran = sandbox.ok("compare tuned results:theirs.csv --seeds 1-40 --budget 5");
    assert!(!ran.says("budget of 5 positions").stdout.contains("is better"));
}

#[test]
fn a_strategy_is_no_better_than_its_own_baseline_of_a_smaller_budget() {
    let sandbox = Sandbox::new();
    let deals = "--seeds 1-40 --budget 300";
    sandbox.ok(&format!("compare buried-next {deals} --details compared.jsonl"));
    sandbox.vet("vetted", &format!("{deals} --strategy buried-next"));
    sandbox.write("spaced.jsonl", sandbox.read("vetted.jsonl").replace("\":", "\": "));
    for baseline in ["compared", "vetted", "spaced"] {
        let compare = |rest| {
            format!(
                "compare results:{baseline}.jsonl {rest} --seeds 1-40 --budget 20k --fail-on-regression"
            )
        };
        sandbox.ok(&compare("buried-next")).says("--budget 300").says("cannot tell");
        sandbox
            .run(&compare("plain-dfs --beam 2").replace("20k", "400"))
            .exits(1)
            .says("Regression");
    }
    sandbox.refuses("compare results:compared.jsonl tuned --cells 5", "names another game");
}

#[test]
fn one_lost_deal_fails_when_asked() {
    let sandbox = Sandbox::new();
    sandbox.vet("base", "--seeds 1-30");
    let most = sandbox.json("base.stats.json")["max_positions"].as_u64().unwrap();
    let compare = |budget, gate| {
        sandbox
            .run(&format!("compare results:base.jsonl tuned --seeds 1-30 --budget {budget} {gate}"))
    };
    compare(most, "--fail-on-loss").exits(0);
    compare(most - 1, "--fail-on-regression").exits(0);
    compare(most - 1, "--fail-on-loss").exits(1).says("Loss: ").says("and not by tuned: seed");
}

#[test]
fn a_sweep_names_the_cheapest_of_several_strategies() {
    let sweep = "sweep --seeds 1-20 --budgets 2,3k --strategy dfs --strategy tuned --target 95";
    let report =
        Sandbox::new().ok(&format!("{sweep} --json")).says("--strategy tuned --budget 3000").json();
    assert_eq!(
        (report["rows"].as_array().unwrap().len(), &report["cheapest"]["strategy"]),
        (4, &json!("tuned"))
    );
}

#[test]
fn a_sweeps_chart_keeps_close_shares_and_close_budgets_apart() {
    let sandbox = Sandbox::new();
    let chart = sandbox.ok("sweep --seeds 1-50 --budgets 5000,5001 --target 99.9 --chart -").stdout;
    let place = |label: &str, axis: usize| -> f64 {
        let tag =
            chart.split_once(&format!(">{label}<")).unwrap().0.rsplit_once("<text").unwrap().1;
        let numbers = tag.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok());
        numbers.into_iter().nth(axis).unwrap()
    };
    assert!(place("99%", 1) - place("99.9%", 1) > 50.0);
    assert!(place("budget 5001", 0) - place("budget 5000", 0) > 13.0);
    assert!(chart.contains("The cheapest setting"));
}

#[test]
fn a_sweeps_chart_marks_the_budgets_and_the_target_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.ok("sweep --seeds 1-50 --budgets 10,30,5k --target 90 --chart chart.svg");
    let chart = sandbox.read("chart.svg");
    assert!(
        ["budget 10<", "budget 30<", "budget 5000<", "target 90%"]
            .iter()
            .all(|it| chart.contains(it))
    );
    // One for each budget, one at the line's end and one beside its label.
    assert_eq!(chart.matches("m-4 0a4").count(), 5);
}

#[test]
fn a_fit_of_tables_is_the_same_on_any_number_of_threads_and_wins_sooner() {
    let sandbox = Sandbox::new();
    let start = r#"{"version": 3, "family": "open", "stages": [
        {"limit": 64, "weights": {"loose": 12}, "tables": {}},
        {"moves": "digs", "weights": {"buried_next": 1, "cards_left": 2}}]}"#;
    sandbox.write("start.json", start);
    let tune = "tune --strategy start.json --stages 1 --steps 3";
    let report = sandbox.ok(&format!("{tune} --jobs 1 --out one.json --json")).json();
    sandbox.ok(&format!("{tune} --jobs 3 --out many.json"));
    assert_eq!(sandbox.read("one.json"), sandbox.read("many.json"));
    let means = &report["mean_positions_of_winnable"];
    assert!(means["after"].as_f64().unwrap() < means["before"].as_f64().unwrap(), "{means}");
    let fitted = sandbox.json("one.json");
    assert!(fitted["stages"][0]["tables"]["buried_next"].is_array());
    assert_eq!(fitted["stages"][1]["weights"]["cards_left"], 2);
}

#[test]
fn another_familys_weights_are_fitted_too() {
    let (sandbox, game) = (Sandbox::new(), "--game golf --ranks wrap");
    sandbox.ok(&format!("tune {game} --stages 1 --steps 2 --budget 200 --out mine.json"));
    assert_eq!(sandbox.json("mine.json")["family"], "golf");
    sandbox.ok(&format!("vet {game} --seeds 1-5 --strategy mine.json"));
}

#[test]
fn a_fit_plays_the_batch_that_it_is_given() {
    let tune = "tune --game seahaven --stages 1 --steps 3 --out -";
    let fit = |batch| Sandbox::new().ok(&format!("{tune} {batch}")).stdout;
    assert_eq!(fit("--batch 188"), fit(""));
    assert_ne!(fit("--batch 20"), fit(""));
}

#[test]
fn the_manual_explains_every_table_of_a_lane_stage() {
    let manual = include_str!("../../docs/reference/strategies.md");
    let tables =
        dealvet_solver::open::TABLES.iter().map(|(name, size)| format!("| `{name}` | {size} |"));
    for row in tables.chain(dealvet_solver::open::COUNTS.map(|name| format!("| `{name}` |"))) {
        assert!(manual.contains(&row), "{row}");
    }
}
