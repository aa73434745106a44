//! Holds a calendar's file from its reading to its writing, so that two runs take turns.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use dealvet_rules::error::{Error, Result};

use crate::formats::calendar::Calendar;
use crate::io::draft;
use crate::io::files::{self, Kind};

/// The lock is on a file beside the calendar, since writing puts a new file in the calendar's place.
pub struct CalendarLock {
    calendar: PathBuf,
    path: PathBuf,
    _held: File,
}

impl CalendarLock {
    /// Waits for any other run, and calls `on_wait` if there is one.
    pub fn take(calendar: &Path, on_wait: impl FnOnce()) -> Result<Self> {
        let name = calendar.file_name().unwrap_or_default().display();
        let (path, mut on_wait) =
            (calendar.with_file_name(format!(".{name}.dealvet-lock")), Some(on_wait));
        let (_held, _) = files::open_locked(&path, |file| {
            on_wait.take().into_iter().for_each(|tell| tell());
            file.lock().map_err(Error::io(format!("wait for {}", calendar.display())))
        })?;
        draft::set_disposable(&path, true);
        Ok(Self { calendar: calendar.to_owned(), path, _held })
    }

    /// The calendar that is there now, if there is one.
    pub fn read(&self) -> Result<Option<Calendar>> {
        if !self.calendar.exists() {
            return Ok(None);
        }
        let (Some(Kind::Calendar), reader) = Kind::peek(files::open(&self.calendar)?)? else {
            return Ok(None);
        };
        let calendar = Calendar::read(reader).and_then(Calendar::sound);
        calendar.map(Some).map_err(|error| error.within(self.calendar.display()))
    }
}

impl Drop for CalendarLock {
    fn drop(&mut self) {
        draft::set_disposable(&self.path, false);
        // At worst an empty file is left.
        let _ = fs::remove_file(&self.path);
    }
}
