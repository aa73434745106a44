//! Runs on a small machine.

use crate::sandbox::Sandbox;

/// Microsoft deal 982 is the one that takes a search far.
const HARD: &str = "--dealer microsoft --cells 2 --budget 1k --prove";

fn after<'a>(said: &'a str, words: &str) -> &'a str {
    said.split_once(words).unwrap().1.split(',').next().unwrap()
}

#[test]
fn a_deal_that_cannot_fit_is_set_aside_and_no_byte_depends_on_that() {
    let sandbox = Sandbox::new();
    let mut said = String::new();
    for (deals, before) in [("982-990", 0), ("978- --want 6", 4), ("978-1100", 4)] {
        let flags = format!("{HARD} --seeds {deals} --prove-budget 60k");
        let vetted = sandbox.vet("whole", &flags)["stats"]["deals"].as_u64().unwrap();
        let run = format!("vet {flags} --out run.json --details run.jsonl --resume");
        sandbox.run(&format!("{run} --memory 53M")).exits(2).says("set aside").says("is saved");
        said = sandbox.run(&format!("{run} --memory 53M")).exits(2).says("seed 982").stderr;
        let saved = sandbox.lines("run.json.checkpoint");
        let ahead = saved.iter().filter_map(|record| record["ahead"].as_array()).flatten().count();
        assert!(ahead as u64 > (vetted - before) / 2, "{ahead} of {vetted}");
        sandbox.ok(&format!("{run} --memory {}", after(&said, "pass --memory ")));
        sandbox.assert_same_run("whole", "run");
    }

    let solve = "solve 982 --dealer microsoft --cells 2 --prove --memory 53M";
    let budgets = after(&said, "again with ");
    sandbox.refuses(solve, &format!("{budgets}, which fits"));
    sandbox.run(&format!("{solve} {budgets}")).exits(3);
}

#[test]
fn easy_work_needs_no_room_for_hard_work() {
    let sandbox = Sandbox::new();
    for line in ["vet --seeds 1-20 --grade", "verify winnable.json", "solve 1 --prove"] {
        sandbox.ok(&format!("{line} --memory 200M"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hard_klondike_loss_is_proved_alike_on_a_small_machine() {
    let (sandbox, flags) = (Sandbox::new(), "--game klondike --draw 3 --prove --seeds 3316");
    assert_eq!(sandbox.vet("large", flags)["unwinnable"][0], 3316);
    let small = format!("ulimit -v 500000; dealvet vet {flags} --out a.json --details a.jsonl");
    sandbox.shell(&small).exits(0);
    sandbox.assert_same_run("large", "a");
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_address_space_is_kept() {
    let sandbox = Sandbox::new();
    let wide =
        "--dealer microsoft --cells 2 --seeds 982 --strategy buried-next --budget 2m --beam 2m";
    for flags in [wide, &format!("{wide} --memory 5G")] {
        let script = format!("ulimit -v 300000; dealvet vet {flags}");
        sandbox.shell(&script).exits(2).says("ulimit -v").says("which fits");
    }
    sandbox.vet("free", "--seeds 1-50");
    let tight =
        "ulimit -v 600000; dealvet vet --seeds 1-50 --jobs 64 --out a.json --details a.jsonl";
    sandbox.shell(tight).exits(0);
    sandbox.assert_same_run("free", "a");
}

#[cfg(target_os = "linux")]
#[test]
fn a_page_of_a_list_with_many_gaps_needs_little_memory() {
    let (sandbox, gaps) = (Sandbox::new(), 400_000);
    let mut list = sandbox.vet("one", "--seeds 1 --exceptions-only");
    list["seeds"] = format!("1-{}", 2 * gaps).into();
    list["unproved"] = (1..=gaps).map(|gap| 2 * gap).collect();
    for (count, deals) in [("deals", 2 * gaps), ("proved", gaps), ("unproved", gaps)] {
        list["stats"][count] = deals.into();
    }
    list["positions_histogram"][0][1] = (2 * gaps).into();
    sandbox.write("list.json", list.to_string());
    sandbox.write("e.wasm", crate::page::wasm_exporting(&["dealvet_call", "dealvet_alloc"]));
    sandbox.shell("ulimit -d 150000; dealvet page list.json --deals 1 --engine e.wasm").exits(0);
    assert!(sandbox.read("index.html").contains(",799997,799999]"));
}
