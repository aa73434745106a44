//! The beam: a ladder of heuristic searches that finds wins. It never shows that there is none.
//!
//! Start at [`terms`] for what guides it, and at [`orders`] for the loop.

mod orders;
mod score;
mod strategy;
mod terms;
mod tree;

use std::collections::BinaryHeap;
use std::sync::Arc;

use orders::{Ending, Lead, Run};
pub use strategy::Strategy;
pub(crate) use strategy::{DEFAULT_BEAM, MAX_WEIGHT, Order, Stage};
pub(crate) use terms::Weights;
use tree::{BYTES_PER_POSITION, Tree};

use crate::cpu::{self, HotCode};
use crate::game::{Game, Layout, Move};
use crate::memory::Room;
use crate::position::{Position, Rules, spell_out};

/// Goes up whenever the same settings could give other positions or moves.
pub(crate) const REVISION: u32 = 1;

/// A stage that may expand more than this first waits for room in memory.
const SMALL_STAGE: u64 = 5_000;

/// The memory that a search within `budget` may need.
pub(crate) fn memory_for(budget: u64) -> u64 {
    budget.saturating_mul(BYTES_PER_POSITION)
}

/// What a ladder made of one deal.
pub(crate) struct Attempt {
    pub positions: u64,
    /// A win, as yet unchecked.
    pub moves: Option<Vec<Move>>,
}

/// One worker's memory for searching, reused from deal to deal.
#[derive(Default)]
pub(crate) struct Searcher {
    tree: Tree,
    frontier: BinaryHeap<Lead>,
    room: Arc<Room>,
}

impl Searcher {
    pub fn sharing(room: Arc<Room>) -> Self {
        Self { room, ..Self::default() }
    }

    /// Tries each stage in turn, until one wins or `budget` positions are expanded.
    pub fn search(
        &mut self,
        game: &Game,
        layout: &Layout,
        stages: &[Stage],
        budget: u64,
    ) -> Attempt {
        cpu::run(Climb { searcher: self, game, layout, stages, budget })
    }
}

struct Climb<'a> {
    searcher: &'a mut Searcher,
    game: &'a Game,
    layout: &'a Layout,
    stages: &'a [Stage],
    budget: u64,
}

impl HotCode for Climb<'_> {
    type Output = Attempt;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Attempt {
        let Self { searcher: Searcher { tree, frontier, room }, game, layout, stages, budget } =
            self;
        let rules = &Rules::of(game);
        let start = Position::new(rules, layout);
        let (mut positions, mut exhausted) = (0, None);
        for stage in stages {
            if exhausted == Some(stage.moves) {
                continue;
            }
            let allowance = stage.limit.unwrap_or(u64::MAX).min(budget - positions);
            let _lease = (allowance > SMALL_STAGE).then(|| room.wait_for(memory_for(allowance)));
            let settling = stage.moves.settling(stage.autoplay);
            let mut run = Run::<LANES> { rules, stage, settling, tree, frontier, allowance };
            let ending = run.search(&start);
            let spent = allowance - run.allowance;
            positions += spent;
            let moves = match ending {
                Ending::Won(node) => Some(spell_out(game, layout, &tree.notes_to(node))),
                Ending::Exhausted => {
                    exhausted = Some(stage.moves);
                    None
                }
                Ending::GaveUp => None,
            };
            if spent > SMALL_STAGE {
                (*tree, *frontier) = Default::default();
            }
            if moves.is_some() {
                return Attempt { positions, moves };
            }
        }
        Attempt { positions, moves: None }
    }
}
