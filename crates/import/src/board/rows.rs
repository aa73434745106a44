//! The readings of a sheet whose lines are rows, where a gap may show only in the spacing.

use std::cmp::Reverse;

use itertools::{Itertools, iproduct};

use super::BoardError;
use super::cards::Shown;
use super::draft::Draft;
use super::lines::Line;
use super::sheet::Sheet;
use dealvet_rules::{Card, Game};

/// One for each way to lay a grid over the lines, with and without a top row of cells and
/// foundations.
pub(super) fn readings(sheet: &Sheet, game: &Game) -> Vec<Result<Draft, BoardError>> {
    let may_have_top = game.table().has_foundations && !sheet.has_labelled_cards();
    let screen = sheet.lines.split_first().filter(|_| may_have_top);
    let splits = [Some((None, &sheet.lines[..])), screen.map(|(top, rows)| (Some(top), rows))];
    let mut readings = Vec::new();
    for (top, rows) in splits.into_iter().flatten().filter(|(_, rows)| !rows.is_empty()) {
        let grids = grids(sheet, top, rows, game.columns());
        readings.extend(grids.iter().map(|grid| grid.draft(sheet, top, rows, game)));
    }
    readings
}

/// Where the columns stand. Every distance is in characters.
struct Grid {
    columns: u8,
    /// From one column to the next.
    pitch: usize,
    /// Where the first column that has cards stands, in every row under the first.
    origin: usize,
    /// Where the leftmost column would stand. Any between the two are empty.
    margin: usize,
    /// How far a card may stray: cards of two widths cannot all line up.
    slack: usize,
}

fn grids(sheet: &Sheet, top: Option<&Line>, rows: &[Line], columns: u8) -> Vec<Grid> {
    let ruler = sheet.ruler_of(columns).filter(|ruler| ruler.is_spaced);
    let spaced = ruler.into_iter().chain(rows).filter(|line| line.is_spaced).collect_vec();
    let mut widths = rows.iter().flat_map(|row| &row.slots).map(|slot| slot.end - slot.start);
    let slack = usize::from(widths.any(|width| width != 2));
    let margins = match ruler.map(start).or(sheet.indent) {
        Some(margin) => vec![margin],
        // With nothing to measure it by, an indent may be empty columns or may not.
        None => vec![0, top.map_or(usize::MAX, start)],
    };
    let mut grids = Vec::new();
    for pitch in pitches(&spaced, columns) {
        let all = iproduct!(origins(rows, pitch, columns), margins.iter().copied());
        grids.extend(all.map(|(origin, margin)| Grid { columns, pitch, origin, margin, slack }));
    }
    grids
}

fn start(line: &Line) -> usize {
    line.slots.first().map_or(0, |slot| slot.start)
}

fn pitches(lines: &[&Line], columns: u8) -> Vec<usize> {
    let starts = lines.iter().map(|line| line.slots.iter().map(|slot| slot.start));
    let pairs = starts.clone().flat_map(Itertools::tuple_windows);
    let distances = pairs.map(|(left, right)| right - left).counts();
    let Some(least) = distances.keys().copied().min() else { return vec![3, 4] };
    let adjacent = distances.into_iter().filter(|&(distance, _)| distance <= least + 2);
    let commonest = adjacent.max_by_key(|&(distance, count)| (count, Reverse(distance)));
    let commonest = commonest.map_or(least, |(distance, _)| distance);
    // Late in a game, no two cards may be side by side.
    let width = starts.flatten().minmax().into_option().map_or(0, |(left, right)| right - left);
    let fits = |pitch: &usize| commonest % pitch == 0 && width / pitch < columns.into();
    let usual = [3, 4].into_iter().filter(fits).collect_vec();
    if usual.is_empty() { vec![(5..commonest).find(fits).unwrap_or(commonest)] } else { usual }
}

