//! A game's own shuffle, through every command.

use serde_json::json;

use crate::sandbox::Sandbox;

fn with_game() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/data/mulberry32.json", "game.json");
    sandbox
}

#[test]
fn identify_claims_only_seeds_like_those_that_it_saw() {
    let sandbox = with_game();
    let deal = |seed: u64, game: &str| sandbox.run(&format!("deal {seed} --game {game} --json"));
    sandbox.pipe(&deal(77, "game.json").stdout, "identify 77 --board - --out one.json").exits(0);
    assert_eq!(deal(2_000_000_000, "one.json").stdout, deal(2_000_000_000, "game.json").stdout);
    deal(3_000_000_000, "one.json").exits(2).says("use 1 to 2147483647");
    deal(0, "one.json").exits(2);

    let both = deal(77, "game.json").stdout + &deal(3_000_000_000, "game.json").stdout;
    sandbox.pipe(&both, "identify --boards - --out two.json").exits(0).says("All 2 fit");
    assert_eq!(sandbox.json("two.json")["dealer"]["seeds"], "1-4294967295");
    sandbox.pipe(&both.replace(":77", ":78"), "identify --boards -").exits(1).says("--boards");
    sandbox.pipe(&both.replace(":77", ":\"a\""), "identify --boards -").exits(2).says("its seed");
}

#[test]
fn every_file_carries_the_shuffle() {
    let sandbox = with_game();
    let manifest = sandbox.vet("run", "--game game.json --seeds 1-20 --prove");
    assert_eq!(manifest["version"], 3);
    assert_eq!(manifest["dealer"]["shuffle"]["generator"], "mulberry32");
    sandbox.ok("calendar run.json --from 2027-01-01 --days 5");
    sandbox.ok("export calendar.json --cards --out days.json");
    let first = sandbox.ok("deal 1 --game game.json --json").json();
    assert_eq!(sandbox.json("days.json")["deals"][0]["columns"], first["columns"]);
    sandbox.write("list.txt", "3\n4\n");
    for file in ["run.json", "calendar.json", "days.json", "list.txt --game game.json"] {
        sandbox.ok(&format!("verify {file}")).says("mulberry32");
        sandbox.run(&format!("verify {file} --dealer pcg")).exits(2);
    }
    sandbox.ok("export run.json --out seeds.js");
    assert!(!sandbox.read("seeds.js").contains("function deal"));
    sandbox.refuses("vet --seeds-from run.json --out other.json", "pass its --game FILE");
    sandbox.refuses("vet --game game.json --dealer microsoft", "its own dealer");

    sandbox.edit("run.json", "SHDC", "SHCD");
    sandbox.run("verify run.json").exits(1).says("its sample");
}

#[test]
fn numbered_boards_get_what_seeds_have() {
    let sandbox = Sandbox::new();
    let boards = sandbox.ok("deal --dealer microsoft --seeds 11980-11984 --json").stdout;
    sandbox.write("boards.jsonl", boards);
    sandbox.ok("vet --boards boards.jsonl --prove --exceptions-only --out run.json");
    let blocklist = sandbox.ok("export run.json --blocklist").json();
    assert_eq!(blocklist["ranges"], json!([[11980, 11984]]));
    assert_eq!(blocklist["blocked"], json!([11982]));
    assert!(!sandbox.ok("export run.json --format js").stdout.contains("BOARDS"));
    sandbox.ok("verify run.json --boards boards.jsonl");

    sandbox.write("list.txt", "11981\n11982\n");
    let chosen = sandbox.vet("some", "--boards boards.jsonl --seeds-from list.txt --prove");
    assert_eq!((&chosen["winnable"], &chosen["unwinnable"]), (&json!([11981]), &json!([11982])));
    sandbox.run("verify list.txt --boards boards.jsonl --game freecell").exits(1).says("11982");
    sandbox.refuses("vet --boards boards.jsonl --seeds 7 --out none.json", "no board has the id 7");
}

/// The game of `flags`, as a file with this dealer.
fn describe(sandbox: &Sandbox, flags: &str, dealer: serde_json::Value) {
    let mut game = sandbox.ok(&format!("game {flags}")).json();
    game["dealer"] = dealer;
    sandbox.write("true.json", game.to_string());
}

#[test]
fn a_seed_is_listed_only_if_it_wins_under_each_fraction_that_fits() {
    let sandbox = Sandbox::new();
    let generator = json!({"lcg": {"multiplier": 16807, "increment": 0, "modulus": 2147483647}});
    let dealer = json!({"generator": generator, "draw": "floor", "fractions": ["(x-1)/(m-1)"],
        "deck": "by-suit", "suits": "SHDC", "shuffle": "swap-from-end"});
    describe(&sandbox, "klondike --draw 3", dealer);
    let deal = sandbox.ok("deal 77 --game true.json").stdout;
    sandbox
        .pipe(&deal, "identify 77 --board - --draw 3 --out found.json")
        .exits(0)
        .says("fractions");
    sandbox.write("list.txt", "5265196\n");
    sandbox.run("verify list.txt --game true.json").exits(1);
    sandbox.run("verify list.txt --game found.json").exits(3);
    sandbox.run("solve 5265196 --game found.json --prove").exits(3).says("two ways");
    let manifest = sandbox.vet("run", "--game found.json --seeds 5265196 --prove");
    assert_eq!((&manifest["unproved"], &manifest["version"]), (&json!([5265196]), &json!(4)));
}

#[test]
fn a_negative_seed_is_identified_and_may_be_a_boards_id() {
    let sandbox = Sandbox::new();
    let dealer = json!({"generator": "java", "draw": "own", "deck": "by-suit", "suits": "DHCS",
        "shuffle": "swap-from-end", "seeds": "0-281474976710655"});
    describe(&sandbox, "freecell", dealer);
    // Java keeps 48 bits of a seed, so this is its -5.
    let deal = sandbox.ok("deal 281474976710651 --game true.json --json").stdout;
    let deal = deal.replace("281474976710651", "-5");
    for given in ["-5 --board -", "--boards -"] {
        let ran = sandbox.pipe(&deal, &format!("identify {given}"));
        ran.exits(0).says("deal -5 of a java shuffle").says("seeds 1 to 2147483647");
    }
    sandbox.write("boards.jsonl", deal);
    assert_eq!(sandbox.vet("run", "--boards boards.jsonl")["winnable"], json!(["-5"]));
}

#[test]
fn a_described_shuffle_is_found_in_each_family() {
    let sandbox = Sandbox::new();
    for (game, rules) in [
        ("golf", "--ranks wrap"),
        ("tripeaks", ""),
        ("spider", "--suits 2"),
        ("pyramid", "--passes 3 --win all"),
    ] {
        let dealer = json!({"generator": "xorshift32", "draw": "mod", "deck": "by-suit",
            "suits": "HSDC", "shuffle": "swap-any", "deal_from": "end", "copies_together": true});
        describe(&sandbox, &format!("{game} {rules}"), dealer);
        let deal = |seed: u32, file: &str| sandbox.ok(&format!("deal {seed} --game {file}")).stdout;
        let identify = format!("identify 77 --board - --out {game}.json {rules}");
        sandbox
            .pipe(&deal(77, "true.json"), identify.trim())
            .exits(0)
            .says("Check this in your game");
        assert_eq!(deal(78, &format!("{game}.json")), deal(78, "true.json"), "{game}");
    }
}
