//! A depth-first search, which is complete unless its stage has a beam.

use dealvet_rules::{Error, sort_few};
use rustc_hash::FxHashMap;

use super::Stage;
use super::deal::{Deal, PLACES, Position, Step, each, excess, one_of};
use super::easier::{Easier, MOST_REMEMBERED};
use crate::family::Claim;
use crate::host::Host;
use crate::lease::{Lease, Shortage};

/// Two tables, which round up to twice their size, and one of them while it grows.
pub(super) const MEMORY: u64 = 3 * 2 * 20 * MOST_REMEMBERED as u64;

/// What the search may leave out. The tests turn each off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prunes {
    pub kings_first: bool,
    pub earliest_only: bool,
    pub dead_waste: bool,
    pub easier_game: bool,
}

impl Prunes {
    pub const ALL: Self =
        Self { kings_first: true, earliest_only: true, dead_waste: true, easier_game: true };
}

struct DepthFirst<'a, 'host> {
    deal: &'a Deal,
    stage: &'a Stage,
    prunes: Prunes,
    lease: &'a mut Lease<'host>,
    easier: Easier,
    /// The earliest time at which each set of cards has been searched.
    earliest: FxHashMap<u64, (u8, u8)>,
    /// The steps that wait at each depth, with their scores.
    waiting: Vec<(i32, Step)>,
    /// A win's pairs, with the last first.
    line: Vec<[u8; 2]>,
    positions: u64,
    budget: u64,
    is_whole: bool,
}

/// What one stage can claim with `budget` positions, and how many it took.
pub(super) fn search(
    deal: &Deal,
    stage: &Stage,
    prunes: Prunes,
    budget: u64,
    host: &dyn Host,
) -> Result<(Claim, u64), Error> {
    Lease::new(host).retrying(|lease| {
        let (easier, earliest, waiting, line) = Default::default();
        let (positions, is_whole) = (0, true);
        let mut search = DepthFirst {
            deal,
            stage,
            prunes,
            lease,
            easier,
            earliest,
            waiting,
            line,
            positions,
            budget,
            is_whole,
        };
        let claim = match search.wins(deal.start)? {
            true => Claim::Won(deal.moves(search.line.into_iter().rev())),
            false if search.is_whole => Claim::Lost,
            false => Claim::Open,
        };
        Ok((claim, search.positions))
    })
}

impl DepthFirst<'_, '_> {
    /// Each step takes a card away, so it goes at most 28 calls deep.
    fn wins(&mut self, position: Position) -> Result<bool, Shortage> {
        let deal = self.deal;
        if deal.is_won(&position) {
            return Ok(true);
        } else if let Some(king) = deal.king_step(&position).filter(|_| self.prunes.kings_first) {
            return self.wins_after(king);
        }
        let Some(position) = self.without_dead_cards(position) else { return Ok(false) };
        if !self.is_earliest(&position)? {
            return Ok(false);
        } else if self.positions >= self.budget {
            self.is_whole = false;
            return Ok(false);
        }
        self.positions += 1;
        if self.prunes.easier_game && !self.easier.may_win(deal, &position, self.lease)? {
            return Ok(false);
        }
        let first = self.waiting.len();
        self.list_steps(&position);
        for next in first..self.waiting.len() {
            if self.wins_after(self.waiting[next].1)? {
                return Ok(true);
            }
        }
        self.waiting.truncate(first);
        Ok(false)
    }

    fn wins_after(&mut self, step: Step) -> Result<bool, Shortage> {
        let is_won = self.wins(step.to)?;
        self.line.extend(is_won.then_some(step.cards));
        Ok(is_won)
    }

    fn list_steps(&mut self, from: &Position) {
        let (deal, stage, first) = (self.deal, self.stage, self.waiting.len());
        let mut add = |step: Step| {
            let rank = deal.rank(step.cards[0]);
            let spare = excess(deal.in_deck(step.to.deck), deal.wanted_by(step.to.table));
            let of_rank = |rank: usize| (spare >> (4 * ((rank + 15) % 16))) as u32 % 16;
            let terms = [
                step.turns.into(),
                step.cards.iter().filter(|&&card| card < PLACES).count() as u32,
                step.to.free.count_ones(),
                of_rank(rank) + of_rank(13 - rank),
            ];
            self.waiting.push((stage.score(terms), step));
        };
        deal.king_step(from).into_iter().for_each(&mut add);
        deal.table_steps(from, |step| {
            add(step);
            false
        });
        deal.deck_steps(from, self.prunes.kings_first, add);
        sort_few(&mut self.waiting[first..], |(score, _)| *score);
        if let Some(beam) = stage.beam.filter(|&beam| beam < (self.waiting.len() - first) as u64) {
            self.waiting.truncate(first + beam as usize);
            self.is_whole = false;
        }
    }

    /// Whether these cards have not been searched at this time or an earlier one.
    fn is_earliest(&mut self, position: &Position) -> Result<bool, Shortage> {
        let mut key = u64::from(position.deck) << PLACES | u64::from(position.table);
        let mut time = (position.pass, position.turned);
        if !self.prunes.earliest_only {
            key |= (u64::from(time.0) << 5 | u64::from(time.1)) << 52;
        } else if self.deal.is_endless() {
            time = (0, 0);
        }
        if self.earliest.len() >= MOST_REMEMBERED {
            self.earliest.clear();
        }
        self.lease.make_room(&mut self.earliest, 1)?;
        let earliest = self.earliest.entry(key).or_insert((u8::MAX, 0));
        Ok(time < std::mem::replace(earliest, time.min(*earliest)))
    }

    /// Leaves out the cards of the waste that can never be played, or gives None if one has to be.
    fn without_dead_cards(&self, position: Position) -> Option<Position> {
        let deal = self.deal;
        if !self.prunes.dead_waste {
            return Some(position);
        }
        // No two of these can ever pair, and none can leave unless all those after it do.
        let is_last = position.pass + 1 == deal.passes;
        let settled = match deal.must_empty_deck() && !deal.stock_plays() {
            true => position.deck,
            false if is_last => position.waste(),
            false => return Some(position),
        };
        let playing_stock = if deal.stock_plays() { position.deck ^ settled } else { 0 };
        // With its twelve counts in reverse, a set of ranks becomes that of their mates.
        let stock = deal.in_deck(playing_stock).swap_bytes() >> 16;
        let stock_mates = (stock & 0x0F0F_0F0F_0F0F) << 4 | stock >> 4 & 0x0F0F_0F0F_0F0F;
        let mut unmated =
            excess(deal.in_deck(settled), deal.wanted_by(position.table) + stock_mates);
        if unmated == 0 {
            return Some(position);
        } else if deal.must_empty_deck() {
            return None;
        }
        // The waste is played from its top, so it is the lowest cards of a rank that find no mate.
        let uses_up = |&card: &u8| {
            let one = one_of(deal.rank(PLACES + card));
            unmated -= one * u64::from(unmated & (7 * one) != 0);
            unmated == 0
        };
        let dead = each(settled).find(uses_up).map_or(0, |top| (2 << top) - 1);
        Some(position.with_deck(position.deck & !dead, position.turned))
    }
}
