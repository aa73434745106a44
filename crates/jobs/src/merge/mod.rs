//! Joins shards into the manifest and details that one run would have written.

pub mod details;
mod error;

use std::path::PathBuf;

pub use error::MergeError;
use itertools::Itertools;
use serde_json::json;

use super::vet::outputs::Outputs;
use crate::formats::manifest::timing::Timing;
use crate::formats::manifest::{
    Manifest, RESUMED_FROM, Scope, UncheckedManifest, first_difference,
};
use crate::formats::tally::Tally;
use crate::ids::Seeds;
use crate::io::files::{self, Kind};
use dealvet_rules::error::Result;

/// A manifest, and the name of its file.
type Part = (String, Manifest);

/// The files to join, told apart by what is in them.
#[derive(Default)]
pub struct Inputs {
    pub manifests: Vec<PathBuf>,
    pub details: Vec<PathBuf>,
}

impl Inputs {
    pub fn among(paths: &[PathBuf]) -> Result<Self> {
        let mut inputs = Self::default();
        for path in paths {
            if files::is_pipe(path) {
                return Err(MergeError::Pipe(files::input_name(path)).into());
            }
            match Kind::peek(files::open(path)?)?.0 {
                Some(Kind::Stats) => {}
                Some(Kind::Details) => inputs.details.push(path.clone()),
                // An empty shard's details.
                None if path.metadata().is_ok_and(|file| file.len() == 0) => {}
                _ => inputs.manifests.push(path.clone()),
            }
        }
        Ok(inputs)
    }

    /// Writes the whole run, and gives it back. It has stats only if each part has its own.
    pub fn join(&self, outputs: &Outputs) -> Result<(Manifest, Option<Timing>)> {
        let (mut parts, mut timings) = (Vec::new(), Vec::new());
        for path in &self.manifests {
            let name = path.display().to_string();
            let part =
                UncheckedManifest::read(files::open(path)?).and_then(UncheckedManifest::sound);
            let part = part.map_err(|error| error.within(&name))?;
            timings.push(Timing::read(&Timing::path_beside(path), &part));
            parts.push((name, part));
        }
        let whole = manifests(&mut parts)?;
        if let Some(target) = &outputs.details {
            details::join(&details::matched(&parts, &self.details)?, target)?;
        }
        // As if the shards had run one after another.
        let timing = timings.into_iter().collect::<Option<Vec<_>>>().map(|timings| {
            let jobs = timings.iter().map(|timing| timing.jobs).max().unwrap_or(1);
            Timing::new(&whole, timings.iter().map(|timing| timing.wall_seconds).sum(), jobs)
        });
        outputs.write(&whole, timing.as_ref())?;
        Ok((whole, timing))
    }
}

/// Sorts `parts`, and joins them if they are all the shards of a run or are ranges that meet.
fn manifests(parts: &mut [Part]) -> Result<Manifest> {
    parts.sort_by_key(|(_, part)| (part.part.as_ref().map(|(shard, _)| shard.index), ends(part)));
    let Some((first_name, first)) = parts.first() else {
        return Err(MergeError::NoManifests.into());
    };
    let settings = |part: &Manifest| {
        let mut settings = json!(part.recipe);
        if let Some(search) = settings["search"].as_object_mut() {
            search.shift_remove(RESUMED_FROM);
        }
        settings["shards"] = json!(part.part.as_ref().map(|(shard, _)| shard.of));
        settings["whole run"] = json!(part.part.as_ref().map(|(_, whole)| whole));
        settings
    };
    for (name, part) in parts.iter() {
        if let Some(difference) = first_difference(&settings(first), &settings(part)) {
            return Err(MergeError::OtherSettings {
                one: first_name.clone(),
                other: name.clone(),
                difference,
            }
            .into());
        }
    }
    match &first.part {
        Some((shard, _)) => check_shards(parts, shard.of)?,
        None if parts.len() == 1 => {}
        None if first.dealer().is_none()
            || first.recipe.grading.is_some_and(|grading| grading.first.is_some()) =>
        {
            return Err(MergeError::Unjoinable.into());
        }
        None => {
            check_ranges(parts.iter().filter_map(|(name, part)| Some((name.clone(), ends(part)?))))?
        }
    }
    let (mut tally, mut ranges, mut digest) = (Tally::default(), Vec::new(), 0_u128);
    for (_, part) in parts.iter() {
        tally.absorb(&part.tally);
        match &part.scope {
            Scope::Seeds(seeds) => ranges.extend(seeds.ranges()),
            Scope::Boards(part) => digest = digest.wrapping_add(*part),
        }
    }
    let scope = if first.dealer().is_some() {
        Scope::Seeds(Seeds::from_ranges(ranges))
    } else {
        Scope::Boards(digest)
    };
    // If any part's counts are mixed, so are the whole run's.
    let mut recipes = parts.iter().map(|(_, part)| &part.recipe);
    let mixed = recipes.find(|recipe| recipe.search.get(RESUMED_FROM).is_some());
    let mut whole = Manifest::new(mixed.unwrap_or(&first.recipe).clone(), scope, None, tally);
    let checksums: Option<Vec<_>> = parts.iter().map(|(_, part)| part.checksums.clone()).collect();
    whole.checksums = checksums.map(|each| each.concat());
    whole.is_by_id = first.is_by_id;
    Ok(whole.stopped_as(first))
}

fn ends(manifest: &Manifest) -> Option<(u128, u128)> {
    match &manifest.scope {
        Scope::Seeds(seeds) => seeds.ends(),
        Scope::Boards(_) => None,
    }
}

fn check_shards(parts: &[Part], of: u32) -> Result<()> {
    let indexes = parts
        .iter()
        .filter_map(|(name, part)| Some((name, part.part.as_ref()?.0.index)))
        .collect_vec();
    if let Some(((one, index), (other, _))) =
        indexes.iter().copied().tuple_windows().find(|(a, b)| a.1 == b.1)
    {
        return Err(
            MergeError::SameShard { one: one.clone(), other: other.clone(), index, of }.into()
        );
    }
    let present = [0].into_iter().chain(indexes.iter().map(|&(_, index)| u128::from(index)));
    let gaps = present
        .chain([u128::from(of) + 1])
        .tuple_windows()
        .map(|(before, after)| (before + 1, after - 1));
    let missing = Seeds::from_ranges(gaps.filter(|(first, last)| first <= last));
    if missing.count() > 0 {
        return Err(MergeError::MissingShards { missing, of }.into());
    }
    Ok(())
}

/// Takes each file's name and its first and last seeds, in order.
fn check_ranges(files: impl Iterator<Item = (String, (u128, u128))>) -> Result<()> {
    for ((before, (_, last)), (after, (first, _))) in files.tuple_windows() {
        if first <= last {
            return Err(MergeError::Overlap { before, after, seed: first }.into());
        }
        if first > last + 1 {
            let gap = Seeds::from_ranges([(last + 1, first - 1)]);
            return Err(MergeError::Gap { before, after, gap }.into());
        }
    }
    Ok(())
}
