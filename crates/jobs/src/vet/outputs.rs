//! The files that a run or a merge writes, which are claimed before it starts.

use std::path::Path;

use crate::formats::manifest::Manifest;
use crate::formats::manifest::timing::Timing;
use crate::formats::proved_list::ProvedList;
use crate::io::files::{Target, TargetError};
use dealvet_rules::error::Result;

pub struct Outputs {
    pub manifest: Target,
    pub stats: Option<Target>,
    pub details: Option<Target>,
}

impl Outputs {
    pub fn claim(
        out: &Path,
        stats: Option<&Path>,
        details: Option<&Path>,
        claim: impl Fn(&Path) -> Result<Target>,
    ) -> Result<Self> {
        let manifest = claim(out).map_err(|error| {
            let is_locked = matches!(error.cause(), Some(TargetError::ReadOnly(_)));
            match is_locked.then(|| ProvedList::read(out)) {
                Some(Ok(old)) => error.within(format!("the old list, of {:?}", old.game().title())),
                _ => error,
            }
        })?;
        let beside = manifest.file().map(|_| Timing::path_beside(out));
        let outputs = Self {
            manifest,
            stats: stats.or(beside.as_deref()).map(&claim).transpose()?,
            details: details.map(&claim).transpose()?,
        };
        Target::check_distinct(outputs.all())?;
        Ok(outputs)
    }

    pub fn all(&self) -> impl Iterator<Item = &Target> {
        [Some(&self.manifest), self.stats.as_ref(), self.details.as_ref()].into_iter().flatten()
    }

    pub fn use_stdout(&self) -> bool {
        self.all().any(Target::is_stdout)
    }

    /// Says whether the manifest carries on from an old one.
    pub fn write(&self, manifest: &Manifest, timing: Option<&Timing>) -> Result<bool> {
        let is_rerun = self.manifest.write(|sink| manifest.write_json(sink))?;
        if let Some((stats, timing)) = self.stats.as_ref().zip(timing) {
            stats.write_text(&timing.to_json())?;
        }
        Ok(is_rerun)
    }
}
