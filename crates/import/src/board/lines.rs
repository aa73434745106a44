//! What one line of a pasted board is, and where on it each card stands.

use itertools::Itertools;

use super::cards::{Shown, UnknownCard, is_gap, read_card, read_place, read_shown};
use super::pieces::{FIELD_MARKS, Word, is_several_cards, words};
use crate::vocabulary::{Term, letters};
use dealvet_rules::Card;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It may be an empty column.
    Blank,
    /// A title, a comment, a footer or a count.
    Prose,
    /// Dashes or numbers, which may be one to a column.
    Ruler,
    /// The cells, the foundations, the stock or the waste, and the letters of its label.
    Pile(Term, String),
    /// A heading over the tableau.
    Heading,
    /// Marked as a column, perhaps with its number.
    Column(Option<usize>),
    Row,
    /// A row or a column, and any label that does not say which.
    Cards(String),
}

/// A card or a written gap, and the characters that it takes.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub start: usize,
    pub end: usize,
    pub card: Option<Shown>,
}

#[derive(Clone)]
pub(super) struct Line {
    pub number: usize,
    pub kind: Kind,
    pub indent: usize,
    /// Their places are counted from the end of the label.
    pub slots: Vec<Slot>,
    /// Whether spaces alone part its cards, so that only their places show a gap.
    pub is_spaced: bool,
}

impl Line {
    pub fn read(number: usize, whole: &str) -> Result<Self, UnknownCard> {
        let text = without_comment(whole);
        let (label, body) = split_label(text);
        let found = words(body);
        let kind = match label.map(labelled) {
            None if found.is_empty() && whole.contains(['#', '/', '[', ']', '`']) => Kind::Prose,
            None | Some(Kind::Cards(_)) if found.is_empty() => Kind::Blank,
            // `Redeals: none` is no empty column.
            Some(Kind::Cards(name)) if matches!(Term::of(&name), Term::Rule(_) | Term::Redeals) => {
                Kind::Prose
            }
            None if is_ruler(&found) => Kind::Ruler,
            _ if is_prose(&found) && found.iter().all(|word| word.text != "??") => Kind::Prose,
            Some(Kind::Heading) if !found.is_empty() => Kind::Cards(String::new()),
            kind => kind.unwrap_or(Kind::Cards(String::new())),
        };
        let indent = text.chars().take_while(|&c| c == ' ').count();
        let is_spaced = is_spaced(body);
        let slot = |word: &Word| {
            // fc-solve writes `H-0` for an empty foundation, and not for a ten.
            let is_bare = kind == Kind::Ruler
                || matches!(kind, Kind::Pile(Term::Foundations, _)) && word.text.ends_with("-0");
            let card = if is_bare { None } else { read_shown(word)? };
            Ok(Slot { start: word.start, end: word.start + word.text.chars().count(), card })
        };
        let slots = match kind {
            Kind::Blank | Kind::Prose => Vec::new(),
            _ if is_spaced || kind == Kind::Ruler => found.iter().map(slot).try_collect()?,
            _ => {
                let gap = Slot { start: indent, end: indent, card: None };
                let in_field = |field| match &words(field)[..] {
                    [] => vec![Ok(gap)],
                    found => found
                        .iter()
                        .map(|word| Ok(Slot { card: slot(word)?.card, ..gap }))
                        .collect(),
                };
                fields(body, label.is_some()).flat_map(in_field).try_collect()?
            }
        };
        Ok(Self { number, kind, indent, slots, is_spaced })
    }

    pub fn shown(&self) -> impl Iterator<Item = Shown> {
        self.slots.iter().filter_map(|slot| slot.card)
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.shown().map(|shown| shown.card)
    }
}

/// A `#` before a colon is part of a label, as in `Column #1:`.
pub(super) fn without_comment(text: &str) -> &str {
    let label = text.find(':').filter(|_| !text.trim_start().starts_with(['#', '/'])).unwrap_or(0);
    text[label..].find('#').or(text[label..].find("//")).map_or(text, |at| &text[..label + at])
}

