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

#[test]
fn each_help_ends_with_an_example() {
    let sandbox = Sandbox::new();
    let help = sandbox.ok("--help").stdout;
    let listed = help
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert_eq!(commands.len(), 15);
    sandbox.ok("man --dir man");
    for command in commands {
        let help = sandbox.ok(&format!("{command} --help")).stdout;
        assert!(help.lines().last().unwrap().contains(&format!("dealvet {command}")), "{help}");
        assert!(sandbox.read(&format!("man/dealvet-{command}.1")).contains(".SH OPTIONS"));
    }
    sandbox.ok("completions zsh").says("--prove-budget");
}
