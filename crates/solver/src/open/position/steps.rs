//! The move generator, which every search shares.

use serde::{Deserialize, Serialize};

use super::{CELL, HOME, Position, RuleMasks, SearchRules, Set, Spot, at};
use dealvet_rules::open::MAX_COLUMNS;

/// How much a search may do in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MoveSet {
    /// Move one card.
    #[default]
    Single,
    /// Move one card, or a run.
    Runs,
    /// Move a run, or dig a card out through the cells and play it. Short runs join up by
    /// themselves and few cards may start a column, so some wins are out of reach.
    Digs,
    /// Dig out any card and its target too. No win is out of reach.
    AllDigs,
}

impl MoveSet {
    #[inline(always)]
    pub(super) fn digs(self) -> bool {
        matches!(self, Self::Digs | Self::AllDigs)
    }
}

/// Puts a card on a target. Whatever covers either of them goes to the cells first, unless the
/// card carries it along as a run. The three facts take a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step(pub u32);

impl Step {
    pub const NONE: Self = Self::dig(HOME, HOME);

    #[inline(always)]
    pub const fn dig(card: Spot, target: Spot) -> Self {
        Self(card as u32 | (target as u32) << 8)
    }

    #[inline(always)]
    fn run(head: Spot, target: Spot) -> Self {
        Self(Self::dig(head, target).0 | 1 << 16)
    }

    #[inline(always)]
    pub fn card(self) -> Spot {
        self.0 as Spot
    }

    #[inline(always)]
    pub fn target(self) -> Spot {
        (self.0 >> 8) as Spot
    }

    #[inline(always)]
    pub fn carries_run(self) -> bool {
        self.0 >> 16 != 0
    }
}

/// Each of 52 cards can go to 4 cards, 10 floors or home, and as a run to 4 cards or a floor.
pub(crate) const MOST_STEPS: usize = 1024;

/// The steps from one position. Keep it between positions: it is mostly scratch space.
pub(crate) struct Steps {
    list: [Step; MOST_STEPS],
    count: usize,
    /// The cards that a step could reach.
    pub movable: Set,
    /// What covers each spot that was reached. Stale for the others.
    covering: [Set; 64],
}

impl Default for Steps {
    fn default() -> Self {
        Self {
            list: [Step::NONE; MOST_STEPS],
            count: 0,
            movable: Set::EMPTY,
            covering: [Set::EMPTY; 64],
        }
    }
}

impl Steps {
    #[inline(always)]
    pub fn as_slice(&self) -> &[Step] {
        &self.list[..self.count]
    }

    /// The steps, then enough stale ones to make a multiple of `lanes`.
    #[inline(always)]
    pub fn padded_to(&self, lanes: usize) -> &[Step] {
        &self.list[..self.count.next_multiple_of(lanes)]
    }

