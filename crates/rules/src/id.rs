//! What a deal is called.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// JavaScript rounds integers above this.
const LARGEST_SAFE_INTEGER: u128 = (1 << 53) - 1;

/// A seed, or the id that a user gave a board. In JSON, a large seed is a string.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Id {
    /// A whole number.
    Seed(u128),
    /// Any other id.
    Name(String),
}

impl Id {
    /// The number, if it is one.
    pub fn seed(&self) -> Option<u128> {
        match *self {
            Self::Seed(seed) => Some(seed),
            Self::Name(_) => None,
        }
    }

    /// "seed 7", or "board "daily-7"".
    pub fn describe(&self) -> String {
        match self {
            Self::Seed(seed) => format!("seed {seed}"),
            Self::Name(name) => format!("board {name:?}"),
        }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Seed(seed) => seed.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Seed(seed @ ..=LARGEST_SAFE_INTEGER) => serializer.serialize_u64(seed as u64),
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(IdVisitor)
    }
}

struct IdVisitor;

impl de::Visitor<'_> for IdVisitor {
    type Value = Id;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, or a whole number that is not negative")
    }

    fn visit_u64<E>(self, seed: u64) -> Result<Id, E> {
        Ok(Id::Seed(seed.into()))
    }

    /// A string is a seed only if that seed is written as that string, so every id keeps its form.
    fn visit_str<E>(self, text: &str) -> Result<Id, E> {
        let large = LARGEST_SAFE_INTEGER + 1..1 << 100;
        let seed = text
            .parse()
            .ok()
            .filter(|seed: &u128| large.contains(seed) && seed.to_string() == text);
        Ok(seed.map_or_else(|| Id::Name(text.to_owned()), Id::Seed))
    }
}
