//! An open game's search: the beam, and then the prover.

use std::sync::Arc;

use dealvet_rules::{Build, Error, Game, Layout, Move};

use super::beam::{self, Searcher, Stage};
use super::prove::{self, Conclusion};
use crate::family::{Claim, Finding, Search, Wanted};
use crate::host::Host;
use crate::settings::Settings;
use crate::strategy::Strategy;

/// A short search goes about this many moves deep, and shares its budget among them.
const SHORT_DEPTH: u64 = 45;

pub(super) struct OpenSearch {
    short: Option<Vec<Stage>>,
    searcher: Searcher,
    host: Arc<dyn Host>,
}

impl OpenSearch {
    pub fn new(settings: &Settings, host: Arc<dyn Host>) -> Self {
        Self { short: short_stages(settings), searcher: Searcher::sharing(host.clone()), host }
    }
}

pub(super) fn memory(settings: &Settings) -> u64 {
    let beam = beam::memory_for(settings.strategy.stages(), settings.budget);
    let short = short_stages(settings).map(|short| beam::memory_for(&short, settings.short_budget));
    let prover = settings.prove.then(|| prove::memory_for(settings.prove_budget));
    beam.max(short.max(prover).unwrap_or(0))
}

fn short_stages(settings: &Settings) -> Option<Vec<Stage>> {
    let beam = (settings.short_budget / SHORT_DEPTH).max(2);
    let short = settings.short.then(|| Strategy::built_in("short", &settings.game))?;
    Some(short.stages::<Stage>().iter().map(|stage| Stage { beam, ..stage.clone() }).collect())
}

/// The positions that the ladder may take before the prover has its turn. Most deals that get
/// this far are unwinnable, and the ladder would go through each of them several times.
fn patience(game: &Game) -> u64 {
    let is_cramped = match game.build() {
        Build::AlternateColours => game.cells() <= 1,
        Build::SameSuit => game.cells() <= 4,
        Build::AnySuit => false,
    };
    if is_cramped { 500 } else { 2_000 }
}

impl Search for OpenSearch {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        wanted: Wanted,
    ) -> Result<Finding, Error> {
        let Settings { ref game, ref strategy, budget, prove, prove_budget, .. } = *settings;
        let ask_prover = || prove::prove(game, layout, prove_budget, &*self.host);
        let (mut proof, patience) = (None, patience(game));
        let mut should_stop = |spent: u64, next: u64| {
            if prove && proof.is_none() && spent + next > patience {
                proof = Some(ask_prover());
            }
            match &proof {
                None | Some(Ok((Conclusion::OverBudget, _))) => false,
                Some(Ok((Conclusion::Win(_), _))) => wanted == Wanted::AnyWin,
                Some(Ok((Conclusion::NoPositionsLeft | Conclusion::Doubtful, _)) | Err(_)) => true,
            }
        };
        let attempt = self.searcher.search_unless(
            game,
            layout,
            strategy.stages(),
            budget,
            &mut should_stop,
        )?;
        let (conclusion, prove_positions) = match attempt.moves.is_none() && prove {
            true => Some(proof.unwrap_or_else(ask_prover)?).unzip(),
            false => (None, None),
        };
        let claim = match conclusion {
            Some(Conclusion::NoPositionsLeft) => Claim::Lost,
            Some(Conclusion::Doubtful) => Claim::Doubtful,
            Some(Conclusion::Win(mut win)) => {
                if wanted == Wanted::LaddersWin {
                    win.shorten(layout);
                }
                Claim::Won(win.moves(game, layout))
            }
            Some(Conclusion::OverBudget) | None => attempt.moves.map_or(Claim::Open, Claim::Won),
        };
        Ok(Finding { claim, positions: attempt.positions, prove_positions })
    }

    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error> {
        let Settings { ref game, short_budget, .. } = *settings;
        let Some(short) = &self.short else { return Ok(None) };
        Ok(self.searcher.search(game, layout, short, short_budget)?.moves)
    }
}
