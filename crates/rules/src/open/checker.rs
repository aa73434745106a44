//! The checker: plays moves by the rules as a player would read them.
//!
//! Every `winnable` rests on this file and `singles.rs`, so they share no legality code with the solver.

#[cfg(test)]
mod tests;

use super::{Board, Open};
use crate::stacking::Stacking;
use crate::{
    Autoplay, Build, Card, Doubt, EmptyColumn, IllegalMove, Move, NamedPiles, Place, Referee, Runs,
    Suit,
};

impl Referee for Open {
    type Board = Board;
    type Key = Stacking;

    #[inline(always)]
    fn check_move(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        if step.count == 1 { self.check_card(board, step) } else { self.check_run(board, step) }
    }

    #[inline(always)]
    fn make(&self, board: &mut Board, card: Card, step: Move) {
        board.shift(card, step);
    }

    fn wins_quickly(&self, board: &Board, moves: &[Move]) -> bool {
        self.autoplay == Autoplay::None && self.single_cards_win(board, moves)
    }

    fn moves(&self, board: &Board) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in board.places().chain(Suit::ALL.map(Place::Foundation)) {
            let pairs = board.column(from).unwrap_or_default().windows(2).rev();
            let in_order = pairs.take_while(|pair| self.fits(pair[1], pair[0])).count();
            for count in 1..=in_order as u8 + 1 {
                let steps = board.places().chain([Place::Home]).map(|to| Move { from, to, count });
                moves.extend(steps.filter(|&step| self.check_move(board, step).is_ok()));
            }
        }
        moves
    }

    fn key(&self, board: &Board) -> Stacking {
        Stacking::of(board)
    }

    fn board_of(&self, key: &Stacking) -> Board {
        key.put_on(crate::Rules::empty_board(self))
    }

    /// The cards that lie on one that they do not fit, and those that are still to go home.
    fn work_left(&self, board: &Board) -> u64 {
        let pairs = board.columns.iter().flat_map(|cards| cards.windows(2));
        let misfits = pairs.filter(|pair| !self.fits(pair[1], pair[0])).count() as u64;
        let home: u8 = board.foundations.iter().sum();
        misfits + if self.take_back { 0 } else { 52 - u64::from(home) }
    }

    #[inline(always)]
    fn autoplay(&self, board: &mut Board) {
        if self.autoplay != Autoplay::None {
            while let Some((card, step)) = self.going_home(board, self.autoplay) {
                board.shift(card, step);
            }
        }
    }

    /// By the textbook rule. A card that is taken back could need one that it would send home.
    fn safe_move(&self, board: &Board) -> Option<Move> {
        let rule = if self.take_back { Autoplay::None } else { Autoplay::OppositeColour };
        self.going_home(board, rule).map(|(_, step)| step)
    }

    fn doubtful_children(&self, doubts: &[Doubt], board: &Board) -> Vec<Board> {
        super::doubts::children_of(self, doubts, board)
    }

    fn with_runs(&self, board: &Board, moves: &[Move]) -> Vec<Move> {
        self.grouped(board, moves)
    }
}

impl Open {
    /// Whether `card` may lie on `base` in a column.
    #[inline(always)]
    pub fn fits(&self, card: Card, base: Card) -> bool {
        card.rank() + 1 == base.rank()
            && match self.build {
                Build::AlternateColours => card.suit().is_red() != base.suit().is_red(),
                Build::SameSuit => card.suit() == base.suit(),
                Build::AnySuit => true,
            }
    }

    #[inline(always)]
    fn check_card(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        let Move { from, to, .. } = step;
        let held = match from {
            Place::Column(_) => board.column(from).map(|cards| cards.last().copied()),
            Place::Cell(cell) => board.cells.get(usize::from(cell)).copied(),
            _ => return self.check_take_back(board, step),
        };
        let card =
            held.ok_or(IllegalMove::NoSuchPlace(from))?.ok_or(IllegalMove::NothingThere(from))?;
        match self.check_landing(board, card, to) {
            Ok(()) => Ok(card),
            // No card can land where it lies.
            Err(_) if from == to => Err(IllegalMove::GoesNowhere(from)),
            Err(fault) => Err(fault),
        }
    }

