use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{Event, Parser, Tag};

use crate::sandbox::{Sandbox, project};

/// Runs a page's `sh` blocks in one folder and in 512 MB, but for those that build or install dealvet.
#[cfg(unix)]
fn run_as_written(page: &str) -> Sandbox {
    let text = fs::read_to_string(project(page)).unwrap();
    let text = text.replace("cargo run --release -- ", "dealvet ");
    let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let script: String = blocks.filter(|block| !block.contains("packaging/build")).collect();
    let sandbox = Sandbox::new();
    // 512 MB of address space is less than a container of 512 MB gives.
    let small = if cfg!(target_os = "linux") { "ulimit -v 500000" } else { "" };
    sandbox.shell(&format!("set -ex\n{small}\n{script}")).exits(0);
    sandbox
}

#[cfg(unix)]
#[test]
fn the_readme_runs_as_written() {
    assert!(run_as_written("README.md").read("daily.js").contains("seedFor"));
}

#[cfg(unix)]
#[test]
fn the_solver_authors_guide_runs_as_written() {
    assert!(run_as_written("docs/solver-authors.md").read("idea.svg").contains("buried-next"));
}

#[cfg(unix)]
#[test]
fn the_pages_on_vetting_and_calendars_run_as_written() {
    assert!(run_as_written("docs/reference/vet.md").path("bakers.json").exists());
    assert!(run_as_written("docs/reference/calendars.md").path("draw3.json").exists());
}

#[cfg(unix)]
#[test]
fn the_pages_on_checking_and_comparing_run_as_written() {
    assert!(run_as_written("docs/reference/verify.md").path("pools.json").exists());
    assert!(run_as_written("docs/reference/compare.md").path("sweep.svg").exists());
}

#[cfg(unix)]
#[test]
fn the_page_on_spider_runs_as_written() {
    assert!(run_as_written("docs/reference/spider.md").path("days.json").exists());
}

fn pages_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let pages = |path: PathBuf| match path.extension() {
        None if path.is_dir() => pages_under(&path),
        Some(ending) if ending == "md" => vec![path],
        _ => Vec::new(),
    };
    paths.flat_map(pages).collect()
}

/// Whether GitHub would give one of the page's headings this anchor.
fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    let mut headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    headings.any(|(_, heading)| {
        let kept = heading.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "");
        kept.replace(' ', "-") == anchor
    })
}

#[test]
fn every_link_leads_somewhere() {
    let mut pages = ["README.md", "CHANGELOG.md"].map(project).to_vec();
    pages.extend(["docs", "seeds", "crates"].iter().flat_map(|it| pages_under(&project(it))));
    let mut broken = Vec::new();
    for page in pages {
        for event in Parser::new(&fs::read_to_string(&page).unwrap()) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
            else {
                continue;
            };
            let (file, anchor) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_there = file.exists() && (anchor.is_empty() || has_heading(&file, anchor));
            if !is_there && !dest_url.starts_with("http") {
                broken.push(format!("{}: {dest_url}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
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
    let headings: Vec<_> = groups.iter().map(|(heading, _)| heading).collect();
    assert_eq!(headings, ["For game makers", "For solver authors", "For your shell"]);

    sandbox.ok("man --dir .");
    let names = groups.iter().flat_map(|(_, names)| names);
    let mut pages: Vec<_> = names.map(|name| format!("dealvet-{name}.1")).collect();
    pages.push("dealvet.1".to_owned());
    pages.sort();
    assert_eq!(pages, sandbox.files());
    sandbox.run("").exits(2).says("For game makers:");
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
