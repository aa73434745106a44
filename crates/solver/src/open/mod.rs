//! The searches for FreeCell and its relatives.

pub mod beam;
mod grade;
pub(crate) mod position;
mod prove;
mod search;
#[cfg(test)]
mod testing;

use std::sync::Arc;

use dealvet_rules::open::Open;
use dealvet_rules::{Family, Game};

use crate::family::{Measure, NewJudge, Rung, Search, Solve};
use crate::grade::{Cuts, CutsError};
use crate::host::Host;
use crate::settings::Settings;

impl Solve for Open {
    type Stage = beam::Stage;
    const REVISION: u32 = 3;

    fn built_in(name: &str, game: &Game) -> Option<&'static str> {
        beam::stage::built_in(name, game)
    }

    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search> {
        Box::new(search::OpenSearch::new(settings, host))
    }

    fn memory(settings: &Settings) -> u64 {
        search::memory(settings)
    }

    fn cuts(game: &Game) -> Cuts {
        grade::cuts(game)
    }

    fn measure(settings: &Settings, cuts: Cuts, judge: &NewJudge) -> Box<dyn Measure> {
        Box::new(grade::FewestCells::new(settings, cuts, judge))
    }

    fn check_grading(game: &Game, cuts: Option<Cuts>) -> Result<(), CutsError> {
        grade::check(game, cuts)
    }
}

impl Rung for beam::Stage {
    const FAMILY: Family = Family::Open;

    fn format_version(&self) -> u64 {
        1
    }

    fn limit(&self) -> Option<u64> {
        self.limit
    }

    fn beam(&self) -> Option<u64> {
        Some(self.beam)
    }

    fn set_beam(&mut self, beam: u64) {
        if self.order == beam::Order::BestFirst {
            self.beam = beam;
        }
    }
}
