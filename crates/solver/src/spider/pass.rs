//! One pass through a game, by a best-first search between each deal and the next. It finds wins,
//! and proves nothing. `README.md` has the method.

use dealvet_rules::Move;
use dealvet_rules::spider::{Board, COLUMNS};

use super::frontier::{Met, Queue};
use super::phase::{Judge, Phase};
use super::runs::{self, Columns, Deal, FLOOR, Run, Runs, Step, bits, lowest_bit, rank};
use super::stage::Weights;
use crate::lease::{Lease, Shortage};

/// The most positions in one pass, which bounds its memory. The queue numbers them in 20 bits.
pub const LARGEST: u64 = 1_000_000;
/// The most that a pass takes for each.
pub const BYTES_PER_POSITION: u64 = 260;

const CARDS: u8 = 104;
/// No position has more moves than this.
const MOST_MOVES: usize = 256;
/// What tidying gets beyond its share, which in a small pass could not fill the empty columns.
const LEAST_TIDYING: u64 = 15;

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
    /// The fewest runs on the table after the last deal, which says how near a miss was.
    pub fewest_runs: u8,
}

/// Makes a pass of up to `size` positions. Each `salt` gives other noise.
pub fn pass(
    board: &Board,
    weights: Weights,
    size: u64,
    salt: u64,
    lease: &mut Lease,
) -> Result<Passed, Shortage> {
    lease.clear();
    let (runs, columns) = Runs::of(board, weights.prices(salt));
    let start = Position { columns, parent: 0, step: Step::STAY, moves: 0 };
    let mut pass =
        Pass { runs, positions: vec![start], queue: Queue::new(weights.largest), weights };
    let (deals, none) = (runs::deals(board), [0; COLUMNS]);
    let (mut reached, mut is_exhausted, mut is_won) = (0..1, true, false);
    for (number, to_follow) in (0..=2 * deals.len()).rev().enumerate() {
        let (phase, left) = (Phase::before(to_follow), size + 1 - pass.positions.len() as u64);
        let shares: u64 = (0..=to_follow).map(|others| Phase::before(others).share()).sum();
        let least = if phase == Phase::Tidy { LEAST_TIDYING } else { 1 };
        let quota = (least + left * phase.share() / shares).min(left) as usize;
        let dealt = (number > 0 && phase != Phase::Tidy).then(|| &deals[number / 2 - 1]);
        let judge = Judge::new(&weights, phase, deals.get(number / 2).unwrap_or(&none));
        let mut met = Met::new(quota.max(reached.len() / 4), lease)?;
        lease.make_room(&mut pass.positions, quota)?;
        pass.start_from(reached.clone(), dealt, &judge, &mut met, lease)?;
        if let Some(beam) = weights.beam {
            pass.queue.keep_best(beam);
        }
        is_won = pass.search(quota, dealt.unwrap_or(&none), &judge, &mut met, lease)?;
        is_exhausted &= pass.queue.take().is_none();
        reached = reached.end..pass.positions.len();
        met.free(lease);
    }
    let positions = pass.positions.len() as u64 - 1;
    let runs = |it: &Position| it.columns.iter().map(|&top| pass.runs.get(top).runs).sum();
    let fewest_runs = pass.positions[reached].iter().map(runs).min().unwrap_or(CARDS);
    Ok(Passed { win: is_won.then(|| pass.line_to_last()), positions, is_exhausted, fewest_runs })
}

