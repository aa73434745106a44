//! The search for Golf and TriPeaks, and the player that grades them. `README.md` has the proof.

mod course;
mod meeting;
mod player;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dealvet_rules::golf::{Golf, Ranks, Tableau};
use dealvet_rules::{Card, Error, Game, Layout, Move};

use crate::blind::{self, BlindScore};
use crate::built_in::ladder;
use crate::family::{Claim, Finding, Measure, NewJudge, Search, Solve, Wanted};
use crate::grade::TierCuts;
use crate::host::Host;
use crate::ladder::{self, Terms, Weighted};
use crate::lease::Lease;
use crate::settings::Settings;
use crate::strategy::Strategy;

/// One search, which keeps the `beam` tables with the lowest scores for each number of cards played.
pub type Stage = Weighted<Golf, 5>;

impl Terms<5> for Golf {
    const TERMS: [&str; 5] = ["turned", "uncovered", "ready", "like_ranks", "end_ranks"];
}

impl Solve for Golf {
    type Stage = Stage;
    const REVISION: u32 = 1;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        (name == "tuned").then_some(match Self::rules(game).tableau {
            Tableau::Columns => ladder!("golf"),
            Tableau::Peaks => ladder!("tripeaks"),
        })
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        let first = Strategy::built_in("tuned", &settings.game).stages::<Stage>()[0].clone();
        Box::new(GolfSearch { first, host })
    }

    fn memory(_: &Settings) -> u64 {
        sweep::MEMORY
    }

    fn cuts(game: &Game) -> TierCuts {
        let rules = Self::rules(game);
        let (easy, medium) = match (rules.tableau, rules.ranks) {
            (Tableau::Peaks, Ranks::Wrap) => (97, 94),
            (Tableau::Peaks, Ranks::Plain) => (93, 88),
            (Tableau::Peaks, Ranks::DeadKing) => (90, 85),
            (Tableau::Columns, Ranks::Wrap) => (90, 84),
            (Tableau::Columns, Ranks::Plain) => (84, 76),
            (Tableau::Columns, Ranks::DeadKing) => (81, 73),
        };
        TierCuts::BlindScore { easy, medium }
    }

    fn measure(settings: &Settings, cuts: TierCuts, _: &NewJudge) -> Box<dyn Measure> {
        Box::new(BlindScore(*Self::rules(&settings.game), cuts))
    }

    fn blind_move(game: &Game, layout: &Layout) -> Option<Move> {
        blind::fair_move(Self::rules(game), Self::own_board(layout))
    }
}

struct GolfSearch {
    /// The first stage of the built-in strategy, whatever the settings have.
    first: Stage,
    host: Arc<dyn Host>,
}

impl GolfSearch {
    fn attempt(
        &self,
        game: &Game,
        layout: &Layout,
        stock: &[Card],
        stage: &Stage,
        budget: u64,
    ) -> Result<(Claim, u64), Error> {
        let deal = (Golf::rules(game), Golf::own_board(layout));
        Lease::new(&*self.host).retrying(|lease| meeting::search(deal, stock, stage, budget, lease))
    }
}

impl Search for GolfSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        _: Wanted,
    ) -> Result<Finding, Error> {
        let attempt = |stage: &Stage, budget| {
            self.attempt(&settings.game, layout, layout.stock(), stage, budget)
        };
        ladder::climb(settings, &self.first.complete(), attempt)
    }

    /// The fewest turns that win: it cuts the stock down until nothing does. A sweep is so small
    /// that it needs no budget.
    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        let (mut stock, mut shortest) = (Some(layout.stock()).filter(|_| settings.short), None);
        for stage in [&self.first, &self.first.complete()] {
            while let Some(cards) = stock {
                let (Claim::Won(moves), _) =
                    self.attempt(&settings.game, layout, cards, stage, u64::MAX)?
                else {
                    break;
                };
                let turns = moves.iter().filter(|&&step| step == Move::TURN).count();
                (stock, shortest) =
                    (turns.checked_sub(1).map(|fewer| &cards[..fewer]), Some(moves));
            }
        }
        Ok(shortest)
    }
}
