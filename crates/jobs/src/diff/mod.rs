//! What a new manifest or calendar changes, for those who play the old one.

use std::collections::HashMap;

use dealvet_rules::{Dealer, Game, Id};
use dealvet_solver::{Label, Tier, TierCuts};
use itertools::{EitherOrBoth, Itertools};
use jiff::civil::Date;

use crate::formats::calendar::{Calendar, Day};
use crate::formats::manifest::Manifest;
use crate::formats::proved_list::ProvedList;
use crate::ids::IdList;
use dealvet_rules::error::{InputError, Result};

pub struct Diff {
    pub settings: Vec<SettingChange>,
    /// What is winnable in the new file alone, and in the old one alone.
    pub gained: IdList,
    pub lost: IdList,
    /// Those of the lost that the new manifest vetted, by what it says of them.
    pub lost_verdicts: Vec<(Label, IdList)>,
    pub moved: Vec<TierMove>,
    /// Only calendars have these.
    pub dates: Option<DateChanges>,
}

/// A change in what the seeds or the tiers mean. Each has the old value first.
pub enum SettingChange {
    Game(Box<[Game; 2]>),
    /// The rules are the same.
    GameName([String; 2]),
    Dealer([Option<Dealer>; 2]),
    TierCuts([Option<TierCuts>; 2]),
    /// The ids that are winnable in both, but with other cards.
    Cards(IdList),
    /// The boards differ, and a manifest has no checksums to show that its own are kept.
    Boards,
}

/// Seeds that are winnable in both files, and have left a tier.
pub struct TierMove {
    pub from: Tier,
    pub to: Option<Tier>,
    pub seeds: IdList,
}

#[derive(Default)]
pub struct DateChanges {
    pub added: Vec<Date>,
    pub changed: Vec<ChangedDate>,
    /// What is wrong with the new calendar in itself, such as a repeated seed.
    pub faults: Vec<String>,
}

/// A date of the old calendar that has another deal now, or none.
pub struct ChangedDate {
    pub date: Date,
    pub from: Id,
    /// The same as `from` if only the board has changed.
    pub to: Option<Id>,
}

#[derive(Debug, thiserror::Error)]
#[error("one file is a manifest and the other a calendar; give two of a kind")]
pub struct UnlikeFiles;

impl InputError for UnlikeFiles {}

impl Diff {
    pub fn between(old: &ProvedList, new: &ProvedList) -> Result<Self> {
        let mut settings = setting_changes(old, new);
        let (before, after, dates) = match (old, new) {
            (ProvedList::Manifest(old), ProvedList::Manifest(new)) => {
                let (before, after) = (Lists::of_manifest(old), Lists::of_manifest(new));
                if old.dealer().or(new.dealer()).is_none() && old.scope != new.scope {
                    settings.extend(changed_boards(old, new));
                }
                (before, after, None)
            }
            (ProvedList::Calendar(old), ProvedList::Calendar(new)) => {
                (Lists::of_calendar(old), Lists::of_calendar(new), Some(date_changes(old, new)))
            }
            _ => return Err(UnlikeFiles.into()),
        };
        let lost = before.winnable.without(&after.winnable);
        let lost_verdicts = after.others.iter().map(|(label, ids)| (*label, lost.shared_with(ids)));
        Ok(Self {
            settings,
            gained: after.winnable.without(&before.winnable),
            lost_verdicts: lost_verdicts.filter(|(_, seeds)| !seeds.is_empty()).collect(),
            lost,
            moved: tier_moves(&before, &after),
            dates,
        })
    }

    /// Whether all that the old file published still holds.
    pub fn only_adds(&self) -> bool {
        use SettingChange::{Boards, Cards, Dealer, Game};
        let changes_deals =
            |change: &SettingChange| matches!(change, Game(_) | Dealer(_) | Cards(_) | Boards);
        let keeps_dates = |dates: &DateChanges| dates.changed.is_empty() && dates.faults.is_empty();
        self.lost.is_empty()
            && self.moved.is_empty()
            && !self.settings.iter().any(changes_deals)
            && self.dates.as_ref().is_none_or(keeps_dates)
    }

