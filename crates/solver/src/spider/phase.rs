//! The phases of a pass, and how each applies a stage's weights.

use dealvet_rules::spider::COLUMNS;

use super::runs::{Deal, Run, mix, rank};
use super::stage::Weights;

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// It digs, and the order of the columns means nothing to it.
    Dig,
    /// It fills the empty columns, and arranges them all for the cards that are coming.
    Tidy,
    /// It digs to the win, after the last deal.
    Last,
}

impl Phase {
    /// The one that has so many still to follow it.
    pub fn before(others: usize) -> Self {
        match others {
            0 => Self::Last,
            _ if others % 2 == 1 => Self::Tidy,
            _ => Self::Dig,
        }
    }

    /// Its share of a pass's positions, beside those of the others.
    pub fn share(self) -> u64 {
        match self {
            Self::Dig => 24,
            Self::Tidy => 1,
            Self::Last => 32,
        }
    }
}

pub struct Judge {
    pub phase: Phase,
    /// For each column, what its key is multiplied by.
    pub places: [u64; COLUMNS],
    /// What each number of empty columns costs.
    pub empty: [i32; 16],
    pub split: i32,
    pub crowding: i32,
    /// For each column, the card that its next card from the stock would join.
    joins: [u8; COLUMNS],
    /// For each column, what it costs to have no gap under that card.
    freed: [i32; COLUMNS],
    join: i32,
    fit: i32,
    run: i32,
}

impl Judge {
    pub fn new(weights: &Weights, phase: Phase, coming: &Deal) -> Self {
        let (is_tidy, is_last) = (phase == Phase::Tidy, phase == Phase::Last);
        let empty = |count: i32| match phase {
            Phase::Dig => weights.any_empty * count.min(1),
            Phase::Tidy => weights.tidy_empty * count,
            Phase::Last => weights.any_empty * count.min(1) + weights.last_empty * count,
        };
        let can_leave = |card| coming.iter().any(|&other| rank(other) == rank(card) + 1);
        Self {
            phase,
            places: std::array::from_fn(|at| if is_tidy { mix(at as u64 + 1) | 1 } else { 1 }),
            empty: std::array::from_fn(|count| empty(count as i32)),
            split: if is_tidy { 0 } else { weights.split },
            crowding: if is_tidy { weights.tidy_crowding } else { weights.crowding },
            joins: coming.map(|card| if is_last { u8::MAX } else { card + 1 }),
            freed: coming.map(|card| i32::from(can_leave(card)) * weights.tidy_freed),
            join: if is_tidy { weights.tidy_next_in_suit } else { weights.next_in_suit },
            fit: weights.tidy_next_fits,
            run: if is_last { weights.last_runs } else { 0 },
        }
    }

    /// What a column costs, in its place.
    #[inline(always)]
    pub fn cost(&self, top: &Run, column: usize) -> i32 {
        let joins = self.joins[column];
        let cost = top.cost + i32::from(top.runs) * self.run;
        let cost = cost + i32::from(top.card == joins) * self.join;
        if self.phase != Phase::Tidy {
            return cost;
        }
        cost + i32::from(rank(top.card) == rank(joins)) * self.fit
            + i32::from(top.shape == 0) * self.freed[column]
    }
}
