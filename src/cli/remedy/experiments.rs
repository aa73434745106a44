//! Remedies for comparisons and fits.

use crate::failure::Failure;
use crate::jobs::compare::ContestError;
use crate::jobs::compare::results::ResultsError;

pub(super) fn advise(failure: &Failure) -> Option<String> {
    let remedy = match (failure.cause(), failure.cause()) {
        (Some(ResultsError::OtherDeals(_)), _) => "pass its --seeds or --boards",
        (Some(ResultsError::JsonArray), _) => "`jq -c '.[]'` does that",
        (_, Some(ContestError::TooManyDeals(_))) => "pass fewer --seeds",
        _ => return None,
    };
    Some(remedy.to_owned())
}
