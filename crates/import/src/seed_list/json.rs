//! JSON as people edit it, with comments and trailing commas, and JSON lines.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::error::{Flaw, ListError, Result};
use super::groups::Visit;
use super::text::{starts_with_digit, without_comment};
use super::tree::{Branch, Walker};

pub(super) fn pieces(text: &str, name: &str, first_line: u64, visit: Visit) -> Result<()> {
    walk(text, first_line, &mut Walker::new(name, visit))
}

pub(super) fn line_pieces(text: &str, first_line: u64, visit: Visit) -> Result<()> {
    let mut walker = Walker::new(super::typed::NAME, visit);
    walker.enter(Branch::Index(0))?;
    let mut lines = (first_line..).zip(text.lines()).filter(|it| !without_comment(it.1).is_empty());
    lines.try_for_each(|(line, text)| {
        walker.path.line = Some(line);
        walk(text, line, &mut walker)
    })
}

fn walk(text: &str, first_line: u64, walker: &mut Walker) -> Result<()> {
    let text = &*with_spellings_kept(text);
    let mut values = Relay { walker, refusal: None };
    let mut parser = json5::Deserializer::from_str(text);
    let ended = values.deserialize(&mut parser).and_then(|()| {
        // Only the end of the text may follow, and the parser tells that by failing to go on.
        match parser.deserialize_any(NothingMore) {
            Err(error) if error.code() == Some(json5::ErrorCode::EofParsingValue) => Ok(()),
            more => more,
        }
    });
    ended.map_err(|error| {
        values.refusal.unwrap_or_else(|| {
            let below =
                error.position().map_or(text.trim_end().matches('\n').count(), |at| at.line);
            let cause = error.code().map_or("it goes on after its end".into(), |it| it.to_string());
            Flaw::Syntax("JSON", cause).on_line(first_line + below as u64)
        })
    })
}

/// The parser would round a seed of twenty digits, and make `1.2E+07` look exact, so such numbers
/// are put in quotes. Single quotes do no harm to one that is inside a string.
fn with_spellings_kept(text: &str) -> Cow<'_, str> {
    let is_separator =
        |c: char| c.is_ascii_whitespace() || matches!(c, '[' | ']' | '}' | ',' | ':');
    let is_lossy = |word: &str| {
        starts_with_digit(word)
            && (word.len() >= 20 || word.contains(['e', 'E']))
            && word.parse::<f64>().is_ok()
    };
    if !text.split(is_separator).any(is_lossy) {
        return text.into();
    }
    let parts = text.split_inclusive(is_separator).flat_map(|part| {
        let word = part.trim_end_matches(is_separator);
        let quote = if is_lossy(word) { "'" } else { "" };
        [quote, word, quote, &part[word.len()..]]
    });
    parts.collect::<String>().into()
}

struct NothingMore;

impl Visitor<'_> for NothingMore {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the end")
    }
}

/// Hands each key and value to the walker as it is parsed.
struct Relay<'w, 'v> {
    walker: &'w mut Walker<'v>,
    /// Our own error, which the parser's cannot carry.
    refusal: Option<ListError>,
}

impl Relay<'_, '_> {
    fn keep<E: de::Error>(&mut self, result: Result<()>) -> Result<(), E> {
        self.refusal = result.err();
        self.refusal.as_ref().map_or(Ok(()), |refusal| Err(E::custom(refusal)))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Relay<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

macro_rules! as_text {
    ($($visit:ident: $kind:ty),+) => {$(
        fn $visit<E: de::Error>(self, value: $kind) -> Result<(), E> {
            self.visit_str(&value.to_string())
        }
    )+};
}

impl<'de> Visitor<'de> for &mut Relay<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    as_text!(visit_bool: bool, visit_u64: u64, visit_i64: i64);

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.visit_str(&format!("{value:?}"))
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.visit_str("null")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let taken = self.walker.scalar(text);
        self.keep(taken)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let entered = self.walker.enter(Branch::Index(0));
        self.keep(entered)?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        let left = self.walker.leave();
        self.keep(left)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let entered = self.walker.enter(Branch::NoKey);
        self.keep(entered)?;
        while entries.next_key_seed(&mut *self)?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        let left = self.walker.leave();
        self.keep(left)
    }
}
