//! Checks all that a JSON export says: its seeds, tiers, cards and solutions.

use std::fmt::Display;

use dealvet_import::move_object;
use dealvet_rules::{Game, Id, Layout, Solution};
use dealvet_solver::{Tier, TierCuts};
use itertools::Itertools;
use serde_json::Value;

use super::assessor::{Assessor, Ruling, Statement, TierCheck};
use super::{Auditor, CardSource};
use crate::formats::export::{ExportFile, ExportedCards};
use crate::ids::IdList;
use dealvet_rules::error::Result;

/// All that an export says of one deal.
struct Exported<'a> {
    date: Option<&'a str>,
    id: Id,
    statement: Statement,
    cards: Option<&'a ExportedCards>,
}

impl Auditor<'_> {
    /// `cuts` are for an export that does not state its own.
    pub fn search_export(
        &mut self,
        mut export: ExportFile,
        source: Option<&CardSource>,
        cuts: Option<TierCuts>,
    ) -> Result<()> {
        let settings = &self.settings.clone();
        let game = &settings.game;
        if let Some(rules) = &export.rules {
            let names = export.game.as_deref().into_iter().chain([rules.name()]);
            names.dedup().for_each(|name| self.check_name(name, rules));
        }
        let is_graded = export.has_tiers();
        let lists: Option<[IdList; 3]> = export.tiers.take().map(Into::into);
        // An export does not say how many of each tier were wanted, but it cannot have been none.
        let open_tiers =
            lists.as_ref().map_or([false; 3], |it| it.each_ref().map(|it| it.is_empty()));
        let tiers = self.check_lists(&export, &lists.unwrap_or_default());
        let cuts = export.grading.map(|grading| grading.cuts).or(cuts);
        let cuts = cuts.unwrap_or_else(|| TierCuts::measured_for(game));
        cuts.check_family(game)?;
        let tier_check = is_graded.then(|| TierCheck::of_another_search(cuts, settings));

        let mut days = export.days.iter().flatten();
        let mut deals = export.deals.iter().flatten().peekable();
        let exported = export.winnable.iter().map(|id| {
            let (date, day) = days.next().map(|(date, day)| (&**date, day)).unzip();
            let listed = tiers.binary_search_by(|(other, _)| other.cmp(&id)).map(|at| tiers[at].1);
            let tier = day.and_then(|day| day.tier).or(listed.ok()).or(export.tier);
            let cards = deals.next_if(|deal| deal.seed == id && deal.date.as_deref() == date);
            Ok(Exported {
                date,
                id,
                statement: Statement { open_tiers, ..Statement::winnable(tier) },
                cards,
            })
        });
        let has_cards = export.has_cards();
        let worker = |room: &_| {
            let mut assessor = Assessor::new(settings, tier_check.as_ref(), room);
            move |deal: Exported| {
                let ruling = match layout(game, source, &deal, has_cards) {
                    Ok(layout) => rule(&mut assessor, game, &deal, &layout)?,
                    Err(cause) => Ruling::fault(&deal.id, cause),
                };
                Ok(deal.date.iter().fold(ruling, |ruling, date| ruling.on(date.escape_debug())))
            }
        };
        self.rule_on(self.pool()?, exported, worker)?;
        if let Some(ExportedCards { seed, .. }) = deals.next() {
            self.fault(None, format!("{} is in \"deals\", but not in its place", seed.describe()));
        }
        Ok(())
    }

    /// Faults any repeat or stray, and gives each listed seed's tier, sorted by seed.
    fn check_lists(&mut self, export: &ExportFile, lists: &[IdList; 3]) -> Vec<(Id, Tier)> {
        let listed = lists.iter().zip(Tier::ALL);
        let tiers = listed.flat_map(|(list, tier)| list.iter().map(move |id| (id, tier)));
        let tiers = tiers.sorted_unstable_by(|one, other| one.0.cmp(&other.0)).collect_vec();
        // A blocklist's ranges have no repeats, and may hold billions of seeds.
        let seeds = export.winnable.iter().take_while(|_| !export.is_blocklist());
        let seeds = seeds.sorted_unstable().collect_vec();
        self.check_repeats(seeds.iter().cloned());
        for (count, id) in tiers.iter().map(|(id, _)| id).dedup_with_count() {
            if seeds.binary_search(id).is_err() {
                self.fault(
                    Some(id),
                    format!("{} has a tier but is not in \"seeds\"", id.describe()),
                );
            } else if count > 1 {
                self.fault(Some(id), format!("{} is in \"tiers\" {count} times", id.describe()));
            }
        }
        tiers
    }
}

/// The deal's layout, or the fault that leaves it in doubt.
fn layout(
    game: &Game,
    source: Option<&CardSource>,
    deal: &Exported,
    has_cards: bool,
) -> Result<Layout, String> {
    let stated =
        deal.cards.map(|deal| deal.cards.clone().into_layout(game).map_err(|it| it.to_string()));
    match (stated.transpose()?, source) {
        (Some(stated), Some(source)) => source.confirm(game, &deal.id, &stated).map(|()| stated),
        (Some(stated), None) => Ok(stated),
        (None, Some(source)) if !has_cards => source.layout(game, &deal.id),
        (None, _) => Err("its cards are missing from \"deals\", or out of order".into()),
    }
}

fn rule(assessor: &mut Assessor, game: &Game, deal: &Exported, layout: &Layout) -> Result<Ruling> {
    match deal.cards.and_then(|cards| cards.solution.as_deref()).map(|it| replay(game, layout, it))
    {
        None => assessor.rule(deal.id.clone(), layout, deal.statement),
        Some(Ok(())) => assessor.rule_on_tier(deal.id.clone(), layout, deal.statement),
        Some(Err(cause)) => Ok(Ruling::fault(&deal.id, format!("its solution fails: {cause}"))),
    }
}

fn replay(game: &Game, layout: &Layout, stated: &[Value]) -> Result<(), String> {
    let (mut table, mut moves) = (layout.clone(), Vec::new());
    table.autoplay(game);
    for (described, number) in stated.iter().zip(1..) {
        let fails = |cause: &dyn Display| format!("move {number} cannot be made: {cause}");
        let step = move_object::read(described, game, &table).map_err(|cause| fails(&cause))?;
        table.play(game, step).map_err(|cause| fails(&cause))?;
        moves.push(step);
    }
    Solution::check(game, layout, moves).map(drop).map_err(|cause| cause.to_string())
}
