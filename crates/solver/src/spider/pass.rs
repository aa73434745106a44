//! One pass through a game, by a best-first search between each deal and the next. It finds wins,
//! and proves nothing. `README.md` has the method.

use std::collections::BinaryHeap;

use dealvet_rules::Move;
use dealvet_rules::spider::{Board, COLUMNS};

use super::runs::{self, Columns, Deal, FLOOR, Run, Runs, Step, bits, lowest_bit, mix, rank};
use super::stage::{Stage, Weights};
use crate::lease::{Lease, Shortage};

/// The most positions in one pass, which bounds its memory.
pub const LARGEST: u64 = 1_000_000;
/// The most that a pass takes for each.
pub const BYTES_PER_POSITION: u64 = 260;

/// No position has more moves than this.
const MOST_MOVES: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// It digs, and the order of the columns means nothing to it.
    Dig,
    /// It fills the empty columns, and arranges them all for the cards that are coming.
    Tidy,
    /// It digs to the win, after the last deal.
    Last,
}

#[derive(Clone, Copy)]
struct Position {
    columns: Columns,
    parent: u32,
    step: Step,
    moves: u16,
}

/// How a pass ended.
pub struct Passed {
    pub win: Option<Vec<Move>>,
    pub positions: u64,
    /// Whether no phase had to stop early, so that a larger pass would find no more.
    pub is_exhausted: bool,
}

/// Makes a pass of up to `size` positions. Each `salt` gives other noise.
pub fn pass(
    board: &Board,
    stage: &Stage,
    size: u64,
    salt: u64,
    lease: &mut Lease,
) -> Result<Passed, Shortage> {
    lease.clear();
    let weights = Weights::from(stage);
    let (runs, columns) = Runs::of(board, weights.prices(salt));
    let start = Position { columns, parent: 0, step: Step::STAY, moves: 0 };
    let mut pass = Pass { runs, positions: vec![start], queue: Queue::default(), weights };
    let (deals, none) = (runs::deals(board), [0; COLUMNS]);
    let (mut reached, mut is_exhausted, mut is_won) = (0..1, true, false);
    for number in 0..=2 * deals.len() {
        let spent = pass.positions.len() as u64 - 1;
        let (phase, quota) = match number {
            _ if number == 2 * deals.len() => (Phase::Last, size),
            _ if number % 2 == 1 => (Phase::Tidy, 25 + size / 160),
            _ => (Phase::Dig, size * if deals.len() == 5 && number == 0 { 17 } else { 10 } / 100),
        };
        let quota = quota.max(1).min(size - spent) as usize;
        let dealt = (number > 0 && phase != Phase::Tidy).then(|| &deals[number / 2 - 1]);
        let judge = Judge::new(&weights, phase, deals.get(number / 2).unwrap_or(&none));
        let mut memory = Memory::new(quota.max(reached.len() / 4), lease)?;
        lease.make_room(&mut pass.positions, quota)?;
        pass.start_from(reached.clone(), dealt, &judge, &mut memory, lease)?;
        stage.beam.inspect(|&beam| pass.queue.keep_best(beam));
        is_won = pass.search(quota, dealt.unwrap_or(&none), &judge, &mut memory, lease)?;
        is_exhausted &= pass.queue.0.is_empty();
        reached = reached.end..pass.positions.len();
        lease.free(memory.seen);
        lease.free(memory.visits);
    }
    let positions = pass.positions.len() as u64 - 1;
    Ok(Passed { win: is_won.then(|| pass.line_to_last()), positions, is_exhausted })
}

/// Steps that are yet to be played, with the cheapest first, and the newest among equals.
#[derive(Default)]
struct Queue(BinaryHeap<u64>);

impl Queue {
    #[inline(always)]
    fn offer(&mut self, cost: i32, parent: usize, step: Step) {
        let merit = (i32::MAX / 32 - cost) as u64;
        self.0.push(merit << 36 | (parent as u64) << 12 | u64::from(step.0));
    }

    #[inline(always)]
    fn take(&mut self) -> Option<(usize, Step)> {
        self.0.pop().map(|entry| ((entry >> 12 & 0xFF_FFFF) as usize, Step(entry as u16 & 0xFFF)))
    }

    fn keep_best(&mut self, beam: u64) {
        let best: Vec<u64> = (0..beam).map_while(|_| self.0.pop()).collect();
        self.0.clear();
        best.into_iter().for_each(|entry| self.0.push(entry));
    }
}

/// What a phase has met. Both tables forget on a clash, which is harmless when only wins count.
struct Memory {
    seen: Vec<u32>,
    /// How many positions of each shape have been expanded.
    visits: Vec<u16>,
}

