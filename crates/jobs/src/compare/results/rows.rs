//! The rows of a CSV or of JSON lines, as text, one at a time.

use std::collections::BTreeMap;
use std::io::{self, Read};

use dealvet_import::table::{self, HEAD, LONGEST_ROW, TableError};
use dealvet_import::vocabulary::{Term, letters};
use dealvet_rules::error::{Error, Result};
use itertools::Itertools;
use serde_json::value::RawValue;

use super::error::ResultsError;
use crate::io::objects::json_objects;
use crate::io::text::Reader;

/// Every key of the details that `vet` and `compare` write for a search of dealvet's.
const OWN_KEYS: &str = "solver seed verdict positions prove_positions tier fewest_cells \
    fewest_cells_exact blind_wins blind_score length moves budget rules";
/// What may head each of a [`Row`]'s cells, the surest first. Only letters count, in either case.
const HEADINGS: [&[&str]; 7] = [
    &["seed", "seeds", "seednumber", "deal", "dealnumber", "dealno", "id"],
    &["verdict", "result", "outcome", "status"],
    &["positions", "states", "nodes"],
    &["seconds", "secs", "times", "timeseconds"],
    // Beside a solution, "moves" is their number.
    &["solution", "moves"],
    &["solver"],
    &["budget"],
];

pub(super) struct Row {
    pub line: u64,
    /// In the order of [`HEADINGS`]. One that the file lacks is empty.
    pub cells: [String; HEADINGS.len()],
    /// Its other names and values that may say which game or dealer it is of.
    pub captions: Vec<(String, String)>,
    /// Whether it has only the keys that dealvet gives its own results.
    pub has_own_keys: bool,
    /// Spreadsheets part cells with semicolons where a comma marks a fraction.
    pub has_decimal_comma: bool,
}

#[derive(Default)]
struct Header {
    names: Vec<String>,
    /// Where each of [`HEADINGS`] is among the names.
    places: [Option<usize>; HEADINGS.len()],
    captions: Vec<usize>,
    has_own_keys: bool,
}

impl Header {
    fn new(names: Vec<String>) -> Result<Self, ResultsError> {
        let (spelt, mut places) =
            (names.iter().map(|it| letters(it)).collect_vec(), [None; HEADINGS.len()]);
        for (place, headings) in places.iter_mut().zip(HEADINGS) {
            let heading = headings.iter().find(|&heading| spelt.iter().any(|it| it == heading));
            let found =
                spelt.iter().positions(|name| Some(&name.as_str()) == heading).at_most_one();
            *place = found.map_err(|mut twins| {
                ResultsError::TwoColumns(names[twins.next().unwrap_or(0)].clone())
            })?;
        }
        let is_own = |name: &String| OWN_KEYS.split_whitespace().any(|key| key == name);
        let is_caption = |name: &String| {
            name == "rules"
                || !is_own(name) && !matches!(Term::of(name), Term::Aside | Term::Unknown)
        };
        let captions = names.iter().positions(is_caption).collect();
        Ok(Self { has_own_keys: names.iter().all(is_own), names, places, captions })
    }

    fn row(&self, line: u64, delimiter: Option<char>, cell: impl Fn(usize) -> String) -> Row {
        Row {
            line,
            cells: self.places.map(|place| place.map(&cell).unwrap_or_default()),
            captions: self.captions.iter().map(|&at| (self.names[at].clone(), cell(at))).collect(),
            has_own_keys: self.has_own_keys && delimiter.is_none(),
            has_decimal_comma: delimiter == Some(';'),
        }
    }
}

pub(super) type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

/// Also gives the titles above a table.
pub(super) fn open(mut reader: Reader) -> Result<(String, Rows)> {
    let mut head = Vec::new();
    let read = reader.by_ref().take(HEAD as u64).read_to_end(&mut head);
    read.map_err(Error::io("read the results"))?;
    let from = |offset: usize| Box::new(io::Cursor::new(head[offset..].to_vec()).chain(reader));
    match head.trim_ascii_start() {
        [] => Err(ResultsError::NoRows.into()),
        start if start.contains(&0) => Err(ResultsError::NotText.into()),
        [b'{', ..] | [b'[', b'{' | b'\n' | b' ', ..] => {
            let mut header = Header::default();
            let rows = json_objects(from(0), LONGEST_ROW)?.map(move |line| {
                let (line, text) = line?;
                json_row(&mut header, line, &text).map_err(on_line(line))
            });
            Ok((String::new(), Box::new(rows)))
        }
        _ => {
            // The first line that names the seeds and the verdicts. Any before it are titles.
            let found = table::starts(&head)
                .map(|it| Header::new(it.cells.clone()).map(|header| (header, it)));
            let mut headers =
                found.filter_ok(|(it, _)| matches!(it.places, [Some(_), Some(_), ..]));
            let (header, first) = headers.next().ok_or(ResultsError::NoHeader)??;
            let titles = String::from_utf8_lossy(&head[..first.offset]).into_owned();
            let rows = first.rows(from(first.offset)).map(move |row| {
                let (line, cells) = row?;
                if cells.iter().skip(first.cells.len()).any(|cell| !cell.trim().is_empty()) {
                    return Err(TableError::LongRow(line, first.delimiter).into());
                }
                Ok(header.row(line, Some(first.delimiter), |at| {
                    cells.get(at).unwrap_or_default().to_owned()
                }))
            });
            Ok((titles, Box::new(rows)))
        }
    }
}

pub(super) fn on_line<E: Into<Error>>(line: u64) -> impl Fn(E) -> Error {
    move |error| error.into().within(format!("line {line}"))
}

/// `header` is that of the row before, which most rows share.
fn json_row(header: &mut Header, line: u64, text: &[u8]) -> Result<Row, ResultsError> {
    // Raw, so that a seed keeps all its digits.
    let object: BTreeMap<String, &RawValue> = serde_json::from_slice(text).map_err(|error| {
        ResultsError::Json(format!("not a JSON object, at column {}", error.column()))
    })?;
    if !object.keys().eq(&header.names) {
        *header = Header::new(object.keys().cloned().collect())?;
    }
    let values = object.values().map(|value| value.get()).collect_vec();
    let cell = |column: usize| {
        let value = values[column];
        serde_json::from_str(value)
            .or_else(|_| serde_json::from_str(value).map(|moves: Vec<String>| moves.join(" ")))
            .unwrap_or_else(|_| value.to_owned())
    };
    match header.places {
        [None, ..] => Err(ResultsError::Blank("\"seed\"")),
        [_, None, ..] => Err(ResultsError::Blank("\"verdict\"")),
        _ => Ok(header.row(line, None, cell)),
    }
}
