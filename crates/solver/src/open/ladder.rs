//! Tries a strategy's stages on a deal, one after another.

use std::sync::Arc;

use dealvet_rules::open::Board;
use dealvet_rules::{Error, Game, Move};

use super::beam::BeamSearcher;
use super::lanes::LaneSearcher;
use super::position::{RuleMasks, without_autoplay};
use super::stage::Stage;
use crate::family::Rung;
use crate::host::Host;

/// What a stage, or a whole ladder, made of one deal.
#[derive(Default)]
pub(super) struct Attempt {
    /// How many it expanded.
    pub positions: u64,
    /// A win, as yet unchecked.
    pub moves: Option<Vec<Move>>,
    /// It saw every position that its steps reach, so other numbers would do no better.
    pub is_exhausted: bool,
    /// After a lane stage, the fewest blockers in any of its positions.
    pub fewest_blockers: u32,
}

/// One worker's memory for the stages, reused from deal to deal.
pub(super) struct Climber {
    lanes: LaneSearcher,
    /// Most deals never need it.
    beam: Option<BeamSearcher>,
    host: Arc<dyn Host>,
}

impl Climber {
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { lanes: LaneSearcher::default(), beam: None, host }
    }

    /// Goes on until a stage wins or `budget` positions are expanded. Before a later beam stage it
    /// asks whether to stop, with the beam's positions so far and the most that the stage may take.
    pub fn climb(
        &mut self,
        (game, board): (&Game, &Board),
        stages: &[Stage],
        budget: u64,
        should_stop: &mut dyn FnMut(u64, u64) -> bool,
    ) -> Result<Attempt, Error> {
        let (rules, mut total, mut in_beam) = (RuleMasks::of(game), Attempt::default(), 0);
        // A lane stage has steps of its own, and a beam stage has one of the sets of moves.
        let steps_of = |stage: &Stage| match stage {
            Stage::Lanes(_) => None,
            Stage::Beam(stage) => Some(stage.play(rules).moves),
        };
        let mut exhausted = None;
        for stage in stages {
            let allowance = stage.limit().unwrap_or(u64::MAX).min(budget - total.positions);
            if exhausted.is_some_and(|steps| steps == steps_of(stage)) {
                continue;
            }
            let attempt = match stage {
                Stage::Lanes(stage) => self.lanes.search(&rules, board, stage, allowance),
                Stage::Beam(_) if total.positions > 0 && should_stop(in_beam, allowance) => break,
                Stage::Beam(stage) => {
                    let (beam, play) = (self.beam.get_or_insert_default(), stage.play(rules));
                    let attempt = beam.search(&play, board, stage, allowance, &*self.host)?;
                    in_beam += attempt.positions;
                    attempt
                }
            };
            if attempt.is_exhausted {
                exhausted = Some(steps_of(stage));
            }
            total = Attempt { positions: total.positions + attempt.positions, ..attempt };
            if let Some(moves) = &mut total.moves {
                without_autoplay(game, board, moves);
                break;
            }
        }
        Ok(total)
    }
}
