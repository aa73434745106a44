//! Why a list is refused, and where.

use std::fmt::Display;

use dealvet_rules::error::InputError;

use crate::table::TableError;
use crate::vocabulary::UnclearName;

pub(super) type Result<T, E = ListError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
#[error("{place}{flaw}")]
pub struct ListError {
    /// Empty, or such as "line 3: ".
    place: String,
    pub flaw: Flaw,
}

impl InputError for ListError {}

impl<F: Into<Flaw>> From<F> for ListError {
    fn from(flaw: F) -> Self {
        Self { place: String::new(), flaw: flaw.into() }
    }
}

impl Flaw {
    pub(super) fn at(self, place: impl Display) -> ListError {
        ListError { place: format!("{place}: "), flaw: self }
    }

    pub(super) fn on_line(self, line: u64) -> ListError {
        self.at(format_args!("line {line}"))
    }
}

/// A user's text is in quotes already.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("there are no seeds in it; list them one a line, or as a JSON array")]
    NoSeeds,
    #[error("it is not plain where the seeds are: it has numbers in {0}")]
    Unclear(String),
    #[error("it has no column or key {0}: it has numbers in {1}")]
    NoSuchGroup(String, String),
    #[error("{0} is not a seed; write a whole number that is not negative, or make it a # comment")]
    NotASeed(String),
    #[error("a seed is missing here; give one, or remove the row")]
    MissingSeed,
    #[error(
        "it has more than one value for its {0}, such as {1} and {2}; give each a list of its own \
         or, if that is no rule of the game, rename it"
    )]
    Mixed(&'static str, String, String),
    #[error(transparent)]
    UnclearName(#[from] UnclearName),
    #[error("{0} is too large for a seed")]
    TooLarge(String),
    #[error("{0} is in scientific notation, so digits may be lost; save the column as text")]
    Scientific(String),
    #[error("{0} could be one seed or two numbers; write it as one, or put quotes round each")]
    Thousands(String),
    #[error("it is not clear which numbers in {0} are seeds; make all but the seeds a # comment")]
    Prose(String),
    #[error("it may be a table with no header; add one, or put [ ] round it if all are seeds")]
    NoHeader,
    #[error("source code is not read, but for plain constants such as `const SEEDS = [617, 3];`")]
    SourceCode,
    #[error("it holds your own boards, whose ids no dealer deals")]
    Boards,
    #[error("an array of arrays could hold more than seeds; write one flat array")]
    NestedArrays,
    #[error("an alias could stand for seeds; write out what it refers to")]
    Alias,
    #[error("it is nested more than {0} deep; write {{\"seeds\": [1, 2, 3]}}")]
    TooDeep(usize),
    #[error("it has more than {0} columns or keys; keep only the one with the seeds")]
    TooWide(usize),
    #[error("a list in Markdown may be at most {0} MB; save its table as CSV")]
    LongMarkdown(usize),
    #[error("this is not valid {0}: {1}")]
    Syntax(&'static str, String),
    #[error(transparent)]
    Table(#[from] TableError),
}
