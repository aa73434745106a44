//! Reads a manifest, in either form.

use std::io::{BufReader, Read};

use dealvet_rules::Game;
use serde::Deserialize;
use serde_json::Value;

use super::{EXCEPTIONS_FORMAT, Ending, FORMAT, Grading, Manifest, Recipe, Scope};
use crate::formats::dealer::StoredDealer;
use crate::formats::shard::Shard;
use crate::formats::tally::{Histogram, Stats, Tally};
use crate::formats::version;
use crate::ids::IdList;
use crate::ids::Seeds;
use dealvet_rules::error::{Error, InputError, Result};

const LEADING_BYTES: u64 = 200;

/// A manifest as its file has it, with the parts that a true one derives from the rest.
pub struct UncheckedManifest {
    pub manifest: Manifest,
    pub(super) version: u64,
    pub(super) stats: Stats,
    pub(super) sample: Value,
}

/// Why a file cannot be used as a manifest.
#[derive(Debug, thiserror::Error)]
pub enum ManifestError {
    #[error("this is not a whole manifest ({0})")]
    Json(serde_json::Error),
    #[error("a manifest has either a dealer and \"seeds\", or \"boards\"")]
    Scope,
    #[error(
        "a {FORMAT} file has a \"winnable\" list, and a {EXCEPTIONS_FORMAT} file has none; \
         this is neither"
    )]
    Format,
    #[error("its tiers or its shard are incomplete")]
    Incomplete,
    #[error("this manifest is damaged: {0}")]
    Damaged(String),
}

impl InputError for ManifestError {}

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct StoredManifest {
    format: String,
    version: u64,
    game: Game,
    dealer: Option<StoredDealer>,
    #[serde(default)]
    by_command: bool,
    search: Value,
    grading: Option<Grading>,
    seeds: Option<String>,
    /// In place of `seeds` in a list of exceptions, if any of them is text.
    ids: Option<IdList>,
    boards: Option<String>,
    #[serde(default, rename = "want")]
    ending: Ending,
    shard: Option<Shard>,
    whole: Option<String>,
    stats: Stats,
    winnable: Option<IdList>,
    unwinnable: IdList,
    unproved: IdList,
    tiers: Option<TierLists>,
    checksums: Option<Vec<u32>>,
    positions_histogram: Histogram,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TierLists {
    easy: IdList,
    medium: IdList,
    hard: IdList,
}

impl From<TierLists> for [IdList; 3] {
    fn from(TierLists { easy, medium, hard }: TierLists) -> Self {
        [easy, medium, hard]
    }
}

impl UncheckedManifest {
    pub fn read(mut source: impl Read) -> Result<Self> {
        let mut start = Vec::new();
        let read = source.by_ref().take(LEADING_BYTES).read_to_end(&mut start);
        read.map_err(Error::io("read the manifest"))?;
        version::check_start(&start)?;
        let whole = BufReader::new(start.chain(source));
        Self::new(serde_json::from_reader(whole).map_err(ManifestError::Json)?)
    }

    fn new(stored: StoredManifest) -> Result<Self> {
        let StoredManifest { version, game, search, grading, shard, unwinnable, unproved, .. } =
            stored;
        version::check(version)?;
        let digest = stored.boards.and_then(|hex| u128::from_str_radix(&hex, 16).ok());
        let seeds = stored.seeds.map(|seeds| Seeds::from_list(&seeds)).transpose();
        let seeds = seeds.map_err(|error| error.within("\"seeds\""))?;
        let scope = match (&stored.dealer, &seeds, digest) {
            (Some(_), Some(seeds), None) => Scope::Seeds(seeds.clone()),
            (None, _, Some(digest)) => Scope::Boards(digest),
            _ => return Err(ManifestError::Scope.into()),
        };
        let vetted =
            seeds.as_ref().map(IdList::from).or(stored.ids.map(|ids| IdList::sorted(ids.iter())));
        let winnable = match (&*stored.format, stored.winnable, vetted) {
            (FORMAT, Some(winnable), _) => winnable,
            (EXCEPTIONS_FORMAT, None, Some(vetted)) => {
                vetted.without(&unwinnable).without(&unproved)
            }
            _ => return Err(ManifestError::Format.into()),
        };
        if grading.is_some() != stored.tiers.is_some()
            || shard.is_some() != stored.whole.is_some()
            || shard.is_some_and(|shard| !shard.is_valid())
        {
            return Err(ManifestError::Incomplete.into());
        }
        let (dealer, sample) = stored.dealer.map(|dealer| (dealer.dealer(), dealer.sample)).unzip();
        let exceptions_only = stored.format == EXCEPTIONS_FORMAT;
        let by_command = stored.by_command && dealer.is_none();
        let manifest = Manifest {
            recipe: Recipe { game, dealer, search, grading, exceptions_only, by_command },
            scope,
            part: shard.zip(stored.whole),
            tally: Tally {
                verdicts: [winnable, unwinnable, unproved],
                tiers: stored.tiers.unwrap_or_default().into(),
                histogram: stored.positions_histogram,
            },
            checksums: stored.checksums,
            is_by_id: dealer.is_none() && seeds.is_some() || by_command,
            ending: stored.ending,
        };
        if manifest.is_by_id && seeds.is_some() && manifest.vetted_seeds() != seeds {
            return Err(
                ManifestError::Damaged("its \"seeds\" and its lists disagree".into()).into()
            );
        }
        Ok(Self { manifest, version, stats: stored.stats, sample: sample.unwrap_or_default() })
    }
}

impl Manifest {
    /// Reads a manifest, and refuses one whose parts disagree. [`Manifest::verify`] solves its
    /// deals again.
    pub fn read_json(source: impl Read) -> Result<Self, dealvet_rules::Error> {
        UncheckedManifest::read(source)?.sound()
    }
}
