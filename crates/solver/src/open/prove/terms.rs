//! What guides the complete search. It only orders the positions, so no verdict rests on it.
//!
//! To add a term, add one line to `terms!` below, and one to `docs/reference/strategies.md`.

use dealvet_rules::Card;
use dealvet_rules::open::Board;

use super::round::{Halt, Round};
use crate::open::bits::{Cards, at, only, when};
use crate::open::position::hash;

/// A weight for each of [`TERMS`].
pub type Weights = [i32; TERMS.len()];

/// Each term is cut off here.
const LARGEST_TERM: u32 = 63;
/// More than any score.
pub(super) const SCORES: usize = 4096;

/// What the terms know of a position. Its sets number the cards as its search does.
pub(super) struct Facts {
    pub undug: Cards,
    pub home: Cards,
    pub cells: Cards,
    pub bases: Cards,
    pub tops: Cards,
    /// The card that each foundation needs next.
    pub next: Cards,
    /// The cards that a cell card fits on.
    pub wanted: Cards,
    /// The cards that fit on a top card.
    pub placeable: Cards,
    pub left: u32,
    pub steps_taken: u32,
}

/// What they know of the deal, in the same numbering.
struct Deal {
    columns: u32,
    /// The cards that were dealt somewhere over each card.
    over: [Cards; 64],
    over_lower: Cards,
    over_own_suit: Cards,
    high: Cards,
    kings: Cards,
}

impl Deal {
    fn new(board: &Board, number: fn(Card) -> u8) -> Self {
        let from_rank = |lowest| {
            let cards = Card::deck().into_iter().filter(|card| card.rank() >= lowest);
            cards.fold(0, |all, card| all | only(number(card)))
        };
        let (columns, high, kings) = (board.columns().len() as u32, from_rank(10), from_rank(13));
        let mut deal =
            Self { columns, over: [0; 64], over_lower: 0, over_own_suit: 0, high, kings };
        for cards in board.columns() {
            let (mut lowest, mut lowest_of_suit) = (14, [14; 4]);
            let mut over = cards.iter().fold(0, |all, &card| all | only(number(card)));
            for &card in cards {
                let (bit, of_suit) =
                    (only(number(card)), &mut lowest_of_suit[card.suit() as usize]);
                over ^= bit;
                deal.over[at(number(card))] = over;
                deal.over_lower |= when(card.rank() > lowest, bit);
                deal.over_own_suit |= when(card.rank() > *of_suit, bit);
                (lowest, *of_suit) = (lowest.min(card.rank()), card.rank().min(*of_suit));
            }
        }
        deal
    }

    /// The undug cards over each of the first four of `cards`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn burying(&self, mut cards: Cards, undug: Cards) -> u32 {
        let mut sum = 0;
        for _ in 0..4 {
            sum += size(self.over[at((cards | 1 << 63).trailing_zeros() as u8)] & undug);
            cards &= cards.wrapping_sub(1);
        }
        sum
    }
}

/// How many positions have had something in common, by a hash of it.
struct Alike(Vec<u32>);

impl Alike {
    /// Counts one more position with these `sets`, and says how often their count has doubled.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn doublings(&mut self, sets: [Cards; 3]) -> u32 {
        let slot = hash(sets) as usize & (self.0.len() - 1);
        self.0[slot] += 1;
        self.0[slot].ilog2()
    }
}

#[inline(always)]
fn size(cards: Cards) -> u32 {
    cards.count_ones()
}

macro_rules! terms {
    (|$p:ident, $deal:ident, $alike:ident| $($term:ident => $value:expr,)+) => {
        #[allow(non_camel_case_types)]
        enum Term { $($term,)+ }

        /// The name of each term of a complete stage, as a strategy file has it.
        pub const TERMS: &[&str] = &[$(stringify!($term),)+];

        #[inline(always)]
        fn weigh(weights: &Weights, $p: &Facts, $deal: &Deal, $alike: &mut Alike) -> i32 {
            0 $(+ weights[Term::$term as usize] * $value.min(LARGEST_TERM) as i32)+
        }
    };
}

terms! { |p, deal, alike|
    buried_next => deal.burying(p.next, p.undug),
    buried_wanted => deal.burying(p.wanted, p.undug),
    cards_left => p.left,
    cells_used => size(p.cells),
    high_in_cells => size(p.cells & deal.high),
    kings_in_cells => size(p.cells & deal.kings),
    empty_columns => deal.columns - size(p.bases),
    lone_bases => size(p.bases & p.tops),
    high_bases => size(p.bases & deal.high),
    breaks => size(p.undug),
    breaks_over_lower => size(p.undug & deal.over_lower),
    breaks_over_own_suit => size(p.undug & deal.over_own_suit),
    breaks_placeable => size(p.undug & p.placeable),
    steps_taken => p.steps_taken,
    familiar => alike.doublings([p.undug, p.home, 0]),
    familiar_breaks => alike.doublings([p.undug, 0, 1]),
    familiar_bases => alike.doublings([p.bases, p.home, 2]),
}

/// The order of `--prove`, which has to suit any game, and where a fit starts. The `familiar` terms
/// stop a search from going through every way to shuffle the loose cards before it digs elsewhere.
pub(super) const PROVERS_WEIGHTS: Weights = {
    let mut weights = [0; TERMS.len()];
    weights[Term::cards_left as usize] = 3;
    weights[Term::cells_used as usize] = 8;
    weights[Term::empty_columns as usize] = -3;
    weights[Term::lone_bases as usize] = 5;
    weights[Term::breaks as usize] = 2;
    weights[Term::familiar as usize] = 1;
    weights[Term::familiar_breaks as usize] = 3;
    weights[Term::familiar_bases as usize] = 2;
    weights
};

/// Scores the positions of one deal.
pub(super) struct Scorer {
    deal: Deal,
    /// Scaled, so that any weights spread their scores over [`SCORES`].
    weights: Weights,
    least: i32,
    alike: Alike,
}

impl Scorer {
    const SHIFT: u32 = 10;

    /// `number` gives each card's bit in the search's sets.
    pub fn new(weights: &Weights, board: &Board, number: fn(Card) -> u8) -> Self {
        let whole = weights.iter().map(|weight| weight.abs()).sum::<i32>().max(1);
        let scale = ((SCORES as u32 - 1) << Self::SHIFT) / LARGEST_TERM;
        let weights = weights.map(|weight| weight * scale as i32 / whole);
        let least = weights.iter().map(|&weight| weight.min(0) * LARGEST_TERM as i32).sum();
        Self { deal: Deal::new(board, number), weights, least, alike: Alike(vec![0; 1024]) }
    }

    /// Keeps its counts apart, now that so many positions have been `seen`.
    #[inline(always)]
    pub fn make_room(&mut self, round: &mut Round, seen: usize) -> Result<(), Halt> {
        let Alike(counts) = &mut self.alike;
        let slots = counts.len();
        if seen > 2 * slots {
            // Each count is copied to both of the slots that its hashes now fall in.
            round.make_room(counts, slots)?;
            counts.extend_from_within(..);
        }
        Ok(())
    }

    /// Lower is tried first.
    #[inline(always)]
    pub fn score(&mut self, facts: &Facts) -> usize {
        (weigh(&self.weights, facts, &self.deal, &mut self.alike) - self.least) as usize
            >> Self::SHIFT
    }
}
