//! `--deal-with`: a game that deals for itself.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

/// A number gets that deal of a stock of 300. Text gets one by a hash, which `weak` makes a poor one.
const DEALER: &str = r#"
BEGIN { while ((getline line < "stock.jsonl") > 0) { sub(/"seed":[0-9]+,/, "", line); stock[n++] = line } }
/^[0-9]+$/ { print stock[($0 - 1 + ($0 == changed)) % n]; next }
{ h = 0; for (i = 1; i <= length($0); i++) h = (h * (weak ? 1 : 31) + index("0123456789-abc", substr($0, i, 1))) % 9973
  print stock[(h + ($0 == changed)) % n] }
"#;
const OWN: &str = "--deal-with 'sh deal.sh'";

pub fn game(flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("stock.jsonl", sandbox.ok(&format!("deal --seeds 1-300 --json {flags}")).stdout);
    sandbox.write("deal.awk", DEALER);
    set_dealer(&sandbox, "");
    sandbox
}

pub fn set_dealer(sandbox: &Sandbox, settings: &str) {
    sandbox.write("deal.sh", format!("echo >> starts; awk {settings} -f deal.awk"));
}

pub fn own(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.shell(&format!("dealvet {line} {OWN}"))
}

#[test]
fn a_command_gives_the_verdicts_of_its_boards_and_is_never_stored() {
    let (sandbox, flags) = (game("--game bakers"), "--game bakers --seeds 1-40 --prove");
    let dealt = sandbox.vet("dealt", flags);
    own(&sandbox, &format!("vet {flags} --out own.json --details own.jsonl")).exits(0);
    let manifest = sandbox.json("own.json");
    for key in ["seeds", "stats", "winnable", "unwinnable"] {
        assert_eq!(manifest[key], dealt[key]);
    }
    assert_eq!((&manifest["version"], &manifest["dealer"]), (&json!(4), &Value::Null));
    assert_eq!(sandbox.read("own.jsonl"), sandbox.read("dealt.jsonl"));
    assert!(!sandbox.read("own.json").contains("deal.sh"));
    sandbox.refuses("verify own.json", "--deal-with");

    // Either kind of manifest can be checked against either source of its cards.
    sandbox.vet("file", &format!("{flags} --boards stock.jsonl"));
    sandbox.ok("verify own.json --boards stock.jsonl");
    sandbox.write("list.txt", "1\n2\n");
    for line in [
        "verify file.json",
        "verify own.json --proofs own.jsonl",
        "verify list.txt --game bakers",
        "export own.json --cards",
        "page own.json --deals 2",
        "compare tuned dfs --game bakers --seeds 1-3",
        "calendar own.json --from 2027-01-01 --days 3",
    ] {
        own(&sandbox, line).exits(0);
    }
    // A lost deal's cards are in the fingerprint too.
    for seed in [&manifest["winnable"][3], &manifest["unwinnable"][0]] {
        set_dealer(&sandbox, &format!("-v changed={seed}"));
        own(&sandbox, "verify own.json").exits(1).says("not the boards that the manifest");
    }
}

#[test]
fn want_stops_and_batches_are_few() {
    let sandbox = game("");
    own(&sandbox, "vet --want 5").exits(0);
    assert_eq!(sandbox.json("winnable.json")["winnable"], json!([1, 2, 3, 4, 5]));
    sandbox.write("starts", "");
    let ran = own(&sandbox, "vet --seeds 1-5000 --budget 1 --out many.json");
    ran.exits(0).says("the first from seeds 1 and 301");
    assert_eq!(sandbox.read("starts").len(), 2);
}

#[test]
fn shards_merge_unless_the_shuffle_changed_between_them() {
    let (sandbox, run) = (game(""), "vet --seeds 1-20,a,b,c");
    own(&sandbox, &format!("{run} --out whole.json")).exits(0);
    for shard in 1..=2 {
        own(&sandbox, &format!("{run} --shard {shard}/2 --out {shard}.json")).exits(0);
    }
    own(&sandbox, "verify 2.json").exits(0);
    sandbox.ok("merge 1.json 2.json --out all.json");
    assert_eq!(sandbox.read("all.json"), sandbox.read("whole.json"));
    set_dealer(&sandbox, "-v changed=1");
    own(&sandbox, &format!("{run} --shard 2/2 --out 2.json")).exits(0);
    sandbox.refuses("merge 1.json 2.json --out all.json", "whole run");
}

#[test]
fn text_seeds_are_vetted_verified_and_listed_by_exception() {
    let sandbox = game("--game bakers");
    let run = "vet --game bakers --prove --seeds 2027-01-01..=2027-01-20,abc";
    own(&sandbox, &format!("{run} --out full.json")).exits(0);
    own(&sandbox, &format!("{run} --exceptions-only --out few.json")).exits(0);
    let full = sandbox.json("full.json");
    assert_eq!(full["stats"]["deals"], 21);
    assert!(full["unwinnable"][0].as_str().unwrap().starts_with("2027-01-"));
    own(&sandbox, "verify few.json").exits(0);
    own(&sandbox, "vet --game bakers --seeds-from few.json --out again.json").exits(0);
    assert_eq!(sandbox.json("again.json")["winnable"], full["winnable"]);

    sandbox.ok("export few.json --blocklist --out blocked.json");
    assert_eq!(sandbox.json("blocked.json")["blocked"], full["unwinnable"]);
    own(&sandbox, "verify blocked.json").exits(0);
    sandbox.edit(
        "blocked.json",
        &format!("\"blocked\":[{},", full["unwinnable"][0]),
        "\"blocked\":[",
    );
    own(&sandbox, "verify blocked.json").exits(1).says("is unwinnable");
    for flags in ["", "--blocklist"] {
        sandbox.ok(&format!("export full.json --format js {flags}")).says("\"2027-01-20\"");
    }
}

