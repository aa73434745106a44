//! Why a file of results cannot be used.

use dealvet_rules::Id;
use dealvet_rules::words::quoted;
use itertools::Itertools;

use dealvet_rules::error::InputError;

#[derive(Debug, thiserror::Error)]
pub enum ResultsError {
    #[error("there are no results in it")]
    NoRows,
    #[error("this is not text; save the results as CSV or as JSON lines")]
    NotText,
    #[error(r#"{0}; write one object a line, as {{"seed": 1, "verdict": "winnable"}}"#)]
    Json(String),
    #[error(
        "no header names a \"seed\" and a \"verdict\" column; add one, with commas, semicolons or \
         tabs between the names"
    )]
    NoHeader,
    #[error("two columns are headed {}; remove or rename one", quoted(.0))]
    TwoColumns(String),
    #[error("this row has no {0}; fill it in, or remove the row")]
    Blank(&'static str),
    #[error("the verdict {} is not winnable, unwinnable or unproved; use one of those", quoted(.0))]
    Verdict(String),
    #[error("the {column} {} is not a whole number in full; write only its digits", quoted(.text))]
    NotWhole { column: &'static str, text: String },
    #[error("{} is not a number of seconds; write it like 0.25", quoted(.0))]
    Seconds(String),
    #[error("it names more than {0} solvers; check its \"solver\" column")]
    TooManySolvers(usize),
    #[error("no solver in it is called {}; it has {}", quoted(.0), .1.iter().map(|name| quoted(name)).join(", "))]
    NoSuchSolver(String, Vec<String>),
    #[error("its results are for the dealer {}, and these deals are {}'s", quoted(.0), .1)]
    OtherDealer(String, String),
    /// With its first.
    #[error("none of its deals, such as {}, is among those being compared", .0.describe())]
    OtherDeals(Id),
}

impl InputError for ResultsError {}
