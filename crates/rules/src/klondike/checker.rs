//! The checker: piles, face-down cards, and one turn of the stock at a time.
//!
//! Every `winnable` rests on this file, so it shares no legality code with the solver.

use super::{Board, Klondike, Talon};
use crate::stacking::Stacking;
use crate::{Autoplay, Build, Card, CardMove, IllegalMove, Move, NamedPiles, Place, Referee, Suit};

/// Whether `card` may lie on `base` in a column.
#[inline]
pub fn fits(card: Card, base: Card) -> bool {
    card.rank() + 1 == base.rank() && card.suit().is_red() != base.suit().is_red()
}

/// It has no safe move, because taking even an ace from the waste changes which cards turn up later.
impl Referee for Klondike {
    type Board = Board;
    /// With the pass.
    type Key = (Stacking, u16);

    fn check_move(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        if step == Move::TURN {
            return self.check_turn(&board.talon);
        }
        let card = self.check_lifting(board, step)?;
        check_landing(board, card, step.to).map(|()| card)
    }

    fn make(&self, board: &mut Board, card: Card, step: Move) {
        if step == Move::TURN {
            return self.turn(&mut board.talon);
        }
        let mut run = arrayvec::ArrayVec::<Card, 13>::from_iter([card]);
        match step.from {
            Place::Column(column) => {
                let cards = &mut board.columns[usize::from(column)];
                run = cards.drain(cards.len() - usize::from(step.count)..).collect();
                // An uncovered card turns up by itself.
                let hidden = &mut board.talon.hidden[usize::from(column)];
                *hidden = (cards.len() as u8).saturating_sub(1).min(*hidden);
            }
            Place::Waste => drop(board.talon.waste.pop()),
            _ => board.foundations[card.suit() as usize] -= 1,
        }
        match step.to {
            Place::Column(column) => board.columns[usize::from(column)].extend(run),
            _ => board.foundations[card.suit() as usize] += 1,
        }
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in board.places().chain([Place::Waste]).chain(Suit::ALL.map(Place::Foundation)) {
            for count in 1..=board.face_up(from).map_or(1, <[Card]>::len) as u8 {
                let steps = board.places().chain([Place::Home]).map(|to| Move { from, to, count });
                moves.extend(steps.filter(|&step| self.check_move(board, step).is_ok()));
            }
        }
        moves.extend(self.check_turn(&board.talon).map(|_| Move::TURN));
        moves
    }

    fn key(&self, board: &Board) -> Self::Key {
        (Stacking::of(board), board.talon.pass)
    }

    fn board_of(&self, (stacking, pass): &Self::Key) -> Board {
        let mut board = stacking.put_on(Board::default());
        let hidden = |cards: &[Card]| cards.iter().filter(|&&it| stacking.is_face_down(it)).count();
        board.talon.hidden = board.columns.each_ref().map(|cards| hidden(cards) as u8);
        (board.talon.pass, board.talon.is_stock_seen) = (*pass, *pass > 1);
        board
    }

    /// The cards that are out of reach, and those that are still to go home. Then, if the passes
    /// are limited, the turns that are left.
    fn work_left(&self, Board { talon, foundations, .. }: &Board) -> u64 {
        let out_of_reach = talon.hidden.iter().sum::<u8>() + talon.cards().count() as u8;
        let away = if self.take_back { 0 } else { 52 - foundations.iter().sum::<u8>() };
        let turns = |passes: u16| u64::from(passes - talon.pass) << 8 | talon.stock.len() as u64;
        u64::from(out_of_reach + away) << 32 | self.passes.map_or(0, turns)
    }

    fn autoplay(&self, board: &mut Board) {
        loop {
            while let Some((card, from)) = going_home(board, self.autoplay) {
                self.make(board, card, Move::new(from, Place::Home));
            }
            if !self.auto_turn || !board.talon.waste.is_empty() || board.talon.stock.is_empty() {
                return;
            }
            self.turn(&mut board.talon);
        }
    }

