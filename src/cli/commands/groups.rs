//! The commands in `--help`, under what people come to do. clap has only one heading for them.

use clap::Subcommand;

use super::Chosen;

const GROUPS: [(&str, &[&str]); 7] = [
    ("Describe your game", &["identify", "game"]),
    ("Find winnable deals", &["vet", "merge"]),
    ("Check a list", &["verify", "diff"]),
    ("Put it in your game", &["calendar", "export", "page"]),
    ("Look at one deal", &["deal", "solve", "replay"]),
    ("Improve the search", &["compare", "sweep", "tune", "strategy"]),
    ("Set up your shell", &["completions", "man"]),
];

pub(super) fn help_template() -> String {
    let all = Chosen::augment_subcommands(clap::Command::new("dealvet"));
    let (header, literal) = (all.get_styles().get_header(), all.get_styles().get_literal());
    let mut template = "{about-with-newline}\n{usage-heading} {usage}\n\n".to_owned();
    for (heading, names) in GROUPS {
        template += &format!("{header}{heading}:{header:#}\n");
        for command in names.iter().filter_map(|name| all.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
            template += &format!("  {literal}{name:12}{literal:#} {about}\n");
        }
        template += "\n";
    }
    template + &format!("{header}Options:{header:#}\n{{options}}{{after-help}}")
}
