//! Audits a manifest, or a list that was made elsewhere.

use std::ops::ControlFlow::Continue;

use itertools::Itertools;

use crate::failure::Result;
use crate::manifest::{Manifest, WrongBoards};
use crate::pool::deals::{Deal, Deals, Ticket};
use crate::pool::details::Stored;
use crate::pool::tally::{Entry, Histogram};
use crate::pool::{Pool, Vetter};
use dealvet_rules::Dealer;
use dealvet_rules::Game;
use dealvet_rules::Solution;
use dealvet_rules::read::notation;
use dealvet_solver::Tier;
use dealvet_solver::{Label, Settings};

/// What an audit has found so far.
#[derive(Default)]
pub(crate) struct Audit {
    /// How many deals have been looked at, and how many verdicts were borne out.
    pub deals: u64,
    pub confirmed: u64,
    pub faults: Vec<String>,
    /// What the budget could neither confirm nor fault.
    pub unsettled: Vec<String>,
}

enum Finding {
    Confirmed,
    /// The manifest makes no claim, or none that can be checked this way.
    Passed,
    Fault(String),
    Unsettled(String),
}

impl Audit {
    fn run<T: Send, W: FnMut(T) -> Result<Finding>>(
        &mut self,
        pool: Pool,
        items: impl Iterator<Item = Result<T>> + Send,
        worker: impl Fn(&std::sync::Arc<crate::pool::memory::Room>) -> W + Sync,
        mut progress: impl FnMut(u64),
    ) -> Result<()> {
        let ended = pool.run(items, worker, |finding| {
            self.deals += u64::from(finding.is_some());
            match finding {
                Some(Finding::Confirmed) => self.confirmed += 1,
                Some(Finding::Passed) => {}
                Some(Finding::Fault(fault)) => self.faults.push(fault),
                Some(Finding::Unsettled(doubt)) => self.unsettled.push(doubt),
                None => progress(self.deals),
            }
            Ok(Continue(()))
        });
        match ended {
            Err(failure) if failure.cause::<WrongBoards>().is_some() => {
                self.faults.insert(0, failure.to_string());
            }
            ended => ended?,
        }
        Ok(())
    }
}

/// Checks that every seed of a list is winnable, and is there once.
pub(crate) fn list(
    seeds: &[u128],
    dealer: Dealer,
    settings: &Settings,
    pool: Pool,
    progress: impl FnMut(u64),
) -> Result<Audit> {
    let repeats = seeds.iter().sorted().dedup_with_count().filter(|&(count, _)| count > 1);
    let faults = repeats
        .map(|(count, seed)| format!("seed {seed} is repeated: it is listed {count} times"))
        .collect();
    let mut audit = Audit { faults, ..Audit::default() };
    let deals = Deals::seeds(dealer, &settings.game, seeds.iter().copied().collect())?;
    let worker = |room: &_| {
        let mut vetter = Vetter::new(settings, None, room);
        move |ticket: Ticket| {
            let Deal { id, layout, .. } = ticket.open(&settings.game)?;
            Ok(judge(&vetter.vet(id, &layout)?.into(), Label::Winnable, None))
        }
    };
    audit.run(pool, deals.tickets(0..u128::MAX)?, worker, progress)?;
    Ok(audit)
}

/// A deal, and the verdict and tier that the manifest gives it.
type Claim = (Deal, (Option<Label>, Option<Tier>));

fn claims<'a>(
    manifest: &'a Manifest,
    deals: &'a Deals,
) -> Result<impl Iterator<Item = Result<Claim>> + Send> {
    let mut claim_of = manifest.tally.claims();
    Ok(manifest.walk(deals)?.map_ok(move |deal| {
        let claim = claim_of(&deal.id);
        (deal, claim)
    }))
}

fn unlisted(deal: &Deal) -> Finding {
    Finding::Fault(format!(
        "{} is not where it belongs in the manifest's lists",
        deal.id.describe()
    ))
}

