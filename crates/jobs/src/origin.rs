//! What a file says that its seeds are for.

use dealvet_import::seed_list::{Captions, Title};
use dealvet_import::vocabulary::{self, words};
use dealvet_rules::error::{InputError, Result};
use dealvet_rules::game::{Rule, presets};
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
    stated: RuleChanges,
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
    #[error("it gives other rules than {}: it says {} {value}", quoted(.ours), .rule.word)]
    Rule { rule: &'static Rule, value: String, ours: String },
}

impl InputError for Mismatch {}

impl Origin {
    pub(crate) fn whole(game: &Game, dealer: Option<Dealer>) -> Self {
        Self { dealer, is_boards: dealer.is_none(), game: Some(game.clone()), ..Self::default() }
    }

    pub(crate) fn of_export(export: &ExportFile) -> Result<Self> {
        let name = export.game.as_ref().filter(|_| export.rules.is_none());
        let mut stated = changes(name.iter().flat_map(|name| vocabulary::Rule::in_title(name)))?;
        stated.cells =
            export.cells.filter(|&it| export.rules.as_ref().map(Game::cells) != Some(it));
        Ok(Self {
            dealer: export.dealer,
            other_dealer: None,
            is_boards: export.dealer.is_none(),
            game: export.rules.clone(),
            name: name.cloned(),
            stated,
            is_foreign: export.format.is_none(),
        })
    }

    pub(crate) fn of_captions(Captions { dealers, games, rules }: &Captions) -> Result<Self> {
        let is_boards = dealers.contains("null");
        let dealer = dealers.first().and_then(|name| name.parse().ok());
        Ok(Self {
            dealer,
            other_dealer: dealers.first().filter(|_| dealer.is_none() && !is_boards).cloned(),
            is_boards,
            game: None,
            name: games.first().cloned(),
            stated: changes(rules.iter().cloned())?,
            is_foreign: true,
        })
    }

    /// The built-in game that it names, by the name that asks for that.
    fn preset(&self) -> Option<&'static str> {
        let title = Title::of(self.name.as_ref()?);
        title.game.filter(|_| title.is_plain())
    }

    /// Its game with some rules `changed`, if it says enough to tell.
    pub fn own_game(&self, changed: RuleChanges) -> Result<Option<Game>> {
        let named = |preset| -> Result<Game> {
            let with = |stated| Game::named_with(preset, changed.over(stated));
            let needed = self.stated.unlike(vocabulary::implied(&presets::named(preset)?));
            with(self.stated).or_else(|error| with(needed).or(Err(error)))
        };
        let named = self.preset().filter(|_| self.is_foreign).map(named).transpose()?;
        Ok(self.game.clone().or(named))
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
        // A game that has no such rule may be said to do without it.
        let differs = |(rule, value): &(&Rule, String)| {
            let stated = changes([vocabulary::Rule { name: rule.key, value: value.clone() }]);
            !stated.is_ok_and(|it| game.with_rules(it).is_ok_and(|it| it.plays_as(game)))
        };
        let own = game.stated().over(vocabulary::implied(game));
        let other_rule = self.stated.unlike(own).spelt().into_iter().find(differs);
        match (&self.game, &self.name, other_rule) {
            (Some(own), ..) if !own.plays_as(game) => Err(Mismatch::Game(own.title(), ours)),
            (_, Some(name), _) if !is_named(name) => {
                Err(Mismatch::Name { name: name.clone(), preset, ours })
            }
            (.., Some((rule, value))) => Err(Mismatch::Rule { rule, value, ours }),
            _ => Ok(()),
        }
    }
}

fn changes(rules: impl IntoIterator<Item = vocabulary::Rule>) -> Result<RuleChanges> {
    let mut changes = RuleChanges::default();
    rules.into_iter().try_for_each(|rule| changes.set(rule.name, &rule.value))?;
    Ok(changes)
}
