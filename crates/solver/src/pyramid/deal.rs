//! A position as two sets of cards and a time, and the steps from it.

use dealvet_rules::pyramid::{Board, Pyramid, ROWS, STOCK, StockTop, Win};
use dealvet_rules::{Card, Move, NamedPiles, Referee};

/// The places of the pyramid are numbered from 0, and the cards of the deck follow.
pub(super) const PLACES: u8 = 28;
/// With a pass for each card of the deck, a limit never binds.
const ENDLESS: u8 = STOCK as u8 + 1;
const KING: usize = Card::KING as usize;

/// What no move changes. The *deck* is the waste from its bottom and then the stock.
pub(super) struct Deal {
    rules: Pyramid,
    board: Board,
    pub start: Position,
    /// How many passes there are, counting the start's as the first.
    pub passes: u8,
    cards: [Card; 52],
    ranks: [u8; 64],
    /// The places of each rank, and its cards in the deck.
    pub table_of: [u32; 14],
    pub deck_of: [u32; 14],
    /// The places that each lies directly on.
    under: [u32; 32],
    /// For each four cards of a set of the deck's, their ranks; and of the table's, their mates'.
    deck_counts: [[Counts; 16]; 6],
    mate_counts: [[Counts; 16]; 7],
}

/// How many cards there are of each rank but kings, in four bits for each.
pub(super) type Counts = u64;
const TOP_BITS: Counts = 0x8888_8888_8888;

pub(super) fn one_of(rank: usize) -> Counts {
    if (1..KING).contains(&rank) { 1 << (4 * (rank - 1)) } else { 0 }
}

/// For each rank, how many more `counts` has than `others`, or 0.
#[inline]
pub(super) fn excess(counts: Counts, others: Counts) -> Counts {
    let differences = (counts | TOP_BITS) - others;
    let are_positive = differences & TOP_BITS;
    differences & (are_positive - (are_positive >> 3))
}

fn count_tables<const N: usize>(one: impl Fn(usize) -> Counts) -> [[Counts; 16]; N] {
    let of = |first, set| each(set as u32).map(|card| one(first + usize::from(card))).sum();
    std::array::from_fn(|four| std::array::from_fn(|set| of(4 * four, set)))
}

#[inline]
fn counted(tables: &[[Counts; 16]], set: u32) -> Counts {
    tables.iter().enumerate().map(|(four, table)| table[(set >> (4 * four)) as usize % 16]).sum()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub table: u32,
    /// Those of the table's cards that are uncovered.
    pub free: u32,
    pub deck: u32,
    /// From 0 for the start's.
    pub pass: u8,
    /// The deck's cards below this number are in the waste. The one just below is its top.
    pub turned: u8,
}

/// Some turns and then a pair, by the numbers of its cards. A king is paired with itself.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub cards: [u8; 2],
    /// How many turns bring the first of them to the top of the waste.
    pub turns: u8,
    pub to: Position,
}

pub(super) fn each(mut set: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let card = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(card)
    })
}

impl Position {
    pub fn waste(&self) -> u32 {
        self.deck & ((1 << self.turned) - 1)
    }

    /// The same, with `turned` as low as it can be, so that one waste has one number.
    #[inline]
    pub fn with_deck(self, deck: u32, turned: u8) -> Self {
        let waste = deck & ((1 << turned) - 1);
        Self { deck, turned: (u32::BITS - waste.leading_zeros()) as u8, ..self }
    }
}

impl Deal {
    pub fn new(rules: &Pyramid, board: &Board) -> Self {
        let [waste, stock] = [board.waste(), board.stock()].map(Option::unwrap_or_default);
        let (mut cards, mut ranks) = (Card::deck(), [0; 64]);
        let (mut table_of, mut deck_of, mut under) = ([0; 14], [0; 14], [0; 32]);
        for (place, card) in board.spread().cards() {
            (cards[place], ranks[place]) = (card, card.rank());
            table_of[usize::from(card.rank())] |= 1 << place;
            each(ROWS.over[place] as u32).for_each(|over| under[usize::from(over)] |= 1 << place);
        }
        for (number, &card) in waste.iter().chain(stock).enumerate() {
            let at = usize::from(PLACES) + number;
            (cards[at], ranks[at]) = (card, card.rank());
            deck_of[usize::from(card.rank())] |= 1 << number;
        }
        let start = Position {
            table: board.spread().present() as u32,
            free: board.spread().uncovered().map(|(place, _)| 1 << place).sum(),
            deck: deck_of.iter().sum(),
            pass: 0,
            turned: waste.len() as u8,
        };
        let left = rules.passes.zip(board.pass()).map(|(passes, pass)| passes - pass + 1);
        let passes = left.unwrap_or(u16::MAX).min(ENDLESS.into()) as u8;
        let deck_counts = count_tables(|card| one_of(ranks[usize::from(PLACES) + card].into()));
        let mate_counts = count_tables(|place| one_of(KING - usize::from(ranks[place])));
        let (rules, board) = (*rules, board.clone());
        Self {
            rules,
            board,
            start,
            passes,
            cards,
            ranks,
            table_of,
            deck_of,
            under,
            deck_counts,
            mate_counts,
        }
    }

