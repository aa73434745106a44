//! Keeps a game's name true: one that borrows a built-in game's name says how it differs.

use super::presets::BUILT_IN;
use super::{Game, RULES, RuleChanges};

const OTHER_DEAL: &str = "dealt otherwise";

impl Game {
    /// The name without its list of changed rules.
    pub(super) fn base_name(&self) -> &str {
        let is_ours = |list: &str| {
            let first = list.split_once(' ').map(|(word, _)| word);
            list.starts_with(OTHER_DEAL) || RULES.iter().any(|rule| Some(rule.word) == first)
        };
        let parted = self.name.split_once(" (").filter(|(_, list)| is_ours(list));
        parted.map_or(&self.name, |(base, _)| base)
    }

    fn namesake(&self) -> Option<(&'static str, &'static Self)> {
        let base = self.base_name();
        let found = BUILT_IN.iter().find(|(preset, _)| preset.name == base);
        found.map(|(preset, game)| (preset.key, game))
    }

    /// The built-in game that this one is named after, and the name that asks for it.
    pub fn preset(&self) -> Option<(&'static str, Self)> {
        self.namesake().map(|(key, game)| (key, game.clone()))
    }

    /// What [`Game::with_rules`] would have to change in `other`, to play as this game does.
    pub fn changes_from(&self, other: &Self) -> RuleChanges {
        self.stated.unlike(other.stated)
    }

    /// Whether the two are dealt and played alike, whatever they are called, leave in doubt and
    /// say of their dealers.
    pub fn plays_as(&self, other: &Self) -> bool {
        (&self.rules, &self.dealing) == (&other.rules, &other.dealing)
    }

    /// Its name, and its cells if it is of a family that has them: `FreeCell with 4 cells`.
    pub fn title(&self) -> String {
        match self.table().cells {
            None => self.true_name(),
            Some(1) => format!("{} with 1 cell", self.true_name()),
            Some(cells) => format!("{} with {cells} cells", self.true_name()),
        }
    }

    /// The name that this game should have. Only an edited file, or a design that an older
    /// release read, has another.
    pub fn true_name(&self) -> String {
        self.truly_named().name
    }

    /// The same game under its [true name](Self::true_name).
    pub fn truly_named(&self) -> Self {
        self.clone().renamed_from(self)
    }

    /// Names each way that it differs from its preset or, if it has none, from `earlier`.
    pub(crate) fn renamed_from(self, earlier: &Self) -> Self {
        let (base, differences) = match self.namesake() {
            Some((_, preset)) => (self.base_name(), self.differences_from(preset)),
            None => (self.name(), self.differences_from(earlier)),
        };
        let name = match differences.is_empty() {
            true => base.to_owned(),
            false => format!("{base} ({})", differences.join(", ")),
        };
        Self { name, ..self }
    }

    /// The cells are left out, since they are always shown beside the name.
    fn differences_from(&self, other: &Self) -> Vec<String> {
        let changes = RuleChanges { cells: None, ..self.changes_from(other) };
        let rules = changes.spelt().into_iter().map(|(rule, it)| format!("{} {it}", rule.word));
        let is_dealt_otherwise = self.dealing != other.dealing_with(changes);
        rules.chain(is_dealt_otherwise.then(|| OTHER_DEAL.to_owned())).collect()
    }
}
