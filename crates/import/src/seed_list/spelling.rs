//! Seeds that name their dealer: PySolFC writes `ms617` for Microsoft's deal 617.

use dealvet_rules::deal::PYSOLFC_FIRST_OWN_SEED;
use dealvet_rules::error::InputError;
use dealvet_rules::{Dealer, Game};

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
    pub fn dealer(self, asked: Option<Dealer>, game: &Game) -> Result<Dealer, SpellingError> {
        let Some(marked) = self.marked else { return Ok(asked.unwrap_or_default()) };
        match (asked, self.plain) {
            (Some(Dealer::Pysolfc), _) if marked < PYSOLFC_FIRST_OWN_SEED => Ok(Dealer::Pysolfc),
            (Some(Dealer::Pysolfc), Some(plain @ PYSOLFC_FIRST_OWN_SEED..)) => {
                Err(SpellingError::TwoDealers { marked, plain })
            }
            (Some(dealer @ (Dealer::Microsoft | Dealer::PysolfcMs)), _) => Ok(dealer),
            (Some(Dealer::Pysolfc), _) | (None, None) => Ok(Dealer::of_ms(game)),
            _ => Err(SpellingError::OtherDealer(marked, asked.unwrap_or_default().to_string())),
        }
    }
}
