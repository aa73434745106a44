//! The seeds that a game's dealer is good for.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// A first seed and a last, written `"1-32000"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SeedRange {
    /// The lowest seed.
    pub first: u128,
    /// The highest.
    pub last: u128,
}

impl SeedRange {
    /// Where ports of one shuffle agree, whether their integers are signed or not.
    pub const COMMON: Self = Self { first: 1, last: (1 << 31) - 1 };

    /// The last seed with as many bits as `seed` has, or 31.
    pub fn last_like(seed: u128) -> u128 {
        u128::MAX >> (seed | Self::COMMON.last).leading_zeros()
    }

    /// Every seed in it.
    pub fn range(self) -> RangeInclusive<u128> {
        self.first..=self.last
    }
}

impl Default for SeedRange {
    fn default() -> Self {
        Self::COMMON
    }
}

impl From<SeedRange> for String {
    fn from(range: SeedRange) -> Self {
        format!("{}-{}", range.first, range.last)
    }
}

impl TryFrom<String> for SeedRange {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let end = |digits: &str| digits.trim().parse().ok();
        let ends = text.split_once(['-', '–']).and_then(|(first, last)| end(first).zip(end(last)));
        match ends {
            Some((first, last)) if first <= last => Ok(Self { first, last }),
            _ => Err("\"seeds\" must be a first seed and a last, as in \"1-2147483647\""),
        }
    }
}
