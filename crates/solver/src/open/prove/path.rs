//! The order that takes least memory: depth-first, with a stack of a few bytes a level.
//!
//! A path can be almost as long as the search, so only its newest levels keep their positions and
//! untried steps. Older ones are worked out again, a block at a time, if the search backs up.

use super::round::{Halt, Round};
use crate::open::position::{Position, SearchRules, Step, Steps};

/// Tiny in tests, so that searches of short decks forget and recall too.
const BLOCK: usize = if cfg!(test) { 3 } else { 1024 };
/// A step, and a share of its block's first position.
pub(super) const BYTES_PER_LEVEL: u64 = 5;

/// The steps of a win, if there is one.
#[inline(always)]
pub(super) fn search(
    round: &mut Round,
    play: &SearchRules,
    start: &Position,
) -> Result<Option<Vec<Step>>, Halt> {
    let mut path = Path::new(*start);
    while !path.end().is_won() {
        if round.is_new(play, path.end())? {
            round.spend()?;
            round.make_room(&mut path.taken, 1)?;
            round.make_room(&mut path.marks, 1)?;
            path.expand(play);
        }
        if !path.advance(play) {
            return Ok(None);
        }
    }
    Ok(Some(path.taken))
}

struct Path {
    /// The step taken at each level.
    taken: Vec<Step>,
    /// The first position of each forgotten block, and every position after those.
    marks: Vec<Position>,
    recent: Vec<Position>,
    /// Each untried step, with the place in `recent` that it is taken from. The next is last.
    untried: Vec<(u32, Step)>,
    steps: Steps,
}

impl Path {
    fn new(start: Position) -> Self {
        let (taken, marks, untried) = Default::default();
        Self { taken, marks, recent: vec![start], untried, steps: Steps::default() }
    }

    #[inline(always)]
    fn end(&self) -> &Position {
        &self.recent[self.recent.len() - 1]
    }

    /// Makes the steps from the end the next to be tried.
    #[inline(always)]
    fn expand(&mut self, play: &SearchRules) {
        if self.recent.len() > 2 * BLOCK {
            self.forget_block();
        }
        let place = self.recent.len() - 1;
        self.steps.generate(play, &self.recent[place]);
        self.untried.extend(self.steps.as_slice().iter().rev().map(|&step| (place as u32, step)));
    }

    /// Backs up to the newest untried step and takes it. False if there is none.
    #[inline(always)]
    fn advance(&mut self, play: &SearchRules) -> bool {
        while self.untried.is_empty() && self.recall_block(*play) {}
        let Some((parent, step)) = self.untried.pop() else { return false };
        self.follow(play, parent as usize, step);
        self.taken.truncate(self.marks.len() * BLOCK + parent as usize);
        self.taken.push(step);
        true
    }

    #[inline(always)]
    fn follow(&mut self, play: &SearchRules, parent: usize, step: Step) {
        self.recent.truncate(parent + 1);
        self.recent.extend_from_within(parent..);
        self.recent[parent + 1].take(play, step, &mut ());
    }

    #[cold]
    fn forget_block(&mut self) {
        self.marks.push(self.recent[0]);
        self.recent.drain(..BLOCK);
        self.untried.retain(|&(place, _)| place >= BLOCK as u32);
        self.untried.iter_mut().for_each(|(place, _)| *place -= BLOCK as u32);
    }

    #[cold]
    fn recall_block(&mut self, play: SearchRules) -> bool {
        let play = &play;
        let Some(mark) = self.marks.pop() else { return false };
        self.recent = vec![mark];
        for place in 0..BLOCK {
            let taken = self.taken[self.marks.len() * BLOCK + place];
            self.expand(play);
            // Those up to the one taken have been tried.
            while self.untried.pop().is_some_and(|(_, step)| step != taken) {}
            self.follow(play, place, taken);
        }
        true
    }
}
