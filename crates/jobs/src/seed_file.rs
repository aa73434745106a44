//! A file of seeds, which may be one of dealvet's own or anyone's list.

use std::path::Path;

use dealvet_import::seed_list::{self, ListOptions, SeedList};
use dealvet_import::vocabulary::{Term, UnclearName};
use dealvet_rules::error::{Error, InputError, Result};
use dealvet_rules::words::quoted;
use dealvet_rules::{Dealer, Id};
use dealvet_solver::Label;
use itertools::Itertools;

use crate::formats::calendar::Calendar;
use crate::formats::export::ExportFile;
use crate::formats::manifest::UncheckedManifest;
use crate::formats::stored::Stored;
use crate::ids::{IdList, IdRun, Seeds, Sorter};
use crate::io::files::{self, Kind};
use crate::io::text::{Reader, read_whole};
use crate::origin::Origin;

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
    /// A list made elsewhere, and its ids in rising order, repeats included.
    List(Box<SeedList>, IdList),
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
    /// `options` is for a list made elsewhere.
    pub fn read(path: &Path, options: ListOptions) -> Result<Self> {
        let content = Content::read(files::open(path)?, options);
        content.and_then(Self::new).map_err(|error| error.within(files::input_name(path)))
    }

    fn new(mut content: Content) -> Result<Self> {
        let mut notes = Vec::new();
        let origin = match &mut content {
            Content::Manifest(file) => Origin::whole(file.manifest.game(), file.manifest.dealer()),
            Content::Calendar(calendar) => Origin::whole(calendar.game(), calendar.dealer()),
            Content::Export(export) => {
                let is_rule = |key: &&String| {
                    matches!(Term::of(key), Term::Rule(_) | Term::Redeals | Term::Unclear)
                };
                if let Some(key) = export.other_keys.keys().find(is_rule) {
                    return Err(UnclearName(key.clone()).into());
                }
                let others = export.unread_keys().take(8);
                notes.extend(others.map(|key| format!("passed over the key {key}")));
                Origin::of_export(export)?
            }
            Content::List(list, _) => {
                notes.append(&mut list.notes);
                Origin::of_captions(&list.captions)?
            }
        };
        Ok(Self { content, origin, notes })
    }

    /// The ids that it lists as winnable, in rising order and each once.
    pub fn ids(self) -> Result<IdList> {
        let ids = match self.content {
            Content::Manifest(file) => {
                let manifest = file.sound()?;
                let winnable = manifest.tally.list(Label::Winnable);
                if manifest.dealer().is_some() {
                    winnable.clone()
                } else {
                    IdList::sorted(winnable.iter())
                }
            }
            Content::Calendar(calendar) => {
                IdList::sorted(calendar.sound()?.days().iter().map(|day| day.seed.clone()))
            }
            Content::Export(export) if export.is_blocklist() => export.winnable,
            Content::Export(export) => IdList::sorted(export.winnable.iter()),
            Content::List(list, ids) => {
                drop(list);
                ids.iter().dedup().map(IdRun::One).collect()
            }
        };
        if ids.is_empty() { Err(SeedFileError::NoSeeds.into()) } else { Ok(ids) }
    }

    /// The same, if all are numbers that any `dealer` has.
    pub fn seeds(self, dealer: Option<Dealer>) -> Result<Seeds> {
        let ids = match self.content {
            // A list's repeats need no pass of their own, since its ranges are merged below.
            Content::List(list, ids) if !ids.is_empty() => {
                dealer.iter().try_for_each(|&dealer| check_dealt(&list, &ids, dealer))?;
                ids
            }
            _ => self.ids()?,
        };
        // A board's id may be a number in quotes.
        let number = |name: String| name.parse().map_err(|_| SeedFileError::NotASeed(name));
        let quoted: Seeds = ids.names().map(number).try_collect()?;
        Ok(Seeds::from_sorted(|| ids.ranges().merge(quoted.ranges())))
    }
}

/// Refuses a seed that `dealer` does not have, and says where the list has it.
fn check_dealt(list: &SeedList, ids: &IdList, dealer: Dealer) -> Result<()> {
    let (lowest, highest) = dealer.seeds().into_inner();
    let strays = ids.ranges().filter(|&(first, last)| first < lowest || last > highest);
    strays.flat_map(<[u128; 2]>::from).try_for_each(|seed| {
        let places = || list.places([Id::Seed(seed)].into_iter()).into_values().concat();
        dealer.check_seed(seed).map_err(|it| Error::from(it).within(places().join("; ")))
    })
}

impl Content {
    fn read(reader: Reader, options: ListOptions) -> Result<Self> {
        let text = match Stored::read(reader)? {
            Stored::Manifest(file) => return Ok(Self::Manifest(file)),
            Stored::Calendar(calendar) => return Ok(Self::Calendar(calendar)),
            Stored::Export(export) => return Ok(Self::Export(export)),
            Stored::Other(Kind::Export) => return Err(SeedFileError::Module.into()),
            Stored::Other(kind) => return Err(SeedFileError::OtherKind(kind).into()),
            Stored::Foreign(reader) => read_whole(reader, seed_list::LARGEST_FILE, "seed list")?,
        };
        // An export that is cut down to the keys that a game uses is still one.
        match (text.contains("\"dealer\"") && options.picks.is_empty())
            .then(|| ExportFile::read(&text))
        {
            Some(Ok(export)) if export.other_keys.is_empty() => Ok(Self::Export(export.into())),
            _ => {
                let mut ids = Sorter::default();
                let list = SeedList::read(text, options, |id| ids.push(id))?;
                Ok(Self::List(list.into(), ids.finish()))
            }
        }
    }
}
