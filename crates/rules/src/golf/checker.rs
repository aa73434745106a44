//! The checker: one card to the waste, or one turn of the stock, at a time.
//!
//! Every `winnable` rests on this file, so it shares no legality code with the solver.

use super::{Board, First, Golf, Ranks};
use crate::{Card, CardMove, IllegalMove, Move, Place, Referee};

impl Golf {
    /// Whether `card` may be played on `top`.
    pub fn fits(&self, card: Card, top: Card) -> bool {
        let apart = card.rank().abs_diff(top.rank());
        match self.ranks {
            Ranks::Plain => apart == 1,
            Ranks::Wrap => apart == 1 || apart == Card::KING - 1,
            Ranks::DeadKing => apart == 1 && top.rank() != Card::KING,
        }
    }
}

impl Referee for Golf {
    type Board = Board;
    /// With only the top card of its waste.
    type Key = Board;

    fn check_move(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        let card = match step.from {
            _ if step == Move::TURN => {
                return board.stock.first().copied().ok_or(IllegalMove::NoPassLeft);
            }
            Place::Card(card) if step == Move::take(card) => card,
            _ => return Err(IllegalMove::Forbidden("a move here is one card, such as 7H, or s")),
        };
        let place = board.spread.place_of(card).ok_or(IllegalMove::NotFree(card))?;
        if let Some(cover) = board.spread.cards_on(place).next() {
            return Err(IllegalMove::Covered(card, cover));
        }
        match board.waste.last() {
            Some(&top) if self.fits(card, top) => Ok(card),
            Some(&top) => Err(IllegalMove::DoesNotFit(card, top)),
            None if self.first == First::Free => Ok(card),
            None => Err(IllegalMove::NothingThere(Place::Waste)),
        }
    }

    fn make(&self, board: &mut Board, card: Card, step: Move) {
        if step == Move::TURN {
            board.stock.remove(0);
        } else {
            board.spread.remove(card);
        }
        board.waste.push(card);
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        let steps = board.spread.uncovered().map(|(_, card)| Move::take(card)).chain([Move::TURN]);
        steps.filter(|&step| self.check_move(board, step).is_ok()).collect()
    }

    fn key(&self, board: &Board) -> Board {
        let mut key = board.clone();
        key.waste = board.waste.last().copied().into_iter().collect();
        key
    }

    fn board_of(&self, key: &Board) -> Board {
        key.clone()
    }

    fn work_left(&self, board: &Board) -> u64 {
        u64::from(board.spread.present().count_ones()) + board.stock.len() as u64
    }

    fn card_move(&self, board: &Board, card: Card, step: Move) -> CardMove {
        let line = |place| Place::Row(board.spread.coverings().line_of(place));
        let from = board.spread.place_of(card).map_or(step.from, line);
        CardMove::new(card, Move::new(from, Place::Waste))
    }
}
