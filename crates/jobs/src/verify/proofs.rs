//! Replays a manifest's stored proofs. Only what has none is searched: a refutation, or a grade.

use std::fmt::Display;

use dealvet_import::notation;
use dealvet_rules::{Game, Id, Layout, Solution};
use dealvet_solver::Label;
use itertools::Itertools;

use super::Auditor;
use super::assessor::{Ruling, Statement};
use super::manifest::listings;
use crate::formats::details::StoredDetails;
use crate::formats::manifest::Manifest;
use crate::formats::tally::Histogram;
use crate::run::deals::Deals;
use dealvet_rules::error::Result;

impl Auditor<'_> {
    /// Each line of `proofs` is dropped as soon as it has been replayed.
    pub fn replay_proofs(
        &mut self,
        manifest: &Manifest,
        deals: &Deals,
        proofs: impl Iterator<Item = Result<StoredDetails>> + Send,
    ) -> Result<()> {
        let (mut proofs, mut histogram, mut strays) = (proofs.peekable(), Histogram::default(), 0);
        let pairs = listings(manifest, deals)?.map(|listing| {
            let listing = listing?;
            let id = &listing.id;
            // Seeds are in order, so lines of other seeds can be passed over. Boards have no order.
            let is_earlier = |line: &Result<StoredDetails>| {
                line.as_ref().is_ok_and(|line| manifest.dealer().is_some() && line.seed < *id)
            };
            strays += proofs.peeking_take_while(is_earlier).count();
            let mut own =
                || proofs.next_if(|line| line.as_ref().map_or(true, |line| line.seed == *id));
            let line = match [own().transpose()?, own().transpose()?] {
                [Some(line), None] => Ok(StoredDetails { text: Vec::new(), ..line }),
                [None, _] => Err("its proof is missing or out of order"),
                _ => Err("it has more than one line in the proofs"),
            };
            line.iter().for_each(|line| histogram.add(line.positions, 1));
            Ok((listing, line))
        });
        let game = manifest.game();
        // A proof says nothing of the other cards that a described shuffle may give its seed.
        let has_rivals = |id: &Id| {
            manifest
                .dealer()
                .zip(id.seed())
                .is_some_and(|(it, seed)| !it.rival_deals(game, seed).is_empty())
        };
        self.rule_on_listings(
            manifest,
            self.pool()?,
            pairs,
            |assessor, id, layout, statement, line| match line
                .map_err(str::to_owned)
                .and_then(|line| replay(game, layout, statement, line))
            {
                Err(fault) => Ok(Ruling::fault(&id, fault)),
                Ok(Some(won)) if !has_rivals(&id) => assessor.rule_on_grade(layout, statement, won),
                Ok(_) => assessor.rule(id, layout, statement),
            },
        )?;
        if self.audit.faults.is_empty() && histogram != manifest.tally.histogram {
            let fault = "the manifest's histogram does not match the positions in the proofs";
            self.fault(None, fault.to_owned());
        }
        if self.audit.faults.is_empty() && (strays > 0 || proofs.peek().is_some()) {
            let warning = "the proofs have more lines than the manifest has deals, and those were not checked";
            self.audit.warnings.push(warning.to_owned());
        }
        Ok(())
    }
}

/// Gives the line back if its solution wins, or says what is wrong with it.
fn replay(
    game: &Game,
    layout: &Layout,
    statement: Statement,
    line: StoredDetails,
) -> Result<Option<StoredDetails>, String> {
    let Statement { label, tier, open_tiers } = statement;
    if line.verdict != label {
        return Err(format!("the manifest says {label}, and the proofs {}", line.verdict));
    }
    if line.tier != tier && (tier.is_some() || line.tier.is_some_and(|it| open_tiers[it as usize]))
    {
        return Err("the manifest and the proofs give different tiers".to_owned());
    }
    let moves = match (label, &line.moves) {
        (Label::Winnable, moves) => moves.as_deref().ok_or("its proof has no moves")?,
        (_, None) if line.length.is_none() && !line.has_grade() => return Ok(None),
        _ => return Err(format!("it is {label}, but the proofs give it a solution or a grade")),
    };
    let fails = |cause: &dyn Display| format!("its proof fails: {cause}");
    let moves = notation::proof(moves).map_err(|it| fails(&it))?;
    let solution = Solution::check(game, layout, moves).map_err(|it| fails(&it))?;
    match line.length.map(|stated| (stated, solution.length(game, layout))) {
        Some((stated, length)) if stated != length => {
            Err(format!("its solution has a length of {length}, not {stated}"))
        }
        _ => Ok(Some(line)),
    }
}
