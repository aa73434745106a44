//! The checker: one run between columns, or one deal from the stock, at a time.
//!
//! Every `winnable` rests on this file, so it shares no legality code with the solver.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::{Board, COLUMNS, Spider};
use crate::{Card, CardMove, IllegalMove, Move, NamedPiles, Place, Referee, sort_few};

/// Whether `card` may be put on `base`.
fn fits(card: Card, base: Card) -> bool {
    card.rank() + 1 == base.rank()
}

/// Whether the two move together, once `card` lies on `base`.
fn continues(card: Card, base: Card) -> bool {
    fits(card, base) && card.suit() == base.suit()
}

pub(super) fn is_whole_suit(cards: &[Card]) -> bool {
    cards.len() == usize::from(Card::KING) && cards.windows(2).all(|it| continues(it[1], it[0]))
}

impl Board {
    fn check_deal(&self) -> Result<Card, IllegalMove> {
        let &next = self.stock.first().ok_or(IllegalMove::NothingThere(Place::Stock))?;
        if self.columns.iter().any(Vec::is_empty) {
            return Err(IllegalMove::Forbidden("the stock does not deal while a column is empty"));
        }
        Ok(next)
    }

    fn check_run(&self, Move { from, to, count }: Move) -> Result<Card, IllegalMove> {
        let missing = |place| match place {
            Place::Stock => IllegalMove::Forbidden("the stock only deals to all ten columns, by s"),
            Place::Home => IllegalMove::Forbidden("a finished suit leaves the table by itself"),
            other => IllegalMove::NoSuchPlace(other),
        };
        let face_up = self.face_up(from).ok_or_else(|| missing(from))?;
        let base = self.column(to).ok_or_else(|| missing(to))?.last();
        if from == to {
            return Err(IllegalMove::GoesNowhere(from));
        } else if face_up.is_empty() {
            return Err(IllegalMove::NothingThere(from));
        } else if !(1..=face_up.len()).contains(&count.into()) {
            return Err(IllegalMove::TooFewFaceUp(from, count));
        }
        let run = &face_up[face_up.len() - usize::from(count)..];
        if let Some(pair) = run.windows(2).find(|pair| !continues(pair[1], pair[0])) {
            return Err(match fits(pair[1], pair[0]) {
                true => IllegalMove::Forbidden("cards move together only if they are of one suit"),
                false => IllegalMove::NotASequence(pair[1], pair[0]),
            });
        }
        match base {
            Some(&base) if !fits(run[0], base) => Err(IllegalMove::DoesNotFit(run[0], base)),
            _ => Ok(run[0]),
        }
    }

    /// Takes away a finished suit, and turns up the card that is then on top.
    fn settle(&mut self, column: usize) {
        let (cards, hidden) = (&mut self.columns[column], &mut self.hidden[column]);
        let king = cards.len().saturating_sub(Card::KING.into()).max((*hidden).into());
        if is_whole_suit(&cards[king..]) {
            cards.truncate(king);
        }
        *hidden = (*hidden).min(cards.len().saturating_sub(1) as u8);
    }
}

impl Referee for Spider {
    type Board = Board;
    /// For each column, how many cards are face down, how many it has, and those cards; and then
    /// the stock. The order of the columns matters only while there is a stock.
    type Key = Arc<[u8]>;

    fn check_move(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        if step == Move::TURN { board.check_deal() } else { board.check_run(step) }
    }

    fn make(&self, board: &mut Board, _: Card, step: Move) {
        if let (Place::Column(from), Place::Column(to)) = (step.from, step.to) {
            let columns = [from, to].map(usize::from);
            let [source, target] = board.columns.get_disjoint_mut(columns).expect("it was checked");
            target.extend(source.drain(source.len() - usize::from(step.count)..));
            columns.into_iter().for_each(|column| board.settle(column));
        } else {
            for column in 0..COLUMNS {
                board.columns[column].push(board.stock.remove(0));
                board.settle(column);
            }
        }
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in board.places() {
            let pairs = board.face_up(from).unwrap_or_default().windows(2).rev();
            let longest = 1 + pairs.take_while(|pair| continues(pair[1], pair[0])).count() as u8;
            let steps = iproduct!(1..=longest, board.places());
            moves.extend(steps.map(|(count, to)| Move::new(from, to).with_count(count)));
        }
        moves.push(Move::TURN);
        moves.retain(|&step| self.check_move(board, step).is_ok());
        moves
    }

    fn key(&self, board: &Board) -> Arc<[u8]> {
        let mut columns = board.columns.iter().zip(board.hidden).collect_vec();
        if board.stock.is_empty() {
            sort_few(&mut columns, |&column| column);
        }
        let mut key = Vec::with_capacity(128);
        for (cards, hidden) in columns {
            key.extend([hidden, cards.len() as u8]);
            key.extend(cards.iter().map(|card| card.index()));
        }
        key.extend(board.stock.iter().map(|card| card.index()));
        key.into()
    }

    fn board_of(&self, key: &Arc<[u8]>) -> Board {
        let deck = Card::deck();
        let cards = |bytes: &[u8]| bytes.iter().map(|&index| deck[usize::from(index)]).collect();
        let (mut board, mut rest) = (Board::default(), &key[..]);
        for column in 0..COLUMNS {
            let (own, others) = rest[2..].split_at(rest[1].into());
            (board.hidden[column], board.columns[column], rest) = (rest[0], cards(own), others);
        }
        Board { stock: cards(rest), ..board }
    }

    /// It counts the cards, and those that lie on one that is face down or does not take them. A
    /// move lowers it just when no move could undo that one.
    fn work_left(&self, board: &Board) -> u64 {
        let face_up = board.places().filter_map(|place| board.face_up(place));
        let gaps = face_up.flat_map(|it| it.windows(2)).filter(|it| !fits(it[1], it[0])).count();
        let [unseen, cards] = board.cards_to_go();
        (cards + unseen + gaps + board.stock.len()) as u64
    }

    /// A deal goes to `t`, the whole tableau.
    fn card_move(&self, _: &Board, card: Card, step: Move) -> CardMove {
        let named = CardMove::new(card, step);
        if step == Move::TURN { CardMove { to: 't', count: COLUMNS as u8, ..named } } else { named }
    }
}