    fn card_move(&self, board: &Board, card: Card, step: Move) -> CardMove {
        let (stock, waste) = (board.talon.stock.len() as u8, board.talon.waste.len() as u8);
        let made = match stock {
            _ if step != Move::TURN => step,
            0 => Move::new(Place::Waste, Place::Stock).with_count(waste),
            _ => step.with_count(stock.min(self.draw)),
        };
        CardMove::new(card, made)
    }
}

/// The first card that `rule` sends home, and where it is.
fn going_home(board: &Board, rule: Autoplay) -> Option<(Card, Place)> {
    if rule == Autoplay::None {
        return None;
    }
    let places = board.places().chain([Place::Waste]);
    let mut tops = places.filter_map(|place| Some((board.top(place)?, place)));
    tops.find(|&(card, _)| rule.sends(card, Build::AlternateColours, board.foundations))
}

impl Klondike {
    /// The card that a turn shows or, if it turns the waste over, hides.
    fn check_turn(&self, talon: &Talon) -> Result<Card, IllegalMove> {
        match (talon.stock.iter().take(self.draw.into()).next_back(), talon.waste.last()) {
            (Some(&shown), _) => Ok(shown),
            (None, None) => Err(IllegalMove::NothingThere(Place::Stock)),
            (None, Some(_)) if self.passes.is_some_and(|passes| talon.pass >= passes) => {
                Err(IllegalMove::NoPassLeft)
            }
            (None, Some(&top)) => Ok(top),
        }
    }

    fn turn(&self, talon: &mut Talon) {
        if talon.stock.is_empty() {
            std::mem::swap(&mut talon.stock, &mut talon.waste);
            talon.pass += u16::from(self.passes.is_some());
            talon.is_stock_seen = true;
        } else {
            let packet = talon.stock.len().min(self.draw.into());
            talon.waste.extend(talon.stock.drain(..packet));
        }
    }

    /// The card that `step` picks up: of a run, the highest. Face-up cards always lie in sequence.
    fn check_lifting(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        let Move { from, to, count } = step;
        let nothing = IllegalMove::NothingThere(from);
        match from {
            Place::Column(_) if from == to => Err(IllegalMove::GoesNowhere(from)),
            _ if count != 1 && from.column().and(to.column()).is_none() => {
                Err(IllegalMove::RunOffColumns)
            }
            Place::Column(_) => match board.face_up(from).ok_or(IllegalMove::NoSuchPlace(from))? {
                [] => Err(nothing),
                cards if (1..=cards.len()).contains(&count.into()) => {
                    Ok(cards[cards.len() - usize::from(count)])
                }
                _ => Err(IllegalMove::TooFewFaceUp(from, count)),
            },
            Place::Cell(_) | Place::Row(_) | Place::Card(_) => Err(IllegalMove::NoSuchPlace(from)),
            Place::Stock => Err(IllegalMove::OnlyTurned),
            Place::Home | Place::Foundation(_) if !self.take_back => Err(IllegalMove::FromHome),
            Place::Home => Err(IllegalMove::WhichFoundation),
            Place::Waste | Place::Foundation(_) => board.top(from).ok_or(nothing),
        }
    }
}

fn check_landing(board: &Board, card: Card, to: Place) -> Result<(), IllegalMove> {
    match to {
        Place::Home if board.foundations[card.suit() as usize] + 1 == card.rank() => Ok(()),
        Place::Home | Place::Foundation(_) => Err(IllegalMove::NotNext(card)),
        Place::Stock | Place::Waste => Err(IllegalMove::OnlyTurned),
        to => match board.column(to).ok_or(IllegalMove::NoSuchPlace(to))?.last() {
            Some(&base) if fits(card, base) => Ok(()),
            Some(&base) => Err(IllegalMove::DoesNotFit(card, base)),
            None if card.rank() == Card::KING => Ok(()),
            None => Err(IllegalMove::NotAKing(card)),
        },
    }
}
