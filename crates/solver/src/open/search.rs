//! An open game's search: the ladder, and then the prover.

use std::sync::Arc;

use dealvet_rules::open::Open;
use dealvet_rules::{Build, Error, Layout, Move};

use super::beam::{BeamStage, stage_memory};
use super::ladder::Climber;
use super::prove::{self, Conclusion, Plan};
use super::stage::Stage;
use crate::family::{Claim, Finding, Rung, Search, Solve, Wanted};
use crate::host::Host;
use crate::settings::Settings;
use crate::strategy::Strategy;

/// A short search goes about this many moves deep, and shares its budget among them.
const SHORT_DEPTH: u64 = 45;

pub(super) struct OpenSearch {
    short: Option<Vec<Stage>>,
    climber: Climber,
    host: Arc<dyn Host>,
    /// From the last deal.
    fewest_blockers: u32,
}

impl OpenSearch {
    pub fn new(settings: &Settings, host: Arc<dyn Host>) -> Self {
        Self {
            short: short_stages(settings),
            climber: Climber::new(host.clone()),
            host,
            fewest_blockers: 0,
        }
    }
}

pub(super) fn memory(settings: &Settings) -> u64 {
    let beam = ladder_memory(settings.strategy.stages(), settings.budget);
    let short = short_stages(settings).map(|short| ladder_memory(&short, settings.short_budget));
    let prover = settings.prove.then(|| Plan::prover(settings.prove_budget).memory());
    beam.max(short.max(prover).unwrap_or(0))
}

/// A lane stage needs too little to count.
fn ladder_memory(stages: &[Stage], budget: u64) -> u64 {
    let of_stage = |stage: &Stage| {
        let positions = stage.limit().unwrap_or(budget).min(budget);
        match stage {
            Stage::Beam(stage) => stage_memory(stage, positions),
            Stage::Complete(stage) => Plan::stage(&stage.weights, positions).memory(),
            Stage::Lanes(_) => 0,
        }
    };
    stages.iter().map(of_stage).max().unwrap_or(0)
}

fn short_stages(settings: &Settings) -> Option<Vec<Stage>> {
    let beam = (settings.short_budget / SHORT_DEPTH).max(2);
    let short = settings.short.then(|| Strategy::built_in("short", &settings.game))?;
    let widened = |stage: &Stage| match stage {
        Stage::Beam(stage) => Stage::Beam(BeamStage { beam, ..stage.clone() }),
        _ => stage.clone(),
    };
    Some(short.stages().iter().map(widened).collect())
}

/// The positions that the beam may take before the prover has its turn. Most deals that get
/// this far are unwinnable, and the ladder would go through each of them several times.
fn patience(rules: &Open) -> u64 {
    let is_cramped = match rules.build {
        Build::AlternateColours => rules.cells <= 1,
        Build::SameSuit => rules.cells <= 4,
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
        let board = Open::own_board(layout);
        let ask_prover = || prove::prove(game, board, Plan::prover(prove_budget), &*self.host);
        let (mut proof, patience) = (None, patience(Open::rules(game)));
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
        let attempt =
            self.climber.climb((game, board), strategy.stages(), budget, &mut should_stop)?;
        self.fewest_blockers = attempt.fewest_blockers;
        let (conclusion, prove_positions) = match attempt.refutation {
            _ if attempt.moves.is_some() || !prove => (None, None),
            Some(refutation) => (Some(refutation), Some(0)),
            None => Some(proof.unwrap_or_else(ask_prover)?).unzip(),
        };
        let claim = match conclusion {
            Some(Conclusion::NoPositionsLeft) => Claim::Lost,
            Some(Conclusion::Doubtful) => Claim::Doubtful,
            Some(Conclusion::Win(mut win)) => {
                if wanted == Wanted::LaddersWin {
                    win.shorten(board);
                }
                Claim::Won(win.moves(game, board))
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
        let deal = (game, Open::own_board(layout));
        Ok(self.climber.climb(deal, short, short_budget, &mut |_, _| false)?.moves)
    }

    fn cards_in_the_way(&self) -> u64 {
        self.fewest_blockers.into()
    }
}
