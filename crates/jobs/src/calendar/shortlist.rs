//! The first few deals in some order, with no two that have the same cards.

use std::collections::BTreeMap;

use dealvet_rules::Id;
use dealvet_rules::piles::Piles;
use dealvet_solver::Tier;
use rustc_hash::FxHashMap;

use crate::run::LayoutDigest;

/// The lowest comes first.
pub(super) type Rank = ([u8; 32], u64);

pub(super) struct Listed {
    pub seed: Id,
    pub tier: Option<Tier>,
    pub layout: LayoutDigest,
    /// Only a user's own board has one.
    pub board: Option<Box<Piles>>,
}

pub(super) struct Shortlist {
    room: usize,
    deals: BTreeMap<Rank, Listed>,
    ranks: FxHashMap<LayoutDigest, Rank>,
}

impl Shortlist {
    pub fn new(room: usize) -> Self {
        Self { room, deals: BTreeMap::new(), ranks: FxHashMap::default() }
    }

    pub fn has_room_for(&self, rank: &Rank) -> bool {
        self.deals.len() < self.room || self.deals.keys().next_back().is_some_and(|it| rank < it)
    }

    pub fn add(&mut self, rank: Rank, deal: Listed) {
        if self.ranks.get(&deal.layout).is_some_and(|twin| *twin < rank) {
            return;
        }
        if let Some(twin) = self.ranks.insert(deal.layout, rank) {
            self.deals.remove(&twin);
        }
        self.deals.insert(rank, deal);
        if self.deals.len() > self.room
            && let Some((_, last)) = self.deals.pop_last()
        {
            self.ranks.remove(&last.layout);
        }
    }

    pub fn take_first(&mut self) -> Option<Listed> {
        self.deals.pop_first().map(|(_, deal)| deal)
    }
}
