//! The heuristic: every term that a strategy can weigh. Lower scores are tried first.
//!
//! To add a term, add one line to `terms!` below, and one to `docs/reference/strategies.md`. A
//! released term keeps its name and meaning.

use super::cards::{ALL, Cards, each, next, size, twins, up_to};
use super::position::{Deal, Position};
use super::stepper::Stepper;

/// A weight for each of [`TERMS`].
pub type Weights = [i32; TERMS.len()];

/// What the terms know of a position.
struct Facts<'a> {
    deal: &'a Deal,
    draw: u32,
    position: &'a Position,
    /// The face-down cards and the bases.
    undug: Cards,
    /// The cards that could go home, if they were to hand.
    next: Cards,
    moves: u16,
    /// How many positions have had each set of bases, and each set of cards at home, by its hash.
    counts: &'a mut [[u32; 1024]; 2],
}

impl Facts<'_> {
    /// Counts one more position with these `cards`, and says how often their count has doubled.
    #[inline(always)]
    fn doublings(&mut self, table: usize, cards: Cards) -> u32 {
        let hash = cards.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54;
        let count = &mut self.counts[table][hash as usize];
        *count += 1;
        count.ilog2()
    }
}

macro_rules! terms {
    (|$f:ident, $p:ident| $($term:ident => $value:expr,)+) => {
        #[allow(non_camel_case_types)]
        enum Term { $($term,)+ }

        /// The name of each term, as a strategy file has it.
        pub const TERMS: &[&str] = &[$(stringify!($term),)+];

        #[inline(always)]
        fn score(weights: &Weights, mut $f: Facts) -> i32 {
            let $p = $f.position;
            0 $(+ match weights[Term::$term as usize] {
                0 => 0,
                weight => weight * $value as i32,
            })+
        }
    };
}

terms! { |f, p|
    buried_next => each(f.next & p.down()).map(|it| size(f.deal.over(it) & f.undug)).sum::<u32>(),
    undug => size(f.undug),
    depth_squared => each(p.bases).map(|base| f.deal.depth(base).pow(2)).sum::<u32>(),
    bases => size(p.bases),
    movable_bases => size(p.bases & p.placeable()),
    stock_left => size(p.talon),
    low_stock => size(p.talon & up_to(4)),
    stock_spent => p.stock_spent(),
    cards_left => size(ALL ^ p.home),
    covered_next => size(f.next & p.up & !p.uncovered()),
    shut_out_twins => size(twins(p.lying()) & f.undug),
    familiar => f.doublings(0, p.bases),
    familiar_home => f.doublings(1, p.home),
    moves => f.moves,
    over_lower => size(f.undug & f.deal.over_lower),
    turns_left => (size(f.deal.turning(p)) - u32::from(p.waste)).div_ceil(f.draw),
    home_spread => (p.home | 1).ilog2().saturating_sub(f.next.trailing_zeros() & !3) / 4,
}

/// How many of [`TERMS`] version 2 of the strategy file has.
pub(super) const FIRST_TERMS: usize = Term::moves as usize + 1;

/// Scores the positions of one search.
pub(super) struct Scorer<'a> {
    weights: &'a Weights,
    counts: [[u32; 1024]; 2],
}

impl<'a> Scorer<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        Self { weights, counts: [[0; 1024]; 2] }
    }

    /// The score of a position that took so many `moves`.
    #[inline(always)]
    pub fn score(&mut self, stepper: &Stepper, position: &Position, moves: u16) -> i32 {
        let (undug, next) = (position.down() | position.bases, next(position.home));
        let (deal, draw, counts) = (&stepper.deal, stepper.draw.into(), &mut self.counts);
        score(self.weights, Facts { deal, draw, position, undug, next, moves, counts })
    }
}
