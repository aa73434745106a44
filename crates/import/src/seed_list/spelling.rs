//! Seeds that name their dealer: PySolFC writes `ms617` for Microsoft's deal 617.

use dealvet_rules::Dealer;

use dealvet_rules::error::InputError;

/// Below this, PySolFC's own numbers are Microsoft's deals.
const FIRST_TO_DIFFER: u128 = 32_000;

/// The largest seed that is written with `ms`, and the largest without.
#[derive(Clone, Copy, Default)]
pub struct Spelling {
    marked: Option<u128>,
    plain: Option<u128>,
}

#[derive(Debug, thiserror::Error)]
pub enum SpellingError {
    #[error("ms{0} is Microsoft's deal {0}, which the {1} dealer does not deal")]
    OtherDealer(u128, String),
    #[error(
        "ms{marked} is Microsoft's deal and {plain} is PySolFC's own, and one run has one dealer; \
         give each kind a list of its own"
    )]
    TwoDealers { marked: u128, plain: u128 },
}

impl InputError for SpellingError {}

pub(super) fn without_ms(text: &str) -> Option<&str> {
    text.split_at_checked(2)
        .filter(|(mark, _)| mark.eq_ignore_ascii_case("ms"))
        .map(|split| split.1)
}

impl Spelling {
    /// For ranges that are all written one way or all the other, and end at `last`.
    pub fn of_ranges(last: u128, is_microsoft: bool) -> Self {
        let mut spelling = Self::default();
        spelling.add(last, is_microsoft);
        spelling
    }

    pub(super) fn add(&mut self, seed: u128, is_microsoft: bool) {
        let largest = if is_microsoft { &mut self.marked } else { &mut self.plain };
        *largest = Some(seed).max(*largest);
    }

    /// Whether every seed is written with `ms`.
    pub fn names_dealer(self) -> bool {
        self.plain.is_none() && self.marked.is_some()
    }

    /// The one dealer that deals every seed as it is meant, where plain ones are `asked`'s.
    pub fn dealer(self, asked: Option<Dealer>) -> Result<Dealer, SpellingError> {
        let Some(marked) = self.marked else { return Ok(asked.unwrap_or_default()) };
        match (asked, self.plain) {
            (Some(Dealer::Pysolfc), _) if marked < FIRST_TO_DIFFER => Ok(Dealer::Pysolfc),
            (Some(Dealer::Pysolfc), Some(plain @ FIRST_TO_DIFFER..)) => {
                Err(SpellingError::TwoDealers { marked, plain })
            }
            (Some(Dealer::Microsoft | Dealer::Pysolfc), _) | (None, None) => Ok(Dealer::Microsoft),
            _ => Err(SpellingError::OtherDealer(marked, asked.unwrap_or_default().to_string())),
        }
    }
}
