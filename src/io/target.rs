//! Writing files, so that none is left half-written or replaced by mistake.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result, refuse};
use crate::io::files::{Kind, is_standard, open};

/// Somewhere that a result may be written.
pub(crate) struct Target {
    given: PathBuf,
    /// Where a whole new file is moved to. None for standard output, a pipe or a device.
    file: Option<PathBuf>,
}

impl Target {
    /// Checks, before any work is done, that `path` can be written and holds nothing to lose.
    pub fn claim(path: &Path, kind: Kind, force: bool) -> Result<Self> {
        let mut target = Self { given: path.to_owned(), file: None };
        let existing = fs::metadata(path).ok();
        let is_folder =
            path.to_string_lossy().ends_with(std::path::is_separator) || path.file_name().is_none();
        if is_folder || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            refuse!("{:?} is not a file name; name a file to write", path.display());
        }
        if path.extension().is_some_and(|ending| ending == "checkpoint" || ending == "partial") {
            refuse!("{target} is named like a run's working file; give it another ending");
        }
        if is_standard(path)
            || path.starts_with("/dev") && !path.starts_with("/dev/shm")
            || existing.as_ref().is_some_and(|file| !file.is_file())
        {
            return Ok(target);
        }
        if let Some(existing) = existing.filter(|file| file.len() > 0 && !force) {
            match Kind::peek(open(path)?)?.0 {
                _ if existing.permissions().readonly() => {
                    refuse!("{target} is read-only; pass --force to replace it")
                }
                Some(found) if found == kind => {}
                Some(found) => {
                    refuse!("{target} is {found}, not {kind}; choose another name, or pass --force")
                }
                None => refuse!(
                    "{target} exists, and nothing shows that dealvet wrote it; \
                     choose another name, or pass --force"
                ),
            }
        }
        // Links are followed, so that a link stays one and two names for a file compare equal.
        let resolved = fs::canonicalize(path).or_else(|_| {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            Ok(fs::canonicalize(folder)?.join(path.file_name().unwrap_or_default()))
        });
        let file = resolved.and_then(|file| draft_for(&file).map(|_| file));
        let action = format!("write {target} (check that its folder exists and is writable)");
        target.file = Some(file.map_err(Failure::io(action))?);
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
                refuse!("two results would go to {target}; give each a file of its own");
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
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let buffered = |sink: &mut dyn Write| {
            let mut sink = BufWriter::with_capacity(1 << 16, sink);
            fill(&mut sink).and_then(|()| sink.flush())
        };
        let written = match &self.file {
            None => self.stream().and_then(|mut stream| buffered(&mut stream)),
            Some(file) => draft_for(file).and_then(|mut draft| {
                buffered(draft.as_file_mut())?;
                draft.as_file().sync_data()?;
                draft.persist(file).map(drop).map_err(|failure| failure.error)
            }),
        };
        written.map_err(|error| error.downcast().unwrap_or_else(self.failed()))
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|sink| sink.write_all(text.as_bytes()))
    }

    pub fn failed(&self) -> impl FnOnce(io::Error) -> Failure {
        move |source| Failure::Io { action: format!("write {self}"), source }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdout() { f.write_str("standard output") } else { self.given.display().fmt(f) }
    }
}

/// A temporary file beside `file`, with the permissions that it has or would be made with.
fn draft_for(file: &Path) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    let create = |path: &Path| File::create_new(path);
    let draft = builder.prefix(".dealvet-").make_in(file.parent().unwrap_or(file), create)?;
    if let Ok(existing) = fs::metadata(file) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    Ok(draft)
}

/// Opens a working file for this process alone, creating it if need be.
pub(crate) fn open_locked(path: &Path) -> Result<File> {
    let failed = || Failure::io(format!("write {}", path.display()));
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
            Err(TryLockError::WouldBlock) => {
                refuse!(
                    "another dealvet run is writing {}; wait for it, or write to another file",
                    path.display()
                )
            }
            // Some cluster file systems have no locks. Results are still replaced whole.
            Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => {}
            Err(TryLockError::Error(error)) => return Err(failed()(error)),
        }
        // The run that held the lock may have moved or removed the file on its way out.
        let held = file.try_clone().and_then(same_file::Handle::from_file).map_err(failed())?;
        if same_file::Handle::from_path(path).is_ok_and(|named| named == held) {
            return Ok(file);
        }
    }
}
