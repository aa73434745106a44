//! Splits a pasted board into lines of cards, and works out where on its line each card stands.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::Orientation;
use super::cards::{Piles, is_gap, is_invisible, read_card};
use crate::error::{Result, refuse};
use crate::game::Card;

/// These part fields, so that two together leave a gap.
const FIELD_MARKS: [char; 4] = ['\t', ',', '|', ';'];
const PUNCTUATION: &str = "'\"‘’“”`[](){}";

/// A card or a written gap, and the character that it starts at.
type Slot = (usize, Option<Card>);

pub(super) struct Line {
    number: usize,
    slots: Vec<Slot>,
    /// Whether spaces alone part its cards, so that only their places show a gap.
    is_spaced: bool,
    pub blanks_before: usize,
}

impl Line {
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.slots.iter().filter_map(|slot| slot.1)
    }
}

#[derive(Default)]
pub(super) struct Sheet {
    pub lines: Vec<Line>,
    /// The cells and foundations, where lines are labelled as those.
    pub labelled: Piles,
    cells_line: usize,
    /// What labels and headers give away.
    pub orientation: Option<Orientation>,
}

impl Sheet {
    pub fn read(text: &str) -> Result<Self> {
        let (mut sheet, mut blanks) = (Self::default(), 0);
        for (line, number) in text.lines().zip(1..) {
            let line: String = line.chars().filter(|&c| !is_invisible(c)).collect();
            let before = sheet.lines.len();
            // Arrays on one line are lines of their own, unless each card has its own brackets.
            let is_arrays =
                line.split(']').any(|part| words(part).len() > 1) || line.contains("[]");
            for part in line.split_inclusive(|c| c == ']' && is_arrays) {
                let part = part
                    .rfind('[')
                    .filter(|_| is_arrays && !part.contains(':'))
                    .map_or(part, |at| &part[at..]);
                sheet
                    .add(part, number, blanks)
                    .map_err(|error| error.within(format!("line {number}")))?;
            }
            blanks = if sheet.lines.len() == before && before > 0 {
                blanks + usize::from(line.trim().is_empty())
            } else {
                0
            };
        }
        if sheet.lines.is_empty() {
            refuse!(
                "there are no columns in it; write one column a line, as `dealvet deal 1` does"
            );
        }
        Ok(sheet)
    }

    fn add(&mut self, text: &str, number: usize, blanks_before: usize) -> Result<()> {
        if text.trim_start().starts_with(['#', '/']) {
            return Ok(());
        }
        let (label, text) =
            text.split_once(':').map_or((None, text), |(label, rest)| (Some(label), rest));
        let name =
            label.map(|label| label.to_lowercase().replace(|c: char| !c.is_alphabetic(), ""));
        let is_numbered = label.is_some_and(|label| label.contains(|c: char| c.is_ascii_digit()));
        let mut is_column = text.trim() == "[]";
        match name.as_deref() {
            Some("foundations" | "foundation" | "founds" | "home" | "homecells") => {
                return self.add_home(text);
            }
            Some("freecells" | "freecell" | "cells" | "free" | "fc" | "reserve")
                if !is_heading(&words(text)) || words(text).is_empty() =>
            {
                return self.add_cells(text, number);
            }
            Some("row" | "r") => self.orientation = Some(Orientation::Rows),
            Some("") => is_column = true,
            Some("column" | "col" | "c" | "pile" | "cascade" | "tableau" | "t") if is_numbered => {
                is_column = true
            }
            _ => {}
        }
        let words = words(text);
        if is_column {
            self.orientation = Some(Orientation::Columns);
        } else if is_heading(&words) {
            if words.len() > 3
                && words
                    .iter()
                    .zip(1..)
                    .all(|((_, word), n)| *word == (n % 10).to_string() || *word == n.to_string())
            {
                self.orientation = Some(Orientation::Rows);
            }
            return Ok(());
        }
        let is_spaced = !text.trim().contains(FIELD_MARKS) && !text.starts_with(FIELD_MARKS);
        let slots = if is_spaced { slots(&words)? } else { fields(text)? };
        self.lines.push(Line { number, slots, is_spaced, blanks_before });
        Ok(())
    }

    /// fc-solve writes `H-0 C-2`, where 0 is an empty foundation and not a ten.
    fn add_home(&mut self, text: &str) -> Result<()> {
        let mut words = words(text);
        words.retain(|(_, word)| !word.ends_with("-0"));
        self.labelled.home.extend(slots(&words)?.into_iter().filter_map(|slot| slot.1));
        Ok(())
    }

    /// fc-solve pads each cell to four characters, and leaves an empty one blank.
    fn add_cells(&mut self, text: &str, number: usize) -> Result<()> {
        let slots = slots(&words(text))?;
        let is_padded = slots.iter().all(|(start, card)| start % 4 == 2 && card.is_some());
        for (start, card) in slots {
            if is_padded {
                self.labelled.cells.resize(self.labelled.cells.len().max(start / 4), None);
            }
            self.labelled.cells.push(card);
        }
        self.cells_line = number;
        Ok(())
    }

