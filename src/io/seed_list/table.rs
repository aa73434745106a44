//! Finds the seeds among rows of cells: in one column, or in every cell.

use itertools::Itertools;

use super::rows::{self, Row};
use super::{SEED_HEADERS, SeedList, looks_numeric};
use crate::failure::{Result, refuse};
use crate::io::numbers::is_grouped;

/// Words that may go with a header, as in "Deal number".
const FILLER: [&str; 8] = ["number", "numbers", "no", "nr", "num", "id", "ms", "microsoft"];
const MOST_TITLE_ROWS: usize = 10;

pub(super) fn read(text: &str) -> Result<SeedList> {
    let bracketed = in_brackets(text);
    let text = bracketed.as_deref().unwrap_or(text);
    let delimiter = rows::delimiter(text);
    let rows = rows::split(text, delimiter)?;
    let (above, data) = rows.split_at(first_data_row(&rows));
    let header = above.last().filter(|header| header.cells.len() > 1);
    let has_digits = |row: &&Row| row.filled().any(|cell| has_digit(cell));
    let titles = above[..above.len() - usize::from(header.is_some())].iter().filter(has_digits);
    let mut notes =
        titles.map(|row| format!("line {} was taken as a title", row.line)).collect_vec();

    if header.is_none() && bracketed.is_none() {
        refuse_thousands(text, data, delimiter)?;
    }
    let is_ragged = !data.iter().map(|row| row.cells.len()).all_equal();
    let is_list = data.iter().all(Row::is_all_numbers) && (data.len() == 1 || is_ragged);
    if bracketed.is_some() || header.is_none() && is_list {
        let seeds = data.iter().flat_map(|row| row.filled().map(|cell| row.seed(cell)));
        return Ok(SeedList { seeds: seeds.collect::<Result<_>>()?, notes });
    }

    let column = seed_column(header, data)?;
    if let Some(name) = header.and_then(|header| header.cells.get(column)) {
        notes.push(format!("the seeds were read from the column {name:?}"));
    }
    let width = header.map_or(usize::MAX, |header| header.cells.len());
    let mut seeds = Vec::new();
    for row in data {
        // An unquoted comma in a number moves the rest of it into the next cell.
        let has_spilt = row.cells.len() > width
            && row.cells[..=(column + 1).min(row.cells.len() - 1)]
                .iter()
                .tuple_windows()
                .any(|(left, right)| is_grouped(&format!("{left},{right}"), ','));
        match row.cells.get(column) {
            _ if has_spilt => refuse!(
                "line {} has more cells than the header; write numbers without commas",
                row.line
            ),
            None if row.has_number() => {
                refuse!("line {} is too short to have a seed; fill it in or remove it", row.line)
            }
            Some(cell) if !cell.is_empty() => seeds.push(row.seed(cell)?),
            _ => {}
        }
    }
    Ok(SeedList { seeds, notes })
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// The inside of `[…]` or `seeds = […];`, on the same lines.
fn in_brackets(text: &str) -> Option<String> {
    let (before, rest) = text.split_once('[')?;
    let inside = rest.trim_end().trim_end_matches(';').strip_suffix(']')?;
    let is_code = before.trim().is_empty() || before.trim_end().ends_with('=');
    is_code.then(|| "\n".repeat(before.matches('\n').count()) + inside)
}

/// The row after a header that names the seeds, or else the first with a number.
fn first_data_row(rows: &[Row]) -> usize {
    let is_telling =
        |row: &Row| !row.has_number() && row.filled().any(|cell| header_rank(cell).is_some());
    // A title may hold a number, but a row of nothing else is data.
    let mut titles = rows.iter().take_while(|row| !row.is_all_numbers()).take(MOST_TITLE_ROWS);
    let telling = titles.position(is_telling);
    let numbered = (telling.unwrap_or(0)..rows.len()).find(|&index| rows[index].has_number());
    let numbered = numbered.unwrap_or(rows.len());
    // "Seeds" alone may be a title, over the real header.
    let wide =
        (0..numbered).rfind(|&index| is_telling(&rows[index]) && rows[index].filled().count() > 1);
    wide.map_or(numbered, |header| header + 1)
}

/// Refuses `11,982`, unless other lines show that the separator parts seeds.
fn refuse_thousands(text: &str, rows: &[Row], delimiter: char) -> Result<()> {
    let lines: Vec<&str> = text.lines().collect();
    let written = |row: &Row| lines.get(row.line as usize - 1).map_or("", |line| line.trim());
    let mut wide = rows.iter().filter(|row| row.filled().count() > 1).peekable();
    if let Some(&row) = wide.peek()
        && matches!(delimiter, ',' | ' ')
        && wide.all(|row| is_grouped(written(row), delimiter))
    {
        refuse!(
            "line {}: {} could be one seed or several columns; write {} for one seed, \
             or add a header that names the \"seed\" column",
            row.line,
            written(row),
            written(row).replace(delimiter, "")
        );
    }
    Ok(())
}

fn seed_column(header: Option<&Row>, data: &[Row]) -> Result<usize> {
    let any_cell = |column: usize, test: fn(&str) -> bool| {
        data.iter().any(|row| row.cells.get(column).is_some_and(|cell| test(cell)))
    };
    let rank = |column: usize| header_rank(header?.cells.get(column)?);
    // A column that is named for seeds is one even if they are misspelt, so that they are reported.
    let could_hold_seeds = |&column: &usize| match rank(column) {
        Some(0) => true,
        Some(_) => any_cell(column, has_digit),
        None => any_cell(column, looks_numeric),
    };
    let width = data.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let candidates = (0..width).filter(could_hold_seeds);
    match candidates.min_set_by_key(|&column| rank(column).unwrap_or(usize::MAX))[..] {
        [] => Ok(0),
        [column] => Ok(column),
        [first, second, ..] => refuse!(
            "columns {} and {} both hold numbers, and no header tells which holds the seeds; \
             head that one \"seed\", or put [ ] round the file if they are all seeds",
            first + 1,
            second + 1
        ),
    }
}

/// How surely a header names the seeds, from 0 for most surely.
pub(super) fn header_rank(cell: &str) -> Option<usize> {
    let lower = cell.to_lowercase();
    let words = || lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    match words().filter(|word| !FILLER.contains(word)).collect_vec()[..] {
        [_, "seed"] => Some(0),
        [word] => SEED_HEADERS.iter().position(|names| names.contains(&word)),
        // "MS number" is as telling as "Game", which may only count the rows.
        [] if words().any(|word| ["number", "ms", "microsoft"].contains(&word)) => {
            Some(SEED_HEADERS.len() - 1)
        }
        _ => None,
    }
}
