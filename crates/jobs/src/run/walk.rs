//! Finds a manifest's deals again.

use std::collections::HashMap;

use dealvet_rules::{Dealer, Id, Layout};
use itertools::Itertools;

use crate::formats::manifest::{Manifest, Scope};
use crate::ids::{IdList, IdRun};
use crate::run::deals::{BoardSource, Deal, Deals};
use crate::run::register::Fingerprint;
use dealvet_rules::error::{InputError, Result};

/// Why some boards, or none, will not do for a manifest.
#[derive(Debug, thiserror::Error)]
pub enum BoardsError {
    #[error("this manifest has seeds of the {0} dealer")]
    Needless(Dealer),
    #[error("this manifest was made from your own boards")]
    Needed,
    #[error("this manifest was made from the deals of your game's own command")]
    CommandNeeded,
    #[error(
        "a shard's boards have to be counted first, which a pipe does not allow; save them to a file"
    )]
    ShardOfPipe,
    #[error("these are not the boards that the manifest was made from")]
    Changed,
    /// Only [`Manifest::walk_to_end`] looks for these.
    #[error("there are more boards than the {0} that the manifest lists")]
    Added(u64),
}

impl InputError for BoardsError {}

impl Manifest {
    /// Where its deals come from. A user's `boards` are needed exactly when it was made from those.
    pub fn deals(&self, boards: Option<&BoardSource>) -> Result<Deals> {
        match (self.dealer(), &self.scope, boards) {
            (Some(dealer), Scope::Seeds(seeds), None) => {
                Deals::seeds(dealer, self.game(), seeds.clone())
            }
            (Some(dealer), ..) => Err(BoardsError::Needless(dealer).into()),
            (None, _, Some(BoardSource::Command(command))) => {
                let seeds = self.tally.verdicts.iter().map(IdList::iter).kmerge().map(IdRun::One);
                Ok(Deals::commanded(command.clone(), self.game(), seeds.collect()))
            }
            (None, _, None) if self.recipe.by_command => Err(BoardsError::CommandNeeded.into()),
            (None, _, Some(BoardSource::File(boards))) => {
                Ok(Deals::boards(boards, self.is_by_id.then(|| self.vetted_seeds()).flatten()))
            }
            (None, _, None) => Err(BoardsError::Needed.into()),
        }
    }

    /// Each of its deals in order. If they are not the boards that it was made from, the last
    /// item is an error.
    pub fn walk<'a>(
        &'a self,
        deals: &'a Deals,
    ) -> Result<impl Iterator<Item = Result<Deal>> + Send + 'a> {
        let is_added = |deal: &Result<Deal>| {
            deal.as_ref().is_err_and(|error| matches!(error.cause(), Some(BoardsError::Added(_))))
        };
        Ok(self.walk_to_end(deals)?.filter(move |deal| !is_added(deal)))
    }

    /// The same, and the last item is an error too if the boards go on past the manifest's.
    pub fn walk_to_end<'a>(
        &'a self,
        deals: &'a Deals,
    ) -> Result<impl Iterator<Item = Result<Deal>> + Send + 'a> {
        let listed = self.tally.deals();
        let is_commanded = deals.is_commanded();
        let places = match (&self.part, &self.scope) {
            _ if self.is_by_id || is_commanded => 0..listed.into(),
            (Some((shard, _)), Scope::Boards(_)) => {
                shard.places(deals.survey()?.ok_or(BoardsError::ShardOfPipe)?.0)
            }
            _ if self.stopped_early() == Some(true) => 0..listed.into(),
            _ => 0..u128::from(listed) + 1,
        };
        let mut pending = Some(deals.pending(places)?);
        let mut unaccounted = if let Scope::Boards(digest) = self.scope { digest } else { 0 };
        // A command cannot know the places that boards had in a file, so checksums must do.
        let is_placeless = is_commanded && !self.recipe.by_command && self.checksums.is_some();
        let (mut missing, mut checksums) = (listed, self.checksummed().peekable());
        Ok(std::iter::from_fn(move || {
            let deal = match pending.as_mut()?.next() {
                Some(deal) if missing > 0 => deal,
                beyond => {
                    pending = None;
                    let is_changed = unaccounted != 0 && !is_placeless
                        || missing > 0
                        || checksums.peek().is_some();
                    let added = beyond.map(|_| BoardsError::Added(listed));
                    return Some(Err(is_changed.then_some(BoardsError::Changed).or(added)?.into()));
                }
            };
            Some(deal.and_then(|deal| deal.open(self.game())).inspect(|deal| {
                let as_made = match (is_commanded, self.recipe.by_command) {
                    (true, false) => {
                        Some(Fingerprint::new(listed - missing, 0, &deal.id, &deal.layout))
                    }
                    (false, true) => Some(Fingerprint::new(0, 0, &deal.id, &deal.layout)),
                    _ => deal.fingerprint,
                };
                unaccounted = unaccounted.wrapping_sub(as_made.map_or(0, |it| it.digest));
                missing -= 1;
                let own = deal.fingerprint.map(|fingerprint| fingerprint.checksum);
                checksums.next_if(|(id, checksum)| (id, Some(*checksum)) == (&deal.id, own));
            }))
        }))
    }

    /// The layouts of `ids`, in the same order.
    pub fn layouts(&self, boards: Option<&BoardSource>, ids: &[Id]) -> Result<Vec<Layout>> {
        let deals = self.deals(boards)?;
        if let Deals::Seeds(dealer, _) = deals {
            return ids
                .iter()
                .filter_map(Id::seed)
                .map(|seed| dealer.deal(self.game(), seed))
                .collect();
        }
        let mut found: HashMap<&Id, Option<Layout>> = ids.iter().map(|id| (id, None)).collect();
        for deal in self.walk(&deals)? {
            let Deal { id, layout, .. } = deal?;
            if let Some(slot) = found.get_mut(&id) {
                *slot = Some(layout);
            }
        }
        let layout =
            |id| found.get(id).cloned().flatten().ok_or_else(|| BoardsError::Changed.into());
        ids.iter().map(layout).collect()
    }
}
