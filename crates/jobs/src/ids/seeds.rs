//! Sets of seeds, written as ranges.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

use dealvet_import::numbers::{is_grouped, whole_number};
use dealvet_rules::error::{Error, InputError, Result};

/// Where a range such as `5001-` ends, until a dealer says where its seeds do.
const NO_END: u128 = u128::MAX - 1;
const MOST_SPELT_OUT: usize = 10_000;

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
    /// The first and last of each range, as little-endian numbers of `width` bytes. A list's may be
    /// millions, so copies share them.
    ends: Arc<Vec<u8>>,
    width: usize,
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
        Self::from_sorted(|| ranges.iter().copied())
    }

    /// It takes no memory for the ranges but its own, since it goes through them twice.
    pub fn from_sorted<I: Iterator<Item = (u128, u128)>>(ranges: impl Fn() -> I) -> Self {
        let (count, largest) =
            ranges().fold((0, 0), |(count, most), it| (count + 1, it.1.max(most)));
        if count == 0 {
            return Self::default();
        }
        let width = (largest | 1).ilog2() as usize / 8 + 1;
        let merged =
            ranges().coalesce(|before, after| match after.0 <= before.1.saturating_add(1) {
                true => Ok((before.0, before.1.max(after.1))),
                false => Err((before, after)),
            });
        let mut ends = Vec::with_capacity(2 * width * count);
        merged.for_each(|(first, last)| {
            ends.extend_from_slice(&first.to_le_bytes()[..width]);
            ends.extend_from_slice(&last.to_le_bytes()[..width]);
        });
        ends.shrink_to_fit();
        Self { ends: Arc::new(ends), width }
    }

    /// Reads ranges in which a comma can only be a separator, as in a manifest.
    pub fn from_list(text: &str) -> Result<Self> {
        let parts = text.split(',').filter(|_| !text.is_empty());
        Ok(Self::from_ranges(parts.map(range).collect::<Result<Vec<_>>>()?))
    }

    /// The first and last seed of the range at `index`.
    pub fn range(&self, index: usize) -> (u128, u128) {
        let end = |at: usize| {
            let mut bytes = [0; 16];
            bytes[..self.width].copy_from_slice(&self.ends[at * self.width..][..self.width]);
            u128::from_le_bytes(bytes)
        };
        (end(2 * index), end(2 * index + 1))
    }

    pub fn ranges(
        &self,
    ) -> impl DoubleEndedIterator<Item = (u128, u128)> + ExactSizeIterator + use<> {
        let seeds = self.clone();
        (0..self.ends.len() / (2 * self.width).max(1)).map(move |index| seeds.range(index))
    }

    pub fn with(&self, more: impl IntoIterator<Item = (u128, u128)>) -> Self {
        Self::from_ranges(self.ranges().chain(more))
    }

    pub fn ends(&self) -> Option<(u128, u128)> {
        Some((self.ranges().next()?.0, self.ranges().next_back()?.1))
    }

    pub fn has(&self, seed: u128) -> bool {
        let mut left = 0..self.ranges().len();
        while !left.is_empty() {
            let middle = left.start.midpoint(left.end);
            match self.range(middle) {
                (first, _) if seed < first => left.end = middle,
                (_, last) if seed > last => left.start = middle + 1,
                _ => return true,
            }
        }
        false
    }

    pub fn is_endless(&self) -> bool {
        self.ends().is_some_and(|(_, last)| last == NO_END)
    }

    /// Closes an endless range at `last`.
    pub fn ending_at(self, last: u128) -> Self {
        let close = |(first, end)| (first, if end == NO_END { last.max(first) } else { end });
        if self.is_endless() { Self::from_sorted(|| self.ranges().map(close)) } else { self }
    }

    pub fn count(&self) -> u128 {
        self.ranges().map(|(first, last)| last - first + 1).sum()
    }

    /// The seeds at these places in the order.
    pub fn slice(&self, places: Range<u128>) -> Self {
        if places.start == 0 && places.end >= self.count() {
            return self.clone();
        }
        let part = |passed: &mut u128, (first, last): (u128, u128)| {
            let (start, size) = (*passed, last - first + 1);
            *passed += size;
            let (from, to) =
                (places.start.saturating_sub(start), places.end.checked_sub(start)?.min(size));
            Some((from < to).then(|| (first + from, first + to - 1)))
        };
        Self::from_sorted(|| self.ranges().scan(0, part).flatten())
    }

    /// Every seed, in order.
    pub fn iter(&self) -> impl Iterator<Item = u128> + Send + use<> {
        self.ranges().flat_map(|(first, last)| first..=last)
    }

    /// A short text that changes if the seeds do.
    pub fn fingerprint(&self) -> String {
        match self.ranges().len() {
            ..=MOST_SPELT_OUT => self.to_string(),
            _ => format!(
                "{:x}",
                Sha256::new_with_prefix([self.width as u8]).chain_update(&*self.ends).finalize()
            ),
        }
    }

    /// The ranges, cut short if there are many.
    pub fn brief(&self) -> String {
        let shown = Self::from_ranges(self.ranges().take(6));
        match self.ends().filter(|_| shown != *self) {
            Some((_, last)) => format!("{shown},… up to {last}"),
            None => shown.to_string(),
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
        let ranges = self.ranges().format_with(",", |(first, last), write| match last {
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
        assert_eq!(seeds.slice(7..9), Seeds::default());
        assert!((0..14).filter(|&seed| seeds.has(seed)).eq(seeds.iter()));
        assert_eq!(Seeds::from_iter([7, 70_000]).slice(0..1), Seeds::from_iter([7]));
    }
}
