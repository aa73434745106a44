//! Goes from fuller tables to emptier ones, and keeps for each the fewest turns that reach it.

use dealvet_rules::golf::{Board, First, Golf, Ranks};
use dealvet_rules::spread::{MOST_PLACES, Spread};
use dealvet_rules::{Card, Error, Move, NamedPiles, Place};

use super::Stage;
use crate::family::Claim;
use crate::host::Host;
use crate::lease::{Lease, Shortage};

/// Golf's tables: each of seven columns has one of six heights. TriPeaks has fewer.
const MOST_TABLES: u64 = 6_u64.pow(7);
/// The most of them that have one number of cards.
const WIDEST_LAYER: usize = 24_017;
/// A list grows by half at a time.
pub(super) const MEMORY: u64 = 2 * MOST_TABLES * size_of::<Table>() as u64;

const NEVER: u8 = u8::MAX;
/// Of a table's counts, the one that is always [`NEVER`], and the least of them all.
const NO_RANK: usize = 14;
const FEWEST: usize = 15;

/// The cards that are left, with a bit for each place.
#[derive(Clone, Copy)]
struct Table {
    cards: u64,
    uncovered: u64,
    /// For each rank, the fewest turns that get here with that rank played last.
    turns: [u8; 16],
}

pub(super) struct Deal {
    spread: Spread,
    start: Table,
    ranks: [u8; MOST_PLACES],
    /// The places that each lies directly on.
    under: [u64; MOST_PLACES],
    /// The ranks on the waste that take each rank.
    takers: [[u8; 2]; 16],
    /// After so many turns, how many there have been when the stock next shows a taker of each rank.
    next_taker: [[u8; 16]; 25],
    /// The places of each rank.
    of_rank: [u64; 14],
    end_ranks: u64,
}

fn each(mut places: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(place)
    })
}

impl Deal {
    pub fn new(rules: &Golf, board: &Board) -> Self {
        let (spread, stock) = (*board.spread(), board.stock().unwrap_or_default());
        let mut takers: [[u8; 2]; 16] =
            std::array::from_fn(|it| [it.max(1) as u8 - 1, it as u8 + 1]);
        let none = NO_RANK as u8;
        [takers[1][0], takers[13][1]] =
            if rules.ranks == Ranks::Wrap { [13, 1] } else { [none; 2] };
        if rules.ranks == Ranks::DeadKing {
            takers[12][1] = none;
        }
        let mut next_taker = [[NEVER; 16]; 25];
        for (before, card) in stock.iter().enumerate().rev() {
            next_taker[before] = next_taker[before + 1];
            let taken = (1..=13).filter(|&rank| takers[rank].contains(&card.rank()));
            taken.for_each(|rank| next_taker[before][rank] = before as u8 + 1);
        }
        let (mut ranks, mut under, mut of_rank) = ([0; MOST_PLACES], [0; MOST_PLACES], [0; 14]);
        for (place, card) in spread.cards() {
            ranks[place] = card.rank();
            of_rank[usize::from(card.rank())] |= 1 << place;
            each(spread.coverings().over[place]).for_each(|over| under[over] |= 1 << place);
        }
        let mut turns = [NEVER; 16];
        match board.top(Place::Waste).map(Card::rank) {
            None if rules.first == First::Free => turns[..NO_RANK].fill(0),
            top => turns[usize::from(top.unwrap_or(0))] = 0,
        }
        turns[FEWEST] = 0;
        let uncovered = spread.uncovered().map(|(place, _)| 1 << place).sum();
        let start = Table { cards: spread.present(), uncovered, turns };
        let end_ranks = of_rank[1] | of_rank[13];
        Self { spread, start, ranks, under, takers, next_taker, of_rank, end_ranks }
    }

    /// Cuts the stock down to so many cards.
    pub fn allow_turns(&mut self, most: u8) {
        let late = self.next_taker.as_flattened_mut().iter_mut().filter(|turns| **turns > most);
        late.for_each(|turns| *turns = NEVER);
    }

    /// The fewest turns with which the card in `place` can be played next, and the rank played
    /// before it if no turn comes between.
    #[inline(always)]
    fn cost(&self, table: &Table, place: usize) -> (u8, Option<usize>) {
        let rank = usize::from(self.ranks[place]) % 16;
        let [lower, higher] = self.takers[rank].map(|taker| usize::from(taker) % 16);
        let taker = if table.turns[lower] <= table.turns[higher] { lower } else { higher };
        let turning = self.next_taker[usize::from(table.turns[FEWEST])][rank];
        (table.turns[taker].min(turning), (table.turns[taker] <= turning).then_some(taker))
    }