/// A label is what comes before a colon or, if it is a known one, before the cards.
fn split_label(text: &str) -> (Option<&str>, &str) {
    if let Some((label, body)) = text.split_once(':') {
        return (Some(label), body);
    }
    let found = words(text);
    let body = match found.iter().any(|word| read_card(word.text).is_some()) {
        true => found.iter().take_while(|word| read_place(word.text).is_err()).last(),
        false => found.iter().rfind(|word| !is_gap(word.text)),
    };
    let body = body.map_or(text, |last| last.rest);
    let label = &text[..text.len() - body.len()];
    match labelled(label) {
        Kind::Cards(_) | Kind::Column(None | Some(11..)) => (None, text),
        _ if is_ruler(&found) || is_number(text) => (None, text),
        // `Cells 2` is a count.
        Kind::Heading | Kind::Pile(Term::Cells, _)
            if label.contains(char::is_numeric) && body.trim().is_empty() =>
        {
            (None, text)
        }
        // The dashes after a heading are no gaps.
        _ if label.trim_start().starts_with(['-', '=', '*']) => (Some(label), ""),
        _ => (Some(label), body),
    }
}

/// A deal's number, or an index such as `[3]`.
fn is_number(text: &str) -> bool {
    text.trim_matches([' ', '[', ']', ',']).parse::<u128>().is_ok()
}

fn labelled(label: &str) -> Kind {
    let ordinal = label.replace(|c: char| !c.is_ascii_digit(), "").parse().ok();
    let name = letters(label);
    match (&*name, Term::of(label), ordinal) {
        ("row" | "r", ..) => Kind::Row,
        ("", ..)
        | ("column" | "col" | "c" | "pile" | "stack" | "cascade" | "tableau" | "t", _, Some(_)) => {
            Kind::Column(ordinal)
        }
        (_, Term::Columns | Term::Rows, _) => Kind::Heading,
        (_, term, _) if term.is_pile() => Kind::Pile(term, name),
        _ => Kind::Cards(name),
    }
}

/// Whether the words are `-- -- --`, `1 2 3 4` or `C1 C2 C3 C4`. One short dash is an empty column.
fn is_ruler(found: &[Word]) -> bool {
    let Some(first) = found.first() else { return false };
    let prefix = first.text.trim_end_matches(|c: char| c.is_ascii_digit());
    let counts_from = |start: usize| {
        let number = |word: &Word| word.text.strip_prefix(prefix)?.parse::<usize>().ok();
        found
            .iter()
            .zip(start..)
            .all(|(word, n)| number(word).is_some_and(|own| own % 10 == n % 10))
    };
    found.len() > 3 && (counts_from(0) || counts_from(1))
        || (found.len() > 1 || first.text == "---") && found.iter().all(|word| is_gap(word.text))
}

/// A line with a misspelt card among its cards is not prose.
fn is_prose(found: &[Word]) -> bool {
    let places = found.iter().map(|word| read_place(word.text)).collect_vec();
    let cards = places.iter().flatten().flatten().count();
    let others = places.iter().filter(|place| place.is_err()).count();
    let is_word =
        |text: &str| text.len() > 3 && text.chars().skip(1).all(|c| c.is_lowercase() || c == '-');
    others > cards || places.first().is_some_and(Result::is_err) && is_word(found[0].text)
}

/// The first word that is no card, in a line of prose that could be cards: `1OS`, or `4 S`.
pub(super) fn misspelt_card(line: &str) -> Option<UnknownCard> {
    let (label, body) = split_label(without_comment(line));
    let found = words(body);
    let is_named = matches!(label.map(labelled), Some(Kind::Cards(name)) if name.len() > 1);
    let is_like_card = |word: &Word| {
        let is_spelling = |c: char| {
            !c.is_alphanumeric() || "0123456789AJQKTCDHSO".contains(c.to_ascii_uppercase())
        };
        word.text.chars().count() <= 3
            || word.text.chars().all(is_spelling) && !is_number(word.text)
    };
    let is_suit =
        |word: &Word| ["clubs", "diamonds", "hearts", "spades"].contains(&&*letters(word.text));
    let could_be_cards = found.iter().all(is_like_card) || found.iter().any(is_suit);
    found
        .iter()
        .find_map(|word| read_place(word.text).err())
        .filter(|_| could_be_cards && !is_named)
}

fn is_spaced(body: &str) -> bool {
    let boxed = body.trim_matches(' ').strip_prefix('|').and_then(|rest| rest.strip_suffix('|'));
    let body = boxed.unwrap_or(body);
    !body.contains(FIELD_MARKS) || body.split(FIELD_MARKS).any(is_several_cards)
}

/// The fields of a line, but for a table's border and the end of the label's own.
fn fields(body: &str, is_labelled: bool) -> impl Iterator<Item = &str> {
    let has_border = body.trim_start_matches(' ').starts_with('|')
        || is_labelled && body.trim_start_matches('"').starts_with(FIELD_MARKS);
    body.split(FIELD_MARKS).skip(has_border.into())
}
