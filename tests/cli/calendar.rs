//! `calendar`.

#[cfg(unix)]
mod own_game;
mod repeats;
mod running;

use std::collections::HashSet;
use std::io::Read;

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn days(sandbox: &Sandbox, name: &str) -> Vec<(String, Value)> {
    sandbox.json(name)["days"].as_object().unwrap().clone().into_iter().collect()
}

fn seeds(sandbox: &Sandbox, name: &str) -> Vec<u64> {
    days(sandbox, name).iter().map(|(_, day)| day["seed"].as_u64().unwrap()).collect()
}

#[test]
fn each_date_gets_the_next_winnable_seed() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", "--dealer microsoft --seeds 11980-11990 --prove");
    sandbox.ok("calendar run.json --from 2028-02-27 --days 4").says("Added 4 days");
    let expected = json!({
           "format": "dealvet-calendar",
           "version": 3,
           "game": manifest["game"],
           "dealer": manifest["dealer"],
    "plan": {"week": null, "shuffle": null, "seeds": "11980-11990", "looked": 0},
           "days": {
               "2028-02-27": {"seed": 11980},
               "2028-02-28": {"seed": 11981},
               "2028-02-29": {"seed": 11983},
               "2028-03-01": {"seed": 11984},
           },
       });
    assert_eq!(sandbox.json("calendar.json"), expected);
    assert_eq!(sandbox.ok("calendar run.json --from 2028/2/27 --days 4 --out -").json(), expected);
}

/// The order is a promise. These are the first of 1 to 20 by `printf 7:SEED | sha256sum`.
#[test]
fn the_scrambled_order_never_changes() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-20 --prove");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 8 --shuffle 7");
    assert_eq!(seeds(&sandbox, "calendar.json"), [4, 7, 12, 3, 20, 8, 18, 16]);

    for days in [3, 8] {
        sandbox
            .ok(&format!("calendar run.json --from 2027-01-01 --days {days} --shuffle 7 --out b"));
    }
    assert_eq!(sandbox.read("b"), sandbox.read("calendar.json"));
}

#[test]
fn published_dates_stay_and_no_seed_comes_twice() {
    let sandbox = Sandbox::new();
    sandbox.vet("short", "--seeds 1-10 --prove");
    sandbox.vet("long", "--seeds 1-20 --prove --exceptions-only");
    sandbox.ok("calendar short.json --from 2027-01-05 --days 6 --shuffle 1");
    let published = days(&sandbox, "calendar.json");

    sandbox.ok("calendar long.json --from 2027-01-01 --days 20 --shuffle 2 --force");
    assert_eq!(days(&sandbox, "calendar.json")[4..10], published);
    assert_eq!(HashSet::<u64>::from_iter(seeds(&sandbox, "calendar.json")).len(), 20);

    let whole = sandbox.read("calendar.json");
    sandbox.ok("calendar short.json --from 2027-01-01 --days 2").says("Added 0 days");
    let ran = sandbox.run("calendar long.json --from 2027-01-01 --days 22");
    ran.exits(1).says("run out on 2027-01-21: 2 needed, and 0 unused");
    assert_eq!(sandbox.read("calendar.json"), whole);
}

#[test]
fn weekdays_get_their_tiers() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", "--grade --want 3");
    let week = "--week easy,Easy,medium,medium,medium,hard,hard";
    // The first is a Friday.
    sandbox.ok(&format!("calendar run.json --from 2027-01-01 --days 7 {week}"));
    let order = [
        ("medium", 0),
        ("hard", 0),
        ("hard", 1),
        ("easy", 0),
        ("easy", 1),
        ("medium", 1),
        ("medium", 2),
    ];
    let day = |(tier, index): (&str, usize)| json!({"seed": manifest["tiers"][tier][index], "tier": tier});
    let found: Vec<_> = days(&sandbox, "calendar.json").into_iter().map(|(_, day)| day).collect();
    assert_eq!(found, order.map(day));
    assert_eq!(
        sandbox.json("calendar.json")["grading"],
        json!({"most_cells": {"easy": 1, "medium": 2}})
    );

    let ran = sandbox.run(&format!("calendar run.json --from 2027-01-01 --days 10 {week}"));
    ran.exits(1)
        .says("medium seeds run out on 2027-01-08")
        .says("hard seeds run out on 2027-01-10");
    sandbox.vet("recut", "--seeds 1-2 --grade --tiers 2,3");
    sandbox.refuses("calendar recut.json --days 1", "cut at 1,2");
}

#[test]
fn only_proved_seeds_of_the_same_game_get_in() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-5");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 2");
    let published = sandbox.read("calendar.json");
    for (flags, cause) in [
        ("--game bakers", "other rules"),
        ("--cells 5", "other rules"),
        ("--dealer microsoft", "the microsoft dealer's seeds"),
    ] {
        sandbox.vet("other", &format!("--seeds 6-8 {flags}"));
        sandbox.refuses("calendar other.json --from 2027-01-01 --days 3 --force", cause);
    }
    sandbox.write("list.txt", "11982\n");
    sandbox.ok("export run.json --json --out export.json");
    for (list, cause) in [
        ("list.txt", "vet --seeds-from"),
        ("export.json", "vet --seeds-from"),
        ("run.jsonl", "details file"),
        ("calendar.json", "name it as --out"),
    ] {
        sandbox.refuses(&format!("calendar {list} --from 2027-01-01 --days 3"), cause);
    }
    assert_eq!(sandbox.read("calendar.json"), published);
}

