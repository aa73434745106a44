//! The deals of a contest, by their places in its order.

use dealvet_rules::piles::Piles;
use dealvet_rules::{Dealer, Game, Id, Layout};
use itertools::Itertools;
use serde_json::json;

use super::ContestError;
use crate::run::deals::{Deals, Register};
use dealvet_rules::error::Result;

pub enum Roster {
    /// Each range of seeds, after the place of its first.
    Seeds { dealer: Dealer, ranges: Vec<(usize, u128, u128)>, len: usize },
    /// Unless results are to be replayed, there are only `ids`. A layout is smaller as JSON.
    Boards { ids: Vec<Id>, in_id_order: Vec<u32>, layouts: Vec<Box<str>> },
}

impl Roster {
    pub(super) fn new(game: &Game, deals: &Deals, for_results: bool) -> Result<Self> {
        let roster = match deals {
            Deals::Seeds(dealer, seeds) => {
                let mut len = 0_usize;
                let placed = |(first, last): (u128, u128)| {
                    let size = (last - first + 1).try_into().unwrap_or(usize::MAX);
                    let place = len;
                    len = len.saturating_add(size);
                    (place, first, last)
                };
                let ranges = seeds.ranges().map(placed).collect();
                Self::Seeds { dealer: *dealer, ranges, len }
            }
            _ if deals.is_pipe() => return Err(ContestError::BoardsInPipe.into()),
            _ => Self::of_boards(game, deals, for_results)?,
        };
        if roster.len() == 0 { Err(ContestError::NoDeals.into()) } else { Ok(roster) }
    }

    fn of_boards(game: &Game, deals: &Deals, for_results: bool) -> Result<Self> {
        let (mut ids, mut layouts, mut register) = (Vec::new(), Vec::new(), Register::default());
        for deal in deals.pending(0..u128::MAX)? {
            let deal = deal?.open(game)?;
            register.add(&deal.id, deal.fingerprint)?;
            layouts
                .extend(for_results.then(|| json!(Piles::from(&deal.layout)).to_string().into()));
            ids.push(deal.id);
        }
        let in_id_order = (0..layouts.len() as u32).sorted_by_key(|&place| &ids[place as usize]);
        Ok(Self::Boards { in_id_order: in_id_order.collect(), ids, layouts })
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Seeds { len, .. } => *len,
            Self::Boards { ids, .. } => ids.len(),
        }
    }

    /// What to call one of its deals.
    pub fn noun(&self) -> &'static str {
        if matches!(self, Self::Seeds { .. }) { "seed" } else { "board" }
    }

    pub fn id(&self, place: usize) -> Id {
        match self {
            Self::Seeds { ranges, .. } => {
                let (start, first, _) =
                    ranges[ranges.partition_point(|range| range.0 <= place) - 1];
                Id::Seed(first + (place - start) as u128)
            }
            Self::Boards { ids, .. } => ids[place].clone(),
        }
    }

    pub(super) fn place(&self, id: &Id) -> Option<usize> {
        match self {
            Self::Seeds { ranges, .. } => {
                let seed = id.seed()?;
                let &(start, first, _) =
                    ranges.get(ranges.partition_point(|range| range.2 < seed))?;
                Some(start + seed.checked_sub(first)? as usize)
            }
            Self::Boards { ids, in_id_order, .. } => {
                let found = in_id_order.binary_search_by_key(&id, |&place| &ids[place as usize]);
                Some(in_id_order[found.ok()?] as usize)
            }
        }
    }

    pub(super) fn layout(&self, game: &Game, place: usize) -> Result<Layout> {
        match self {
            Self::Seeds { dealer, .. } => {
                Ok(dealer.deal(game, self.id(place).seed().unwrap_or_default())?)
            }
            Self::Boards { layouts, .. } => {
                let piles: Piles =
                    serde_json::from_str(&layouts[place]).expect("it was written here");
                Ok(piles.into_layout(game)?)
            }
        }
    }
}
