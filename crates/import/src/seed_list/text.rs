//! Seeds, names, dates and comments, as people and spreadsheets write them.

use std::fmt;

use dealvet_rules::Id;
use dealvet_rules::deal::without_ms;
use dealvet_rules::words::quoted;

use super::error::Flaw;
use crate::numbers::{is_digits, whole_number};
use crate::table::{DELIMITERS, bare, is_nothing};
use crate::vocabulary::title::is_plain;

/// A stored file cannot tell a larger seed from text.
const FIRST_TOO_LARGE: u128 = 1 << 100;

/// A line, and the date or label that it starts with.
pub(super) struct Spot<'a>(pub u64, pub Option<&'a str>);

impl fmt::Display for Spot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.0)?;
        self.1.iter().try_for_each(|label| write!(f, ", {}", quoted(label)))
    }
}

pub(super) fn is_total(label: &str) -> bool {
    let label = label.trim_matches(|c: char| !c.is_alphanumeric());
    ["total", "totals", "grand total", "subtotal", "sum"]
        .iter()
        .any(|it| label.eq_ignore_ascii_case(it))
}

/// In any script, so that a full-width number is refused and not taken for a word.
pub(super) fn has_digit(text: &str) -> bool {
    text.chars().any(char::is_numeric)
}

pub(super) fn starts_with_digit(text: &str) -> bool {
    text.as_bytes().first().is_some_and(u8::is_ascii_digit)
}

/// Whether a word is a date or a time of day. `1..5` and `1--5` are ranges.
pub(super) fn is_date(word: &str) -> bool {
    let word = bare(word);
    let has_three_parts = |mark| word.matches(mark).count() >= 2;
    starts_with_digit(word)
        && !word.contains("..")
        && !word.contains("--")
        && (['-', '/', '.'].into_iter().any(has_three_parts) || word.contains(':'))
}

/// Whether a cell is meant as a number, even one that will not do as a seed.
pub(super) fn is_numeric(cell: &str) -> bool {
    let number = bare(cell).trim_start_matches(['-', '+']);
    let number = without_ms(number).unwrap_or(number);
    let is_words = || without_comment(number).chars().filter(|c| c.is_alphabetic()).count() > 2;
    is_digits(number) || starts_with_digit(number) && !is_date(number) && !is_words()
}

/// The seed in a cell, and whether it is written as Microsoft's. If the list `takes_text`, any
/// other word is a seed too. So is `007`, which may deal other cards than 7 does.
pub(super) fn seed(cell: &str, takes_text: bool) -> Result<(Id, bool), Flaw> {
    // A long list is all such cells.
    if let (b'1'..=b'9', Ok(seed)) = (cell.bytes().next().unwrap_or(0), cell.parse::<u64>()) {
        return Ok((Id::Seed(seed.into()), false));
    }
    let marked = bare(without_comment(cell));
    let text = without_ms(marked).unwrap_or(marked);
    let is_float = || starts_with_digit(text) && text.replace(',', ".").parse::<f64>().is_ok();
    let is_padded = takes_text && cell.len() > 1 && cell.starts_with('0');
    match whole_number(text).ok().filter(|_| !text.contains(char::is_alphabetic) && !is_padded) {
        Some(seed @ ..FIRST_TOO_LARGE) => Ok((Id::Seed(seed), text != marked)),
        _ if cell.is_empty() => Err(Flaw::MissingSeed),
        _ if is_nothing(cell) => Err(Flaw::NotASeed(quoted(cell))),
        _ if takes_text => Ok((Id::Name(cell.to_owned()), false)),
        _ if is_digits(text) => Err(Flaw::TooLarge(quoted(text))),
        _ if text.contains(['e', 'E']) && is_float() => Err(Flaw::Scientific(quoted(text))),
        _ => Err(Flaw::NotASeed(quoted(cell))),
    }
}

/// Whether `text` is a comment. `#617` is a seed, `#,` heads a column, and `#N/A` is an error.
pub(super) fn is_comment(text: &str) -> bool {
    let is_cell = |rest: &str| {
        starts_with_digit(without_ms(rest).unwrap_or(rest))
            || rest.starts_with(DELIMITERS)
            || ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!"]
                .iter()
                .any(|it| rest.starts_with(it))
    };
    text.starts_with("//") || text.strip_prefix('#').is_some_and(|rest| !is_cell(rest))
}

pub(super) fn without_comment(line: &str) -> &str {
    let mut is_quoted = false;
    let start = line.match_indices(['"', '#', '/']).find(|&(at, mark)| {
        is_quoted ^= mark == "\"";
        let (before, rest) = line.split_at(at);
        let is_in_word = before.ends_with(|c: char| c.is_alphabetic() || ":#/".contains(c));
        // As in "Game # 617".
        let is_number_sign = || {
            let word = before.split_whitespace().next_back().unwrap_or_default();
            mark == "#" && word.ends_with(char::is_alphabetic) && is_plain(word)
        };
        !is_quoted && !is_in_word && is_comment(rest) && !is_number_sign()
    });
    line[..start.map_or(line.len(), |(at, _)| at)].trim()
}
