//! Writing files, so that none is left half-written and nothing is lost.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::aside::MovedAside;
use super::draft;
use super::input::is_standard;
use crate::formats::loss;
use dealvet_rules::error::{Error, InputError, Result};

#[derive(Debug, thiserror::Error)]
pub enum TargetError {
    #[error("{0:?} is not a file name; name a file to write")]
    Folder(PathBuf),
    #[error("{0} is named like a run's working file; give it another ending")]
    WorkingName(String),
    #[error("{0} is read-only")]
    ReadOnly(String),
    #[error("two results would go to {0}; give each a file of its own")]
    Shared(String),
    #[error("another dealvet run is writing {0}; wait for it, or write to another file")]
    Busy(String),
}

impl InputError for TargetError {}

/// Somewhere that a result may be written.
pub struct Target {
    given: PathBuf,
    /// Where a whole new file is moved to. None for standard output, a pipe or a device.
    file: Option<PathBuf>,
    tell: fn(&MovedAside),
}

impl Target {
    /// Checks, before any work is done, that `path` can be written. `force` allows a read-only
    /// file, and `tell` hears of an old one that is moved aside.
    pub fn claim(path: &Path, force: bool, tell: fn(&MovedAside)) -> Result<Self> {
        let mut target = Self { given: path.to_owned(), file: None, tell };
        let existing = fs::metadata(path).ok();
        let is_folder =
            path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none();
        if is_folder || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(TargetError::Folder(path.to_owned()).into());
        }
        if path.extension().is_some_and(|ending| ending == "checkpoint" || ending == "partial") {
            return Err(TargetError::WorkingName(target.to_string()).into());
        }
        if is_standard(path)
            || path.starts_with("/dev") && !path.starts_with("/dev/shm")
            || existing.as_ref().is_some_and(|file| !file.is_file())
        {
            return Ok(target);
        }
        if !force && existing.is_some_and(|file| file.permissions().readonly()) {
            return Err(TargetError::ReadOnly(target.to_string()).into());
        }
        let file = resolved(path).and_then(|file| draft::beside(&file).map(|_| file));
        let action = format!("write {target} (check that its folder exists and is writable)");
        target.file = Some(file.map_err(Error::io(action))?);
        Ok(target)
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn is_stdout(&self) -> bool {
        is_standard(&self.given) || self.given == Path::new("/dev/stdout")
    }

    /// Refuses two results for one place.
    pub fn check_distinct<'a>(targets: impl IntoIterator<Item = &'a Self>) -> Result<()> {
        let targets: Vec<&Self> = targets.into_iter().collect();
        for (index, target) in targets.iter().enumerate() {
            let clashes = |other: &&Self| {
                other.file.is_some() && other.file == target.file
                    || other.is_stdout() && target.is_stdout()
            };
            if targets[..index].iter().any(clashes) {
                return Err(TargetError::Shared(target.to_string()).into());
            }
        }
        Ok(())
    }

    /// Opens a target that is not a file, to write as results come.
    pub fn stream(&self) -> io::Result<Box<dyn Write>> {
        Ok(if self.is_stdout() {
            Box::new(io::stdout())
        } else {
            Box::new(File::options().append(true).open(&self.given)?)
        })
    }

    /// Writes the whole result. A file is replaced only once `fill` has succeeded.
    /// Says whether it carries on from an old file, as `make_room` does.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<bool> {
        let buffered = |sink: &mut dyn Write| {
            let mut sink = BufWriter::with_capacity(1 << 16, sink);
            fill(&mut sink).and_then(|()| sink.flush())
        };
        let written = match &self.file {
            None => self.stream().and_then(|mut stream| buffered(&mut stream)).map(|()| false),
            Some(file) => draft::beside(file).and_then(|mut draft| {
                buffered(draft.as_file_mut())?;
                let carries_on = self.make_room(draft.path(), false)?;
                draft::publish(draft, file).map(|()| carries_on)
            }),
        };
        written.map_err(|error| error.downcast().unwrap_or_else(self.failed()))
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|sink| sink.write_all(text.as_bytes())).map(drop)
    }

    /// Moves the old file aside if `new` would lose any of it. Gives true if there is an old file
    /// that `new` carries on from. For details, `is_rerun` is what their manifest gave.
    pub(crate) fn make_room(&self, new: &Path, is_rerun: bool) -> io::Result<bool> {
        let is_filled = |file: &&Path| file.metadata().is_ok_and(|file| file.len() > 0);
        let Some(old) = self.file().filter(is_filled) else { return Ok(false) };
        let Some(loss) = loss::of_replacing(old, new, is_rerun) else { return Ok(true) };
        (self.tell)(&MovedAside::new(old, loss)?);
        Ok(false)
    }

    pub fn failed(&self) -> impl FnOnce(io::Error) -> Error {
        move |source| Error::Io { action: format!("write {self}"), source }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdout() { f.write_str("standard output") } else { self.given.display().fmt(f) }
    }
}

/// Follows links, even to a file that is not there yet, so that a link stays one and two names
/// for a file compare equal.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        // A loop of links is another kind of error, so this ends.
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
            let folder = fs::canonicalize(folder.unwrap_or(Path::new(".")))?;
            match fs::read_link(path) {
                Ok(onward) => resolved(&folder.join(onward)),
                Err(_) => Ok(folder.join(path.file_name().ok_or(error)?)),
            }
        }
        found => found,
    }
}

/// Opens a working file for this process alone, creating it if need be. Also says whether the lock
/// was had: some NFS and Lustre mounts have none, and each has its own error to say so.
/// If another run has the lock, `on_busy` either waits for it or refuses.
pub fn open_locked(
    path: &Path,
    mut on_busy: impl FnMut(&File) -> Result<()>,
) -> Result<(File, bool)> {
    let failed = || Error::io(format!("write {}", path.display()));
    loop {
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(failed())?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => on_busy(&file)?,
            Err(TryLockError::Error(_)) => return Ok((file, false)),
        }
        // The run that held the lock may have moved or removed the file on its way out.
        let held = file.try_clone().and_then(same_file::Handle::from_file).map_err(failed())?;
        if same_file::Handle::from_path(path).is_ok_and(|named| named == held) {
            return Ok((file, true));
        }
    }
}