    /// The ranks of some of the deck's cards.
    #[inline]
    pub fn in_deck(&self, cards: u32) -> Counts {
        counted(&self.deck_counts, cards)
    }

    /// The ranks that would pair with the cards of a table.
    #[inline]
    pub fn wanted_by(&self, table: u32) -> Counts {
        counted(&self.mate_counts, table)
    }

    pub fn is_endless(&self) -> bool {
        self.passes == ENDLESS
    }

    pub fn must_empty_deck(&self) -> bool {
        self.rules.win == Win::All
    }

    pub fn stock_plays(&self) -> bool {
        self.rules.stock == StockTop::Plays
    }

    pub fn is_won(&self, position: &Position) -> bool {
        position.table == 0 && (position.deck == 0 || !self.must_empty_deck())
    }

    #[inline]
    pub fn rank(&self, card: u8) -> usize {
        usize::from(self.ranks[usize::from(card) % 64])
    }

    /// The table and its free cards, once the free card in `place` has gone.
    #[inline]
    pub fn without(&self, position: Position, place: u8) -> Position {
        let table = position.table ^ 1 << place;
        let under = each(self.under[usize::from(place) % 32]);
        let freed = under.filter(|&under| ROWS.over[usize::from(under)] as u32 & table == 0);
        Position {
            table,
            free: freed.fold(position.free & table, |set, it| set | 1 << it),
            ..position
        }
    }

    /// The step that takes a free king from the table, if there is one.
    #[inline]
    pub fn king_step(&self, from: &Position) -> Option<Step> {
        let king = each(from.free & self.table_of[KING]).next()?;
        Some(Step { cards: [king; 2], turns: 0, to: self.without(*from, king) })
    }

    /// Offers each pair of the table's own cards, until `take` says that it has enough.
    #[inline]
    pub fn table_steps(&self, from: &Position, mut take: impl FnMut(Step) -> bool) -> bool {
        each(from.free).any(|first| {
            let (rest, later) = (self.without(*from, first), from.free >> first << first);
            let mates =
                if self.rules.covering_pair { later | rest.free & !from.free } else { later };
            each(mates & self.table_of[KING - self.rank(first)]).any(|second| {
                take(Step { cards: [first, second], turns: 0, to: self.without(rest, second) })
            })
        })
    }

    /// Offers each pair or king that has a card of the deck, at its first time on the waste. If
    /// `stops_at_king`, no step turns a king and leaves it.
    #[inline]
    pub fn deck_steps(&self, from: &Position, stops_at_king: bool, mut take: impl FnMut(Step)) {
        let behind = from.waste() & !(1 << from.turned >> 1);
        let has_next = from.pass + 1 < self.passes;
        let this_pass = each(from.deck ^ behind).map(|card| (card, from.pass));
        let next_pass = each(if has_next { behind } else { 0 }).map(|card| (card, from.pass + 1));
        for ((card, pass), earlier) in this_pass.chain(next_pass).zip(0..) {
            let turns = earlier + u8::from(from.turned == 0) + (pass - from.pass);
            let pass = if self.is_endless() { 0 } else { pass };
            let (number, deck) = (PLACES + card, from.deck ^ 1 << card);
            let to = Position { pass, ..from.with_deck(deck, card) };
            let wanted = KING - self.rank(number);
            if wanted == 0 {
                take(Step { cards: [number; 2], turns, to });
                if stops_at_king {
                    return;
                }
                continue;
            }
            for place in each(from.free & self.table_of[wanted]) {
                take(Step { cards: [number, place], turns, to: self.without(to, place) });
            }
            let on_stock = each(deck >> card << card).next().filter(|_| self.stock_plays());
            if let Some(mate) = on_stock.filter(|&mate| self.deck_of[wanted] >> mate & 1 == 1) {
                let to = Position { deck: deck ^ 1 << mate, ..to };
                take(Step { cards: [number, PLACES + mate], turns, to });
            }
        }
    }

    /// A player's moves for these pairs. Each is made as soon as turning allows it.
    pub fn moves(&self, pairs: impl Iterator<Item = [u8; 2]>) -> Vec<Move> {
        let (mut board, mut moves) = (self.board.clone(), Vec::new());
        for pair in pairs {
            let [first, second] = pair.map(|card| self.cards[usize::from(card)]);
            let (higher, lower) = (first.max(second), first.min(second));
            let step = if first == second { Move::take(first) } else { Move::pair(higher, lower) };
            // If the search were wrong, the replay would say so.
            for _ in 0..=STOCK + 1 {
                if self.rules.play(&mut board, step).is_ok() {
                    break;
                }
                _ = self.rules.play(&mut board, Move::TURN);
                moves.push(Move::TURN);
            }
            moves.push(step);
        }
        moves
    }
}
