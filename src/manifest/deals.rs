//! Finds a manifest's deals again.

use std::collections::HashMap;
use std::mem::take;
use std::path::Path;

use super::{Manifest, Scope};
use crate::failure::{InputError, Result, refuse};
use crate::pool::deals::{Deal, Deals};
use dealvet_rules::Id;
use dealvet_rules::Layout;

impl Manifest {
    /// Where its deals come from. A user's `boards` are needed exactly when it was made from those.
    pub(crate) fn deals(&self, boards: Option<&Path>) -> Result<Deals> {
        match (self.dealer(), &self.scope, boards) {
            (Some(dealer), Scope::Seeds(seeds), None) => {
                Deals::seeds(dealer, self.game(), seeds.clone())
            }
            (Some(dealer), ..) => {
                refuse!("this manifest has seeds of the {dealer} dealer; leave out --boards")
            }
            (None, _, Some(boards)) => Ok(Deals::Boards(boards.to_owned())),
            (None, _, None) => {
                refuse!("this manifest was made from your own boards; pass the same --boards FILE")
            }
        }
    }

    /// Each of its deals in order. If they are not the boards that it was made from, the last
    /// item is an error.
    pub(crate) fn walk<'a>(
        &'a self,
        deals: &'a Deals,
    ) -> Result<impl Iterator<Item = Result<Deal>> + Send + 'a> {
        let start = match (&self.part, &self.scope) {
            (Some((shard, _)), Scope::Boards(_)) => match deals.survey()? {
                Some((count, _)) => shard.places(count).start,
                None => refuse!(
                    "a shard's boards have to be counted first, which a pipe does not allow; \
                     save them to a file"
                ),
            },
            _ => 0,
        };
        let mut tickets = deals.tickets(start..start + u128::from(self.tally.deals()))?;
        let mut unaccounted = if let Scope::Boards(digest) = self.scope { digest } else { 0 };
        let mut missing = self.tally.deals();
        Ok(std::iter::from_fn(move || {
            let Some(ticket) = tickets.next() else {
                let is_wrong = (take(&mut unaccounted), take(&mut missing)) != (0, 0);
                return is_wrong.then(|| Err(WrongBoards.into()));
            };
            Some(ticket.and_then(|ticket| ticket.open(self.game())).inspect(|deal| {
                unaccounted = unaccounted.wrapping_sub(deal.mark.map_or(0, |mark| mark.digest));
                missing -= 1;
            }))
        }))
    }

    /// The layouts of `ids`, in the same order.
    pub(crate) fn layouts(&self, boards: Option<&Path>, ids: &[Id]) -> Result<Vec<Layout>> {
        let deals = self.deals(boards)?;
        if let Deals::Seeds(dealer, _) = deals {
            return ids
                .iter()
                .filter_map(Id::seed)
                .map(|seed| Ok(dealer.deal(self.game(), seed)?))
                .collect();
        }
        let mut found: HashMap<&Id, Option<Layout>> = ids.iter().map(|id| (id, None)).collect();
        for deal in self.walk(&deals)? {
            let Deal { id, layout, .. } = deal?;
            if let Some(slot) = found.get_mut(&id) {
                *slot = Some(layout);
            }
        }
        let layout = |id| found.get(id).cloned().flatten().ok_or_else(|| WrongBoards.into());
        ids.iter().map(layout).collect()
    }
}

#[derive(Debug, thiserror::Error)]
#[error("these are not the boards that the manifest was made from; pass the same --boards FILE")]
pub(crate) struct WrongBoards;

impl InputError for WrongBoards {}
