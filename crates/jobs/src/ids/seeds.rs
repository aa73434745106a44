//! Sets of seeds, written as ranges.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use dealvet_import::numbers::{is_grouped, whole_number};
use dealvet_rules::error::{Error, InputError, Result};

/// Where a range such as `5001-` ends, until a dealer says where its seeds do.
const NO_END: u128 = u128::MAX - 1;

/// A set of seeds: sorted, with overlaps merged.
///
/// ```
/// # mod dealvet { pub use {dealvet_jobs::library::*, dealvet_rules::*, dealvet_solver::*}; }
/// let seeds: dealvet::Seeds = "10-20,1,15..=25".parse()?;
/// assert_eq!(seeds.to_string(), "1,10-25");
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Seeds {
    /// The first and last of each. A list's may be millions, so copies share them.
    ranges: Arc<Vec<(u128, u128)>>,
}

/// Why a text is not a set of seeds.
#[derive(Debug, thiserror::Error)]
pub enum RangeError {
    #[error("a seed is missing; write seeds like 7, 1-1000 or 1,5,10-20")]
    Missing,
    #[error("seed {0} is too large for any dealer")]
    TooLarge(u128),
    #[error("{0} has no first seed, and seeds are never negative; write a range like 1-1000")]
    NoFirst(String),
    #[error("the range {written} is reversed; write {righted}")]
    Reversed { written: String, righted: String },
    #[error("the range {0} is empty, since .. leaves out its end; write {1}")]
    Empty(String, u128),
    #[error(
        "{0} could be thousands or a list; write {joined} for thousands, or \"{apart}\" for a list",
        joined = .0.replace(',', ""), apart = .0.replace(',', ", ")
    )]
    Thousands(String),
    #[error("{0} could be one seed or several; leave out the spaces, or part seeds with commas")]
    Spaced(String),
}

impl InputError for RangeError {}

impl Seeds {
    pub fn from_ranges(ranges: impl IntoIterator<Item = (u128, u128)>) -> Self {
        let mut ranges = Vec::from_iter(ranges);
        ranges.sort_unstable();
        ranges.dedup_by(|after, before| {
            let touch = after.0 <= before.1.saturating_add(1);
            if touch {
                before.1 = before.1.max(after.1);
            }
            touch
        });
        ranges.shrink_to_fit();
        Self { ranges: Arc::new(ranges) }
    }

    /// Reads ranges in which a comma can only be a separator, as in a manifest.
    pub fn from_list(text: &str) -> Result<Self> {
        let parts = text.split(',').filter(|_| !text.is_empty());
        Ok(Self::from_ranges(parts.map(range).collect::<Result<Vec<_>>>()?))
    }

    pub fn ranges(&self) -> &[(u128, u128)] {
        &self.ranges
    }

    pub fn with(&self, more: impl IntoIterator<Item = (u128, u128)>) -> Self {
        Self::from_ranges(self.ranges.iter().copied().chain(more))
    }

    pub fn ends(&self) -> Option<(u128, u128)> {
        Some((self.ranges.first()?.0, self.ranges.last()?.1))
    }

    pub fn has(&self, seed: u128) -> bool {
        let ranges = self.ranges();
        ranges.get(ranges.partition_point(|range| range.1 < seed)).is_some_and(|it| it.0 <= seed)
    }

    pub fn is_endless(&self) -> bool {
        self.ends().is_some_and(|(_, last)| last == NO_END)
    }

    /// Closes an endless range at `last`.
    pub fn ending_at(mut self, last: u128) -> Self {
        if self.is_endless()
            && let Some((first, end)) = Arc::make_mut(&mut self.ranges).last_mut()
        {
            *end = last.max(*first);
        }
        self
    }

    pub fn count(&self) -> u128 {
        self.ranges.iter().map(|(first, last)| last - first + 1).sum()
    }

    /// The seeds at these places in the order.
    pub fn slice(&self, places: Range<u128>) -> Self {
        if places.start == 0 && places.end >= self.count() {
            return self.clone();
        }
        let mut passed = 0;
        let ranges = self.ranges.iter().filter_map(|&(first, last)| {
            let (start, size) = (passed, last - first + 1);
            passed += size;
            let (from, to) =
                (places.start.saturating_sub(start), places.end.saturating_sub(start).min(size));
            (from < to).then(|| (first + from, first + to - 1))
        });
        Self { ranges: Arc::new(ranges.collect()) }
    }

    /// Every seed, in order.
    pub fn iter(&self) -> impl Iterator<Item = u128> + Send + use<> {
        let ranges = Arc::clone(&self.ranges);
        (0..ranges.len()).flat_map(move |index| ranges[index].0..=ranges[index].1)
    }

