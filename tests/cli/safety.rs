//! What no command may do to a user's files, terminal or machine.

use std::io::Write;

use crate::sandbox::{Ran, Sandbox};

#[cfg(unix)]
#[test]
fn a_read_only_file_is_not_replaced() {
    let script = "dealvet vet --seeds 1; chmod a-w winnable.json; dealvet vet --seeds 1";
    Sandbox::new().shell(script).exits(2).says("read-only");
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_written_through() {
    let sandbox = Sandbox::new();
    sandbox
        .shell("mkdir lists; ln -s lists/a.json b.json; ln -s b.json c.json; ln -s x x")
        .exits(0);
    sandbox.ok("vet --seeds 1-2 --out c.json");
    assert_eq!(sandbox.json("lists/a.json")["seeds"], "1-2");
    assert!(sandbox.path("b.json").is_symlink() && sandbox.path("c.json").is_symlink());
    sandbox.refuses("vet --seeds 1 --out x", "cannot write x");
}

#[test]
fn a_closed_pipe_is_a_success_only_if_nothing_is_left_undone() {
    let sandbox = Sandbox::new();
    let into_closed_pipe = |line| {
        let (_, mut writer) = std::io::pipe().unwrap();
        // A child that another test is starting holds a copy of the reader for a moment.
        while writer.write_all(b"anyone there?").is_ok() {}
        Ran::new(line, sandbox.command(line).stdout(writer).output().unwrap())
    };
    for line in ["vet --seeds 1-1000000 --details -", "vet --seeds 1 --out -"] {
        into_closed_pipe(line).exits(2).says("unfinished");
    }
    assert_eq!(sandbox.files(), [""; 0]);
    into_closed_pipe("vet --seeds 1-5").exits(0);
    assert_eq!(into_closed_pipe("export winnable.json --format txt").exits(0).stderr, "");
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let (sandbox, name) = (Sandbox::new(), "a\u{1b}]0;b\u{7}\u{1b}[31m\u{9b}c");
    for line in [
        format!("vet --seeds 1 --out {name}.json"),
        format!("vet --seeds 1 --out {name}.json --format markdown"),
        format!("verify {name}.txt"),
        format!("vet --jobs {name}"),
        format!("vet --{name}"),
        name.to_owned(),
    ] {
        let output = sandbox.command(&line).env("CLICOLOR_FORCE", "1").output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            !said.is_empty() && !said.contains(|c: char| c.is_control() && c != '\n'),
            "{said:?}"
        );
    }
}

#[test]
fn a_board_keeps_its_colours() {
    let sandbox = Sandbox::new();
    let mut deal = sandbox.command("deal 1 --dealer microsoft");
    let shown = deal.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap().stdout;
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.contains("\u{1b}[31mJ♦\u{1b}[0m") && shown.contains(" 2♠ "), "{shown:?}");
}
