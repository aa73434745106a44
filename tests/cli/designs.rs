use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn with_design(change: impl FnOnce(&mut Value)) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/data/two-step.cardz", "game.cardz");
    let mut design = sandbox.json("game.cardz");
    change(&mut design);
    sandbox.write("game.cardz", format!("{design:#}"));
    sandbox
}

#[test]
fn the_rules_come_from_the_depots_and_the_deal() {
    let sandbox = with_design(|design| design["name"] = json!("Baker's Game"));
    let rules = json!({
        "name": "Baker's Game (columns 9, build alternate-colours, empty kings-only, dealt otherwise)",
        "columns": 9, "cells": 5, "build": "alternate-colours",
        "empty_column": "kings-only", "deal": "123456789".repeat(5) + "a112233",
    });
    assert_eq!(sandbox.vet("run", "--game game.cardz --seeds 1-50 --prove")["game"], rules);
    sandbox.ok("verify run.json");
    sandbox.refuses("deal 1 --game game.cardz --dealer pysolfc", "not dealt like any PySolFC game");

    let windows = format!("\u{feff}{}", sandbox.read("game.cardz").replace('\n', "\r\n"));
    sandbox.write(
        "utf16.cardz",
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(sandbox.vet("run", "--game utf16.cardz --seeds 1")["game"], rules);
}

#[test]
fn a_rule_that_could_change_the_game_is_refused_by_its_path() {
    for (parent, key, value, path) in [
        ("", "decks", json!(2), "$.decks"),
        ("", "compoundMoves", json!("Free"), "$.compoundMoves"),
        ("/depots/0", "offTable", json!(false), "$.depots[0].offTable"),
        ("/depots/1", "repeat", json!(11), "$.depots[1].repeat"),
        ("/depots/1/acceptRule", "suit", json!("SameColor"), "$.depots[1].acceptRule.suit"),
        ("/depots/1/acceptRule", "maxCards", json!(9), "$.depots[1].acceptRule.maxCards"),
        (
            "/depots/1/acceptRule/build",
            "direction",
            json!("Up"),
            "$.depots[1].acceptRule.build.direction",
        ),
        ("/depots/1/acceptRule/build", "wrap", json!(true), "$.depots[1].acceptRule.build.wrap"),
        ("/depots/2", "type", json!("Waste"), "$.depots[2].type"),
        ("/depots/3", "ejectRule", json!("faceUp"), "$.depots[3].ejectRule"),
        ("/dealRules/0", "faceDown", json!(1), "$.dealRules[0].faceDown"),
        ("/dealRules/0", "faceUp", json!(4), "$.dealRules deals 43 cards"),
        ("/dealRules/1", "to", json!(["home-1"]), "$.dealRules[1].to[0]"),
        ("/winCondition", "depots", json!("Tableau"), "$.winCondition.depots"),
    ] {
        with_design(|design| design.pointer_mut(parent).unwrap()[key] = value)
            .refuses("vet --game game.cardz", path);
    }
    with_design(|design| design["description"] = json!("x".repeat(2_000_000)))
        .refuses("deal 1 --game game.cardz", "at most 1000 KB");
    let twice = with_design(|_| {});
    twice.write(
        "game.cardz",
        twice.read("game.cardz").replace("\"King\"", "\"King\", \"seed\": \"Any\""),
    );
    twice.refuses("deal 1 --game game.cardz", "same key twice");
    let deep = (0..40).fold(json!(1), |inner, _| json!([inner]));
    with_design(|design| design["tools"] = deep).refuses("deal 1 --game game.cardz", "32 deep");
}