impl Memory {
    fn new(quota: usize, lease: &mut Lease) -> Result<Self, Shortage> {
        let slots = (8 * quota).next_power_of_two().max(1024);
        Ok(Self { seen: lease.filled(slots, 0)?, visits: lease.filled(slots / 2, 0)? })
    }

    #[inline(always)]
    fn is_new(&mut self, key: u64) -> bool {
        let (slot, mark) = (key as usize & (self.seen.len() - 1), (key >> 32) as u32 | 1);
        std::mem::replace(&mut self.seen[slot], mark) != mark
    }

    #[inline(always)]
    fn visits(&mut self, shape: u32) -> &mut u16 {
        let slot = shape as usize & (self.visits.len() - 1);
        &mut self.visits[slot]
    }
}

/// For each number of visits, about 16 times its logarithm, plus a quarter of it.
static CROWDS: [u16; 1024] = {
    let (mut crowds, mut visits) = ([0; 1024], 0);
    while visits < crowds.len() {
        crowds[visits] = ((visits as u128 + 1).pow(8).ilog2() * 2 + visits as u32 / 4) as u16;
        visits += 1;
    }
    crowds
};

/// The weights, as one phase applies them.
struct Judge {
    phase: Phase,
    /// For each column, the card that its next card from the stock would join.
    joins: [u8; COLUMNS],
    /// For each column, what its key is multiplied by.
    places: [u64; COLUMNS],
    /// What each number of empty columns costs.
    empty: [i32; 16],
    join: i32,
    run: i32,
    split: i32,
    crowding: i32,
}

/// A position's totals, from which those of its children follow by two columns.
#[derive(Default)]
struct Totals {
    key: u64,
    shape: u32,
    cost: i32,
    cards: u8,
    by_rank: [u16; 16],
    empty: usize,
}

impl Judge {
    fn new(weights: &Weights, phase: Phase, coming: &Deal) -> Self {
        let (is_tidy, is_last) = (phase == Phase::Tidy, phase == Phase::Last);
        let empty = |count: i32| match phase {
            Phase::Dig => weights.any_empty * count.min(1),
            Phase::Tidy => weights.tidy_empty * count,
            Phase::Last => weights.any_empty * count.min(1) + weights.last_empty * count,
        };
        Self {
            phase,
            joins: coming.map(|card| if is_last { u8::MAX } else { card + 1 }),
            places: std::array::from_fn(|at| if is_tidy { mix(at as u64 + 1) | 1 } else { 1 }),
            empty: std::array::from_fn(|count| empty(count as i32)),
            join: if is_tidy { weights.tidy_next_in_suit } else { weights.next_in_suit },
            run: if is_last { weights.last_runs } else { 0 },
            split: if is_tidy { 0 } else { weights.split },
            crowding: if is_tidy { weights.tidy_crowding } else { weights.crowding },
        }
    }

    #[inline(always)]
    fn cost(&self, run: &Run, column: usize) -> i32 {
        let join = if run.card == self.joins[column] { self.join } else { 0 };
        run.cost + i32::from(run.runs) * self.run + join
    }
}

struct Pass {
    runs: Runs,
    /// Those that have been expanded, in order.
    positions: Vec<Position>,
    queue: Queue,
    weights: Weights,
}

impl Pass {
    /// The totals of a position that has made so many `moves`, and has these `tops`.
    #[inline(always)]
    fn totals(&self, judge: &Judge, moves: u16, tops: impl Fn(usize) -> Run) -> Totals {
        let (mut totals, mut ranks) = (Totals::default(), 0u16);
        for column in 0..COLUMNS {
            let run = tops(column);
            totals.key = totals.key.wrapping_add(run.key.wrapping_mul(judge.places[column]));
            totals.shape = totals.shape.wrapping_add(run.shape);
            totals.cost += judge.cost(&run, column);
            totals.cards += run.height;
            totals.by_rank[usize::from(rank(run.card))] |= 1 << column;
            totals.empty += usize::from(run.size == 0);
            ranks |= 1 << rank(run.card);
        }
        // An ace takes no card.
        totals.cost += (ranks >> 2).count_ones() as i32 * self.weights.ranks;
        totals.cost += i32::from(moves.min(1000)) * self.weights.moves;
        totals
    }

