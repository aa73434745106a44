//! The beam: heuristic searches that find wins in any open game. They never show that there is none.
//!
//! Start at `terms.rs` for what guides it, and at `orders.rs` for the loop.

mod orders;
mod score;
mod stage;
mod terms;
mod tree;

use std::collections::BinaryHeap;

use dealvet_rules::Error;
use dealvet_rules::open::Board;

pub(super) use orders::stage_memory;
use orders::{Ending, Lead, StageSearch};
pub(super) use stage::{BeamStage, DEFAULT_BEAM, Merge, Order};
pub use terms::TERMS;
use tree::Tree;

use super::ladder::Attempt;
use super::position::{Position, SearchRules, spell_out};
use crate::cpu::{self, HotCode};
use crate::host::Host;
use crate::lease::Lease;

/// One worker's memory for the beam stages, reused from deal to deal.
#[derive(Default)]
pub(super) struct BeamSearcher {
    tree: Tree,
    frontier: BinaryHeap<Lead>,
}

impl BeamSearcher {
    /// Expands up to `allowance` positions.
    pub fn search(
        &mut self,
        play: &SearchRules,
        board: &Board,
        stage: &BeamStage,
        allowance: u64,
        host: &dyn Host,
    ) -> Result<Attempt, Error> {
        cpu::run(BeamSearch { searcher: self, play, board, stage, allowance, host })
    }
}

/// One stage at work on one deal, until it has had the memory that it needs.
struct BeamSearch<'a> {
    searcher: &'a mut BeamSearcher,
    play: &'a SearchRules,
    board: &'a Board,
    stage: &'a BeamStage,
    allowance: u64,
    host: &'a dyn Host,
}

impl HotCode for BeamSearch<'_> {
    type Output = Result<Attempt, Error>;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Self::Output {
        let Self { searcher, play, board, stage, allowance, host } = self;
        let (start, lease) = (Position::new(&play.rules, board), &mut Lease::new(host));
        let (ending, positions) = loop {
            let BeamSearcher { tree, frontier } = searcher;
            let mut search =
                StageSearch::<LANES> { stage, tree, frontier, allowance, lease, shortage: None };
            let ending = search.search(play, &start);
            let Some(shortage) = search.shortage else {
                break (ending, allowance - search.allowance);
            };
            *searcher = BeamSearcher::default();
            lease.wait_out(shortage)?;
        };
        let moves = match ending {
            Ending::Won(node) => Some(spell_out(&play.rules, board, &searcher.tree.notes_to(node))),
            Ending::Exhausted | Ending::GaveUp => None,
        };
        if positions >= tree::LARGE_TREE as u64 {
            *searcher = BeamSearcher::default();
        }
        let is_exhausted = ending == Ending::Exhausted;
        Ok(Attempt { positions, moves, is_exhausted, ..Attempt::default() })
    }
}
