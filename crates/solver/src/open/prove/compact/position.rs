//! A position as six sets of cards. A dig changes each set once, however many cards it parks.

use dealvet_rules::open::Board;

use crate::open::bits::{
    BitRules, Cards, DECK, at, byte_of, cells_of, each, first, highest, home_of, next_cards, only,
    when,
};
use crate::open::position::PositionKey;
use crate::open::prove::terms::Facts;

/// Targets that are no card.
pub(super) const FLOOR: u8 = 0;
pub(super) const HOME: u8 = 16;
pub(super) const CELL: u8 = 32;

/// What stays the same throughout a search.
pub(super) struct Dealt {
    columns: u32,
    /// What a card lies on: if it is undug, a base, stacked, or stacked and `crossed`.
    under: [[u8; 64]; 4],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Compact {
    /// An empty column has no top.
    tops: Cards,
    pub cells: Cards,
    /// With the foundations' bases.
    pub home: Cards,
    /// The cards that lie on a card they fit.
    stacked: Cards,
    /// The columns' bases, and the stacked cards that are *crossed*: those whose parent is in the
    /// other half of the word.
    marked: Cards,
    /// The cards that an undug card lies on.
    under_undug: Cards,
}

/// Parks the `dug` cards, and puts `card` on `target`, which shows `shown`.
#[derive(Clone, Copy, Default)]
pub(super) struct Dig {
    pub dug: Cards,
    pub card: u8,
    pub target: u8,
    shown: u8,
}

/// Each of 52 cards can go to 2 cards, 10 floors or home.
const MOST_DIGS: usize = 1024;

/// The digs from one position. Keep it between positions: it is mostly scratch space.
pub(super) struct Digs {
    list: [Dig; MOST_DIGS],
    count: usize,
    /// What covers each card that was reached, and what it lies on. Stale for the others.
    covering: [Cards; 64],
    under: [u8; 64],
}

impl Compact {
    pub fn new(rules: BitRules, board: &Board) -> (Dealt, Self) {
        let mut position = Self { cells: cells_of(board), home: home_of(board), ..Self::default() };
        let parents = |suit: u8| std::array::from_fn(|card| (card as u8 + 1) ^ suit);
        let under = [[FLOOR; 64], [FLOOR; 64], parents(16 * u8::from(!rules.in_suit)), parents(48)];
        let mut dealt = Dealt { columns: board.columns().len() as u32, under };
        for cards in board.columns() {
            let mut top = FLOOR;
            for card in cards.iter().map(|&card| byte_of(card)) {
                let (placed, target) = (only(card), only(top) & DECK);
                if target == 0 || rules.children(target) & placed != 0 {
                    position.lay(rules, placed, target);
                } else {
                    dealt.under[0][at(card)] = top;
                    position.tops ^= placed | target;
                    position.under_undug |= target;
                }
                top = card;
            }
        }
        (dealt, position)
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        self.tops | self.cells == 0
    }

