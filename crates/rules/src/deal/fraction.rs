//! How a generator's output becomes a fraction, which one deal can seldom show.

use serde::{Deserialize, Serialize};

/// For an output x of a generator that has m of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fraction {
    #[serde(rename = "x/m")]
    Plain,
    #[serde(rename = "x/(m-1)")]
    OverLargest,
    /// Only a generator that never gives 0 has this one and the next.
    #[serde(rename = "(x-1)/(m-1)")]
    FromOne,
    #[serde(rename = "x/(m+1)")]
    OverNext,
}

/// The fractions that a game may be using, of which there is at least one. The first is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Fraction>", into = "Vec<Fraction>")]
pub struct Fractions(u8);

impl Fraction {
    pub const ALL: [Self; 4] = [Self::Plain, Self::OverLargest, Self::FromOne, Self::OverNext];

    pub fn of(self, x: f64, m: f64) -> f64 {
        match self {
            Self::Plain => x / m,
            Self::OverLargest => x / (m - 1.0),
            Self::FromOne => (x - 1.0) / (m - 1.0),
            Self::OverNext => x / (m + 1.0),
        }
    }
}

impl Fractions {
    pub(super) fn of(fractions: impl IntoIterator<Item = Fraction>) -> Option<Self> {
        fractions.into_iter().map(|it| 1 << it as u8).reduce(|a, b| a | b).map(Self)
    }

    pub(super) fn iter(self) -> impl Iterator<Item = Fraction> + Clone {
        Fraction::ALL.into_iter().filter(move |&it| self.0 >> it as u8 & 1 == 1)
    }

    pub(super) fn first(self) -> Fraction {
        Fraction::ALL[self.0.trailing_zeros() as usize]
    }

    pub(super) fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

impl Default for Fractions {
    fn default() -> Self {
        Fraction::Plain.into()
    }
}

impl From<Fraction> for Fractions {
    fn from(only: Fraction) -> Self {
        Self(1 << only as u8)
    }
}

impl From<Fractions> for Vec<Fraction> {
    fn from(fractions: Fractions) -> Self {
        fractions.iter().collect()
    }
}

impl TryFrom<Vec<Fraction>> for Fractions {
    type Error = &'static str;

    fn try_from(fractions: Vec<Fraction>) -> Result<Self, Self::Error> {
        Self::of(fractions).ok_or("\"fractions\" must have at least one, such as \"x/m\"")
    }
}
