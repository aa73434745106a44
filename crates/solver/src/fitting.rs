//! A strategy as `tune` sees it, whichever family's it is: stages that have numbers, and that can
//! be tried on a deal.

use std::ops::Range;
use std::sync::Arc;

use dealvet_rules::{Error, Game, Layout, Move, with_family};

use crate::family::{Claim, Rung, Search, Solve, Wanted};
use crate::host::Alone;
use crate::settings::Settings;
use crate::strategy::Strategy;

/// Runs code with the stages of a strategy, as a list of its family's kind.
macro_rules! with_stages {
    ($settings:expr, |$stages:pat_param| $code:expr) => {
        with_family!($settings.game.family(), R => {
            let $stages = $settings.strategy.stages::<<R as Solve>::Stage>();
            $code
        })
    };
}

/// A ladder whose numbers are being fitted to a game. Stages count from 0.
#[derive(Clone)]
pub struct Fitting {
    settings: Settings,
}

/// What some stages made of a deal.
pub struct Rehearsal {
    /// How many they expanded, with those of any complete search.
    pub positions: u64,
    /// A win, as yet unchecked.
    pub moves: Option<Vec<Move>>,
    /// Without one, about how many cards were still in the way, or 0 if the search cannot say.
    pub cards_in_the_way: u64,
}

/// Tries some stages on one deal after another.
pub struct Rehearser {
    settings: Settings,
    search: Box<dyn Search>,
}

impl Fitting {
    /// The stages of `start`. If it has only one, the game's family may make a ladder of that.
    pub fn new(game: &Game, start: &Strategy, short: bool) -> Result<Self, Error> {
        start.check_fits(game)?;
        let name = if short { "short" } else { "tuned" }.to_owned();
        let mut settings = Settings::new(game.clone());
        settings.strategy = with_family!(game.family(), R => {
            Strategy::new(name, R::ladder_to_fit(game, start.stages(), short))?
        });
        Ok(Self { settings })
    }

    /// The strategy as it now stands.
    pub fn strategy(&self) -> &Strategy {
        &self.settings.strategy
    }

    /// Each stage's limit.
    pub fn limits(&self) -> Vec<Option<u64>> {
        with_stages!(self.settings, |stages| stages.iter().map(Rung::limit).collect())
    }

    /// The weights of a stage, and the entries of its tables.
    pub fn numbers(&self, stage: usize) -> Vec<i32> {
        with_stages!(self.settings, |stages| stages[stage].numbers())
    }

    /// Gives a stage as many numbers as it has.
    pub fn set_numbers(&mut self, stage: usize, numbers: &[i32]) {
        self.settings.strategy = with_stages!(self.settings, |stages| {
            let mut stages = stages.to_vec();
            stages[stage].set_numbers(numbers);
            self.settings.strategy.with_stages(stages)
        });
    }

    /// Tries one stage with these `numbers`.
    pub fn stage(&self, stage: usize, numbers: &[i32], budget: u64) -> Rehearser {
        let strategy = with_stages!(self.settings, |stages| {
            let mut stand_in = stages[stage].stand_in();
            stand_in.set_numbers(numbers);
            self.settings.strategy.with_stages(vec![stand_in])
        });
        self.rehearser(strategy, budget, false)
    }

    /// Tries these `stages` in turn and, with `prove`, the complete search on the same budget.
    pub fn stages(&self, stages: Range<usize>, budget: u64, prove: bool) -> Rehearser {
        let strategy = with_stages!(self.settings, |all| {
            self.settings.strategy.with_stages(all[stages].iter().map(Rung::stand_in).collect())
        });
        self.rehearser(strategy, budget, prove)
    }

    fn rehearser(&self, strategy: Strategy, budget: u64, prove: bool) -> Rehearser {
        let settings =
            Settings { strategy, budget, prove, prove_budget: budget, ..self.settings.clone() };
        let search =
            with_family!(settings.game.family(), R => R::search(&settings, Arc::new(Alone)));
        Rehearser { settings, search }
    }
}

impl Rehearser {
    /// Searches a deal of the game.
    pub fn rehearse(&mut self, layout: &Layout) -> Result<Rehearsal, Error> {
        let finding = self.search.settle(&self.settings, layout, Wanted::AnyWin)?;
        Ok(Rehearsal {
            positions: finding.positions + finding.prove_positions.unwrap_or(0),
            moves: if let Claim::Won(moves) = finding.claim { Some(moves) } else { None },
            cards_in_the_way: self.search.cards_in_the_way(),
        })
    }
}