/// A position's totals, from which those of its children follow by two columns.
#[derive(Default)]
struct Totals {
    key: u64,
    shape: u32,
    cost: i32,
    cards: u8,
    /// For each rank, the columns that have it on top, as bits. Rank 0 has the empty columns.
    by_rank: [u16; 16],
    /// The ranks that are on top, as bits.
    ranks: u16,
    empty: usize,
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
        let mut totals = Totals::default();
        for column in 0..COLUMNS {
            let run = tops(column);
            totals.key = totals.key.wrapping_add(run.key.wrapping_mul(judge.places[column]));
            totals.shape += run.shape;
            totals.cost += judge.cost(&run, column);
            totals.cards += run.height;
            totals.by_rank[usize::from(rank(run.card))] |= 1 << column;
            totals.empty += usize::from(run.size == 0);
            totals.ranks |= 1 << rank(run.card);
        }
        // An ace takes no card.
        totals.cost += (totals.ranks >> 2).count_ones() as i32 * self.weights.ranks;
        totals.cost += i32::from(moves.min(1000)) * self.weights.moves;
        totals
    }

    /// Queues all that the last phase `reached`, after a deal if there is one.
    fn start_from(
        &mut self,
        reached: std::ops::Range<usize>,
        dealt: Option<&Deal>,
        judge: &Judge,
        met: &mut Met,
        lease: &mut Lease,
    ) -> Result<(), Shortage> {
        self.queue.clear();
        self.queue.make_room(reached.len(), lease)?;
        for parent in reached {
            let Position { ref columns, moves, .. } = self.positions[parent];
            let (totals, step) = match dealt {
                Some(_) if columns.contains(&FLOOR) => continue,
                Some(cards) => {
                    let tops =
                        |column: usize| self.runs.deal_on(columns[column], cards[column], false);
                    (self.totals(judge, moves.saturating_add(1), tops), Step::DEAL)
                }
                None => (self.totals(judge, moves, |at| *self.runs.get(columns[at])), Step::STAY),
            };
            if met.is_new(totals.key) {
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
        met: &mut Met,
        lease: &mut Lease,
    ) -> Result<bool, Shortage> {
        for _ in 0..quota {
            let Some((parent, step)) = self.queue.take() else { break };
            lease.make_room(&mut self.runs.all, COLUMNS)?;
            self.queue.make_room(MOST_MOVES, lease)?;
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
            met.visit(totals.shape);
            self.offer_moves(&totals, judge, met);
        }
        Ok(false)
    }

    /// The runs that can go onto a card, and those that are worth an empty column. Each column has
    /// twelve bits, one for each length, since a loop's branches would take a fifth of the time.
    #[inline(always)]
    fn movable(&self, columns: &Columns, all: &Totals, is_tidy: bool) -> [u128; 2] {
        let (mut onto_cards, mut onto_spaces) = (0, 0);
        for &top in columns.iter().rev() {
            let run = self.runs.get(top);
            let lengths = (1u16 << run.size) - 1;
            let whole = lengths ^ lengths >> 1;
            let worth_a_space = match is_tidy {
                true => whole | lengths & 1,
                false => whole * u16::from(run.under != FLOOR),
            };
            onto_cards = onto_cards << 12 | u128::from(all.ranks >> (rank(run.card) + 1) & lengths);
            onto_spaces = onto_spaces << 12 | u128::from(worth_a_space);
        }
        [onto_cards, if all.empty > 0 { onto_spaces } else { 0 }]
    }

    /// Queues the moves of the newest position that lead somewhere new.
    #[inline(always)]
    fn offer_moves(&mut self, all: &Totals, judge: &Judge, met: &mut Met) {
        let (parent, is_tidy) = (self.positions.len() - 1, judge.phase == Phase::Tidy);
        let Position { ref columns, step, parent: before, .. } = self.positions[parent];
        let spaces = if is_tidy { all.by_rank[0] } else { lowest_bit(all.by_rank[0]) };
        let change = |old: &Run, new: &Run, column: usize| {
            new.key.wrapping_sub(old.key).wrapping_mul(judge.places[column])
        };
        let [onto_cards, onto_spaces] = self.movable(columns, all, is_tidy);
        let mut movable = onto_cards | onto_spaces;
        // Cards that have just moved could have gone elsewhere at once, unless they finished a suit.
        if let (from, to, count @ 1..) = step.parts() {
            let moved = self.runs.get(self.positions[before as usize].columns[from]).card;
            let is_there = moved == self.runs.get(columns[to]).card;
            movable &= !(u128::from(is_there) << (12 * to + usize::from(count - 1)));
        }
        while movable != 0 {
            let bit = movable.trailing_zeros();
            movable &= movable - 1;
            let (from, count) = (bit as usize / 12, bit as u8 % 12 + 1);
            let (source, rest) =
                (self.runs.get(columns[from]), self.runs.lift(columns[from], count));
            let key = all.key.wrapping_add(change(source, &rest, from));
            let shape = all.shape + rest.shape - source.shape;
            let cost = all.cost + judge.cost(&rest, from) - judge.cost(source, from);
            let cost = cost + self.weights.moves + i32::from(count < source.size) * judge.split;
            let fitting = all.by_rank[usize::from(rank(source.card + count))];
            for to in bits(fitting | (spaces * (onto_spaces >> bit & 1) as u16)) {
                let target = self.runs.get(columns[to]);
                let grown = self.runs.lay(columns[to], source.card, count);
                if !met.is_new(key.wrapping_add(change(target, &grown, to))) {
                    continue;
                }
                let emptied = usize::from(rest.size == 0) + usize::from(grown.size == 0);
                let empty = all.empty + emptied - usize::from(target.size == 0);
                let crowd = met.crowd(shape + grown.shape - target.shape);
                let cost = cost + judge.cost(&grown, to) - judge.cost(target, to);
                let cost = cost + judge.empty[empty % 16] + ((judge.crowding * crowd) >> 4);
                self.queue.offer(cost, parent, Step::new(from, to, count));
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
