//! The published file. `docs/reference/files.md` describes the format.

mod check;
mod read;
pub mod timing;
mod write;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use read::TierLists;
pub use read::{ManifestError, UncheckedManifest};

use crate::formats::shard::Shard;
use crate::formats::tally::{Stats, Tally};
use crate::ids::Seeds;
use dealvet_rules::{Dealer, Game, Id};
use dealvet_solver::{Label, Settings, TierCuts, revision};

const FORMAT: &str = "dealvet-manifest";
const EXCEPTIONS_FORMAT: &str = "dealvet-exceptions";
/// The key of `search` that names the older revision whose checkpoint a run went on from.
pub const RESUMED_FROM: &str = "resumed_from_revision";

/// The verdicts of one run, with all that is needed to make it again.
///
/// ```
/// # mod dealvet { pub use {dealvet_jobs::library::*, dealvet_rules::*, dealvet_solver::*}; }
/// use dealvet::{Dealer, Game, Manifest, Settings};
///
/// let manifest = dealvet::vet(&Settings::new(Game::freecell()), Dealer::Pcg, &"1-10".parse()?)?;
/// let mut json = Vec::new();
/// manifest.write_json(&mut json)?;
/// assert_eq!(Manifest::read_json(&json[..])?, manifest);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub recipe: Recipe,
    pub scope: Scope,
    /// For a shard: which one, and the seeds or the boards' fingerprint of the whole run.
    pub part: Option<(Shard, String)>,
    pub tally: Tally,
    /// For a user's boards: one for the cards of each winnable id. Older manifests have none.
    pub checksums: Option<Vec<u32>>,
    /// Whether it is of those boards alone that have its ids, whatever else is in their file.
    pub is_by_id: bool,
    ending: Ending,
}

/// Where a run of boards was to stop. A run of seeds has its ranges to say that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Option<u64>")]
enum Ending {
    /// As in every manifest of the first release.
    #[default]
    Unrecorded,
    LastBoard,
    /// At this many winnable boards, or this many of each tier.
    Want(u64),
}

impl From<Option<u64>> for Ending {
    fn from(want: Option<u64>) -> Self {
        want.map_or(Self::LastBoard, Self::Want)
    }
}

/// The settings that decide a manifest's bytes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Recipe {
    pub game: Game,
    /// None for a user's own boards.
    pub dealer: Option<Dealer>,
    /// Only ever compared and shown, so a later revision's can be read too.
    pub search: Value,
    pub grading: Option<Grading>,
    pub exceptions_only: bool,
    /// Whether a user's command dealt the boards. Which command is never recorded.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub by_command: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grading {
    #[serde(flatten)]
    pub cuts: TierCuts,
    /// With `--want`, how many of each tier are listed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first: Option<u64>,
}

/// The deals that were vetted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    Seeds(Seeds),
    /// The digest of a user's boards.
    Boards(u128),
}

impl Recipe {
    /// The first version of a file that can hold it.
    pub fn version(&self) -> u64 {
        self.game.format_version_with(self.dealer).max(if self.by_command { 4 } else { 1 })
    }

    /// Whether this release's search gave every result.
    pub fn is_current(&self) -> bool {
        self.search["revision"] == revision(&self.game) && self.search.get(RESUMED_FROM).is_none()
    }

    pub fn search_of(settings: &Settings) -> Value {
        json!({
            "revision": revision(&settings.game),
            "strategy": settings.strategy.name(),
            "budget": settings.budget,
            "prove_budget": settings.prove.then_some(settings.prove_budget),
            "short_budget": settings.short.then_some(settings.short_budget),
            "stages": settings.strategy.ladder(),
        })
    }
}

impl Manifest {
    pub fn new(recipe: Recipe, scope: Scope, part: Option<(Shard, String)>, tally: Tally) -> Self {
        Self {
            recipe,
            scope,
            part,
            tally,
            checksums: None,
            is_by_id: false,
            ending: Ending::Unrecorded,
        }
    }

