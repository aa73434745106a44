//! An exact set of positions: whole keys in one flat array, probed in line.

use crate::lease::{Lease, Shortage};
use crate::open::position::{PositionKey, hash};

/// A key's 156 bits, and a bit that tells it from an empty slot.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Slot(u64, u64, u32);

const EMPTY: Slot = Slot(0, 0, 0);
const GROWTH: u64 = 4;
const FIRST_SLOTS: u64 = 512;

pub(super) struct KeyTable {
    slots: Vec<Slot>,
    len: u64,
    /// The slots that the whole budget needs. Every size is this over a power of [`GROWTH`].
    most_slots: u64,
}

/// Slots enough to leave a fifth of them empty.
fn slots_for(keys: u64) -> u64 {
    keys.saturating_add(keys / 4 + 4)
}

impl KeyTable {
    /// The most memory that a table takes, which is while it grows for the last time.
    pub fn bytes_for(keys: u64) -> u64 {
        let slots = slots_for(keys);
        slots.saturating_add(slots / GROWTH).saturating_mul(size_of::<Slot>() as u64)
    }

    pub fn for_up_to(keys: u64) -> Self {
        Self { slots: Vec::new(), len: 0, most_slots: slots_for(keys) }
    }

    /// Half full is as far as probing stays quick, but the last size has to take the rest.
    #[inline(always)]
    pub fn needs_to_grow(&self) -> bool {
        let slots = self.slots.len() as u64;
        2 * self.len >= slots && slots < self.most_slots
    }

    fn next_slots(&self) -> u64 {
        let smaller = |&slots: &u64| Some(slots / GROWTH).filter(|&slots| slots >= FIRST_SLOTS);
        let sizes = std::iter::successors(Some(self.most_slots), smaller);
        sizes.take_while(|&slots| slots > self.slots.len() as u64).last().unwrap_or(self.most_slots)
    }

    pub fn grow(&mut self, lease: &mut Lease) -> Result<(), Shortage> {
        let larger = lease.filled(self.next_slots() as usize, EMPTY)?;
        let old = std::mem::replace(&mut self.slots, larger);
        self.len = 0;
        for &slot in old.iter().filter(|slot| slot.2 != 0) {
            self.insert_slot(slot);
        }
        lease.free(old);
        Ok(())
    }

    /// Whether the key is new.
    #[inline(always)]
    pub fn insert(&mut self, [first, second, third]: PositionKey) -> bool {
        let low = first | second << 52;
        let middle = second >> 12 | third << 40;
        let high = (third >> 24) as u32 | 1 << 31;
        self.insert_slot(Slot(low, middle, high))
    }

    #[inline(always)]
    fn insert_slot(&mut self, slot: Slot) -> bool {
        let hash = hash([slot.0, slot.1, slot.2.into()]);
        let mut index = ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize;
        while let Slot(low, middle, high @ 1..) = self.slots[index] {
            if (low ^ slot.0) | (middle ^ slot.1) | u64::from(high ^ slot.2) == 0 {
                return false;
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
        self.slots[index] = slot;
        self.len += 1;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_of_a_key_counts_and_growing_loses_none() {
        let mut keys = vec![[0; 3]];
        for (first, second) in
            (0..156).flat_map(|first| (0..=first).map(move |second| (first, second)))
        {
            let mut key = [0u64; 3];
            key[first / 52] |= 1 << (first % 52);
            key[second / 52] |= 1 << (second % 52);
            keys.push(key);
        }
        let mut lease = Lease::new(&crate::host::Alone);
        let mut table = KeyTable::for_up_to(keys.len() as u64);
        for &key in &keys {
            if table.needs_to_grow() {
                table.grow(&mut lease).unwrap();
            }
            assert!(table.insert(key));
        }
        assert!(keys.iter().all(|&key| !table.insert(key)));
    }
}
