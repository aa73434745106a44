//! A position that is quick to copy, to change and to load into lanes.

use dealvet_rules::open::Board;

use crate::open::bits::{
    BASES, BitRules, Cards, DECK, at, byte_of, cells_of, either, first, highest, home_of,
    next_cards, only, when,
};

pub(super) const COLUMNS: usize = 8;
/// Each column stands on a floor, so that an empty one has a top like any other.
pub(super) const FLOORS: Cards = 0xC000 * BASES;

/// Places are the columns' numbers, and these two.
pub(super) const CELL: u8 = COLUMNS as u8;
pub(super) const HOME: u8 = CELL + 1;

#[derive(Clone, Copy, Default)]
pub(super) struct Sets {
    /// Each column's top card, or its floor if it is empty.
    pub tops: Cards,
    pub cells: Cards,
    /// With the foundations' bases.
    pub home: Cards,
    /// The cards that are not home, and do not lie on a card that they fit.
    pub loose: Cards,
    /// The cards that still lie where they were dealt, somewhere over a card that is no higher.
    pub blockers: Cards,
}

impl Sets {
    /// The same for positions that differ in the order of their columns, or in which of two
    /// parents a card lies on.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        let mix = |cards: Cards, by: u64| (cards ^ cards >> 29).wrapping_mul(by);
        mix(self.tops & DECK, 0x9E37_79B9_7F4A_7C15)
            ^ mix(self.loose, 0xC2B2_AE3D_27D4_EB4F)
            ^ mix(self.home, 0xD6E8_FEB8_6659_FD93)
    }
}

/// Which card is where.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Stacks {
    /// What each card lies on, or 0. A floor lies on itself.
    under: [u8; 64],
    pub place_of: [u8; 64],
    /// The top eight cards of each column, top first, and then its floor over and over. The one
    /// after them is never scored: it lets a move to or from the cells or home do without a branch.
    pub windows: [[u8; 8]; 16],
}

#[derive(Clone, Copy)]
pub(super) struct Position {
    pub stacks: Stacks,
    pub sets: Sets,
    /// The cards that were not home at the start.
    pub in_play: Cards,
}

/// The moves of one step: each is a card and the place that it goes to.
#[derive(Clone, Copy)]
pub(super) struct Trail {
    pub moves: [[u8; 2]; Self::LONGEST],
    pub count: usize,
}

impl Trail {
    pub const LONGEST: usize = 32;
    pub const EMPTY: Self = Self { moves: [[0; 2]; Self::LONGEST], count: 0 };
}

impl Position {
    #[inline(always)]
    pub fn new(rules: BitRules, board: &Board) -> Self {
        let windows = std::array::from_fn(|column| [floor_of(column % COLUMNS); 8]);
        let mut stacks = Stacks { under: [0; 64], place_of: [CELL; 64], windows };
        let (mut sets, mut joined) =
            (Sets { home: home_of(board), cells: cells_of(board), ..Sets::default() }, 0);
        for (column, cards) in board.columns().enumerate().take(COLUMNS) {
            let (mut top, mut lowest) = (floor_of(column), 14);
            let mut window = u64::from_le_bytes([top; 8]);
            (stacks.under[at(top)], stacks.place_of[at(top)]) = (top, column as u8);
            for card in cards.iter().map(|&card| byte_of(card)) {
                (stacks.under[at(card)], stacks.place_of[at(card)]) = (top, column as u8);
                joined |= only(card) & rules.children(only(top));
                sets.loose |= only(card);
                sets.blockers |= when(card % 16 >= lowest, only(card));
                (top, lowest) = (card, lowest.min(card % 16));
                window = window << 8 | u64::from(card);
            }
            stacks.windows[column] = window.to_le_bytes();
            sets.tops |= only(top);
        }
        let in_play = sets.loose | sets.cells;
        sets.loose = in_play & !joined;
        Self { stacks, sets, in_play }
    }

