//! Opening a command's inputs.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::text::{self, Reader};
use dealvet_rules::error::{Error, Result};

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether an input cannot be read a second time.
pub fn is_pipe(path: &Path) -> bool {
    is_standard(path) || path.metadata().is_ok_and(|file| !file.is_file())
}

/// What to call an input in a message.
pub fn input_name(path: &Path) -> String {
    if is_standard(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file, or standard input for `-`, as UTF-8.
pub fn open(path: &Path) -> Result<Reader> {
    bytes(path).and_then(text::decoded).map_err(unreadable(path))
}

/// As [`open`], for an input that is not text.
pub fn open_bytes(path: &Path) -> Result<impl Read> {
    bytes(path).map_err(unreadable(path))
}

fn bytes(path: &Path) -> io::Result<Box<dyn Read + Send>> {
    Ok(if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    Error::io(format!("read {}", input_name(path)))
}

/// Parses a whole `what` of at most `limit` bytes, and names the file in any error.
pub fn parse<T>(
    path: &Path,
    limit: u64,
    what: &str,
    parse: impl FnOnce(&str) -> Result<T>,
) -> Result<T> {
    let parsed = text::read_whole(open(path)?, limit, what).and_then(|text| parse(&text));
    parsed.map_err(|error| error.within(input_name(path)))
}
