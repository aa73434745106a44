//! An open game's part of a strategy.

use dealvet_rules::{Build, Game};
use serde::{Deserialize, Serialize};

use super::terms::{TERM_LIMIT, TERMS, Weights};
use crate::open::position::{MoveSet, Rules, SafeRule, Set};
use crate::weights::{self, MAX_WEIGHT};

macro_rules! ladder {
    ($name:literal) => {
        include_str!(concat!("../strategies/", $name, ".json"))
    };
}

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

/// One search from the start of the deal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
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

fn default_beam() -> u64 {
    DEFAULT_BEAM
}

fn write_weights<S: serde::Serializer>(weights: &Weights, to: S) -> Result<S::Ok, S::Error> {
    weights::write(TERMS, weights, to)
}

fn read_weights<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Weights, D::Error> {
    weights::read(TERMS, from)
}

/// The text of a built-in strategy.
pub(crate) fn built_in(name: &str, game: &Game) -> Option<&'static str> {
    Some(match name {
        "tuned" => tuned(game),
        "buried-next" => ladder!("buried-next"),
        "dfs" => ladder!("dfs"),
        "dfs-by-kind" => ladder!("dfs-by-kind"),
        "plain-buried-next" => ladder!("plain-buried-next"),
        "plain-dfs" => ladder!("plain-dfs"),
        "plain-dfs-by-kind" => ladder!("plain-dfs-by-kind"),
        "short" => ladder!("short"),
        _ => return None,
    })
}

/// The ladder that was fitted to the built-in game most like `game`.
fn tuned(game: &Game) -> &'static str {
    let rules = Rules::of(game);
    match (rules.build, rules.starters == Set::DECK, rules.cells) {
        _ if rules.forced.is_some() => ladder!("eager"),
        (Build::AnySuit, ..) if game.home_cards().is_empty() => ladder!("streets-and-alleys"),
        (Build::AnySuit, ..) => ladder!("beleaguered-castle"),
        (Build::SameSuit, true, _) => ladder!("bakers"),
        (Build::SameSuit, ..) if rules.long_runs => ladder!("relaxed-seahaven"),
        (Build::SameSuit, ..) if rules.columns > 8 => ladder!("seahaven"),
        (Build::SameSuit, ..) => ladder!("eight-off"),
        (_, false, _) => ladder!("forecell"),
        (.., ..=1) => ladder!("freecell-1"),
        (.., 2) => ladder!("freecell-2"),
        (.., 3) => ladder!("freecell-3"),
        _ if rules.long_runs => ladder!("relaxed-freecell"),
        _ => ladder!("freecell"),
    }
}
