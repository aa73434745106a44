use std::process::{Child, Command};
use std::time::Duration;

use rand_core::RngCore;
use rand_pcg::Pcg32;

use crate::sandbox::Sandbox;

const FILES: &str = "--out run.json --details run.jsonl";

fn size(sandbox: &Sandbox, name: &str) -> u64 {
    sandbox.path(name).metadata().map_or(0, |file| file.len())
}

/// Starts a run, and waits until its details are `bytes` long or it has ended.
fn run_until(sandbox: &Sandbox, flags: &str, bytes: u64) -> Child {
    let mut child = sandbox.command(&format!("vet {flags} {FILES} --resume")).spawn().unwrap();
    while size(sandbox, "run.jsonl.partial") < bytes && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

fn signal(mut child: Child, name: &str) -> Option<i32> {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
    child.wait().unwrap().code()
}

#[test]
fn a_run_killed_at_seeded_points_ends_with_the_same_bytes() {
    let (sandbox, flags, mut random) =
        (Sandbox::new(), "--seeds 1-60000 --jobs 2", Pcg32::new(3, 1));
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
    let line = format!("trap '' XFSZ; ulimit -f 1000; exec \"$0\" vet {flags} {FILES}");
    let full = Command::new("sh")
        .args(["-c", &line, env!("CARGO_BIN_EXE_dealvet")])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert_eq!(full.status.code(), Some(2));
    assert!(!sandbox.path("run.json").exists());
    sandbox.ok(&format!("vet {flags} {FILES} --resume"));
    sandbox.assert_same_run("whole", "run");
}

#[test]
fn a_run_in_progress_guards_its_files() {
    let (sandbox, flags) = (Sandbox::new(), "--seeds 1-1000000000 --jobs 1");
    let earlier = sandbox.vet("run", "--seeds 1-5");
    let child = run_until(&sandbox, flags, 1);
    let rival = sandbox.run("vet --seeds 1-9 --out run.json");
    assert_eq!(signal(child, "INT"), Some(130));
    rival.exits(2).says("another dealvet run");
    assert_eq!((sandbox.json("run.json"), sandbox.lines("run.jsonl").len()), (earlier, 5));
    sandbox.refuses(
        &format!("vet {flags} {FILES} --resume --budget 99"),
        "search.budget is 120000 in one and 99",
    );
    let other_details = format!("vet {flags} --out run.json --details typo.jsonl --resume");
    sandbox.refuses(&other_details, "pass the same --details");
}
