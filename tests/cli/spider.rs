//! What only Spider has. `families.rs` runs every command on it.

use serde_json::json;

use crate::sandbox::Sandbox;

const ONE_SUIT: &str = "--game spider --suits 1";

#[test]
fn it_needs_its_suits_and_refuses_a_rule_that_it_lacks() {
    let sandbox = Sandbox::new();
    sandbox.refuses("vet --game spider", "--suits");
    sandbox.refuses("vet --game spider --suits 3", "4");
    sandbox.refuses("vet --game spider --suits 2 --draw 3", "draw 3");
    sandbox.refuses("vet --suits 2", "spider");
}

/// No top card takes another, and the stock is gone.
fn blocked_board() -> serde_json::Value {
    let columns = [
        "QH AH",
        "QH AH",
        "TH 3H",
        "TH 3H",
        "8H 5H",
        "8H 5H",
        "6H 4H 7H",
        "6H 4H 7H",
        "2H 2H KH 9H",
        "JH JH KH 9H",
    ];
    let columns = columns.map(|column| column.split(' ').collect::<Vec<_>>());
    json!({ "columns": columns, "stock": [], "hidden": [1, 1, 1, 1, 1, 1, 0, 0, 0, 0] })
}

#[test]
fn a_late_position_is_unwinnable_only_by_a_complete_search() {
    let sandbox = Sandbox::new();
    sandbox.write("boards.jsonl", json!({ "id": 1, "board": blocked_board() }).to_string());
    let flags = format!("{ONE_SUIT} --boards boards.jsonl");
    assert_eq!(sandbox.vet("quick", &flags)["unproved"], json!([1]));
    assert_eq!(sandbox.vet("proved", &format!("{flags} --prove"))["unwinnable"], json!([1]));
    sandbox.ok("verify proved.json --boards boards.jsonl");
}

#[test]
fn a_board_under_way_says_what_is_hidden_and_lacks_only_whole_suits() {
    let (sandbox, solve) = (Sandbox::new(), format!("solve --board board.json {ONE_SUIT}"));
    let mut board = blocked_board();
    board["columns"][0][0] = json!("KH");
    sandbox.write("board.json", board.to_string());
    sandbox.refuses(&solve, "1 of QH, 3 of KH");
    let mut board = blocked_board();
    board.as_object_mut().unwrap().remove("hidden");
    sandbox.write("board.json", board.to_string());
    sandbox.refuses(&solve, "face down");
}

#[test]
fn four_suits_give_one_manifest_on_any_number_of_threads() {
    let (sandbox, flags) = (Sandbox::new(), "--game spider --suits 4 --seeds 1-12 --grade");
    let manifest = sandbox.vet("one", &format!("{flags} --budget 13k --jobs 1"));
    sandbox.vet("three", &format!("{flags} --budget 13k --jobs 3"));
    sandbox.assert_same_run("one", "three");
    assert!(manifest["winnable"].as_array().unwrap().len() >= 8, "{manifest}");
}