fn origins(rows: &[Line], pitch: usize, columns: u8) -> Vec<usize> {
    let (first, others) = (&rows[0], &rows[1..]);
    if let Some(full) = others.iter().rfind(|row| row.slots.len() == usize::from(columns)) {
        return vec![start(full)];
    }
    let mut origins = vec![start(first)];
    // A copy that starts at a card leaves the first row's indent behind.
    if first.number == 1 && first.indent == 0 && first.is_spaced {
        let indent = others.iter().map(start).min().unwrap_or(0);
        origins.extend((1..=indent).rev().step_by(pitch).take(columns.into()));
    }
    origins
}

impl Grid {
    /// A row's places from `origin` on, and the first card that stands between two columns.
    fn places(&self, row: &Line, origin: usize) -> (Vec<Option<Shown>>, Option<Shown>) {
        let (mut places, mut astray, mut next) = (Vec::new(), None, origin);
        for slot in &row.slots {
            if row.is_spaced && row.slots.len() < self.columns.into() {
                let offset = slot.start.saturating_sub(next);
                let gaps = (offset + (self.pitch - 1) / 2) / self.pitch;
                let is_between = gaps > 0 && offset.abs_diff(gaps * self.pitch) > self.slack;
                if is_between || slot.start + 1 < origin {
                    astray = astray.or(slot.card);
                }
                places.extend(vec![None; gaps]);
            }
            places.push(slot.card);
            next = slot.start + self.pitch;
        }
        (places, astray)
    }

    fn draft(
        &self,
        sheet: &Sheet,
        top: Option<&Line>,
        rows: &[Line],
        game: &Game,
    ) -> Result<Draft, BoardError> {
        let mut columns: Vec<Vec<Shown>> = vec![Vec::new(); self.columns.into()];
        for (depth, row) in rows.iter().enumerate() {
            let (places, astray) =
                self.places(row, if depth == 0 { start(row) } else { self.origin });
            if let Some(card) = astray {
                return Err(BoardError::OutOfLine(row.number, card.card));
            }
            for (index, card) in places.into_iter().enumerate() {
                match (card, columns.get_mut(index)) {
                    (None, _) => {}
                    (Some(card), Some(column)) if column.len() == depth => column.push(card),
                    (Some(card), Some(_)) => {
                        return Err(BoardError::OutOfLine(row.number, card.card));
                    }
                    (Some(_), None) => return Err(BoardError::TooWide(row.number, self.columns)),
                }
            }
        }
        let indent = (self.origin + self.slack).saturating_sub(self.margin);
        let spare = columns.iter().rev().take_while(|column| column.is_empty()).count();
        let leading = if rows[0].is_spaced { spare.min(indent / self.pitch) } else { 0 };
        columns.rotate_right(leading);
        let mut draft = sheet.labelled.clone();
        draft.columns = columns;
        let Some(top) = top else { return Ok(draft) };
        // It need not line up: the deck is whole only if each foundation is read as one.
        let (places, _) = self.places(top, self.origin.saturating_sub(leading * self.pitch));
        Ok(with_top_row(game, &draft, places))
    }
}

/// Finds the foundations among `places`: at the right, straight after the cells, or at the left.
/// Only an ace makes a whole deck both in a cell and at home, so the first way that does is taken.
fn with_top_row(game: &Game, draft: &Draft, places: Vec<Option<Shown>>) -> Draft {
    let mut places = places.iter().map(|place| place.map(|shown| shown.card)).collect_vec();
    let cells = usize::from(game.cells());
    places.resize(places.len().max(game.columns().into()).max(cells + 4), None);
    let parted = |cells: &[Option<Card>], home: &[Option<Card>]| {
        let mut draft = draft.clone();
        draft.piles.cells = cells.to_vec();
        draft.piles.home = home.iter().flatten().copied().collect();
        draft
    };
    let cells_first = |count: usize| parted(&places[..count], &places[count..]);
    let (home, rest) = places.split_at(4);
    let spacer = rest[..rest.len() - cells].iter().take_while(|place| place.is_none()).count();
    let usual = cells_first(places.len() - 4);
    let is_whole = |draft: &Draft| {
        draft.piles.home.iter().map(|card| card.suit() as usize).all_unique()
            && draft.clone().settle(game).is_ok()
    };
    let ways = [usual.clone(), cells_first(cells), parted(&rest[spacer..], home)];
    ways.into_iter().find(is_whole).unwrap_or(usual)
}