    fn score(&self, stage: &Stage, table: &Table) -> i32 {
        let fewest = table.turns[FEWEST];
        let ready = each(table.uncovered).filter(|&place| self.cost(table, place).0 == fewest);
        stage.score([
            fewest.into(),
            table.uncovered.count_ones(),
            ready.count() as u32,
            self.of_rank.iter().map(|places| (places & table.cards).count_ones().pow(2)).sum(),
            (self.end_ranks & table.cards).count_ones(),
        ])
    }

    /// What one sweep can claim with `budget` positions, and how many it took.
    pub fn sweep(
        &self,
        stage: &Stage,
        budget: u64,
        host: &dyn Host,
    ) -> Result<(Claim, u64), Error> {
        Lease::new(host).retrying(|lease| self.sweep_within(stage, budget, lease))
    }

    fn sweep_within(
        &self,
        stage: &Stage,
        budget: u64,
        lease: &mut Lease,
    ) -> Result<(Claim, u64), Shortage> {
        let (mut tables, mut layer) = (vec![self.start], 0..1);
        let (mut slots, mut is_whole) = (Vec::new(), true);
        while let Some(first) = tables.get(layer.start) {
            if first.cards == 0 {
                return Ok((Claim::Won(self.moves(&tables)), layer.start as u64));
            } else if layer.end as u64 > budget {
                return Ok((Claim::Open, budget));
            }
            let most = WIDEST_LAYER.min(10 * layer.len());
            lease.make_room(&mut tables, most)?;
            slots.clear();
            slots.resize((2 * most).next_power_of_two(), 0);
            for parent in layer.clone() {
                self.expand(tables[parent], &mut tables, layer.end, &mut slots);
            }
            layer = layer.end..tables.len();
            if let Some(beam) = stage.beam.filter(|&beam| beam < layer.len() as u64) {
                let scored = |table: Table| (self.score(stage, &table), table);
                let mut best: Vec<_> = tables.drain(layer.clone()).map(scored).collect();
                best.sort_unstable_by_key(|(score, table)| (*score, table.cards));
                tables.extend(best.into_iter().take(beam as usize).map(|(_, table)| table));
                (layer.end, is_whole) = (tables.len(), false);
            }
        }
        Ok((if is_whole { Claim::Lost } else { Claim::Open }, tables.len() as u64))
    }

    /// Adds the children of `parent` to the layer that starts at `first`. A slot holds the number
    /// of a table in that layer, from 1.
    #[inline(always)]
    fn expand(&self, parent: Table, tables: &mut Vec<Table>, first: usize, slots: &mut [u16]) {
        for place in each(parent.uncovered) {
            let (turns, _) = self.cost(&parent, place);
            if turns == NEVER {
                continue;
            }
            let cards = parent.cards ^ 1 << place;
            let mut slot = (cards.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize;
            let child = loop {
                slot &= slots.len() - 1;
                if slots[slot] == 0 {
                    let over = &self.spread.coverings().over;
                    let freed = each(self.under[place]).filter(|&under| over[under] & cards == 0);
                    let uncovered = freed.fold(parent.uncovered & cards, |set, it| set | 1 << it);
                    tables.push(Table { cards, uncovered, turns: [NEVER; 16] });
                    slots[slot] = (tables.len() - first) as u16;
                }
                match &mut tables[first + usize::from(slots[slot]) - 1] {
                    table if table.cards == cards => break table,
                    _ => slot += 1,
                }
            };
            for count in [usize::from(self.ranks[place]) % 16, FEWEST] {
                child.turns[count] = child.turns[count].min(turns);
            }
        }
    }

    /// Works back from the last of `tables`, which is empty, to the first.
    fn moves(&self, tables: &[Table]) -> Vec<Move> {
        let best = |table: &Table| (0..NO_RANK).min_by_key(|&rank| table.turns[rank]).unwrap_or(0);
        let mut earlier = tables.iter().rev();
        let mut child = earlier.next().expect("there is the start");
        let (mut rank, mut moves) = (best(child), Vec::new());
        for parent in earlier {
            let played = parent.cards ^ child.cards;
            if !played.is_power_of_two() || played & parent.uncovered & self.of_rank[rank] == 0 {
                continue;
            }
            let place = played.trailing_zeros() as usize;
            let (turns, taker) = self.cost(parent, place);
            if turns == child.turns[rank] {
                (child, rank) = (parent, taker.unwrap_or_else(|| best(parent)));
                moves.extend(self.spread.card(place).map(Move::take));
                moves.extend((parent.turns[rank]..turns).map(|_| Move::TURN));
            }
        }
        moves.reverse();
        moves
    }
}
