//! Tiers of difficulty, and the cuts between them.

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use dealvet_rules::error::InputError;
use dealvet_rules::{Game, with_family};

use crate::family::Solve;

/// How hard a deal is: by the cells that it needs or, where cards are hidden, by how players who
/// cannot see them fare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    /// It needs few cells, or a simple player does well.
    Easy,
    /// It needs more cells, or that player does less well.
    Medium,
    /// Any other.
    Hard,
}

impl Tier {
    /// From easy to hard.
    pub const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Where one tier ends and the next begins. It prints as `--tiers` takes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TierCuts {
    /// By the most cells that a deal needs.
    #[serde(rename = "most_cells")]
    Cells {
        /// The most for an easy deal.
        easy: u8,
        /// The most for a medium one.
        medium: u8,
    },
    /// By the share of varied blind plays that win a deal which greedy play does not.
    #[serde(rename = "least_blind_percent")]
    BlindWins {
        /// The least for a medium deal, as a percentage.
        medium: u8,
    },
    /// By how far blind plays get on average, as a percentage of a win.
    #[serde(rename = "least_blind_score")]
    BlindScore {
        /// The least for an easy deal.
        easy: u8,
        /// The least for a medium one.
        medium: u8,
    },
}

impl fmt::Display for TierCuts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cells { easy, medium } => write!(f, "{easy},{medium}"),
            Self::BlindWins { medium } => write!(f, "{medium}%"),
            Self::BlindScore { easy, medium } => write!(f, "{easy}%,{medium}%"),
        }
    }
}

/// Why some cuts cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CutsError {
    /// They are of no kind.
    #[error(
        "give the most cells for easy and then a larger number for medium, as in 1,2; or the least \
        share of blind plays that win a medium deal, as in 5%; or the least blind score for easy \
        and then a smaller one for medium, as in 80%,60%"
    )]
    Unreadable,
    /// They are of another kind than these, which are the game's own.
    #[error("this game's tiers are cut in another way; its own cuts are {0}")]
    OtherKind(TierCuts),
    /// No deal could be in one of the tiers.
    #[error("a deal here needs {least} to {most} cells, so the cuts {cuts} leave a tier empty")]
    EmptyTier {
        /// The cuts.
        cuts: TierCuts,
        /// The cells that the deal fills.
        least: u8,
        /// The game's cells.
        most: u8,
    },
    /// The game has no cell that a deal could do without.
    #[error(
        "tiers go by the fewest cells that win a deal, and this game has no free cell to take \
         away, so every deal would be in one tier"
    )]
    NoSpareCell,
}

impl InputError for CutsError {}

impl TierCuts {
    /// The cuts of the built-in game that is most like `game`. The manual has their shares.
    pub fn measured_for(game: &Game) -> Self {
        with_family!(game.family(), R => R::cuts(game))
    }

    /// Refuses a game in which every deal would be in one tier, whatever the cuts.
    pub fn check_gradable(game: &Game) -> Result<(), CutsError> {
        with_family!(game.family(), R => R::check_grading(game, None))
    }

    /// Refuses cuts that leave a tier with no deal at all.
    pub fn check_reachable(self, game: &Game) -> Result<(), CutsError> {
        self.check_family(game)?;
        with_family!(game.family(), R => R::check_grading(game, Some(self)))
    }

    /// Refuses cuts of another kind than the game's.
    pub fn check_family(self, game: &Game) -> Result<(), CutsError> {
        let own = Self::measured_for(game);
        if discriminant(&self) == discriminant(&own) {
            Ok(())
        } else {
            Err(CutsError::OtherKind(own))
        }
    }

    /// The tier of a deal that has this many of what the cuts count: cells, or tenths of a percent.
    pub(crate) fn tier(self, amount: u16) -> Tier {
        let is_below = |percent: u8| amount < 10 * u16::from(percent);
        let past = match self {
            Self::Cells { easy, medium } => [amount > easy.into(), amount > medium.into()],
            Self::BlindWins { medium } => [true, is_below(medium)],
            Self::BlindScore { easy, medium } => [is_below(easy), is_below(medium)],
        };
        Tier::ALL[usize::from(past[0]) + usize::from(past[1])]
    }
}

impl FromStr for TierCuts {
    type Err = CutsError;

    fn from_str(text: &str) -> Result<Self, CutsError> {
        let number =
            |text: &str| text.replace('%', "").trim().parse().or(Err(CutsError::Unreadable));
        let cuts = match (text.split_once(','), text.trim().ends_with('%')) {
            (Some((easy, medium)), false) => {
                Self::Cells { easy: number(easy)?, medium: number(medium)? }
            }
            (Some((easy, medium)), true) => {
                Self::BlindScore { easy: number(easy)?, medium: number(medium)? }
            }
            (None, true) => Self::BlindWins { medium: number(text)? },
            (None, false) => return Err(CutsError::Unreadable),
        };
        match cuts {
            Self::Cells { easy, medium } if easy < medium => Ok(cuts),
            Self::BlindWins { medium: 1..=100 } => Ok(cuts),
            Self::BlindScore { easy: easy @ ..=100, medium: medium @ 1.. } if medium < easy => {
                Ok(cuts)
            }
            _ => Err(CutsError::Unreadable),
        }
    }
}

/// What grading found of a winnable deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// None if the fewest cells are not known well enough to tell.
    pub tier: Option<Tier>,
    /// The fewest cells that it was won with, which is 0 in a game that has none.
    pub fewest_cells: u8,
    /// Whether it is unwinnable with any fewer.
    pub fewest_cells_exact: bool,
    /// Where blind players grade it, how they fared, in tenths of a percent, and that figure's key.
    pub(crate) blind: Option<(&'static str, u16)>,
}

const BLIND_WINS: &str = "blind_wins";
const BLIND_SCORE: &str = "blind_score";

impl Grade {
    /// The grade of a deal on which blind players reached `per_mille` of what `cuts` measure.
    pub(crate) fn blind(cuts: TierCuts, per_mille: u16) -> Self {
        let key = if matches!(cuts, TierCuts::BlindWins { .. }) { BLIND_WINS } else { BLIND_SCORE };
        let (tier, blind) = (Some(cuts.tier(per_mille)), Some((key, per_mille)));
        Self { tier, fewest_cells: 0, fewest_cells_exact: true, blind }
    }

    fn share(&self, key: &str) -> Option<f64> {
        self.blind.filter(|it| it.0 == key).map(|(_, per_mille)| f64::from(per_mille) / 1000.0)
    }

    /// Where tiers go by it, the share of plays that won the deal without seeing a hidden card.
    pub fn blind_wins(&self) -> Option<f64> {
        self.share(BLIND_WINS)
    }

    /// Where tiers go by it, how far such plays got on average, from 0 to 1 for a win.
    pub fn blind_score(&self) -> Option<f64> {
        self.share(BLIND_SCORE)
    }
}

impl Serialize for Grade {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tier", &self.tier)?;
        if let Some((key, _)) = self.blind {
            map.serialize_entry(key, &self.share(key))?;
        } else {
            map.serialize_entry("fewest_cells", &self.fewest_cells)?;
            map.serialize_entry("fewest_cells_exact", &self.fewest_cells_exact)?;
        }
        map.end()
    }
}
