//! The searches for FreeCell and its relatives.

mod beam;
mod bits;
mod grade;
mod ladder;
mod lanes;
mod position;
mod prove;
mod search;
mod stage;
#[cfg(test)]
mod testing;

use std::sync::Arc;

use dealvet_rules::Game;
use dealvet_rules::open::Open;

use crate::family::{Measure, NewJudge, Search, Solve};
use crate::grade::{CutsError, TierCuts};
use crate::host::Host;
use crate::settings::Settings;
pub use beam::TERMS;
pub use lanes::{COUNTS, TABLES};
pub use prove::TERMS as COMPLETE_TERMS;
use stage::Stage;

impl Solve for Open {
    type Stage = Stage;
    const REVISION: u32 = 4;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        stage::built_in(name, game)
    }

    fn ladder_to_fit(game: &Game, start: &[Stage], short: bool) -> Vec<Stage> {
        stage::ladder_to_fit(game, start, short)
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        Box::new(search::OpenSearch::new(settings, host))
    }

    fn memory(settings: &Settings) -> u64 {
        search::memory(settings)
    }

    fn cuts(game: &Game) -> TierCuts {
        grade::cuts(game)
    }

    fn measure(settings: &Settings, cuts: TierCuts, judge: &NewJudge) -> Box<dyn Measure> {
        Box::new(grade::FewestCells::new(settings, cuts, judge))
    }

    fn check_grading(game: &Game, cuts: Option<TierCuts>) -> Result<(), CutsError> {
        grade::check(game, cuts)
    }
}
