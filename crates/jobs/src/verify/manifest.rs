//! Proves a manifest's verdicts and tiers again.

use dealvet_rules::{Id, Layout};
use dealvet_solver::{Settings, TierCuts};
use itertools::{Either, Itertools};

use super::assessor::{Assessor, Ruling, Statement, TierCheck};
use super::{Audit, Auditor, misnaming};
use crate::formats::manifest::{Grading, Manifest};
use crate::run::deals::Deals;
use crate::run::{BoardsError, Machine, Pool};
use dealvet_rules::error::Result;

impl Manifest {
    /// Deals and solves every seed that has a verdict again, and grades every tier, on all cores.
    /// A manifest of your own boards holds no cards, so it is an error.
    ///
    /// ```
    /// # mod dealvet { pub use {dealvet_jobs::library::*, dealvet_rules::*, dealvet_solver::*}; }
    /// use dealvet::{Dealer, Game, Manifest, Settings};
    ///
    /// let mut json = Vec::new();
    /// let settings = Settings::new(Game::freecell());
    /// dealvet::vet(&settings, Dealer::Microsoft, &"11981".parse()?)?.write_json(&mut json)?;
    ///
    /// let audit = Manifest::read_json(&json[..])?.verify()?;
    /// assert!(audit.is_ok() && audit.confirmed == 1);
    ///
    /// let edited = String::from_utf8(json)?.replace("11981", "11982");
    /// let audit = Manifest::read_json(edited.as_bytes())?.verify()?;
    /// assert_eq!(audit.faults, ["seed 11982 is unwinnable, but is listed as winnable"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verify(&self) -> Result<Audit, dealvet_rules::Error> {
        let (mut settings, mut unwatched) = (Settings::new(self.game().clone()), |_| ());
        settings.prove = true;
        let mut auditor = Auditor::new(settings, Machine::default(), &mut unwatched);
        auditor.check_game_of(self);
        auditor.search_manifest(self, &self.deals(None)?)?;
        Ok(auditor.audit)
    }
}

/// A deal, and what the manifest says of it.
pub(super) struct Listing {
    pub id: Id,
    /// A seed has none yet, so that the workers share the dealing.
    board: Option<Box<Layout>>,
    /// It says nothing of a deal that is out of its place.
    statement: Option<Statement>,
}

pub(super) fn listings<'a>(
    manifest: &'a Manifest,
    deals: &'a Deals,
) -> Result<impl Iterator<Item = Result<Listing>> + Send> {
    let first = |grading: Grading| grading.first.unwrap_or(u64::MAX);
    let mut room_in_tiers = [manifest.recipe.grading.map_or(0, first); 3];
    let mut claims = manifest.tally.claims();
    let each = match deals.dealt() {
        Some((_, seeds)) => Either::Left(seeds.iter().map(|seed| Ok((Id::Seed(seed), None)))),
        None => {
            Either::Right(manifest.walk_to_end(deals)?.map_ok(|it| (it.id, Some(it.layout.into()))))
        }
    };
    Ok(each.map_ok(move |(id, board)| {
        let (label, tier) = claims(&id);
        let open_tiers = room_in_tiers.map(|room| room > 0);
        if let Some(room) = tier.map(|tier| &mut room_in_tiers[tier as usize]) {
            *room = room.saturating_sub(1);
        }
        Listing { id, board, statement: label.map(|label| Statement { label, tier, open_tiers }) }
    }))
}

impl Auditor<'_> {
    pub fn check_game_of(&mut self, manifest: &Manifest) {
        let game = manifest.game();
        match manifest.may_misname_a_design() {
            true => self.audit.warnings.extend(misnaming(game.name(), game)),
            false => self.check_name(game.name(), game),
        }
    }

    /// Settles and grades every listed deal again.
    pub fn search_manifest(&mut self, manifest: &Manifest, deals: &Deals) -> Result<()> {
        let items = listings(manifest, deals)?.map_ok(|listing| (listing, ()));
        self.rule_on_listings(
            manifest,
            self.pool()?,
            items,
            |assessor, id, layout, statement, ()| assessor.rule(id, layout, statement),
        )
    }

    /// Has `rule` test each claim, with whatever evidence comes beside it.
    pub(super) fn rule_on_listings<E: Send>(
        &mut self,
        manifest: &Manifest,
        pool: Pool,
        items: impl Iterator<Item = Result<(Listing, E)>> + Send,
        rule: impl Fn(&mut Assessor, Id, &Layout, Statement, E) -> Result<Ruling> + Sync,
    ) -> Result<()> {
        let cuts = manifest.recipe.grading.map(|grading| grading.cuts);
        let (settings, tier_check) =
            (&self.settings.clone(), cuts.map(|it| self.tier_check(manifest, it)));
        // Another search with a small budget may have left any tier open, though hardly them all.
        let budget = manifest.recipe.search["prove_budget"].as_u64();
        let is_thorough = manifest.recipe.is_current() || budget >= Some(Settings::PROVE_BUDGET);
        let is_empty = manifest.tally.tiers.iter().all(|tier| tier.is_empty());
        let worker = |room: &_| {
            let (mut assessor, rule) = (Assessor::new(settings, tier_check.as_ref(), room), &rule);
            move |(Listing { id, board, statement }, evidence): (Listing, E)| {
                let Some(mut statement) = statement else {
                    let fault = "it is not where it belongs in the manifest's lists";
                    return Ok(Ruling::fault(&id, fault));
                };
                statement.open_tiers =
                    statement.open_tiers.map(|open| open && (is_thorough || is_empty));
                let layout = match (&board, manifest.dealer().zip(id.seed())) {
                    (None, Some((dealer, seed))) => &dealer.deal(manifest.game(), seed)?,
                    (board, _) => board.as_deref().expect("what is not a seed is a board"),
                };
                rule(&mut assessor, id, layout, statement, evidence)
            }
        };
        let ended = self.rule_on(pool, items, worker);
        self.judge_boards(manifest, ended)
    }

    fn tier_check(&self, manifest: &Manifest, cuts: TierCuts) -> TierCheck {
        if !manifest.recipe.is_current() {
            return TierCheck::of_another_search(cuts, &self.settings);
        }
        let mut as_run = self.settings.clone();
        let budgets = [("budget", &mut as_run.budget), ("prove_budget", &mut as_run.prove_budget)];
        let grading = manifest.recipe.search["grade_budget"].as_u64();
        as_run.grade_budget = grading.map_or(as_run.grade_budget, |run| run.max(1));
        for (key, budget) in budgets {
            *budget =
                manifest.recipe.search[key].as_u64().map_or(*budget, |run| run.clamp(1, *budget));
        }
        TierCheck { cuts, for_omissions: as_run }
    }

    /// Takes how a walk through the deals `ended`, since only its end shows the wrong boards.
    fn judge_boards(&mut self, manifest: &Manifest, ended: Result<()>) -> Result<()> {
        let Err(failure) = &ended else { return ended };
        match failure.cause() {
            Some(added @ BoardsError::Added(_)) if manifest.stopped_early().is_none() => {
                let doubt =
                    "it does not say whether its run stopped early, and they are not vetted";
                self.audit.warnings.push(format!("{added}; {doubt}"));
            }
            Some(added @ BoardsError::Added(_)) => {
                self.fault(None, format!("{added}; vet the boards again"));
            }
            // It explains any other faults, so it goes first.
            Some(changed @ BoardsError::Changed) => {
                self.faulty_ids.insert(0, None);
                self.audit.faults.insert(0, changed.to_string());
            }
            _ => return ended,
        }
        Ok(())
    }
}
