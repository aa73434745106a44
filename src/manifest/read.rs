//! Reads a manifest, in either form.

use std::io::{BufReader, Read};

use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};
use serde_json::Value;

use super::{EXCEPTIONS_FORMAT, FORMAT, Grading, Manifest, Recipe, Scope, VERSION};
use crate::failure::{Result, invalid, refuse};
use crate::io::seeds::Seeds;
use crate::pool::deals::Shard;
use crate::pool::ids::IdList;
use crate::pool::tally::{Histogram, Stats, Tally};
use dealvet_rules::Dealer;
use dealvet_rules::Game;

/// A manifest as its file has it, with the parts that a true one derives from the rest.
pub(crate) struct Stated {
    pub manifest: Manifest,
    pub(super) stats: Stats,
    pub(super) sample: Value,
}

#[derive(Deserialize)]
#[serde(expecting = "an object, as `dealvet vet` writes")]
struct Written {
    format: String,
    #[serde(rename = "version", deserialize_with = "known_version")]
    _version: (),
    game: Game,
    dealer: Option<WrittenDealer>,
    search: Value,
    grading: Option<Grading>,
    seeds: Option<String>,
    boards: Option<String>,
    shard: Option<Shard>,
    whole: Option<String>,
    stats: Stats,
    winnable: Option<IdList>,
    unwinnable: IdList,
    unproved: IdList,
    tiers: Option<WrittenTiers>,
    positions_histogram: Histogram,
}

#[derive(Deserialize)]
#[serde(expecting = "the dealer's name and sample")]
struct WrittenDealer {
    name: Dealer,
    sample: Value,
}

#[derive(Default, Deserialize)]
struct WrittenTiers {
    easy: IdList,
    medium: IdList,
    hard: IdList,
}

/// The version comes second in the file, so a newer one is told before anything else can fail.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u64::deserialize(deserializer)? {
        1..=VERSION => Ok(()),
        version => Err(de::Error::custom(format!(
            "it has format version {version}, and this dealvet reads up to {VERSION}; \
             upgrade dealvet"
        ))),
    }
}

impl Stated {
    pub fn read(source: impl Read) -> Result<Self> {
        let written: Written =
            serde_json::from_reader(BufReader::new(source)).map_err(|error| {
                match error.to_string().split_once("upgrade dealvet") {
                    Some((cause, _)) => invalid!("{cause}upgrade dealvet"),
                    None => {
                        invalid!("this is not a whole manifest ({error}); `dealvet vet` writes one")
                    }
                }
            })?;
        let Written {
            format,
            game,
            dealer,
            search,
            grading,
            shard,
            whole,
            unwinnable,
            unproved,
            ..
        } = written;
        let scope = match (
            &dealer,
            written.seeds,
            written.boards.and_then(|hex| u128::from_str_radix(&hex, 16).ok()),
        ) {
            (Some(_), Some(seeds), None) => {
                Scope::Seeds(Seeds::from_list(&seeds).map_err(|error| error.within("\"seeds\""))?)
            }
            (None, None, Some(digest)) => Scope::Boards(digest),
            _ => refuse!(
                "a manifest has either a dealer and \"seeds\", or \"boards\"; \
                 run `dealvet vet` again"
            ),
        };
        let winnable = match (&*format, written.winnable, &scope) {
            (FORMAT, Some(winnable), _) => winnable,
            (EXCEPTIONS_FORMAT, None, Scope::Seeds(seeds)) => {
                all_but(seeds, [&unwinnable, &unproved])
            }
            _ => refuse!(
                "a {FORMAT} file has a \"winnable\" list, and a {EXCEPTIONS_FORMAT} file has \
                 none; this is neither"
            ),
        };
        if grading.is_some() != written.tiers.is_some()
            || shard.is_some() != whole.is_some()
            || shard.is_some_and(|shard| !shard.is_valid())
        {
            refuse!("its tiers or its shard are incomplete; run `dealvet vet` again");
        }
        let WrittenTiers { easy, medium, hard } = written.tiers.unwrap_or_default();
        let (dealer, sample) = dealer.map(|dealer| (dealer.name, dealer.sample)).unzip();
        let manifest = Manifest {
            recipe: Recipe {
                game,
                dealer,
                search,
                grading,
                exceptions_only: format == EXCEPTIONS_FORMAT,
            },
            scope,
            part: shard.zip(whole),
            tally: Tally {
                verdicts: [winnable, unwinnable, unproved],
                tiers: [easy, medium, hard],
                histogram: written.positions_histogram,
            },
        };
        Ok(Self { manifest, stats: written.stats, sample: sample.unwrap_or_default() })
    }
}

fn all_but(seeds: &Seeds, exceptions: [&IdList; 2]) -> IdList {
    let (mut rest, mut exceptions) =
        (IdList::default(), exceptions.map(IdList::ranges).into_iter().kmerge().peekable());
    for &(mut first, last) in seeds.ranges() {
        while let Some((from, to)) = exceptions.next_if(|&(from, _)| from <= last) {
            if from > first {
                rest.push_seeds(first, from - 1);
            }
            first = first.max(to + 1);
        }
        if first <= last {
            rest.push_seeds(first, last);
        }
    }
    rest
}

impl Manifest {
    /// Reads a manifest, and refuses one whose parts disagree. It does not solve the deals again.
    pub fn read_json(source: impl Read) -> Result<Self, crate::Error> {
        Ok(Stated::read(source)?.sound()?)
    }
}
