use crate::sandbox::{Sandbox, project};

/// Runs each `dealvet …` line of a page's `sh` blocks, in order, in one folder.
#[cfg(unix)]
#[test]
fn the_readme_runs_as_written() {
    let (sandbox, readme) =
        (Sandbox::new(), std::fs::read_to_string(project("README.md")).unwrap());
    let lines = readme.lines().map(|line| line.replace("cargo run --release -- ", "dealvet "));
    let commands: Vec<String> =
        lines.filter(|line| line.starts_with("dealvet ") && line.contains(" -")).collect();
    assert!(commands.len() > 8);
    for line in commands {
        let script = format!("dealvet() {{ \"$0\" \"$@\"; }}\n{line}");
        let mut shell = std::process::Command::new("sh");
        let output = shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_dealvet")])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert!(output.status.success(), "{line}\n{}", String::from_utf8_lossy(&output.stderr));
    }
}

/// Each heading of `--help`, with the commands under it.
fn groups(sandbox: &Sandbox) -> Vec<(String, Vec<String>)> {
    let help = sandbox.ok("--help").stdout;
    let blocks = help.split("\n\n").skip(2).take_while(|block| !block.starts_with("Options:"));
    let group = |block: &str| {
        let (heading, lines) = block.split_once(":\n").unwrap();
        let names = lines.lines().map(|line| line.split_whitespace().next().unwrap().to_owned());
        (heading.to_owned(), names.collect())
    };
    blocks.map(group).collect()
}

#[test]
fn every_command_is_in_one_group() {
    let sandbox = Sandbox::new();
    let groups = groups(&sandbox);
    let shipping = ["calendar", "export", "page"].map(String::from).to_vec();
    assert!(groups.contains(&("Put it in your game".to_owned(), shipping)), "{groups:?}");

    sandbox.ok("man --dir .");
    let names = groups.iter().flat_map(|(_, names)| names);
    let mut pages: Vec<_> = names.map(|name| format!("dealvet-{name}.1")).collect();
    pages.push("dealvet.1".to_owned());
    pages.sort();
    assert_eq!(pages, sandbox.files());
    sandbox.run("").exits(2).says("Find winnable deals:");
}

#[test]
fn each_help_ends_with_an_example() {
    let sandbox = Sandbox::new();
    let commands: Vec<_> = groups(&sandbox).into_iter().flat_map(|(_, names)| names).collect();
    assert_eq!(commands.len(), 18);
    sandbox.ok("man --dir man");
    for command in commands {
        let help = sandbox.ok(&format!("{command} --help")).stdout;
        assert!(help.lines().last().unwrap().contains(&format!("dealvet {command}")), "{help}");
        assert!(sandbox.read(&format!("man/dealvet-{command}.1")).contains(".SH OPTIONS"));
    }
    sandbox.ok("completions zsh").says("--prove-budget");
}
