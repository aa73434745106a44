//! From a layout to a grade, by its family's measure.

use std::sync::Arc;

use dealvet_rules::{Error, Layout, with_family};

use crate::family::{Judge, Measure, Solve, Wanted};
use crate::grade::{Grade, TierCuts};
use crate::host::{Alone, Host};
use crate::settings::Settings;
use crate::solver::Solver;

/// Grades layouts one after another.
///
/// ```
/// # mod dealvet { pub use {dealvet_rules::*, dealvet_solver::*}; }
/// use dealvet::{Dealer, Game, Grader, Settings, Tier};
///
/// let mut grader = Grader::new(&Settings::new(Game::freecell()))?;
/// let grade = grader.grade(&Dealer::Microsoft.deal(&Game::freecell(), 1)?)?.expect("winnable");
/// assert_eq!((grade.tier, grade.fewest_cells), (Some(Tier::Hard), 3));
/// # Ok::<(), dealvet::Error>(())
/// ```
pub struct Grader {
    solver: Solver,
    measure: Box<dyn Measure>,
}

impl Grader {
    /// A grader with the game's own cuts between tiers, that uses the calling thread.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        TierCuts::check_gradable(&settings.game)?;
        Ok(Self::sharing(settings, TierCuts::measured_for(&settings.game), Arc::new(Alone)))
    }

    /// A grader with these `cuts`, that gets its memory from `host`.
    pub fn sharing(settings: &Settings, cuts: TierCuts, host: Arc<dyn Host>) -> Self {
        let judge = |settings| -> Judge {
            let mut solver = Solver::sharing(settings, host.clone());
            Box::new(move |layout| Ok(solver.settle(layout, Wanted::AnyWin)?.verdict.label()))
        };
        let measure = with_family!(settings.game.family(), R => R::measure(settings, cuts, &judge));
        let mut proving = settings.clone();
        (proving.prove, proving.short) = (true, false);
        Self { solver: Solver::sharing(proving, host), measure }
    }

    /// The layout's grade, or `None` if it was not won.
    pub fn grade(&mut self, layout: &Layout) -> Result<Option<Grade>, Error> {
        let outcome = self.solver.settle(layout, Wanted::AnyWin)?;
        outcome.verdict.solution().map(|_| self.grade_won(layout)).transpose()
    }

    /// Grades a layout that has been won.
    pub fn grade_won(&mut self, layout: &Layout) -> Result<Grade, Error> {
        self.measure.grade(layout)
    }
}
