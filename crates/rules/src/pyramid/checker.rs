//! The checker: one pair, one king or one turn at a time.
//!
//! Every `winnable` rests on this file, so it shares no legality code with the solver.

use super::{Board, Pyramid, StockTop};
use crate::{Card, CardMove, IllegalMove, Move, Place, Referee};

impl Pyramid {
    /// The uncovered cards of the pyramid, the waste's top card, and the stock's if that plays.
    pub fn free_cards(&self, board: &Board) -> impl Iterator<Item = Card> + Clone {
        let on_stock = board.stock.first().filter(|_| self.stock == StockTop::Plays);
        let tops = board.waste.last().into_iter().chain(on_stock).copied();
        board.spread.uncovered().map(|(_, card)| card).chain(tops)
    }

    /// Refuses a card that is not free, unless the rules let it go with the `mate` that covers it.
    fn check_free(&self, board: &Board, card: Card, mate: Option<Card>) -> Result<(), IllegalMove> {
        let Some(place) = board.spread.place_of(card) else {
            let is_free = self.free_cards(board).any(|free| free == card);
            return if is_free { Ok(()) } else { Err(IllegalMove::NotFree(card)) };
        };
        let mate = mate.filter(|_| self.covering_pair);
        let cover = board.spread.cards_on(place).find(|&cover| Some(cover) != mate);
        cover.map_or(Ok(()), |cover| Err(IllegalMove::Covered(card, cover)))
    }

    /// The card that a turn puts on the waste or, if it turns the waste over, takes from it.
    fn check_turn(&self, board: &Board) -> Result<Card, IllegalMove> {
        match (board.stock.first(), board.waste.last()) {
            (Some(&next), _) => Ok(next),
            (None, None) => Err(IllegalMove::NothingThere(Place::Stock)),
            (None, Some(_)) if self.passes.is_some_and(|passes| board.pass >= passes) => {
                Err(IllegalMove::NoPassLeft)
            }
            (None, Some(&top)) => Ok(top),
        }
    }
}

impl Referee for Pyramid {
    type Board = Board;
    type Key = Board;

    fn check_move(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        match (step.from, step.to) {
            _ if step == Move::TURN => self.check_turn(board),
            (Place::Card(card), Place::Home) if step.count == 1 => {
                if card.rank() != Card::KING {
                    return Err(IllegalMove::Forbidden("only a king leaves alone"));
                }
                self.check_free(board, card, None).map(|()| card)
            }
            (Place::Card(card), Place::Card(mate)) if step.count == 1 => {
                if card.rank() + mate.rank() != Card::KING {
                    return Err(IllegalMove::Forbidden("a pair's ranks must add up to 13"));
                }
                self.check_free(board, card, Some(mate))?;
                self.check_free(board, mate, Some(card)).map(|()| card)
            }
            _ => Err(IllegalMove::Forbidden("a move here is a pair such as 7H+6C, a king, or s")),
        }
    }

    fn make(&self, board: &mut Board, _: Card, step: Move) {
        if step != Move::TURN {
            for place in [step.from, step.to] {
                let Place::Card(card) = place else { continue };
                board.spread.remove(card);
                board.stock.retain(|other| *other != card);
                board.waste.retain(|other| *other != card);
            }
        } else if board.stock.is_empty() {
            std::mem::swap(&mut board.stock, &mut board.waste);
            board.pass += u16::from(self.passes.is_some());
        } else {
            board.waste.push(board.stock.remove(0));
        }
    }

    /// Each pair is listed once, with its higher card first.
    fn moves(&self, board: &Board) -> Vec<Move> {
        let covered = board
            .spread
            .cards()
            .filter(|&(place, _)| self.covering_pair && board.spread.cards_on(place).count() == 1);
        let cards: Vec<Card> = self.free_cards(board).chain(covered.map(|it| it.1)).collect();
        let mut moves = Vec::new();
        for &card in cards.iter().filter(|card| card.rank() > 6) {
            moves.extend((card.rank() == Card::KING).then(|| Move::take(card)));
            let mates = cards.iter().filter(|mate| card.rank() + mate.rank() == Card::KING);
            moves.extend(mates.map(|&mate| Move::pair(card, mate)));
        }
        moves.push(Move::TURN);
        moves.retain(|&step| self.check_move(board, step).is_ok());
        moves
    }

    fn key(&self, board: &Board) -> Board {
        board.clone()
    }

    fn board_of(&self, key: &Board) -> Board {
        key.clone()
    }

    /// The cards that are left. Then, if the passes are limited, the turns that are left.
    fn work_left(&self, board: &Board) -> u64 {
        let cards = board.spread.cards().count() + board.stock.len() + board.waste.len();
        let turns = |passes: u16| u64::from(passes - board.pass) << 8 | board.stock.len() as u64;
        (cards as u64) << 32 | self.passes.map_or(0, turns)
    }

    /// A king pairs with nothing, so it can only be in the way.
    fn safe_move(&self, board: &Board) -> Option<Move> {
        self.free_cards(board).find(|card| card.rank() == Card::KING).map(Move::take)
    }

    fn card_move(&self, board: &Board, card: Card, step: Move) -> CardMove {
        let from = match board.spread.place_of(card) {
            Some(place) => Place::Row(board.spread.coverings().line_of(place)),
            None if board.stock.contains(&card) => Place::Stock,
            None => Place::Waste,
        };
        match (step.to, from) {
            (Place::Card(mate), _) => {
                let both = Move::new(from, Place::Home).with_count(2);
                CardMove { with: Some(mate), ..CardMove::new(card, both) }
            }
            (Place::Waste, Place::Waste) => {
                let over = Move::new(from, Place::Stock).with_count(board.waste.len() as u8);
                CardMove::new(card, over)
            }
            (to, _) => CardMove::new(card, Move::new(from, to)),
        }
    }
}
