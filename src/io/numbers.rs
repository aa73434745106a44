//! Counts and sizes as people type them.

use dealvet_rules::words::quoted;

use crate::failure::{InputError, Result};

/// Why a text is not the number that was asked for.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NumberError {
    #[error("{0} is negative; use a whole number such as 1")]
    Negative(String),
    #[error("{0} has a comma; write {plain} or {apart}", plain = .0.replace(',', ""), apart = .0.replace(',', "_"))]
    Comma(String),
    #[error("{} is not a whole number; write it like 500, 120_000 or 120k", quoted(.0))]
    NotWhole(String),
    #[error("{} is too large; use a smaller number", quoted(.0))]
    Overflow(String),
    #[error("a comma parts the numbers here; write thousands like 120k")]
    SplitThousands,
    #[error("it cannot be zero; use 1 or more")]
    Zero,
    #[error("{count} is too large; use at most {most}")]
    TooLarge { count: u128, most: u64 },
    #[error("{} is not a size; write it like 512M or 4G", quoted(.0))]
    NotASize(String),
    #[error("{} is not a percentage; use 0 to 100, as in 99.9", quoted(.0))]
    NotAPercentage(String),
}

impl InputError for NumberError {}

/// Reads `120000`, `120_000`, `120k` or `1.5m`.
pub(crate) fn whole_number(text: &str) -> Result<u128> {
    let typed = text.trim();
    let digits = typed.replace('_', "").to_ascii_lowercase();
    let (digits, zeros) = [("k", 3), ("m", 6), ("b", 9), ("g", 9)]
        .into_iter()
        .find_map(|(suffix, zeros)| Some((digits.strip_suffix(suffix)?, zeros)))
        .unwrap_or((&digits, 0));
    let (whole, fraction) = digits.split_once('.').filter(|_| zeros > 0).unwrap_or((digits, ""));
    if !is_digits(whole) || !(fraction.is_empty() || is_digits(fraction)) || fraction.len() > zeros
    {
        let error = if typed.strip_prefix('-').is_some_and(is_digits) {
            NumberError::Negative
        } else if is_grouped(typed, ',') {
            NumberError::Comma
        } else {
            NumberError::NotWhole
        };
        return Err(error(typed.to_owned()).into());
    }
    let number = format!("{whole}{fraction:0<zeros$}").parse();
    Ok(number.map_err(|_| NumberError::Overflow(typed.to_owned()))?)
}

/// A whole number from 1 to `most`.
pub(crate) fn count(text: &str, most: u64) -> Result<u64> {
    let count = match whole_number(text)? {
        0 if text == "000" => Err(NumberError::SplitThousands),
        0 => Err(NumberError::Zero),
        count if count > most.into() => Err(NumberError::TooLarge { count, most }),
        count => Ok(count as u64),
    };
    Ok(count?)
}

/// Reads `512M`, `4G`, `4GB` or `4GiB` as bytes.
pub(crate) fn size(text: &str) -> Result<u64> {
    let lower = text.trim().to_ascii_lowercase();
    let (number, unit) = lower.split_at(lower.find(char::is_alphabetic).unwrap_or(lower.len()));
    let units = [("k", 1), ("m", 2), ("g", 3), ("t", 4)];
    let scale = units.into_iter().find_map(|(letter, power)| match unit.strip_prefix(letter)? {
        "" | "b" => Some(1000_f64.powi(power)),
        "i" | "ib" => Some(1024_f64.powi(power)),
        _ => None,
    });
    match (number.trim().replace('_', "").parse::<f64>(), scale) {
        (Ok(number), Some(scale)) if number > 0.0 => Ok((number * scale) as u64),
        (Ok(bytes), None) if matches!(unit, "" | "b") && bytes >= 1e6 => Ok(bytes as u64),
        _ => Err(NumberError::NotASize(text.to_owned()).into()),
    }
}

/// Reads `99.9` or `99.9%`.
pub(crate) fn percent(text: &str) -> Result<f64> {
    let number = text.trim().trim_end_matches('%').parse().ok();
    let number = number.filter(|number| (0.0..=100.0).contains(number));
    Ok(number.ok_or_else(|| NumberError::NotAPercentage(text.to_owned()))?)
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is one number with `separator` between its thousands.
pub(super) fn is_grouped(text: &str, separator: char) -> bool {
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
    fn numbers_take_underscores_and_suffixes() {
        for text in ["120000", "120_000", "120k", "0.12M", " 120K "] {
            assert_eq!(whole_number(text).unwrap(), 120_000, "{text}");
        }
        for text in ["", "k", "abc", "-1", "1,000", "1.5", "1.2345k", "1e6", "+1"] {
            assert!(whole_number(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_decimal_unless_marked() {
        assert_eq!(size("1.5G").unwrap(), 1_500_000_000);
        assert_eq!(size("2 MiB").unwrap(), 2 << 20);
        assert!(size("512").is_err() && size("-1G").is_err() && size("lots").is_err());
    }
}
