//! The positions that a best-first search has yet to expand. It numbers them as they come.

use super::round::{Halt, Round};
use super::terms::{Facts, SCORES, Scorer};

const NONE: u32 = u32::MAX;

/// A stack of positions for each score, so that the newest of the best comes first.
pub(super) struct Queue {
    scorer: Scorer,
    tops: [u32; SCORES],
    /// The position under each in its stack.
    under: Vec<u32>,
    /// A bit for each stack that has any, and a bit for each word of those that does.
    filled: [u64; SCORES / 64],
    filled_words: u64,
}

impl Queue {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(scorer: Scorer) -> Self {
        let (tops, filled) = ([NONE; SCORES], [0; SCORES / 64]);
        Self { scorer, tops, under: Vec::new(), filled, filled_words: 0 }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn make_room(&mut self, round: &mut Round, more: usize) -> Result<(), Halt> {
        self.scorer.make_room(round, self.under.len())?;
        round.make_room(&mut self.under, more)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn push(&mut self, facts: &Facts) {
        let score = self.scorer.score(facts) % SCORES;
        let number = self.under.len() as u32;
        self.under.push(std::mem::replace(&mut self.tops[score], number));
        self.filled[score / 64] |= 1 << (score % 64);
        self.filled_words |= 1 << (score / 64);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.filled_words == 0
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn pop(&mut self) -> Option<u32> {
        let word = self.filled_words.trailing_zeros() as usize;
        let filled = self.filled.get_mut(word)?;
        let top = &mut self.tops[64 * word + filled.trailing_zeros() as usize % 64];
        let number = *top;
        *top = self.under[number as usize];
        *filled &= *filled - u64::from(*top == NONE);
        self.filled_words &= self.filled_words - u64::from(*filled == 0);
        Some(number)
    }
}
