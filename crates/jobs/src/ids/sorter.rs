//! Sorts any number of ids in a few bytes each.

use dealvet_rules::Id;
use itertools::Itertools;

use super::{IdList, IdRun};

const BATCH: usize = 1 << 16;

#[derive(Default)]
pub struct Sorter {
    /// Most seeds are so small that they need no packing, and so no merging.
    small: Vec<u32>,
    batch: Vec<Id>,
    earlier: Vec<IdList>,
}

impl Sorter {
    pub fn push(&mut self, id: Id) {
        if let Id::Seed(seed @ ..=0xFFFF_FFFF) = id {
            return self.small.push(seed as u32);
        }
        self.batch.push(id);
        if self.batch.len() == BATCH {
            self.close_batch();
        }
    }

    fn close_batch(&mut self) {
        self.batch.sort_unstable();
        self.earlier.push(self.batch.drain(..).map(IdRun::One).collect());
    }

    /// The ids in rising order, repeats included.
    pub fn finish(mut self) -> IdList {
        self.close_batch();
        self.small.sort_unstable();
        let mut ids = IdList::default();
        self.small.into_iter().for_each(|seed| ids.push_seeds(seed.into(), seed.into()));
        ids.extend(self.earlier.iter().map(IdList::iter).kmerge().map(IdRun::One));
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_are_merged_with_their_repeats() {
        let seed = |place| Id::Seed((1 << 32) - 1000 + place * 7919 % 100_003);
        let ids = (0..3 * BATCH as u128).map(seed);
        let mut sorter = Sorter::default();
        ids.clone().for_each(|id| sorter.push(id));
        assert!(sorter.finish().iter().eq(ids.sorted()));
    }
}
