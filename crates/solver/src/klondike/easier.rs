//! The easier games, which the main search asks about each position once a deal proves hard.

use super::depth_first::Fate;
use super::position::Position;
use super::reserve_game::ReserveGame;
use super::short_stock::ShortStock;
use super::stepper::Stepper;
use crate::lease::{Lease, Shortage};

/// Most deals are won in fewer positions than this, before any easier game could pay for itself.
const RESERVE_GAME_FROM: u64 = 128;
/// The cards in each short stock, and how many positions must get past the games before it is asked.
const SHORT_STOCKS: [(usize, u64); 2] = [(3, 200), (9, 800)];
/// An entry in a table that has just grown.
pub(super) const BYTES_A_POSITION: u64 = 120;

/// What is known of them in one deal. Each stage leaves it to the next.
pub(super) struct EasierGames {
    /// The real game, with no autoplay.
    real: Stepper,
    reserve_game: ReserveGame,
    short_stocks: [Option<ShortStock>; SHORT_STOCKS.len()],
    /// How many positions they have been asked about, and how many of those were not found lost.
    asked: u64,
    passed: u64,
}

impl EasierGames {
    pub fn new(real: Stepper) -> Self {
        let (reserve_game, short_stocks) = Default::default();
        Self { real, reserve_game, short_stocks, asked: 0, passed: 0 }
    }

    /// As if the deal had already proved hard.
    #[cfg(test)]
    pub fn asked_at_once(self) -> Self {
        Self { asked: 1 << 32, passed: 1 << 32, ..self }
    }

    /// Whether up to `budget` positions show that one of them is lost, and how many it took.
    #[inline(always)]
    pub fn is_lost(
        &mut self,
        position: Position,
        budget: u64,
        lease: &mut Lease,
    ) -> Result<(bool, u64), Shortage> {
        self.asked += 1;
        if self.asked <= RESERVE_GAME_FROM {
            return Ok((false, 0));
        }
        let before = self.reserve_game.positions();
        let mut is_lost =
            !self.reserve_game.may_win(&self.real, position, before + budget, lease)?;
        let mut spent = budget.min(self.reserve_game.positions() - before);
        // A short stock adds nothing if the real one is a reserve, and little in the last pass.
        let has_stock = self.real.deal.reserve == 0 && position.redeals > 0;
        for (game, (cards, from)) in self.short_stocks.iter_mut().zip(SHORT_STOCKS) {
            if has_stock && !is_lost && self.passed >= from {
                let game = game.get_or_insert_with(|| ShortStock::new(&self.real, cards));
                let (fate, cost) =
                    game.fate(position, budget - spent, &mut self.reserve_game, lease)?;
                (is_lost, spent) = (fate == Fate::Lost, spent + cost);
            }
        }
        self.passed += u64::from(!is_lost);
        Ok((is_lost, spent))
    }
}
