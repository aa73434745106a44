//! Where a batch's deals come from: a dealer's seeds, a file of boards, or a game's own command.

use std::ops::Range;
use std::path::{Path, PathBuf};

use dealvet_import::board_line::{self, LONGEST_LINE};
use dealvet_rules::{Dealer, Game, Id, Layout};
use itertools::Itertools;
use sha2::{Digest, Sha256};

use super::command::DealCommand;
pub use super::register::Register;
use super::register::{Fingerprint, IdError, first_half};
use crate::ids::{IdList, Seeds};
use crate::io::files;
use crate::io::objects::json_objects;
use dealvet_rules::error::{Error, InputError, Result};

#[derive(Clone, Debug)]
pub enum Deals {
    Seeds(Dealer, Seeds),
    /// A file's boards, or `only` those whose ids are these numbers.
    Boards {
        file: PathBuf,
        only: Option<Seeds>,
    },
    /// What a command deals from these seeds.
    Commanded {
        command: DealCommand,
        game: Box<Game>,
        seeds: IdList,
    },
    /// A program's own, which a manifest records as it would a file of the same boards.
    Layouts(Vec<(u64, Layout)>),
}

/// Where a user's own deals come from.
#[derive(Clone, Debug)]
pub enum BoardSource {
    File(PathBuf),
    Command(DealCommand),
}

#[derive(Debug, thiserror::Error)]
enum ChoiceError {
    #[error(
        "no board has the id {0}, as a number; give every seed its board, or leave that one out"
    )]
    NoBoard(Id),
    #[error(
        "to choose among boards is to read them twice, which a pipe does not allow; save them to a file"
    )]
    Pipe,
}

impl InputError for ChoiceError {}

/// A deal not yet dealt or parsed, so that the workers share that work too.
pub enum PendingDeal<'a> {
    Seed(Dealer, u128),
    Ready(Box<Deal>),
    Board { file: &'a Path, place: u64, line: u64, text: Vec<u8> },
}

pub struct Deal {
    pub id: Id,
    pub layout: Layout,
    /// Only a board has one.
    pub fingerprint: Option<Fingerprint>,
}

impl Deal {
    fn board(place: u64, line: u64, id: Id, layout: Layout) -> Self {
        Self { fingerprint: Some(Fingerprint::new(place, line, &id, &layout)), id, layout }
    }
}

pub type PendingDeals<'a> = Box<dyn Iterator<Item = Result<PendingDeal<'a>>> + Send + 'a>;

impl Deals {
    pub fn seeds(dealer: Dealer, game: &Game, seeds: Seeds) -> Result<Self> {
        Ok(Self::Seeds(dealer, Self::checked_seeds(dealer, game, seeds)?))
    }

    /// Checks the seeds against the dealer, and ends an endless range where its seeds do.
    pub fn checked_seeds(dealer: Dealer, game: &Game, seeds: Seeds) -> Result<Seeds> {
        let seeds = seeds.ending_at(*dealer.seeds_in(game).end());
        dealer.check_game(game)?;
        if let Some((first, last)) = seeds.ends() {
            dealer.check_seed_in(game, first).and(dealer.check_seed_in(game, last))?;
        }
        Ok(seeds)
    }

    pub fn boards(file: &Path, only: Option<Seeds>) -> Self {
        Self::Boards { file: file.to_owned(), only }
    }

    pub fn commanded(command: DealCommand, game: &Game, seeds: IdList) -> Self {
        Self::Commanded { command, game: game.clone().into(), seeds }
    }

    /// None for a user's own deals.
    pub fn dealt(&self) -> Option<(Dealer, &Seeds)> {
        if let Self::Seeds(dealer, seeds) = self { Some((*dealer, seeds)) } else { None }
    }

    pub fn is_commanded(&self) -> bool {
        matches!(self, Self::Commanded { .. })
    }

    /// Says where two boards are, given their lines in a [`Register`].
    pub fn name_boards(&self, [first, second]: [u64; 2]) -> String {
        let Self::Commanded { seeds, .. } = self else {
            return format!("on lines {first} and {second}");
        };
        let seeds =
            [first, second].into_iter().filter_map(|line| seeds.iter().nth(line as usize - 1));
        format!("from seeds {}", seeds.format(" and "))
    }

    pub fn is_pipe(&self) -> bool {
        matches!(self, Self::Boards { file, .. } if files::is_pipe(file))
    }

