//! Splits a pasted board into lines of cards, and works out where on its line each card stands.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;

use super::Orientation;
use super::cards::is_invisible;
use super::words::{
    FIELD_MARKS, Slot, expand_tabs, fields, is_heading, is_several_cards, numbers_the_columns,
    parts, slots, split_label, words,
};
use crate::Card;
use crate::error::{Result, refuse};
use crate::piles::Piles;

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
        let is_tabbed_to_line_up =
            text.lines().any(|line| line.contains('\t') && line.split('\t').any(is_several_cards));
        for (line, number) in text.lines().zip(1..) {
            let mut line: String = line.chars().filter(|&c| !is_invisible(c)).collect();
            if is_tabbed_to_line_up {
                line = expand_tabs(&line);
            }
            let before = sheet.lines.len();
            for part in parts(&line) {
                let added = sheet.add(part, number, blanks);
                added.map_err(|error| error.within(format!("line {number}")))?;
            }
            let is_between = before > 0 && sheet.lines.len() == before;
            blanks = if is_between { blanks + usize::from(line.trim().is_empty()) } else { 0 };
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
        let (label, text) = split_label(text);
        let name =
            label.map(|label| label.to_lowercase().replace(|c: char| !c.is_alphabetic(), ""));
        let digits = label.map(|label| label.replace(|c: char| !c.is_ascii_digit(), ""));
        let ordinal: Option<usize> = digits.and_then(|digits| digits.parse().ok());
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
            Some("column" | "col" | "c" | "pile" | "cascade" | "tableau" | "t")
                if ordinal.is_some() =>
            {
                is_column = true
            }
            _ => {}
        }
        let words = words(text);
        if is_column {
            self.orientation = Some(Orientation::Columns);
            if ordinal.is_some_and(|ordinal| {
                ![self.lines.len(), self.lines.len() + 1, (self.lines.len() + 1) % 10]
                    .contains(&ordinal)
            }) {
                refuse!("the columns are out of order; list them all, from left to right");
            }
        } else if numbers_the_columns(&words) {
            self.orientation = Some(Orientation::Rows);
            return Ok(());
        } else if is_heading(&words) {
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
        let is_unbroken = self.lines.windows(2).all(|pair| pair[1].number <= pair[0].number + 1);
        let is_list = self.lines.len() > 40 && self.lines.iter().all(|line| line.slots.len() == 1);
        let is_deck = self.lines.len() == 1 || is_list && is_unbroken;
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
