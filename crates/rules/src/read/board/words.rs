//! Splits one line of a pasted board into its label and its words.

use itertools::Itertools;

use super::cards::{is_gap, read_card};
use crate::Card;
use crate::error::Result;

const TAB_WIDTH: usize = 8;
/// These part fields, so that two together leave a gap.
pub(super) const FIELD_MARKS: [char; 4] = ['\t', ',', '|', ';'];
const PUNCTUATION: &str = "'\"‘’“”`[](){}";

/// A card or a written gap, and the character that it starts at.
pub(super) type Slot = (usize, Option<Card>);

/// A line may hold several piles: as arrays, or as groups of cards between marks.
pub(super) fn parts(line: &str) -> Vec<&str> {
    if line.split(FIELD_MARKS).filter(|field| is_several_cards(field)).count() > 1 {
        return line.split(FIELD_MARKS).collect();
    }
    // Each card may have its own brackets instead.
    if !line.contains("[]") && line.split(']').all(|part| words(part).len() < 2) {
        return vec![line];
    }
    let array = |part| match str::rfind(part, '[') {
        Some(start) if !str::contains(part, ':') => str::split_at(part, start).1,
        _ => part,
    };
    line.split_inclusive(']').map(array).collect()
}

pub(super) fn is_several_cards(text: &str) -> bool {
    words(text).iter().filter(|(_, word)| read_card(word).is_ok()).count() > 1
}

pub(super) fn expand_tabs(line: &str) -> String {
    line.chars().fold(String::new(), |mut expanded, c| {
        match c {
            '\t' => expanded += &" ".repeat(TAB_WIDTH - expanded.chars().count() % TAB_WIDTH),
            _ => expanded.push(c),
        }
        expanded
    })
}

/// What is before a colon, or a number such as `3.` or `3)`; and the rest.
pub(super) fn split_label(text: &str) -> (Option<&str>, &str) {
    let numbered =
        text.split_once(['.', ')']).filter(|(label, _)| label.trim().parse::<u8>().is_ok());
    text.split_once(':').or(numbered).map_or((None, text), |(label, rest)| (Some(label), rest))
}

/// Whether the words are `1 2 3 …` or `C1 C2 C3 …`.
pub(super) fn numbers_the_columns(words: &[(usize, String)]) -> bool {
    let numbers = words.iter().map(|(_, word)| word.trim_start_matches('C').parse::<usize>());
    let is_in_order =
        numbers.zip(1..).all(|(number, place)| number.is_ok_and(|n| n % 10 == place % 10));
    words.len() > 3 && is_in_order
}

/// Each word, and the character that it starts at.
pub(super) fn words(text: &str) -> Vec<(usize, String)> {
    let is_blank =
        |c: char| c.is_whitespace() || FIELD_MARKS.contains(&c) || PUNCTUATION.contains(c);
    let mut words: Vec<(usize, String)> = Vec::new();
    for (_, group) in text
        .chars()
        .enumerate()
        .chunk_by(|&(_, c)| is_blank(c))
        .into_iter()
        .filter(|(blank, _)| !blank)
    {
        let mut group = group.peekable();
        let start = group.peek().map_or(0, |&(start, _)| start);
        words.push((start, group.map(|(_, c)| c).collect()));
    }
    words
}

/// A title, a rule or a row of column numbers. A line of misspelt cards is none of those.
pub(super) fn is_heading(words: &[(usize, String)]) -> bool {
    let cards = words.iter().filter(|(_, word)| read_card(word).is_ok()).count();
    let is_long =
        |word: &str| word.chars().count() > 3 && !is_gap(word) && read_card(word).is_err();
    let is_label = |word: &str| word.chars().count() == 1 && !is_gap(word) || word == "10";
    let is_rule = |word: &str| word.len() > 1 && word.chars().all(|c| "-=".contains(c));
    cards * 2 < words.len() && words.iter().any(|(_, word)| is_long(word))
        || cards == 0 && words.iter().all(|(_, word)| is_label(word))
        || words.len() > 1 && words.iter().all(|(_, word)| is_rule(word))
}

pub(super) fn slots(words: &[(usize, String)]) -> Result<Vec<Slot>> {
    let slot = |(start, word): &(usize, String)| {
        Ok((*start, (!is_gap(word)).then(|| read_card(word)).transpose()?))
    };
    words.iter().map(slot).collect()
}

pub(super) fn fields(text: &str) -> Result<Vec<Slot>> {
    let mut all = Vec::new();
    for field in text.trim_matches(' ').trim_start_matches('|').split(FIELD_MARKS) {
        let slots = slots(&words(field))?;
        all.extend(if slots.is_empty() { vec![(0, None)] } else { slots });
    }
    Ok(all)
}