    /// Queues all that the last phase `reached`, after a deal if there is one.
    fn start_from(
        &mut self,
        reached: std::ops::Range<usize>,
        dealt: Option<&Deal>,
        judge: &Judge,
        memory: &mut Memory,
        lease: &mut Lease,
    ) -> Result<(), Shortage> {
        self.queue.0.clear();
        lease.make_room(&mut self.queue.0, reached.len())?;
        for parent in reached {
            let Position { ref columns, moves, .. } = self.positions[parent];
            let (totals, step) = match dealt {
                Some(_) if columns.contains(&FLOOR) => continue,
                Some(cards) => {
                    let tops = |column: usize| self.runs.lay(columns[column], cards[column], 1);
                    (self.totals(judge, moves.saturating_add(1), tops), Step::DEAL)
                }
                None => (self.totals(judge, moves, |at| *self.runs.get(columns[at])), Step::STAY),
            };
            if memory.is_new(totals.key) {
                self.queue.offer(totals.cost + judge.empty[totals.empty], parent, step);
            }
        }
        Ok(())
    }

    /// Expands up to `quota` positions. True if the last is a win.
    fn search(
        &mut self,
        quota: usize,
        dealt: &Deal,
        judge: &Judge,
        memory: &mut Memory,
        lease: &mut Lease,
    ) -> Result<bool, Shortage> {
        for _ in 0..quota {
            let Some((parent, step)) = self.queue.take() else { break };
            lease.make_room(&mut self.runs.all, COLUMNS)?;
            lease.make_room(&mut self.queue.0, MOST_MOVES)?;
            let Position { mut columns, moves, .. } = self.positions[parent];
            self.runs.play(&mut columns, step, dealt);
            let moves = moves.saturating_add((step != Step::STAY).into());
            let totals = self.totals(judge, moves, |at| *self.runs.get(columns[at]));
            // With too few cards to cover the columns, the stock could never deal.
            if judge.phase != Phase::Last && usize::from(totals.cards) < COLUMNS {
                continue;
            }
            self.positions.push(Position { columns, parent: parent as u32, step, moves });
            if totals.cards == 0 {
                return Ok(true);
            }
            let visits = memory.visits(totals.shape);
            *visits = (*visits + 1).min(CROWDS.len() as u16 - 1);
            self.offer_moves(&columns, &totals, judge, memory);
        }
        Ok(false)
    }

    /// Queues the moves of the newest position that lead somewhere new.
    #[inline(always)]
    fn offer_moves(&mut self, columns: &Columns, all: &Totals, judge: &Judge, memory: &mut Memory) {
        let (parent, is_tidy) = (self.positions.len() - 1, judge.phase == Phase::Tidy);
        let spaces = if is_tidy { all.by_rank[0] } else { lowest_bit(all.by_rank[0]) };
        let change = |old: &Run, new: &Run, column: usize| {
            new.key.wrapping_sub(old.key).wrapping_mul(judge.places[column])
        };
        for (from, &top) in columns.iter().enumerate() {
            let source = self.runs.get(top);
            for count in 1..=source.size {
                let is_whole = count == source.size;
                let may_use_space = match is_tidy {
                    true => is_whole || count == 1,
                    false => is_whole && source.under != FLOOR,
                };
                let fitting = all.by_rank[usize::from(rank(source.card + count))];
                let targets = fitting | if may_use_space { spaces } else { 0 };
                if targets == 0 {
                    continue;
                }
                let rest = self.runs.lift(top, count);
                let key = all.key.wrapping_add(change(source, &rest, from));
                let shape = all.shape.wrapping_add(rest.shape).wrapping_sub(source.shape);
                let cost = all.cost + judge.cost(&rest, from) - judge.cost(source, from);
                let cost = cost + self.weights.moves + if is_whole { 0 } else { judge.split };
                for to in bits(targets) {
                    let target = self.runs.get(columns[to]);
                    let grown = self.runs.lay(columns[to], source.card, count);
                    if !memory.is_new(key.wrapping_add(change(target, &grown, to))) {
                        continue;
                    }
                    let shape = shape.wrapping_add(grown.shape).wrapping_sub(target.shape);
                    let crowd =
                        i32::from(CROWDS[usize::from(*memory.visits(shape)) % CROWDS.len()]);
                    let empty =
                        all.empty + usize::from(rest.size == 0) + usize::from(grown.size == 0)
                            - usize::from(target.size == 0);
                    let cost = cost + judge.cost(&grown, to) - judge.cost(target, to);
                    let cost = cost + judge.empty[empty % 16] + (judge.crowding * crowd >> 4);
                    self.queue.offer(cost, parent, Step::new(from, to, count));
                }
            }
        }
    }

    fn line_to_last(&self) -> Vec<Move> {
        let parent = |it: &&Position| (it.parent > 0).then(|| &self.positions[it.parent as usize]);
        let line = std::iter::successors(self.positions.last(), parent);
        let mut moves: Vec<Move> = line.filter_map(|position| position.step.to_move()).collect();
        moves.reverse();
        moves
    }
}
