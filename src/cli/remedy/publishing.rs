//! Remedies for exports, calendars and diffs.

use crate::publish::export::{ExportError, ProofError};
use dealvet_jobs::calendar::FillError;
use dealvet_jobs::formats::calendar::CalendarError;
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
    } else if let Some(error) = failure.cause() {
        match error {
            FillError::OtherGame(..) | FillError::OtherDealer(..) => {
                "use the calendar's --game and --dealer, or start a new one with --out"
            }
            FillError::OtherCuts(..) => {
                "grade with the calendar's, as `dealvet vet --grade --tiers`"
            }
            FillError::NoTiers => "make it with `dealvet vet --grade`, or pass --week any",
            FillError::Unwinnable(..) => "take that day out of the calendar, and it is filled anew",
            FillError::OtherCards(..) => "give the new board an id of its own, and vet it again",
            FillError::TooLong => "ask for fewer days",
            FillError::Gap(..) => {
                "check the year, leave out --from to go on from the last day, or pass --force"
            }
            FillError::TooManyToScramble => {
                "leave out the manifest, and the calendar finds its own seeds"
            }
            FillError::NoDealer => {
                "let your game deal with --deal-with COMMAND, or give a manifest of more boards, and --boards"
            }
            FillError::OtherShuffle(..) => {
                "put the shuffle back as it was, or start a new calendar with --out"
            }
            FillError::DatesForDealer => "start a calendar with --deal-with COMMAND",
            FillError::NoHabit => {
                "this once, pass --week TIERS or --week any, and --shuffle N if you want one"
            }
        }
    } else if failure.cause::<ProofError>().is_some() {
        "give --proofs the file that `dealvet vet --details` wrote for these deals"
    } else {
        match failure.cause()? {
            CalendarError::Json(_) | CalendarError::Damaged(_) => {
                "mend it, or restore the calendar that you published"
            }
            _ => return None,
        }
    };
    Some(remedy.to_owned())
}
