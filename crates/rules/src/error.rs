//! The error that the library's front door gives.

use std::fmt::Display;
use std::io;

use crate::read::cardz::DesignError;
use crate::{DealError, GameError, PilesError};

/// Why a job could not be done. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting or a file's contents cannot be used.
    #[error("{0}")]
    Input(String),
    /// A read or write failed.
    #[error("cannot {action}: {source}")]
    Io {
        /// What was being done, such as "read seeds.txt".
        action: String,
        /// What the system said.
        source: io::Error,
    },
    /// dealvet caught itself in a mistake, such as a solution that fails its replay.
    #[error("{0}. This is a bug in dealvet: please report it with the command that you ran")]
    Bug(String),
    /// The run was told to stop.
    #[error("interrupted")]
    Interrupted,
}

macro_rules! bad_input {
    ($($cause:ty),+) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::Input(cause.to_string())
            }
        }
    )+};
}

bad_input!(DesignError, DealError, GameError, PilesError);

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Says where bad input was found: in which file, or on which line.
    pub(crate) fn within(self, place: impl Display) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}: {cause}")),
            Self::Bug(cause) => Self::Bug(format!("{place}: {cause}")),
            other => other,
        }
    }
}

/// Makes an [`Error::Input`] from a format string.
macro_rules! invalid {
    ($($message:tt)+) => { $crate::error::Error::Input(format!($($message)+)) };
}

/// Returns an [`Error::Input`].
macro_rules! refuse {
    ($($message:tt)+) => { return Err($crate::error::invalid!($($message)+)) };
}

pub(crate) use {invalid, refuse};
