//! The deals of one run.

use std::ops::Range;

use dealvet_rules::{Dealer, Id, Layout};

use crate::ids::Seeds;
use crate::run::deals::{Deals, PendingDeal, PendingDeals};
use dealvet_rules::error::Result;

pub enum Supply {
    Deals(Deals),
    /// A program's own, which the manifest records as it would a file of the same boards.
    Layouts(Vec<(u64, Layout)>),
}

impl Supply {
    /// None for a user's own deals.
    pub fn dealt(&self) -> Option<(Dealer, &Seeds)> {
        match self {
            Self::Deals(Deals::Seeds(dealer, seeds)) => Some((*dealer, seeds)),
            _ => None,
        }
    }

    pub fn is_commanded(&self) -> bool {
        matches!(self, Self::Deals(Deals::Commanded { .. }))
    }

    /// How many deals there are, and a text that changes if they do, where those are known.
    pub(super) fn survey(&self) -> Result<(Option<u128>, Option<String>)> {
        match self {
            Self::Deals(deals) => Ok(deals.survey()?.unzip()),
            Self::Layouts(layouts) => Ok((Some(layouts.len() as u128), None)),
        }
    }

    /// The deals at these places in the order.
    pub(super) fn pending(&self, places: Range<u128>) -> Result<PendingDeals<'_>> {
        match self {
            Self::Deals(deals) => deals.pending(places),
            Self::Layouts(layouts) => {
                let wanted = (0..places.end).zip(layouts).skip(places.start as usize);
                Ok(Box::new(wanted.map(|(place, (number, layout))| {
                    Ok(PendingDeal::Layout {
                        place: place as u64,
                        id: Id::Seed((*number).into()),
                        layout: layout.clone(),
                    })
                })))
            }
        }
    }
}
