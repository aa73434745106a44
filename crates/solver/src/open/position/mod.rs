//! The searches' own picture of the table, and the steps between positions.
//!
//! The checker replays every win that it leads to, so `winnable` does not rest on it. `unwinnable`
//! does: a step that it failed to offer could hide a win. Its tests set it against the checker.

mod play;
mod record;
mod rules;
mod set;
mod steps;
#[cfg(test)]
mod tests;
mod twins;

pub use play::SafeRule;
pub(crate) use play::{Homing, SearchRules};
pub(crate) use record::{Note, spell_out, without_autoplay};
pub(crate) use rules::RuleMasks;
pub(crate) use set::{CELL, FIRST_FLOOR, HOME, Set, Spot, at};
pub use steps::MoveSet;
pub(crate) use steps::{MOST_STEPS, Step, Steps};

use dealvet_rules::open::Board;
use dealvet_rules::open::MAX_COLUMNS;
use dealvet_rules::{NamedPiles, Suit};

/// The column of every spot that is in none. It stays empty, which spares a branch in each lookup.
const NO_COLUMN: u8 = MAX_COLUMNS as u8;

/// Joining longer runs saves few positions, and makes solutions much longer.
const LONGEST_JOINED_RUN: i32 = 4;

/// Hears of each card, with any run on it, just before it moves to `target`.
pub(crate) trait Watcher {
    fn moving(&mut self, position: &Position, card: Spot, target: Spot, count: u8);
}

impl Watcher for () {
    #[inline(always)]
    fn moving(&mut self, _: &Position, _: Spot, _: Spot, _: u8) {}
}

/// Names a position exactly, among those of one deal, whatever the order of its columns and cells.
pub(crate) type PositionKey = [u64; 3];

#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// What each card lies on.
    under: [Spot; 64],
    column_of: [u8; 64],
    /// 1 for a column's base, and 0 off the tableau.
    height: [u8; 64],
    /// The highest card of the run that each card ends. A floor is its own.
    head_of: [Spot; 64],
    top: [Spot; 16],
    columns: [Set; MAX_COLUMNS + 1],
    pub home: Set,
    pub cells: Set,
    /// Each column's top card, or its floor if it is empty.
    pub tops: Set,
    /// The highest card of each column's top run, or its floor if it is empty.
    pub heads: Set,
    pub bases: Set,
    /// The cards that lie on a card they fit.
    pub stacked: Set,
    /// The two bits by which each stacked card's suit differs from the one under it.
    suit_change: [Set; 2],
    /// The cards with a lower card somewhere beneath them. Stale for cards off the tableau.
    pub over_lower: Set,
    /// The cards that an undug card lies on.
    under_undug: Set,
}

impl Position {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn new(rules: &RuleMasks, board: &Board) -> Self {
        let mut position = Self {
            under: [HOME; 64],
            column_of: [NO_COLUMN; 64],
            height: [0; 64],
            head_of: std::array::from_fn(|spot| spot as Spot),
            top: [HOME; 16],
            heads: Set::EMPTY,
            columns: [Set::EMPTY; MAX_COLUMNS + 1],
            home: Set::EMPTY,
            cells: Set::EMPTY,
            tops: Set::EMPTY,
            bases: Set::EMPTY,
            stacked: Set::EMPTY,
            suit_change: [Set::EMPTY; 2],
            over_lower: Set::EMPTY,
            under_undug: Set::EMPTY,
        };
        for (column, cards) in board.columns().enumerate() {
            let mut target = FIRST_FLOOR + column as Spot;
            position.column_of[at(target)] = column as u8;
            position.top[column] = target;
            position.tops |= Set::of(target);
            position.heads |= Set::of(target);
            for card in cards.iter().map(|card| card.index()) {
                let fits = rules.fits(card, target);
                position.put(card, target, fits);
                position.under_undug |= (Set::of(target) & Set::DECK).when(!fits);
                target = card;
            }
        }
        for card in board.cells().iter().flatten() {
            position.cells |= Set::of(card.index());
        }
        for suit in Suit::ALL {
            let rank = board.foundations()[suit as usize];
            position.home |= Set::suit_of(suit as Spot) & Set((1 << (4 * rank)) - 1);
        }
        position
    }

    #[inline(always)]
    pub fn is_won(&self) -> bool {
        !(self.tops & Set::DECK | self.cells).any()
    }

    #[inline(always)]
    pub fn key(&self) -> PositionKey {
        key_of(self.home, self.cells, self.bases, self.stacked, self.suit_change)
    }