    /// The ranges, cut short if there are many.
    pub fn brief(&self) -> String {
        match self.ranges.split_at_checked(6) {
            Some((shown, [.., (_, last)])) => {
                format!("{},… up to {last}", Self::from_ranges(shown.iter().copied()))
            }
            _ => self.to_string(),
        }
    }
}

fn range(text: &str) -> Result<(u128, u128)> {
    let text = text.trim();
    if text.is_empty() {
        return Err(RangeError::Missing.into());
    }
    let seed = |text: &str| -> Result<u128> {
        match whole_number(text.trim().trim_start_matches('#'))? {
            _ if text.trim().contains(' ') => Err(RangeError::Spaced(text.to_owned()).into()),
            seed @ ..NO_END => Ok(seed),
            seed => Err(RangeError::TooLarge(seed).into()),
        }
    };
    let split =
        ["..=", "..", "-", "–"].into_iter().find_map(|mark| Some((mark, text.split_once(mark)?)));
    let Some((mark, (first, last))) = split else { return seed(text).map(|seed| (seed, seed)) };
    if first.is_empty() {
        return Err(RangeError::NoFirst(text.to_owned()).into());
    }
    let first = seed(first)?;
    if last.is_empty() {
        return Ok((first, NO_END));
    }
    match seed(last)? {
        last if last < first => {
            let (written, righted) = (text.to_owned(), format!("{last}{mark}{first}"));
            Err(RangeError::Reversed { written, righted }.into())
        }
        last if mark != ".." => Ok((first, last)),
        last if last == first => Err(RangeError::Empty(text.to_owned(), first).into()),
        last => Ok((first, last - 1)),
    }
}

impl FromStr for Seeds {
    type Err = dealvet_rules::Error;

    fn from_str(text: &str) -> Result<Self, dealvet_rules::Error> {
        let text = text.trim();
        let ends: Vec<&str> =
            text.split(['-', '–', '.', '=']).filter(|end| !end.is_empty()).collect();
        let joined = text.replace(',', "");
        let grouped = ends.iter().all(|end| !end.contains(',') || is_grouped(end, ','));
        let padded = text.split(',').skip(1).any(|part| part.starts_with("00"));
        if text.contains(',') && (grouped && range(&joined).is_ok() || padded) {
            return Err(Error::from(RangeError::Thousands(text.to_owned())));
        }
        if text.is_empty() {
            range(text)?;
        }
        Self::from_list(text)
    }
}

impl FromIterator<u128> for Seeds {
    fn from_iter<I: IntoIterator<Item = u128>>(seeds: I) -> Self {
        Self::from_ranges(
            seeds.into_iter().map(|seed| seed.min(NO_END - 1)).map(|seed| (seed, seed)),
        )
    }
}

impl fmt::Display for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges = self.ranges.iter().format_with(",", |&(first, last), write| match last {
            NO_END => write(&format_args!("{first}-")),
            _ if first == last => write(&first),
            _ => write(&format_args!("{first}-{last}")),
        });
        write!(f, "{ranges}")
    }
}

impl Serialize for Seeds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Seeds {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_list(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        text.parse::<Seeds>().map_or_else(|error| error.to_string(), |seeds| seeds.to_string())
    }

    #[test]
    fn ranges_are_sorted_and_merged() {
        assert_eq!(read("10-20,5,1,12-21,22"), "1,5,10-22");
        assert_eq!(read("0..1000"), "0-999");
        assert_eq!(read("1..=1k"), "1-1000");
        assert_eq!(read("5001-"), "5001-");
        assert_eq!(read("1-100,200-300"), "1-100,200-300");
        assert_eq!(read("1, 500"), "1,500");
        assert_eq!(read("1,5,617"), "1,5,617");
    }

    #[test]
    fn mistakes_get_a_remedy() {
        assert!(read("1,500").contains("write 1500 for thousands, or \"1, 500\""));
        assert!(read("1-32,000").contains("write 1-32000"));
        assert!(read("9-3").contains("write 3-9"));
        assert!(read("5..5").contains("empty"));
        assert!(read("-1").contains("never negative"));
        assert!(read("").contains("missing") && read("1,,2").contains("missing"));
    }

    #[test]
    fn slices_cross_ranges() {
        let seeds: Seeds = "1-3,7,10-12".parse().unwrap();
        assert_eq!(seeds.slice(2..5).to_string(), "3,7,10");
        assert_eq!(seeds.slice(7..9).count(), 0);
    }
}
