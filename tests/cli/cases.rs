//! Boards, solutions and lists as people save them. `tests/data/cases/cases.jsonl` gives each a
//! `name`, a `why` and the arguments to `run`, and then any of the other keys of [`Case`].

use itertools::Itertools;
use serde::Deserialize;

use crate::sandbox::{Ran, Sandbox, project};

#[derive(Deserialize)]
struct Case {
    name: String,
    run: String,
    /// Other arguments, whose exit status and output must be the same.
    like: Option<String>,
    /// The statuses allowed.
    exit: Option<Vec<i32>>,
    #[serde(default)]
    says: Vec<String>,
    /// Where the file is ambiguous, exit 2 with these words is right too.
    refusal: Option<Vec<String>>,
}

/// Runs `line` beside the files that it names.
pub fn run(line: &str) -> Ran {
    let sandbox = Sandbox::new();
    let files = line.split(' ').map(|name| (format!("tests/data/cases/{name}"), name));
    files.filter(|it| project(&it.0).is_file()).for_each(|(path, name)| sandbox.copy(&path, name));
    sandbox.run(line)
}

impl Case {
    fn fault(&self) -> Option<String> {
        let ran = run(&self.run);
        let said = format!("{}{}", ran.stdout, ran.stderr).to_lowercase();
        let says = |words: &[String]| words.iter().all(|word| said.contains(&word.to_lowercase()));
        let is_like = |it: Ran| {
            matches!(it.code, Some(0 | 1)) && (it.code, &it.stdout) == (ran.code, &ran.stdout)
        };
        let is_right = says(&self.says)
            && self.exit.as_ref().is_none_or(|codes| codes.iter().any(|&it| ran.code == Some(it)))
            && self.like.as_deref().map(run).is_none_or(is_like);
        let is_refused = ran.code == Some(2) && self.refusal.as_deref().is_some_and(says);
        (!is_right && !is_refused)
            .then(|| format!("{}: exit {:?}: {said:.300}", self.name, ran.code))
    }
}

fn check(is_chosen: impl Fn(&str) -> bool) {
    let text = std::fs::read_to_string(project("tests/data/cases/cases.jsonl")).unwrap();
    let cases = text.lines().map(|line| serde_json::from_str::<Case>(line).unwrap());
    let cases = cases.filter(|case| is_chosen(&case.name)).collect_vec();
    assert!(cases.len() > 5);
    assert_eq!(cases.iter().filter_map(Case::fault).join("\n"), "");
}

#[test]
fn every_list_gives_what_it_must() {
    check(|name| name.contains("list-"));
}

#[test]
fn every_other_case_gives_what_it_must() {
    check(|name| !name.contains("list-"));
}
