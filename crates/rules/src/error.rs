//! The error that the library's front door gives.

use std::io;

use crate::read::board::BoardError;
use crate::read::cardz::DesignError;
use crate::read::notation::MovesError;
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

bad_input!(BoardError, DealError, DesignError, GameError, MovesError, PilesError);
