//! Takes new days' deals from a manifest.

use std::collections::{HashMap, HashSet};

use dealvet_rules::error::Result;
use dealvet_rules::piles::Piles;
use dealvet_rules::{Id, Layout};
use dealvet_solver::{Label, Tier, TierCuts};
use itertools::{Either, Itertools};
use jiff::civil::Date;

use super::shortlist::{Listed, Shortlist};
use super::{FillError, Filling, OpenDate, Shortage, Taken, scrambled_rank};
use crate::formats::calendar::{Calendar, Day};
use crate::formats::manifest::Manifest;
use crate::run::LayoutDigest;
use crate::run::deals::{BoardSource, Deal};

/// Each seed of a list is ranked, at several million a second.
pub(super) const MOST_SCRAMBLED: u64 = 100_000_000;

/// The winnable deals of a manifest that the open dates may come to need.
struct Choices {
    /// Boards that are named for a date, and may have no other.
    dated: HashMap<Date, Vec<Listed>>,
    /// The rest, for each tier that a date asks for.
    undated: HashMap<Option<Tier>, Shortlist>,
}

impl Calendar {
    /// Gives each of the `open` dates one of the manifest's winnable deals that is not `taken`.
    /// `boards` are those that it was made from, if it was. `progress` hears of the seeds ranked.
    pub fn fill_from(
        &mut self,
        open: &[OpenDate],
        taken: &Taken,
        (manifest, boards): (&Manifest, Option<&BoardSource>),
        shuffle: Option<u64>,
        progress: &mut dyn FnMut(u64) -> Result<()>,
    ) -> Result<Filling> {
        let cuts = manifest.recipe.grading.map(|grading| grading.cuts);
        self.check_agrees(manifest, cuts)?;
        if cuts.is_none() && open.iter().any(|(tier, _)| tier.is_some()) {
            return Err(FillError::NoTiers.into());
        } else if shuffle.is_some() && manifest.stats().proved > MOST_SCRAMBLED {
            return Err(FillError::TooManyToScramble.into());
        }
        // A map with room for every date would be slow to walk, and each seed walks it.
        let tiers = open.iter().map(|&(tier, _)| tier).unique();
        let mut choices = Choices {
            dated: open.iter().map(|&(_, date)| (date, Vec::new())).collect(),
            undated: tiers.map(|tier| (tier, Shortlist::new(open.len()))).collect(),
        };
        let source = manifest.deals(boards)?;
        let deals = match self.dealer {
            Some(_) => {
                Either::Left(manifest.tally.list(Label::Winnable).iter().map(|id| Ok((id, None))))
            }
            None => Either::Right(
                manifest.walk(&source)?.map_ok(|Deal { id, layout, .. }| (id, Some(layout))),
            ),
        };
        let (date_of, mut claim_of) = (dating(manifest), manifest.tally.claims());
        let published: HashMap<_, _> = self.days.iter().map(|day| (&day.seed, day)).collect();
        let mut changed = None;
        for (place, deal) in (0..).zip(deals) {
            let (seed, board): (Id, Option<Layout>) = deal?;
            if place % 100_000 == 0 {
                progress(place)?;
            }
            if let Some((day, board)) = published.get(&seed).zip(board.as_ref())
                && self.layout(day)? != *board
            {
                changed.get_or_insert(FillError::OtherCards(day.date, seed.clone()));
            }
            // In a graded list, only a deal with a tier will do.
            let (verdict, tier) = claim_of(&seed);
            if verdict != Some(Label::Winnable) || tier.is_some() != cuts.is_some() {
                continue;
            }
            let rank = (shuffle.map_or([0; 32], |key| scrambled_rank(key, &seed)), place);
            let (date, is_board) = (date_of(&seed), board.is_some());
            let is_wanted = |(wanted, list): &(&Option<Tier>, &mut Shortlist)| {
                (wanted.is_none() || **wanted == tier) && list.has_room_for(&rank)
            };
            let list = choices.undated.iter_mut().find(is_wanted);
            if date.is_some() || list.is_some() {
                let dealt = || self.dealt(&seed);
                let layout = board.map_or_else(dealt, Ok)?;
                let board = is_board.then(|| Piles::from(&layout).into());
                let deal = Listed { seed, tier, layout: LayoutDigest::of(&layout), board };
                match (date, list) {
                    _ if taken.has(&deal.seed, deal.layout) => {}
                    (Some(date), _) => choices.dated.get_mut(&date).map_or((), |it| it.push(deal)),
                    (None, list) => list.map_or((), |(_, list)| list.add(rank, deal)),
                }
            } else if !is_board
                && shuffle.is_none()
                && !choices.undated.values().any(|list| list.has_room_for(&rank))
            {
                break;
            }
        }
        // Only now is it known that these are the manifest's own boards.
        changed.map_or(Ok(()), Err)?;
        let deals = match choices.share_among(open) {
            Ok(deals) => deals,
            Err(shortages) => return Ok(Filling::Short(shortages)),
        };
        let day = |(&(_, date), Listed { seed, tier, board, .. })| Day { date, seed, tier, board };
        self.add(open.iter().zip(deals).map(day).collect(), cuts);
        Ok(Filling::Filled)
    }

