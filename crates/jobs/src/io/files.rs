//! The files that a command names: opening its inputs, and claiming its outputs.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub use super::aside::MovedAside;
pub use super::input::{input_name, is_pipe, is_standard, open, open_bytes, parse};
pub use super::kind::{Kind, leading_key};
pub use super::target::{Target, TargetError, open_locked};

/// `path` with more at the end of its name.
pub fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether `file` holds just what `fill` writes.
pub fn has_bytes(
    mut file: impl Read,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<bool> {
    let (mut held, mut written) = (Sha256::new(), Sha256::new());
    io::copy(&mut file, &mut held)?;
    fill(&mut written)?;
    Ok(held.finalize() == written.finalize())
}
