//! Text as editors and spreadsheets save it: UTF-8 or UTF-16, with or without a byte-order mark.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{Failure, Result, refuse};

pub(crate) type Reader = Box<dyn BufRead + Send>;

/// Reads `source` as UTF-8 with no byte-order mark.
pub(crate) fn decoded(source: impl Read + Send + 'static) -> io::Result<Reader> {
    let mut source = BufReader::with_capacity(1 << 16, source);
    let encoding = match source.fill_buf()? {
        [0xFF, 0xFE, ..] | [1..=127, 0, ..] => UTF_16LE,
        [0xFE, 0xFF, ..] | [0, 1..=127, ..] => UTF_16BE,
        [0xEF, 0xBB, 0xBF, ..] => UTF_8,
        _ => return Ok(Box::new(source)),
    };
    let decoder = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(source);
    Ok(Box::new(BufReader::new(decoder)))
}

/// Reads a whole `what`, with `\n` for every line ending. It stops as soon as `limit` is passed.
pub(crate) fn read_whole(source: impl Read, limit: u64, what: &str) -> Result<String> {
    let mut bytes = Vec::new();
    source
        .take(limit + 1)
        .read_to_end(&mut bytes)
        .map_err(Failure::io(format!("read the {what}")))?;
    if bytes.len() as u64 > limit {
        refuse!("a {what} may be at most {} KB; check that this is the right file", limit / 1000);
    }
    if bytes.contains(&0) {
        refuse!("this is not text; save the {what} as plain text");
    }
    // Spreadsheets on Windows still save in its old code page.
    let text = String::from_utf8(bytes)
        .unwrap_or_else(|error| encoding_rs::WINDOWS_1252.decode(error.as_bytes()).0.into_owned());
    if text.trim().is_empty() {
        refuse!("the {what} is empty");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The lines that are not blank, each with its number.
pub(crate) struct Lines {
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
            let mut line = Vec::with_capacity(512);
            let read = self.reader.by_ref().take(self.longest + 1).read_until(b'\n', &mut line);
            self.number += 1;
            match read.map_err(|error| Failure::io(format!("read line {}", self.number))(error))?
                as u64
            {
                0 => return Ok(None),
                length if length > self.longest => refuse!(
                    "line {} is longer than {} KB; write one JSON object a line",
                    self.number,
                    self.longest / 1000
                ),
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

    #[test]
    fn every_encoding_reads_alike() {
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 6] = [
            "a é\r\nb".into(),
            "\u{feff}a é\rb".into(),
            b"a \xe9\nb".into(),
            utf16("\u{feff}a é\r\nb", u16::to_le_bytes),
            utf16("\u{feff}a é\nb", u16::to_be_bytes),
            utf16("a é\nb", u16::to_le_bytes),
        ];
        for file in files {
            let reader = decoded(io::Cursor::new(file)).unwrap();
            assert_eq!(read_whole(reader, 1000, "list").unwrap(), "a é\nb");
        }
    }

    #[test]
    fn endless_input_is_refused() {
        let error = read_whole(io::repeat(b'x'), 2000, "board").unwrap_err();
        assert!(error.to_string().contains("at most 2 KB"));
    }
}
