//! Scores a position and all its steps at once.
//!
//! Lane `8 × column + depth` holds the card at that depth, and gets the cost of the step that
//! shows it, by taking off the cards above.

use super::position::{FLOORS, Position, Sets};
use super::stage::{COUNTS, LaneStage, Table};
use super::vector::{Lanes, Register};
use crate::open::bits::{BASES, BitRules, Cards, DECK, next_cards};

/// The cost of a step that cannot be taken, or has been.
pub(super) const NO_STEP: u8 = u8::MAX;

/// No step parks more cards than this, so more room makes no difference.
const MOST_ROOM: u32 = 7;

/// Writes the cost of each step, and gives the position's own value. Lower is better for both.
#[inline(always)]
pub(super) fn score<R: Register>(
    (rules, stage): (BitRules, &LaneStage),
    position: &Position,
    (steps_taken, alike): (u32, u32),
    costs: &mut [u8; 64],
) -> i32 {
    let sets @ Sets { tops, cells, home, loose, blockers } = position.sets;
    let empty_columns = (tops & FLOORS).count_ones();
    let spare_columns = if rules.starters == DECK { empty_columns } else { 0 };
    let free_cells = rules.cells - cells.count_ones();
    let room = (free_cells + spare_columns).min(MOST_ROOM);
    let scorer = Scorer { rules, stage, sets, room: room as u8, free_cells: free_cells as u8 };

    let windows = &position.stacks.windows.as_flattened()[..64];
    let mut total = 0;
    for (cards, costs) in windows.chunks_exact(R::WIDTH).zip(costs.chunks_exact_mut(R::WIDTH)) {
        let (steps, own) = scorer.columns(Lanes(R::load(cards)));
        steps.0.store(costs);
        total += unsigned(own).0.total() as i32;
    }

    let counts: [u32; COUNTS.len()] = [
        (DECK & !home).count_ones(),
        loose.count_ones(),
        blockers.count_ones(),
        empty_columns,
        (cells & (0x3800 * BASES)).count_ones(),
        (cells & next_cards(home) << 1).count_ones(),
        (cells & rules.children(cells)).count_ones(),
        steps_taken,
        alike.ilog2(),
    ];
    let mut value = 8 * i32::from(stage.tables[Table::Room as usize][room as usize].cast_signed());
    for (weight, count) in stage.weights.iter().zip(counts) {
        value += weight * count as i32;
    }
    value + (total - 64 * 128) / 2
}

/// Signed bytes as unsigned ones in the same order.
#[inline(always)]
fn unsigned<R: Register>(signed: Lanes<R>) -> Lanes<R> {
    signed ^ Lanes::all(128)
}

struct Scorer<'a> {
    rules: BitRules,
    stage: &'a LaneStage,
    sets: Sets,
    /// The cards that could be parked.
    room: u8,
    free_cells: u8,
}

