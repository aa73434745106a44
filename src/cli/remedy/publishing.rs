//! Remedies for exports, calendars and diffs.

use crate::failure::Failure;

pub(super) fn advise(_: &Failure) -> Option<String> {
    None
}
