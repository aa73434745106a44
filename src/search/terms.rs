//! The heuristic: every term that a strategy can weigh. Lower scores are tried first.
//!
//! A step's score is its position's terms plus its own, so no child is built until it is chosen.
//! To add a term, add one entry to `terms!` below. A released term keeps its name and meaning.

use crate::position::{CELL, HOME, Position, Rules, Set, Spot, Step};

/// No term reaches this size, which is what keeps scores from overflowing.
pub(crate) const TERM_LIMIT: i32 = 1_000;

/// What the terms know of a position.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub position: &'a Position,
    /// Copied from the position, so that the scoring loop can keep them in registers.
    cells: Set,
    stacked: Set,
    over_lower: Set,
    steps_taken: i32,
    choices: i32,
    free_cells: i32,
    /// Each suit's next card, and those of them with the lowest rank.
    next: Set,
    lowest: Set,
    /// The cards that a cell card fits on.
    wanted: Set,
    /// The cards that fit on a top card.
    placeable: Set,
}

impl<'a> Facts<'a> {
    #[inline(always)]
    pub fn new(rules: &'a Rules, position: &'a Position, steps_taken: u32, choices: usize) -> Self {
        let next = position.next_cards();
        Self {
            position,
            cells: position.cells,
            stacked: position.stacked,
            over_lower: position.over_lower,
            steps_taken: steps_taken.min(TERM_LIMIT as u32 - 1) as i32,
            choices: choices.min(TERM_LIMIT as usize - 1) as i32,
            free_cells: rules.cells - position.cells.size(),
            next,
            lowest: next & Set(0xF << (next.lowest() & 60)),
            wanted: rules.taking(position.cells),
            placeable: rules.fitting_on(position.tops),
        }
    }

    /// How many cards cover `cards`, which hold at most one of each suit.
    #[inline(always)]
    fn buried(&self, cards: Set) -> i32 {
        let depth = |suit| self.position.depth((cards & Set::suit_of(suit)).lowest());
        depth(0) + depth(1) + depth(2) + depth(3)
    }

    #[inline(always)]
    fn tableau(&self) -> Set {
        Set::DECK - self.position.home - self.cells
    }
}

/// What the terms know of a step. It is all sets, so that a vector unit can score several at once.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub card: Set,
    pub target: Set,
    /// The cards that go to the cells.
    pub parked: Set,
    /// The card and all that covered it.
    pub lifted: Set,
    /// What is left in its column, and the top of that.
    pub source: Set,
    pub uncovered: Set,
    /// The cards that covered the target, and those that the card lands on.
    pub cleared: Set,
    pub landing: Set,
}

impl Effect {
    #[inline(always)]
    pub fn new(
        step: Step,
        uncovered: Spot,
        [above, cleared]: [Set; 2],
        [from, to]: [Set; 2],
    ) -> Self {
        let card = Set::of(step.card());
        Self {
            card,
            target: Set::of(step.target()),
            parked: (above.when(!step.carries_run()) | cleared) - card
                | card.when(step.target() == CELL),
            lifted: above | card,
            source: from - above - card,
            uncovered: Set::of(uncovered),
            cleared,
            landing: to - cleared,
        }
    }

    /// Every card that leaves its place in a column.
    #[inline(always)]
    fn moved(&self) -> Set {
        self.lifted | self.cleared
    }

    /// How many cards come off `cards`, less those that go onto them.
    #[inline(always)]
    fn unburies(&self, cards: Set) -> i32 {
        let arriving = (self.lifted - self.parked).size();
        (self.source & cards).size() * self.lifted.size()
            + (self.landing & cards).size() * (self.cleared.size() - arriving)
    }

    #[inline(always)]
    fn ranks_short_of_king(&self) -> i32 {
        (self.card.0.leading_zeros() as i32 - 12) / 4
    }

    /// The ranks below the card's.
    #[inline(always)]
    fn lower_ranks(&self) -> Set {
        let lower = self.card.0.wrapping_sub(1);
        // A rank's last bit is below the card only if the whole rank is.
        Set((lower >> 3 & 0x1111_1111_1111_1111).wrapping_mul(0xF))
    }
}

macro_rules! terms {
    (
        position |$p:ident| { $($position:ident => $position_value:expr,)+ }
        step |$q:ident, $s:ident| { $($step:ident => $step_value:expr,)+ }
    ) => {
        #[allow(non_camel_case_types)]
        enum Term { $($position,)+ $($step,)+ }

        pub(crate) const TERMS: &[&str] = &[$(stringify!($position),)+ $(stringify!($step),)+];

        #[inline(always)]
        pub(super) fn score_position(weights: &Weights, $p: &Facts) -> i32 {
            0 $(+ weights[Term::$position as usize] * i32::from($position_value))+
        }

        #[inline(always)]
        pub(super) fn score_step(weights: &Weights, $q: &Facts, $s: &Effect) -> i32 {
            0 $(+ weights[Term::$step as usize] * i32::from($step_value))+
        }
    };
}

/// A weight for each of [`TERMS`].
pub(crate) type Weights = [i32; TERMS.len()];

terms! {
    position |p| {
        buried_next => p.buried(p.next),
        cards_left => 52 - p.position.home.size(),
        cells_used => p.cells.size(),
        empty_columns => p.position.empty_columns().size(),
        breaks => (p.tableau() - p.stacked - p.position.bases).size(),
        over_lower => (p.tableau() & p.over_lower).size(),
        cell_ranks => p.cells.rank_sum() / 4,
        base_ranks => (12 * p.position.bases.size() - p.position.bases.rank_sum()) / 4,
        choices => p.choices.min(12),
        steps_taken => p.steps_taken,
    }
    step |p, s| {
        unburies_next => s.unburies(p.next),
        unburies_lowest => s.unburies(p.lowest),
        to_home => s.target.meets(Set::of(HOME)),
        to_cell => s.target.meets(Set::of(CELL)),
        to_floor => s.target.meets(Set::FLOORS),
        from_cell => s.card.meets(p.cells),
        from_sequence => s.card.meets(p.stacked),
        parks => s.parked.size(),
        parks_high => (s.parked & Set::ranks(10, 13)).size(),
        parks_placeable => (s.parked & p.placeable).size(),
        fills_cells => s.parked.size() == p.free_cells,
        clears_target => s.cleared.size(),
        lifts_over_lower => (s.moved() & p.over_lower).size(),
        covers_lower => (s.lifted - s.parked).when(s.landing.meets(s.lower_ranks())).size(),
        uncovers_next => s.uncovered.meets(p.next),
        uncovers_wanted => s.uncovered.meets(p.wanted),
        uncovers_placeable => s.uncovered.meets(p.placeable),
        card_wanted => s.card.meets(p.wanted),
        empties_column => s.uncovered.meets(Set::FLOORS),
        source_left => s.source.size(),
        landing_size => s.landing.size(),
        floor_rank => s.ranks_short_of_king() / 4 * i32::from(s.target.meets(Set::FLOORS)),
        floor_king => s.card.meets(Set::KINGS) & s.target.meets(Set::FLOORS),
        home_lowest => s.card.meets(p.lowest) & s.target.meets(Set::of(HOME)),
    }
}
