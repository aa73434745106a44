//! A file that lasts only as long as its run is unfinished.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;

use super::{CheckpointError, Start};
use crate::io::draft;
use crate::io::files::{self, Kind, TargetError};
use dealvet_rules::error::{Error, Result};

/// It is locked while open, and removed when dropped unless it is to be kept.
pub(super) struct WorkingFile {
    pub path: PathBuf,
    pub file: File,
    is_kept: bool,
    /// False where the file system has no locks.
    pub is_locked: bool,
}

impl WorkingFile {
    /// Refuses another program's file. Ours start with `opening`.
    pub fn open(path: PathBuf, opening: &str, start: Start) -> Result<Self> {
        let refuse = |_: &File| Err(TargetError::Busy(path.display().to_string()).into());
        let ((mut file, is_locked), mut first) = (files::open_locked(&path, refuse)?, Vec::new());
        (&file)
            .take(Kind::TELLING_BYTES)
            .read_to_end(&mut first)
            .and_then(|_| file.rewind())
            .map_err(Error::io(format!("read {}", path.display())))?;
        // A crash may have left too little of the first line to tell its kind by.
        let is_ours = first.iter().zip(opening.as_bytes()).all(|(found, ours)| found == ours)
            && (Kind::of(&first).is_some() || !first.contains(&b'\n'));
        if !is_ours && start != Start::Force {
            return Err(CheckpointError::InTheWay(path.display().to_string()).into());
        }
        let mut working = Self { path, file, is_kept: true, is_locked };
        working.keep(!first.is_empty());
        Ok(working)
    }

    pub fn keep(&mut self, is_kept: bool) {
        self.is_kept = is_kept;
        draft::set_disposable(&self.path, !is_kept);
    }

    pub fn is_kept(&self) -> bool {
        self.is_kept
    }

    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Drops all that is after `length`, and goes on writing from there.
    pub fn cut_to(&mut self, length: u64) -> Result<()> {
        let cut = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::Start(length)));
        cut.map(drop).map_err(self.failed("write"))
    }

    pub fn failed(&self, verb: &str) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io { action: format!("{verb} {}", self.name()), source }
    }
}

impl Drop for WorkingFile {
    fn drop(&mut self) {
        draft::set_disposable(&self.path, false);
        if !self.is_kept {
            // At worst an empty file is left.
            let _ = fs::remove_file(&self.path);
        }
    }
}
