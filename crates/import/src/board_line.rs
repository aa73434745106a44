//! One line of a boards file: `{"id": "daily-7", "columns": [["JD", …], …]}`.

use serde::Serialize;
use serde_json::{Value, json};

use super::board::{BoardError, Object};
use dealvet_rules::{Game, Id, Layout};

/// In bytes.
pub const LONGEST_LINE: u64 = 64_000;
/// A details file is known by its first line's verdict, which comes after the id.
pub const LONGEST_ID: usize = 256;

/// A deal as JSON, which [`read`] takes back.
pub fn write(id: &Id, layout: &Layout) -> Value {
    #[derive(Serialize)]
    struct Line<'a> {
        seed: &'a Id,
        #[serde(flatten)]
        layout: &'a Layout,
    }
    json!(Line { seed: id, layout })
}

/// Reads a board and its id.
pub fn read(game: &Game, line: &[u8]) -> Result<(Id, Layout), BoardError> {
    let board: Object = serde_json::from_slice(line)?;
    match id_of(&board)?.ok_or(BoardError::NoId)? {
        Id::Name(name) if name.is_empty() || name.contains(char::is_control) => {
            Err(BoardError::UnprintableId(name))
        }
        Id::Name(name) if name.len() > LONGEST_ID => Err(BoardError::LongId(LONGEST_ID)),
        id => Ok((id, board.layout(game)?)),
    }
}

/// Reads a line's id, and passes over its cards.
pub fn id(line: &[u8]) -> Option<Id> {
    id_of(&serde_json::from_slice(line).ok()?).ok()?
}

/// A printed deal calls its id a seed.
fn id_of(board: &Object) -> Result<Option<Id>, BoardError> {
    // A game's own seeds may be negative, and dealvet's never are.
    let under = |key| match board.get::<i64>(key) {
        Ok(Some(negative @ ..0_i64)) => Ok(Some(Id::Name(negative.to_string()))),
        _ => board.get(key),
    };
    under("id")?.map_or_else(|| under("seed"), |id| Ok(Some(id)))
}

/// Reads a board's object, which needs no id.
pub fn layout(game: &Game, board: &str) -> Result<Layout, BoardError> {
    serde_json::from_str::<Object>(board)?.layout(game)
}