    /// The lost seeds of which the new file says nothing.
    pub fn dropped(&self) -> IdList {
        self.lost_verdicts.iter().fold(self.lost.clone(), |rest, (_, seeds)| rest.without(seeds))
    }
}

/// What a file says of its seeds.
struct Lists {
    winnable: IdList,
    others: Vec<(Label, IdList)>,
    tiers: [IdList; 3],
}

impl Lists {
    fn of_manifest(manifest: &Manifest) -> Self {
        let tally = &manifest.tally;
        let set = |list: &IdList| match manifest.dealer() {
            Some(_) => list.clone(),
            None => IdList::sorted(list.iter()),
        };
        let other = |label| (label, set(tally.list(label)));
        Self {
            winnable: set(tally.list(Label::Winnable)),
            others: vec![other(Label::Unwinnable), other(Label::Unproved)],
            tiers: Tier::ALL.map(|tier| set(tally.tier(tier))),
        }
    }

    fn of_calendar(calendar: &Calendar) -> Self {
        let seed = |day: &Day| day.seed.clone();
        let of_tier = |tier| calendar.days().iter().filter(move |day| day.tier == Some(tier));
        Self {
            winnable: IdList::sorted(calendar.days().iter().map(seed)),
            others: Vec::new(),
            tiers: Tier::ALL.map(|tier| IdList::sorted(of_tier(tier).map(seed))),
        }
    }
}

fn changed_boards(old: &Manifest, new: &Manifest) -> Option<SettingChange> {
    if old.checksums.is_none() || new.checksums.is_none() {
        return Some(SettingChange::Boards);
    }
    let now: HashMap<Id, u32> = new.checksummed().collect();
    let changed = old.checksummed().filter(|(id, was)| now.get(id).is_some_and(|is| is != was));
    let changed = IdList::sorted(changed.map(|(id, _)| id));
    (!changed.is_empty()).then_some(SettingChange::Cards(changed))
}

fn setting_changes(old: &ProvedList, new: &ProvedList) -> Vec<SettingChange> {
    let games = [old, new].map(ProvedList::game);
    let names = games.map(|game| game.name().to_owned());
    let (dealers, cuts) = ([old, new].map(ProvedList::dealer), [old, new].map(ProvedList::cuts));
    let game = match games[0].plays_as(games[1]) {
        true => (names[0] != names[1]).then_some(SettingChange::GameName(names)),
        false => Some(SettingChange::Game(games.map(Game::clone).into())),
    };
    let dealer = (dealers[0] != dealers[1]).then_some(SettingChange::Dealer(dealers));
    let cuts = (cuts[0] != cuts[1]).then_some(SettingChange::TierCuts(cuts));
    [game, dealer, cuts].into_iter().flatten().collect()
}

/// A seed that had no tier has not moved by getting one: a longer run grades more.
fn tier_moves(before: &Lists, after: &Lists) -> Vec<TierMove> {
    let mut moves = Vec::new();
    for (from, seeds) in Tier::ALL.into_iter().zip(&before.tiers) {
        let mut rest = seeds.shared_with(&after.winnable);
        for (to, now) in Tier::ALL.into_iter().zip(&after.tiers) {
            moves.push(TierMove { from, to: Some(to), seeds: rest.shared_with(now) });
            rest = rest.without(now);
        }
        moves.push(TierMove { from, to: None, seeds: rest });
    }
    moves.retain(|TierMove { from, to, seeds }| Some(*from) != *to && !seeds.is_empty());
    moves
}

fn date_changes(old: &Calendar, new: &Calendar) -> DateChanges {
    let mut changes = DateChanges { faults: new.faults(), ..DateChanges::default() };
    for pair in old.days().iter().merge_join_by(new.days(), |old, new| old.date.cmp(&new.date)) {
        match pair {
            EitherOrBoth::Both(old, new) if old.has_the_deal_of(new) => {}
            EitherOrBoth::Right(new) => changes.added.push(new.date),
            EitherOrBoth::Both(old, _) | EitherOrBoth::Left(old) => {
                let to = pair.right().map(|new| new.seed.clone());
                changes.changed.push(ChangedDate { date: old.date, from: old.seed.clone(), to });
            }
        }
    }
    changes
}