    /// Refuses a manifest in which a seed or a tier means something else.
    fn check_agrees(&self, manifest: &Manifest, cuts: Option<TierCuts>) -> Result<(), FillError> {
        self.check_is_for(manifest.game(), manifest.dealer())?;
        if let Some((ours, theirs)) = self.cuts.zip(cuts).filter(|(ours, theirs)| ours != theirs) {
            return Err(FillError::OtherCuts(ours, theirs));
        }
        let dates: HashMap<&Id, Date> = self.days.iter().map(|day| (&day.seed, day.date)).collect();
        let mut unwinnable = manifest.tally.list(Label::Unwinnable).iter();
        match unwinnable.find_map(|seed| Some((*dates.get(&seed)?, seed))) {
            Some((date, seed)) => Err(FillError::Unwinnable(date, seed)),
            None => Ok(()),
        }
    }
}

impl Choices {
    /// A deal for each date: one that is named for it if there is one, or else the next of its tier.
    fn share_among(mut self, open: &[OpenDate]) -> Result<Vec<Listed>, Vec<Shortage>> {
        let mut used = HashSet::new();
        let named = open.iter().map(|(wanted, date)| {
            let own = self.dated.remove(date).unwrap_or_default().into_iter();
            // So that -2 comes after the bare date, and before -10.
            own.sorted_by_cached_key(|deal| (deal.seed.to_string().len(), deal.seed.clone()))
                .filter(|deal| wanted.is_none() || *wanted == deal.tier)
                .find(|deal| used.insert(deal.layout))
        });
        let (mut deals, mut lacking) = (Vec::new(), Vec::new());
        for (&(tier, date), named) in open.iter().zip(named.collect_vec()) {
            let mut others = std::iter::from_fn(|| self.undated.get_mut(&tier)?.take_first());
            match named.or_else(|| others.find(|deal| used.insert(deal.layout))) {
                Some(deal) => deals.push(deal),
                None => lacking.push((tier, date)),
            }
        }
        let shortage = |&(tier, date): &OpenDate| {
            let count = |dates: &[OpenDate]| dates.iter().filter(|it| it.0 == tier).count() as u64;
            Shortage { tier, needed: count(open), unused: count(open) - count(&lacking), date }
        };
        let shortages = lacking.iter().unique_by(|(tier, _)| tier).map(shortage).collect_vec();
        if shortages.is_empty() { Ok(deals) } else { Err(shortages) }
    }
}

/// Gives the date that a board's id names, as `2027-01-04`, `2027-01-04-2` and `daily-2027/1/4` do.
/// A number such as 20270104 may be a date by chance, so it counts only if every id is one.
pub(super) fn dating(manifest: &Manifest) -> impl Fn(&Id) -> Option<Date> + use<> {
    fn date_in(id: &Id, counts_numbers: bool) -> Option<Date> {
        let text = id.to_string();
        let numbers = text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        let [year, month, day] = match numbers.collect_vec()[..] {
            [year, month, day, ..] if year.len() == 4 => [year, month, day],
            [all, ..] if all.len() == 8 && counts_numbers => [&all[..4], &all[4..6], &all[6..]],
            _ => return None,
        };
        Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
    }
    let is_boards = manifest.dealer().is_none();
    let mut ids = manifest.tally.verdicts.iter().flat_map(|list| list.iter());
    let are_all_dates = is_boards && ids.all(|id| date_in(&id, true).is_some());
    move |id| is_boards.then(|| date_in(id, are_all_dates))?
}
