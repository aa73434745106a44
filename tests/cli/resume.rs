use std::os::unix::process::ExitStatusExt;
use std::process::Child;
use std::time::Duration;

use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::sandbox::{Ran, Sandbox, program};

const FILES: &str = "--out run.json --details run.jsonl";
const ENDLESS: &str = "--seeds 1-1000000000 --jobs 1";

fn size(sandbox: &Sandbox, name: &str) -> u64 {
    sandbox.path(name).metadata().map_or(0, |file| file.len())
}

/// Starts a run, and waits until its details are `bytes` long or it has ended.
fn run_until(sandbox: &Sandbox, flags: &str, bytes: u64) -> Child {
    let mut child = sandbox.command(&format!("vet {flags} {FILES} --resume")).spawn().unwrap();
    wait_for(&mut child, || size(sandbox, "run.jsonl.partial") >= bytes);
    child
}

pub fn wait_for(child: &mut Child, has_happened: impl Fn() -> bool) {
    while !has_happened() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn send(child: &Child, name: &str) {
    program("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

/// Gives the signal that it died of.
pub fn signal(mut child: Child, name: &str) -> Option<i32> {
    send(&child, name);
    child.wait().unwrap().signal()
}

/// Resumes an endless run until it has more details than it had, and interrupts it.
fn run_a_little_more(sandbox: &Sandbox) -> Ran {
    let child = run_until(sandbox, ENDLESS, size(sandbox, "run.jsonl.partial") + 1);
    send(&child, "INT");
    Ran::new(ENDLESS, child.wait_with_output().unwrap())
}

#[test]
fn a_run_killed_at_seeded_points_ends_with_the_same_bytes() {
    let (sandbox, flags, mut random) =
        (Sandbox::new(), "--seeds 1-30000 --jobs 2", Pcg32::new(3, 1));
    sandbox.vet("whole", flags);
    let tenth = size(&sandbox, "whole.jsonl") / 10;
    for (name, tenths) in ["INT", "KILL", "TERM", "KILL", "INT", "KILL"].into_iter().zip(1..) {
        signal(run_until(&sandbox, flags, tenths * tenth + random.next_u64() % tenth), name);
    }
    // As a crash or a full disk leaves them: cut off in the middle of a line.
    for name in ["run.json.checkpoint", "run.jsonl.partial"] {
        let file = std::fs::File::options().write(true).open(sandbox.path(name)).unwrap();
        file.set_len(size(&sandbox, name) - 7).unwrap();
    }
    sandbox.ok(&format!("vet {flags} {FILES} --resume")).says("Resuming after");
    sandbox.assert_same_run("whole", "run");
    assert_eq!(sandbox.files().len(), 6, "{:?}", sandbox.files());
}

#[test]
fn a_failed_write_can_be_resumed() {
    let (sandbox, flags) = (Sandbox::new(), "--seeds 1-5000");
    sandbox.vet("whole", flags);
    sandbox.shell(&format!("trap '' XFSZ; ulimit -f 1000; dealvet vet {flags} {FILES}")).exits(2);
    assert!(!sandbox.path("run.json").exists());
    sandbox.ok(&format!("vet {flags} {FILES} --resume"));
    sandbox.assert_same_run("whole", "run");
}

#[test]
fn a_run_in_progress_guards_its_files() {
    let (sandbox, flags) = (Sandbox::new(), ENDLESS);
    let earlier = sandbox.vet("run", "--seeds 1-5");
    let child = run_until(&sandbox, flags, 1);
    let rival = sandbox.run("vet --seeds 1-9 --out run.json");
    assert_eq!(signal(child, "INT"), Some(2));
    rival.exits(2).says("another dealvet run");
    assert_eq!((sandbox.json("run.json"), sandbox.lines("run.jsonl").len()), (earlier, 5));
    sandbox.refuses(
        &format!("vet {flags} {FILES} --resume --budget 99"),
        "search.budget is 120000 in one and 99",
    );
    let other_details = format!("vet {flags} --out run.json --details typo.jsonl --resume");
    sandbox.refuses(&other_details, "pass the same --details");
}

#[test]
fn damage_sends_a_run_back_to_its_last_whole_record() {
    let (sandbox, names) = (Sandbox::new(), ["run.json.checkpoint", "run.jsonl.partial"]);
    run_a_little_more(&sandbox).says("Interrupted");
    let (deals, whole) = (sandbox.lines(names[1]).len(), names.map(|name| size(&sandbox, name)));
    run_a_little_more(&sandbox).says("Interrupted");
    let sound = names.map(|name| sandbox.read(name));

    for (index, name) in names.into_iter().enumerate() {
        names.iter().zip(&sound).for_each(|(name, text)| sandbox.write(name, text));
        // Another digit, in the first line that the second run wrote, leaves it good JSON.
        let mut bytes = sound[index].clone().into_bytes();
        *bytes[whole[index] as usize..].iter_mut().find(|byte| byte.is_ascii_digit()).unwrap() ^= 1;
        sandbox.write(name, bytes);
        run_a_little_more(&sandbox)
            .says(&format!("{name} is damaged"))
            .says(&format!("Resuming after {deals} deals"));
        assert!(sandbox.read(names[1]).starts_with(&sound[1]));
    }
    sandbox.edit(names[0], "FreeCell", "FreeCelk");
    run_a_little_more(&sandbox).exits(2).says("damaged in its first line");
}

#[test]
fn a_checkpoint_has_its_games_version() {
    for (rules, version) in [("", 1), ("--runs free", 2)] {
        let (sandbox, flags) = (Sandbox::new(), format!("{ENDLESS} {rules}"));
        signal(run_until(&sandbox, &flags, 1), "TERM");
        assert_eq!(sandbox.lines("run.json.checkpoint")[0]["version"], version);
        sandbox.edit("run.json.checkpoint", &format!(r#""version":{version}"#), r#""version":99"#);
        sandbox.refuses(&format!("vet {flags} {FILES} --resume"), "upgrade dealvet");
    }
}

#[test]
fn an_ignored_signal_stays_ignored() {
    let sandbox = Sandbox::new();
    let script = format!("trap '' INT; exec nohup dealvet vet {ENDLESS} {FILES} > log 2>&1");
    let mut child = sandbox.script(&script).spawn().unwrap();
    let details = || size(&sandbox, "run.jsonl.partial");
    wait_for(&mut child, || details() > 0);
    send(&child, "HUP");
    send(&child, "INT");
    // A run that heard it would save once more at the most.
    let saves = || sandbox.read("run.json.checkpoint").lines().count();
    let before = saves();
    wait_for(&mut child, || saves() > before + 2);
    assert_eq!(child.try_wait().unwrap(), None);
    assert_eq!(signal(child, "TERM"), Some(15));
}

#[test]
fn ctrl_c_leaves_no_file_that_is_of_no_use() {
    let sandbox = Sandbox::new();
    let mut waiting = sandbox.command(&format!("vet --boards - {FILES}")).spawn().unwrap();
    let _held_open = waiting.stdin.take();
    wait_for(&mut waiting, || size(&sandbox, "run.json.checkpoint") > 0);
    assert_eq!(signal(waiting, "INT"), Some(2));
    assert_eq!(sandbox.files(), [""; 0]);

    // A list long enough that its export is still being written.
    let (mut all, deals) = (Sandbox::new().vet("one", "--seeds 1 --exceptions-only"), 50_000_000);
    all["seeds"] = format!("1-{deals}").into();
    all["stats"]["deals"] = deals.into();
    all["stats"]["proved"] = deals.into();
    all["positions_histogram"][0][1] = deals.into();
    sandbox.write("all.json", all.to_string());
    let exporting = || {
        let export = "export all.json --format txt --out a.txt";
        let mut child = sandbox.command(export).spawn().unwrap();
        let is_begun = |name: &String| name != "all.json" && size(&sandbox, name) > 0;
        wait_for(&mut child, || sandbox.files().iter().any(is_begun));
        child
    };
    assert_eq!(signal(exporting(), "INT"), Some(2));
    assert_eq!(sandbox.files(), ["all.json"]);

    // What `kill -9` leaves is in plain sight, and goes when that file is next written.
    signal(exporting(), "KILL");
    assert!(sandbox.files()[0].starts_with("a.txt."), "{:?}", sandbox.files());
    sandbox.ok("vet --seeds 1 --out - --stats a.txt");
    assert_eq!(sandbox.files(), ["a.txt", "all.json"]);
}

#[test]
fn these_tests_hear_signals_even_when_a_script_starts_them_in_the_background() {
    let tests = std::env::current_exe().unwrap();
    let one = "--exact resume::a_run_in_progress_guards_its_files";
    let script = format!("'{}' {one} & wait $!", tests.display());
    Sandbox::new().shell(&script).exits(0).says("1 passed");
}
