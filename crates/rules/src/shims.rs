//! What callers that have yet to move to the seam still ask. Each goes with its last caller.
#![allow(missing_docs)]

use crate::game::StockOrder;
use crate::klondike::{Klondike, Talon};
use crate::open::Open;
use crate::{Card, Game, Layout, Member, Referee};

#[derive(Clone, Copy)]
pub struct StockRules {
    pub draw: u8,
    pub passes: Option<u16>,
    pub last_on_top: bool,
}

impl Game {
    pub fn stock(&self) -> Option<StockRules> {
        let last_on_top = self.dealing.stock == StockOrder::LastOnTop;
        Klondike::of(self).map(|it| StockRules { draw: it.draw, passes: it.passes, last_on_top })
    }
}

impl Layout {
    pub fn talon(&self) -> Option<&Talon> {
        Klondike::board(self).map(|board| board.talon())
    }
}

pub fn fits(game: &Game, card: Card, base: Card) -> bool {
    Open::of(game).map_or(crate::klondike::fits(card, base), |rules| rules.fits(card, base))
}

pub fn doubtful_children(game: &Game, layout: &Layout) -> Vec<Layout> {
    let (rules, board) = Open::of(game).zip(Open::board(layout)).expect("an open game");
    rules.doubtful_children(game.doubts(), board).into_iter().map(Layout::from).collect()
}
