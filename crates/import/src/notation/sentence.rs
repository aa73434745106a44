//! A move as a sentence: fc-solve's, which counts from 0, or dealvet's own.

use crate::board::read_card;
use dealvet_rules::game::{MAX_CELLS, MAX_COLUMNS};
use dealvet_rules::{Move, Place};

/// What follows `verb`, in a line that may be numbered.
fn after<'a>(verb: &str, line: &'a str) -> Option<&'a str> {
    let line = line.trim_start_matches(|c: char| !c.is_alphabetic());
    line.get(..verb.len())?.eq_ignore_ascii_case(verb).then(|| &line[verb.len()..])
}

pub(super) fn is_attempted(line: &str) -> bool {
    after("move ", line).or(after("turn the ", line)).is_some()
}

/// Reads `Move 3 cards from stack 0 to stack 5`, or `Move 6S from column 1 onto 7H in column 2`.
pub(super) fn read(line: &str) -> Option<Move> {
    if let Some(what) = after("turn the ", line) {
        return (what.contains("stock") || what.contains("waste")).then_some(Move::TURN);
    }
    let lower = after("move ", line)?.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let (what, rest) = words.split_at(words.iter().position(|&word| word == "from")?);
    let (from, to) = rest.split_at(rest.iter().position(|word| word.ends_with("to"))?);
    let count = match what {
        ["a", "card"] => 1,
        [count, "card" | "cards"] => count.parse().ok()?,
        cards => cards.iter().map(|card| read_card(card).map(|_| 1_usize)).sum::<Option<_>>()?,
    };
    let from = match (place(from)?, what.first().and_then(|card| read_card(card))) {
        (Place::Home, Some(card)) => Place::Foundation(card.suit()),
        (from, _) => from,
    };
    (1..=13).contains(&count).then_some(Move::new(from, place(to)?).with_count(count as u8))
}

/// The place that a phrase ends by naming.
fn place(phrase: &[&str]) -> Option<Place> {
    let below = |word: &str, end: usize| word.parse::<u8>().ok().filter(|&n| usize::from(n) < end);
    match *phrase {
        [.., "stack", index] => below(index, MAX_COLUMNS).map(Place::Column),
        [.., "freecell", index] => below(index, MAX_CELLS).map(Place::Cell),
        [.., "column", number] => below(number, MAX_COLUMNS + 1)?.checked_sub(1).map(Place::Column),
        [.., "cell", letter] => {
            Place::from_symbol(letter.parse().ok()?).filter(|place| matches!(place, Place::Cell(_)))
        }
        [.., "foundations" | "foundation" | "home"] => Some(Place::Home),
        [.., "waste"] => Some(Place::Waste),
        _ => None,
    }
}
