//! Remedies for seed lists, manifests and audits.

use crate::failure::Failure;

pub(super) fn advise(_: &Failure) -> Option<String> {
    None
}
