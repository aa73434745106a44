//! Cardz design files. Ignoring a rule would publish false seeds, so what is unknown is refused.
//!
//! `design` is the file's shape, `spelling` its shorthands, and `table` and `deal` what it means.

mod deal;
mod design;
mod spelling;
mod stock;
mod table;

use serde_json::Value;

use dealvet_rules::error::InputError;
use dealvet_rules::json::repeats_a_key;
use dealvet_rules::{Game, GameError};
use design::{Design, Export};
use table::Tabletop;

/// In bytes.
pub const LARGEST_FILE: u64 = 1_000_000;
const DEEPEST: usize = 32;

/// Why a text is not a design that dealvet can play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// It is not JSON.
    #[error("a design file is JSON: {0}")]
    Json(#[from] serde_json::Error),
    /// It is nested more than any design is.
    #[error("a design file is nested at most {DEEPEST} deep; check that this is the right file")]
    TooDeep,
    /// A parser keeps one of two keys with the same name, and Cardz's may keep the other.
    #[error("an object has the same key twice, so its rule is unclear; remove one")]
    RepeatedKey,
    /// A value is not valid, or is a rule that dealvet does not play.
    #[error("{path}: {reason}")]
    Rule {
        /// Where it is, such as `$.depots[1].acceptRule.suit`.
        path: String,
        /// What is wrong with it.
        reason: String,
    },
    /// Its rules make no game.
    #[error(transparent)]
    Game(#[from] GameError),
}

impl InputError for DesignError {}

/// Refuses the value at `path` unless it `holds`.
fn need(holds: bool, path: &str, wanted: &str) -> Result<(), DesignError> {
    if holds { Ok(()) } else { Err(unplayable(path, wanted)) }
}

fn unplayable(path: &str, wanted: &str) -> DesignError {
    DesignError::Rule { path: path.to_owned(), reason: format!("dealvet needs {wanted}") }
}

/// Reads a design, bare or as Cardz exports it.
pub fn read(text: &str) -> Result<Game, DesignError> {
    let json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
    if depth(&json) > DEEPEST {
        return Err(DesignError::TooDeep);
    }
    if repeats_a_key(text, &json) {
        return Err(DesignError::RepeatedKey);
    }
    let Some(setup) = spelling::get(&json, "setup") else {
        return game(&spelling::read(&json, &json)?, "$");
    };
    let export: Export = spelling::read(&json, setup)?;
    need(export.schema_version == 1, "$.schemaVersion", "version 1")?;
    game(&export.setup, "$.setup")
}

fn game(design: &Design, root: &str) -> Result<Game, DesignError> {
    let table = Tabletop::read(design, root)?;
    let is_one_deck = design.decks.as_deref().is_none_or(deal::is_one_deck);
    need(is_one_deck, &format!("{root}.decks"), "each of the 52 cards once, and no joker")?;
    let bare_table = "true: without it, Cardz lets a card be parked on the bare table";
    need(design.depot_only, &format!("{root}.depotOnly"), bare_table)?;
    table.check_goal(&design.win_condition.depots, &format!("{root}.winCondition.depots"))?;
    let (home, deal) = deal::read(&table, &design.deal_rules, &format!("{root}.dealRules"))?;
    let family = table.rules.draw.map_or(Ok(Game::freecell()), Game::klondike)?;
    let mut game = family.with_rules(table.rules)?.with_deal(home, deal)?;
    // In Klondike, runs are free and no column can hold a rising group.
    if !game.table().has_stock {
        game = game.with_doubts(table::doubts(design, &game));
    }
    Ok(game.with_name(design.name.as_deref().unwrap_or("Unnamed game")))
}

fn depth(json: &Value) -> usize {
    match json {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}