#[test]
fn identify_asks_a_command_for_deals_and_recommends_one() {
    let sandbox = game("");
    own(&sandbox, "identify").exits(1).says("createInterface");
    sandbox
        .write("deal.sh", "while read seed; do dealvet deal $seed --dealer microsoft --json; done");
    own(&sandbox, "identify").exits(0).says("--dealer microsoft");
}

#[test]
fn work_outlasts_a_failure_and_resumes_only_with_the_same_cards() {
    let (sandbox, run) = (game(""), "vet --seeds 1-1100 --budget 50");
    own(&sandbox, &format!("{run} --out whole.json --details whole.jsonl")).exits(0);
    let run = format!("{run} --out run.json --details run.jsonl --resume");
    sandbox.write("deal.sh", "awk '$0 == 1050 { exit 3 } 1' | awk -f deal.awk");
    own(&sandbox, &run).exits(2).says("none for seed 1050").says("is saved");
    set_dealer(&sandbox, "-v changed=700");
    own(&sandbox, &run).exits(2).says("gives other cards than it did");
    set_dealer(&sandbox, "");
    own(&sandbox, &run).exits(0).says("Resuming after 1024 deals");
    sandbox.assert_same_run("whole", "run");
}

#[test]
fn each_failure_is_named_with_the_commands_last_words() {
    let sandbox = game("");
    let published = sandbox.vet("run", "--seeds 1");
    for (script, cause) in [
        ("exit 3", "failed (exit status: 3)"),
        ("awk -f deal.awk; exit 1", "failed (exit status: 1)"),
        ("no-such-program", "not found"),
        ("head -n 2 | awk -f deal.awk", "ended after 2 boards, with none for seed 3"),
        ("echo Loading; awk -f deal.awk", "printed \"Loading\" for seed 1"),
        ("awk -f deal.awk; yes", "more lines than it was given seeds"),
        ("yes | tr -d '\\n'", "longer than 64 KB"),
        ("yes '{\"columns\": []}'", "a board for seed 1 that cannot be used"),
        ("tail -n +2 stock.jsonl", "the id \"2\" for seed 1"),
        ("awk '{ print NR }' | awk -f deal.awk", "dealt seed 1 twice"),
        ("sleep 100 & echo $! > pid; wait", "printed no board for seed 1 in 1 s"),
        ("awk -f deal.awk; sleep 100", "had not ended 1 s later"),
    ] {
        // More than a pipe holds comes first.
        sandbox.write("deal.sh", format!("seq 50000 >&2; echo So long >&2; {script}"));
        let wait = if script.contains("sleep") { 1 } else { 100 };
        let ran = own(&sandbox, &format!("vet --seeds 1-5 --out run.json --deal-timeout {wait}"));
        ran.exits(2).says(cause).says("So long");
    }
    assert_eq!(sandbox.json("run.json"), published);
    #[cfg(target_os = "linux")]
    sandbox.shell("! grep -qs 'State:.S' /proc/$(cat pid)/status").exits(0);
}

#[test]
fn every_family_deals_for_itself_in_shards_and_calendars() {
    for rules in [
        "golf --ranks wrap",
        "tripeaks",
        "pyramid --passes 3 --win pyramid",
        "klondike --draw 1",
        "spider --suits 1",
    ] {
        let flags = format!("--game {rules}");
        let (sandbox, run) = (game(&flags), format!("{flags} --seeds 1-6 --budget 20k"));
        sandbox.vet("dealt", &run);
        own(&sandbox, &format!("vet {run} --out own.json --details own.jsonl")).exits(0);
        assert_eq!(sandbox.read("own.jsonl"), sandbox.read("dealt.jsonl"), "{rules}");
        for shard in 1..=2 {
            own(&sandbox, &format!("vet {run} --shard {shard}/2 --out {shard}.json")).exits(0);
        }
        sandbox.ok("merge 1.json 2.json --out all.json");
        assert_eq!(sandbox.read("all.json"), sandbox.read("own.json"), "{rules}");
        own(&sandbox, &format!("calendar {flags} --date-seeds --from 2027-01-01 --days 2"))
            .exits(0);
        own(&sandbox, "verify calendar.json").exits(0);

        // Every card is in the fingerprint: here the first of a column or row, and the stock's last.
        let boards = sandbox.read("stock.jsonl");
        let first = boards.lines().next().unwrap();
        let cards: Vec<_> =
            first.split('"').filter(|word| word.parse::<dealvet::Card>().is_ok()).collect();
        let [one, other] = [cards[0], cards.iter().rfind(|&&card| card != cards[0]).unwrap()];
        let swapped = first.replace(one, "##").replace(other, one).replace("##", other);
        sandbox.write("stock.jsonl", boards.replacen(first, &swapped, 1));
        own(&sandbox, "verify own.json --budget 20k --prove-budget 1")
            .exits(1)
            .says("not the boards");
    }
}
