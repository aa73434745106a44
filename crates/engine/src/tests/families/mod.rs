//! What every family of games must pass. A family joins with a line of [`GAMES`].

mod advice;
mod boards;
mod playthrough;

use dealvet_rules::{Dealer, Game, Layout, RuleChanges};
use fastrand::Rng;
use serde_json::{Value, json};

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
    ("spider", "spider", "suits 2"),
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

/// The engine's reply to `op` with some more keys, which must be no error.
#[track_caller]
fn ask(game: &Game, op: &str, mut keys: Value) -> Value {
    (keys["op"], keys["game"]) = (json!(op), json!(game));
    let reply = super::call(keys.clone());
    assert!(reply.get("error").is_none(), "{keys}: {reply}");
    reply
}

/// The layouts of a game that is played at random, from its deal on.
fn random_play(game: &Game, seed: u64) -> impl Iterator<Item = Layout> {
    let (mut start, mut random) =
        (Dealer::Pcg.deal(game, seed.into()).unwrap(), Rng::with_seed(seed));
    start.autoplay(game);
    std::iter::successors(Some(start), move |layout| {
        let mut next = layout.clone();
        next.play(game, random.choice(layout.legal_moves(game))?).unwrap();
        Some(next)
    })
}
