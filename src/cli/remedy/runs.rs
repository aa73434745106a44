//! Remedies for runs, their files and their memory.

use crate::failure::Failure;

pub(super) fn advise(_: &Failure) -> Option<String> {
    None
}