    #[inline(always)]
    pub fn tableau(&self) -> Set {
        Set::DECK - self.home - self.cells
    }

    /// The cards that still lie where they were dealt, on a card that they do not fit.
    #[inline(always)]
    pub fn undug(&self) -> Set {
        self.tableau() - self.stacked - self.bases
    }

    /// The same for positions that differ only in how their loose cards lie.
    #[inline(always)]
    pub fn progress_hash(&self) -> u64 {
        hash([self.undug().0, self.home.0, 0])
    }

    /// The card that each foundation needs next.
    #[inline(always)]
    pub fn next_cards(&self) -> Set {
        (self.home.ranks_up(1) | Set::ranks(1, 1)) - self.home
    }

    #[inline(always)]
    pub fn empty_columns(&self) -> Set {
        self.tops & Set::FLOORS
    }

    #[inline(always)]
    pub fn under(&self, card: Spot) -> Spot {
        self.under[at(card)]
    }

    /// The cards in the same column as `spot`.
    #[inline(always)]
    pub fn column(&self, spot: Spot) -> Set {
        self.columns[usize::from(self.column_of[at(spot)])]
    }

    /// How many cards cover `spot`.
    #[inline(always)]
    pub fn depth(&self, spot: Spot) -> i32 {
        self.column(spot).size() - i32::from(self.height[at(spot)])
    }

    /// The longest run that can move, with `reserved` of the empty columns not counted.
    #[inline(always)]
    fn room(&self, rules: &RuleMasks, reserved: i32) -> i32 {
        let doublings = (self.tops & rules.doubling_floors).size() - reserved;
        ((rules.cells - self.cells.size() + 1) << doublings.max(0)) + rules.free_room
    }

    #[inline(always)]
    fn top_over(&self, spot: Spot) -> Spot {
        self.top[usize::from(self.column_of[at(spot)] & 15)]
    }

    /// Takes a step that [`Steps`] offered here, and lets the table settle.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take(&mut self, play: &SearchRules, step: Step, watcher: &mut impl Watcher) {
        let (card, target) = (step.card(), step.target());
        if play.rules.liberties.groups_home.is_some() && step.carries_run() && target == HOME {
            // The order in which they reach home leaves no trace.
            for _ in 0..=self.depth(card) {
                self.send_home(self.top_over(card), watcher);
            }
        } else if step.carries_run() {
            self.carry_run(card, target, watcher);
        } else {
            // The target first: the card itself may be one of those that cover it.
            self.dig_out(target, watcher);
            self.dig_out(card, watcher);
            match target {
                HOME => self.send_home(card, watcher),
                CELL => self.park(card, watcher),
                _ => self.stack(card, target, watcher),
            }
        }
        self.settle(play, watcher);
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn settle(&mut self, play: &SearchRules, watcher: &mut impl Watcher) {
        let rules = &play.rules;
        let mut safe = self.going_home(play);
        loop {
            let ready = (self.tops | self.cells) & safe;
            if ready.any() {
                self.send_home(ready.lowest(), watcher);
                safe = self.going_home(play);
                continue;
            }
            let placeable = rules.fitting_on(self.tops);
            let from_cells = (self.cells & placeable).when(play.stack_cells);
            let heads = (self.heads & placeable).when(play.join_runs && !from_cells.any());
            let singles = from_cells | heads & self.tops;
            let is_short =
                |&head: &Spot| self.depth(head) < self.room(rules, 0).min(LONGEST_JOINED_RUN);
            let starters = (self.cells & rules.starters).when(play.fill_columns);
            if singles.any() {
                let card = singles.highest();
                self.stack(card, self.tops_taking(rules, card).lowest(), watcher);
            } else if let Some(head) = heads.iter().find(is_short) {
                self.carry_run(head, self.tops_taking(rules, head).lowest(), watcher);
            } else if starters.any() && self.empty_columns().any() {
                self.stack(starters.highest(), self.empty_columns().lowest(), watcher);
            } else {
                return;
            }
        }
    }

    #[inline(always)]
    fn tops_taking(&self, rules: &RuleMasks, card: Spot) -> Set {
        rules.taking(Set::of(card)) & self.tops
    }

    #[inline(always)]
    fn going_home(&self, play: &SearchRules) -> Set {
        self.next_cards() & play.homing.cards(&play.rules, self.home)
    }

    /// The cards that lie on the card one rank up whose suit differs by `change`.
    #[inline(always)]
    fn stacked_by(&self, change: u8) -> Set {
        let agreeing = |bit: usize| match change >> bit & 1 {
            0 => !self.suit_change[bit],
            _ => self.suit_change[bit],
        };
        self.stacked & agreeing(0) & agreeing(1)
    }

