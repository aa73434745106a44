//! The searches for Klondike, and its blind players. `README.md` has the proofs.

mod attempts;
mod best_first;
mod blind;
mod breadth_first;
mod cards;
mod depth_first;
mod easier;
mod exact;
mod fair;
mod position;
mod reserve_game;
mod round_trips;
mod short_stock;
mod spell;
pub mod stage;
mod stepper;
mod terms;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use dealvet_rules::klondike::Klondike;
use dealvet_rules::{Error, Game, Layout, Move};
use position::{Deal, Position, Step};
use stage::Stage;

use crate::family::{Claim, Finding, Measure, NewJudge, Search, Solve, Wanted};
use crate::grade::TierCuts;
use crate::host::Host;
use crate::settings::Settings;
use crate::strategy::Strategy;

impl Solve for Klondike {
    type Stage = Stage;
    const REVISION: u32 = 4;
    const HINT_BUDGET: u64 = 8_000;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        stage::built_in(name, Self::rules(game))
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        let last = |name| Strategy::built_in(name, &settings.game).stages().last().cloned();
        let prover = settings.prove.then(|| last("tuned")).flatten();
        let short = settings.short.then(|| last("short")).flatten();
        Box::new(KlondikeSearch { host, prover, short, last_win: None })
    }

    fn blind_move(game: &Game, layout: &Layout) -> Option<Move> {
        let tuned = Strategy::built_in("tuned", game);
        fair::blind_move(Self::rules(game), Self::own_board(layout), tuned.stages().last()?)
    }

    fn cuts(game: &Game) -> TierCuts {
        TierCuts::BlindWins { medium: if Self::rules(game).draw == 1 { 5 } else { 1 } }
    }

    fn measure(settings: &Settings, cuts: TierCuts, _: &NewJudge) -> Box<dyn Measure> {
        Box::new(blind::BlindPlayers { rules: *Self::rules(&settings.game), cuts })
    }

    fn memory(settings: &Settings) -> u64 {
        let prover = settings.prove.then_some(settings.prove_budget);
        let others = prover.max(settings.short.then_some(settings.short_budget));
        // The prover keeps what the ladder learnt of the easier games.
        let kept = prover.map_or(0, |_| settings.budget * easier::BYTES_A_POSITION);
        kept + best_first::memory_for(settings.budget.max(others.unwrap_or(0)))
    }
}

struct KlondikeSearch {
    host: Arc<dyn Host>,
    /// These are built-in stages, and are there if the settings need them.
    prover: Option<Stage>,
    short: Option<Stage>,
    last_win: Option<Win>,
}

/// A hint solves the position after each turn of the stock, and most of those are the same search.
struct Win {
    deal: Deal,
    start: Position,
    steps: Vec<Step>,
    positions: u64,
    prove_positions: Option<u64>,
}

impl Search for KlondikeSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        wanted: Wanted,
    ) -> Result<Finding, Error> {
        let (rules, board) = (Klondike::rules(&settings.game), Klondike::own_board(layout));
        attempts::run(rules, board, &*self.host, |mut attempts| {
            let ladder = settings.strategy.stages();
            let is_asked = |win: &&Win| attempts.question(ladder) == Some((&win.deal, win.start));
            if let Some(&Win { ref steps, positions, prove_positions, .. }) =
                self.last_win.as_ref().filter(is_asked)
            {
                let claim = Claim::Won(spell::spell(rules, board, steps).0);
                return Ok(Finding { claim, positions, prove_positions });
            }
            let (claim, positions) = attempts.climb(ladder, settings.budget)?;
            let (claim, prove_positions) = match (claim, &self.prover) {
                (Claim::Lost, None) => (Claim::Open, None),
                (Claim::Lost, Some(_)) => (Claim::Lost, Some(0)),
                (Claim::Open, Some(tuned)) => {
                    let prover = wanted.proving_stage(ladder, std::slice::from_ref(tuned));
                    let (claim, spent) = attempts.prove(prover, settings.prove_budget)?;
                    (claim, Some(spent))
                }
                (claim, _) => (claim, None),
            };
            // A search that was stopped may have won by another way than it otherwise would.
            let is_kept = matches!(claim, Claim::Won(_)) && !self.host.is_stopped();
            if let Some((deal, start)) = attempts.question(ladder).filter(|_| is_kept) {
                let (deal, steps) = (deal.clone(), attempts.steps);
                self.last_win = Some(Win { deal, start, steps, positions, prove_positions });
            }
            Ok(Finding { claim, positions, prove_positions })
        })
    }

    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        let (rules, board) = (Klondike::rules(&settings.game), Klondike::own_board(layout));
        attempts::run(rules, board, &*self.host, |mut attempts| {
            let (claim, _) = attempts.climb(self.short.as_slice(), settings.short_budget)?;
            Ok(if let Claim::Won(moves) = claim { Some(moves) } else { None })
        })
    }
}
