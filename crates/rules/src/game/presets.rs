//! The built-in games, which each family lists for itself.

use std::sync::LazyLock;

use super::{Dealing, Game, GameError, RuleChanges};
use crate::{Family, Rules};

/// Games that people ask for, and that no family here can play.
const UNSUPPORTED: &[&str] = &[
    "spiderette",
    "scorpion",
    "yukon",
    "russian",
    "canfield",
    "fortythieves",
    "simplesimon",
    "penguin",
    "gypsy",
    "montana",
    "clock",
    "stalactites",
];

/// A built-in game, as its family describes it.
pub struct Preset {
    /// The name that asks for it.
    pub key: &'static str,
    /// The name to show people.
    pub name: &'static str,
    /// Its rules, where they are not the family's usual ones.
    pub rules: RuleChanges,
    /// None for the family's deal by hand.
    pub dealing: Option<Dealing>,
    /// Whether its deals have been matched against PySolFC's.
    pub is_pysolfcs: bool,
}

impl Preset {
    pub(crate) fn new(key: &'static str, name: &'static str, rules: RuleChanges) -> Self {
        Self { key, name, rules, dealing: None, is_pysolfcs: true }
    }

    pub(crate) fn dealt(self, dealing: Dealing) -> Self {
        Self { dealing: Some(dealing), ..self }
    }
}

pub(crate) static BUILT_IN: LazyLock<Vec<(Preset, Game)>> = LazyLock::new(|| {
    let of_family = |&family: &Family| {
        with_family!(family, R => R::presets()).into_iter().map(move |preset| {
            let mut game = Game::unchecked(family, preset.name, preset.rules);
            game.dealing = preset.dealing.clone().unwrap_or(game.dealing);
            (preset, game)
        })
    };
    Family::ALL.iter().flat_map(of_family).collect()
});

/// Each built-in game, by the name that asks for it. Some have yet to be given a rule they need.
pub fn all() -> Vec<(&'static str, Game)> {
    BUILT_IN.iter().map(|(preset, game)| (preset.key, game.clone())).collect()
}

/// The names that ask for the built-in games.
pub fn names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|(preset, _)| preset.key)
}

/// The built-in game that `name` asks for, in either letter case.
pub fn named(name: &str) -> Result<Game, GameError> {
    let found = BUILT_IN.iter().find(|(preset, _)| preset.key.eq_ignore_ascii_case(name));
    found.map(|(_, game)| game.clone()).ok_or_else(|| {
        let letters = name.to_ascii_lowercase().replace(|c: char| !c.is_ascii_alphabetic(), "");
        match UNSUPPORTED.iter().any(|game| letters.starts_with(game)) {
            true => GameError::Unsupported(name.to_owned()),
            false => GameError::UnknownName(name.to_owned()),
        }
    })
}
