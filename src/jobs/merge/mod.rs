//! Joins shards into the manifest and details that one run would have written.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::json;

use crate::failure::{Result, invalid, refuse};
use crate::io::files;
use crate::io::seeds::Seeds;
use crate::manifest::{Manifest, Scope, first_difference};
use crate::pool::details::{self, Stored};
use crate::pool::tally::{Histogram, Tally};
use dealvet_rules::Id;

/// A manifest, and the name of its file.
pub(crate) type Part = (String, Manifest);

/// Sorts `parts`, and joins them if they are all the shards of a run or are ranges that meet.
pub(crate) fn manifests(parts: &mut [Part]) -> Result<Manifest> {
    parts.sort_by_key(|(_, part)| (part.part.as_ref().map(|(shard, _)| shard.index), ends(part)));
    let Some((first_name, first)) = parts.first() else {
        refuse!("there are no manifests to merge")
    };
    let settings = |part: &Manifest| {
        let mut settings = json!(part.recipe);
        settings["shards"] = json!(part.part.as_ref().map(|(shard, _)| shard.of));
        settings["whole run"] = json!(part.part.as_ref().map(|(_, whole)| whole));
        settings
    };
    for (name, part) in parts.iter() {
        if let Some(difference) = first_difference(&settings(first), &settings(part)) {
            refuse!(
                "{first_name} and {name} have different settings: {difference}; \
                 vet them again alike"
            );
        }
    }
    match &first.part {
        Some((shard, _)) => check_shards(parts, shard.of)?,
        None if parts.len() == 1 => {}
        None if first.dealer().is_none()
            || first.recipe.grading.is_some_and(|grading| grading.first.is_some()) =>
        {
            refuse!(
                "runs with --boards, or with --grade and --want, cannot be joined; \
                 split one run with --shard"
            )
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
    Ok(Manifest { recipe: first.recipe.clone(), scope, part: None, tally })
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
    if let Some(((first, index), (second, _))) =
        indexes.iter().tuple_windows().find(|(a, b)| a.1 == b.1)
    {
        refuse!("{first} and {second} overlap: both are shard {index}/{of}; leave one out");
    }
    let present = [0].into_iter().chain(indexes.iter().map(|&(_, index)| u128::from(index)));
    let gaps = present
        .chain([u128::from(of) + 1])
        .tuple_windows()
        .map(|(before, after)| (before + 1, after - 1));
    let missing = Seeds::from_ranges(gaps.filter(|(first, last)| first <= last));
    if missing.count() > 0 {
        refuse!(
            "there is a gap: shard {} of {of} is missing; vet it, and merge them all",
            missing.brief()
        );
    }
    Ok(())
}

/// Takes each file's name and its first and last seeds, in order.
fn check_ranges(files: impl Iterator<Item = (String, (u128, u128))>) -> Result<()> {
    for ((before, (_, last)), (after, (first, _))) in files.tuple_windows() {
        if first <= last {
            refuse!(
                "{before} and {after} overlap at seed {first}; \
                 join only runs that follow one another"
            );
        }
        if first > last + 1 {
            let gap = Seeds::from_ranges([(last + 1, first - 1)]);
            refuse!(
                "there is a gap: seeds {gap} are missing between {before} and {after}; \
                 vet those too"
            );
        }
    }
    Ok(())
}

fn lines(path: &Path) -> Result<impl Iterator<Item = Result<Stored>>> {
    Ok(details::read(path, files::open(path)?))
}

/// Puts details files in the order of the sorted `parts`, and checks each against its own.
pub(crate) fn match_details(parts: &[Part], files: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let first_id = |path| Ok(lines(path)?.next().transpose()?.map(|line| (line.seed, path)));
    let mut unused: Vec<(Id, &Path)> =
        files.iter().filter_map(|path| first_id(path).transpose()).collect::<Result<_>>()?;
    let mut sorted = Vec::new();
    for (name, part) in parts.iter().filter(|(_, part)| part.tally.deals() > 0) {
        let own = unused.iter().position(|(id, _)| part.tally.claims()(id).0.is_some());
        let Some((_, path)) = own.map(|index| unused.remove(index)) else {
            refuse!("there is a gap: the details of {name} are missing; pass them too");
        };
        let (mut claims, mut histogram) = (part.tally.claims(), Histogram::default());
        for line in lines(path)? {
            let line = line?;
            if claims(&line.seed).0 != Some(line.verdict) {
                refuse!(
                    "{} and {name} disagree at {}; vet that shard again",
                    path.display(),
                    line.seed.describe()
                );
            }
            histogram.add(line.positions, 1);
        }
        if histogram != part.tally.histogram {
            let path = path.display();
            refuse!("{path} is cut short, or is not from the run of {name}; vet that shard again");
        }
        sorted.push(path.to_owned());
    }
    match unused.first() {
        Some((_, path)) => refuse!(
            "{} overlaps another details file, or has no manifest here; leave it out",
            path.display()
        ),
        None => Ok(sorted),
    }
}

/// Puts details files in seed order with no manifests to go by, so their seeds must meet.
pub(crate) fn sort_details(files: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut spans = Vec::new();
    for path in files {
        let mut span: Option<(u128, u128)> = None;
        for line in lines(path)? {
            let seed = line?.seed.seed().filter(|&seed| span.is_none_or(|(_, last)| seed > last));
            let seed = seed.ok_or_else(|| {
                invalid!("{} is not in seed order; pass the manifests too", path.display())
            })?;
            span.get_or_insert((seed, seed)).1 = seed;
        }
        spans.extend(span.map(|span| (span, path.clone())));
    }
    spans.sort();
    check_ranges(spans.iter().map(|(span, path)| (path.display().to_string(), *span)))?;
    Ok(spans.into_iter().map(|(_, path)| path).collect())
}

pub(crate) fn join_details(sorted: &[PathBuf], sink: &mut dyn Write) -> io::Result<()> {
    for path in sorted {
        for line in lines(path).map_err(io::Error::other)? {
            sink.write_all(line.map_err(io::Error::other)?.text.trim_ascii())?;
            sink.write_all(b"\n")?;
        }
    }
    Ok(())
}
