//! What every family of games must pass. A family joins with a line of [`GAMES`].

mod playthrough;

use dealvet_rules::{Game, RuleChanges};

/// Each is a name for its playthrough, a built-in game, and the rules to give it.
const GAMES: &[(&str, &str, &str)] = &[
    ("freecell", "freecell", ""),
    ("seahaven", "seahaven", "take_back on, autoplay wide"),
    ("klondike-1", "klondike", "draw 1, passes 2, take_back on"),
    ("klondike-3", "klondike", "draw 3, autoplay wide"),
    ("golf", "golf", "ranks dead-king"),
    ("tripeaks", "tripeaks", "first free"),
    ("pyramid", "pyramid", "passes 3, win all"),
    ("pyramid-hidden", "pyramid", "passes unlimited, win pyramid, stock hidden, covering_pair on"),
];

fn games() -> impl Iterator<Item = (&'static str, Game)> {
    GAMES.iter().map(|&(name, preset, rules)| {
        let mut changes = RuleChanges::default();
        for (rule, value) in rules.split(", ").filter_map(|rule| rule.split_once(' ')) {
            changes.set(rule, value).unwrap();
        }
        (name, Game::named_with(preset, changes).unwrap())
    })
}
