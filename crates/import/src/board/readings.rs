//! Makes each reading that a sheet allows, and answers only if those that stand agree.

use itertools::Itertools;

use super::{BoardError, Orientation, Sheet, any_deal, columns, could_arise, rows};
use dealvet_rules::{Game, Layout, PilesError};

pub(super) fn choose(
    game: &Game,
    sheet: &Sheet,
    given: Option<Orientation>,
) -> Result<Layout, BoardError> {
    let readings = readings(game, sheet, given)?;
    match given {
        Some(_) => Ok(agreed(game, readings)?.layout),
        None => unaided(game, sheet, readings),
    }
}

struct Reading {
    orientation: Orientation,
    layout: Layout,
    /// Whether it needs empty columns that no line shows.
    is_padded: bool,
}

/// Each one that is a whole deck, of which there is at least one.
fn readings(
    game: &Game,
    sheet: &Sheet,
    given: Option<Orientation>,
) -> Result<Vec<Reading>, BoardError> {
    let (mut shapes, mut row_fault) = (Vec::new(), None);
    if given != Some(Orientation::Rows) || sheet.lines.is_empty() {
        let shown = columns::readings(sheet, game.columns());
        shapes.extend(shown.into_iter().map(|draft| (Orientation::Columns, draft, false)));
        if shapes.is_empty() && sheet.lines.len() < game.columns().into() {
            shapes.push((Orientation::Columns, columns::padded(sheet, game.columns()), true));
        }
    }
    if given != Some(Orientation::Columns) {
        let (rows, misfits): (Vec<_>, Vec<_>) =
            rows::readings(sheet, game).into_iter().partition_result();
        row_fault = misfits.into_iter().next_back().filter(|_| rows.is_empty());
        shapes.extend(rows.into_iter().map(|draft| (Orientation::Rows, draft, false)));
    }
    let settled = shapes.into_iter().map(|(orientation, draft, is_padded)| {
        draft.settle(game).map(|layout| Reading { orientation, layout, is_padded })
    });
    let (readings, faults): (Vec<_>, Vec<BoardError>) = settled.partition_result();
    // Rows that do not line up must not pass for columns.
    let is_rows =
        given.is_some() || sheet.looks_like_rows(game.columns()) && !sheet.marks_columns();
    let is_deal = readings.iter().any(|reading| is_fresh(game, &reading.layout));
    if let Some(fault) = row_fault.filter(|_| is_rows && !is_deal) {
        return Err(fault);
    }
    // Nor may one reading win because another lacks its marks.
    if !is_deal && faults.contains(&BoardError::UnmarkedFaceDown) {
        return Err(BoardError::UnmarkedFaceDown);
    }
    let nearest = faults.into_iter().min_by_key(|fault| match fault {
        BoardError::Piles(PilesError::NotADeck { repeated, missing }) => {
            repeated.len() + missing.len()
        }
        _ => 0,
    });
    match readings.is_empty() {
        true => Err(nearest.unwrap_or(BoardError::Shape(sheet.lines.len(), game.columns()))),
        false => Ok(readings),
    }
}

/// Chooses by what the text shows, and refuses a reading that rests on a guess.
fn unaided(game: &Game, sheet: &Sheet, mut readings: Vec<Reading>) -> Result<Layout, BoardError> {
    let (is_rows, is_columns) = (sheet.looks_like_rows(game.columns()), sheet.marks_columns());
    // No row is empty, so a line with only a dash is a column.
    let has_empty_column = sheet.is_plainly_columns(game.columns())
        && sheet.lines.iter().any(|line| line.cards().next().is_none());
    if has_empty_column
        || is_columns && !is_rows && sheet.lines.len() == usize::from(game.columns())
    {
        prefer(&mut readings, |reading| reading.orientation == Orientation::Columns);
    }
    prefer(&mut readings, |reading| is_fresh(game, &reading.layout));
    if is_rows {
        prefer(&mut readings, |reading| reading.orientation == Orientation::Rows);
    } else if sheet.has_telling_blanks() {
        prefer(&mut readings, |reading| {
            reading.orientation == Orientation::Columns
                && !reading.is_padded
                && could_arise(game, &reading.layout)
        });
    }
    // Any few lines can be read as rows, so those have to look like a game.
    let is_likely = |Reading { orientation, layout, .. }: &Reading| {
        *orientation == Orientation::Columns
            || is_rows
            || is_fresh(game, layout)
            || !is_columns && could_arise(game, layout)
    };
    if !readings.iter().any(is_likely) {
        return Err(BoardError::Shape(sheet.lines.len(), game.columns()));
    }
    let reading = agreed(game, readings)?;
    if reading.is_padded {
        return Err(unclear(game, reading.orientation));
    }
    // A board that is read sideways is still a whole deck, but seldom one that play could reach.
    let is_shown = match reading.orientation {
        Orientation::Columns => is_columns || sheet.is_plainly_columns(game.columns()),
        Orientation::Rows => sheet.marks_rows(game.columns()),
    };
    match is_shown || could_arise(game, &reading.layout) {
        true => Ok(reading.layout),
        false => Err(BoardError::RowsOrColumns),
    }
}

/// Keeps the better readings, if there are any.
fn prefer(readings: &mut Vec<Reading>, is_better: impl Fn(&Reading) -> bool) {
    if readings.iter().any(&is_better) {
        readings.retain(is_better);
    }
}

fn agreed(game: &Game, mut readings: Vec<Reading>) -> Result<Reading, BoardError> {
    prefer(&mut readings, |reading| is_fresh(game, &reading.layout));
    if readings.iter().map(|reading| &reading.layout).all_equal() {
        return Ok(readings.swap_remove(0));
    }
    let orientation = readings.iter().map(|reading| reading.orientation).all_equal_value();
    Err(orientation.map_or(BoardError::RowsOrColumns, |orientation| unclear(game, orientation)))
}

fn unclear(game: &Game, orientation: Orientation) -> BoardError {
    match orientation {
        Orientation::Columns => BoardError::UnmarkedColumns(game.columns()),
        Orientation::Rows => BoardError::UnclearRows,
    }
}

/// Whether its columns are as high as the game deals them.
fn is_fresh(game: &Game, layout: &Layout) -> bool {
    layout.named_piles().is_fresh()
        || layout.columns().map(<[_]>::len).eq(any_deal(game).columns().map(<[_]>::len))
}
