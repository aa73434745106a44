//! Which deals a date may not have.

use itertools::Itertools;
use serde_json::{Value, json};

use super::{days, seeds};
use crate::sandbox::Sandbox;

/// Vets boards, each of which is an id and the seed whose cards it has.
fn vet_boards(sandbox: &Sandbox, boards: &[(Value, u32)]) {
    let line = |(id, seed): &(Value, u32)| json!({"id": id, "columns": sandbox.ok(&format!("deal {seed} --json")).json()["columns"]});
    sandbox.write("boards.jsonl", boards.iter().map(line).join("\n"));
    sandbox.vet("run", "--boards boards.jsonl");
}

fn ids(sandbox: &Sandbox, name: &str) -> Value {
    days(sandbox, name).into_iter().map(|(_, day)| day["seed"].clone()).collect()
}

const FROM_BOARDS: &str = "calendar run.json --boards boards.jsonl --from 2027-01-01";

#[test]
fn a_calendar_keeps_to_the_seeds_that_it_was_made_from() {
    let sandbox = Sandbox::new();
    sandbox.vet("run", "--dealer microsoft --seeds 1-4,31997-32000");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 2 --shuffle 7");
    sandbox.ok("calendar --days 6");
    let all = seeds(&sandbox, "calendar.json").into_iter().sorted().collect_vec();
    assert_eq!(all, [1, 2, 3, 4, 31997, 31998, 31999, 32000]);
    sandbox.run("calendar --days 1").exits(1).says("in seeds 1-4,31997-32000");

    // As the last release wrote it.
    sandbox.ok("calendar run.json --from 2027-01-01 --days 2 --shuffle 7 --out old.json");
    sandbox.edit("old.json", "1-4,31997-32000", "1-2147483647");
    sandbox.ok("calendar --days 5 --out old.json");
    assert!(seeds(&sandbox, "old.json").iter().all(|&seed| seed <= 32000));
    sandbox.edit("calendar.json", "1-4,31997-32000", "1-2147483647");
    let looked = sandbox.json("calendar.json")["plan"]["looked"].clone();
    sandbox.edit("calendar.json", &format!("\"looked\":{looked}"), "\"looked\":0");
    sandbox.ok("calendar run.json --until 2027-01-01");
    assert_eq!(sandbox.json("calendar.json")["plan"]["seeds"], "1-4,31997-32000");
}

#[test]
fn two_ids_with_the_same_cards_get_one_date() {
    let sandbox = Sandbox::new();
    vet_boards(&sandbox, &[(json!("a"), 1), (json!("b"), 1), (json!("c"), 2), (json!("d"), 2)]);
    sandbox.ok(&format!("{FROM_BOARDS} --days 1"));
    sandbox.ok(&format!("{FROM_BOARDS} --days 2"));
    assert_eq!(ids(&sandbox, "calendar.json"), json!(["a", "c"]));
    for order in ["", "--shuffle 3"] {
        let ran = sandbox.run(&format!("{FROM_BOARDS} --days 3 {order} --out other.json"));
        let ran = ran.exits(1).says("3 needed, and 2 unused").says("vet --boards FILE");
        assert!(!ran.stderr.contains("--want"));
    }
}

#[test]
fn two_seeds_with_the_same_cards_get_one_date() {
    // This generator keeps 32 bits of a seed.
    let sandbox = Sandbox::new();
    sandbox.copy("tests/data/released/d69ce46/game.json", "game.json");
    sandbox.edit("game.json", "1-2147483647", "1-9000000000");
    sandbox.vet("run", "--game game.json --seeds 1,4294967297,4294967298");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 2");
    assert_eq!(seeds(&sandbox, "calendar.json"), [1, 4294967298]);
    sandbox.edit("calendar.json", "\"seed\":4294967298", "\"seed\":4294967297");
    sandbox.run("verify calendar.json").exits(1).says("2027-01-02: its cards are repeated");
}

#[test]
fn a_board_that_is_named_for_a_date_gets_that_date_and_no_other() {
    let sandbox = Sandbox::new();
    let names = ["2027-01-03", "2026-12-31", "spare", "2027-01-01-10", "2027-01-01-2"];
    vet_boards(&sandbox, &names.map(Value::from).into_iter().zip(1..).collect_vec());
    sandbox.ok(&format!("{FROM_BOARDS} --days 3 --shuffle 5"));
    assert_eq!(ids(&sandbox, "calendar.json"), json!(["2027-01-01-2", "spare", "2027-01-03"]));
    sandbox.run(&format!("{FROM_BOARDS} --days 4")).exits(1).says("2027-01-04");

    vet_boards(&sandbox, &[(json!(20270102), 1), (json!(20270101), 2)]);
    sandbox.ok(&format!("{FROM_BOARDS} --days 2 --out numbers.json"));
    assert_eq!(seeds(&sandbox, "numbers.json"), [20270101, 20270102]);
}

#[test]
fn excluded_seeds_get_no_date() {
    let sandbox = Sandbox::new();
    sandbox.ok("calendar --game freecell --from 2027-01-01 --days 2 --out one.json");
    sandbox.write("list.txt", "4\n6\n");
    sandbox.vet("run", "--seeds 1-9 --cells 5");
    for (source, name) in [("--game freecell --cells 5", "found"), ("run.json", "listed")] {
        let flags = "--from 2027-01-01 --days 3 --exclude one.json --exclude list.txt";
        sandbox.ok(&format!("calendar {source} {flags} --out {name}.json"));
        assert_eq!(seeds(&sandbox, &format!("{name}.json")), [3, 5, 7]);
    }
}
