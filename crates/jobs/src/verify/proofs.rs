//! Replays a manifest's stored proofs. Only what has none is searched: a refutation, or a tier.

use std::fmt::Display;

use dealvet_import::notation;
use dealvet_rules::{Game, Solution};
use dealvet_solver::Label;

use super::Auditor;
use super::assessor::{Ruling, Statement};
use super::manifest::listings;
use crate::formats::details::StoredDetails;
use crate::formats::manifest::Manifest;
use crate::formats::tally::Histogram;
use crate::run::deals::{Deal, Deals};
use dealvet_rules::error::Result;

impl Auditor<'_> {
    /// Each line of `proofs` is dropped as soon as it has been replayed.
    pub fn replay_proofs(
        &mut self,
        manifest: &Manifest,
        deals: &Deals,
        proofs: impl Iterator<Item = Result<StoredDetails>> + Send,
    ) -> Result<()> {
        let (mut proofs, mut histogram) = (proofs.peekable(), Histogram::default());
        let pairs = listings(manifest, deals)?.map(|listing| {
            let listing = listing?;
            let id = &listing.0.id;
            // Seeds are in order, so lines of other seeds can be passed over. Boards have no order.
            let is_earlier = |line: &Result<StoredDetails>| {
                line.as_ref().is_ok_and(|line| manifest.dealer().is_some() && line.seed < *id)
            };
            while proofs.next_if(is_earlier).is_some() {}
            let line = proofs.next_if(|line| line.as_ref().map_or(true, |line| line.seed == *id));
            let line = line.transpose()?;
            line.iter().for_each(|line| histogram.add(line.positions, 1));
            Ok((listing, line))
        });
        self.rule_on_listings(manifest, self.pool()?, pairs, |assessor, deal, statement, line| {
            match replay(manifest.game(), &deal, statement, line) {
                Err(fault) => Ok(Ruling::fault(&deal.id, fault)),
                Ok(Some(_)) => assessor.rule_on_tier(deal.id, &deal.layout, statement),
                Ok(None) => assessor.rule(deal.id, &deal.layout, statement),
            }
        })?;
        if self.audit.faults.is_empty() && histogram != manifest.tally.histogram {
            let fault = "the manifest's histogram does not match the positions in the proofs";
            self.fault(None, fault.to_owned());
        }
        Ok(())
    }
}

/// The solution of a deal that is claimed to have one, or what is wrong with its line.
fn replay(
    game: &Game,
    deal: &Deal,
    statement: Statement,
    line: Option<StoredDetails>,
) -> Result<Option<Solution>, String> {
    let line = line.ok_or("its proof is missing or out of order")?;
    if line.verdict != statement.label {
        return Err(format!(
            "the manifest says {}, and the proofs {}",
            statement.label, line.verdict
        ));
    }
    let is_owed = line.tier.is_some_and(|tier| statement.open_tiers[tier as usize]);
    if line.tier != statement.tier && (statement.tier.is_some() || is_owed) {
        return Err("the manifest and the proofs give different tiers".to_owned());
    }
    if statement.label != Label::Winnable {
        return Ok(None);
    }
    let fails = |cause: &dyn Display| format!("its proof fails: {cause}");
    let moves =
        notation::proof(&line.moves.ok_or("its proof has no moves")?).map_err(|it| fails(&it))?;
    Solution::check(game, &deal.layout, moves).map(Some).map_err(|it| fails(&it))
}