    #[inline(always)]
    fn dig_out(&mut self, spot: Spot, watcher: &mut impl Watcher) {
        for _ in 0..self.depth(spot) {
            self.park(self.top_over(spot), watcher);
        }
    }

    #[inline(always)]
    fn carry_run(&mut self, head: Spot, mut target: Spot, watcher: &mut impl Watcher) {
        let count = self.depth(head) + 1;
        watcher.moving(self, head, target, count as u8);
        let mut run = Set::EMPTY;
        for _ in 0..count {
            let card = self.top_over(head);
            run |= Set::of(card);
            self.lift(card);
        }
        while run.any() {
            let card = run.highest();
            run -= Set::of(card);
            self.put(card, target, target < FIRST_FLOOR);
            target = card;
        }
    }

    #[inline(always)]
    fn send_home(&mut self, card: Spot, watcher: &mut impl Watcher) {
        watcher.moving(self, card, HOME, 1);
        self.lift(card);
        self.home |= Set::of(card);
    }

    #[inline(always)]
    fn park(&mut self, card: Spot, watcher: &mut impl Watcher) {
        watcher.moving(self, card, CELL, 1);
        self.lift(card);
        self.cells |= Set::of(card);
    }

    #[inline(always)]
    fn stack(&mut self, card: Spot, target: Spot, watcher: &mut impl Watcher) {
        watcher.moving(self, card, target, 1);
        self.lift(card);
        self.put(card, target, target < FIRST_FLOOR);
    }

    /// Takes a card out of its cell, or off the top of its column or foundation.
    #[inline(always)]
    fn lift(&mut self, card: Spot) {
        let (column, under) = (usize::from(self.column_of[at(card)]), self.under(card));
        let lifted = Set::of(card);
        self.top[column & 15] = under;
        self.columns[column] -= lifted;
        self.tops = (self.tops - lifted) | (Set::of(under) - Set::of(HOME));
        (self.under[at(card)], self.column_of[at(card)], self.height[at(card)]) =
            (HOME, NO_COLUMN, 0);
        self.heads = (self.heads - lifted) | (Set::of(self.head_of[at(under)]) - Set::of(HOME));
        self.cells -= lifted;
        self.home -= lifted;
        self.under_undug -= Set::of(under);
        self.bases -= lifted;
        self.stacked -= lifted;
        self.suit_change = [self.suit_change[0] - lifted, self.suit_change[1] - lifted];
    }

    /// Puts a lifted card on a column's top.
    #[inline(always)]
    fn put(&mut self, card: Spot, target: Spot, fits: bool) {
        let column = self.column_of[at(target)];
        let placed = Set::of(card);
        let lower = self.column(target) & Set::below_rank_of(card);
        self.over_lower = (self.over_lower - placed) | placed.when(lower.any());
        (self.under[at(card)], self.column_of[at(card)]) = (target, column);
        self.height[at(card)] = self.height[at(target)] + 1;
        self.top[usize::from(column & 15)] = card;
        self.columns[usize::from(column)] |= placed;
        self.tops = (self.tops - Set::of(target)) | placed;
        let covered = self.head_of[at(target)];
        self.head_of[at(card)] = if fits { covered } else { card };
        self.heads = (self.heads - Set::of(covered)) | Set::of(self.head_of[at(card)]);
        self.bases |= placed.when(target >= FIRST_FLOOR);
        self.stacked |= placed.when(fits);
        self.suit_change[0] |= placed.when(fits & ((card ^ target) & 1 != 0));
        self.suit_change[1] |= placed.when(fits & ((card ^ target) & 2 != 0));
    }
}

/// Three bits a card say what it is on: 000 the card that it was dealt onto and does not fit,
/// 001 home, 010 a cell, 011 a floor, and 1ss the card one rank up whose suit differs by ss.
#[inline(always)]
fn key_of(home: Set, cells: Set, bases: Set, stacked: Set, [low, high]: [Set; 2]) -> PositionKey {
    [(low | home | bases).0, (high | cells | bases).0, stacked.0]
}

/// Mixes a key down to 64 well-spread bits.
#[inline(always)]
pub(crate) fn hash([first, second, third]: PositionKey) -> u64 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        (product >> 64) as u64 ^ product as u64
    };
    let pair = fold(first ^ 0x243F_6A88_85A3_08D3, second ^ 0xA409_3822_299F_31D0);
    fold(pair ^ third, 0x9E37_79B9_7F4A_7C15)
}
