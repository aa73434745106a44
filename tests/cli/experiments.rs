use serde_json::json;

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
        assert!(
            manifest["stats"].as_object().unwrap().iter().all(|(key, value)| row[key] == *value),
            "{row}"
        );
    }
    sandbox.run("sweep --budgets 5 --target 99").exits(1).says("No setting");
}

#[test]
fn a_bad_strategy_file_gets_a_remedy() {
    let sandbox = Sandbox::new();
    let file = sandbox.ok("strategy buried-next").stdout;
    for (from, to, remedy) in [
        ("buried_next", "burried_next", "did you mean \"buried_next\""),
        ("\"cards_left\": 2", "\"cards_left\": 2000000000", "overflow"),
        ("\"version\": 1", "\"version\": 2", "upgrade dealvet"),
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
    assert!(means["after"].as_f64() < means["before"].as_f64(), "{means}");
}
