//! Text as editors and spreadsheets save it.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use dealvet_rules::error::{Error, InputError, Result};

pub type Reader = Box<dyn BufRead + Send>;

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error("a {what} may be at most {} KB; check that this is the right file", limit / 1000)]
    TooLarge { what: String, limit: u64 },
    #[error("this is not text; save the {0} as plain text, in UTF-8")]
    Binary(String),
    #[error("the {0} is empty")]
    Empty(String),
}

impl InputError for TextError {}

#[derive(Debug, thiserror::Error)]
#[error("line {number} is longer than {} KB; write one JSON object a line", limit / 1000)]
struct LongLine {
    number: u64,
    limit: u64,
}

impl InputError for LongLine {}

/// Ends every line with `\n`, in place of `\r\n` or `\r`.
struct UnixLines<R> {
    source: R,
    last: u8,
}

impl<R: Read> Read for UnixLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (read, mut kept) = (self.source.read(buffer)?, 0);
        if self.last != b'\r' && !buffer[..read].contains(&b'\r') {
            return Ok(read);
        }
        for at in 0..read {
            let before = std::mem::replace(&mut self.last, buffer[at]);
            buffer[kept] = if self.last == b'\r' { b'\n' } else { self.last };
            kept += usize::from([before, self.last] != *b"\r\n");
        }
        if kept == 0 && read > 0 { self.read(buffer) } else { Ok(kept) }
    }
}

/// Reads `source` as UTF-8, or as its byte-order mark says, with `\n` for every line ending.
/// A bad byte becomes U+FFFD.
pub fn decoded(source: impl Read + Send + 'static) -> io::Result<Reader> {
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(source);
    let mut reader = BufReader::with_capacity(1 << 16, UnixLines { source: decoder, last: 0 });
    // What cannot be read at all fails here, where the caller knows its name.
    reader.fill_buf()?;
    Ok(Box::new(reader))
}

/// Reads a whole `what`. It stops as soon as `limit` is passed.
pub fn read_whole(source: impl Read, limit: u64, what: &str) -> Result<String> {
    let (mut bytes, what) = (Vec::new(), what.to_owned());
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(Error::io(format!("read the {what}")))?;
    if bytes.len() as u64 > limit {
        return Err(TextError::TooLarge { what, limit }.into());
    }
    match String::from_utf8(bytes).ok().filter(|text| !text.contains('\0')) {
        None => Err(TextError::Binary(what).into()),
        Some(text) if text.trim().is_empty() => Err(TextError::Empty(what).into()),
        Some(text) => Ok(text),
    }
}

/// The lines that are not blank, each with its number.
pub struct Lines {
    reader: Reader,
    number: u64,
    longest: u64,
}

impl Lines {
    pub fn new(reader: Reader, longest: u64) -> Self {
        Self { reader, number: 0, longest }
    }

    fn read(&mut self) -> Result<Option<(u64, Vec<u8>)>> {
        loop {
            let mut line = Vec::with_capacity(1024);
            let read = self.reader.by_ref().take(self.longest + 1).read_until(b'\n', &mut line);
            self.number += 1;
            match read.map_err(|error| Error::io(format!("read line {}", self.number))(error))?
                as u64
            {
                0 => return Ok(None),
                length if length > self.longest => {
                    let (number, limit) = (self.number, self.longest);
                    return Err(LongLine { number, limit }.into());
                }
                _ if line.trim_ascii().is_empty() => {}
                _ => return Ok(Some((self.number, line))),
            }
        }
    }
}

impl Iterator for Lines {
    type Item = Result<(u64, Vec<u8>)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(file: impl Into<Vec<u8>>) -> Result<String> {
        read_whole(decoded(io::Cursor::new(file.into())).unwrap(), 1000, "list")
    }

    fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(bytes).collect()
    }

    #[test]
    fn every_marked_encoding_reads_alike() {
        for file in [
            "a é\r\nb".into(),
            "\u{feff}a é\rb".into(),
            utf16("\u{feff}a é\r\nb", u16::to_le_bytes),
            utf16("\u{feff}a é\nb", u16::to_be_bytes),
        ] {
            assert_eq!(read(file).unwrap(), "a é\nb");
        }
    }

    #[test]
    fn an_unmarked_encoding_loses_its_accents_or_is_refused() {
        assert_eq!(read(b"caf\xe9,617").unwrap(), "caf\u{fffd},617");
        let error = read(utf16("617", u16::to_le_bytes)).unwrap_err();
        assert!(matches!(error.cause(), Some(TextError::Binary(_))));
    }

    #[test]
    fn a_line_ending_may_be_split_between_reads() {
        let (source, mut text) = (b"a\r".chain(&b"\n"[..]).chain(&b"\n\rb"[..]), String::new());
        UnixLines { source, last: 0 }.read_to_string(&mut text).unwrap();
        assert_eq!(text, "a\n\n\nb");
    }

    #[test]
    fn endless_input_is_refused() {
        let error = read_whole(io::repeat(b'x'), 2000, "board").unwrap_err();
        assert!(error.to_string().contains("at most 2 KB"));
    }
}
