//! Many ids in little memory: [`Seeds`] as people write them, and [`IdList`] for all else.

mod seeds;
mod sorter;
mod text;

use itertools::{Either, EitherOrBoth, Itertools};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use dealvet_rules::Id;
pub use seeds::{RangeError, Seeds};
pub use sorter::Sorter;
pub use text::{closed, seed_from_text};

/// Consecutive seeds, as the first and the last; or one name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum IdRun {
    Seeds(Id, Id),
    One(Id),
}

/// Ids in the order given. A run of seeds takes about two bytes, however long it is.
///
/// Each closed run is its length and its distance from the one before, as LEB128 numbers. A name
/// is a zero, its length and its bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IdList {
    closed: Vec<u8>,
    /// The last seed of the last closed run.
    previous: u128,
    open: Option<(u128, u128)>,
    len: u64,
}

impl IdList {
    /// The ids in rising order, each once. The operations of a set need lists like that.
    pub fn sorted(ids: impl Iterator<Item = Id>) -> Self {
        ids.sorted_unstable().dedup().map(IdRun::One).collect()
    }

    /// The ids that `other` lacks. It takes no time for each seed of a range.
    pub fn without(&self, other: &Self) -> Self {
        let (mut rest, mut holes) = (Self::default(), other.ranges().peekable());
        // A hole may reach into later ranges.
        let mut next = 0;
        for (first, last) in self.ranges() {
            next = next.max(first);
            while let Some((from, to)) = holes.next_if(|&(from, _)| from <= last) {
                if from > next {
                    rest.push_seeds(next, from - 1);
                }
                next = next.max(to + 1);
            }
            if next <= last {
                rest.push_seeds(next, last);
            }
        }
        let names = self.names().merge_join_by(other.names(), Ord::cmp);
        rest.extend(names.filter_map(EitherOrBoth::just_left).map(Id::Name).map(IdRun::One));
        rest
    }

    pub fn shared_with(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn push(&mut self, id: &Id) {
        match id {
            Id::Seed(seed) => self.push_seeds(*seed, *seed),
            Id::Name(name) => {
                self.close();
                self.write(0);
                self.write(name.len() as u128);
                self.closed.extend(name.as_bytes());
                self.len += 1;
            }
        }
    }

    pub fn push_seeds(&mut self, first: u128, last: u128) {
        self.len = self.len.saturating_add((last - first + 1).try_into().unwrap_or(u64::MAX));
        match &mut self.open {
            Some((_, end)) if *end + 1 == first => *end = last,
            _ => {
                self.close();
                self.open = Some((first, last));
            }
        }
    }

    fn close(&mut self) {
        let Some((first, last)) = self.open.take() else { return };
        self.write(last - first + 1);
        self.write(first.abs_diff(self.previous) << 1 | u128::from(first < self.previous));
        self.previous = last;
    }

    fn write(&mut self, mut number: u128) {
        while number >= 0x80 {
            self.closed.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.closed.push(number as u8);
    }

    /// The first and last of each run of seeds, or a name's bytes.
    fn entries(&self) -> impl Iterator<Item = Either<(u128, u128), &[u8]>> + Send {
        let (mut bytes, mut previous, mut open) = (&self.closed[..], 0, self.open);
        std::iter::from_fn(move || {
            if bytes.is_empty() {
                return open.take().map(Either::Left);
            }
            let (length, second) = (read(&mut bytes), read(&mut bytes));
            if length == 0 {
                return bytes.split_off(..second as usize).map(Either::Right);
            }
            let first =
                if second & 1 == 1 { previous - (second >> 1) } else { previous + (second >> 1) };
            previous = first + length - 1;
            Some(Either::Left((first, previous)))
        })
    }

    pub fn runs(&self) -> impl Iterator<Item = IdRun> + Send {
        self.entries().map(|entry| match entry {
            Either::Left((first, last)) => IdRun::new(first, last),
            Either::Right(bytes) => IdRun::One(Id::Name(name(bytes))),
        })
    }

    /// The first and last of each run of seeds. Names are left out.
    pub fn ranges(&self) -> impl Iterator<Item = (u128, u128)> {
        self.entries().filter_map(Either::left)
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.entries().filter_map(Either::right).map(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = Id> + Send {
        self.entries().flat_map(|entry| match entry {
            Either::Left((first, last)) => Either::Left((first..=last).map(Id::Seed)),
            Either::Right(bytes) => Either::Right(std::iter::once(Id::Name(name(bytes)))),
        })
    }
}

fn read(bytes: &mut &[u8]) -> u128 {
    let (mut number, mut shift) = (0, 0);
    while let [byte, rest @ ..] = *bytes {
        number |= u128::from(byte & 0x7F) << shift;
        (*bytes, shift) = (rest, shift + 7);
        if *byte < 0x80 {
            break;
        }
    }
    number
}

fn name(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

impl IdRun {
    fn new(first: u128, last: u128) -> Self {
        if first == last {
            Self::One(Id::Seed(first))
        } else {
            Self::Seeds(Id::Seed(first), Id::Seed(last))
        }
    }

    fn range(&self) -> Option<(u128, u128)> {
        match self {
            Self::Seeds(first, last) => {
                Some((first.seed()?, last.seed()?)).filter(|(first, last)| first <= last)
            }
            Self::One(id) => id.seed().map(|seed| (seed, seed)),
        }
    }
}

impl Extend<IdRun> for IdList {
    fn extend<I: IntoIterator<Item = IdRun>>(&mut self, runs: I) {
        for run in runs {
            match (run.range(), run) {
                (Some((first, last)), _) => self.push_seeds(first, last),
                (None, IdRun::One(id) | IdRun::Seeds(id, _)) => self.push(&id),
            }
        }
    }
}

impl FromIterator<IdRun> for IdList {
    fn from_iter<I: IntoIterator<Item = IdRun>>(runs: I) -> Self {
        let mut list = Self::default();
        list.extend(runs);
        list
    }
}

impl From<&Seeds> for IdList {
    fn from(seeds: &Seeds) -> Self {
        seeds.ranges().map(|(first, last)| IdRun::new(first, last)).collect()
    }
}

/// A plain array of ids, which is never all in memory.
impl Serialize for IdList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for IdList {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> de::Visitor<'de> for IdList {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an array of seeds")
    }

    fn visit_seq<A: de::SeqAccess<'de>>(mut self, mut ids: A) -> Result<Self, A::Error> {
        while let Some(id) = ids.next_element()? {
            self.push(&id);
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_ids_come_back_in_order_and_in_their_own_form() {
        let json = r#"[5,6,7,2,"é","7",8,8,0,"99999999999999999998","99999999999999999999",9007199254740991,"9007199254740992"]"#;
        let list: IdList = serde_json::from_str(json).unwrap();
        assert_eq!((list.len(), serde_json::to_string(&list).unwrap().as_str()), (13, json));
        assert_eq!(IdList::from_iter(list.runs()), list);
    }

    #[test]
    fn every_pair_of_small_sets_subtracts_as_their_bits_do() {
        let id = |bit| if bit < 5 { Id::Seed(bit) } else { Id::Name(bit.to_string()) };
        let set = |bits: u8| IdList::sorted((0..7).filter(|bit| bits >> bit & 1 == 1).map(id));
        for (ours, theirs) in (0..128).cartesian_product(0..128) {
            assert_eq!(set(ours).without(&set(theirs)), set(ours & !theirs));
            assert_eq!(set(ours).shared_with(&set(theirs)), set(ours & theirs));
        }
    }
}
