//! The short-stock game: only the first few cards of the talon are a stock, and the rest a reserve.
//!
//! A hard deal has many playable cards in its stock, and the main search goes through every subset of
//! them. Yet what loses it is nearly always in the columns, or among the stock's first cards. Here the
//! later cards are laid only on demand, so one position stands for all those subsets.
//!
//! Every real line is a line here, so a loss here is a real loss. Say that `m` cards of the short
//! stock are left. A real waste of `p` cards stands for a short waste of `min(p, m)`, and each real
//! move keeps that true:
//!
//! - A turn with `p < m` is the same turn here, since a short last packet is turned as it is. With
//!   `p >= m` the short stock is used up, and nothing happens here.
//! - The real waste is turned over only when it holds every card. Then the short one does too.
//! - If `p <= m`, both wastes have the same top card, and taking it lowers `p` and `m` by one. If not,
//!   the real top is a card of the reserve, and `p - 1` is still at least `m`.
//!
//! This game has no limit on passes and no autoplay, which only adds lines.

use super::cards::{each, size};
use super::depth_first::{DepthFirst, Fate};
use super::position::{ENDLESS, Position};
use super::reserve_game::ReserveGame;
use super::stepper::Stepper;
use crate::lease::{Lease, Shortage};

/// What is known of its positions in one deal.
pub(super) struct ShortStock(DepthFirst);

impl ShortStock {
    /// The game of `real`, with a stock of so many `cards`.
    pub fn new(real: &Stepper, cards: usize) -> Self {
        Self(DepthFirst::new(real.with_stock_of(cards)))
    }

    /// The fate here of a `real` position, as [`DepthFirst::fate`] gives it.
    #[inline(always)]
    pub fn fate(
        &mut self,
        real: Position,
        budget: u64,
        reserve_game: &mut ReserveGame,
        lease: &mut Lease,
    ) -> Result<(Fate, u64), Shortage> {
        let deal = &self.0.stepper.deal;
        let waste = real.waste.min(size(deal.turning(&real)) as u8);
        let mut position = Position { waste, redeals: ENDLESS, ..real };
        // An uncovered card of the reserve goes back there, so that many positions ask one question.
        // Its place stays free, so it can be laid again and no line is lost.
        while let Some(card) = each(position.uncovered() & position.lying() & deal.reserve).next() {
            position.up ^= card;
            position.talon |= card;
        }
        self.0.fate(position, budget, reserve_game, lease)
    }
}
