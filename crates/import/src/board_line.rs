//! One line of a boards file: `{"id": "daily-7", "columns": [["JD", …], …]}`.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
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
    let mut board: Object<Id> = serde_json::from_slice(line)?;
    match board.id.take().or(board.seed.take()).ok_or(BoardError::NoId)? {
        Id::Name(name) if name.is_empty() || name.contains(char::is_control) => {
            Err(BoardError::UnprintableId(name))
        }
        Id::Name(name) if name.len() > LONGEST_ID => Err(BoardError::LongId(LONGEST_ID)),
        id => Ok((id, board.into_layout(game)?)),
    }
}

/// Reads a line's id, and passes over its cards.
pub fn id(line: &[u8]) -> Option<Id> {
    #[derive(Deserialize)]
    struct Ids {
        id: Option<Id>,
        seed: Option<Id>,
    }
    serde_json::from_slice(line).ok().and_then(|Ids { id, seed }| id.or(seed))
}

/// Reads a board's object, which needs no id.
pub fn layout(game: &Game, board: &Value) -> Result<Layout, BoardError> {
    Object::<IgnoredAny>::deserialize(board)?.into_layout(game)
}
