//! Details as far as they have got, in a file beside the one that they will replace.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::working::WorkingFile;
use super::{Checkpoint, Start};
use crate::formats::checkpoint::Extent;
use crate::io::{draft, files};
use dealvet_rules::error::Result;

pub struct PartialDetails {
    destination: PathBuf,
    buffer: BufWriter<File>,
    written: Extent,
    pub(super) working: WorkingFile,
}

impl PartialDetails {
    pub fn open(destination: &Path, start: Start) -> Result<Self> {
        let path = files::suffixed(destination, ".partial");
        let working = WorkingFile::open(path, r#"{"seed":"#, start)?;
        let file = working.file.try_clone().map_err(working.failed("write"))?;
        let (buffer, written) = (BufWriter::with_capacity(1 << 18, file), Extent::default());
        Ok(Self { destination: destination.to_owned(), buffer, written, working })
    }

    pub fn path(&self) -> &Path {
        &self.working.path
    }

    pub fn add(&mut self, line: &[u8]) -> Result<()> {
        self.written.add(line);
        self.buffer.write_all(line).map_err(self.working.failed("write"))
    }

    pub fn start_again(&mut self) -> Result<()> {
        self.go_on_from(Extent::default())
    }

    pub(super) fn go_on_from(&mut self, sound: Extent) -> Result<()> {
        self.working.keep(sound.bytes > 0);
        self.written = sound;
        self.working.cut_to(self.written.bytes)
    }

    /// Hands all of it to the system, to be kept.
    pub(super) fn save(&mut self) -> Result<&Extent> {
        self.buffer.flush().map_err(self.working.failed("write"))?;
        self.working.keep(true);
        Ok(&self.written)
    }

    pub fn discard(mut self) {
        self.working.keep(false);
    }

    /// Puts the details in place. A checkpoint would be no use after that, so it goes just before.
    pub fn finish(mut self, checkpoint: Option<Checkpoint>) -> Result<()> {
        self.save()?;
        draft::sync(&self.working.file).map_err(self.working.failed("write"))?;
        checkpoint.into_iter().for_each(Checkpoint::discard);
        fs::rename(&self.working.path, &self.destination).map_err(self.working.failed("write"))
    }
}
