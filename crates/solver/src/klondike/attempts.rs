//! The searches of one deal, which share what the easier games have found.

use dealvet_rules::klondike::{Board, Klondike};
use dealvet_rules::{Autoplay, Error, Move};

use super::best_first::{self, Ending};
use super::easier::EasierGames;
use super::position::{Deal, ENDLESS, Position, Step};
use super::round_trips::without_round_trips;
use super::spell::spell;
use super::stage::{Order, Stage};
use super::stepper::{AutoplayModel, Prunes, Stepper};
use super::{breadth_first, exact};
use crate::family::Claim;
use crate::host::Host;
use crate::lease::{Lease, Shortage};

/// What a search claims, and how many positions it took.
pub(super) type Attempted = Result<(Claim, u64), Shortage>;

pub(super) struct Attempts<'a, 'host> {
    rules: &'a Klondike,
    board: &'a Board,
    deal: Deal,
    start: Position,
    /// The start as a best-first search takes it, with its waste turned back if that is free.
    unturned: Position,
    easier: EasierGames,
    /// The steps of the last win that was found.
    pub steps: Vec<Step>,
    lease: &'a mut Lease<'host>,
}

/// Runs `work` on a board. If memory is short it starts again, so no result depends on how much there is.
pub(super) fn run<T>(
    rules: &Klondike,
    board: &Board,
    host: &dyn Host,
    mut work: impl FnMut(Attempts) -> Result<T, Shortage>,
) -> Result<T, Error> {
    let done = Lease::new(host).retrying(|lease| {
        let (deal, start) = Deal::read(rules, board);
        let real = Stepper::new(rules, &deal, &start, AutoplayModel::Ignored, Prunes::ALL);
        let (unturned, steps) = (real.unturned(start), Vec::new());
        let easier = EasierGames::new(real);
        work(Attempts { rules, board, deal, start, unturned, easier, steps, lease })
    })?;
    if host.is_stopped() { Err(Error::Interrupted) } else { Ok(done) }
}

impl Attempts<'_, '_> {
    /// All that `ladder` and the complete search depend on, unless they depend on the whole board.
    pub fn question(&self, ladder: &[Stage]) -> Option<(&Deal, Position)> {
        let is_best_first = ladder.iter().all(|stage| stage.order == Order::BestFirst);
        (is_best_first && self.rules.autoplay == Autoplay::None)
            .then_some((&self.deal, self.unturned))
    }

    /// Tries each stage in turn, until one settles the deal or `budget` is spent.
    pub fn climb(&mut self, ladder: &[Stage], budget: u64) -> Attempted {
        let (mut claim, mut spent) = (Claim::Open, 0);
        for stage in ladder {
            if matches!(claim, Claim::Open) && spent < budget {
                let share = stage.limit.unwrap_or(budget).min(budget - spent);
                let (found, positions) = match stage.order {
                    Order::BestFirst => self.best_first(stage, share)?,
                    Order::BreadthFirst => self.breadth_first(stage, share)?,
                };
                (claim, spent) = (found, spent + positions);
            }
        }
        Ok((claim, spent))
    }

    /// The complete search. A limit on passes multiplies the positions, and many deals are lost even
    /// without it. So that is tried first: more passes only add lines, and a loss there is a loss.
    pub fn prove(&mut self, stage: &Stage, budget: u64) -> Attempted {
        let mut spent = 0;
        if (1..ENDLESS).contains(&self.start.redeals) {
            let endless = Position { redeals: ENDLESS, ..self.start };
            match self.search(endless, AutoplayModel::Ignored, stage, budget / 2)? {
                (Ending::Exhausted, positions) => return Ok((Claim::Lost, positions)),
                (_, positions) => spent = positions,
            }
        }
        let (claim, positions) = self.best_first(stage, budget - spent)?;
        Ok((claim, spent + positions))
    }

    /// Autoplay costs most of the prunes, and seldom matters, so at first it is ignored.
    fn best_first(&mut self, stage: &Stage, budget: u64) -> Attempted {
        use AutoplayModel::{Ignored, Overstated, Understated};
        let mut spent = 0;
        for model in [Ignored, Overstated, Understated] {
            let (ending, positions) = self.search(self.start, model, stage, budget - spent)?;
            spent += positions;
            match ending {
                Ending::Won(steps) => match self.spelt(&steps) {
                    Some(moves) => return Ok((Claim::Won(moves), spent)),
                    None => continue,
                },
                Ending::Exhausted if model == Overstated => continue,
                Ending::Exhausted => return Ok((Claim::Lost, spent)),
                Ending::Unfinished => return Ok((Claim::Open, spent)),
            }
        }
        let (claim, positions) = exact::search(self.rules, self.board, budget - spent);
        Ok((claim, spent + positions))
    }

    fn breadth_first(&mut self, stage: &Stage, budget: u64) -> Attempted {
        let dealt = (&self.deal, self.start);
        let (ending, spent) = breadth_first::search(self.rules, dealt, stage, budget, self.lease)?;
        let moves = if let Ending::Won(steps) = ending { self.spelt(&steps) } else { None };
        Ok((moves.map_or(Claim::Open, Claim::Won), spent))
    }

    fn search(
        &mut self,
        start: Position,
        model: AutoplayModel,
        stage: &Stage,
        budget: u64,
    ) -> Result<(Ending, u64), Shortage> {
        let stepper = Stepper::new(self.rules, &self.deal, &start, model, Prunes::ALL);
        best_first::search(&stepper, start, stage, budget, &mut self.easier, self.lease)
    }

    /// None if autoplay gets in the way. Any other failure is a fault, which the checker will report.
    fn spelt(&mut self, steps: &[Step]) -> Option<Vec<Move>> {
        self.steps = without_round_trips(&self.deal, self.start, steps);
        let (moves, is_won) = spell(self.rules, self.board, &self.steps);
        (is_won || self.rules.autoplay == Autoplay::None).then_some(moves)
    }
}
