//! Remedies for boards, solutions and designs.

use crate::failure::Failure;

pub(super) fn advise(_: &Failure) -> Option<String> {
    None
}
