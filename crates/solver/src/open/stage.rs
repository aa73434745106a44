//! An open game's part of a strategy: its kinds of stage, and the built-in ladders.

use dealvet_rules::{Build, Family, Game};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::beam::{BeamStage, DEFAULT_BEAM, Merge, Order};
use super::lanes::{self, LaneStage};
use super::position::{MoveSet, RuleMasks, SafeRule, Set};
use super::prove::{self, CompleteStage};
use crate::built_in::ladder;
use crate::family::Rung;

/// The limits of the stages that `tune` makes. Most deals fall to a short, greedy search, and a
/// restart with other numbers beats going on.
const LANE_LIMITS: [u64; 2] = [64, 200];
const DIG_LIMITS: [u64; 2] = [34, 100];
const ALL_DIG_LIMITS: [u64; 2] = [200, 600];
/// Short solutions are fitted on a narrow beam, for speed, and then used on a wide one.
const SHORT_BEAMS: (u64, u64) = (16, 2_500);

/// One search from the start of the deal. In a file, a lane stage is one that has `tables`, and
/// a complete stage is one that has `search`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[allow(clippy::large_enum_variant)]
pub(crate) enum Stage {
    Lanes(LaneStage),
    Beam(BeamStage),
    Complete(CompleteStage),
}

impl<'de> Deserialize<'de> for Stage {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(from)?;
        let stage = match value.get("tables") {
            Some(_) => LaneStage::deserialize(value).and_then(LaneStage::checked).map(Self::Lanes),
            None if value.get("search").is_some() => {
                CompleteStage::deserialize(value).map(Self::Complete)
            }
            None => BeamStage::deserialize(value).map(Self::Beam),
        };
        stage.map_err(Error::custom)
    }
}

impl Rung for Stage {
    const FAMILY: Family = Family::Open;

    fn format_version(&self) -> u64 {
        if let Self::Beam(_) = self { 1 } else { 3 }
    }

    fn limit(&self) -> Option<u64> {
        match self {
            Self::Lanes(stage) => stage.limit,
            Self::Beam(stage) => stage.limit,
            Self::Complete(stage) => stage.limit,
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
            Self::Complete(stage) => stage.weights.to_vec(),
        }
    }

    fn set_numbers(&mut self, numbers: &[i32]) {
        match self {
            Self::Lanes(stage) => stage.set_numbers(numbers),
            Self::Beam(stage) => stage.weights.copy_from_slice(numbers),
            Self::Complete(stage) => stage.weights.copy_from_slice(numbers),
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
    let beam = |moves| move |limit| stage(Order::BestFirst, moves, Some(limit), DEFAULT_BEAM);
    let lanes = |limit| Stage::Lanes(LaneStage::unfitted(limit));
    let mut ladder = match lanes::can_play(&rules) {
        true => LANE_LIMITS.map(lanes).to_vec(),
        false => DIG_LIMITS.map(beam(MoveSet::Digs)).to_vec(),
    };
    // Where trees are small and often lost, the compact search is through one as soon as a beam.
    if prove::is_compact(rules) && (!rules.has_twins() || rules.cells <= 1) {
        ladder.truncate(1);
    } else {
        ladder.extend(ALL_DIG_LIMITS.map(beam(MoveSet::AllDigs)));
    }
    ladder.push(match prove::digs(rules) {
        true => Stage::Complete(CompleteStage::unfitted()),
        false => stage(Order::BestFirst, MoveSet::AllDigs, None, DEFAULT_BEAM),
    });
    ladder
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
        (Build::SameSuit, ..) if !prove::digs(rules) => ladder!("relaxed-seahaven"),
        _ if !prove::digs(rules) => ladder!("relaxed-freecell"),
        (Build::AnySuit, ..) => ladder!("beleaguered-castle"),
        (Build::SameSuit, true, _) => ladder!("bakers"),
        (Build::SameSuit, ..) if rules.columns > 8 => ladder!("seahaven"),
        (Build::SameSuit, ..) => ladder!("eight-off"),
        (.., ..=1) => ladder!("freecell-1"),
        (_, false, _) | (.., 2) => ladder!("freecell-2"),
        (.., 3) => ladder!("freecell-3"),
        _ => ladder!("freecell"),
    }
}
