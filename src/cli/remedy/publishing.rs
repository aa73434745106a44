//! Remedies for exports and diffs.

use crate::publish::export::{ExportError, ProofError};
use dealvet_jobs::formats::proved_list::ProvedListError;
use dealvet_rules::error::Error;

pub(super) fn advise(failure: &Error) -> Option<String> {
    let remedy = if let Some(error) = failure.cause() {
        match error {
            ProvedListError::Unvetted => {
                "`dealvet vet --seeds-from FILE --prove`, with your --game and --dealer, proves \
                 them and writes a manifest"
            }
            ProvedListError::OtherKind(_) | ProvedListError::Empty => {
                "give the file that `dealvet vet` or `dealvet calendar` wrote"
            }
        }
    } else if let Some(error) = failure.cause() {
        match error {
            ExportError::NoTiers(_) => "make its list with `dealvet vet --grade`",
            ExportError::CardsOutsideJson => {
                "use --format json; a module's deal(seed) has the cards"
            }
            ExportError::NoRanges(_) => "leave out --blocklist",
            ExportError::BoardsForCalendar => "leave out --boards and --deal-with",
        }
    } else {
        failure.cause::<ProofError>()?;
        "give --proofs the file that `dealvet vet --details` wrote for these deals"
    };
    Some(remedy.to_owned())
}
