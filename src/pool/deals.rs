//! Where a batch's deals come from: a dealer's seeds, or a user's boards.

use std::collections::HashMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::failure::{Failure, Result, invalid, refuse};
use crate::io::files;
use crate::io::seeds::Seeds;
use crate::io::text::Lines;
use dealvet_rules::Dealer;
use dealvet_rules::Id;
use dealvet_rules::read::board_line::{self, LONGEST_LINE};
use dealvet_rules::{Game, Layout};

pub(crate) enum Deals {
    Seeds(Dealer, Seeds),
    Boards(PathBuf),
}

/// A deal not yet dealt or parsed, so that the workers share that work too.
pub(crate) enum Ticket<'a> {
    Seed(Dealer, u128),
    Layout { place: u64, id: Id, layout: &'a Layout },
    Board { file: &'a Path, place: u64, line: u64, text: Vec<u8> },
}

pub(crate) struct Deal {
    pub id: Id,
    pub layout: Layout,
    /// Only a board has one.
    pub mark: Option<Mark>,
}

/// What tells one board from another.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    line: u64,
    id: [u64; 2],
    layout: u64,
    /// Of its place, id and layout. A run's digest is the sum of these, so shards' digests add up.
    pub digest: u128,
}

pub(crate) type Tickets<'a> = Box<dyn Iterator<Item = Result<Ticket<'a>>> + Send + 'a>;

impl Deals {
    /// Checks the seeds against the dealer, and ends an endless range where its seeds do.
    pub fn seeds(dealer: Dealer, game: &Game, seeds: Seeds) -> Result<Self> {
        let seeds = seeds.ending_at(*dealer.seeds().end());
        dealer.check_game(game)?;
        if let Some((first, last)) = seeds.ends() {
            dealer.check_seed(first).and(dealer.check_seed(last))?;
        }
        Ok(Self::Seeds(dealer, seeds))
    }

    pub fn is_pipe(&self) -> bool {
        matches!(self, Self::Boards(path) if files::is_pipe(path))
    }

    /// The deals at these places in the order.
    pub fn tickets(&self, places: Range<u128>) -> Result<Tickets<'_>> {
        Ok(match self {
            Self::Seeds(dealer, seeds) => {
                Box::new(seeds.slice(places).iter().map(|seed| Ok(Ticket::Seed(*dealer, seed))))
            }
            Self::Boards(file) => {
                let lines = (0..places.end).zip(Lines::new(files::open(file)?, LONGEST_LINE));
                Box::new(lines.skip(places.start as usize).map(move |(place, line)| {
                    let (line, text) =
                        line.map_err(|error| error.within(files::input_name(file)))?;
                    Ok(Ticket::Board { file, place: place as u64, line, text })
                }))
            }
        })
    }

    /// How many deals there are, and a text that changes if they do. A pipe cannot say.
    pub fn survey(&self) -> Result<Option<(u128, String)>> {
        match self {
            Self::Seeds(_, seeds) => Ok(Some((seeds.count(), seeds.to_string()))),
            Self::Boards(_) if self.is_pipe() => Ok(None),
            Self::Boards(_) => {
                let (mut count, mut hash) = (0, Sha256::new());
                for ticket in self.tickets(0..u128::MAX)? {
                    if let Ticket::Board { text, .. } = ticket? {
                        hash.update(text.trim_ascii());
                        count += 1;
                    }
                }
                Ok(Some((count, format!("{:032x}", first_half(hash)))))
            }
        }
    }
}

impl Ticket<'_> {
    pub fn open(self, game: &Game) -> Result<Deal> {
        match self {
            Self::Seed(dealer, seed) => {
                Ok(Deal { id: Id::Seed(seed), layout: dealer.deal(game, seed)?, mark: None })
            }
            Self::Layout { place, id, layout } => {
                let mark = Some(Mark::new(place, place + 1, &id, layout));
                Ok(Deal { id, layout: layout.clone(), mark })
            }
            Self::Board { file, place, line, text } => {
                let (id, layout) = board_line::read(game, &text).map_err(|error| {
                    Failure::from(error).within(format!("{}: line {line}", files::input_name(file)))
                })?;
                Ok(Deal { mark: Some(Mark::new(place, line, &id, &layout)), id, layout })
            }
        }
    }
}

impl Mark {
    fn new(place: u64, line: u64, id: &Id, layout: &Layout) -> Self {
        let mut bytes = Vec::with_capacity(128);
        for column in layout.columns() {
            bytes.extend(column.iter().map(|card| card.index()).chain([u8::MAX]));
        }
        bytes.extend(layout.cells().iter().flatten().map(|card| card.index()));
        let (name, cards) =
            (id.to_string(), std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &bytes));
        let id = first_half(Sha256::new_with_prefix(&name));
        let whole = Sha256::new_with_prefix(place.to_be_bytes())
            .chain_update(id.to_be_bytes())
            .chain_update(bytes);
        Self { line, id: [(id >> 64) as u64, id as u64], layout: cards, digest: first_half(whole) }
    }
}

fn first_half(hash: Sha256) -> u128 {
    hash.finalize()[..16].iter().fold(0, |half, &byte| half << 8 | u128::from(byte))
}

/// The boards seen so far.
#[derive(Default)]
pub(crate) struct Register {
    ids: rustc_hash::FxHashMap<[u64; 2], u64>,
    layouts: HashMap<u64, u64, rustc_hash::FxBuildHasher>,
    pub digest: u128,
    /// How many layouts were repeats, and the two lines of the first.
    pub repeats: Option<(u64, [u64; 2])>,
}

impl Register {
    /// Refuses a repeated id, and notes a repeated layout.
    pub fn add(&mut self, id: &Id, mark: Option<Mark>) -> Result<()> {
        let Some(mark) = mark else { return Ok(()) };
        if let Some(first) = self.ids.insert(mark.id, mark.line) {
            refuse!(
                "line {}: the id {:?} is on line {first} too; give each board its own",
                mark.line,
                id.to_string()
            );
        }
        if let Some(first) = self.layouts.insert(mark.layout, mark.line) {
            self.repeats.get_or_insert((0, [first, mark.line])).0 += 1;
        }
        self.digest = self.digest.wrapping_add(mark.digest);
        Ok(())
    }
}

/// One of several contiguous slices of a run, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub fn is_valid(&self) -> bool {
        (1..=self.of).contains(&self.index)
    }

    /// Its places among `count` deals.
    pub fn places(self, count: u128) -> Range<u128> {
        let end = |index: u32| count * u128::from(index) / u128::from(self.of);
        end(self.index - 1)..end(self.index)
    }
}

impl FromStr for Shard {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self> {
        let read = |(index, of): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, of: of.parse().ok()? })
        };
        let shard = text.split_once('/').and_then(read).filter(Self::is_valid);
        shard.ok_or_else(|| invalid!("write a shard as I/N with I from 1 to N, as in 3/7"))
    }
}
