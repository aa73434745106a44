//! The checker's rules for single cards, as one table of what takes what.
//!
//! Nearly every solution moves only single cards, and its kinds of move come in no order, so a
//! replay with no branch on a move's kind is much faster. This one passes only what `checker.rs`
//! would. Whatever it does not pass goes to that, which also says what is wrong.

use std::hint::select_unpredictable;

use super::{Board, Open};
use crate::{Build, EmptyColumn, Move, Place, Suit};

/// Piles are numbered in sixteens: the columns, the cells, home, and no pile at all.
const CELLS: u8 = 16;
const HOME: u8 = 32;
const NO_PILE: u8 = 48;

/// What a pile shows: a card's index, plus 64 if it is in a cell; or else one of these.
const TAKES_ANY: u8 = 52;
const TAKES_KINGS: u8 = 53;
const TAKES_NONE: u8 = 54;

/// For each thing that a pile can show, a bit for each card that it takes.
const fn takes(build: Build) -> [u64; 128] {
    let (mut takes, mut base) = ([0; 128], 4);
    while base < 52 {
        // Cards go by rank, and then in the order of clubs, diamonds, hearts and spades.
        let (rank, suit) = (base / 4, base % 4);
        let suits = match build {
            Build::AlternateColours => [0b0110, 0b1001, 0b1001, 0b0110][suit],
            Build::SameSuit => 1 << suit,
            Build::AnySuit => 0b1111,
        };
        takes[base] = suits << (4 * (rank - 1));
        base += 1;
    }
    takes[TAKES_ANY as usize] = (1 << 52) - 1;
    takes[TAKES_KINGS as usize] = 0b1111 << 48;
    takes
}

#[inline(always)]
fn pile(place: Place) -> u8 {
    let (is_column, is_cell) = (matches!(place, Place::Column(_)), matches!(place, Place::Cell(_)));
    let number = if let Place::Column(number) | Place::Cell(number) = place { number } else { 0 };
    let elsewhere = select_unpredictable(matches!(place, Place::Home), HOME, NO_PILE);
    select_unpredictable(is_column | is_cell, u8::from(is_cell) * CELLS + number.min(15), elsewhere)
}

impl Open {
    /// Whether `moves` are legal moves of single cards that win, with no card taken back and no
    /// autoplay.
    pub(super) fn single_cards_win(&self, board: &Board, moves: &[Move]) -> bool {
        let takes = match self.build {
            Build::AlternateColours => &const { takes(Build::AlternateColours) },
            Build::SameSuit => &const { takes(Build::SameSuit) },
            Build::AnySuit => &const { takes(Build::AnySuit) },
        };
        let mut tops = Tops::of(board, self.empty_column);
        let next = |suit: Suit| suit.card(board.foundations[suit as usize] + 1);
        let mut next: u64 = Suit::ALL.into_iter().filter_map(next).map(|it| 1 << it.index()).sum();
        let mut is_legal = true;
        for step in moves {
            let (from, to) = (pile(step.from), pile(step.to));
            let (card, base) = (tops.shown(from) % 64, tops.shown(to));
            let welcome = select_unpredictable(to == HOME, next, takes[usize::from(base % 128)]);
            is_legal &=
                (step.count == 1) & (from < HOME) & (card < 52) & (welcome >> card & 1 == 1);
            // A card that goes home makes way for the one that is four further on.
            next ^= select_unpredictable(to == HOME, 0b10001 << card, 0);
            tops.lift(card, from);
            tops.put(card, to);
        }
        is_legal && (0..HOME).all(|pile| tops.shown(pile) % 64 >= 52)
    }
}

/// What each pile shows, and what it showed before each card came.
struct Tops {
    shown: [u8; 64],
    under: [u8; 64],
}