    /// The cards that cover the card or the target of a step.
    #[inline(always)]
    pub fn covering(&self, spot: Spot) -> Set {
        self.covering[at(spot)]
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn generate(&mut self, play: &SearchRules, position: &Position) {
        let (rules, moves) = (&play.rules, play.moves);
        let free = rules.cells - position.cells.size();
        let depth = if moves.digs() { free } else { 0 };
        let reached = self.reach(rules, position, depth);
        let mut movable = reached & Set::DECK | position.cells;
        let mut parkable = position.tops & Set::DECK;
        if rules.take_back && !moves.digs() {
            let home_tops = position.home - position.home.rank_down();
            home_tops.iter().for_each(|card| self.covering[at(card)] = Set::EMPTY);
            (movable, parkable) = (movable | home_tops, parkable | home_tops);
        }
        self.movable = movable;
        let mut list =
            List { steps: &mut self.list, count: 0, covering: &mut self.covering, position };

        for card in (movable & position.next_cards()).iter() {
            list.offer(Step::dig(card, HOME), true);
        }
        let targets = if moves == MoveSet::Digs { position.tops } else { reached };
        for change in rules.suit_changes() {
            let targets = targets.rank_down().change_suit(change);
            for card in ((movable & targets) - position.stacked_by(change)).iter() {
                list.offer_dig(card, (card + 4) ^ change, depth);
            }
        }
        // Empty columns are all alike, so one stands for the rest. A base gains nothing by a move.
        let empty = position.empty_columns();
        let (mut floors, mut starters) =
            (Set::of(empty.lowest()) & empty, rules.starters - position.bases);
        match moves {
            MoveSet::AllDigs => floors |= (reached & Set::FLOORS) - empty,
            MoveSet::Digs => {
                starters = starters & (position.cells | position.tops & position.heads)
            }
            MoveSet::Single | MoveSet::Runs => {}
        }
        for floor in floors.iter() {
            for card in (movable & starters).iter() {
                list.offer_dig(card, floor, depth);
            }
        }
        if !moves.digs() && free > 0 {
            for card in parkable.iter() {
                list.offer(Step::dig(card, CELL), true);
            }
        }
        match moves {
            MoveSet::Runs => list.offer_runs(rules, Set::DECK),
            // Without an empty column, a dig already moves any run that single cards can.
            MoveSet::Digs if empty.any() => list.offer_runs(rules, position.heads),
            MoveSet::Digs | MoveSet::AllDigs if rules.long_runs => {
                list.offer_runs(rules, Set::DECK)
            }
            _ => {}
        }
        if let Some(free_room) = rules.liberties.groups_home {
            list.offer_groups_home(rules, free_room.into());
        }
        self.count = list.count;
    }

    /// The spots under at most `depth` cards. Notes what covers each.
    #[inline(always)]
    fn reach(&mut self, rules: &RuleMasks, position: &Position, depth: i32) -> Set {
        let mut reached = Set::EMPTY;
        for &top in &position.top[..rules.columns.min(MAX_COLUMNS)] {
            let (mut spot, mut passed) = (top, Set::EMPTY);
            for _ in 0..=depth {
                self.covering[at(spot)] = passed;
                passed |= Set::of(spot);
                spot = position.under(spot);
            }
            reached |= passed;
        }
        // Under a floor lies `HOME`, which nothing covers; nor does anything cover a cell card.
        self.covering[at(HOME)] = Set::EMPTY;
        for card in position.cells.iter() {
            self.covering[at(card)] = Set::EMPTY;
        }
        reached - Set::of(HOME)
    }
}

/// [`Steps`] while it is being filled.
struct List<'a> {
    steps: &'a mut [Step; MOST_STEPS],
    count: usize,
    covering: &'a mut [Set; 64],
    position: &'a Position,
}

impl List<'_> {
    /// Writes the step either way, because a branch here would often be mispredicted.
    #[inline(always)]
    fn offer(&mut self, step: Step, possible: bool) {
        self.steps[self.count % MOST_STEPS] = step;
        self.count += usize::from(possible);
    }

    #[inline(always)]
    fn offer_dig(&mut self, card: Spot, target: Spot, free_cells: i32) {
        let dug = self.covering[at(card)] | self.covering[at(target)];
        self.offer(Step::dig(card, target), (dug.size() <= free_cells) & !dug.has(target));
    }

    /// Offers the runs of two or more cards that start with one of `heads`.
    #[inline(always)]
    fn offer_runs(&mut self, rules: &RuleMasks, heads: Set) {
        let position = self.position;
        let floor = position.empty_columns().lowest();
        let starters = (rules.starters - position.bases).when(floor != HOME);
        let heads = heads & (rules.fitting_on(position.tops) | starters);
        for top_head in (position.heads - position.tops).iter() {
            let (mut card, mut run) = (position.top_over(top_head), Set::EMPTY);
            if !position.column(top_head).meets(heads) {
                continue;
            }
            while card != top_head {
                run |= Set::of(card);
                card = position.under(card);
                if !heads.has(card) {
                    continue;
                }
                self.covering[at(card)] = run;
                for target in position.tops_taking(rules, card).iter() {
                    self.offer(Step::run(card, target), run.size() < position.room(rules, 0));
                }
                let reserved = i32::from(!rules.liberties.own_floor);
                self.offer(
                    Step::run(card, floor),
                    starters.has(card) & (run.size() < position.room(rules, reserved)),
                );
            }
        }
    }

    /// Offers each card that is next for home, if all that covers it follows in its suit.
    #[inline(always)]
    fn offer_groups_home(&mut self, rules: &RuleMasks, free_room: i32) {
        let position = self.position;
        let room = (rules.cells - position.cells.size() + 1) << position.empty_columns().size();
        for top in (position.tops & Set::DECK).iter() {
            let mut card = top;
            while position.under(card) + 4 == card {
                card = position.under(card);
            }
            let is_next = card != top && position.next_cards().has(card);
            self.offer(Step::run(card, HOME), is_next && position.depth(card) < room + free_room);
        }
    }
}
