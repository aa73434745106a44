//! The rows of a CSV or of JSON lines, as text, one at a time.

use std::collections::BTreeMap;
use std::io::{self, Read};

use dealvet_import::table::{self, HEAD, LONGEST_ROW, TableError};
use itertools::Itertools;
use serde_json::value::RawValue;

use super::error::ResultsError;
use crate::io::files::Kind;
use crate::io::objects::json_objects;
use crate::io::text::Reader;
use dealvet_rules::error::{Error, Result};

/// What may head each of a [`Row`]'s cells, the surest first. Only letters count, in either case.
const HEADINGS: [&[&str]; 7] = [
    &["seed", "seeds", "seednumber", "deal", "dealnumber", "dealno", "id"],
    &["verdict", "result", "outcome", "status"],
    &["positions", "states", "nodes"],
    &["seconds", "secs", "times", "timeseconds"],
    // Beside a solution, "moves" is their number.
    &["solution", "moves"],
    &["solver"],
    &["foreign"],
];

/// A cell that the file lacks is empty.
pub(super) struct Row {
    pub line: u64,
    pub seed: String,
    pub verdict: String,
    pub positions: String,
    pub seconds: String,
    pub moves: String,
    pub solver: String,
    /// Whether another program wrote it.
    pub is_foreign: bool,
    /// Spreadsheets part cells with semicolons where a comma marks a fraction.
    pub has_decimal_comma: bool,
}

/// Where each of [`HEADINGS`] is among a row's cells.
struct Columns([Option<usize>; HEADINGS.len()]);

impl Columns {
    fn find(names: impl Iterator<Item = impl AsRef<str>>) -> Result<Self, ResultsError> {
        let letters = |name: &str| name.replace(|c: char| !c.is_alphabetic(), "").to_lowercase();
        let names = names.map(|name| letters(name.as_ref())).collect_vec();
        let mut columns = [None; HEADINGS.len()];
        for (column, headings) in columns.iter_mut().zip(HEADINGS) {
            let Some(heading) =
                headings.iter().find(|&heading| names.iter().any(|name| name == heading))
            else {
                continue;
            };
            let mut found = names.iter().positions(|name| name == heading);
            *column = found.next();
            if found.next().is_some() {
                return Err(ResultsError::TwoColumns(heading.to_string()));
            }
        }
        Ok(Self(columns))
    }

    fn row(&self, line: u64, cell: impl Fn(usize) -> String) -> Row {
        let [seed, verdict, positions, seconds, moves, solver, foreign] =
            self.0.map(|column| column.map(&cell).unwrap_or_default());
        let (is_foreign, has_decimal_comma) = (foreign == "true", false);
        let solver = solver.trim().to_owned();
        Row {
            line,
            seed,
            verdict,
            positions,
            seconds,
            moves,
            solver,
            is_foreign,
            has_decimal_comma,
        }
    }
}

pub(super) type Rows = Box<dyn Iterator<Item = Result<Row>> + Send>;

pub(super) fn open(mut reader: Reader) -> Result<Rows> {
    let mut head = Vec::new();
    let read = reader.by_ref().take(HEAD as u64).read_to_end(&mut head);
    read.map_err(Error::io("read the results"))?;
    let from = |offset: usize| Box::new(io::Cursor::new(head[offset..].to_vec()).chain(reader));
    match head.trim_ascii_start() {
        [] => Err(ResultsError::NoRows.into()),
        start if start.contains(&0) => Err(ResultsError::NotText.into()),
        [b'{', ..] | [b'[', b'{' | b'\n' | b'\r' | b' ', ..] => {
            let is_ours = is_ours(&head);
            Ok(Box::new(json_objects(from(0), LONGEST_ROW)?.map(move |line| {
                let (line, text) = line?;
                let row = json_row(line, &text).map_err(on_line(line))?;
                Ok(Row { is_foreign: row.is_foreign || !is_ours, ..row })
            })))
        }
        _ => {
            // The first line that names the seeds and the verdicts. Any before it are titles.
            let found =
                table::starts(&head).map(|it| Columns::find(it.cells.iter()).map(|at| (at, it)));
            let mut headers = found.filter_ok(|(at, _)| matches!(at.0, [Some(_), Some(_), ..]));
            let (columns, header) = headers.next().ok_or(ResultsError::NoHeader)??;
            Ok(Box::new(header.rows(from(header.offset)).map(move |row| {
                let (line, cells) = row?;
                if cells.iter().skip(header.cells.len()).any(|cell| !cell.trim().is_empty()) {
                    return Err(TableError::LongRow(line, header.delimiter).into());
                }
                let row = columns.row(line, |at| cells.get(at).unwrap_or_default().to_owned());
                Ok(Row { is_foreign: true, has_decimal_comma: header.delimiter == ';', ..row })
            })))
        }
    }
}

pub(super) fn on_line(line: u64) -> impl Fn(ResultsError) -> Error {
    move |error| Error::from(error).within(format!("line {line}"))
}

/// Whether JSON lines start just as dealvet's details do.
fn is_ours(head: &[u8]) -> bool {
    let first = String::from_utf8_lossy(head.split(|&byte| byte == b'\n').next().unwrap_or(head));
    let is_bare_win = first.contains(r#""winnable""#) && !first.contains(r#""moves":""#);
    let is_as_written = first.contains(r#"","positions":"#) && !first.contains(r#""seconds""#);
    match Kind::of(first.as_bytes()) {
        Some(Kind::Results) if first.contains(r#","foreign":true"#) => true,
        Some(Kind::Results | Kind::Details) => is_as_written && !is_bare_win,
        _ => false,
    }
}

fn json_row(line: u64, text: &[u8]) -> Result<Row, ResultsError> {
    // Raw, so that a seed keeps all its digits.
    let object: BTreeMap<String, &RawValue> = serde_json::from_slice(text).map_err(|error| {
        ResultsError::Json(format!("not a JSON object, at column {}", error.column()))
    })?;
    let values = object.values().map(|value| value.get()).collect_vec();
    let cell = |column: usize| match values[column] {
        "null" => String::new(),
        value => serde_json::from_str(value)
            .or_else(|_| serde_json::from_str(value).map(|moves: Vec<String>| moves.join(" ")))
            .unwrap_or_else(|_| value.to_owned()),
    };
    let columns = Columns::find(object.keys())?;
    match columns.0 {
        [None, ..] => Err(ResultsError::Blank("\"seed\"")),
        [_, None, ..] => Err(ResultsError::Blank("\"verdict\"")),
        _ => Ok(columns.row(line, cell)),
    }
}
