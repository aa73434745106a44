//! Seeds that may be text, which only a game that deals for itself can take.

use dealvet_import::board_line::LONGEST_ID;
use dealvet_rules::Id;
use dealvet_rules::deal::SeedRange;
use dealvet_rules::error::{InputError, Result};
use dealvet_rules::words::quoted;
use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::Date;

use super::{IdList, IdRun, RangeError, Seeds};

/// A stored file cannot tell a larger number from text.
const LARGEST_NUMBER: u128 = (1 << 100) - 1;

#[derive(Debug, thiserror::Error)]
enum TextSeedError {
    #[error("{} is not a seed, which is one line of up to {LONGEST_ID} bytes", quoted(.0))]
    Unfit(String),
    #[error("{} is not a range of dates; write one like 2027-01-01..=2027-12-31", quoted(.0))]
    Dates(String),
    #[error("seed {0} is too large for a number; list such seeds in a file, as text")]
    TooLarge(u128),
}

impl InputError for TextSeedError {}

/// A seed is a number only if that number is written so, since "007" may deal other cards than 7.
pub fn seed_from_text(text: &str) -> Result<Id> {
    if text.is_empty() || text.len() > LONGEST_ID || text.contains(char::is_control) {
        return Err(TextSeedError::Unfit(text.to_owned()).into());
    }
    let number = text.parse().ok().filter(|&it: &u128| it <= LARGEST_NUMBER);
    let number = number.filter(|number| number.to_string() == text);
    Ok(number.map_or_else(|| Id::Name(text.to_owned()), Id::Seed))
}

/// Ends a range such as `5001-` where the seeds of most games do.
pub fn closed(seeds: Seeds) -> Result<Seeds> {
    let first = seeds.ranges().next_back().map_or(0, |range| range.0);
    let seeds = seeds.ending_at(SeedRange::last_like(first));
    match seeds.ends() {
        Some((_, last)) if last > LARGEST_NUMBER => Err(TextSeedError::TooLarge(last).into()),
        _ => Ok(seeds),
    }
}

impl IdList {
    /// Reads ranges of numbers, ranges of dates and other text, with commas between. They come
    /// out sorted.
    pub fn from_typed(text: &str) -> Result<Self> {
        // What looks like a mistyped range is refused as one, and is not taken for text.
        let is_number = |part: &str| {
            let is_padded = part.starts_with('0') && part.len() > 1 && !part.contains(['-', '.']);
            let is_range_like = part.chars().all(|it| it.is_ascii_digit() || "-.= ".contains(it));
            let is_date_like = part.matches('-').count() > 1;
            !is_padded && !is_date_like && (is_range_like || part.parse::<Seeds>().is_ok())
        };
        if text.split(',').map(str::trim).all(is_number) || is_thousands(text) {
            return Ok(Self::from(&closed(text.parse()?)?));
        }
        let (numbers, words): (Vec<_>, Vec<_>) =
            text.split(',').map(str::trim).partition(|part| is_number(part));
        let mut list = Self::from(&closed(Seeds::from_list(&numbers.join(","))?)?);
        let names: Vec<_> = words.into_iter().map(spelt_out).flatten_ok().try_collect()?;
        list.extend(names.into_iter().sorted_unstable().dedup().map(IdRun::One));
        Ok(list)
    }
}

/// As `1-32,000` is, whose last part would otherwise be text.
fn is_thousands(text: &str) -> bool {
    text.parse::<Seeds>()
        .is_err_and(|error| matches!(error.cause(), Some(RangeError::Thousands(_))))
        && !text.contains(char::is_alphabetic)
}

/// As with numbers, `..` leaves out its end and `..=` takes it in.
fn spelt_out(text: &str) -> Result<Vec<Id>> {
    let Some((first, rest)) = text.split_once("..") else { return Ok(vec![seed_from_text(text)?]) };
    let date = |text: &str| Date::strptime("%Y-%m-%d", text.trim()).ok();
    let ends = date(first).zip(date(rest.trim_start_matches('=')));
    let dates = ends.into_iter().flat_map(|(first, end)| {
        first
            .series(1.day())
            .take_while(move |&day| day < end || day == end && rest.starts_with('='))
    });
    Some(dates.map(|date| Id::Name(date.to_string())).collect_vec())
        .filter(|dates| !dates.is_empty())
        .ok_or_else(|| TextSeedError::Dates(text.to_owned()).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_dates_and_words_are_told_apart() {
        let read = |text| match IdList::from_typed(text) {
            Ok(ids) => serde_json::to_string(&ids).unwrap(),
            Err(error) => error.to_string(),
        };
        assert_eq!(read("3, 1-2"), "[1,2,3]");
        assert_eq!(read("b, 7, a-1, b"), r#"[7,"a-1","b"]"#);
        assert_eq!(read("2027-02-28..=2027-03-01"), r#"["2027-02-28","2027-03-01"]"#);
        assert_eq!(read("2027-02-28..2027-03-01,2027-01-04-2"), r#"["2027-01-04-2","2027-02-28"]"#);
        assert!(read("2027-03-01..2027-02-30").contains("not a range of dates"));
        assert_eq!(read("007, 0-1, 2027/01/04"), r#"[0,1,"007","2027/01/04"]"#);
        assert!(read("1-32,000").contains("write 1-32000"));
        assert!(read("9-3").contains("write 3-9"));
        assert!(read("a\tb").contains("one line"));
    }
}
