//! The engine through its C boundary. `tests/` compares the built one with the command line.
#![allow(unsafe_code)]

mod families;

use std::ffi::{CStr, CString};

use serde_json::{Value, json};

use crate::{dealvet_alloc, dealvet_call, dealvet_free};

fn call_bytes(request: Option<&[u8]>) -> Value {
    let request = request.map(|bytes| CString::new(bytes).unwrap());
    // SAFETY: the request is null or a C string, and the reply is freed once, after it is read.
    unsafe {
        let reply = dealvet_call(request.as_deref().map_or(std::ptr::null(), CStr::as_ptr));
        let value = serde_json::from_slice(CStr::from_ptr(reply).to_bytes()).unwrap();
        dealvet_free(reply);
        value
    }
}

pub(crate) fn call(request: Value) -> Value {
    call_bytes(Some(request.to_string().as_bytes()))
}

#[test]
fn a_bad_request_gets_its_cause() {
    let long = format!("{{{}}}", " ".repeat(100_000));
    let deep = ["[", "]"].map(|bracket| bracket.repeat(20_000)).concat();
    let deep = format!(r#"{{"op": "hint", "board": {{"columns": {deep}}}}}"#);
    let cases: [(&[u8], &str); 18] = [
        (b"", "a JSON object"),
        (br#"["deal"]"#, "a JSON object"),
        (b"{\"op\": \"\xff\"}", "not a valid request"),
        (long.as_bytes(), "at most 100000 bytes"),
        (deep.as_bytes(), "recursion limit"),
        (br#"{"seed": 1}"#, "missing field `op`"),
        (br#"{"op": "win", "seed": 1}"#, "expected one of `deal`"),
        (br#"{"op": "solve", "seed": 1, "cells": 2}"#, "unknown field `cells`"),
        (br#"{"op": "solve"}"#, r#"give a "seed" or a "board""#),
        (br#"{"op": "solve", "seed": 1, "board": {}}"#, "not both"),
        (br#"{"op": "solve", "seed": -1}"#, "whole number"),
        (br#"{"op": "solve", "seed": 1e19}"#, "whole number"),
        (br#"{"op": "solve", "seed": 0, "dealer": "microsoft"}"#, "outside the microsoft"),
        (br#"{"op": "solve", "seed": 1, "game": 4}"#, "must be a name"),
        (br#"{"op": "solve", "seed": 1, "game": {"cells": 2}}"#, "missing field `name`"),
        (br#"{"op": "solve", "seed": 1, "budget": 0}"#, "1 or more"),
        (br#"{"op": "solve", "seed": 1, "budget": 4000000000}"#, "2 GB"),
        (br#"{"op": "hint", "board": {"columns": [["AS"]]}}"#, "the game has 8"),
    ];
    for (request, cause) in cases {
        let reply = call_bytes(Some(request));
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply} lacks {cause}");
    }
    assert_eq!(call_bytes(None), json!({ "error": "the request is a null pointer" }));
}

#[test]
fn the_largest_budget_that_a_refusal_names_is_taken() {
    let reply = call(json!({ "op": "solve", "seed": 1, "budget": 50_000_000 }));
    assert_eq!(reply["verdict"], "winnable");
}

#[test]
fn a_seed_may_be_a_float_or_a_string() {
    let dealt = call(json!({ "op": "deal", "dealer": "microsoft", "seed": 1 }));
    assert_eq!(dealt["columns"][0][0], "JD");
    for seed in [json!(1.0), json!("1")] {
        assert_eq!(call(json!({ "op": "deal", "dealer": "microsoft", "seed": seed })), dealt);
    }
}

#[test]
fn a_lost_deal_is_passed_over_and_gets_no_move() {
    let ask = |op: &str, budget: u64| {
        call(json!({ "op": op, "dealer": "microsoft", "seed": 11982, "budget": budget }))
    };
    assert_eq!(ask("next", 100_000), json!({ "seed": 11983 }));
    assert_eq!(ask("hint", 100_000), json!({ "verdict": "unwinnable" }));
    assert_eq!(ask("hint", 10), json!({ "verdict": "unproved" }));
}

#[test]
fn next_stops_at_the_dealers_last_seed() {
    let reply = call(json!({ "op": "next", "seed": u64::MAX, "budget": 1 }));
    assert!(reply["error"].as_str().unwrap().starts_with("no seed from 18446744073709551615 to"));
}

#[test]
fn a_won_board_has_no_move() {
    let board = json!({ "columns": vec![[""; 0]; 8], "foundations": ["KC", "KD", "KH", "KS"] });
    let reply = call(json!({ "op": "hint", "board": board }));
    assert_eq!(reply, json!({ "verdict": "winnable", "move": null, "line": [] }));
}

#[test]
fn threads_get_the_answers_that_one_would() {
    let hints = || Vec::from_iter((1..5).map(|seed| call(json!({ "op": "hint", "seed": seed }))));
    let alone = hints();
    assert!(alone.iter().all(|hint| hint["move"].is_object()));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(hints(), alone));
        }
    });
}

#[test]
fn room_for_a_request_is_bounded() {
    assert!(dealvet_alloc(usize::MAX).is_null());
    let room = dealvet_alloc(3);
    // SAFETY: it came from `dealvet_alloc`, and is freed once.
    unsafe {
        assert_eq!(CStr::from_ptr(room).count_bytes(), 3);
        dealvet_free(room);
    }
}

fn klondike(draw: u8) -> Value {
    serde_json::from_str(&dealvet_rules::Game::klondike(draw).unwrap().to_json()).unwrap()
}

#[test]
fn a_move_that_is_not_as_described_is_refused() {
    let play = |step: Value| {
        call(
            json!({ "op": "play", "game": klondike(3), "dealer": "pysolfc", "seed": 1, "move": step }),
        )
    };
    assert_eq!(
        play(json!({ "from": "s", "to": "w" }))["board"]["waste"],
        json!(["4H", "AC", "4D"])
    );
    for (step, cause) in [
        (json!({ "from": "w", "to": "s" }), "the stock still has cards"),
        (json!({ "from": "1", "to": "h" }), "QH"),
        (json!({ "from": "6", "to": "h", "card": "AS" }), "it would move AH"),
        (json!({ "from": "z", "to": "h" }), "is no place"),
        (json!(null), r#"takes a "move""#),
    ] {
        let reply = play(step);
        assert!(reply["error"].as_str().unwrap().contains(cause), "{reply}");
    }
}
