//! The search for Golf and TriPeaks, and the player that grades them. `README.md` has the proof.

mod player;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dealvet_rules::golf::{Golf, Ranks, Tableau};
use dealvet_rules::{Error, Game, Layout, Move};
use sweep::Deal;

use crate::blind::{self, BlindScore};
use crate::family::{Claim, Finding, Measure, NewJudge, Search, Solve, Wanted};
use crate::grade::Cuts;
use crate::host::Host;
use crate::ladder::{self, Terms, Weighted};
use crate::settings::Settings;
use crate::strategy::Strategy;

/// One sweep, which keeps the `beam` tables with the lowest scores for each number of cards played.
pub type Stage = Weighted<Golf, 5>;

impl Terms<5> for Golf {
    const TERMS: [&str; 5] = ["turned", "uncovered", "ready", "like_ranks", "end_ranks"];
}

impl Solve for Golf {
    type Stage = Stage;
    const REVISION: u32 = 1;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        let rules = Self::rules(game);
        (name == "tuned").then_some(match (rules.tableau, rules.ranks) {
            (Tableau::Peaks, _) => include_str!("strategies/tripeaks.json"),
            (_, Ranks::Wrap) => include_str!("strategies/wrap.json"),
            _ => include_str!("strategies/plain.json"),
        })
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        let first = Strategy::built_in("tuned", &settings.game).stages::<Stage>()[0].clone();
        Box::new(GolfSearch { first, host })
    }

    fn memory(_: &Settings) -> u64 {
        sweep::MEMORY
    }

    fn cuts(game: &Game) -> Cuts {
        let rules = Self::rules(game);
        let (easy, medium) = match (rules.tableau, rules.ranks) {
            (Tableau::Peaks, Ranks::Wrap) => (90, 80),
            (Tableau::Peaks, _) => (90, 80),
            (_, Ranks::Wrap) => (90, 80),
            (_, Ranks::Plain) => (90, 80),
            (_, Ranks::DeadKing) => (90, 80),
        };
        Cuts::BlindScore { easy, medium }
    }

    fn measure(settings: &Settings, cuts: Cuts, _: &NewJudge) -> Box<dyn Measure> {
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

fn deal_of(settings: &Settings, layout: &Layout) -> Deal {
    Deal::new(Golf::rules(&settings.game), Golf::own_board(layout))
}

impl Search for GolfSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        _: Wanted,
    ) -> Result<Finding, Error> {
        let deal = deal_of(settings, layout);
        let attempt = |stage: &Stage, budget| deal.sweep(stage, budget, &*self.host);
        ladder::climb(settings, &self.first.complete(), attempt)
    }

    /// The fewest turns that win. A sweep is so small that it needs no budget.
    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        if !settings.short {
            return Ok(None);
        }
        let (mut deal, mut shortest) = (deal_of(settings, layout), None);
        for stage in [&self.first, &self.first.complete()] {
            if let (Claim::Won(moves), _) = deal.sweep(stage, u64::MAX, &*self.host)? {
                let turns = moves.iter().filter(|&&step| step == Move::TURN).count();
                shortest = Some(moves);
                let Some(fewer) = turns.checked_sub(1) else { break };
                deal.allow_turns(fewer as u8);
            }
        }
        Ok(shortest)
    }
}
