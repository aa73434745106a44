//! Puts details files in order, and joins them.

use std::io;
use std::path::{Path, PathBuf};

use dealvet_rules::Id;

use super::{MergeError, Part, check_ranges};
use crate::formats::details::{self, StoredDetails};
use crate::formats::tally::Histogram;
use crate::io::files::{self, Target};
use dealvet_rules::error::Result;

fn lines(path: &Path) -> Result<impl Iterator<Item = Result<StoredDetails>>> {
    Ok(details::read(path, files::open(path)?))
}

/// Puts details files in the order of the sorted `parts`, and checks each against its own.
pub(super) fn matched(parts: &[Part], files: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let first_id = |path| Ok(lines(path)?.next().transpose()?.map(|line| (line.seed, path)));
    let mut unused: Vec<(Id, &Path)> =
        files.iter().filter_map(|path| first_id(path).transpose()).collect::<Result<_>>()?;
    let mut sorted = Vec::new();
    for (name, part) in parts.iter().filter(|(_, part)| part.tally.deals() > 0) {
        let own = unused.iter().position(|(id, _)| part.tally.claims()(id).0.is_some());
        let (_, path) = unused.remove(own.ok_or_else(|| MergeError::MissingDetails(name.clone()))?);
        let (details, manifest) = (path.display().to_string(), name.clone());
        let (mut claims, mut histogram) = (part.tally.claims(), Histogram::default());
        for line in lines(path)? {
            let line = line?;
            if claims(&line.seed).0 != Some(line.verdict) {
                let deal = line.seed.describe();
                return Err(MergeError::OtherVerdict { details, manifest, deal }.into());
            }
            histogram.add(line.positions, 1);
        }
        if histogram != part.tally.histogram {
            return Err(MergeError::OtherDetails { details, manifest }.into());
        }
        sorted.push(path.to_owned());
    }
    match unused.first() {
        Some((_, path)) => Err(MergeError::SpareDetails(path.display().to_string()).into()),
        None => Ok(sorted),
    }
}

/// Puts details files in seed order with no manifests to go by, so their seeds must meet.
pub fn in_seed_order(files: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut spans = Vec::new();
    for path in files {
        let mut span: Option<(u128, u128)> = None;
        for line in lines(path)? {
            let seed = line?.seed.seed().filter(|&seed| span.is_none_or(|(_, last)| seed > last));
            let seed = seed.ok_or_else(|| MergeError::Unordered(path.display().to_string()))?;
            span.get_or_insert((seed, seed)).1 = seed;
        }
        spans.extend(span.map(|span| (span, path.clone())));
    }
    spans.sort();
    check_ranges(spans.iter().map(|(span, path)| (path.display().to_string(), *span)))?;
    Ok(spans.into_iter().map(|(_, path)| path).collect())
}

pub fn join(sorted: &[PathBuf], target: &Target) -> Result<()> {
    target.write(|sink| {
        for path in sorted {
            for line in lines(path).map_err(io::Error::other)? {
                sink.write_all(line.map_err(io::Error::other)?.text.trim_ascii())?;
                sink.write_all(b"\n")?;
            }
        }
        Ok(())
    })?;
    Ok(())
}
