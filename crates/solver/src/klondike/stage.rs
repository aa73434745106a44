//! A stage of a Klondike strategy.

use dealvet_rules::Family;
use dealvet_rules::klondike::Klondike;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::terms::FIRST_TERMS;
pub use super::terms::{TERMS, Weights};
use crate::built_in::ladder;
use crate::family::Rung;
use crate::weights;

/// One search, from the deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// Which position it expands next.
    #[serde(default, skip_serializing_if = "Order::is_best_first")]
    pub order: Order,
    /// The most positions that it expands. The last stage has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// Best-first, the worse half are dropped when more positions than this wait. Breadth-first, it
    /// is the most that a layer keeps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beam: Option<u64>,
    /// One for each of [`TERMS`].
    #[serde(serialize_with = "write_weights", deserialize_with = "read_weights")]
    pub weights: Weights,
}

/// Which position a stage expands next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Order {
    /// The one with the lowest score, and the newest of those.
    #[default]
    BestFirst,
    /// Those with the most work left, as many of the best as the budget allows. It finds short wins.
    BreadthFirst,
}

impl Order {
    fn is_best_first(&self) -> bool {
        *self == Self::BestFirst
    }
}

impl Rung for Stage {
    const FAMILY: Family = Family::Klondike;

    fn format_version(&self) -> u64 {
        let has_later_term = self.weights[FIRST_TERMS..].iter().any(|&weight| weight != 0);
        if has_later_term || !self.order.is_best_first() { 3 } else { 2 }
    }

    fn limit(&self) -> Option<u64> {
        self.limit
    }

    fn beam(&self) -> Option<u64> {
        self.beam
    }

    fn set_beam(&mut self, beam: u64) {
        self.beam = Some(beam);
    }

    fn numbers(&self) -> Vec<i32> {
        self.weights.to_vec()
    }

    fn set_numbers(&mut self, numbers: &[i32]) {
        self.weights.copy_from_slice(numbers);
    }
}

fn write_weights<S: Serializer>(weights: &[i32], serializer: S) -> Result<S::Ok, S::Error> {
    weights::write(TERMS, weights, serializer)
}

fn read_weights<'de, D: Deserializer<'de>>(from: D) -> Result<Weights, D::Error> {
    weights::read(TERMS, from)
}

/// The text of a built-in strategy.
pub(super) fn built_in(name: &str, rules: &Klondike) -> Option<&'static str> {
    Some(match name {
        "tuned" if rules.passes.is_some() => ladder!("few-passes"),
        "tuned" if rules.draw == 1 => ladder!("draw-1"),
        "tuned" => ladder!("draw-3"),
        "buried-next" => ladder!("buried-next"),
        "dfs" => ladder!("dfs"),
        "short" => ladder!("short"),
        _ => return None,
    })
}
