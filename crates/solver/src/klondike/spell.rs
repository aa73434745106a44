//! Turns the search's steps into a player's moves, with the turns and the moves between twins.

use dealvet_rules::klondike::{Board, Klondike, STOCK};
use dealvet_rules::{Card, Move, NamedPiles, Place, Referee};

use super::cards::card_of;
use super::position::Step;

/// The moves that make `steps`, and whether they win. They stop where autoplay gets in the way.
pub(super) fn spell(rules: &Klondike, start: &Board, steps: &[Step]) -> (Vec<Move>, bool) {
    let mut player = Player { rules, board: start.clone(), moves: Vec::new() };
    rules.autoplay(&mut player.board);
    steps.iter().try_for_each(|&step| match step {
        _ if player.board.is_won() => None,
        Step::Home(card) => player.send_home(card_of(card)),
        // The card or its parent may have gone home unasked.
        Step::Lay(card) => player.lay(card_of(card)).or_else(|| player.send_home(card_of(card))),
        Step::Turn => player.make(Move::TURN),
    });
    (player.moves, player.board.is_won())
}

struct Player<'a> {
    rules: &'a Klondike,
    board: Board,
    moves: Vec<Move>,
}

impl Player<'_> {
    fn make(&mut self, step: Move) -> Option<()> {
        let card = self.rules.check_move(&self.board, step).ok()?;
        self.rules.play(&mut self.board, step).ok()?;
        // Autoplay may send a card that is taken back straight home again.
        let is_undone = matches!(step.from, Place::Foundation(_)) && self.is_home(card);
        self.moves.extend((!is_undone).then_some(step));
        Some(())
    }

    fn is_home(&self, card: Card) -> bool {
        card.rank() <= self.board.foundations()[card.suit() as usize]
    }

    /// Turns the stock if need be, and gives the move that would take `card` and its run home.
    fn reach(&mut self, card: Card) -> Option<Move> {
        let homeward = |from| Move::new(from, Place::Home);
        for from in self.board.places() {
            if let Some(covers) = self.board.face_up(from)?.iter().rev().position(|&it| it == card)
            {
                return Some(homeward(from).with_count(covers as u8 + 1));
            }
        }
        for _ in 0..=2 * STOCK {
            let mut piles = [Place::Waste, Place::Foundation(card.suit())].into_iter();
            if let Some(from) = piles.find(|&from| self.board.top(from) == Some(card)) {
                return Some(homeward(from));
            }
            self.board.talon().cards().find(|&it| it == card)?;
            self.make(Move::TURN)?;
        }
        None
    }

    fn put_down(&mut self, from: Place, count: u8) -> Option<()> {
        self.board.places().find_map(|to| self.make(Move::new(from, to).with_count(count)))
    }

    fn lay(&mut self, card: Card) -> Option<()> {
        let Move { from, count, .. } = self.reach(card)?;
        self.put_down(from, count)
    }

    fn send_home(&mut self, card: Card) -> Option<()> {
        while !self.is_home(card) {
            match self.reach(card)? {
                _ if self.is_home(card) => {}
                step @ Move { count: 1, .. } => self.make(step)?,
                Move { from, count, .. } => self.put_down(from, count - 1)?,
            }
        }
        Some(())
    }
}
