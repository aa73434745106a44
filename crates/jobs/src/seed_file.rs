//! A file of seeds, which may be one of dealvet's own or anyone's list.

use std::path::Path;

use dealvet_rules::words::quoted;
use dealvet_rules::{Dealer, Id};
use dealvet_solver::Label;

use crate::formats::calendar::Calendar;
use crate::formats::export::ExportFile;
use crate::formats::manifest::UncheckedManifest;
use crate::formats::stored::Stored;
use crate::ids::{IdList, Seeds};
use crate::io::files::{self, Kind};
use crate::io::text::{Reader, read_whole};
use crate::origin::Origin;
use dealvet_import::seed_list::{self, SeedList};
use dealvet_rules::error::{Error, InputError, Result};

pub struct SeedFile {
    pub content: Content,
    pub origin: Origin,
    /// Choices that were made in reading it, which its owner should see.
    pub notes: Vec<String>,
}

pub enum Content {
    Manifest(Box<UncheckedManifest>),
    Calendar(Box<Calendar>),
    Export(Box<ExportFile>),
    List(Box<SeedList>),
}

#[derive(Debug, thiserror::Error)]
pub enum SeedFileError {
    #[error("this is {0}; give a manifest or a list of seeds")]
    OtherKind(Kind),
    #[error("this is a module of source code; give its manifest, or an export as JSON")]
    Module,
    #[error("it lists the ids of your own boards, which no dealer deals")]
    BoardIds,
    #[error("it has no winnable seeds; give another file")]
    NoSeeds,
    #[error("{} is not a seed", quoted(.0))]
    NotASeed(String),
}

impl InputError for SeedFileError {}

impl SeedFile {
    /// `picks` are the columns or keys that hold the seeds, if it is a list made elsewhere.
    pub fn read(path: &Path, picks: &[String]) -> Result<Self> {
        let content = Content::read(files::open(path)?, picks);
        content.and_then(Self::new).map_err(|error| error.within(files::input_name(path)))
    }

    fn new(mut content: Content) -> Result<Self> {
        let mut notes = Vec::new();
        let origin = match &mut content {
            Content::Manifest(file) => Origin::whole(file.manifest.game(), file.manifest.dealer()),
            Content::Calendar(calendar) => Origin::whole(calendar.game(), calendar.dealer()),
            Content::Export(export) => {
                let others = export.unread_keys().take(8);
                notes.extend(others.map(|key| format!("passed over the key {key}")));
                Origin::of_export(export)
            }
            Content::List(list) => {
                notes.append(&mut list.notes);
                Origin::of_captions(&list.captions)?
            }
        };
        Ok(Self { content, origin, notes })
    }

    /// The same as [`Self::seeds`], but they may be text.
    pub fn ids(self) -> Result<IdList> {
        Ok(match self.content {
            Content::Manifest(file) => {
                IdList::sorted(file.sound()?.tally.list(Label::Winnable).iter())
            }
            Content::Calendar(calendar) => {
                IdList::sorted(calendar.sound()?.days().iter().map(|day| day.seed.clone()))
            }
            Content::Export(export) => IdList::sorted(export.winnable.iter()),
            Content::List(_) => IdList::from(&self.seeds(None)?),
        })
    }

    /// The seeds that it lists as winnable, each of which any `dealer` has.
    pub fn seeds(self, dealer: Option<Dealer>) -> Result<Seeds> {
        let seed =
            |id: Id| id.to_string().parse().map_err(|_| SeedFileError::NotASeed(id.to_string()));
        let seeds: Seeds = match self.content {
            Content::Manifest(file) => {
                let manifest = file.sound()?;
                let winnable = manifest.tally.list(Label::Winnable);
                if let Some(name) = winnable.names().next() {
                    return Err(SeedFileError::NotASeed(name).into());
                }
                Seeds::from_ranges(winnable.ranges())
            }
            Content::Calendar(calendar) => {
                let calendar = calendar.sound()?;
                calendar
                    .days()
                    .iter()
                    .map(|day| seed(day.seed.clone()))
                    .collect::<Result<_, _>>()?
            }
            Content::Export(export) if export.is_blocklist() => {
                Seeds::from_ranges(export.winnable.ranges())
            }
            Content::Export(export) => {
                export.winnable.iter().map(seed).collect::<Result<_, _>>()?
            }
            Content::List(list) => {
                let SeedList { mut seeds, source, .. } = *list;
                for &seed in &seeds {
                    let place =
                        || source.places([seed].into_iter()).remove(&seed).unwrap_or_default();
                    let placed = |outside| Error::from(outside).within(place().join("; "));
                    dealer.map_or(Ok(()), |dealer| dealer.check_seed(seed)).map_err(placed)?;
                }
                drop(source);
                seeds.sort_unstable();
                seeds.dedup();
                seeds.into_iter().collect()
            }
        };
        if seeds.count() == 0 { Err(SeedFileError::NoSeeds.into()) } else { Ok(seeds) }
    }
}

impl Content {
    fn read(reader: Reader, picks: &[String]) -> Result<Self> {
        let text = match Stored::read(reader)? {
            Stored::Manifest(file) => return Ok(Self::Manifest(file)),
            Stored::Calendar(calendar) => return Ok(Self::Calendar(calendar)),
            Stored::Export(export) => return Ok(Self::Export(export)),
            Stored::Other(Kind::Export) => return Err(SeedFileError::Module.into()),
            Stored::Other(kind) => return Err(SeedFileError::OtherKind(kind).into()),
            Stored::Foreign(reader) => read_whole(reader, seed_list::LARGEST_FILE, "seed list")?,
        };
        // An export that is cut down to the keys that a game uses is still one.
        match (text.contains("\"dealer\"") && picks.is_empty()).then(|| ExportFile::read(&text)) {
            Some(Ok(export)) if export.other_keys.is_empty() => Ok(Self::Export(export.into())),
            _ => Ok(Self::List(seed_list::read(text, picks)?.into())),
        }
    }
}
