//! Marks for cards that the writer does not know. Where cards leave the table for good, nothing
//! else would miss the cards that they stand for.

use itertools::Itertools;
use serde_json::Value;

use super::cards::{UnknownCard, is_gap, is_mask, read_card, read_place};
use super::lines::{Kind, Line};
use super::pieces::words;
use crate::vocabulary::Term;

/// Refuses a mask anywhere, and a gap in a pile unless it alone says that the pile is empty.
fn check(places: &[&str], may_have_gaps: bool) -> Result<(), UnknownCard> {
    let says_empty = matches!(places, [only] if !["", "null"].contains(only));
    let is_unknown = |word: &str| is_mask(word) || is_gap(word) && !may_have_gaps && !says_empty;
    let unknown = places.iter().find(|word| is_unknown(word));
    unknown.map_or(Ok(()), |&word| Err(UnknownCard(word.to_owned())))
}

/// `text` is the line with its comment, which may be masks: `## ##`.
pub(super) fn check_line(line: &Line, text: &str) -> Result<(), UnknownCard> {
    let found = words(text.split_once(':').map_or(text, |(_, body)| body));
    let found = found.iter().map(|word| word.text).take_while(|word| !["#", "//"].contains(word));
    let (places, others): (Vec<_>, Vec<_>) =
        found.partition(|word| is_mask(word) || read_place(word).is_ok());
    match line.kind {
        Kind::Prose | Kind::Heading if !others.is_empty() => Ok(()),
        Kind::Pile(Term::Stock | Term::Waste, _) | Kind::Column(_) => check(&places, false),
        _ => check(&places, true),
    }
}

/// `[]` alone is an empty pile. Beside other places, it is the back of a card.
pub(super) fn check_brackets(line: &str) -> Result<(), UnknownCard> {
    let places = line.split_whitespace().filter(|&it| it == "[]" || read_card(it).is_some());
    places.exactly_one().map_or_else(|places| check(&places.collect_vec(), true), |_| Ok(()))
}

/// `value` is what a key for `term` holds.
pub(super) fn check_json(term: Term, value: &Value) -> Result<(), UnknownCard> {
    match (term, value) {
        (Term::Columns, Value::Array(all)) => {
            all.iter().try_for_each(|it| check(&places(it), false))
        }
        _ => check(&places(value), !matches!(term, Term::Stock | Term::Waste)),
    }
}

fn places(value: &Value) -> Vec<&str> {
    match value {
        Value::Null => vec!["null"],
        Value::String(text) if words(text).is_empty() => vec![text.trim()],
        Value::String(text) => words(text).iter().map(|word| word.text).collect(),
        Value::Array(items) => items.iter().flat_map(places).collect(),
        Value::Object(pile) => pile.values().filter(|it| it.is_array()).flat_map(places).collect(),
        _ => Vec::new(),
    }
}
