//! The rows of a game whose cards cover each other, as in a pyramid.

use itertools::Itertools;

use super::BoardError;
use super::draft::Draft;
use super::lines::Line;
use super::sheet::Sheet;
use dealvet_rules::{Card, Game, Place};

/// One line is one row, with a mark for each card that has gone. A whole deck needs no labels: after
/// the rows come any waste, and then the stock.
pub(super) fn draft(game: &Game, sheet: &Sheet) -> Result<Draft, BoardError> {
    let (lengths, mut draft) = (game.table().rows, sheet.labelled.clone());
    let mut cards = sheet.lines.iter().flat_map(Line::cards).collect_vec().into_iter();
    let piles = &mut draft.piles;
    let is_in_rows =
        sheet.lines.iter().zip(lengths).all(|(it, &row)| it.cards().count() == usize::from(row));
    if is_in_rows
        && cards.len() == game.deal_order().len()
        && piles.stock.is_none()
        && piles.waste.is_none()
    {
        let row = |&length: &u8| cards.by_ref().take(length.into()).map(Some).collect();
        piles.rows = lengths.iter().map(row).collect();
        let turned = game.deal_order().iter().filter(|&&place| place == Place::Waste).count();
        piles.waste = Some(cards.by_ref().take(turned).collect());
        piles.stock = Some(cards.collect());
    } else {
        let lengths = lengths.iter().map(|&length| length.into()).chain(std::iter::repeat(0));
        let rows = sheet.lines.iter().zip(lengths);
        let is_partial =
            |&(line, length): &(&Line, usize)| (1..length).contains(&line.cards().count());
        if rows.clone().any(|(line, length)| is_staggered(line, length))
            && let Some((line, _)) = rows.clone().find(is_partial)
        {
            return Err(BoardError::Staggered.on_line(line.number));
        }
        piles.rows = rows.map(|(line, length)| row(line, length)).collect();
    }
    Ok(draft)
}

/// Whether empty fields push a card past the end of its row, and so are not all gaps.
fn is_staggered(line: &Line, length: usize) -> bool {
    !line.is_spaced
        && line.cards().count() <= length
        && line.slots.iter().skip(length).any(|slot| slot.card.is_some())
}

/// A spreadsheet pads each row with empty fields, and may have them between the cards.
fn row(line: &Line, length: usize) -> Vec<Option<Card>> {
    let mut places = line.slots.iter().map(|slot| slot.card.map(|shown| shown.card)).collect_vec();
    if line.cards().count() == length {
        places.retain(Option::is_some);
    }
    while places.len() > length && places.pop_if(|place| place.is_none()).is_some() {}
    places
}
