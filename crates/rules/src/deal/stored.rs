//! A dealer as JSON: a built-in one's name, or an object that describes a shuffle.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

use super::{Dealer, SeedRange, Shuffle};

impl Serialize for Dealer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Own(shuffle) => shuffle.serialize(serializer),
            built_in => serializer.collect_str(built_in),
        }
    }
}

impl<'de> Deserialize<'de> for Dealer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => name.parse().map_err(de::Error::custom),
            described @ Value::Object(_) => {
                let shuffle = Shuffle::deserialize(described).map_err(de::Error::custom)?;
                shuffle.checked().map(Self::Own).map_err(de::Error::custom)
            }
            _ => {
                Err(de::Error::custom("a dealer is a name, or an object that describes a shuffle"))
            }
        }
    }
}

/// A game file's `dealer`, which may hold a built-in one to some of its seeds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value", untagged)]
pub(crate) enum GameDealer {
    Whole(Dealer),
    Limited(Limited),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Limited {
    name: Dealer,
    #[serde(default)]
    seeds: SeedRange,
}

impl GameDealer {
    pub fn new(dealer: Dealer, seeds: SeedRange) -> Self {
        match dealer {
            Dealer::Own(shuffle) => Self::Whole(Dealer::Own(Shuffle { seeds, ..shuffle })),
            name => Self::Limited(Limited { name, seeds }),
        }
    }

    pub fn dealer(self) -> Dealer {
        let (Self::Whole(dealer) | Self::Limited(Limited { name: dealer, .. })) = self;
        dealer
    }

    pub fn seeds(self) -> std::ops::RangeInclusive<u128> {
        match self {
            Self::Whole(dealer) => dealer.seeds(),
            Self::Limited(limited) => limited.seeds.range(),
        }
    }
}

impl TryFrom<Value> for GameDealer {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value.get("name") {
            Some(_) => Limited::deserialize(value).map(Self::Limited),
            None => Dealer::deserialize(value).map(Self::Whole),
        }
    }
}