impl Tops {
    fn of(board: &Board, empty_column: EmptyColumn) -> Self {
        let mut tops = Self { shown: [TAKES_NONE; 64], under: [TAKES_NONE; 64] };
        for (cards, pile) in board.columns().zip(0..) {
            tops.shown[usize::from(pile)] = match empty_column {
                EmptyColumn::AnyCard => TAKES_ANY,
                EmptyColumn::KingsOnly => TAKES_KINGS,
                EmptyColumn::None => TAKES_NONE,
            };
            cards.iter().for_each(|card| tops.put(card.index(), pile));
        }
        for (tenant, pile) in board.cells.iter().zip(CELLS..) {
            tops.shown[usize::from(pile)] = TAKES_ANY;
            tenant.iter().for_each(|card| tops.put(card.index(), pile));
        }
        tops
    }

    #[inline(always)]
    fn shown(&self, pile: u8) -> u8 {
        self.shown[usize::from(pile % 64)]
    }

    #[inline(always)]
    fn lift(&mut self, card: u8, pile: u8) {
        self.shown[usize::from(pile % 64)] = self.under[usize::from(card % 64)];
    }

    #[inline(always)]
    fn put(&mut self, card: u8, pile: u8) {
        self.under[usize::from(card % 64)] = self.shown(pile);
        self.shown[usize::from(pile % 64)] = pile / CELLS * 64 + card;
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::{Card, Game, Layout, Member, NamedPiles, Referee, RuleChanges};

    fn plainly_win(rules: &Open, board: &Board, moves: &[Move]) -> bool {
        let mut board = board.clone();
        moves.iter().all(|&step| rules.play(&mut board, step).is_ok()) && board.is_won()
    }

    /// Plays ends of games at random. Now and then it forces a move that the checker refuses, and
    /// goes on as if that were legal, so that only that one move spoils the win.
    #[test]
    fn it_passes_just_the_wins_that_the_checker_does() {
        let (mut random, mut counts) = (fastrand::Rng::with_seed(1), [0; 2]);
        let builds = [Build::AlternateColours, Build::SameSuit, Build::AnySuit];
        let floors = [EmptyColumn::AnyCard, EmptyColumn::KingsOnly, EmptyColumn::None];
        for (build, empty_column, _) in iproduct!(builds, floors, 0..1_500) {
            let (build, empty_column) = (Some(build), Some(empty_column));
            let changes = RuleChanges { build, empty_column, ..RuleChanges::default() };
            let game = Game::freecell().with_rules(changes).unwrap();
            let (mut layout, lowest) = (Layout::empty(&game), random.u8(1..=12));
            let places = Vec::from_iter(layout.places());
            for card in Card::deck().into_iter().filter(|card| card.rank() <= lowest + 1) {
                let place = places[random.usize(..9)];
                let is_full = place == Place::Cell(0) && layout.top(place).is_some();
                let place = if is_full { places[0] } else { place };
                layout.put(card, if card.rank() < lowest { Place::Home } else { place });
            }
            let (rules, start) = (Open::of(&game).unwrap(), Open::board(&layout).unwrap());
            let (mut board, mut moves) = (start.clone(), Vec::new());
            while !board.is_won() && moves.len() < 40 {
                let to = if random.u8(..3) == 0 { places[random.usize(..12)] } else { Place::Home };
                let step = Move::new(places[random.usize(..12)], to);
                let is_forced = random.u8(..60) == 0;
                match board.top(step.from) {
                    Some(card) if is_forced || rules.check_move(&board, step).is_ok() => {
                        board.shift(card, step);
                        moves.push(step);
                    }
                    _ if is_forced => moves.push(step),
                    _ => {}
                }
            }
            let wins = plainly_win(rules, start, &moves);
            assert_eq!(rules.single_cards_win(start, &moves), wins, "{moves:?}\n{layout}");
            counts[usize::from(wins)] += 1;

            let odd =
                [Place::Column(8), Place::Column(17), Place::Cell(4), Place::Home, Place::Stock];
            let (index, odd) = (random.usize(..moves.len()), odd[random.usize(..odd.len())]);
            match random.u8(..3) {
                0 => moves[index].from = odd,
                1 => moves[index].to = odd,
                _ => moves[index].count = 2,
            }
            assert!(!rules.single_cards_win(start, &moves) || plainly_win(rules, start, &moves));
        }
        assert!(counts.iter().all(|&count| count > 2_000), "{counts:?} refused and passed");
    }
}
