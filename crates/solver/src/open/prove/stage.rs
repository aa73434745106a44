//! A complete stage's part of a strategy.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::terms::{PROVERS_WEIGHTS, TERMS, Weights};
use crate::weights;

/// The complete search as a stage of a ladder, in an order of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompleteStage {
    search: Kind,
    /// The positions that it may expand. The last stage has no limit but the budget.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// How positions are scored.
    #[serde(serialize_with = "write_weights", deserialize_with = "read_weights")]
    pub weights: Weights,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Complete,
}

impl CompleteStage {
    /// Where a fit starts: the order of `--prove`.
    pub fn unfitted() -> Self {
        Self { search: Kind::Complete, limit: None, weights: PROVERS_WEIGHTS }
    }
}

fn write_weights<S: Serializer>(weights: &Weights, to: S) -> Result<S::Ok, S::Error> {
    weights::write(TERMS, weights, to)
}

fn read_weights<'de, D: Deserializer<'de>>(from: D) -> Result<Weights, D::Error> {
    weights::read(TERMS, from)
}
