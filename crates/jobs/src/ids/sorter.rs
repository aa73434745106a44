//! Sorts any number of ids in a few bytes each.

use dealvet_rules::Id;
use itertools::Itertools;

use super::{IdList, IdRun};

const BATCH: usize = 1 << 16;

#[derive(Default)]
pub struct Sorter {
    batch: Vec<Id>,
    earlier: Vec<IdList>,
}

impl Sorter {
    pub fn push(&mut self, id: Id) {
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
        self.earlier.iter().map(IdList::iter).kmerge().map(IdRun::One).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_are_merged_with_their_repeats() {
        let ids = (0..2 * BATCH as u128 + 5).map(|place| Id::Seed(place * 7919 % 100_003));
        let mut sorter = Sorter::default();
        ids.clone().for_each(|id| sorter.push(id));
        assert!(sorter.finish().iter().eq(ids.sorted()));
    }
}
