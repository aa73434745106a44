//! An exact set of positions: whole keys in the order that they came, and an index to them.
//!
//! The index is small, so it is quick to clear and to grow, and stays in the cache for longer.

use crate::lease::{Lease, Shortage};
use crate::open::position::{PositionKey, hash};

/// The low bits are a key's number, from 1, and the rest are from its hash. An empty slot is 0.
type Slot = u32;

const GROWTH: u64 = 4;
/// Probing is quickest in an index that is mostly empty, but the last size has to take the rest.
const SLOTS_A_KEY: u64 = 3;
const FIRST_SLOTS: u64 = 2_048;

pub(super) struct KeyTable {
    keys: Vec<PositionKey>,
    slots: Vec<Slot>,
    /// The bits of a slot that number a key.
    number_bits: Slot,
    /// The keys that it holds before it has to grow.
    room: u64,
    /// The keys of the whole budget. Every size is what those need, over a power of [`GROWTH`].
    most_keys: u64,
}

/// Slots enough to leave a third of them empty.
fn slots_for(keys: u64) -> u64 {
    keys.saturating_add(keys / 2 + 4)
}

impl KeyTable {
    /// The most memory that a table takes, which is while its keys move for the last time.
    pub fn bytes_for(keys: u64) -> u64 {
        let slots = slots_for(keys);
        let keys = keys.saturating_add(slots / GROWTH / SLOTS_A_KEY);
        let bytes = |items: u64, size: usize| items.saturating_mul(size as u64);
        bytes(keys, size_of::<PositionKey>()).saturating_add(bytes(slots, size_of::<Slot>()))
    }

    pub fn for_up_to(most_keys: u64) -> Self {
        Self { keys: Vec::new(), slots: Vec::new(), number_bits: 0, room: 0, most_keys }
    }

    #[inline(always)]
    pub fn needs_to_grow(&self) -> bool {
        self.keys.len() as u64 == self.room && self.room < self.most_keys
    }

    pub fn grow(&mut self, lease: &mut Lease) -> Result<(), Shortage> {
        let most_slots = slots_for(self.most_keys);
        let smaller = |&slots: &u64| Some(slots / GROWTH).filter(|&slots| slots >= FIRST_SLOTS);
        let sizes = std::iter::successors(Some(most_slots), smaller);
        let size =
            sizes.take_while(|&size| size > self.slots.len() as u64).last().unwrap_or(most_slots);
        self.room = if size == most_slots { self.most_keys } else { size / SLOTS_A_KEY };
        self.number_bits = (u64::MAX >> self.room.leading_zeros()) as Slot;

        lease.free(std::mem::take(&mut self.slots));
        let more = self.room as usize - self.keys.len();
        lease.make_room(&mut self.keys, more)?;
        self.slots = lease.filled(size as usize, 0)?;
        for number in 0..self.keys.len() {
            let hash = hash(self.keys[number]);
            let place = self.probe(hash, |_| false).expect("no key is the same");
            self.slots[place] = self.tag(hash) | (number + 1) as Slot;
        }
        Ok(())
    }

    /// Brings into the cache what inserting `keys` will read. No read here waits for the one before.
    #[inline(always)]
    pub fn fetch(&self, keys: &[PositionKey]) {
        let mut slots = [0; 64];
        for keys in keys.chunks(slots.len()) {
            for (slot, &key) in slots.iter_mut().zip(keys) {
                *slot = self.slots[self.first_place(hash(key))];
            }
            // An empty slot reads the first key, which spares a branch.
            let number = |slot: &Slot| ((slot & self.number_bits) as usize).saturating_sub(1);
            let found = slots[..keys.len()].iter().map(|slot| self.keys[number(slot)]);
            std::hint::black_box(found.fold(0, |all, [first, _, last]| all ^ first ^ last));
        }
    }

    /// Whether the key is new.
    #[inline(always)]
    pub fn insert(&mut self, key: PositionKey) -> bool {
        let (hash, number_bits) = (hash(key), self.number_bits);
        let is_same = |slot: Slot| {
            slot & !number_bits == self.tag(hash) && {
                let [first, second, third] = self.keys[(slot & number_bits) as usize - 1];
                (first ^ key[0]) | (second ^ key[1]) | (third ^ key[2]) == 0
            }
        };
        let Some(place) = self.probe(hash, is_same) else { return false };
        self.keys.push(key);
        self.slots[place] = self.tag(hash) | self.keys.len() as Slot;
        true
    }

    #[inline(always)]
    fn first_place(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> Slot {
        hash as Slot & !self.number_bits
    }

    /// The empty slot for a key with this `hash`, unless one on the way there `is_same`.
    #[inline(always)]
    fn probe(&self, hash: u64, is_same: impl Fn(Slot) -> bool) -> Option<usize> {
        let mut place = self.first_place(hash);
        while let slot @ 1.. = self.slots[place] {
            if is_same(slot) {
                return None;
            }
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        Some(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_of_a_key_counts_and_growing_loses_none() {
        let mut keys = vec![[0; 3]];
        for (first, second) in
            (0..192).flat_map(|first| (0..=first).map(move |second| (first, second)))
        {
            let mut key = [0u64; 3];
            key[first / 64] |= 1 << (first % 64);
            key[second / 64] |= 1 << (second % 64);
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
