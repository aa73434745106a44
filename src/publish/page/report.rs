//! What a page tells of a run. `web/src/report.js` reads it.

use dealvet_solver::{Label, Tier};
use serde::{Serialize, Serializer};

use dealvet_jobs::formats::manifest::timing::Timing;
use dealvet_jobs::formats::manifest::{Grading, Manifest};
use dealvet_jobs::formats::tally::{Histogram, Stats};
use dealvet_jobs::ids::IdList;

/// A list with more runs of seeds than this is cut short, so that the page stays small.
const MOST_RUNS: usize = 100_000;

#[derive(Serialize)]
pub(super) struct PageReport {
    command: String,
    pub grading: Option<Grading>,
    has_proved: bool,
    by_command: bool,
    /// Of the seeds that were vetted. It is empty if they are too many to name.
    ranges: Option<Vec<[String; 2]>>,
    pub stats: Stats,
    wall_seconds: Option<f64>,
    histogram: Histogram,
    #[serde(serialize_with = "by_name")]
    lists: Vec<(String, PageList)>,
}

#[derive(Serialize)]
struct PageList {
    count: u64,
    #[serde(serialize_with = "as_runs")]
    runs: IdList,
    is_cut_short: bool,
}

fn by_name<S: Serializer>(lists: &[(String, PageList)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(lists.iter().map(|(name, list)| (name, list)))
}

fn as_runs<S: Serializer>(ids: &IdList, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(ids.runs())
}

impl PageReport {
    /// With an engine every listed seed can be played, so the lists are then whole.
    pub fn new(manifest: &Manifest, timing: Option<&Timing>, has_engine: bool) -> Self {
        let tally = &manifest.tally;
        let most_runs = if has_engine { usize::MAX } else { MOST_RUNS };
        let list = |name: String, ids: &IdList| {
            let runs = ids.runs().take(most_runs).collect();
            let is_cut_short = ids.runs().nth(most_runs).is_some();
            (name, PageList { count: ids.len(), runs, is_cut_short })
        };
        let verdicts = Label::ALL.map(|label| list(label.to_string(), tally.list(label)));
        let tiers = Tier::ALL.map(|tier| list(tier.to_string(), tally.tier(tier)));
        let by_command = manifest.recipe.by_command;
        let has_seeds = by_command || manifest.dealer().is_some();
        Self {
            command: crate::publish::command::command_for(manifest),
            grading: manifest.recipe.grading,
            has_proved: !manifest.recipe.search["prove_budget"].is_null(),
            by_command,
            ranges: manifest.vetted_seeds().filter(|_| has_seeds).map(|seeds| {
                let few = seeds.ranges().filter(|_| seeds.ranges().len() <= 4);
                few.map(|(first, last)| [first, last].map(|end| end.to_string())).collect()
            }),
            stats: manifest.stats(),
            wall_seconds: timing.map(|timing| timing.wall_seconds),
            histogram: tally.histogram.clone(),
            lists: verdicts.into_iter().chain(tiers).collect(),
        }
    }
}