    /// Records how many winnable boards the run was to stop at, or that it was to take them all.
    /// A run of seeds records nothing, since its ranges say where it ended.
    pub fn stopped_at_want(self, want: Option<u64>) -> Self {
        if self.dealer().is_some() { self } else { Self { ending: want.into(), ..self } }
    }

    /// For a merge: records what `part` does of where its run was to stop.
    pub fn stopped_as(self, part: &Self) -> Self {
        Self { ending: part.ending, ..self }
    }

    /// How many winnable deals its run was to stop at, or how many of each tier, if it says.
    pub fn want(&self) -> Option<u64> {
        match self.ending {
            Ending::Want(want) => Some(want),
            _ => self.recipe.grading?.first,
        }
    }

    /// Whether a run of boards found all that it wanted, and so read no more. None if the
    /// manifest does not say.
    pub fn stopped_early(&self) -> Option<bool> {
        let found = match self.recipe.grading {
            Some(_) => self.tally.tiers.iter().map(|tier| tier.len()).min(),
            None => Some(self.stats().proved),
        };
        // A graded run has always recorded its want, and a shard can have none.
        let is_recorded = self.ending != Ending::Unrecorded
            || self.recipe.grading.is_some()
            || self.part.is_some();
        is_recorded.then(|| self.want().is_some_and(|want| found >= Some(want)))
    }

    /// The first release let a Cardz design keep a built-in game's name, whatever its rules.
    pub fn may_misname_a_design(&self) -> bool {
        self.recipe.search["revision"] == 1 && self.game().format_version() == 1
    }

    /// The rules that the deals were played by.
    pub fn game(&self) -> &Game {
        &self.recipe.game
    }

    /// The dealer, unless the deals were a user's own boards.
    pub fn dealer(&self) -> Option<Dealer> {
        self.recipe.dealer
    }

    /// All the ids that it has verdicts on, unless any is not a number.
    pub fn vetted_seeds(&self) -> Option<Seeds> {
        let lists = || self.tally.verdicts.iter();
        let are_numbers = lists().all(|list| list.names().next().is_none());
        are_numbers.then(|| Seeds::from_ranges(lists().flat_map(|list| list.ranges())))
    }

    /// The first version that has all that it holds.
    fn version(&self) -> u64 {
        self.recipe.version().max(if self.is_by_id { 3 } else { 1 })
    }

    /// Each winnable board's id and checksum, if it has those.
    pub fn checksummed(&self) -> impl Iterator<Item = (Id, u32)> + Send {
        self.tally.list(Label::Winnable).iter().zip(self.checksums.iter().flatten().copied())
    }

    /// The counts.
    pub fn stats(&self) -> Stats {
        self.tally.stats()
    }

    /// The seeds with a replayed solution, in order. Boards that have names are left out.
    pub fn winnable(&self) -> impl Iterator<Item = u128> {
        self.seeds(Label::Winnable)
    }

    /// The seeds that a complete search refuted.
    pub fn unwinnable(&self) -> impl Iterator<Item = u128> {
        self.seeds(Label::Unwinnable)
    }

    /// The seeds that were not settled.
    pub fn unproved(&self) -> impl Iterator<Item = u128> {
        self.seeds(Label::Unproved)
    }

    fn seeds(&self, label: Label) -> impl Iterator<Item = u128> {
        self.tally.list(label).iter().filter_map(|id| Id::seed(&id))
    }
}

/// The JSON path of the first place where two values differ, and what each has there.
pub fn first_difference(ours: &Value, theirs: &Value) -> Option<String> {
    if let (Value::Object(our_fields), Value::Object(their_fields)) = (ours, theirs) {
        return our_fields.keys().chain(their_fields.keys()).find_map(|key| {
            let inner = first_difference(&ours[key], &theirs[key])?;
            Some(format!("{key}{}{inner}", if inner.starts_with(' ') { "" } else { "." }))
        });
    }
    let brief = |value: &Value| match value {
        Value::Null => "off".to_owned(),
        _ => format!("{:.40}", value.to_string()),
    };
    match ours {
        _ if ours == theirs => None,
        Value::Array(_) => Some(" differ".to_owned()),
        _ => Some(format!(" is {} in one and {} in the other", brief(ours), brief(theirs))),
    }
}
