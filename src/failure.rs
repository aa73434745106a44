//! Why a job failed, with the cause kept as its own type so that `cli/remedy/` can name a flag.
//!
//! The public [`Error`] holds only text, so a failure becomes one at the library's front door.

use std::fmt::Display;
use std::io;

use dealvet_rules::game::GameFileError;
use dealvet_rules::read::board::BoardError;
use dealvet_rules::read::cardz::DesignError;
use dealvet_rules::read::identify::IdentifyError;
use dealvet_rules::read::notation::MovesError;
use dealvet_rules::{DealError, Error, GameError, PilesError};
use dealvet_solver::{CutsError, StrategyError};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    /// `place` is empty, or is such as "seeds.csv: line 3: ".
    #[error("{place}{cause}")]
    Input { place: String, cause: Box<dyn std::error::Error + Send + Sync> },
    #[error("cannot {action}: {source}")]
    Io { action: String, source: io::Error },
    #[error("{}", Error::Bug(.0.clone()))]
    Bug(String),
    #[error("interrupted")]
    Interrupted,
}

pub(crate) type Result<T, E = Failure> = std::result::Result<T, E>;

/// Marks the errors that `?` turns into a [`Failure::Input`].
pub(crate) trait InputError: std::error::Error + Send + Sync + 'static {}

impl InputError for BoardError {}
impl InputError for CutsError {}
impl InputError for DealError {}
impl InputError for DesignError {}
impl InputError for GameError {}
impl InputError for GameFileError {}
impl InputError for IdentifyError {}
impl InputError for MovesError {}
impl InputError for PilesError {}
impl InputError for StrategyError {}

impl Failure {
    /// Says where it happened: in which file, on which line, or in which deal.
    pub fn within(self, outer: impl Display) -> Self {
        match self {
            Self::Input { place, cause } => {
                Self::Input { place: format!("{outer}: {place}"), cause }
            }
            Self::Bug(cause) => Self::Bug(format!("{outer}: {cause}")),
            other => other,
        }
    }

    /// The cause, if the input was bad in the way that `E` describes.
    pub fn cause<E: InputError>(&self) -> Option<&E> {
        if let Self::Input { cause, .. } = self { cause.downcast_ref() } else { None }
    }

    pub fn io(action: impl Display) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action: action.to_string(), source }
    }

    /// Bad input that nothing needs to tell from other kinds.
    pub fn worded(message: String) -> Self {
        Self::Input { place: String::new(), cause: message.into() }
    }
}

impl<E: InputError> From<E> for Failure {
    fn from(cause: E) -> Self {
        Self::Input { place: String::new(), cause: Box::new(cause) }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Io { action, source } => Self::Io { action, source },
            Error::Bug(cause) => Self::Bug(cause),
            Error::Interrupted => Self::Interrupted,
            input => Self::worded(input.to_string()),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input { .. } => Self::Input(failure.to_string()),
            Failure::Io { action, source } => Self::Io { action, source },
            Failure::Bug(cause) => Self::Bug(cause),
            Failure::Interrupted => Self::Interrupted,
        }
    }
}
