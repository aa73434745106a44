//! One line of a `--boards` file: `{"id": "daily-7", "columns": [["JD", …], …]}`.

use std::fmt;

use serde::{Deserialize, Deserializer, de};

use super::board::read_card;
use crate::Id;
use crate::error::{Result, invalid, refuse};
use crate::piles::Piles;
use crate::{Card, Game, Layout};

pub const LONGEST_LINE: u64 = 64_000;
const EXAMPLE: &str = r#"{"id": "a", "columns": [["JD", …], …]}"#;
/// A details file is known by its first line's verdict, which comes after the id.
const LONGEST_ID: usize = 256;

#[derive(Deserialize)]
#[serde(expecting = "an object with \"id\" and \"columns\"")]
struct Line {
    id: Option<Id>,
    /// What `deal --json` calls the id.
    seed: Option<Id>,
    columns: Vec<Vec<Spelt>>,
    #[serde(default)]
    cells: Vec<Option<Spelt>>,
    #[serde(default)]
    foundations: Vec<Option<Spelt>>,
}

/// A deal as `deal --json` prints it, which [`read`] takes back.
pub fn write(id: &Id, layout: &Layout) -> serde_json::Value {
    let columns: Vec<_> = layout.columns().collect();
    let mut line =
        serde_json::json!({ "seed": id, "columns": columns, "cells": layout.cell_cards() });
    if !layout.home_cards().is_empty() {
        line["foundations"] = serde_json::json!(layout.home_cards());
    }
    line
}

pub fn read(game: &Game, line: &[u8]) -> Result<(Id, Layout)> {
    let mut line: Line = serde_json::from_slice(line).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
        match cause.contains("unknown card") {
            true => invalid!("{cause}"),
            false => invalid!("{cause}; write each board on one line, as {EXAMPLE}"),
        }
    })?;
    let id = match line.id.take().or(line.seed.take()) {
        Some(Id::Name(name)) if name.is_empty() || name.contains(char::is_control) => {
            refuse!("an id cannot be empty or hold control characters, as {name:?} does; rename it")
        }
        Some(Id::Name(name)) if name.len() > LONGEST_ID => {
            refuse!("an id may be at most {LONGEST_ID} bytes long; shorten it")
        }
        Some(id) => id,
        None => refuse!("this board has no \"id\"; give each one a string or a number"),
    };
    Ok((id, line.into_layout(game)?))
}

/// Reads a board's object, which needs no id.
pub fn layout(game: &Game, board: &serde_json::Value) -> Result<Layout> {
    Line::deserialize(board).map_err(|error| invalid!("{error}"))?.into_layout(game)
}

impl Line {
    fn into_layout(self, game: &Game) -> Result<Layout> {
        let cards = |column: Vec<Spelt>| column.into_iter().map(|card| card.0).collect();
        let piles = Piles {
            columns: self.columns.into_iter().map(cards).collect(),
            cells: self.cells.into_iter().map(|cell| Some(cell?.0)).collect(),
            home: self.foundations.into_iter().flatten().map(|card| card.0).collect(),
        };
        Ok(piles.into_layout(game)?)
    }
}

/// A card in any spelling, read with no allocation.
struct Spelt(Card);

impl<'de> Deserialize<'de> for Spelt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(SpeltVisitor)
    }
}

struct SpeltVisitor;

impl de::Visitor<'_> for SpeltVisitor {
    type Value = Spelt;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a card such as \"TD\"")
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Spelt, E> {
        Card::from_standard(word)
            .map_or_else(|| read_card(word.trim()), Ok)
            .map(Spelt)
            .map_err(E::custom)
    }
}
