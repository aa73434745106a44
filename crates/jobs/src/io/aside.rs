//! The one rule that guards every output: what would be lost is moved aside.

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use itertools::Itertools;

use super::files::suffixed;
use crate::formats::loss::Loss;
use crate::formats::manifest::timing::Timing;

/// An old file that is now safe under a numbered name.
pub struct MovedAside {
    loss: Loss,
    /// The old name and the new one of the file, and then of its stats if it is a manifest.
    names: Vec<[PathBuf; 2]>,
}

impl MovedAside {
    pub(super) fn new(file: &Path, loss: Loss) -> io::Result<Self> {
        let stats = Some(Timing::path_beside(file)).filter(|stats| stats.is_file());
        let numbered = |number: u64| {
            let kept = suffixed(file, &format!(".{number}"));
            let stats = stats.clone().map(|stats| [stats, Timing::path_beside(&kept)]);
            [[file.to_owned(), kept]].into_iter().chain(stats).collect_vec()
        };
        let are_free = |names: &Vec<[PathBuf; 2]>| {
            names.iter().all(|[_, name]| name.symlink_metadata().is_err())
        };
        let names = (1..).map(numbered).find(are_free).expect("the numbers do not end");
        // The old names last until the new files take them, so a reader never finds none.
        for [old, kept] in &names {
            fs::hard_link(old, kept).or_else(|_| fs::copy(old, kept).map(drop))?;
        }
        Ok(Self { loss, names })
    }
}

impl fmt::Display for MovedAside {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
        let kept = self.names.iter().map(|[_, kept]| name(kept)).join(", ");
        write!(f, "The old {} {}. Moved aside: {kept}", name(&self.names[0][0]), self.loss)
    }
}
