//! The stats file, which holds what the manifest must not: figures that differ from run to run.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Manifest;
use crate::io::files;
use crate::pool::tally::Stats;

#[derive(Serialize, Deserialize)]
pub(crate) struct Timing {
    format: String,
    version: u64,
    #[serde(flatten)]
    pub stats: Stats,
    pub mean_positions: f64,
    pub p90_positions: u64,
    pub p99_positions: u64,
    pub max_positions: u64,
    pub wall_seconds: f64,
    pub jobs: usize,
    pub deals_per_second: f64,
}

impl Timing {
    pub fn new(manifest: &Manifest, wall_seconds: f64, jobs: usize) -> Self {
        let (stats, histogram) = (manifest.stats(), &manifest.tally.histogram);
        Self {
            format: "dealvet-stats".to_owned(),
            version: 1,
            stats,
            mean_positions: histogram.mean(),
            p90_positions: histogram.percentile(90),
            p99_positions: histogram.percentile(99),
            max_positions: histogram.percentile(100),
            wall_seconds,
            jobs,
            deals_per_second: stats.deals as f64 / wall_seconds.max(1e-9),
        }
    }

    /// `NAME.stats.json` for `NAME.json`.
    pub fn path_beside(manifest: &Path) -> PathBuf {
        let is_json =
            manifest.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        if is_json {
            manifest.with_extension("stats.json")
        } else {
            files::suffixed(manifest, ".stats.json")
        }
    }

    /// The stats at `path`, if they are there and are of this manifest.
    pub fn read(path: &Path, manifest: &Manifest) -> Option<Self> {
        let timing = files::parse(path, 1 << 16, "stats file", |text| {
            Ok(serde_json::from_str::<Self>(text))
        });
        timing.ok()?.ok().filter(|timing| timing.stats == manifest.stats())
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }
}
