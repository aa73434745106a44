//! Tells dealvet's own files apart, so that each goes to its reader.

use std::fmt;
use std::io::{self, Read};

use serde::{Deserializer, de};
use serde_json::Value;

use crate::io::text::Reader;
use dealvet_rules::error::{Error, Result};

/// How many bytes are searched for a `format`.
const FURTHEST_FORMAT: usize = 64_000_000;

/// A kind of file that dealvet writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Manifest,
    Stats,
    Details,
    Checkpoint,
    Strategy,
    Page,
    Export,
    Game,
    Calendar,
    Results,
}

impl Kind {
    pub const TELLING_BYTES: u64 = 600;

    /// Tells by a file's first bytes.
    pub fn of(start: &[u8]) -> Option<Self> {
        if let Ok(Some(Value::String(format))) = leading_key(start, "format") {
            return Self::named(&format);
        }
        let start = &start[..start.len().min(Self::TELLING_BYTES as usize)];
        let mut start = String::from_utf8_lossy(start).into_owned();
        start.retain(|c| !c.is_whitespace());
        let has_key = |key| start.contains(&format!(r#""{key}":"#));
        // A user's boards may have a seed and a verdict too.
        if start.starts_with(r#"{"seed":"#) && has_key("verdict") && !has_key("columns") {
            return Some(Self::Details);
        }
        let marks = [
            (r#"{"solver":"#, Self::Results),
            ("Writtenbydealvetexport.", Self::Export),
            (r#"name="generator"content="dealvet""#, Self::Page),
        ];
        let found = marks.into_iter().filter_map(|(mark, kind)| Some((start.find(mark)?, kind)));
        let is_placed = |&(place, kind): &(usize, Self)| place == 0 || kind != Self::Results;
        found.filter(is_placed).min_by_key(|&(place, _)| place).map(|(_, kind)| kind)
    }

    fn named(format: &str) -> Option<Self> {
        Some(match format.strip_prefix("dealvet-")? {
            "manifest" | "exceptions" => Self::Manifest,
            "stats" => Self::Stats,
            "checkpoint" => Self::Checkpoint,
            "strategy" => Self::Strategy,
            "export" => Self::Export,
            "game" => Self::Game,
            "calendar" => Self::Calendar,
            _ => return None,
        })
    }

    /// Tells by the start of `reader`, and gives it back whole. It reads on if it must: a tool that
    /// sorts keys puts `format` after a calendar's days.
    pub fn peek(mut reader: Reader) -> Result<(Option<Self>, Reader)> {
        let mut start = Vec::new();
        loop {
            let more = Self::TELLING_BYTES.max(start.len() as u64);
            let read = reader.by_ref().take(more).read_to_end(&mut start);
            let has_ended = (read.map_err(Error::io("read the file"))? as u64) < more;
            let is_cut_short = leading_key(&start, "format").is_err_and(|error| error.is_eof());
            if has_ended || !is_cut_short || start.len() > FURTHEST_FORMAT {
                return Ok((Self::of(&start), Box::new(io::Cursor::new(start).chain(reader))));
            }
        }
    }
}

/// The value of a `key` of the JSON object that `start` begins. What follows it may be cut off.
pub fn leading_key(start: &[u8], key: &str) -> serde_json::Result<Option<Value>> {
    struct Seeker<'a>(&'a str, &'a mut Option<Value>);

    impl<'de> de::Visitor<'de> for Seeker<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
            while let Some(key) = entries.next_key::<String>()? {
                if key == self.0 {
                    return entries.next_value().map(|value| *self.1 = Some(value));
                }
                entries.next_value::<de::IgnoredAny>()?;
            }
            Ok(())
        }
    }

    let mut found = None;
    let ended =
        serde_json::Deserializer::from_slice(start).deserialize_map(Seeker(key, &mut found));
    if found.is_some() { Ok(found) } else { ended.map(|()| None) }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if *self == Self::Export { "an" } else { "a" };
        write!(f, "{article} {} file", format!("{self:?}").to_lowercase())
    }
}