    /// The cards that still lie where they were dealt, on a card that they do not fit.
    #[inline(always)]
    pub fn undug(&self) -> Cards {
        DECK & !(self.home | self.cells | self.stacked | self.marked)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn facts(&self, rules: BitRules, steps_taken: u16) -> Facts {
        let Self { tops, cells, home, stacked, marked, .. } = *self;
        Facts {
            undug: self.undug(),
            home,
            cells,
            bases: marked & !stacked,
            tops,
            next: next_cards(home),
            wanted: rules.parents(cells),
            placeable: rules.children(tops),
            left: (DECK & !home).count_ones(),
            steps_taken: steps_taken.into(),
        }
    }

    /// What a card of the tableau lies on.
    #[inline(always)]
    fn under(&self, dealt: &Dealt, card: u8) -> u8 {
        let has = |cards: Cards| (cards >> at(card) & 1) as usize;
        dealt.under[2 * has(self.stacked) + has(self.marked)][at(card)]
    }

    /// Makes a dig that [`Digs`] offered here, and lets the table settle. `watch` hears of each
    /// card's move and its target.
    #[inline(always)]
    pub fn take(
        &mut self,
        (rules, dealt): (BitRules, &Dealt),
        dig: Dig,
        watch: &mut impl FnMut(u8, u8),
    ) {
        let (card, target) = (only(dig.card), only(dig.target) & DECK);
        watch(dig.card, dig.target);
        self.lift(card | dig.dug, only(dig.shown) | target);
        self.cells |= dig.dug & !card;
        self.home |= when(dig.target == HOME, card);
        self.lay(rules, when(dig.target != HOME, card), target);
        self.settle((rules, dealt), watch);
    }

    /// The single moves that park what `dig` does.
    pub fn parking(mut self, dealt: &Dealt, dig: Dig, watch: &mut impl FnMut(u8, u8)) {
        while let Some(card) = each(self.tops & dig.dug).next() {
            watch(card, CELL);
            self.lift(only(card), only(self.under(dealt, card)));
        }
    }

    /// Safe cards go home, and cell cards go onto top cards and into empty columns.
    #[inline(always)]
    pub fn settle(&mut self, (rules, dealt): (BitRules, &Dealt), watch: &mut impl FnMut(u8, u8)) {
        let name = |cards: Cards| cards.trailing_zeros() as u8;
        loop {
            let Self { tops, cells, home, .. } = *self;
            let homing = (tops | cells) & next_cards(home) & rules.safe(home);
            let stacking = cells & rules.children(tops);
            let starting = when(tops.count_ones() < dealt.columns, cells & rules.starters);
            if homing | stacking | starting == 0 {
                return;
            } else if homing != 0 {
                let card = first(homing);
                watch(name(card), HOME);
                self.lift(card, when(tops & card != 0, only(self.under(dealt, name(card)))));
                self.home |= card;
            } else {
                let card = if stacking != 0 { first(stacking) } else { highest(starting) };
                let target = first(tops & rules.parents(card));
                watch(name(card), name(target) % 64);
                self.cells ^= card;
                self.lay(rules, card, target);
            }
        }
    }

    /// Takes `cards` out of their cells or off the tops of their columns, which shows `shown`.
    #[inline(always)]
    fn lift(&mut self, cards: Cards, shown: Cards) {
        self.tops = (self.tops | shown & DECK) & !cards;
        self.cells &= !cards;
        self.stacked &= !cards;
        self.marked &= !cards;
        self.under_undug &= !(cards | shown);
    }

    /// Puts a lifted card on a top card that it fits or, with no `target`, on a floor.
    #[inline(always)]
    fn lay(&mut self, rules: BitRules, card: Cards, target: Cards) {
        let is_crossed = !rules.in_suit & ((card as u32 == 0) != (target as u32 == 0));
        self.tops = self.tops & !target | card;
        self.stacked |= when(target != 0, card);
        self.marked |= when((target == 0) | is_crossed, card);
    }

    /// One key for the positions that differ by swapping twins, but for the `exact` ones. It is
    /// the method of `position/twins.rs`, with a bit for each pair of twins in half a word.
    #[inline(always)]
    pub fn key(&self, rules: BitRules, exact: Cards) -> PositionKey {
        let Self { home, mut cells, mut stacked, mut marked, .. } = *self;
        if !rules.in_suit {
            let pairs = |cards: Cards| (cards | cards >> 32) as u32;
            let both = |pairs: u32| u64::from(pairs) << 32 | u64::from(pairs);
            let next_down = |pairs: u32| pairs.rotate_right(17);
            let free = !pairs(exact | self.undug() | self.under_undug) & DECK as u32;
            let (crossed, bases) = (marked & stacked, marked & !stacked);

            // A stacked pair turns if it is crossed, and again if the pair under it turns. Any
            // other pair turns if that brings its only base to the first half.
            let mut follows = pairs(stacked) & free;
            let mut turned = (pairs(crossed) | (bases >> 32 & !bases) as u32 & !follows) & free;
            (turned, follows) =
                (turned ^ follows & next_down(turned), follows & next_down(follows));
            for ranks in [2, 4, 8] {
                (turned, follows) =
                    (turned ^ follows & turned >> ranks, follows & follows >> ranks);
            }

            marked ^= stacked & both(turned ^ next_down(turned));
            let turn = |cards: Cards| cards ^ (cards ^ cards.rotate_left(32)) & both(turned);
            (cells, stacked, marked) = (turn(cells), turn(stacked), turn(marked));
        }
        [stacked, marked | home, cells | home]
    }
}

impl Digs {
    pub fn new() -> Self {
        Self { list: [Dig::default(); MOST_DIGS], count: 0, covering: [0; 64], under: [FLOOR; 64] }
    }

    /// Every way to park what covers a card and a target, and play the one on the other.
    #[inline(always)]
    pub fn of(&mut self, (rules, dealt): (BitRules, &Dealt), position: &Compact) -> &[Dig] {
        let Compact { tops, cells, home, stacked, marked, .. } = *position;
        let free = rules.cells - cells.count_ones();
        let (mut reached, mut clearable) = (0, 0);
        for top in each(tops) {
            let (mut card, mut passed) = (top, 0);
            for _ in 0..=free {
                let under = position.under(dealt, card);
                (self.covering[at(card)], self.under[at(card)]) = (passed, under);
                (card, passed) = (under, passed | only(card));
            }
            // Under a floor lies a floor, so a column that can be cleared has passed one.
            reached |= passed;
            clearable |= when(passed & only(FLOOR) != 0, passed);
        }
        for card in each(cells) {
            (self.covering[at(card)], self.under[at(card)]) = (0, FLOOR);
        }
        let (reached, bases) = (reached & DECK, marked & !stacked);
        let movable = reached | cells;

        self.count = 0;
        for card in each(movable & next_cards(home)) {
            self.offer(card, HOME, 0, free);
        }
        for card in each(movable & rules.children(reached) & !when(rules.in_suit, stacked)) {
            for &suit in if rules.in_suit { &[0][..] } else { &[16, 48] } {
                let target = (card + 1) ^ suit;
                let is_open = (reached & only(target) != 0) & (self.under[at(card)] != target);
                self.offer(card, target, self.covering[at(target)] | when(!is_open, DECK), free);
            }
        }
        // Empty columns are all alike, so one stands for the rest. A base gains nothing by a move.
        let starters = movable & rules.starters & !bases;
        for card in each(when(tops.count_ones() < dealt.columns, starters)) {
            self.offer(card, FLOOR, 0, free);
        }
        for base in each(clearable & bases) {
            for card in each(starters) {
                self.offer(card, FLOOR, self.covering[at(base)] | only(base), free);
            }
        }
        &self.list[..self.count]
    }

    /// Writes the dig either way, because a branch here would often be mispredicted.
    #[inline(always)]
    fn offer(&mut self, card: u8, target: u8, over_target: Cards, free: u32) {
        let dug = self.covering[at(card)] | over_target;
        self.list[self.count % MOST_DIGS] = Dig { dug, card, target, shown: self.under[at(card)] };
        self.count += usize::from((dug.count_ones() <= free) & (dug & only(target) == 0));
    }
}
