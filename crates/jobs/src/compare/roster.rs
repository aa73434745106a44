//! The deals of a contest, by their places in its order.

use dealvet_rules::game::{MAX_CELLS, MAX_COLUMNS};
use dealvet_rules::klondike::COLUMNS;
use dealvet_rules::piles::Piles;
use dealvet_rules::{Card, Dealer, Game, Id, Layout};
use itertools::Itertools;

use super::ContestError;
use crate::run::deals::{Deals, Register};
use dealvet_rules::error::Result;

pub enum Roster {
    /// Each range of seeds, after the place of its first.
    Seeds { dealer: Dealer, ranges: Vec<(usize, u128, u128)>, len: usize },
    /// Unless results are to be replayed, there are only `ids`.
    Boards { ids: Vec<Id>, in_id_order: Vec<u32>, layouts: Vec<Packed> },
}

impl Roster {
    pub(super) fn new(game: &Game, deals: &Deals, for_results: bool) -> Result<Self> {
        let roster = match deals {
            Deals::Seeds(dealer, seeds) => {
                let mut len = 0_usize;
                let placed = |&(first, last): &(u128, u128)| {
                    let size = (last - first + 1).try_into().unwrap_or(usize::MAX);
                    let place = len;
                    len = len.saturating_add(size);
                    (place, first, last)
                };
                let ranges = seeds.ranges().iter().map(placed).collect();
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
            layouts.extend(for_results.then(|| Packed::new(&deal.layout)));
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
            Self::Boards { layouts, .. } => layouts[place].layout(game),
        }
    }
}

/// A layout in an eighth of the room.
pub struct Packed {
    /// The cards of each column, each cell, the stock and the waste, with a gap after each.
    piles: [u8; 52 + MAX_COLUMNS + MAX_CELLS],
    hidden_and_pass: Option<([u8; COLUMNS], u16)>,
}

impl Packed {
    const GAP: u8 = u8::MAX;

    fn new(layout: &Layout) -> Self {
        let talon = layout.talon().into_iter().flat_map(|it| [&it.stock[..], &it.waste[..]]);
        let piles = layout.columns().chain(layout.cells().iter().map(Option::as_slice));
        let mut bytes = piles
            .chain(talon)
            .flat_map(|pile| pile.iter().map(|card| card.index()).chain([Self::GAP]));
        Self {
            piles: std::array::from_fn(|_| bytes.next().unwrap_or(Self::GAP)),
            hidden_and_pass: layout.talon().map(|talon| (talon.hidden, talon.pass)),
        }
    }

    fn layout(&self, game: &Game) -> Result<Layout> {
        let deck = Card::deck();
        let cards = |pile: &[u8]| pile.iter().map(|&index| deck[usize::from(index)]).collect_vec();
        let mut piles = self.piles.split(|&byte| byte == Self::GAP).map(cards);
        let (hidden, pass) = self.hidden_and_pass.unzip();
        let piles = Piles {
            columns: piles.by_ref().take(game.columns().into()).collect(),
            cells: piles.by_ref().take(game.cells().into()).map(|mut cell| cell.pop()).collect(),
            stock: pass.and(piles.next()),
            waste: pass.and(piles.next()),
            home: deck.into_iter().filter(|card| !self.piles.contains(&card.index())).collect(),
            hidden: hidden.map(Vec::from),
            pass,
            rows: Vec::new(),
        };
        Ok(piles.into_layout(game)?)
    }
}
