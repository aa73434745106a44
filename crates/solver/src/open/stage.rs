//! An open game's part of a strategy: its two kinds of stage, and the built-in ladders.

use dealvet_rules::{Build, Family, Game};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::beam::{BeamStage, DEFAULT_BEAM, Merge, Order};
use super::lanes::{self, LaneStage};
use super::position::{MoveSet, RuleMasks, SafeRule, Set};
use crate::built_in::ladder;
use crate::family::Rung;

/// The limits of the stages that `tune` makes. Most deals fall to a short, greedy search, and a
/// restart with other numbers beats going on.
const LANE_LIMITS: [u64; 3] = [64, 200, 1_000];
const DIG_LIMITS: [u64; 3] = [34, 50, 100];
const ALL_DIG_LIMITS: [Option<u64>; 3] = [Some(200), Some(600), None];
/// Short solutions are fitted on a narrow beam, for speed, and then used on a wide one.
const SHORT_BEAMS: (u64, u64) = (16, 2_500);

/// One search from the start of the deal. In a file, a lane stage is one that has `tables`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant)]
pub(crate) enum Stage {
    Lanes(LaneStage),
    Beam(BeamStage),
}

impl<'de> Deserialize<'de> for Stage {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(from)?;
        let stage = match value.get("tables") {
            Some(_) => LaneStage::deserialize(value).and_then(LaneStage::checked).map(Self::Lanes),
            None => BeamStage::deserialize(value).map(Self::Beam),
        };
        stage.map_err(Error::custom)
    }
}

impl Rung for Stage {
    const FAMILY: Family = Family::Open;

    fn format_version(&self) -> u64 {
        if let Self::Lanes(_) = self { 3 } else { 1 }
    }

    fn limit(&self) -> Option<u64> {
        match self {
            Self::Lanes(stage) => stage.limit,
            Self::Beam(stage) => stage.limit,
        }
    }

    fn beam(&self) -> Option<u64> {
        if let Self::Beam(stage) = self { Some(stage.beam) } else { None }
    }

    fn set_beam(&mut self, beam: u64) {
        if let Self::Beam(stage @ BeamStage { order: Order::BestFirst, .. }) = self {
            stage.beam = beam;
        }
    }

    fn numbers(&self) -> Vec<i32> {
        match self {
            Self::Lanes(stage) => stage.numbers(),
            Self::Beam(stage) => stage.weights.to_vec(),
        }
    }

    fn set_numbers(&mut self, numbers: &[i32]) {
        match self {
            Self::Lanes(stage) => stage.set_numbers(numbers),
            Self::Beam(stage) => stage.weights.copy_from_slice(numbers),
        }
    }

    fn stand_in(&self) -> Self {
        match self {
            Self::Beam(stage @ BeamStage { order: Order::BreadthFirst, .. }) => {
                Self::Beam(BeamStage { beam: SHORT_BEAMS.0, ..stage.clone() })
            }
            _ => self.clone(),
        }
    }
}

/// The usual ladder for `game`, or the one stage for short solutions, with the weights of `start`.
pub(super) fn ladder_to_fit(game: &Game, start: &[Stage], short: bool) -> Vec<Stage> {
    let first_weights = start.iter().find_map(|stage| match stage {
        Stage::Beam(stage) if short || start.len() == 1 => Some(stage.weights),
        _ => None,
    });
    let Some(weights) = first_weights else { return start.to_vec() };
    let stage = |order, moves, limit, beam| {
        let (autoplay, merge) = (SafeRule::Wide, Merge::Twins);
        Stage::Beam(BeamStage { order, moves, autoplay, merge, limit, beam, weights })
    };
    if short {
        return vec![stage(Order::BreadthFirst, MoveSet::Runs, None, SHORT_BEAMS.1)];
    }
    let rules = RuleMasks::of(game);
    let best_first = |moves, limit| stage(Order::BestFirst, moves, limit, DEFAULT_BEAM);
    // In suit the trees are small, and a deal that one quick stage misses, the rest do too.
    let quick = if rules.has_twins() { &DIG_LIMITS[..] } else { &DIG_LIMITS[..1] };
    let lanes = LANE_LIMITS.into_iter().filter(|_| lanes::can_play(&rules));
    (lanes.map(|limit| Stage::Lanes(LaneStage::unfitted(limit))))
        .chain(quick.iter().map(|&limit| best_first(MoveSet::Digs, Some(limit))))
        .chain(ALL_DIG_LIMITS.map(|limit| best_first(MoveSet::AllDigs, limit)))
        .collect()
}

/// The text of a built-in strategy.
pub(super) fn built_in(name: &str, game: &Game) -> Option<&'static str> {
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
    let rules = RuleMasks::of(game);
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
