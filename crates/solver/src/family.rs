//! The seam between families of games.
//!
//! Each family has a folder with its own fast position, and meets the rest only here, once for each
//! deal. So no hot loop pays for the seam.

use std::fmt::Debug;
use std::sync::Arc;

use dealvet_rules::{Error, Family, Game, Layout, Member, Move, with_family};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::grade::{CutsError, Grade, TierCuts};
use crate::host::Host;
use crate::settings::Settings;
use crate::verdict::Label;

/// All that the solver needs of a family. It is given only games and layouts of its own.
pub(crate) trait Solve: Member {
    /// One rung of its strategies.
    type Stage: Rung;
    /// Goes up whenever the same settings could give other positions or moves.
    const REVISION: u32;
    /// The `short_budget` of a hint. It is small, and still leaves out the aimless moves.
    const HINT_BUDGET: u64 = 900;

    /// The text of its built-in strategy of this name. Each family has `tuned`.
    fn built_in(name: &str, game: &Game) -> Option<&'static str>;
    fn search(settings: &Settings, host: Arc<dyn Host>) -> Box<dyn Search>;
    /// The most memory that one deal may need.
    fn memory(settings: &Settings) -> u64;
    /// The cuts that give each tier a fair share of the game's winnable deals.
    fn cuts(game: &Game) -> TierCuts;
    /// The `cuts` are of the same kind as its own.
    fn measure(settings: &Settings, cuts: TierCuts, judge: &NewJudge) -> Box<dyn Measure>;

    /// The move of its best player that cannot see the hidden cards, unless nothing is worth doing.
    /// A family with no stock hides nothing, and is not asked.
    fn blind_move(_game: &Game, _layout: &Layout) -> Option<Move> {
        None
    }

    /// Refuses a game that it cannot grade, or `cuts` of its own kind that leave a tier empty.
    fn check_grading(_game: &Game, _cuts: Option<TierCuts>) -> Result<(), CutsError> {
        Ok(())
    }

    /// The stages that `tune` fits, from those of the strategy that it is given. A family may make
    /// its usual ladder of a single stage, or the stage that it uses for `short` solutions.
    fn ladder_to_fit(_game: &Game, start: &[Self::Stage], _short: bool) -> Vec<Self::Stage> {
        start.to_vec()
    }

    /// The rules of one of its games.
    fn rules(game: &Game) -> &Self {
        Self::of(game).expect("the game is of this family")
    }

    /// The board of one of its layouts.
    fn own_board(layout: &Layout) -> &Self::Board {
        Self::board(layout).expect("the layout fits the game")
    }
}

/// A stage of one family's strategies.
pub trait Rung:
    Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Whose it is.
    const FAMILY: Family;

    /// The first version of the strategy file that has it.
    fn format_version(&self) -> u64;
    /// The most positions that it expands. The last stage has no limit.
    fn limit(&self) -> Option<u64>;
    /// The most positions that may wait, if it drops any.
    fn beam(&self) -> Option<u64>;
    /// Gives it this beam, if it is of a kind that can have one.
    fn set_beam(&mut self, beam: u64);

    /// What `tune` fits: its weights, of which only the ratios should matter.
    fn numbers(&self) -> Vec<i32> {
        Vec::new()
    }

    /// Takes as many numbers as it gives.
    fn set_numbers(&mut self, _numbers: &[i32]) {}

    /// What `tune` tries its numbers on, which may be a quicker stage of the same kind.
    fn stand_in(&self) -> Self {
        self.clone()
    }
}

/// Goes up whenever the same settings could give other positions or moves in a game like this.
pub fn revision(game: &Game) -> u32 {
    revision_of(game.family())
}

/// The same, for a whole family.
pub fn revision_of(family: Family) -> u32 {
    with_family!(family, R => R::REVISION)
}

/// What a search claims of a deal.
pub(crate) enum Claim {
    /// These moves win. They are yet to be replayed.
    Won(Vec<Move>),
    /// A complete search ran out of positions.
    Lost,
    /// Only a move that the game leaves in doubt wins it.
    Doubtful,
    Open,
}

/// A claim, and the positions that the ladder and the complete search took.
pub(crate) struct Finding {
    pub claim: Claim,
    pub positions: u64,
    pub prove_positions: Option<u64>,
}

/// What to do when the prover finds a win while the ladder still has stages to try.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    /// Go on, so that a winnable deal has the same positions and moves with and without `prove`.
    LaddersWin,
    AnyWin,
}

impl Wanted {
    /// The stage whose order the prover takes: the last of the `tuned` ladder, whatever the strategy.
    /// But `tune` wants any win, and no fit may depend on the weights that it replaces.
    pub fn proving_stage<'a, S>(self, own: &'a [S], tuned: &'a [S]) -> &'a S {
        let ladder = if self == Self::AnyWin { own } else { tuned };
        ladder.last().expect("a strategy has a stage")
    }
}

/// One worker's search. It is given the settings that it was made with, and a layout that fits them.
pub(crate) trait Search: Send + Sync {
    fn settle(
        &mut self,
        settings: &Settings,
        layout: &Layout,
        wanted: Wanted,
    ) -> Result<Finding, Error>;

    /// Another win of a deal that has been won, which may be shorter.
    fn short_win(
        &mut self,
        settings: &Settings,
        layout: &Layout,
    ) -> Result<Option<Vec<Move>>, Error>;

    /// About how many cards were still in the way when its last search gave up, if it can say.
    /// `tune` learns faster from that than from a bare miss.
    fn cards_in_the_way(&self) -> u64 {
        0
    }
}

/// One worker's measure of how hard a deal is.
pub(crate) trait Measure: Send + Sync {
    /// Grades a layout that has been won.
    fn grade(&mut self, layout: &Layout) -> Result<Grade, Error>;
}

/// Gives a layout's checked verdict, for a measure that tries a deal under other rules.
pub(crate) type Judge = Box<dyn FnMut(&Layout) -> Result<Label, Error> + Send + Sync>;
pub(crate) type NewJudge<'a> = dyn Fn(Settings) -> Judge + 'a;
