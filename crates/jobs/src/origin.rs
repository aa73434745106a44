//! What a file says that its seeds are for.

use dealvet_import::seed_list::{Captions, Title};
use dealvet_import::vocabulary::{Rule, words};
use dealvet_rules::error::{InputError, Result};
use dealvet_rules::game::presets;
use dealvet_rules::words::quoted;
use dealvet_rules::{Dealer, Game, RuleChanges};

use crate::formats::export::ExportFile;

#[derive(Default)]
pub struct Origin {
    pub dealer: Option<Dealer>,
    /// What it calls its dealer, if that is no built-in one.
    pub other_dealer: Option<String>,
    /// Whether its seeds are only the ids of a user's own boards.
    pub is_boards: bool,
    /// Every rule, as dealvet's own files have them.
    pub game: Option<Game>,
    /// For a file that names its game without giving every rule.
    pub name: Option<String>,
    stated: Vec<Rule>,
    /// Whether a person or another program wrote it, so that a name may be spelt in any way.
    pub is_foreign: bool,
}

/// How a game differs from the one that a file's seeds are for.
#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error("it names another game: {}, not {}", quoted(.0), quoted(.1))]
    Game(String, String),
    #[error("its seeds are for {}, not {}", quoted(.name), quoted(.ours))]
    Name { name: String, preset: Option<&'static str>, ours: String },
    #[error("it gives other rules than {}: it says {rule}", quoted(.ours))]
    Rule { rule: Rule, ours: String },
}

impl InputError for Mismatch {}

impl Origin {
    pub(crate) fn whole(game: &Game, dealer: Option<Dealer>) -> Self {
        Self { dealer, is_boards: dealer.is_none(), game: Some(game.clone()), ..Self::default() }
    }

    pub(crate) fn of_export(export: &ExportFile) -> Self {
        let cells = export.cells.map(|cells| Rule { name: "cells", value: cells.to_string() });
        let in_name = export.game.iter().flat_map(|name| Rule::in_title(name));
        Self {
            dealer: export.dealer,
            other_dealer: None,
            is_boards: export.dealer.is_none(),
            game: export.rules.clone(),
            name: export.game.clone(),
            stated: cells.into_iter().chain(in_name.filter(|_| export.rules.is_none())).collect(),
            is_foreign: export.format.is_none(),
        }
    }

    pub(crate) fn of_captions(Captions { dealers, games, rules }: &Captions) -> Self {
        let is_boards = dealers.contains("null");
        let dealer = dealers.first().and_then(|name| name.parse().ok());
        Self {
            dealer,
            other_dealer: dealers.first().filter(|_| dealer.is_none() && !is_boards).cloned(),
            is_boards,
            game: None,
            name: games.first().cloned(),
            stated: rules.iter().cloned().collect(),
            is_foreign: true,
        }
    }

    /// The built-in game that it names, by the name that asks for that.
    fn preset(&self) -> Option<&'static str> {
        let title = Title::of(self.name.as_ref()?);
        title.game.filter(|_| title.is_plain())
    }

    /// Its game, if it says enough to tell. `others` give any rules that it leaves out.
    pub fn own_game(&self, others: RuleChanges) -> Result<Option<Game>> {
        let Some(preset) = self.preset().filter(|_| self.is_foreign && self.game.is_none()) else {
            return Ok(self.game.clone());
        };
        let mut changes = others;
        for Rule { name, value } in &self.stated {
            fn read<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
                let text = if text == "unlimited" { "null" } else { text };
                serde_json::from_value(text.parse().unwrap_or_else(|_| text.into())).ok()
            }
            match *name {
                "draw" => changes.draw = read(value),
                "passes" => changes.passes = read(value),
                "cells" => changes.cells = read(value),
                "take_back" => changes.take_back = read(value),
                "autoplay" => changes.autoplay = read(value),
                _ => {}
            }
        }
        Ok(Some(presets::named(preset)?.with_rules(changes)?))
    }

    /// Refuses a game that differs from anything that the file says. A person names a game without
    /// listing its changed rules, and so did the first release for a Cardz design, so one that
    /// `is_from_file` answers to its bare name too.
    pub fn check(&self, game: &Game, is_from_file: bool) -> Result<(), Mismatch> {
        let (ours, preset) = (game.title(), self.preset());
        let is_kin = preset.is_some() && preset == game.preset().map(|(key, _)| key);
        let is_named = |name: &str| {
            words(name).concat() == words(game.name()).concat()
                || is_kin && (is_from_file || self.is_foreign)
        };
        match (&self.game, &self.name, self.stated.iter().find(|rule| !rule.holds_in(game))) {
            (Some(own), ..) if !own.plays_as(game) => Err(Mismatch::Game(own.title(), ours)),
            (None, Some(name), _) if !is_named(name) => {
                Err(Mismatch::Name { name: name.clone(), preset, ours })
            }
            (.., Some(rule)) => Err(Mismatch::Rule { rule: rule.clone(), ours }),
            _ => Ok(()),
        }
    }
}