    /// The deals at these places in the order.
    pub fn pending(&self, places: Range<u128>) -> Result<PendingDeals<'_>> {
        Ok(match self {
            Self::Seeds(dealer, seeds) => Box::new(
                seeds.slice(places).iter().map(|seed| Ok(PendingDeal::Seed(*dealer, seed))),
            ),
            Self::Commanded { command, game, seeds } => {
                let wanted = (0..places.end).zip(seeds.iter()).skip(places.start as usize);
                let deals = command.deal(game, wanted.map(|(_, seed)| seed));
                // A seed has the same cards wherever it comes in a run, so its place is left out.
                Box::new(deals.zip(places.start as u64 + 1..).map(|(deal, line)| {
                    deal.map(|(id, layout)| {
                        PendingDeal::Ready(Deal::board(0, line, id, layout).into())
                    })
                }))
            }
            Self::Layouts(layouts) => {
                let wanted = (0..places.end).zip(layouts).skip(places.start as usize);
                Box::new(wanted.map(|(place, (number, layout))| {
                    let (place, id) = (place as u64, Id::Seed((*number).into()));
                    Ok(PendingDeal::Ready(Deal::board(place, place + 1, id, layout.clone()).into()))
                }))
            }
            Self::Boards { file, only } => {
                // A line with no id is kept, so that its fault is reported.
                let is_chosen = move |text: &[u8]| {
                    let has = |only: &Seeds, id: Id| id.seed().is_some_and(|seed| only.has(seed));
                    only.as_ref()
                        .is_none_or(|only| board_line::id(text).is_none_or(|id| has(only, id)))
                };
                let lines = (0..).zip(json_objects(files::open(file)?, LONGEST_LINE)?);
                let lines = lines
                    .filter(move |(_, line)| line.as_ref().map_or(true, |it| is_chosen(&it.1)));
                Box::new((0..places.end).zip(lines).skip(places.start as usize).map(
                    move |(_, (place, line))| {
                        let (line, text) =
                            line.map_err(|error| error.within(files::input_name(file)))?;
                        Ok(PendingDeal::Board { file, place, line, text })
                    },
                ))
            }
        })
    }

    /// How many deals there are, and a text that changes if they do. A pipe cannot say.
    pub fn survey(&self) -> Result<Option<(u128, String)>> {
        match self {
            Self::Seeds(_, seeds) => Ok(Some((seeds.count(), seeds.to_string()))),
            Self::Layouts(layouts) => Ok(Some((layouts.len() as u128, String::new()))),
            Self::Commanded { seeds, .. } => {
                let runs = serde_json::json!(Vec::from_iter(seeds.runs())).to_string();
                let hash = first_half(Sha256::new_with_prefix(runs));
                Ok(Some((seeds.len().into(), format!("{hash:032x}"))))
            }
            Self::Boards { only: Some(_), .. } if self.is_pipe() => Err(ChoiceError::Pipe.into()),
            Self::Boards { .. } if self.is_pipe() => Ok(None),
            Self::Boards { only, .. } => {
                let (mut count, mut hash, mut ids) = (0, Sha256::new(), Vec::new());
                for deal in self.pending(0..u128::MAX)? {
                    if let PendingDeal::Board { text, .. } = deal? {
                        hash.update(text.trim_ascii());
                        ids.extend(only.as_ref().and_then(|_| board_line::id(&text)));
                        count += 1;
                    }
                }
                let wanted = only.as_ref().map(IdList::from).unwrap_or_default();
                if let Some(id) = wanted.without(&IdList::sorted(ids.into_iter())).iter().next() {
                    return Err(ChoiceError::NoBoard(id).into());
                }
                Ok(Some((count, format!("{:032x}", first_half(hash)))))
            }
        }
    }
}

impl PendingDeal<'_> {
    pub fn open(self, game: &Game) -> Result<Deal> {
        match self {
            Self::Seed(dealer, seed) => {
                Ok(Deal { id: Id::Seed(seed), layout: dealer.deal(game, seed)?, fingerprint: None })
            }
            Self::Ready(deal) => Ok(*deal),
            Self::Board { file, place, line, text } => {
                let located = |failure: Error| {
                    // An array may have many boards on a line.
                    let which =
                        if place < line { String::new() } else { format!(", board {}", place + 1) };
                    failure.within(format!("{}: line {line}{which}", files::input_name(file)))
                };
                let (id, layout) =
                    board_line::read(game, &text).map_err(|error| located(error.into()))?;
                if matches!(&id, Id::Name(name) if name.contains(char::REPLACEMENT_CHARACTER)) {
                    return Err(located(IdError::Garbled(id.to_string()).into()));
                }
                Ok(Deal::board(place, line, id, layout))
            }
        }
    }
}
