//! The search for Klondike, and the players that grade it. `README.md` has the proofs.

mod best_first;
mod blind;
mod cards;
mod easier;
mod exact;
mod play;
mod position;
mod recent;
mod spell;
pub mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use best_first::Ending;
use dealvet_rules::klondike::Klondike;
use dealvet_rules::{Autoplay, Error, Family, Game, Layout, Move};
use play::{Play, Prunes, Reading};
use position::{Deal, ENDLESS, Position};
use recent::Recent;
use stage::Stage;

use crate::family::{Claim, Finding, Measure, NewJudge, Rung, Search, Solve, Wanted};
use crate::grade::Cuts;
use crate::host::Host;
use crate::settings::Settings;
use crate::strategy::Strategy;

impl Solve for Klondike {
    type Stage = Stage;
    const REVISION: u32 = 3;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        stage::built_in(name, game)
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        let last = |name| stages(&Strategy::built_in(name, &settings.game)).last().cloned();
        let prover = settings.prove.then(|| last("tuned")).flatten();
        let short = settings.short.then(|| last("short")).flatten();
        Box::new(KlondikeSearch { host, prover, short, recent: Recent::default() })
    }

    fn cuts(game: &Game) -> Cuts {
        Cuts::BlindWins { medium: if Self::rules(game).draw == 1 { 5 } else { 1 } }
    }

    fn measure(settings: &Settings, cuts: Cuts, _: &NewJudge) -> Box<dyn Measure> {
        Box::new(blind::BlindPlayers { game: settings.game.clone(), cuts })
    }

    fn memory(settings: &Settings) -> u64 {
        let prover = settings.prove.then_some(settings.prove_budget);
        let others = prover.max(settings.short.then_some(settings.short_budget));
        best_first::memory_for(settings.budget.max(others.unwrap_or(0)))
    }
}

impl Rung for Stage {
    const FAMILY: Family = Family::Klondike;

    fn format_version(&self) -> u64 {
        2
    }

    fn limit(&self) -> Option<u64> {
        self.limit
    }

    fn beam(&self) -> Option<u64> {
        self.beam
    }

    fn set_beam(&mut self, beam: u64) {
        self.beam = Some(beam);
    }
}

fn stages(strategy: &Strategy) -> &[Stage] {
    strategy.stages()
}

struct KlondikeSearch {
    host: Arc<dyn Host>,
    /// These are the same whatever the strategy, and are there if the settings need them.
    prover: Option<Stage>,
    short: Option<Stage>,
    recent: Recent,
}

impl KlondikeSearch {
    /// What one stage can claim with `budget` positions, and how many it took.
    fn attempt(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        stage: &Stage,
        budget: u64,
    ) -> Result<(Claim, u64), Error> {
        let game = &settings.game;
        let ((deal, start), mut spent) = (Deal::read(game, layout), 0);
        // Autoplay costs most of the prunes, and seldom matters.
        for reading in [Reading::Ignored, Reading::Keen, Reading::Lax] {
            let play = Play::new(game, &deal, &start, reading, Prunes::ALL);
            let (left, host) = (budget - spent, &*self.host);
            let (ending, positions) = match reading {
                Reading::Ignored => self.recent.search(&play, start, stage, left, host)?,
                _ => best_first::search(&play, start, stage, left, host)?,
            };
            spent += positions.min(budget - spent);
            match ending {
                Ending::Won(steps) => match spell::spell(game, layout, &steps) {
                    Some(moves) => return Ok((Claim::Won(moves), spent)),
                    None if game.autoplay() != Autoplay::None => {}
                    None => return Err(Error::Bug("a win could not be spelt out".to_owned())),
                },
                Ending::Exhausted if reading == Reading::Keen => {}
                Ending::Exhausted => return Ok((Claim::Lost, spent)),
                Ending::Unfinished => return Ok((Claim::Open, spent)),
            }
        }
        let (claim, positions) = exact::search(game, layout, budget - spent);
        Ok((claim, spent + positions))
    }

    /// A limit on passes multiplies the positions, and most deals that it loses are lost without it.
    fn prove(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        stage: &Stage,
    ) -> Result<(Claim, u64), Error> {
        let (game, budget) = (&settings.game, settings.prove_budget);
        let ((deal, start), mut spent) = (Deal::read(game, layout), 0);
        if (1..ENDLESS).contains(&start.redeals) {
            let endless = Position { redeals: ENDLESS, ..start };
            let play = Play::new(game, &deal, &endless, Reading::Ignored, Prunes::ALL);
            match best_first::search(&play, endless, stage, budget / 2, &*self.host)? {
                (Ending::Exhausted, positions) => return Ok((Claim::Lost, positions)),
                (_, positions) => spent = positions.min(budget / 2),
            }
        }
        let (claim, positions) = self.attempt(settings, layout, stage, budget - spent)?;
        Ok((claim, spent + positions))
    }
}

impl Search for KlondikeSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        _: Wanted,
    ) -> Result<Finding, Error> {
        let (mut claim, mut positions, mut prove_positions) = (Claim::Open, 0, None);
        for stage in stages(&settings.strategy) {
            let left = settings.budget - positions;
            if matches!(claim, Claim::Open) && left > 0 {
                let (found, spent) =
                    self.attempt(settings, layout, stage, left.min(stage.limit.unwrap_or(left)))?;
                (claim, positions) = (found, positions + spent);
            }
        }
        match (&claim, &self.prover) {
            (Claim::Lost, None) => claim = Claim::Open,
            (Claim::Lost, Some(_)) => prove_positions = Some(0),
            (Claim::Open, Some(prover)) => {
                let (found, spent) = self.prove(settings, layout, &prover.clone())?;
                (claim, prove_positions) = (found, Some(spent));
            }
            _ => {}
        }
        Ok(Finding { claim, positions, prove_positions })
    }

    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        let Some(short) = self.short.clone() else { return Ok(None) };
        let (claim, _) = self.attempt(settings, layout, &short, settings.short_budget)?;
        Ok(if let Claim::Won(moves) = claim { Some(moves) } else { None })
    }
}
