//! The beam: a ladder of heuristic searches that finds wins. It never shows that there is none.
//!
//! Start at `terms.rs` for what guides it, and at `orders.rs` for the loop.

mod orders;
mod score;
mod strategy;
mod terms;
mod tree;

use std::collections::BinaryHeap;
use std::sync::Arc;

pub use crate::position::{MoveSet, SafeRule};
use orders::{Ending, Lead, Run};
pub use strategy::{DEFAULT_BEAM, MAX_WEIGHT, Order, Stage, Strategy, StrategyError};
pub use terms::{TERMS, Weights};
use tree::{BYTES_PER_POSITION, Tree};

use crate::cpu::{self, HotCode};
use crate::host::{Alone, Host, Lease};
use crate::position::{Position, Rules, spell_out};
use dealvet_rules::{Game, Layout, Move};

/// A stage that may expand more than this first waits for room in memory.
const SMALL_STAGE: u64 = 5_000;

/// Most winnable deals take fewer positions than this.
const A_WHILE: u64 = 250;

/// The memory that a search within `budget` may need.
pub(crate) fn memory_for(budget: u64) -> u64 {
    budget.saturating_mul(BYTES_PER_POSITION)
}

/// What a ladder made of one deal.
pub struct Attempt {
    /// How many it expanded.
    pub positions: u64,
    /// A win, as yet unchecked.
    pub moves: Option<Vec<Move>>,
}

/// One worker's memory for searching, reused from deal to deal.
pub struct Searcher {
    tree: Tree,
    frontier: BinaryHeap<Lead>,
    host: Arc<dyn Host>,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::sharing(Arc::new(Alone))
    }
}

impl Searcher {
    pub(crate) fn sharing(host: Arc<dyn Host>) -> Self {
        Self { tree: Tree::default(), frontier: BinaryHeap::new(), host }
    }

    /// Tries each stage in turn, until one wins or `budget` positions are expanded.
    pub fn search(
        &mut self,
        game: &Game,
        layout: &Layout,
        stages: &[Stage],
        budget: u64,
    ) -> Attempt {
        self.search_unless(game, layout, stages, budget, &mut || false)
    }

    /// The same, but once a deal has taken a while it stops if `is_hopeless` says so.
    pub(crate) fn search_unless(
        &mut self,
        game: &Game,
        layout: &Layout,
        stages: &[Stage],
        budget: u64,
        is_hopeless: &mut dyn FnMut() -> bool,
    ) -> Attempt {
        cpu::run(Climb { searcher: self, game, layout, stages, budget, is_hopeless })
    }
}

struct Climb<'a> {
    searcher: &'a mut Searcher,
    game: &'a Game,
    layout: &'a Layout,
    stages: &'a [Stage],
    budget: u64,
    is_hopeless: &'a mut dyn FnMut() -> bool,
}

impl HotCode for Climb<'_> {
    type Output = Attempt;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Attempt {
        let Self { searcher, game, layout, stages, budget, is_hopeless } = self;
        let Searcher { tree, frontier, host } = searcher;
        let rules = &Rules::of(game);
        let start = Position::new(rules, layout);
        let (mut positions, mut exhausted) = (0, None);
        for stage in stages {
            if exhausted == Some(stage.moves) {
                continue;
            }
            let allowance = stage.limit.unwrap_or(u64::MAX).min(budget - positions);
            let _lease =
                (allowance > SMALL_STAGE).then(|| Lease::wait_for(&**host, memory_for(allowance)));
            let settling = stage.moves.settling(stage.autoplay);
            let ask_at =
                A_WHILE.checked_sub(positions).and_then(|wait| allowance.checked_sub(wait));
            let mut run = Run::<LANES> {
                rules,
                stage,
                settling,
                tree,
                frontier,
                allowance,
                ask_at,
                is_hopeless,
            };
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

#[cfg(test)]
mod tests {
    use super::*;
    use dealvet_rules::Dealer;

    /// If this fails, the search has changed. If that was meant, raise `REVISION`, put the new
    /// counts here, and remake `seeds/`.
    #[test]
    fn the_signature_is_unchanged() {
        let positions = |(game, cells, strategy): (&str, u8, &str)| -> u64 {
            let game = Game::named(game).unwrap().with_cells(cells).unwrap();
            let (stages, mut searcher) =
                (Strategy::named(strategy, &game).unwrap().stages().to_vec(), Searcher::default());
            let deals = (1..=30).map(|seed| Dealer::Pcg.deal(&game, seed).unwrap());
            deals.map(|layout| searcher.search(&game, &layout, &stages, 4_000).positions).sum()
        };
        let strategies = Strategy::NAMES.map(|strategy| ("freecell", 4, strategy));
        assert_eq!(strategies.map(positions), [590, 23_964, 110_437, 115_148, 120_000]);
        let games = [
            ("freecell", 1),
            ("freecell", 2),
            ("freecell", 3),
            ("bakers", 4),
            ("eight-off", 8),
            ("seahaven", 4),
        ];
        assert_eq!(
            games.map(|(game, cells)| positions((game, cells, "tuned"))),
            [24_654, 24_584, 2_887, 19_852, 1_072, 5_168]
        );
    }
}
