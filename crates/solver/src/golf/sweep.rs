//! Goes from fuller tables to emptier ones, and keeps for each the fewest turns that reach it.

use super::Stage;
use super::course::{Course, FEWEST, NEVER, Remainder, each};
use crate::ladder::best_first;
use crate::lease::{Lease, Shortage};

/// Golf's tables: each of seven columns has one of six heights. TriPeaks has fewer.
const MOST_TABLES: u64 = 6_u64.pow(7);
/// The most of them that have one number of cards.
const WIDEST_LAYER: usize = 24_017;
/// Two sweeps, whose lists grow by half at a time, and an index of one.
pub(super) const MEMORY: u64 = 4 * MOST_TABLES * size_of::<Remainder>() as u64;

/// Every table that a sweep kept, with the fullest first.
pub(super) struct Sweep<'a> {
    course: &'a Course,
    pub tables: Vec<Remainder>,
    /// Whether it dropped none, and was not cut short.
    pub is_whole: bool,
}

impl<'a> Sweep<'a> {
    pub fn new(
        course: &'a Course,
        stage: &Stage,
        budget: u64,
        lease: &mut Lease,
    ) -> Result<Self, Shortage> {
        let mut sweep = Self { course, tables: vec![course.start], is_whole: true };
        let (mut layer, mut slots) = (0..1, Vec::new());
        while !layer.is_empty() {
            if layer.end as u64 > budget {
                sweep.is_whole = false;
                break;
            }
            let most = WIDEST_LAYER.min(10 * layer.len());
            lease.make_room(&mut sweep.tables, most)?;
            slots.clear();
            slots.resize((2 * most).next_power_of_two(), 0);
            for parent in layer.clone() {
                sweep.expand(sweep.tables[parent], layer.end, &mut slots);
            }
            if let Some(beam) = stage.beam {
                sweep.keep_best(layer.end, beam.try_into().unwrap_or(usize::MAX), stage);
            }
            layer = layer.end..sweep.tables.len();
        }
        Ok(sweep)
    }

    /// Adds the children of `parent` to the layer that starts at `first`. A slot holds the number
    /// of a table in that layer, from 1.
    #[inline]
    fn expand(&mut self, parent: Remainder, first: usize, slots: &mut [u16]) {
        let (course, tables) = (self.course, &mut self.tables);
        for place in each(parent.uncovered) {
            let (turns, _) = course.cost(&parent, place);
            if turns == NEVER {
                continue;
            }
            let cards = parent.cards ^ 1 << place;
            let mut slot = (cards.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize;
            let child = loop {
                slot &= slots.len() - 1;
                if slots[slot] == 0 {
                    tables.push(course.without(&parent, place));
                    slots[slot] = (tables.len() - first) as u16;
                }
                match &mut tables[first + usize::from(slots[slot]) - 1] {
                    table if table.cards == cards => break table,
                    _ => slot += 1,
                }
            };
            let rank = course.rank(place);
            child.turns[rank] = child.turns[rank].min(turns);
            child.turns[FEWEST] = child.turns[FEWEST].min(course.ending(turns, rank));
        }
    }

    fn keep_best(&mut self, first: usize, beam: usize, stage: &Stage) {
        if self.tables.len() - first > beam {
            let layer = self.tables.split_off(first);
            let scores = layer.iter().map(|table| self.course.score(stage, table));
            self.tables.extend(best_first(scores).take(beam).map(|number| layer[number]));
            self.is_whole = false;
        }
    }

    /// The places whose cards are played on the best way to the table of this number, last first.
    pub fn places_before(&self, number: usize) -> Vec<usize> {
        let course = self.course;
        let best = |table: &Remainder| {
            (0..FEWEST).min_by_key(|&rank| course.ending(table.turns[rank], rank)).unwrap_or(0)
        };
        let mut child = &self.tables[number];
        let (mut rank, mut places) = (best(child), Vec::new());
        for parent in self.tables[..number].iter().rev() {
            let played = parent.cards ^ child.cards;
            let place = played.trailing_zeros() as usize;
            if !played.is_power_of_two()
                || played & parent.uncovered == 0
                || course.rank(place) != rank
            {
                continue;
            }
            let (turns, linked) = course.cost(parent, place);
            if turns == child.turns[rank] {
                (child, rank) = (parent, linked.unwrap_or_else(|| best(parent)));
                places.push(place);
            }
        }
        places
    }
}
