//! The files of a run: claimed before it starts, saved as it goes, and put in place at its end.

use std::io::{BufWriter, Write};
use std::path::Path;

use serde_json::Value;

use crate::failure::{Result, refuse};
use crate::io::files::{Kind, Target};
use crate::jobs::vet::checkpoint::{Checkpoint, PartialDetails, Start};
use crate::manifest::Manifest;
use crate::manifest::timing::Timing;
use crate::pool::tally::{Entry, Tally};

pub(crate) struct Outputs {
    pub manifest: Target,
    pub stats: Option<Target>,
    pub details: Option<Target>,
}

impl Outputs {
    pub fn claim(
        out: &Path,
        stats: Option<&Path>,
        details: Option<&Path>,
        force: bool,
    ) -> Result<Self> {
        let manifest = Target::claim(out, Kind::Manifest, force)?;
        let beside = manifest.file().map(|_| Timing::path_beside(out));
        let claim = |path: Option<&Path>, kind| {
            path.map(|path| Target::claim(path, kind, force)).transpose()
        };
        let outputs = Self {
            manifest,
            stats: claim(stats.or(beside.as_deref()), Kind::Stats)?,
            details: claim(details, Kind::Details)?,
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

    pub fn write(&self, manifest: &Manifest, timing: Option<&Timing>) -> Result<()> {
        self.manifest.write(|sink| manifest.write_json(sink))?;
        self.stats
            .iter()
            .zip(timing)
            .try_for_each(|(stats, timing)| stats.write_text(&timing.to_json()))
    }
}

pub(crate) struct Saver<'a> {
    outputs: &'a Outputs,
    /// Details go to one or the other.
    partial: Option<PartialDetails>,
    stream: Option<(&'a Target, BufWriter<Box<dyn Write>>)>,
    /// Last, so that its lock is the last to go.
    checkpoint: Option<Checkpoint>,
}

impl<'a> Saver<'a> {
    /// Also gives back the work that there is to resume.
    pub fn open(outputs: &'a Outputs, identity: &Value, start: Start) -> Result<(Self, Tally)> {
        let streamed = outputs.details.as_ref().filter(|details| details.file().is_none());
        if start == Start::Resume && (streamed.is_some() || outputs.manifest.file().is_none()) {
            refuse!(
                "--resume cannot take back what went down a pipe; give --out and --details files"
            );
        }
        let stream = streamed.map(|target| {
            crate::failure::Result::<_>::Ok((
                target,
                BufWriter::new(target.stream().map_err(target.failed())?),
            ))
        });
        let partial = outputs
            .details
            .as_ref()
            .and_then(Target::file)
            .map(|file| PartialDetails::open(file, start));
        let mut saver = Self {
            outputs,
            partial: partial.transpose()?,
            stream: stream.transpose()?,
            checkpoint: None,
        };
        let Some(out) = outputs.manifest.file() else {
            saver.partial.iter_mut().try_for_each(|partial| partial.go_on_from(0))?;
            return Ok((saver, Tally::default()));
        };
        let (checkpoint, done) = Checkpoint::open(out, identity, start, saver.partial.as_mut())?;
        saver.checkpoint = Some(checkpoint);
        Ok((saver, done))
    }

    pub fn can_resume(&self) -> bool {
        self.checkpoint.is_some() && self.stream.is_none()
    }

    pub fn earlier_seconds(&self) -> f64 {
        self.checkpoint.as_ref().map_or(0.0, Checkpoint::earlier_seconds)
    }

    pub fn add(&mut self, entry: &Entry, line: &[u8]) -> Result<()> {
        self.partial.iter_mut().try_for_each(|partial| partial.add(line))?;
        match (&mut self.stream, &mut self.checkpoint) {
            (Some((target, stream)), _) => stream.write_all(line).map_err(target.failed())?,
            (None, Some(checkpoint)) => checkpoint.add(entry),
            (None, None) => {}
        }
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        self.stream
            .iter_mut()
            .try_for_each(|(target, stream)| stream.flush().map_err(target.failed()))?;
        self.checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.save(self.partial.as_mut()))
    }

    pub fn save_if_due(&mut self) -> Result<()> {
        if self.checkpoint.as_ref().is_none_or(Checkpoint::is_due) { self.save() } else { Ok(()) }
    }

    pub fn abandon(&mut self) {
        self.partial.take().into_iter().for_each(PartialDetails::discard);
        self.checkpoint.take().into_iter().for_each(Checkpoint::discard);
    }

    /// The checkpoint outlasts the writing, so a failure there can be resumed.
    pub fn finish(mut self, manifest: &Manifest, timing: &Timing) -> Result<()> {
        self.save()?;
        self.outputs.write(manifest, Some(timing))?;
        if let Some(partial) = self.partial.take() {
            partial.finish(self.checkpoint.take())?;
        }
        self.abandon();
        Ok(())
    }
}
