//! A file of seeds, which may be a manifest or anyone's list.

use std::path::Path;

use serde::Deserialize;

use super::terminal::note;
use crate::deal::Dealer;
use crate::error::{Result, refuse};
use crate::files::{self, Kind};
use crate::formats::seed_list;
use crate::formats::text::{Reader, read_whole};
use crate::manifest::Stated;

pub(super) enum Listed {
    Manifest(Box<Stated>),
    Seeds(Vec<u128>, Origin),
}

/// What a JSON export says that its seeds are for. Another list says nothing.
#[derive(Default, Deserialize)]
pub(super) struct Origin {
    pub dealer: Option<Dealer>,
    pub game: Option<String>,
    pub cells: Option<u8>,
}

impl Listed {
    pub fn read(path: &Path) -> Result<Self> {
        let name = files::input_name(path);
        let (kind, reader) = Kind::peek(files::open(path)?)?;
        Self::read_kind(&name, kind, reader).map_err(|error| error.within(name))
    }

    fn read_kind(name: &str, kind: Option<Kind>, reader: Reader) -> Result<Self> {
        let text = match kind {
            Some(Kind::Manifest) => return Ok(Self::Manifest(Stated::read(reader)?.into())),
            None | Some(Kind::Export) => read_whole(reader, seed_list::LARGEST_FILE, "seed list")?,
            Some(kind) => refuse!("this is {kind}; give a manifest or a list of seeds"),
        };
        // Another tool may have put a manifest's keys in another order.
        if text.contains("\"positions_histogram\"") {
            return Ok(Self::Manifest(Stated::read(text.as_bytes())?.into()));
        }
        let list = seed_list::read(&text)?;
        list.notes.iter().for_each(|remark| note(format!("note: {name}: {remark}")));
        let origin = kind.and_then(|_| serde_json::from_str(&text).ok());
        Ok(Self::Seeds(list.seeds, origin.unwrap_or_default()))
    }
}
