//! A game as JSON: inside a stored file, and as a game file of its own.

use std::fmt;

use serde::de::{self, MapAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value, json};

use super::{Game, GameError, NEWEST_VERSION, RuleChanges, Runs, StockOrder, Vocabulary};
use crate::error::InputError;
use crate::words::quoted;
use crate::{Card, Family, Place, sort_few};

/// What a game file's `format` says.
pub const FORMAT: &str = "dealvet-game";

/// Why a text is not a game file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameFileError {
    /// It is not JSON, or a key is missing, repeated or of the wrong kind.
    #[error("not a valid game file: {0}")]
    Json(#[from] serde_json::Error),
    /// It is another kind of file.
    #[error("its format is {}, and a game file's is {FORMAT:?}", quoted(.0))]
    Format(String),
    /// A later release wrote it.
    #[error("its version is {0}, and this dealvet reads up to {NEWEST_VERSION}; upgrade dealvet")]
    Version(u64),
    /// Its rules make no game.
    #[error(transparent)]
    Rules(#[from] GameError),
}

impl InputError for GameFileError {}

/// Fingerprints rest on the order of a stored game's keys. Any other rule follows these.
const ORDER: [&str; 12] = [
    "name",
    "family",
    "columns",
    "cells",
    "build",
    "empty_column",
    "runs",
    "take_back",
    "autoplay",
    "doubts",
    "home",
    "deal",
];
/// A family that came with a later version is named. The others keep the bytes that they had.
const LAST_VERSION_WITHOUT_FAMILY: u64 = 3;

impl Game {
    /// A stored file leaves out the rules that version 1 lacked while they are at their defaults,
    /// so that its bytes stay as they were. A game file is `in_full`.
    fn entries(&self, in_full: bool) -> Map<String, Value> {
        let is_named = self.format_version() > LAST_VERSION_WITHOUT_FAMILY;
        let (runs, passes) = (Some(Runs::Staged), (!is_named).then_some(None));
        let defaults = RuleChanges { runs, passes, ..RuleChanges::neutral() };
        let rules = if in_full { self.stated } else { self.stated.unlike(defaults) };
        let (table, home) = (self.table(), self.home_cards());
        let is_reversed = self.dealing.stock == StockOrder::LastOnTop;
        let deal: String = self.deal_order().iter().map(|place| place.symbol()).collect();
        let others = [
            ("name", json!(self.name), true),
            ("family", json!(self.family()), is_named),
            ("doubts", json!(self.doubts), !self.doubts.is_empty()),
            ("home", json!(home), !home.is_empty() || in_full && table.has_foundations),
            ("deal", json!(deal), true),
            ("last_on_top", json!(is_reversed), is_reversed || in_full && table.has_stock),
        ];
        let others = others.into_iter().filter(|it| it.2).map(|(key, value, _)| (key, value));
        let mut entries: Vec<_> = rules.given().map(|it| (it.0.key, it.1)).chain(others).collect();
        sort_few(&mut entries, |(key, _)| {
            ORDER.iter().position(|it| it == key).unwrap_or(ORDER.len())
        });
        entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
    }

    fn from_entries(Entries(mut entries): Entries) -> Result<Self, GameFileError> {
        fn take<T: de::DeserializeOwned>(
            entries: &mut Map<String, Value>,
            key: &str,
        ) -> Result<Option<T>, serde_json::Error> {
            let value = entries.shift_remove(key).unwrap_or_default();
            Option::deserialize(value).map_err(|why| de::Error::custom(format!("{key:?}: {why}")))
        }
        if let Some(format) = take::<String>(&mut entries, "format")?.filter(|it| it != FORMAT) {
            return Err(GameFileError::Format(format));
        }
        if let Some(newer) = take(&mut entries, "version")?.filter(|&it| it > NEWEST_VERSION) {
            return Err(GameFileError::Version(newer));
        }
        let name: Option<String> = take(&mut entries, "name")?;
        let family: Option<Family> = take(&mut entries, "family")?;
        let deal: Option<String> = take(&mut entries, "deal")?;
        let home: Vec<String> = take(&mut entries, "home")?.unwrap_or_default();
        let is_reversed = take(&mut entries, "last_on_top")? == Some(true);
        let doubts: Option<Vec<_>> = take(&mut entries, "doubts")?;
        let dealer = take(&mut entries, "dealer")?;
        let mut rules = RuleChanges::default();
        // Null leaves a rule out, except that for passes it is no limit.
        for (key, value) in entries.iter().filter(|(key, it)| !it.is_null() || *key == "passes") {
            rules.set_json(key, value)?;
        }

        let missing = |key| <serde_json::Error as de::Error>::missing_field(key);
        let (name, deal) = (name.ok_or(missing("name"))?, deal.ok_or(missing("deal"))?);
        let family = family.unwrap_or_else(|| Family::implied_by(&rules, &deal));
        if rules.passes == Some(None) && !Vocabulary::of(family).choices.contains(&"passes") {
            rules.passes = None;
        }
        let mut game =
            Self::unchecked(family, &name, rules).with_doubts(doubts.unwrap_or_default());
        game.dealer = dealer;
        let home: Result<Vec<Card>, _> =
            home.iter().map(|it| it.to_ascii_uppercase().parse()).collect();
        game.dealing.home =
            Card::highest_by_suit(home.map_err(<serde_json::Error as de::Error>::custom)?);
        game.dealing.places = game.places_of(&deal);
        if is_reversed && !game.table().has_stock {
            return Err(game.lacking("passes", "last_on_top".to_owned()).into());
        } else if is_reversed {
            game.dealing.stock = StockOrder::LastOnTop;
        }
        Ok(game.checked()?)
    }

    /// The places that a `deal` stands for, in a game that is so far dealt by hand.
    fn places_of(&self, deal: &str) -> Vec<Place> {
        let mut by_hand = self.dealing.places.clone();
        by_hand.truncate(by_hand.len().saturating_sub(self.dealing.home.iter().sum::<u8>().into()));
        let place = |symbol: char| match Place::from_symbol(symbol.to_ascii_lowercase()) {
            Some(Place::Column(row)) if self.columns() == 0 => Place::Row(row),
            // Home is no place to deal to, so a stray symbol is refused with the rest.
            place => place.unwrap_or(Place::Home),
        };
        match deal.trim() {
            "across" => by_hand,
            "down" => {
                sort_few(&mut by_hand, |place| place.column().unwrap_or(u8::MAX));
                by_hand
            }
            order => order.chars().filter(|it| !it.is_whitespace()).take(105).map(place).collect(),
        }
    }
}

/// An object in which no key is repeated.
struct Entries(Map<String, Value>);

impl<'de> de::Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the game's rules")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = object.next_entry::<String, Value>()? {
            if self.0.insert(key.clone(), value).is_some() {
                return Err(de::Error::custom(format!("duplicate field {}", quoted(&key))));
            }
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Map::new()))
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries(false).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_entries(Entries::deserialize(deserializer)?).map_err(|error| match error {
            GameFileError::Json(cause) => de::Error::custom(cause),
            other => de::Error::custom(other),
        })
    }
}

