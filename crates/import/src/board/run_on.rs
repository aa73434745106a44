//! Where a stock or a waste ends, when the lines under it could be more of it or the tableau.

use itertools::Itertools;

use super::lines::Line;
use super::{BoardError, Orientation, Sheet, read_sheet};
use dealvet_rules::{Game, Layout};

/// The position, and whether the text was a flat deck.
pub(super) fn choose(
    game: &Game,
    text: &str,
    given: Option<Orientation>,
) -> Result<(Layout, bool), BoardError> {
    let wanted = game.table().rows.len().max(game.columns().into());
    let (mut faults, mut with_no_run_on) = (Vec::new(), None);
    let mut is_first_to_stand = true;
    for (index, sheet) in Sheet::all(game, text)?.enumerate() {
        let is_misshapen = sheet.lines.len() != wanted;
        match read_sheet(game, &sheet, given) {
            Ok(layout) => {
                // Cards that move between a pile and the tableau still make a deck, so one sign
                // that the pile ends here is not enough.
                let signs = [
                    is_first_to_stand,
                    sheet.is_parted,
                    layout.named_piles().is_fresh(),
                    (index == 0 || !is_misshapen) && is_line_for_line(&sheet, &layout),
                ];
                if signs.into_iter().filter(|&sign| sign).count() > 1 {
                    return Ok((layout, sheet.is_flat()));
                }
                with_no_run_on = (index == 0).then_some((layout, sheet.is_flat()));
                faults.push((index > 0, BoardError::UnclearEnd));
                is_first_to_stand = false;
            }
            Err(fault) => {
                is_first_to_stand &= !fault.is_ambiguity();
                with_no_run_on.take_if(|_| fault.is_ambiguity() && sheet.is_parted);
                faults.push((is_misshapen, fault));
            }
        }
    }
    let nearest = faults.into_iter().min_by_key(|&(is_misshapen, _)| is_misshapen);
    with_no_run_on.ok_or(nearest.map_or(BoardError::NoCards, |(_, fault)| fault))
}

/// Whether each line is a pile of `layout`: a column, or a row of cards that cover each other.
fn is_line_for_line(sheet: &Sheet, layout: &Layout) -> bool {
    let columns = layout.columns().collect_vec();
    columns.is_empty() || sheet.lines.iter().flat_map(Line::cards).eq(columns.concat())
}
