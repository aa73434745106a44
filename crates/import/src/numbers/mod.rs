//! Numbers as people type them.

mod amounts;

use dealvet_rules::words::quoted;

pub use amounts::{count, percent, size};

use dealvet_rules::error::InputError;

/// What people and spreadsheets put between thousands.
const THOUSANDS: [char; 6] = [',', ' ', '\u{a0}', '\u{202f}', '\'', '’'];
const SUFFIXES: [(char, usize); 4] = [('k', 3), ('m', 6), ('b', 9), ('g', 9)];
/// From here on, a number that a program kept as a float may have lost digits.
const FIRST_INEXACT_FLOAT: u128 = 1 << 53;
/// From here on, a spreadsheet shows only a number's first digits, as in `1.23457E+11`.
const FIRST_SHORTENED: u128 = 100_000_000_000;

/// Why a text is not the number that was asked for.
#[derive(Debug, thiserror::Error)]
pub enum NumberError {
    #[error("{0} is negative; use a whole number such as 1")]
    Negative(String),
    #[error("{} is not a whole number; write it like 500, 120_000 or 120k", quoted(.0))]
    NotWhole(String),
    #[error("{} may have been rounded; write all of its digits, as text if need be", quoted(.0))]
    Rounded(String),
    #[error("{} is too large; use a smaller number", quoted(.0))]
    Overflow(String),
}

impl InputError for NumberError {}

/// Reads `120000`, `120_000`, `120,000`, `120000.0`, `1.2e5`, `120k` or `0.12m`.
/// `120.000` is refused, since it is 120 in some places and 120,000 in others.
pub fn whole_number(text: &str) -> Result<u128, NumberError> {
    let typed = text.trim();
    let refuse = |error: fn(String) -> NumberError| error(typed.to_owned());
    if is_digits(typed) {
        return typed.parse().map_err(|_| refuse(NumberError::Overflow));
    } else if typed.strip_prefix('-').is_some_and(is_digits) {
        return Err(refuse(NumberError::Negative));
    }
    let bare = typed.replace('_', "").to_ascii_lowercase();
    let suffix = SUFFIXES.iter().find_map(|&(it, zeros)| Some((bare.strip_suffix(it)?, zeros)));
    let exponent = bare.split_once('e').and_then(|(front, power)| {
        Some((front, power.parse().ok().filter(|&power: &usize| power < 400)?))
    });
    let (number, zeros) = suffix.or(exponent).unwrap_or((&bare, 0));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
    let whole = whole.replace(|mark| THOUSANDS.contains(&mark) && is_grouped(whole, mark), "");
    let figures = fraction.trim_end_matches('0');
    let could_be_thousands = zeros == 0 && is_grouped(number, '.');
    if !is_digits(&whole) || !is_digits(fraction) || figures.len() > zeros || could_be_thousands {
        return Err(refuse(NumberError::NotWhole));
    }
    let is_float = suffix.is_none() && (exponent.is_some() || number.contains('.'));
    let first_rounded = if typed.contains("E+") { FIRST_SHORTENED } else { FIRST_INEXACT_FLOAT };
    match format!("{whole}{figures:0<zeros$}").parse() {
        Ok(value) if is_float && value >= first_rounded => Err(refuse(NumberError::Rounded)),
        value => value.map_err(|_| refuse(NumberError::Overflow)),
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is one number with `separator` between its thousands.
pub fn is_grouped(text: &str, separator: char) -> bool {
    text.split_once(separator).is_some_and(|(first, rest)| {
        let is_group = |group: &str| group.len() == 3 && is_digits(group);
        is_digits(first)
            && first.len() <= 3
            && !first.starts_with('0')
            && rest.split(separator).all(is_group)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_is_read_in_any_spelling_that_is_sure() {
        for text in
            "120000|120_000|120,000|120 000|120'000.00|120000.0|1.2e+05|0.12M| 120K ".split('|')
        {
            assert_eq!(whole_number(text).unwrap(), 120_000, "{text}");
        }
        let doubtful =
            "|k|abc|-1|+1|1,23|1 2|1.5|12.000|1.2345k|1e-1|1e99|1.23457E+11|9007199254740993.0";
        for text in doubtful.split('|') {
            assert!(whole_number(text).is_err(), "{text}");
        }
    }
}
