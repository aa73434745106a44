//! Tries a strategy's stages on a deal, one after another.

use std::sync::Arc;

use dealvet_rules::open::Board;
use dealvet_rules::{Error, Game, Move};

use super::beam::BeamSearcher;
use super::lanes::LaneSearcher;
use super::position::{RuleMasks, without_autoplay};
use super::prove::{Conclusion, Plan, prove};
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
    /// A complete stage found that nothing wins, or nothing but a move that is in doubt.
    pub refutation: Option<Conclusion>,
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

    /// Goes on until a stage settles the deal or `budget` positions are expanded. Before a later beam stage it
    /// asks whether to stop, with the beam's positions so far and the most that the stage may take.
    pub fn climb(
        &mut self,
        (game, board): (&Game, &Board),
        stages: &[Stage],
        budget: u64,
        should_stop: &mut dyn FnMut(u64, u64) -> bool,
    ) -> Result<Attempt, Error> {
        let (rules, mut total, mut in_beam) = (RuleMasks::of(game), Attempt::default(), 0);
        // The steps that have run out: a lane stage's own, or one of the beam's sets of moves.
        let (mut lanes_ran_out, mut ran_out) = (false, None);
        for stage in stages {
            let allowance = stage.limit().unwrap_or(u64::MAX).min(budget - total.positions);
            let attempt = match stage {
                Stage::Lanes(_) if lanes_ran_out => continue,
                Stage::Lanes(stage) => {
                    let attempt = self.lanes.search(&rules, board, stage, allowance);
                    lanes_ran_out = attempt.is_exhausted;
                    attempt.for_game(game, board)
                }
                Stage::Beam(stage) if ran_out == Some(stage.play(rules).moves) => continue,
                Stage::Beam(_) if total.positions > 0 && should_stop(in_beam, allowance) => break,
                Stage::Beam(stage) => {
                    let (beam, play) = (self.beam.get_or_insert_default(), stage.play(rules));
                    let attempt = beam.search(&play, board, stage, allowance, &*self.host)?;
                    in_beam += attempt.positions;
                    ran_out = attempt.is_exhausted.then_some(play.moves).or(ran_out);
                    attempt.for_game(game, board)
                }
                Stage::Complete(_) if allowance == 0 => break,
                Stage::Complete(stage) => {
                    let plan = Plan::stage(&stage.weights, allowance);
                    let (conclusion, positions) = prove(game, board, plan, &*self.host)?;
                    let (moves, refutation) = match conclusion {
                        Conclusion::Win(win) => (Some(win.moves(game, board)), None),
                        Conclusion::OverBudget => (None, None),
                        refutation => (None, Some(refutation)),
                    };
                    Attempt { positions, moves, refutation, ..Attempt::default() }
                }
            };
            total = Attempt { positions: total.positions + attempt.positions, ..attempt };
            if total.moves.is_some() || total.refutation.is_some() {
                break;
            }
        }
        Ok(total)
    }
}

impl Attempt {
    /// Leaves out of a win the moves that the game makes by itself.
    fn for_game(mut self, game: &Game, board: &Board) -> Self {
        self.moves.iter_mut().for_each(|moves| without_autoplay(game, board, moves));
        self
    }
}
