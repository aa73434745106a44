//! A deal as tables to look up, played forwards from its start or backwards from its win.
//!
//! A *chain* is a card of the stock and the cards that are then played in a row. Forwards, a chain
//! takes its turns as it starts. Backwards it takes them as it ends, from the bottom of the stock.

use dealvet_rules::golf::{Board, First, Golf, Ranks};
use dealvet_rules::spread::MOST_PLACES;
use dealvet_rules::{Card, NamedPiles, Place};

use super::Stage;

/// More turns than any stock has.
pub(super) const NEVER: u8 = 31;
/// Of a table's counts, the one that is always [`NEVER`].
const NO_RANK: u8 = 14;
/// The one for a chain that has ended, whatever its last rank.
pub(super) const FEWEST: usize = 15;

/// For a number of turns and a rank, another number of turns.
type Turns = [[u8; 16]; NEVER as usize + 1];

/// The cards that have yet to be played, with a bit for each place.
#[derive(Clone, Copy)]
pub(super) struct Remainder {
    pub cards: u64,
    pub uncovered: u64,
    /// For each rank, the fewest turns that get here with that rank played last.
    pub turns: [u8; 16],
}

pub(super) struct Course {
    pub start: Remainder,
    ranks: [u8; MOST_PLACES],
    /// The places that must be played before each, and those that wait for it.
    before: [u64; MOST_PLACES],
    after: [u64; MOST_PLACES],
    /// The ranks that each rank may follow in a chain.
    links: [[u8; 2]; 16],
    /// The turns once a chain has started with a rank, and once one has ended with it.
    starting: Turns,
    ending: Turns,
    of_rank: [u64; 14],
}

pub(super) fn each(mut places: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (places != 0).then(|| places.trailing_zeros() as usize)?;
        places &= places - 1;
        Some(place)
    })
}

/// The ranks that take each rank or, if not `is_forwards`, that each rank takes.
fn links(ranks: Ranks, is_forwards: bool) -> [[u8; 2]; 16] {
    let mut links: [[u8; 2]; 16] = std::array::from_fn(|it| [it.max(1) as u8 - 1, it as u8 + 1]);
    [links[1][0], links[13][1]] = if ranks == Ranks::Wrap { [13, 1] } else { [NO_RANK; 2] };
    match (ranks, is_forwards) {
        (Ranks::DeadKing, true) => links[12][1] = NO_RANK,
        (Ranks::DeadKing, false) => links[13][0] = NO_RANK,
        _ => {}
    }
    links
}

/// After so many of `cards`, how many have been turned when one next takes each rank.
fn next_takers(ranks: Ranks, cards: &[Card]) -> Turns {
    let (mut next, taken) = ([[NEVER; 16]; NEVER as usize + 1], links(ranks, false));
    for (before, card) in cards.iter().enumerate().rev() {
        next[before] = next[before + 1];
        for rank in taken[usize::from(card.rank())] {
            next[before][usize::from(rank)] = before as u8 + 1;
        }
    }
    next
}

/// No more turns, so long as there have been fewer than `limit`.
fn unchanged(limit: usize) -> Turns {
    std::array::from_fn(|turns| [if turns < limit { turns as u8 } else { NEVER }; 16])
}

impl Course {
    /// Play from the board, with only these cards of its stock.
    pub fn forwards(rules: &Golf, board: &Board, stock: &[Card]) -> Self {
        let mut course = Self::new(rules, board, true);
        (course.starting, course.ending) =
            (next_takers(rules.ranks, stock), unchanged(NEVER.into()));
        match board.top(Place::Waste).map(Card::rank) {
            None if rules.first == First::Free => course.start.turns[..NO_RANK.into()].fill(0),
            top => course.start.turns[usize::from(top.unwrap_or(0))] = 0,
        }
        course
    }

    /// Play undone from the win, where every chain starts with one of these cards of the stock.
    pub fn backwards(rules: &Golf, board: &Board, stock: &[Card]) -> Self {
        let ending = next_takers(rules.ranks, &Vec::from_iter(stock.iter().rev().copied()));
        Self { starting: unchanged(stock.len()), ending, ..Self::new(rules, board, false) }
    }

    fn new(rules: &Golf, board: &Board, is_forwards: bool) -> Self {
        let (spread, mut ranks, mut of_rank) = (board.spread(), [0; MOST_PLACES], [0; 14]);
        let (over, mut under) = (spread.coverings().over, [0; MOST_PLACES]);
        for (place, card) in spread.cards() {
            ranks[place] = card.rank();
            of_rank[usize::from(card.rank())] |= 1 << place;
            each(over[place]).for_each(|above| under[above] |= 1 << place);
        }
        let (before, after) = if is_forwards { (over, under) } else { (under, over) };
        let cards = spread.present();
        let uncovered = each(cards).filter(|&it| before[it] & cards == 0).map(|it| 1 << it).sum();
        let mut start = Remainder { cards, uncovered, turns: [NEVER; 16] };
        start.turns[FEWEST] = 0;
        let (links, never) = (links(rules.ranks, is_forwards), unchanged(0));
        Self { start, ranks, before, after, links, starting: never, ending: never, of_rank }
    }

    #[inline]
    pub fn rank(&self, place: usize) -> usize {
        usize::from(self.ranks[place]) % 16
    }

    #[inline]
    pub fn ending(&self, turns: u8, rank: usize) -> u8 {
        self.ending[usize::from(turns & NEVER)][rank]
    }

    /// The fewest turns with which the card in `place` can be played next, and the rank that it
    /// follows if it does not start a chain.
    #[inline]
    pub fn cost(&self, table: &Remainder, place: usize) -> (u8, Option<usize>) {
        let rank = self.rank(place);
        let [lower, higher] = self.links[rank].map(|link| usize::from(link) % 16);
        let link = if table.turns[lower] <= table.turns[higher] { lower } else { higher };
        let starting = self.starting[usize::from(table.turns[FEWEST] & NEVER)][rank];
        (table.turns[link].min(starting), (table.turns[link] <= starting).then_some(link))
    }

    /// The table once the card in `place` has been played, with no way there yet.
    #[inline]
    pub fn without(&self, table: &Remainder, place: usize) -> Remainder {
        let cards = table.cards ^ 1 << place;
        let freed = each(self.after[place] & cards).filter(|&it| self.before[it] & cards == 0);
        let uncovered = freed.fold(table.uncovered & cards, |set, it| set | 1 << it);
        Remainder { cards, uncovered, turns: [NEVER; 16] }
    }

    pub fn score(&self, stage: &Stage, table: &Remainder) -> i32 {
        let (fewest, left) =
            (table.turns[FEWEST], |places: u64| (places & table.cards).count_ones());
        let ready = each(table.uncovered).filter(|&place| self.cost(table, place).0 == fewest);
        stage.score([
            fewest.into(),
            table.uncovered.count_ones(),
            ready.count() as u32,
            self.of_rank.iter().map(|&places| left(places).pow(2)).sum(),
            left(self.of_rank[1] | self.of_rank[13]),
        ])
    }
}