impl Game {
    /// The text of a game file, with every rule written out.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// let game = dealvet::Game::named("beleaguered-castle")?;
    /// assert_eq!(dealvet::Game::from_json(&game.to_json())?, game);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_json(&self) -> String {
        // Game files began with the rules that other files gained in version 2.
        let version = match self.format_version_with(self.dealer()) {
            ..=2 if self.dealer.is_none() => 1,
            version => version.max(3),
        };
        let head = [("format".to_owned(), json!(FORMAT)), ("version".to_owned(), json!(version))];
        let dealer = self.dealer.map(|dealer| ("dealer".to_owned(), json!(dealer)));
        let file: Map<_, _> = head.into_iter().chain(self.entries(true)).chain(dealer).collect();
        format!("{:#}\n", Value::Object(file))
    }

    /// Reads the text of a game file, or the `game` of a manifest.
    pub fn from_json(text: &str) -> Result<Self, GameFileError> {
        // Letter case means nothing, but in the name.
        let mut entries: Entries = serde_json::from_str(&text.to_ascii_lowercase())?;
        let typed: Map<String, Value> = serde_json::from_str(text)?;
        let name = typed.into_iter().find(|(key, _)| key.eq_ignore_ascii_case("name"));
        entries.0.extend(name.map(|(_, name)| ("name".to_owned(), name)));
        Ok(Self::from_entries(entries)?.truly_named())
    }
}
