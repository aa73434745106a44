//! Remedies for exports, calendars and diffs.

use crate::failure::Failure;
use crate::jobs::calendar::CalendarError;
use crate::jobs::published::PublishedError;
use crate::publish::export::{ExportError, ProofError};

pub(super) fn advise(failure: &Failure) -> Option<String> {
    let remedy = if let Some(error) = failure.cause() {
        match error {
            PublishedError::Unvetted => {
                "`dealvet vet --seeds-from FILE --prove`, with your --game and --dealer, proves \
                 them and writes a manifest"
            }
            PublishedError::OtherKind(_) => "give the file that `dealvet vet --out` wrote",
        }
    } else if let Some(error) = failure.cause() {
        match error {
            ExportError::NoTiers(_) => "make its list with `dealvet vet --grade`",
            ExportError::CardsOutsideJson => {
                "use --format json; a module's deal(seed) has the cards"
            }
            ExportError::NoRanges(_) => "leave out --blocklist",
            ExportError::BoardsForCalendar => "leave out --boards",
        }
    } else if failure.cause::<ProofError>().is_some() {
        "give --proofs the file that `dealvet vet --details` wrote for these deals"
    } else {
        match failure.cause()? {
            CalendarError::Version(_) => "upgrade dealvet",
            CalendarError::Json(_) | CalendarError::Damaged(_) => {
                "mend it, or restore the calendar that you published"
            }
            _ => return None,
        }
    };
    Some(remedy.to_owned())
}
