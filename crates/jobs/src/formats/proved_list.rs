//! The files whose deals are known to be winnable: a manifest, or a calendar made from one.

use std::path::Path;

use dealvet_rules::{Dealer, Game};
use dealvet_solver::TierCuts;

use crate::formats::calendar::Calendar;
use crate::formats::manifest::Manifest;
use crate::formats::stored::Stored;
use crate::io::files::{self, Kind};
use dealvet_rules::error::{Error, InputError, Result};

pub enum ProvedList {
    Manifest(Box<Manifest>),
    Calendar(Box<Calendar>),
}

#[derive(Debug, thiserror::Error)]
pub enum ProvedListError {
    #[error("this is not a manifest or a calendar, so nothing shows that its seeds are winnable")]
    Unvetted,
    #[error("it is empty")]
    Empty,
    #[error("this is {0}, not a manifest or a calendar")]
    OtherKind(Kind),
}

impl InputError for ProvedListError {}

impl ProvedList {
    /// Refuses a file that has a fault.
    pub fn read(path: &Path) -> Result<Self> {
        match Self::read_with_faults(path)? {
            Self::Calendar(calendar) => calendar
                .sound()
                .map(|calendar| Self::Calendar(calendar.into()))
                .map_err(|error| error.within(files::input_name(path))),
            manifest => Ok(manifest),
        }
    }

    /// Leaves a calendar's faults for the caller to report.
    pub fn read_with_faults(path: &Path) -> Result<Self> {
        let read = |reader| match Stored::read(reader)? {
            Stored::Manifest(file) => Ok(Self::Manifest(file.sound()?.into())),
            Stored::Calendar(calendar) => Ok(Self::Calendar(calendar)),
            Stored::Foreign(mut reader) => match reader.fill_buf() {
                Ok([]) => Err(ProvedListError::Empty.into()),
                _ => Err(ProvedListError::Unvetted.into()),
            },
            Stored::Export(_) | Stored::Other(Kind::Export) => {
                Err(ProvedListError::Unvetted.into())
            }
            Stored::Other(kind) => Err(Error::from(ProvedListError::OtherKind(kind))),
        };
        read(files::open(path)?).map_err(|error| error.within(files::input_name(path)))
    }

    pub fn game(&self) -> &Game {
        match self {
            Self::Manifest(manifest) => manifest.game(),
            Self::Calendar(calendar) => calendar.game(),
        }
    }

    /// None if the deals are a user's own boards.
    pub fn dealer(&self) -> Option<Dealer> {
        match self {
            Self::Manifest(manifest) => manifest.dealer(),
            Self::Calendar(calendar) => calendar.dealer(),
        }
    }

    /// What its tiers mean, if it has any.
    pub fn cuts(&self) -> Option<TierCuts> {
        match self {
            Self::Manifest(manifest) => manifest.recipe.grading.map(|grading| grading.cuts),
            Self::Calendar(calendar) => calendar.cuts(),
        }
    }
}