/// Settles and grades every listed deal again.
pub(crate) fn by_search(
    manifest: &Manifest,
    deals: &Deals,
    settings: &Settings,
    pool: Pool,
    progress: impl FnMut(u64),
) -> Result<Audit> {
    let cuts = manifest.recipe.grading.map(|grading| grading.most_cells);
    let worker = |room: &_| {
        let mut vetters = [None, cuts].map(|cuts| Vetter::new(settings, cuts, room));
        move |(deal, (label, tier)): Claim| match label {
            None => Ok(unlisted(&deal)),
            Some(Label::Unproved) => Ok(Finding::Passed),
            Some(label) => Ok(judge(
                &vetters[usize::from(tier.is_some())].vet(deal.id, &deal.layout)?.into(),
                label,
                tier,
            )),
        }
    };
    let mut audit = Audit::default();
    audit.run(pool, claims(manifest, deals)?, worker, progress)?;
    Ok(audit)
}

fn judge(found: &Entry, label: Label, tier: Option<Tier>) -> Finding {
    let name = found.id.describe();
    match (found.label, tier, found.tier) {
        (Label::Unproved, ..) => Finding::Unsettled(format!("{name} could not be settled")),
        (truth, ..) if truth != label => {
            Finding::Fault(format!("{name} is {truth}, but is listed as {label}"))
        }
        (_, Some(_), None) => {
            Finding::Unsettled(format!("the tier of {name} could not be settled"))
        }
        (_, Some(tier), Some(truth)) if truth != tier => {
            Finding::Fault(format!("{name} is {truth}, but is listed as {tier}"))
        }
        _ => Finding::Confirmed,
    }
}

/// Replays the stored proof of every winnable deal, with no search.
pub(crate) fn by_proofs(
    manifest: &Manifest,
    deals: &Deals,
    proofs: impl Iterator<Item = Result<Stored>> + Send,
    pool: Pool,
    progress: impl FnMut(u64),
) -> Result<Audit> {
    let (mut proofs, mut histogram, mut audit) =
        (proofs.peekable(), Histogram::default(), Audit::default());
    let pairs = claims(manifest, deals)?.map(|claim| {
        let claim = claim?;
        // Seeds are in order, so lines of other seeds can be passed over. Boards have no order.
        let is_earlier = |line: &Result<Stored>| {
            line.as_ref().is_ok_and(|line| manifest.dealer().is_some() && line.seed < claim.0.id)
        };
        while proofs.next_if(is_earlier).is_some() {}
        let line = proofs
            .next_if(|line| line.as_ref().map_or(true, |line| line.seed == claim.0.id))
            .transpose()?;
        line.iter().for_each(|line| histogram.add(line.positions, 1));
        Ok((claim, line))
    });
    let worker = |(claim, line): (Claim, Option<Stored>)| Ok(replay(manifest.game(), &claim, line));
    audit.run(pool, pairs, |_| worker, progress)?;
    if audit.faults.is_empty()
        && histogram.deals() == manifest.tally.histogram.deals()
        && histogram != manifest.tally.histogram
    {
        audit
            .faults
            .push("the manifest's histogram does not match the positions in the proofs".to_owned());
    }
    Ok(audit)
}

fn replay(game: &Game, (deal, (label, tier)): &Claim, line: Option<Stored>) -> Finding {
    let fault = |cause: String| Finding::Fault(format!("{}: {cause}", deal.id.describe()));
    match (*label, line) {
        (None, _) => unlisted(deal),
        (Some(label), Some(line)) if line.verdict != label => {
            fault(format!("the manifest says {label}, and the proofs {}", line.verdict))
        }
        (_, Some(line)) if tier.is_some() && line.tier != *tier => {
            fault("the manifest and the proofs give different tiers".to_owned())
        }
        (Some(Label::Winnable), Some(Stored { moves: Some(moves), .. })) => {
            match notation::proof(&moves) {
                Ok(moves) => Solution::check(game, &deal.layout, moves).map_or_else(
                    |rejection| fault(format!("its proof fails: {rejection}")),
                    |_| Finding::Confirmed,
                ),
                Err(error) => fault(format!("its proof fails: {error}")),
            }
        }
        (Some(Label::Winnable), _) => fault("its proof is missing or out of order".to_owned()),
        _ => Finding::Passed,
    }
}
