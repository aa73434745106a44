//! The heuristic: every term that a strategy can weigh. Lower scores are tried first.
//!
//! A step's score is its position's terms plus its own, so no child is built until it is chosen.
//! To add a term, add one entry to `terms!` below. A released term keeps its name and meaning.

use crate::open::position::{CELL, HOME, Position, RuleMasks, Set, Spot, Step, Steps};

/// No term reaches this size, which is what keeps scores from overflowing.
pub(crate) const TERM_LIMIT: i32 = 1_000;

/// What the terms know of a position.
#[derive(Clone, Copy)]
pub(super) struct Facts<'a> {
    pub position: &'a Position,
    /// Copied from the position, so that the scoring loop can keep them in registers.
    cells: Set,
    tops: Set,
    stacked: Set,
    over_lower: Set,
    undug: Set,
    steps_taken: i32,
    /// How many positions so far had the same undug and home cards, this one too.
    alike: u16,
    choices: i32,
    /// Each suit's next card, and those of them with the lowest rank.
    next: Set,
    lowest: Set,
    /// The cards that fit on a top card.
    placeable: Set,
    /// The cards that a cell card fits on; that the head of a top run fits on; and that any card
    /// within a step's reach fits on, unless it is in sequence already.
    wanted: Set,
    joinable: Set,
    useful: Set,
}

impl<'a> Facts<'a> {
    #[inline(always)]
    pub fn new(
        rules: &RuleMasks,
        position: &'a Position,
        (steps_taken, alike): (u32, u16),
        steps: &Steps,
    ) -> Self {
        let next = position.next_cards();
        Self {
            position,
            cells: position.cells,
            tops: position.tops,
            stacked: position.stacked,
            over_lower: position.over_lower,
            undug: position.undug(),
            alike,
            steps_taken: steps_taken.min(TERM_LIMIT as u32 - 1) as i32,
            choices: steps.as_slice().len() as i32,
            next,
            lowest: next & Set(0xF << (next.lowest() & 60)),
            placeable: rules.fitting_on(position.tops),
            wanted: rules.taking(position.cells),
            joinable: rules.taking(position.heads),
            useful: rules.taking(steps.movable - position.stacked),
        }
    }

    /// How many cards cover `cards`, which hold at most one of each suit.
    #[inline(always)]
    fn buried(&self, cards: Set) -> i32 {
        let depth = |suit| self.position.depth((cards & Set::suit_of(suit)).lowest());
        depth(0) + depth(1) + depth(2) + depth(3)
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
            parked: ((above.when(!step.carries_run()) | cleared) - card)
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
}

macro_rules! terms {
    (
        position |$p:ident| { $($position:ident => $position_value:expr,)+ }
        step |$q:ident, $s:ident| { $($step:ident => $step_value:expr,)+ }
    ) => {
        #[allow(non_camel_case_types)]
        enum Term { $($position,)+ $($step,)+ }

        /// The name of each term, as a strategy file has it.
        pub const TERMS: &[&str] = &[$(stringify!($position),)+ $(stringify!($step),)+];

        #[inline(always)]
        pub(super) fn score_position(weights: &Weights, $p: &Facts) -> i32 {
            0 $(+ weights[Term::$position as usize] * i32::from($position_value))+
        }

        #[inline(always)]
        pub(super) fn score_step(weights: &Weights, $q: &Facts, $s: &Effect) -> i64 {
            // As wide as a set, so that a vector of terms needs no packing.
            0 $(+ i64::from(weights[Term::$step as usize]) * i64::from($step_value))+
        }
    };
}

/// A weight for each of [`TERMS`].
pub type Weights = [i32; TERMS.len()];

terms! {
    position |p| {
        buried_next => p.buried(p.next),
        cards_left => 52 - p.position.home.size(),
        cells_used => p.cells.size(),
        empty_columns => p.position.empty_columns().size(),
        breaks => p.undug.size(),
        over_lower => (p.position.tableau() & p.over_lower).size(),
        cell_ranks => p.cells.rank_sum() / 4,
        choices => p.choices.min(16),
        steps_taken => p.steps_taken,
        familiar => p.alike.ilog2() as i32,
    }
    step |p, s| {
        unburies_next => s.unburies(p.next),
        unburies_lowest => s.unburies(p.lowest),
        to_home => s.target.meets(Set::of(HOME)),
        home_lowest => s.target.meets(Set::of(HOME)) & s.card.meets(p.lowest),
        to_floor => s.target.meets(Set::FLOORS),
        floor_low => s.target.meets(Set::FLOORS) & s.card.meets(Set::ranks(1, 9)),
        floor_king => s.target.meets(Set::FLOORS) & s.card.meets(Set::KINGS),
        from_cell => s.card.meets(p.cells),
        from_sequence => s.card.meets(p.stacked),
        parks => s.parked.size(),
        parks_placeable => (s.parked & p.placeable).size(),
        parks_high => (s.parked & Set::ranks(10, 13)).size(),
        clears_target => s.cleared.size(),
        lifts_over_lower => (s.moved() & p.over_lower).size(),
        mends_breaks => (s.moved() & p.undug).size(),
        uncovers_placeable => s.uncovered.meets(p.placeable),
        landing_sorted => !s.landing.meets(p.undug),
        card_wanted => s.card.meets(p.wanted),
        card_useful => s.card.meets(p.useful),
        card_joinable => s.card.meets(p.joinable - p.tops),
        uncovers_joinable => s.uncovered.meets(p.joinable | p.wanted),
        empties_column => s.uncovered.meets(Set::FLOORS),
        source_left => s.source.size(),
        source_placeable => (s.source & p.placeable).size(),
        source_useful => (s.source & p.useful).size(),
        source_wanted => (s.source & p.wanted).size(),
        source_low => (s.source & Set::ranks(1, 5)).size(),
        landing_size => s.landing.size(),
    }
}
