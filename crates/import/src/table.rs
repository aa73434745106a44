//! Rows of cells, as spreadsheets and scripts save them, read one at a time.

use std::io::Read;

use csv::StringRecord;
use dealvet_rules::error::InputError;

/// What parts cells. Where a line has as many of one as of another, the later is taken.
pub(crate) const DELIMITERS: [char; 4] = [',', '|', ';', '\t'];
/// A table must start within this many bytes.
pub const HEAD: usize = 64_000;
pub const LONGEST_ROW: u64 = crate::notation::LARGEST_FILE;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("line {0}: a quote is never closed; close it or remove it")]
    OpenQuote(u64),
    #[error(
        "line {0}: it has more cells than the header; put quotes round any cell with a {1:?}, and \
         write numbers without one"
    )]
    LongRow(u64, char),
    #[error("cannot read it: {0}")]
    Read(#[from] csv::Error),
}

impl InputError for TableError {}

/// A line that a table might start at, split by the delimiter that it has most of.
pub struct FirstRow {
    pub cells: Vec<String>,
    pub delimiter: char,
    pub offset: usize,
    lines_before: u64,
}

/// The lines in the first [`HEAD`] bytes that have something in a cell. Lines end with `\n` alone.
pub fn starts(text: &[u8]) -> impl Iterator<Item = FirstRow> {
    let mut next = 0;
    let lines = (0..).zip(text[..text.len().min(HEAD)].split(|&byte| byte == b'\n'));
    let starts = lines.map(move |(lines_before, line)| {
        let offset = next;
        next = offset + line.len() + 1;
        let split = |delimiter| {
            let record = reader(delimiter, line).into_records().flatten().next();
            (trimmed(&record.unwrap_or_default()), delimiter)
        };
        let marks =
            DELIMITERS.into_iter().filter(|&mark| mark == ',' || line.contains(&(mark as u8)));
        let splits = marks.map(split);
        let (cells, delimiter) = splits.max_by_key(|split| split.0.len()).unwrap_or_default();
        FirstRow { cells, delimiter, offset, lines_before }
    });
    starts.filter(|start| start.cells.iter().any(|cell| !cell.is_empty()))
}

impl FirstRow {
    /// Each row with its line, from this one on. `body` is the text from `offset`. Cells keep any
    /// spaces round them, which may be part of an id.
    pub fn rows<R: Read>(
        &self,
        body: R,
    ) -> impl Iterator<Item = Result<(u64, StringRecord), TableError>> + use<R> {
        // The first line end closes the last row, so only an open quote reads on to the second.
        let source = body.chain(&b"\n"[..]).take(LONGEST_ROW).chain(&b"\n"[..]);
        let (mut records, above) =
            (reader(self.delimiter, source).into_records(), self.lines_before);
        std::iter::from_fn(move || {
            records.reader_mut().get_mut().get_mut().0.set_limit(LONGEST_ROW);
            let record = records.next()?.map_err(TableError::from);
            let (end, (_, spare)) =
                (records.reader().position(), records.reader().get_ref().get_ref());
            Some(record.and_then(|record| {
                // A row's own position is from before the empty lines above it.
                let line = above + end.line() - record.as_slice().matches('\n').count() as u64;
                if spare.is_empty() {
                    Err(TableError::OpenQuote(line))
                } else {
                    Ok((line - 1, record))
                }
            }))
        })
    }
}

fn reader<R: Read>(delimiter: char, source: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter as u8).from_reader(source)
}

/// Without the spaces that people put round cells.
pub(crate) fn trimmed(cells: &StringRecord) -> Vec<String> {
    cells.iter().map(|cell| cell.trim().to_owned()).collect()
}

/// A cell without the marks that go round a number: `#617`, and a spreadsheet's `'617` or `="617"`.
pub fn bare(cell: &str) -> &str {
    let unquoted = cell.trim_start_matches('=').trim_matches(['"', '\'', ' ', '\u{a0}']);
    unquoted.trim_start_matches('#')
}

/// Whether a cell says that it has no value, as R, pandas, Python, databases and people do.
pub fn is_nothing(cell: &str) -> bool {
    let words = ["", "-", "~", "na", "n/a", "#n/a", "nan", "none", "null", "tbd"];
    words.iter().any(|word| cell.trim().eq_ignore_ascii_case(word))
}
