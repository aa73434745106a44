//! What can be checked of a manifest with no search: counts, order, coverage and the sample.

use itertools::{EitherOrBoth, Itertools};
use serde_json::json;

use super::{Manifest, ManifestError, Scope, UncheckedManifest, first_difference};
use crate::formats::dealer::sample;
use crate::formats::tally::Tally;
use crate::ids::IdList;
use crate::ids::Seeds;
use dealvet_rules::error::Result;
use dealvet_rules::words::quoted;
use dealvet_solver::Label;
use dealvet_solver::Tier;

impl UncheckedManifest {
    /// The manifest, unless it has a fault.
    pub fn sound(self) -> Result<Manifest> {
        match self.faults().into_iter().next() {
            Some(fault) => Err(ManifestError::Damaged(fault).into()),
            None => Ok(self.manifest),
        }
    }

    pub fn faults(&self) -> Vec<String> {
        let (manifest, mut faults) = (&self.manifest, Vec::new());
        let (tally, game) = (&manifest.tally, manifest.game());
        if let Some(difference) = first_difference(&json!(self.stats), &json!(manifest.stats())) {
            faults.push(format!("its stats and its lists disagree: {difference}"));
        }
        if tally.histogram.deals() != tally.deals().into() {
            faults.push(format!(
                "its histogram has {} deals, and its lists {}",
                tally.histogram.deals(),
                tally.deals()
            ));
        }
        if manifest.checksums.as_ref().is_some_and(|all| all.len() as u64 != self.stats.proved) {
            faults.push("its checksums are not one for each winnable board".to_owned());
        }
        if self.version < game.format_version_with(manifest.dealer()) {
            faults.push(format!("its game has a rule that version {} lacks", self.version));
        }
        if let Some(first) = manifest.recipe.grading.and_then(|grading| grading.first) {
            let overfull = Tier::ALL.into_iter().filter(|&tier| tally.tier(tier).len() > first);
            faults
                .extend(overfull.map(|tier| format!("\"{tier}\" has more than its first {first}")));
        }
        let (Some(dealer), Scope::Seeds(seeds)) = (manifest.dealer(), &manifest.scope) else {
            faults.extend(stray_board(tally));
            return faults;
        };
        if sample(dealer, game).is_none_or(|sample| sample != self.sample) {
            faults.push(format!("its sample is not what the {dealer} dealer deals"));
        }
        if let Some((first, last)) = seeds.ends() {
            let outside = dealer.check_seed(first).and(dealer.check_seed(last)).err();
            faults.extend(outside.map(|error| error.to_string()));
        }
        if let Some((shard, whole)) = &manifest.part
            && !Seeds::from_list(whole)
                .is_ok_and(|whole| whole.slice(shard.places(whole.count())) == *seeds)
        {
            faults.push(format!(
                "its seeds are not shard {}/{} of {}",
                shard.index,
                shard.of,
                quoted(whole)
            ));
        }
        let names = Label::ALL
            .map(|label| label.to_string())
            .into_iter()
            .chain(Tier::ALL.map(|tier| tier.to_string()));
        let lists = names.zip(tally.verdicts.iter().chain(&tally.tiers));
        let disorder = lists
            .filter_map(|(name, list)| Some(format!("in \"{name}\", {}", disorder(list)?)))
            .collect_vec();
        if disorder.is_empty() {
            faults.extend(miscoverage(seeds, &tally.verdicts));
            faults.extend(stray_tier(tally.list(Label::Winnable), &tally.tiers));
        }
        faults.extend(disorder);
        faults
    }
}

fn disorder(list: &IdList) -> Option<String> {
    if let Some(name) = list.names().next() {
        return Some(format!("{name:?} is not a seed"));
    }
    let ((_, before), (seed, _)) =
        list.ranges().tuple_windows().find(|(before, after)| after.0 <= before.1)?;
    Some(if seed == before {
        format!("seed {seed} is repeated")
    } else {
        format!("seed {seed} is out of order")
    })
}

/// The ranges of all the lists in order, or a seed that is in two of them.
fn union(lists: &[IdList; 3]) -> Result<impl Iterator<Item = (u128, u128)>, u128> {
    let merged = || lists.iter().map(IdList::ranges).kmerge();
    match merged().tuple_windows().find(|(before, after)| after.0 <= before.1) {
        Some((_, (seed, _))) => Err(seed),
        None => Ok(merged().coalesce(|before, after| {
            if before.1 + 1 == after.0 { Ok((before.0, after.1)) } else { Err((before, after)) }
        })),
    }
}

fn miscoverage(seeds: &Seeds, verdicts: &[IdList; 3]) -> Option<String> {
    let listed = match union(verdicts) {
        Ok(listed) => listed,
        Err(seed) => return Some(format!("seed {seed} has two verdicts")),
    };
    let unlisted = |seed| format!("seed {seed} is in \"seeds\" but has no verdict");
    let outside = |seed| format!("seed {seed} has a verdict but is not in \"seeds\"");
    seeds.ranges().zip_longest(listed).find_map(|pair| match pair {
        EitherOrBoth::Both(stated, listed) if stated == listed => None,
        EitherOrBoth::Both(stated, listed) if stated.0 == listed.0 && stated.1 > listed.1 => {
            Some(unlisted(listed.1 + 1))
        }
        EitherOrBoth::Both(stated, listed) if stated.0 == listed.0 => Some(outside(stated.1 + 1)),
        EitherOrBoth::Both(stated, listed) if stated.0 > listed.0 => Some(outside(listed.0)),
        EitherOrBoth::Both(stated, _) | EitherOrBoth::Left(stated) => Some(unlisted(stated.0)),
        EitherOrBoth::Right(listed) => Some(outside(listed.0)),
    })
}

fn stray_tier(winnable: &IdList, tiers: &[IdList; 3]) -> Option<String> {
    let mut winnable = winnable.ranges().peekable();
    let stray = |(first, last): (u128, u128)| {
        while winnable.next_if(|range| range.1 < first).is_some() {}
        match winnable.peek() {
            Some(range) if range.0 <= first => (range.1 < last).then_some(range.1 + 1),
            _ => Some(first),
        }
    };
    match union(tiers) {
        Ok(mut graded) => {
            graded.find_map(stray).map(|seed| format!("seed {seed} has a tier but is not winnable"))
        }
        Err(seed) => Some(format!("seed {seed} has two tiers")),
    }
}

/// Boards are in no order but that of the winnable list, which each tier must follow.
fn stray_board(tally: &Tally) -> Option<String> {
    let mut claims = tally.claims();
    let graded = tally.list(Label::Winnable).iter().filter(|id| claims(id).1.is_some()).count();
    (graded as u64 != tally.tiers.iter().map(IdList::len).sum::<u64>())
        .then(|| "a tier has a board that is not winnable, or is out of order".to_owned())
}
