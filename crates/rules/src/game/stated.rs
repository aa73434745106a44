//! Every rule that a game can state, in one table. Flags, game files and names are made from it.

use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Autoplay, Build, EmptyColumn, GameError, Runs};
use crate::golf::{First, Ranks, Tableau};
use crate::pyramid::{StockTop, Win};

/// A rule that some family has.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// Its key in a game file.
    pub key: &'static str,
    /// What a game's name calls it.
    pub word: &'static str,
    /// What it may be.
    pub values: Values,
    /// What it means.
    pub about: &'static str,
}

/// What a rule may be.
#[derive(Debug, PartialEq, Eq)]
pub enum Values {
    /// On or off.
    Switch,
    /// One of these.
    Words(&'static [&'static str]),
    /// A number.
    Count(RangeInclusive<u8>),
    /// A number from 1, or `unlimited`.
    Limit,
}

macro_rules! rules {
    ($(#[doc = $about:literal] $key:ident: $kind:ty, $word:literal, $values:expr;)+) => {
        /// Rules by name, for [`Game::with_rules`](super::Game::with_rules). None leaves a rule as it
        /// is, and `passes` of `Some(None)` is no limit.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct RuleChanges {
            $(#[doc = $about] pub $key: Option<$kind>,)+
        }

        /// Every rule, in the order that a name lists them.
        pub static RULES: &[Rule] = {
            use Values::*;
            &[$(Rule { key: stringify!($key), word: $word, values: $values, about: $about.trim_ascii() }),+]
        };

        impl RuleChanges {
            /// These, and each rule of `under` that they leave out.
            pub fn over(self, under: Self) -> Self {
                Self { $($key: self.$key.or(under.$key)),+ }
            }

            /// Those of these that `other` does not have alike.
            pub fn unlike(self, other: Self) -> Self {
                Self { $($key: self.$key.filter(|&it| Some(it) != other.$key)),+ }
            }

            /// Each rule that is given, with its value as a game file has it.
            pub fn given(&self) -> impl Iterator<Item = (&'static Rule, Value)> + use<> {
                let values = [$(self.$key.map(|value| json!(value))),+];
                RULES.iter().zip(values).filter_map(|(rule, value)| Some((rule, value?)))
            }

            /// None if `value` is not of the rule's kind.
            fn put(&mut self, rule: &Rule, value: &Value) -> Option<()> {
                $(if rule.key == stringify!($key) {
                    self.$key = Some(typed(value)?);
                })+
                Some(())
            }

            /// Leaves a rule out.
            pub(super) fn clear(&mut self, rule: &Rule) {
                $(if rule.key == stringify!($key) {
                    self.$key = None;
                })+
            }
        }
    };
}

rules! {
    /// The cards that are turned at a time
    draw: u8, "draw", Count(1..=3);
    /// The times through the stock
    passes: Option<u16>, "passes", Limit;
    /// Whether the pyramid alone must be cleared, or the stock and the waste too
    win: Win, "win", Words(&["pyramid", "all"]);
    /// Whether the stock's top card plays, or has to be turned first
    stock: StockTop, "stock", Words(&["plays", "hidden"]);
    /// A free card pairs with one that it alone covers
    covering_pair: bool, "covering-pair", Switch;
    /// Whether the cards to be cleared lie in Golf's columns or in three peaks
    tableau: Tableau, "tableau", Words(&["columns", "peaks"]);
    /// What the waste takes: a card one rank away; also aces and kings on each other; or nothing on a king
    ranks: Ranks, "ranks", Words(&["plain", "wrap", "dead-king"]);
    /// Whether the waste starts with a card, or starts empty and takes any
    first: First, "first", Words(&["dealt", "free"]);
    /// How many different suits the cards have
    suits: u8, "suits", Words(&["1", "2", "4"]);
    /// The columns that the cards are dealt across
    columns: u8, "columns", Count(4..=10);
    /// The free cells, which are no fewer than the deal fills
    cells: u8, "cells", Count(0..=8);
    /// What a card may lie on
    build: Build, "build", Words(&["alternate-colours", "same-suit", "any-suit"]);
    /// What an empty column takes
    empty_column: EmptyColumn, "empty", Words(&["any-card", "king", "none"]);
    /// How long a run may be: what single cards could match; doubled for each empty column, whatever it takes; or any length
    runs: Runs, "runs", Words(&["staged", "doubling", "free"]);
    /// A foundation's top card may come back to a column or a cell
    take_back: bool, "take-back", Switch;
    /// What the game itself sends home: nothing, the safe cards by one of two rules, or all it can
    autoplay: Autoplay, "autoplay", Words(&["none", "opposite-colour", "wide", "eager"]);
    /// The game itself turns the stock whenever the waste is empty
    auto_turn: bool, "auto-turn", Switch;
}

fn typed<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

impl Rule {
    /// The rule with this key or word.
    pub fn named(name: &str) -> Option<&'static Self> {
        RULES.iter().find(|rule| [rule.key, rule.word].contains(&name))
    }

    /// What it may be, in words: `1 to 3`.
    pub fn choices(&self) -> String {
        match &self.values {
            Values::Switch => "true or false".to_owned(),
            Values::Words([others @ .., last]) => format!("{} or {last}", others.join(", ")),
            Values::Words([]) => String::new(),
            Values::Count(range) => format!("{} to {}", range.start(), range.end()),
            Values::Limit => "a number from 1, or unlimited".to_owned(),
        }
    }

    /// Refuses a number that it cannot be. Its type refuses all else.
    pub(super) fn check(&'static self, value: &Value) -> Result<(), GameError> {
        let is_allowed = |number: u64| match &self.values {
            Values::Count(range) => number.try_into().is_ok_and(|it| range.contains(&it)),
            Values::Words(words) => words.contains(&&*number.to_string()),
            Values::Limit | Values::Switch => number > 0,
        };
        let is_allowed = value.as_u64().is_none_or(is_allowed);
        if is_allowed { Ok(()) } else { Err(GameError::Value(self, spelt(value))) }
    }
}

