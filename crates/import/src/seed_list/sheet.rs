//! A table's columns as groups, without any title above them or total below.

use dealvet_rules::words::quoted;
use itertools::Itertools;

use super::error::{Flaw, ListError, Result};
use super::groups::{Fragment, Placing, Value, Visit};
use super::text::{Spot, has_digit, is_comment, is_date, is_numeric, is_total};
use crate::numbers::{is_digits, is_grouped};
use crate::table::{self, FirstRow, TableError};
use crate::vocabulary::title::{TIERS, Title, is_plain};

const MOST_TITLE_ROWS: usize = 30;

fn filled(row: &FirstRow) -> impl Iterator<Item = &str> {
    row.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
}

fn is_header(row: &FirstRow) -> bool {
    row.cells.len() > 1 && !filled(row).any(|cell| is_numeric(cell) || is_date(cell))
}

/// The header, or the first row if there is none. None for one column, or bare numbers.
pub(super) fn start(text: &str) -> Option<FirstRow> {
    let rows = table::starts(text.as_bytes()).filter(|row| !is_comment(&text[row.offset..]));
    let mut rows = rows.take(MOST_TITLE_ROWS).collect_vec();
    // "hard" is more often a row's tier than a header.
    let names_seeds = |row: &FirstRow| {
        let is_telling =
            |cell: &str| Title::of(cell).words.iter().any(|it| !TIERS.contains(&&**it));
        is_header(row) && filled(row).any(|it| is_plain(it) && is_telling(it) && !has_digit(it))
    };
    // A title may hold a number, but a row of nothing else is data.
    let mut titles = rows.iter().take_while(|row| !filled(row).all(is_numeric));
    let named = titles.position(names_seeds).unwrap_or(0);
    let data = (named..rows.len()).find(|&at| filled(&rows[at]).any(is_numeric));
    let is_wide = data.is_none_or(|data| rows[data].cells.len() > 1);
    let headers = (0..data.unwrap_or(rows.len())).filter(|&at| is_wide && is_header(&rows[at]));
    let header = headers.max_by_key(|&at| names_seeds(&rows[at]) && filled(&rows[at]).count() > 1);
    let first = header.or_else(|| {
        let (first, second) = (&rows[data?], rows.get(data? + 1)?);
        let has_text = filled(first).any(|cell| !is_numeric(cell) && !cell.contains(": "));
        data.filter(|&at| at == 0 && is_wide && has_text && second.cells.len() == first.cells.len())
    })?;
    Some(rows.swap_remove(first))
}

pub(super) fn pieces(text: &str, start: &FirstRow, first_line: u64, visit: Visit) -> Result<()> {
    let (titles, body) = text.split_at(start.offset);
    for (line, title) in (first_line..).zip(titles.lines()) {
        visit(Fragment::Aside(line, title))?;
    }
    let name = |(cell, number): (&String, usize)| match is_header(start) && !cell.is_empty() {
        true => cell.clone(),
        false => number.to_string(),
    };
    let names = start.cells.iter().zip(1..).map(name).collect_vec();
    let mut splits = names.iter().map(|_| Splits::default()).collect_vec();
    for row in start.rows(body.as_bytes()) {
        let (line, cells) = row.map(|(line, cells)| (line, table::trimmed(&cells)))?;
        let (line, has_number) = (line + first_line - 1, cells.iter().any(|it| is_numeric(it)));
        let Some(first) = cells.iter().find(|cell| !cell.is_empty()) else { continue };
        // The header may come again, and a footer has no delimiter.
        let is_words =
            cells == start.cells || is_comment(first) || cells.len() == 1 && !has_digit(first);
        if is_total(first) || is_words && !has_number {
            visit(Fragment::Aside(line, &cells.join(" ")))?;
            continue;
        }
        // An unquoted comma in a last column of notes does no harm. One in a number moves the rest.
        let is_split = |(left, right)| is_grouped(&format!("{left},{right}"), ',');
        if cells.iter().skip(names.len()).any(|cell| !cell.is_empty())
            && (cells[names.len() - 1..].iter().any(|cell| has_digit(cell))
                || cells.iter().tuple_windows().any(is_split))
        {
            return Err(TableError::LongRow(line, start.delimiter).into());
        }
        let spot = &Spot(line, cells.iter().map(|cell| &**cell).find(|cell| is_date(cell)));
        for (index, name) in names.iter().enumerate() {
            // A row that ends early may have its seed in the wrong column.
            let text = cells.get(index).map_or("", |cell| cell);
            if !text.is_empty() || spot.1.is_some() || index >= cells.len() && has_number {
                splits[index].observe(line, text, cells.get(index + 1).map_or("", |cell| cell));
                visit(Fragment::Value(Value { name, placing: Placing::Field(line), text, spot }))?;
            }
        }
    }
    let doubts = names.iter().zip(splits).filter(|_| start.delimiter == ',');
    let mut doubts =
        doubts.filter_map(|(name, splits)| Some(Fragment::Doubt(name, splits.doubt()?)));
    doubts.try_for_each(visit)
}

/// Notices a seed such as `11,982` that its comma has split over a column and the next.
#[derive(Default)]
struct Splits {
    first: Option<ListError>,
    rows: u64,
    splits: u64,
    /// Whether some row shows that the two columns have numbers of their own.
    are_apart: bool,
    has_long_number: bool,
}

impl Splits {
    fn observe(&mut self, line: u64, cell: &str, next: &str) {
        let cell = cell.trim_start_matches('#');
        let joined = (cell.len() <= 3 && next.len() == 3).then(|| format!("{cell},{next}"));
        if let Some(joined) = joined.filter(|joined| is_grouped(joined, ',')) {
            self.first.get_or_insert_with(|| Flaw::Thousands(quoted(&joined)).on_line(line));
            self.splits += 1;
        } else {
            self.are_apart |= is_digits(cell) && is_numeric(next);
        }
        self.rows += 1;
        self.has_long_number |= cell.len() > 3;
    }

    fn doubt(self) -> Option<ListError> {
        let is_regular = self.splits > 1 && (self.splits == self.rows || self.has_long_number);
        self.first.filter(|_| !self.are_apart && !is_regular)
    }
}
