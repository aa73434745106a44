//! Remedies for comparisons and fits.

use crate::failure::Failure;

pub(super) fn advise(_: &Failure) -> Option<String> {
    None
}
