//! Splits a list or a spreadsheet into rows of cells.

use itertools::Itertools;

use super::table::header_rank;
use super::{looks_numeric, seed};
use crate::failure::{Result, invalid, refuse};

/// What a spreadsheet shows in place of a value. They start like comments.
const SPREADSHEET_ERRORS: [&str; 8] =
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

pub(super) struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub fn has_number(&self) -> bool {
        self.filled().any(|cell| looks_numeric(cell))
    }

    pub fn is_all_numbers(&self) -> bool {
        self.filled().all(|cell| looks_numeric(cell))
    }

    pub fn seed(&self, cell: &str) -> Result<u128> {
        seed(cell).map_err(|error| error.within(format!("line {}", self.line)))
    }
}

/// A line without its comment, bullet or code fence.
///
/// A `#` starts a comment unless it numbers a deal, as in `#617`, or is part of a cell.
pub(super) fn content(line: &str) -> &str {
    let line = line.strip_prefix("- ").or(line.strip_prefix("* ")).unwrap_or(line);
    let is_comment = |&(index, _): &(usize, &str)| {
        let (before, comment) = line.split_at(index);
        let last = before.trim_end_matches([' ', '\t', ',']).chars().last();
        let is_outside_text = last.is_none_or(|last| last.is_ascii_digit() || last == ']');
        let is_cell = SPREADSHEET_ERRORS.iter().any(|error| comment.starts_with(error))
            || comment.trim_start_matches('#').starts_with([',', ';', '\t'])
            || comment[1..].starts_with(|c: char| c.is_ascii_digit());
        is_outside_text && before.matches('"').count() % 2 == 0 && !is_cell
    };
    let slashes = line.match_indices("//").filter(|&(at, _)| !line[..at].contains([':', '"']));
    let starts = slashes.chain(line.match_indices('#').filter(is_comment));
    let starts = starts.chain(line.match_indices("```")).map(|(index, _)| index);
    &line[..starts.min().unwrap_or(line.len())]
}

/// The separator that most lines with numbers use, outside quotes.
pub(super) fn delimiter(text: &str) -> char {
    let unquoted: String = text.split('"').step_by(2).join("0");
    let lines = unquoted.lines().filter(|line| line.contains(|c: char| c.is_ascii_digit()));
    let uses = |&mark: &char| lines.clone().filter(|line| line.contains(mark)).count();
    [',', '|', ';', '\t'].into_iter().filter(|mark| uses(mark) > 0).max_by_key(uses).unwrap_or(' ')
}

/// The rows that are not empty.
pub(super) fn split(text: &str, delimiter: char) -> Result<Vec<Row>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(delimiter as u8);
    let (mut rows, mut has_seeds) = (Vec::new(), false);
    let has_open_quote = text.matches('"').count() % 2 == 1;
    for record in reader.from_reader(text.as_bytes()).records() {
        let record = record.map_err(|error| invalid!("this is not valid CSV: {error}"))?;
        // The reader's position is before any blank lines that it skipped.
        let line = record.position().map_or(0, |position| {
            let rest = &text.as_bytes()[position.byte() as usize..];
            position.line() + rest.iter().take_while(|&&byte| byte == b'\n').count() as u64
        });
        if has_open_quote && record.iter().any(|cell| cell.contains('\n')) {
            refuse!("line {line}: a quote is never closed; close it or remove it");
        }
        let cells =
            record.iter().map(str::trim).filter(|cell| delimiter != ' ' || !cell.is_empty());
        let mut row = Row { line, cells: cells.map(str::to_owned).collect() };
        // Spaces part numbers, but not the words of a title.
        if delimiter == ' ' && !has_seeds && is_title(&row.cells) {
            row.cells = vec![row.cells.join(" ")];
        }
        has_seeds |= row.has_number();
        if row.filled().next().is_some() {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// "Deals for 2026" is a title, but "Game 617" and "hard: 617" are not.
fn is_title(words: &[String]) -> bool {
    match words {
        [label, number] if looks_numeric(number) => {
            header_rank(label).is_none() && !label.ends_with([':', '.']) && !looks_numeric(label)
        }
        _ => !words.first().is_some_and(|word| looks_numeric(word)),
    }
}
