//! Remedies for comparisons and fits.

use dealvet_jobs::compare::ContestError;
use dealvet_jobs::compare::results::ResultsError;
use dealvet_rules::error::Error;

pub(super) fn advise(failure: &Error) -> Option<String> {
    let remedy = match (failure.cause(), failure.cause()) {
        (Some(ResultsError::OtherDeals(_)), _) => "pass its --seeds or --boards",
        (Some(ResultsError::OtherDealer(..)), _) => "pass its --dealer, or its deals as --boards",
        (_, Some(ContestError::TooManyDeals(_))) => "pass fewer --seeds",
        _ => return None,
    };
    Some(remedy.to_owned())
}