#[test]
fn a_day_that_the_list_refutes_is_named() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--dealer microsoft --seeds 11981-11984 --prove");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 1");
    sandbox.write("calendar.json", sandbox.read("calendar.json").replace("11981", "11982"));
    sandbox.refuses("calendar run.json --from 2027-01-01 --days 2", "2027-01-01 has seed 11982");
}

#[test]
fn bad_flags_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-5");
    for (flags, cause) in [
        ("--from 01/02/2027", "the year, the month and then the day"),
        ("--from 2027-02-29", "like 2027-01-31"),
        ("--from 9999-12-30 --days 3", "none after 9999-12-31"),
        ("--from 2027-01-01 --days 1m", "at most 100000"),
        ("--from 2027-01-01 --week easy,hard", "give 7 tiers"),
        ("--from 2027-01-01 --week tough", "not a tier"),
        ("--from 2027-01-01 --week easy", "vet --grade"),
        ("--from 2027-01-01 --days 1 --out run.jsonl", "not a calendar"),
    ] {
        sandbox.refuses(&format!("calendar run.json {flags}"), cause);
    }
    assert!(!sandbox.path("calendar.json").exists());
}

#[test]
fn a_damaged_calendar_is_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-5");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 2");
    let whole = sandbox.read("calendar.json");
    for (from, to, cause) in [
        (r#"{"seed":2}"#, r#"{"seed":1}"#, "2027-01-02: seed 1 is repeated from 2027-01-01"),
        (r#"{"seed":2}"#, r#"{"seed":"two"}"#, "2027-01-02: \"two\" is not a seed"),
        (r#"{"seed":2}"#, r#"{"seed":2,"note":""}"#, "2027-01-02: unknown field `note`"),
        (r#"{"seed":2}"#, r#"{"seed":2"#, "not a whole calendar"),
        ("2027-01-02", "2027-01-01", "2027-01-01: this date is there more than once"),
        ("2027-01-02", "20270102", "\"20270102\" is not a date"),
        ("\"pcg\"", "\"microsoft\"", "its sample is not"),
        ("\"version\": 3", "\"version\": 99", "upgrade dealvet"),
    ] {
        let damaged = whole.replace(from, to);
        sandbox.write("calendar.json", &damaged);
        sandbox.refuses("calendar run.json --from 2027-01-01 --days 3 --force", cause);
        assert_eq!(sandbox.read("calendar.json"), damaged);
    }
}

#[test]
fn a_calendar_that_a_formatter_has_sorted_is_added_to() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-40 --prove");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 35 --shuffle 1");
    let (published, mut file) = (days(&sandbox, "calendar.json"), sandbox.json("calendar.json"));
    file.sort_all_objects();
    sandbox.write("calendar.json", format!("\u{feff}{file:#}").replace('\n', "\r\n"));
    sandbox.ok("calendar run.json --from 2027-01-01 --days 36").says("Added 1 day");
    assert_eq!(days(&sandbox, "calendar.json")[..35], published);
}

#[test]
fn a_calendar_has_its_manifests_sample() {
    let sandbox = Sandbox::new();
    let manifest = sandbox.vet("run", "--game beleaguered-castle --seeds 1-3");
    let calendar = sandbox.ok("calendar run.json --from 2027-01-01 --days 1 --out -").json();
    assert_eq!(calendar["dealer"]["sample"]["foundations"], json!(["AC", "AD", "AH", "AS"]));
    assert_eq!(calendar["dealer"], manifest["dealer"]);
}

#[test]
fn a_calendar_of_own_boards_holds_them() {
    let sandbox = Sandbox::new();
    let columns = sandbox.ok("deal 1 --json").json()["columns"].clone();
    sandbox.write("boards.jsonl", json!({"id": "first", "columns": columns}).to_string());
    sandbox.vet("run", "--boards boards.jsonl");
    sandbox.refuses("calendar run.json --from 2027-01-01 --days 1", "--boards");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 1 --boards boards.jsonl");
    assert_eq!(
        sandbox.ok("export calendar.json --cards").json()["deals"],
        json!([{"date": "2027-01-01", "seed": "first", "columns": columns, "cells": []}])
    );
}

#[test]
fn runs_at_the_same_time_lose_no_days() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--seeds 1-12");
    let start =
        |day| sandbox.command(&format!("calendar run.json --from 2027-01-{day} --days 1 --force"));
    // One that holds the lock, as a slow run would.
    let lock = std::fs::File::create(sandbox.path(".calendar.json.dealvet-lock")).unwrap();
    lock.lock().unwrap();
    let mut runs: Vec<_> = (1..=6).map(|day| start(day).spawn().unwrap()).collect();
    for run in &mut runs {
        let mut said = [0; 7];
        run.stderr.as_mut().unwrap().read_exact(&mut said).unwrap();
        assert_eq!(&said, b"Waiting");
    }
    drop(lock);
    assert!(runs.into_iter().all(|run| run.wait_with_output().unwrap().status.success()));
    assert_eq!(HashSet::<u64>::from_iter(seeds(&sandbox, "calendar.json")).len(), 6);
    assert!(sandbox.files().iter().all(|name| !name.starts_with('.')));
}
