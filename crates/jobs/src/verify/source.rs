//! Where the cards of a listed id come from.

use std::collections::HashMap;

use dealvet_rules::error::Result;
use dealvet_rules::{Dealer, Game, Id, Layout};

use crate::ids::IdList;
use crate::run::deals::{BoardSource, Deals, Register};

pub enum CardSource {
    Dealer(Dealer),
    /// By each id's text, since a list does not tell 7 from "7".
    Boards(HashMap<String, Layout>),
}

impl CardSource {
    /// A user's `boards` are what their game deals, so those come before any `dealer`.
    /// A command deals the `listed` ids.
    pub fn new(
        game: &Game,
        dealer: Option<Dealer>,
        boards: Option<BoardSource>,
        listed: impl Iterator<Item = Id>,
    ) -> Result<Option<Self>> {
        let Some(boards) = boards else {
            dealer.iter().try_for_each(|dealer| dealer.check_game(game))?;
            return Ok(dealer.map(Self::Dealer));
        };
        let (mut layouts, mut register) = (HashMap::new(), Register::default());
        let deals = match boards {
            BoardSource::File(file) => Deals::boards(&file, None),
            BoardSource::Command(command) => {
                Deals::commanded(command, game, IdList::sorted(listed))
            }
        };
        for deal in deals.pending(0..u128::MAX)? {
            let deal = deal?.open(game)?;
            register.add(&deal.id, deal.fingerprint)?;
            layouts.insert(deal.id.to_string(), deal.layout);
        }
        Ok(Some(Self::Boards(layouts)))
    }

    /// The error is a fault of the list.
    pub(super) fn layout(&self, game: &Game, id: &Id) -> Result<Layout, String> {
        match self {
            Self::Dealer(dealer) => {
                let seed = id.to_string().parse().map_err(|_| "it is not a seed")?;
                dealer.deal(game, seed).map_err(|cause| cause.to_string())
            }
            Self::Boards(boards) => {
                Ok(boards.get(&id.to_string()).ok_or("no board has that id")?.clone())
            }
        }
    }

    /// Faults a file's own cards for `id`, unless they are these.
    pub(super) fn confirm(&self, game: &Game, id: &Id, stated: &Layout) -> Result<(), String> {
        match self.layout(game, id)? == *stated {
            true => Ok(()),
            false => Err("its cards are another deal's".to_owned()),
        }
    }
}
