//! The search for Pyramid, and the player that grades it. `README.md` has the proofs.

mod deal;
mod depth_first;
mod easier;
mod player;
mod short;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use deal::Deal;
use dealvet_rules::pyramid::{Pyramid, Win};
use dealvet_rules::{Error, Game, Layout, Move};
use depth_first::Prunes;

use crate::blind::{self, BlindScore};
use crate::built_in::ladder;
use crate::family::{Finding, Measure, NewJudge, Search, Solve, Wanted};
use crate::grade::TierCuts;
use crate::host::Host;
use crate::ladder::{self, Terms, Weighted};
use crate::settings::Settings;
use crate::strategy::Strategy;

/// One depth-first search, which tries the `beam` steps with the lowest scores from each position.
pub type Stage = Weighted<Pyramid, 4>;

impl Terms<4> for Pyramid {
    const TERMS: [&str; 4] = ["turns", "cleared", "uncovered", "spare_mates"];
}

impl Solve for Pyramid {
    type Stage = Stage;
    const REVISION: u32 = 1;

    fn built_in(name: &str, _: &Game) -> Option<&'static str> {
        (name == "tuned").then_some(ladder!("tuned"))
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        Box::new(PyramidSearch { tuned: Strategy::built_in("tuned", &settings.game), host })
    }

    fn memory(settings: &Settings) -> u64 {
        depth_first::MEMORY + if settings.short { short::memory(settings.short_budget) } else { 0 }
    }

    fn cuts(game: &Game) -> TierCuts {
        let rules = Self::rules(game);
        let (easy, medium) = match (rules.passes, rules.win) {
            (Some(1), Win::Pyramid) => (80, 67),
            (Some(1), Win::All) => (71, 62),
            (Some(2), Win::Pyramid) => (90, 78),
            (Some(2), Win::All) => (83, 74),
            (_, Win::Pyramid) => (95, 80),
            (_, Win::All) => (88, 78),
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

struct PyramidSearch {
    /// The built-in strategy, whatever the settings have.
    tuned: Strategy,
    host: Arc<dyn Host>,
}

fn deal_of(settings: &Settings, layout: &Layout) -> Deal {
    Deal::new(Pyramid::rules(&settings.game), Pyramid::own_board(layout))
}

impl Search for PyramidSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        wanted: Wanted,
    ) -> Result<Finding, Error> {
        let prover = wanted
            .proving_stage::<Stage>(settings.strategy.stages(), self.tuned.stages())
            .complete();
        let deal = deal_of(settings, layout);
        ladder::climb(settings, &prover, |stage, budget| {
            depth_first::search(&deal, stage, Prunes::ALL, budget, &*self.host)
        })
    }

    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        match settings.short {
            true => short::search(&deal_of(settings, layout), settings.short_budget, &*self.host),
            false => Ok(None),
        }
    }
}
