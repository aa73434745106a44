//! The `page` command. `web/tests/` drives the page itself.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// What `page` embeds with these arguments.
fn embedded(sandbox: &Sandbox, arguments: &str) -> Value {
    let page = sandbox.ok(&format!("page {arguments} --out -")).stdout;
    let (_, data) = page.split_once(r#"id="data">"#).unwrap();
    serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
}

/// Each deal's id, and whether it has a solution.
fn deals(data: &Value) -> Vec<(String, bool)> {
    let deal = |deal: &Value| (deal["id"].as_str().unwrap().to_owned(), deal["proof"].is_string());
    data["deals"].as_array().unwrap().iter().map(deal).collect()
}

/// WebAssembly with just a section of exports.
pub fn wasm_exporting(names: &[&str]) -> Vec<u8> {
    let export = |name: &&str| [&[name.len() as u8], name.as_bytes(), &[0, 0]].concat();
    let exports: Vec<u8> = names.iter().flat_map(export).collect();
    [&b"\0asm\x01\0\0\0\x07"[..], &[exports.len() as u8 + 1, names.len() as u8], &exports].concat()
}

#[test]
fn deals_are_shared_among_the_tiers() {
    let sandbox = Sandbox::new();
    let tiers = &sandbox.vet("graded", "--grade --want 3")["tiers"];
    let first_two = |tier| [0, 1].map(|place| (tiers[tier][place].to_string(), true));
    let mut expected = ["easy", "medium", "hard"].map(first_two).concat();
    let mut found = deals(&embedded(&sandbox, "graded.json --deals 6"));
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
}

#[test]
fn only_the_engine_is_taken_as_one() {
    let sandbox = Sandbox::new();
    sandbox.vet("list", "--seeds 1-3");
    let engine = wasm_exporting(&["dealvet_call", "dealvet_alloc"]);
    sandbox.write("engine.wasm", &engine);
    sandbox.write("short.wasm", &engine[..engine.len() - 1]);
    sandbox.write("other.wasm", wasm_exporting(&["main"]));
    sandbox.write("empty.wasm", "");
    for (file, cause) in [
        ("list.json", "list.json: this is not dealvet's engine: it is not WebAssembly"),
        ("empty.wasm", "crates/engine/build.sh"),
        ("short.wasm", "cut short"),
        ("other.wasm", "does not export dealvet_call"),
        ("missing.wasm", "cannot read missing.wasm"),
    ] {
        sandbox.refuses(&format!("page list.json --engine {file}"), cause);
    }
    assert!(!sandbox.path("index.html").exists());
    sandbox.ok("page list.json --engine engine.wasm --deals 1").says("with 3 playable deals");
    assert!(sandbox.read("index.html").contains(r#""wasm":"AGFzbQEAAAAH"#));
}

#[test]
fn stats_of_another_run_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.vet("list", "--seeds 1-3");
    sandbox.vet("same-counts", "--seeds 1-3 --budget 100000");
    sandbox.refuses("page list.json --stats same-counts.stats.json", "not this manifest's stats");
    let report = &embedded(&sandbox, "list.json --stats list.stats.json")["report"];
    assert!(report["wall_seconds"].is_f64());
}

#[test]
fn every_day_of_a_calendar_is_playable() {
    let sandbox = Sandbox::new();
    sandbox.vet("list", "--seeds 1-3");
    sandbox.ok("calendar list.json --from 2027-01-01 --days 2");
    let data = embedded(&sandbox, "calendar.json --deals 1");
    assert_eq!(deals(&data), [("1".to_owned(), true), ("2".to_owned(), false)]);
    assert_eq!(data["days"][1], json!({ "date": "2027-01-02", "id": "2", "tier": null }));
    assert!(deals(&embedded(&sandbox, "calendar.json"))[1].1);
    sandbox.refuses("page calendar.json --stats list.stats.json", "leave out --stats");
}

#[test]
fn a_day_that_cannot_be_won_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.vet("list", "--dealer microsoft --seeds 11981");
    sandbox.ok("calendar list.json --from 2027-01-01 --days 1");
    sandbox.write("calendar.json", sandbox.read("calendar.json").replace("11981", "11982"));
    sandbox.refuses("page calendar.json", "11982 is listed as winnable, but is not; check the");
}

#[test]
fn a_list_with_no_winnable_deal_has_nothing_to_play() {
    let sandbox = Sandbox::new();
    sandbox.vet("list", "--dealer microsoft --seeds 11982 --prove");
    sandbox.ok("page list.json").says("nothing to play");
}

#[test]
fn the_report_has_the_command_that_makes_any_familys_list_again() {
    let sandbox = Sandbox::new();
    for game in [
        "klondike --draw 2 --passes 2 --take-back",
        "golf --ranks dead-king --first free",
        "tripeaks --grade --tiers 90%,80%",
        "pyramid --passes unlimited --win all --stock hidden --covering-pair",
        "spider --suits 1",
    ] {
        let manifest = sandbox.vet("list", &format!("--game {game} --seeds 1-2"));
        let data = embedded(&sandbox, "list.json --deals 1");
        let flags = data["report"]["command"].as_str().unwrap().replace("dealvet vet", "");
        assert!(sandbox.vet("again", &flags) == manifest, "{flags}");
    }
}
