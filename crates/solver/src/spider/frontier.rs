//! What one phase of a pass has yet to try, and what it has met.

use super::runs::Step;
use crate::lease::{Lease, Shortage};

/// How many costs the queue tells apart. An eighth of them are below zero.
const LEVELS: usize = 4096;

/// Steps that are yet to be played, with the cheapest first, and the newest among equals.
pub struct Queue {
    /// Each is a position's number and a step from it, and then the next entry of its level.
    entries: Vec<(u32, u32)>,
    /// The newest entry of each level, counting from 1.
    newest: Vec<u32>,
    /// No lower level has any.
    lowest: usize,
    /// How many of a cost's bits are too small to matter.
    shift: u32,
}

impl Queue {
    pub fn new(largest_weight: u32) -> Self {
        let shift = (largest_weight / 32).max(1).ilog2();
        Self { entries: Vec::new(), newest: vec![0; LEVELS], lowest: LEVELS, shift }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.newest[self.lowest..].fill(0);
        self.lowest = LEVELS;
    }

    #[inline(always)]
    pub fn make_room(&mut self, more: usize, lease: &mut Lease) -> Result<(), Shortage> {
        lease.make_room(&mut self.entries, more)
    }

    #[inline(always)]
    pub fn offer(&mut self, cost: i32, parent: usize, step: Step) {
        let level = ((cost >> self.shift) + LEVELS as i32 / 8).clamp(0, LEVELS as i32 - 1) as usize;
        self.entries.push(((parent as u32) << 12 | u32::from(step.0), self.newest[level]));
        (self.newest[level], self.lowest) = (self.entries.len() as u32, self.lowest.min(level));
    }

    #[inline(always)]
    pub fn take(&mut self) -> Option<(usize, Step)> {
        self.lowest += self.newest[self.lowest..].iter().position(|&entry| entry > 0)?;
        let (entry, next) = self.entries[self.newest[self.lowest] as usize - 1];
        self.newest[self.lowest] = next;
        Some((entry as usize >> 12, Step(entry as u16 & 0xFFF)))
    }

    /// Drops all but the `beam` that would be taken first.
    pub fn keep_best(&mut self, mut beam: u64) {
        for newest in &mut self.newest[self.lowest..] {
            let mut entry = std::mem::take(newest);
            while entry > 0 && beam > 0 {
                let next = std::mem::replace(&mut self.entries[entry as usize - 1].1, *newest);
                (*newest, entry, beam) = (entry, next, beam - 1);
            }
        }
    }
}

/// For each number of visits, about 16 times its logarithm, plus a quarter of it.
static CROWDS: [u16; 1024] = {
    let (mut crowds, mut visits) = ([0; 1024], 0);
    while visits < crowds.len() {
        crowds[visits] = ((visits as u128 + 1).pow(8).ilog2() * 2 + visits as u32 / 4) as u16;
        visits += 1;
    }
    crowds
};

/// Both tables forget on a clash, which is harmless when only wins count.
pub struct Met {
    keys: Vec<u32>,
    /// How many positions of each shape have been expanded.
    visits: Vec<u16>,
}

impl Met {
    pub fn new(positions: usize, lease: &mut Lease) -> Result<Self, Shortage> {
        let slots = (8 * positions).next_power_of_two().max(1024);
        Ok(Self { keys: lease.filled(slots, 0)?, visits: lease.filled(slots / 2, 0)? })
    }

    pub fn free(self, lease: &mut Lease) {
        lease.free(self.keys);
        lease.free(self.visits);
    }

    #[inline(always)]
    pub fn is_new(&mut self, key: u64) -> bool {
        let (slot, mark) = (key as usize & (self.keys.len() - 1), (key >> 32) as u32 | 1);
        std::mem::replace(&mut self.keys[slot], mark) != mark
    }

    #[inline(always)]
    pub fn visit(&mut self, shape: u32) {
        let slot = shape as usize & (self.visits.len() - 1);
        self.visits[slot] = (self.visits[slot] + 1).min(CROWDS.len() as u16 - 1);
    }

    /// How crowded a shape is, in sixteenths.
    #[inline(always)]
    pub fn crowd(&self, shape: u32) -> i32 {
        let visits = self.visits[shape as usize & (self.visits.len() - 1)];
        CROWDS[usize::from(visits) % CROWDS.len()].into()
    }
}
