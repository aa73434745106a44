//! The searches for Spider, and the players that grade it. `README.md` has the method.

mod complete;
mod pass;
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

use crate::family::{Claim, Finding, Measure, NewJudge, Search, Solve, Wanted};
use crate::grade::{Cuts, Grade};
use crate::host::Host;
use crate::ladder;
use crate::lease::{Lease, Shortage};
use crate::settings::Settings;
use crate::strategy::Strategy;

/// The size of the first pass of a last stage that follows no other.
const FIRST_PASS: u64 = 1200;

impl Solve for Spider {
    type Stage = Stage;
    const REVISION: u32 = 1;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        match (name, Self::rules(game).suits) {
            ("tuned", 1) => Some(include_str!("strategies/one-suit.json")),
            ("tuned", 2) => Some(include_str!("strategies/two-suits.json")),
            ("tuned", _) => Some(include_str!("strategies/four-suits.json")),
            ("short", _) => Some(include_str!("strategies/short.json")),
            _ => None,
        }
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        let [tuned, short] = ["tuned", "short"].map(|it| Strategy::built_in(it, &settings.game));
        Box::new(SpiderSearch { tuned, short, host })
    }

    fn memory(settings: &Settings) -> u64 {
        let proving = if settings.prove { settings.prove_budget } else { 0 };
        let short = if settings.short { settings.short_budget } else { 0 };
        let largest = settings.budget.max(proving).max(short).min(pass::LARGEST);
        (largest * pass::BYTES_PER_POSITION).max(most_kept(proving) * complete::BYTES_PER_POSITION)
    }

    fn cuts(game: &Game) -> Cuts {
        let (easy, medium) = match Self::rules(game).suits {
            1 => (95, 85),
            2 => (60, 50),
            _ => (40, 35),
        };
        Cuts::BlindScore { easy, medium }
    }

    fn measure(_: &Settings, cuts: Cuts, _: &NewJudge) -> Box<dyn Measure> {
        Box::new(BlindPlays(cuts))
    }

    fn blind_move(_: &Game, layout: &Layout) -> Option<Move> {
        player::fair_move(Self::own_board(layout))
    }
}

struct BlindPlays(Cuts);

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
    /// The built-in strategies, whatever the settings have.
    tuned: Strategy,
    short: Strategy,
    host: Arc<dyn Host>,
}

/// One deal's passes, each of which has its own noise.
struct Passes<'a> {
    board: &'a Board,
    host: &'a dyn Host,
    made: u64,
    positions: u64,
}

impl Passes<'_> {
    fn leased<T>(&self, search: impl FnMut(&mut Lease) -> Result<T, Shortage>) -> Result<T, Error> {
        Lease::new(self.host).retrying(search)
    }

    /// Makes one pass of a stage that has a limit. One that has none goes on until `budget` is spent,
    /// with each pass as large as all those before it. If `proves`, a complete search comes first
    /// each time.
    fn run(&mut self, stage: &Stage, budget: u64, proves: bool) -> Result<(Claim, u64), Error> {
        let (board, start, mut kept) = (self.board, self.positions, 0);
        let mut size = stage.limit.unwrap_or(self.positions.max(FIRST_PASS));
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
            let passed = self.leased(|lease| pass(board, stage, allowed, self.made, lease))?;
            (self.made, self.positions) = (self.made + 1, self.positions + passed.positions.max(1));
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
        Passes { board: Spider::own_board(layout), host: &*self.host, made: 0, positions: 0 }
    }
}

impl Search for SpiderSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        _: Wanted,
    ) -> Result<Finding, Error> {
        let prover =
            self.tuned.stages::<Stage>().last().expect("a strategy has a stage").complete();
        let mut passes = self.passes(layout);
        ladder::climb(settings, &prover, |stage, budget| {
            passes.run(stage, budget, std::ptr::eq(stage, &prover))
        })
    }

    /// Each stage minds moves less than the one before, and so wins more often.
    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        if !settings.short {
            return Ok(None);
        }
        let board = Spider::own_board(layout);
        for stage in self.short.stages::<Stage>() {
            let size = settings.short_budget.min(pass::LARGEST);
            let passed = Lease::new(&*self.host).retrying(|it| pass(board, stage, size, 0, it))?;
            if passed.win.is_some() {
                return Ok(passed.win);
            }
        }
        Ok(None)
    }
}
