//! A beam stage's part of a strategy.

use serde::{Deserialize, Serialize};

use super::terms::{TERM_LIMIT, TERMS, Weights};
use crate::open::position::{Homing, MoveSet, RuleMasks, SafeRule, SearchRules};
use crate::weights::{self, MAX_WEIGHT};

/// A stage's `beam`, unless it gives one.
pub const DEFAULT_BEAM: u64 = 20_000;
const _: () = assert!(TERMS.len() as i64 * (MAX_WEIGHT * TERM_LIMIT) as i64 <= i32::MAX as i64);

/// The order in which a stage visits positions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(clippy::enum_variant_names)]
pub enum Order {
    /// The best step from any position so far.
    #[default]
    BestFirst,
    /// The best untried step from the newest position.
    DepthFirst,
    /// The best steps after one move, then after two: slow, but its solutions are short.
    BreadthFirst,
}

/// Which positions count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Merge {
    /// Those that differ by twins, or in the order of columns and cells.
    #[default]
    Twins,
    /// Those that differ in the order of columns and cells.
    Order,
    /// Only those with each card in the same column or cell.
    None,
}

impl Merge {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}

/// A search that scores each step by a weighted sum of terms.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeamStage {
    /// Which step is tried next.
    #[serde(default)]
    pub order: Order,
    /// What one step may do.
    #[serde(default)]
    pub moves: MoveSet,
    /// Which cards go home unasked.
    #[serde(default)]
    pub autoplay: SafeRule,
    /// Which positions count as one.
    #[serde(default, skip_serializing_if = "Merge::is_default")]
    pub merge: Merge,
    /// The positions that it may expand. The last stage has no limit but the budget.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// The most open positions, or breadth-first the positions at each depth.
    #[serde(default = "default_beam")]
    pub beam: u64,
    /// How steps are scored.
    #[serde(serialize_with = "write_weights", deserialize_with = "read_weights")]
    pub weights: Weights,
}

impl BeamStage {
    #[inline]
    pub(crate) fn play(&self, rules: RuleMasks) -> SearchRules {
        SearchRules::new(rules, self.moves, Homing::safe(&rules, self.autoplay))
    }
}

fn default_beam() -> u64 {
    DEFAULT_BEAM
}

fn write_weights<S: serde::Serializer>(weights: &Weights, to: S) -> Result<S::Ok, S::Error> {
    weights::write(TERMS, weights, to)
}

fn read_weights<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Weights, D::Error> {
    weights::read(TERMS, from)
}
