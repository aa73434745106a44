//! The searches for Spider, and the players that grade it. `README.md` has the method.

mod complete;
mod frontier;
mod pass;
mod phase;
mod player;
mod runs;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dealvet_rules::spider::{Board, Spider};
use dealvet_rules::{Error, Game, Layout, Move};
use pass::pass;
pub use stage::Stage;
use stage::Weights;

use crate::built_in::ladder;
use crate::family::{Claim, Finding, Measure, NewJudge, Search, Solve, Wanted};
use crate::grade::{Grade, TierCuts};
use crate::host::Host;
use crate::ladder;
use crate::lease::{Lease, Shortage};
use crate::settings::Settings;
use crate::strategy::Strategy;

/// The size of the first pass of a last stage that follows no other.
const FIRST_PASS: u64 = 1200;
/// How many passes share the budget for a short win.
const SHORT_PASSES: u64 = 4;

impl Solve for Spider {
    type Stage = Stage;
    const REVISION: u32 = 1;
    const HINT_BUDGET: u64 = 0;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        match (name, Self::rules(game).suits) {
            ("tuned", 1) => Some(ladder!("one-suit")),
            ("tuned", 2) => Some(ladder!("two-suits")),
            ("tuned", _) => Some(ladder!("four-suits")),
            _ => None,
        }
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        let tuned = Strategy::built_in("tuned", &settings.game);
        Box::new(SpiderSearch { tuned, host, fewest_runs: 0 })
    }

    fn memory(settings: &Settings) -> u64 {
        let proving = if settings.prove { settings.prove_budget } else { 0 };
        let short = if settings.short { settings.short_budget } else { 0 };
        let largest = settings.budget.max(proving).max(short).min(pass::LARGEST);
        (largest * pass::BYTES_PER_POSITION).max(most_kept(proving) * complete::BYTES_PER_POSITION)
    }

    fn cuts(game: &Game) -> TierCuts {
        let (easy, medium) = match Self::rules(game).suits {
            1 => (96, 85),
            2 => (62, 47),
            _ => (34, 27),
        };
        TierCuts::BlindScore { easy, medium }
    }

    fn measure(_: &Settings, cuts: TierCuts, _: &NewJudge) -> Box<dyn Measure> {
        Box::new(BlindPlays(cuts))
    }

    fn blind_move(_: &Game, layout: &Layout) -> Option<Move> {
        player::fair_move(Self::own_board(layout))
    }
}

struct BlindPlays(TierCuts);

impl Measure for BlindPlays {
    fn grade(&mut self, layout: &Layout) -> Result<Grade, Error> {
        Ok(Grade::blind(self.0, player::score(Spider::own_board(layout))))
    }
}

/// The most positions that the complete search keeps, out of a budget for proving.
fn most_kept(budget: u64) -> u64 {
    budget.min(500_000).max(budget / 50)
}

struct SpiderSearch {
    /// The built-in strategy, whatever the settings have.
    tuned: Strategy,
    host: Arc<dyn Host>,
    /// From the last deal's last pass.
    fewest_runs: u8,
}

/// One deal's passes, each of which has its own noise.
struct Passes<'a> {
    board: &'a Board,
    host: &'a dyn Host,
    made: u64,
    positions: u64,
    fewest_runs: u8,
}

impl Passes<'_> {
    fn leased<T>(&self, search: impl FnMut(&mut Lease) -> Result<T, Shortage>) -> Result<T, Error> {
        Lease::new(self.host).retrying(search)
    }

    /// Makes one pass of a stage that has a limit. One that has none goes on until `budget` is spent,
    /// with each pass twice as large as the last. If `proves`, a complete search comes first
    /// each time.
    fn run(&mut self, stage: &Stage, budget: u64, proves: bool) -> Result<(Claim, u64), Error> {
        let (board, start, mut kept) = (self.board, self.positions, 0);
        let mut size = stage.limit.unwrap_or((2 * self.positions).max(FIRST_PASS));
        let mut is_exhausted = false;
        let claim = loop {
            let left = |passes: &Self| start + budget - passes.positions;
            let to_keep = if is_exhausted { budget } else { size / 2 }.min(most_kept(budget));
            if proves && to_keep.min(left(self)) > kept {
                kept = to_keep.min(left(self));
                let (claim, met) = self.leased(|lease| complete::search(board, kept, lease))?;
                self.positions += met;
                if !matches!(claim, Claim::Open) {
                    break claim;
                }
            }
            if is_exhausted || left(self) == 0 {
                break Claim::Open;
            }
            let allowed = size.min(left(self)).min(pass::LARGEST);
            let passed =
                self.leased(|lease| pass(board, stage.into(), allowed, self.made, lease))?;
            (self.made, self.positions) = (self.made + 1, self.positions + passed.positions.max(1));
            self.fewest_runs = passed.fewest_runs;
            match passed.win {
                Some(moves) => break Claim::Won(moves),
                None if stage.limit.is_some() => break Claim::Open,
                None => (size, is_exhausted) = (size.saturating_mul(2), passed.is_exhausted),
            }
        };
        Ok((claim, self.positions - start))
    }
}

impl SpiderSearch {
    fn passes<'a>(&'a self, layout: &'a Layout) -> Passes<'a> {
        let board = Spider::own_board(layout);
        Passes { board, host: &*self.host, made: 0, positions: 0, fewest_runs: 0 }
    }
}

impl Search for SpiderSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        wanted: Wanted,
    ) -> Result<Finding, Error> {
        let prover = wanted
            .proving_stage::<Stage>(settings.strategy.stages(), self.tuned.stages())
            .complete();
        let mut passes = self.passes(layout);
        let finding = ladder::climb(settings, &prover, |stage, budget| {
            passes.run(stage, budget, std::ptr::eq(stage, &prover))
        });
        self.fewest_runs = passes.fewest_runs;
        finding
    }

    fn cards_in_the_way(&self) -> u64 {
        self.fewest_runs.into()
    }

    /// The dearer a move, the shorter the win and the rarer, so this halves its way to the limit.
    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        let size = (settings.short_budget / SHORT_PASSES).min(pass::LARGEST);
        if !settings.short || size == 0 {
            return Ok(None);
        }
        let (passes, usual) =
            (self.passes(layout), Weights::from(&self.tuned.stages::<Stage>()[0]));
        let (mut cheap, mut dear, mut shortest) = (0, usual.off_suit, None::<Vec<Move>>);
        for _ in 0..SHORT_PASSES {
            let moves = (cheap + dear) / 2;
            // Joining runs must still pay, or the last phase would try every order of doing it.
            let weights = Weights { moves, last_runs: usual.last_runs + moves * 3 / 4, ..usual };
            match passes.leased(|lease| pass(passes.board, weights, size, 0, lease))?.win {
                Some(win) => {
                    cheap = moves;
                    shortest = shortest.filter(|it| it.len() < win.len()).or(Some(win));
                }
                None => dear = moves,
            }
        }
        Ok(shortest)
    }
}
