//! An open game's difficulty: the fewest cells that a deal can be won with.

use dealvet_rules::open::Open;
use dealvet_rules::{Build, EmptyColumn, Error, Game, Layout, RuleChanges};

use super::stage::Stage;
use crate::family::{Judge, Measure, NewJudge, Rung, Solve};
use crate::grade::{CutsError, Grade, TierCuts};
use crate::settings::Settings;
use crate::verdict::Label;

/// The cuts of the built-in game that is most like `game`. The manual has their shares.
pub(super) fn cuts(game: &Game) -> TierCuts {
    let rules = Open::rules(game);
    let (easy, medium) = match (rules.build, rules.empty_column) {
        (Build::SameSuit, EmptyColumn::KingsOnly) if rules.columns <= 8 => (4, 6),
        (Build::SameSuit, _) => (2, 3),
        (Build::AlternateColours, _) => (1, 2),
        (Build::AnySuit, _) => (0, 1),
    };
    let easy = game.filled_cells().max(easy);
    TierCuts::Cells { easy, medium: medium.max(easy + 1) }
}

/// Refuses cuts that leave a tier empty. With none, it refuses only a game that has no spare cell
/// even as it is built in, since one that was given fewer cells than its own may be given more.
pub(super) fn check(game: &Game, cuts: Option<TierCuts>) -> Result<(), CutsError> {
    let has_none = |game: &Game| game.cells() == game.filled_cells();
    let (least, most) = (game.filled_cells(), game.cells());
    match cuts {
        Some(cuts @ TierCuts::Cells { easy, medium }) if easy < least || medium >= most => {
            Err(CutsError::EmptyTier { cuts, least, most })
        }
        None if has_none(game) && game.preset().is_some_and(|(_, it)| has_none(&it)) => {
            Err(CutsError::NoSpareCell)
        }
        _ => Ok(()),
    }
}

pub(super) struct FewestCells {
    cuts: TierCuts,
    game: Game,
    /// A search and a second try, for each number of cells below the game's own.
    judges: Vec<[Judge; 2]>,
}

impl FewestCells {
    pub fn new(settings: &Settings, cuts: TierCuts, judge: &NewJudge) -> Self {
        // A game under way may have freed the cells that its deal filled.
        let dealt_to_columns = settings.game.without_dealt_cells();
        let with = |cells| {
            let game = dealt_to_columns
                .with_rules(RuleChanges::cells(cells))
                .expect("no more than the game's own");
            let usual = Settings::new(game);
            // Most deals that reach the last stage are lost, so the prover takes its place.
            let limits = usual.strategy.stages::<Stage>().iter().filter_map(Rung::limit);
            let budget = settings.budget.min(limits.sum());
            let prove_budget = settings.grade_budget.min(settings.prove_budget);
            let prover = Settings { budget, prove: true, prove_budget, ..usual.clone() };
            // That stage goes in another order, and so finds some wins that the prover misses.
            let whole_ladder = Settings { budget: settings.budget.min(prove_budget / 4), ..usual };
            [judge(prover), judge(whole_ladder)]
        };
        let judges = (0..settings.game.cells()).map(with).collect();
        Self { cuts, game: settings.game.clone(), judges }
    }
}

impl Measure for FewestCells {
    fn grade(&mut self, layout: &Layout) -> Result<Grade, Error> {
        let filled = layout.cells().iter().flatten().count() as u8;
        let (mut at_least, mut fewest_cells) = (filled, self.game.cells());
        // A loss answers for fewer cells too, and a win for more. So it starts at the upper cut.
        let middle = if let TierCuts::Cells { medium, .. } = self.cuts { medium } else { 0 };
        for cells in (0..=middle).rev().chain(middle + 1..self.game.cells()) {
            if !(at_least..fewest_cells).contains(&cells) {
                continue;
            }
            let fewer = &Open::own_board(layout).with_cells(cells).into();
            let [first, second] = &mut self.judges[usize::from(cells)];
            let label = first(fewer)?;
            match if label == Label::Unproved { second(fewer)? } else { label } {
                Label::Winnable => fewest_cells = cells,
                Label::Unwinnable => at_least = cells + 1,
                Label::Unproved => {}
            }
        }
        let [tier, lowest] = [fewest_cells, at_least].map(|cells| self.cuts.tier(cells.into()));
        let tier = (tier == lowest).then_some(tier);
        Ok(Grade { tier, fewest_cells, fewest_cells_exact: at_least == fewest_cells, blind: None })
    }
}
