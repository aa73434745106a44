//! A file of seeds, which may be a manifest or anyone's list.

use std::path::Path;

use serde::Deserialize;

use crate::failure::{Result, refuse};
use crate::io::files::{self, Kind};
use crate::io::seed_list;
use crate::io::text::{Reader, read_whole};
use crate::manifest::Stated;
use dealvet_rules::Dealer;

pub(crate) enum Listed {
    Manifest(Box<Stated>),
    Seeds(Vec<u128>, Origin),
}

/// What a JSON export says that its seeds are for. Another list says nothing.
#[derive(Default, Deserialize)]
pub(crate) struct Origin {
    pub dealer: Option<Dealer>,
    pub game: Option<String>,
    pub cells: Option<u8>,
}

impl Listed {
    pub fn read(path: &Path, note: fn(String)) -> Result<Self> {
        let name = files::input_name(path);
        let (kind, reader) = Kind::peek(files::open(path)?)?;
        Self::read_kind(&name, kind, reader, note).map_err(|error| error.within(name))
    }

    fn read_kind(name: &str, kind: Option<Kind>, reader: Reader, note: fn(String)) -> Result<Self> {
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
