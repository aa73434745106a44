//! One deal's answer.

use std::fmt;

use dealvet_rules::Solution;
use serde::{Deserialize, Serialize};

/// What is known of a deal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A solution was found, and the checker replayed it.
    Winnable(Solution),
    /// A complete search ran out of positions.
    Unwinnable,
    /// No solution was found within the limits. That says nothing about the deal.
    Unproved,
}

impl Verdict {
    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Winnable(solution) => Some(solution),
            Self::Unwinnable | Self::Unproved => None,
        }
    }

    /// The verdict without its evidence.
    pub fn label(&self) -> Label {
        match self {
            Self::Winnable(_) => Label::Winnable,
            Self::Unwinnable => Label::Unwinnable,
            Self::Unproved => Label::Unproved,
        }
    }
}

/// A verdict as a file states it, with no evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Label {
    /// It is said to have a solution.
    Winnable,
    /// It is said to have none.
    Unwinnable,
    /// Nothing is said.
    Unproved,
}

impl Label {
    /// In the order of a manifest's lists.
    pub const ALL: [Self; 3] = [Self::Winnable, Self::Unwinnable, Self::Unproved];
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A verdict and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The answer.
    pub verdict: Verdict,
    /// The positions that the ladder expanded.
    pub positions: u64,
    /// The positions that the complete search expanded, if it ran.
    pub prove_positions: Option<u64>,
    /// Whether it is unproved because only a move that the game leaves in doubt wins it.
    pub is_doubtful: bool,
}

impl Outcome {
    /// The positions that both searches took.
    pub fn all_positions(&self) -> u64 {
        self.positions + self.prove_positions.unwrap_or(0)
    }
}