/// A rule's value as a game's name has it.
pub(super) fn spelt(value: &Value) -> String {
    match value {
        Value::Null => "unlimited".to_owned(),
        Value::Bool(is_on) => if *is_on { "on" } else { "off" }.to_owned(),
        Value::String(word) => word.clone(),
        other => other.to_string(),
    }
}

impl RuleChanges {
    /// No change but to the number of cells.
    pub fn cells(cells: u8) -> Self {
        Self { cells: Some(cells), ..Self::default() }
    }

    /// Gives the rule of this key a value, as a game's name spells it: `3`, `same-suit` or `on`.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), GameError> {
        self.set_json(
            key,
            &match &*text.trim().to_ascii_lowercase() {
                "on" | "true" => true.into(),
                "off" | "false" => false.into(),
                word => word.parse::<u64>().map_or_else(|_| word.into(), Value::from),
            },
        )
    }

    /// The same, with a value as a game file has it.
    pub fn set_json(&mut self, key: &str, value: &Value) -> Result<(), GameError> {
        let rule = Rule::named(key).ok_or_else(|| GameError::UnknownRule(key.to_owned()))?;
        let meant = if value == "unlimited" { &Value::Null } else { value };
        let shown = || value.to_string().chars().take(40).collect();
        self.put(rule, meant).ok_or_else(|| GameError::Value(rule, shown()))?;
        rule.check(meant)
    }

    /// Each rule that is given, with its value as a game's name spells it.
    pub fn spelt(&self) -> Vec<(&'static Rule, String)> {
        self.given().map(|(rule, value)| (rule, spelt(&value))).collect_vec()
    }

    /// The values that say only that a game does without a rule. Any family may be given them, and
    /// a stored file leaves them out.
    pub(super) fn neutral() -> Self {
        Self {
            take_back: Some(false),
            autoplay: Some(Autoplay::None),
            auto_turn: Some(false),
            ..Self::default()
        }
    }
}