    #[cold]
    fn check_take_back(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        let card = match step.from {
            from @ (Place::Stock | Place::Waste | Place::Row(_) | Place::Card(_)) => {
                Err(IllegalMove::NoSuchPlace(from))
            }
            _ if !self.take_back => Err(IllegalMove::FromHome),
            Place::Home => Err(IllegalMove::WhichFoundation),
            from => board.top(from).ok_or(IllegalMove::NothingThere(from)),
        }?;
        self.check_landing(board, card, step.to).map(|()| card)
    }

    fn check_run(&self, board: &Board, step: Move) -> Result<Card, IllegalMove> {
        let Move { from, to, count } = step;
        let (Place::Column(_), Place::Column(_)) = (from, to) else {
            return Err(IllegalMove::RunOffColumns);
        };
        let column = board.column(from).ok_or(IllegalMove::NoSuchPlace(from))?;
        if count == 0 || column.len() < count.into() {
            return Err(IllegalMove::TooFewCards(from, count));
        }
        if from == to {
            return Err(IllegalMove::GoesNowhere(from));
        }
        let run = &column[column.len() - usize::from(count)..];
        if let Some(pair) = run.windows(2).find(|pair| !self.fits(pair[1], pair[0])) {
            return Err(IllegalMove::NotASequence(pair[1], pair[0]));
        }
        self.check_landing(board, run[0], to)?;
        match self.longest_run(board, to) {
            room if room < count.into() => Err(IllegalMove::NoRoom { count, room }),
            _ => Ok(run[0]),
        }
    }

    fn longest_run(&self, board: &Board, to: Place) -> u32 {
        let free_cells = board.cells.iter().filter(|cell| cell.is_none()).count() as u32;
        let is_spare = |&place: &Place| place != to && board.column(place) == Some(&[]);
        match self.runs {
            Runs::Free => Card::KING.into(),
            Runs::Staged if self.empty_column != EmptyColumn::AnyCard => free_cells + 1,
            Runs::Staged | Runs::Doubling => {
                (free_cells + 1) << board.places().filter(is_spare).count()
            }
        }
    }

    #[inline(always)]
    pub(super) fn check_landing(
        &self,
        board: &Board,
        card: Card,
        to: Place,
    ) -> Result<(), IllegalMove> {
        match to {
            Place::Foundation(suit) if suit != card.suit() => Err(IllegalMove::NotNext(card)),
            Place::Home | Place::Foundation(_) => match board.foundations[card.suit() as usize] + 1
            {
                next if next == card.rank() => Ok(()),
                _ => Err(IllegalMove::NotNext(card)),
            },
            Place::Stock | Place::Waste | Place::Row(_) | Place::Card(_) => {
                Err(IllegalMove::NoSuchPlace(to))
            }
            Place::Cell(cell) => match board.cells.get(usize::from(cell)) {
                None => Err(IllegalMove::NoSuchPlace(to)),
                Some(Some(tenant)) => Err(IllegalMove::CellTaken(to, *tenant)),
                Some(None) => Ok(()),
            },
            Place::Column(_) => {
                match board.column(to).ok_or(IllegalMove::NoSuchPlace(to))?.last() {
                    Some(&base) if self.fits(card, base) => Ok(()),
                    Some(&base) => Err(IllegalMove::DoesNotFit(card, base)),
                    None => match self.empty_column {
                        EmptyColumn::AnyCard => Ok(()),
                        EmptyColumn::KingsOnly if card.rank() == Card::KING => Ok(()),
                        EmptyColumn::KingsOnly => Err(IllegalMove::NotAKing(card)),
                        EmptyColumn::None => Err(IllegalMove::ColumnClosed),
                    },
                }
            }
        }
    }

    /// The first card that `rule` sends home, and its move.
    fn going_home(&self, board: &Board, rule: Autoplay) -> Option<(Card, Move)> {
        let mut tops = board.places().filter_map(|place| Some((board.top(place)?, place)));
        let (card, from) =
            tops.find(|&(card, _)| rule.sends(card, self.build, board.foundations))?;
        Some((card, Move::new(from, Place::Home)))
    }
}
