//! A run that is saved as it goes, and whose files are put in place at its end.

use std::io::{BufWriter, Write};

use super::Progress;
use super::checkpoint::{Checkpoint, CheckpointError, Earlier, PartialDetails, Start};
use super::outputs::Outputs;
use super::plan::Plan;
use super::watcher::Watcher;
use crate::formats::checkpoint::Finished;
use crate::formats::manifest::timing::Timing;
use crate::formats::manifest::{Manifest, RESUMED_FROM};
use crate::io::files::Target;
use crate::run::Pool;
use crate::run::deals::Register;
use crate::run::memory::is_lack_of_memory;
use dealvet_rules::error::{Error, Result};

pub struct Saver<'a> {
    plan: &'a Plan,
    outputs: &'a Outputs,
    /// No run with a pipe at either end can be resumed, so it saves nothing.
    is_resumable: bool,
    /// Details go to one or the other.
    partial: Option<PartialDetails>,
    stream: Option<(&'a Target, BufWriter<Box<dyn Write>>)>,
    /// Last, so that its lock is the last to go.
    checkpoint: Option<Checkpoint>,
}

impl<'a> Saver<'a> {
    /// Also gives back the work that there is to resume.
    pub fn open(plan: &'a Plan, outputs: &'a Outputs, start: Start) -> Result<(Self, Earlier)> {
        let streamed = outputs.details.as_ref().filter(|details| details.file().is_none());
        let hindrance = match outputs.manifest.file() {
            _ if plan.whole.is_none() => Some(CheckpointError::PipedBoards),
            Some(_) if streamed.is_none() => None,
            _ => Some(CheckpointError::PipedOutput),
        };
        let is_resumable = hindrance.is_none();
        if let (Start::Resume, Some(hindrance)) = (start, hindrance) {
            return Err(hindrance.into());
        }
        let stream = match streamed {
            Some(target) => {
                Some((target, BufWriter::new(target.stream().map_err(target.failed())?)))
            }
            None => None,
        };
        let file = outputs.details.as_ref().and_then(Target::file);
        let mut partial = file.map(|file| PartialDetails::open(file, start)).transpose()?;
        let opened = match outputs.manifest.file() {
            Some(out) => Some(Checkpoint::open(out, plan, start, partial.as_mut())?),
            None => partial.iter_mut().try_for_each(PartialDetails::start_again).map(|()| None)?,
        };
        let (checkpoint, earlier) = opened.unzip();
        let saver = Self { plan, outputs, is_resumable, partial, stream, checkpoint };
        Ok((saver, earlier.unwrap_or_default()))
    }

    /// Vets the rest of the deals, until `report` says that the run is to stop.
    pub fn carry_out(
        &mut self,
        pool: Pool,
        earlier: Earlier,
        report: impl FnMut(Progress) -> Result<()>,
    ) -> Result<(Manifest, Register)> {
        let plan = self.plan;
        let ended =
            plan.carry_out(pool, earlier.tally, earlier.ahead, &mut Saving { saver: self, report });
        match &ended {
            Err(error) if is_lack_of_memory(error) || plan.deals.is_commanded() => self.save()?,
            // The same boards would fail at the same place.
            Err(Error::Input { .. }) if plan.deals.dealt().is_none() => self.abandon(),
            _ => {}
        }
        let (mut manifest, register) = ended?;
        if let Some(revision) = earlier.older_revision {
            manifest.recipe.search[RESUMED_FROM] = revision.into();
        }
        Ok((manifest, register))
    }

    pub fn has_saved_work(&self) -> bool {
        self.checkpoint.as_ref().is_some_and(Checkpoint::holds_work)
    }

    pub fn earlier_seconds(&self) -> f64 {
        self.checkpoint.as_ref().map_or(0.0, |checkpoint| checkpoint.earlier_seconds)
    }

    /// The checkpoint outlasts the writing, so a failure there can be resumed.
    pub fn finish(&mut self, manifest: &Manifest, timing: &Timing) -> Result<()> {
        self.save()?;
        let is_rerun = self.outputs.write(manifest, Some(timing))?;
        if let Some((partial, target)) = self.partial.take().zip(self.outputs.details.as_ref()) {
            target.make_room(partial.path(), is_rerun).map_err(target.failed())?;
            partial.finish(self.checkpoint.take())?;
        }
        self.abandon();
        Ok(())
    }

    pub fn save(&mut self) -> Result<()> {
        if let Some((target, stream)) = &mut self.stream {
            stream.flush().map_err(target.failed())?;
        }
        self.checkpoint.iter_mut().try_for_each(|checkpoint| checkpoint.save(self.partial.as_mut()))
    }

    fn abandon(&mut self) {
        self.partial.take().into_iter().for_each(PartialDetails::discard);
        self.checkpoint.take().into_iter().for_each(Checkpoint::discard);
    }
}

struct Saving<'a, 'b, F> {
    saver: &'a mut Saver<'b>,
    report: F,
}

impl<F: FnMut(Progress) -> Result<()>> Watcher for Saving<'_, '_, F> {
    fn check_earlier(&mut self, digest: u128) -> Result<()> {
        Ok(self.saver.checkpoint.iter().try_for_each(|saved| saved.check_boards(digest))?)
    }

    fn count(&mut self, result: &Finished, digest: u128) -> Result<()> {
        let (entry, line) = (&result.entry, result.details.as_bytes());
        let Saver { is_resumable, partial, stream, checkpoint, .. } = &mut *self.saver;
        partial.iter_mut().try_for_each(|partial| partial.add(line))?;
        if let Some((target, stream)) = stream {
            stream.write_all(line).map_err(target.failed())?;
        }
        checkpoint.iter_mut().filter(|_| *is_resumable).for_each(|saved| saved.add(entry, digest));
        Ok(())
    }

    fn can_keep_ahead(&self) -> bool {
        self.saver.is_resumable
    }

    fn keep_ahead(&mut self, result: Finished) -> Result<()> {
        let Some(checkpoint) = &mut self.saver.checkpoint else { return Ok(()) };
        checkpoint.add_ahead(result);
        if checkpoint.is_due() { self.saver.save() } else { Ok(()) }
    }

    fn tick(&mut self, progress: Progress) -> Result<()> {
        let reported = (self.report)(progress);
        if reported.is_err() || self.saver.checkpoint.as_ref().is_none_or(Checkpoint::is_due) {
            self.saver.save()?;
        }
        reported
    }
}