    pub fn refuse_repeats(&self) -> Result<()> {
        let in_cells = self.labelled.cells.iter().flatten().map(|&card| (card, self.cells_line));
        let in_columns =
            self.lines.iter().flat_map(|line| line.cards().map(|card| (card, line.number)));
        let cards = in_cells.chain(in_columns).collect_vec();
        let is_home = |card: Card| {
            self.labelled
                .home
                .iter()
                .any(|top| top.suit() == card.suit() && top.rank() >= card.rank())
        };
        let mut first_seen = HashMap::new();
        for &(card, line) in &cards {
            let first = match first_seen.insert(card, line) {
                Some(first) => format!("it is on line {first} too"),
                None if is_home(card) => "it is in the foundations too".to_owned(),
                None => continue,
            };
            let mut absent = Card::deck()
                .into_iter()
                .filter(|&card| !is_home(card) && cards.iter().all(|seen| seen.0 != card));
            match (absent.next(), absent.next()) {
                (Some(absent), None) => {
                    refuse!("line {line}: {card} is repeated ({first}), and {absent} is missing")
                }
                _ => refuse!(
                    "line {line}: {card} is repeated ({first}); a board needs each card once"
                ),
            }
        }
        Ok(())
    }

    /// Whether this is a deck in dealing order: one line, or one card a line.
    pub fn is_flat(&self) -> bool {
        let is_deck = self.lines.len() == 1
            || self.lines.len() > 40 && self.lines.iter().all(|line| line.slots.len() == 1);
        is_deck && self.labelled.home.is_empty() && self.labelled.cells.is_empty()
    }

    /// Each line's number and its slots from the left, with the gaps that its spacing shows.
    pub fn rows(&self, columns: usize) -> Vec<(usize, Vec<Option<Card>>)> {
        let spaced = || self.lines.iter().filter(|line| line.is_spaced);
        let pitch = pitch(spaced(), columns);
        let margin = spaced().filter_map(|line| Some(line.slots.first()?.0)).min().unwrap_or(0);
        let places = |distance: usize| (distance + (pitch - 1) / 2) / pitch;
        let row = |line: &Line| {
            let (mut row, mut previous) = (Vec::new(), None);
            for &(start, card) in &line.slots {
                if line.is_spaced && line.slots.len() < columns {
                    let gaps = previous.map_or(places(start - margin), |previous| {
                        places(start - previous).max(1) - 1
                    });
                    row.extend(vec![None; gaps]);
                }
                row.push(card);
                previous = Some(start);
            }
            (line.number, row)
        };
        let mut rows = self.lines.iter().map(row).collect_vec();
        // A wide margin is empty columns, as far as there are columns to spare.
        let spare =
            columns.saturating_sub(rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0));
        for (_, row) in &mut rows {
            row.splice(..0, vec![None; spare.min(margin / pitch)]);
        }
        rows
    }
}

/// How many characters a column takes. Cards of different widths vary it by one either way.
fn pitch<'a>(lines: impl Iterator<Item = &'a Line> + Clone, columns: usize) -> usize {
    let starts = lines.map(|line| line.slots.iter().map(|slot| slot.0));
    let distances = starts
        .clone()
        .flat_map(|line| line.tuple_windows().map(|(left, right)| right - left))
        .counts();
    let least = distances.keys().copied().min().unwrap_or(3);
    let adjacent = distances.into_iter().filter(|&(distance, _)| distance <= least + 2);
    let commonest = adjacent
        .max_by_key(|&(distance, count)| (count, Reverse(distance)))
        .map_or(least, |found| found.0);
    // Late in a game, no two cards may be side by side.
    let width = starts.flatten().minmax().into_option().map_or(0, |(left, right)| right - left);
    (3..commonest)
        .find(|pitch| commonest % pitch == 0 && width / pitch < columns)
        .unwrap_or(commonest)
}

/// Each word, and the character that it starts at.
fn words(text: &str) -> Vec<(usize, String)> {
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
fn is_heading(words: &[(usize, String)]) -> bool {
    let cards = words.iter().filter(|(_, word)| read_card(word).is_ok()).count();
    let is_long =
        |word: &str| word.chars().count() > 3 && !is_gap(word) && read_card(word).is_err();
    let is_label = |word: &str| word.chars().count() == 1 && !is_gap(word) || word == "10";
    let is_rule = |word: &str| word.len() > 1 && word.chars().all(|c| "-=".contains(c));
    cards * 2 < words.len() && words.iter().any(|(_, word)| is_long(word))
        || cards == 0 && words.iter().all(|(_, word)| is_label(word))
        || words.len() > 1 && words.iter().all(|(_, word)| is_rule(word))
}

fn slots(words: &[(usize, String)]) -> Result<Vec<Slot>> {
    let slot = |(start, word): &(usize, String)| {
        Ok((*start, (!is_gap(word)).then(|| read_card(word)).transpose()?))
    };
    words.iter().map(slot).collect()
}

fn fields(text: &str) -> Result<Vec<Slot>> {
    let mut all = Vec::new();
    for field in text.trim_matches(' ').trim_start_matches('|').split(FIELD_MARKS) {
        let slots = slots(&words(field))?;
        all.extend(if slots.is_empty() { vec![(0, None)] } else { slots });
    }
    Ok(all)
}