impl Scorer<'_> {
    #[inline(always)]
    fn by<R: Register>(&self, table: Table, index: Lanes<R>) -> Lanes<R> {
        index.look_up(&self.stage.tables[table as usize])
    }

    /// The cost of each step in some columns, and what each card adds to the position's value.
    #[inline(always)]
    fn columns<R: Register>(&self, cards: Lanes<R>) -> (Lanes<R>, Lanes<R>) {
        use Table::*;
        let Self { rules, sets, .. } = *self;
        let depth = Lanes::columns([0, 1, 2, 3, 4, 5, 6, 7]);
        let has_spare_column = Lanes::all(u8::from(self.room > self.free_cells).wrapping_neg());

        // What each card is. A floor has the rank 0 here, and no wait.
        let rank = cards.bits(15).look_up(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 0, 0]);
        let is_floor = rank.is(0);
        let wait = rank - cards.without_low(4).look_up(&ranks_at_home(sets.home));
        let blocks = rank - (rank | is_floor).least_below();
        let members = Members::of(cards);
        let (step, kin) = if rules.in_suit { (1, 63) } else { (17, 31) };
        let (parent, as_parent) =
            (cards.plus(Lanes::all(step)).bits(kin), cards.bits(kin) | is_floor);
        let joined = parent.equals(as_parent.below(1));
        let (next, placeable) = (wait.is(1), members.among(rules.children(sets.tops)));
        let parked = !(next | placeable | is_floor);
        let kind = joined.bits(1)
            | placeable.bits(2)
            | next.bits(4)
            | members.among(rules.children(sets.cells)).bits(8);
        let covered_by_child =
            parent.above(2).equals(as_parent) | parent.above(3).equals(as_parent);
        let wanted = members.among(rules.parents(sets.cells));
        let usefulness = wanted.bits(1)
            | members.among(rules.parents(sets.tops & sets.loose)).bits(2)
            | placeable.bits(4)
            | covered_by_child.bits(8);

        // The room that each step leaves. A run that is parked follows its head out again.
        let parks = parked.bits(1).sum_above();
        let room = Lanes::all(self.room) - parks;
        let (followers, linked) = ((joined & parked).bits(1).above(1), joined.above(1));
        let followers = followers.plus(followers.above(1) & linked);
        let followers = followers.plus(followers.above(2) & linked & linked.above(1));
        let room_after = room.plus((followers & (placeable | has_spare_column)).above(1));

        let parking = (self.by(ParkedWait, wait) + self.by(ParkedRank, rank)) & parked;
        let taking = self.by(TakenKind, kind) + self.by(TakenWait, wait);
        let taken = (taking + parking + self.by(TakenBlocks, blocks)).sum_above();
        let last = (self.by(LastKind, kind)
            + self.by(LastUse, usefulness)
            + (self.by(LastRank, rank) & parked))
            .above(1);
        let shown = (self.by(ShownWait, wait) + self.by(ShownRank, rank))
            + (self.by(ShownUse, usefulness) + self.by(ShownBlocks, blocks));
        let deeper = ((self.by(SecondWait, wait) + self.by(SecondUse, usefulness)).below(1)
            + self.by(ThirdWait, wait).below(2))
            + self.by(LeastWait, least_or_zero((wait | is_floor).least_below()));
        let shape = self.by(Height, (!is_floor).bits(1).sum_below()) + self.by(Depth, depth);
        let room_left = self.by(RoomDuring, room) + self.by(RoomAfter, room_after);
        let cost = ((last + shape) + (shown + deeper)) + room_left + taken;

        // If the last card goes to a cell from its parent, or from the floor with all its column
        // following it, they all come straight back.
        let comes_back = parked & (joined | is_floor.below(1) & followers.equals(depth));
        let is_undone = comes_back.above(1) & (parks - Lanes::all(self.free_cells)).is(0);
        let is_step = (!is_floor).above(1) & (parks - Lanes::all(self.room)).is(0) & !is_undone;

        let buried = self.by(BuriedNext, depth) & next | self.by(BuriedSecond, depth) & wait.is(2);
        let buried = buried
            + (self.by(BuriedPlaceable, depth) & placeable & !joined)
            + (self.by(BuriedWanted, depth) & wanted);
        (unsigned(cost) | !is_step, buried + self.by(Waits, wait) + self.by(Blocks, blocks))
    }
}

/// Turns the 255 that stands for no card into 0.
#[inline(always)]
fn least_or_zero<R: Register>(least: Lanes<R>) -> Lanes<R> {
    least & !least.is(u8::MAX)
}

#[inline(always)]
fn ranks_at_home(home: Cards) -> [u8; 16] {
    let rank =
        |suit: u32| u128::from(((home >> (16 * suit)) as u16).count_ones() - 1) << (8 * suit);
    (rank(0) | rank(1) | rank(2) | rank(3)).to_le_bytes()
}

/// Where each card's bit is in a set.
struct Members<R> {
    byte: Lanes<R>,
    bit: Lanes<R>,
}

impl<R: Register> Members<R> {
    #[inline(always)]
    fn of(cards: Lanes<R>) -> Self {
        let bits = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
        Self { byte: cards.without_low(3), bit: cards.bits(15).look_up(&bits) }
    }

    #[inline(always)]
    fn among(&self, set: Cards) -> Lanes<R> {
        (self.byte.look_up(&u128::from(set).to_le_bytes()) & self.bit).equals(self.bit)
    }
}