    /// Takes `cards` off a column, and then tidies up. Each goes home if it can, or else onto a
    /// parent, to a cell or to an empty column. False if one had nowhere to go.
    #[inline(always)]
    pub fn dig(&mut self, rules: BitRules, column: usize, cards: usize, trail: &mut Trail) -> bool {
        let mut window = u64::from_le_bytes(self.stacks.windows[column]);
        let mut mover = Mover { sets: self.sets, stacks: &mut self.stacks, trail, count: 0 };
        let mut fits = true;
        while mover.count < cards {
            let (card, sets) = (only(window as u8), &mover.sets);
            let home = card & next_cards(sets.home);
            let is_full = sets.cells.count_ones() >= rules.cells;
            let floors = when(is_full & (card & rules.starters != 0), sets.tops & FLOORS);
            let onto = first(either(sets.tops & rules.parents(card), floors));
            fits &= !is_full | (home | onto != 0);
            mover.shift(card, when(home == 0, onto), home);
            window >>= 8;
        }
        if fits {
            mover.tidy(rules);
        }
        (self.sets, mover.trail.count) = (mover.sets, mover.count);
        fits
    }
}

/// A position while its cards move. It has its own copy of the sets, so that they stay in registers.
struct Mover<'a> {
    sets: Sets,
    stacks: &'a mut Stacks,
    trail: &'a mut Trail,
    count: usize,
}

impl Mover<'_> {
    /// Makes the moves that are never searched: any card home, a loose card onto a parent, and a
    /// cell card into an empty column. The first two can lose a win, but seldom do.
    #[inline(always)]
    fn tidy(&mut self, rules: BitRules) {
        while self.sets.blockers != 0 && self.count < Trail::LONGEST {
            let Sets { tops, cells, home, loose, .. } = self.sets;
            let homing = next_cards(home) & (tops | cells);
            let joining = rules.children(tops) & (tops | cells) & loose;
            if homing != 0 {
                self.shift(first(homing), 0, first(homing));
            } else if joining != 0 {
                let card = first(either(joining & cells, joining));
                self.shift(card, first(tops & rules.parents(card)), 0);
            } else if when(tops & FLOORS != 0, cells & rules.starters) != 0 {
                // The highest starts the column, but first those that another card could join.
                let starters = cells & rules.starters;
                let starters = either(starters & rules.parents((tops | cells) & loose), starters);
                self.shift(highest(starters), first(tops & FLOORS), 0);
            } else {
                return;
            }
        }
    }

    /// Moves a card onto the top that is in `onto`; or home, if it is in `home`; or else to a cell.
    /// It has no branch, since the kinds of move come in no order.
    #[inline(always)]
    fn shift(&mut self, moved: Cards, onto: Cards, home: Cards) {
        let Self { sets, stacks: Stacks { under, place_of, windows }, .. } = self;
        // With no `onto` the target is 0, whose place is `CELL`.
        let (card, target) = (moved.trailing_zeros() as u8, onto.trailing_zeros() as u8 % 64);
        let laid = when(onto != 0, moved);
        sets.tops = (sets.tops | only(under[at(card)])) & !(moved | onto | 1) | laid;
        sets.cells = sets.cells & !moved | (moved ^ laid ^ home);
        sets.loose = sets.loose & !moved | when(onto & DECK == 0, moved ^ home);
        sets.home |= home;
        sets.blockers &= !moved;

        let (from, to) = (place_of[at(card)], place_of[at(target)]);
        let source = &mut windows[usize::from(from % 16)];
        let window = u64::from_le_bytes(*source);
        *source = (window >> 8 | u64::from(under[at((window >> 56) as u8)]) << 56).to_le_bytes();
        let landing = &mut windows[usize::from(to % 16)];
        *landing = (u64::from_le_bytes(*landing) << 8 | u64::from(card)).to_le_bytes();
        (under[at(card)], place_of[at(card)]) = (target, to);

        self.trail.moves[self.count % Trail::LONGEST] = [card, to + u8::from(home != 0)];
        self.count += 1;
    }
}

#[inline(always)]
fn floor_of(column: usize) -> u8 {
    (column / 2 * 16 + 14 + column % 2) as u8
}
