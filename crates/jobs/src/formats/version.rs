//! A stored file has its game's version, so that a release which would misread it refuses it.

use dealvet_rules::error::InputError;
pub use dealvet_rules::game::NEWEST_VERSION;

use crate::io::files::leading_key;

#[derive(Debug, thiserror::Error)]
#[error(
    "it has format version {0}, and this dealvet reads up to {NEWEST_VERSION}; upgrade dealvet"
)]
pub struct UnknownVersion(u64);

impl InputError for UnknownVersion {}

pub(super) fn check(version: u64) -> Result<(), UnknownVersion> {
    if (1..=NEWEST_VERSION).contains(&version) { Ok(()) } else { Err(UnknownVersion(version)) }
}

/// This goes first, so that a newer file is told from a damaged one whatever else has changed.
pub(super) fn check_start(start: &[u8]) -> Result<(), UnknownVersion> {
    let version = leading_key(start, "version").ok().flatten();
    version.and_then(|version| version.as_u64()).map_or(Ok(()), check)
}
