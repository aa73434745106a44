//! A game that deals for itself: a command that reads seeds, and prints the board of each.

mod process;

use std::time::Duration;

use dealvet_import::board_line;
use dealvet_rules::error::{Error, InputError, Result};
use dealvet_rules::words::quoted;
use dealvet_rules::{Game, Id, Layout};
use itertools::Itertools;
use serde_json::Value;

use process::Process;
pub use process::stop_all;

/// Batches grow, so that a short run deals little for nothing and a long one seldom starts again.
const FIRST_BATCH: usize = 1_024;
const LARGEST_BATCH: usize = 32_768;

/// It comes from the user each time. No stored file holds one, so that opening a file runs nothing.
#[derive(Clone, Debug)]
pub struct DealCommand {
    /// For the system's shell.
    pub line: String,
    /// How long it may go without printing a board.
    pub patience: Duration,
}

#[derive(Debug, thiserror::Error)]
#[error("the dealing command {fault}")]
pub struct CommandError {
    pub fault: CommandFault,
    /// The end of what it wrote to standard error.
    pub last_words: String,
}

impl InputError for CommandError {}

#[derive(Debug, thiserror::Error)]
pub enum CommandFault {
    #[error("failed ({0})")]
    Failed(std::process::ExitStatus),
    #[error("printed no board for {} in {} s", named(.0), .1.as_secs())]
    Silent(Id, Duration),
    #[error("printed every board, but had not ended {} s later", .0.as_secs())]
    Lingering(Duration),
    #[error("ended after {printed} boards, with none for {}", named(.seed))]
    TooFew { printed: usize, seed: Id },
    #[error("printed more lines than it was given seeds, such as {}", quoted(.0))]
    TooMany(String),
    #[error("printed {} for {}, which is not a line of JSON", quoted(.1), named(.0))]
    NotJson(Id, String),
    #[error("printed a board for {} that cannot be used: {}", named(.0), .1)]
    BadBoard(Id, Box<Error>),
    #[error("printed a board with the id {} for {}", quoted(.1), named(.0))]
    OtherId(Id, String),
    #[error("dealt {} twice, and gave it other cards the second time", named(.0))]
    Fickle(Id),
}

impl DealCommand {
    /// Each of `seeds` with its layout.
    pub fn deal<'a>(
        &'a self,
        game: &'a Game,
        seeds: impl Iterator<Item = Id> + Send + 'a,
    ) -> impl Iterator<Item = Result<(Id, Layout)>> + Send + 'a {
        self.deal_as(seeds, |board| Ok(board_line::layout(game, &board.to_string())?))
    }

    /// Each of `seeds` with what `read` makes of its board. None comes until its whole batch has
    /// been checked, since one stray line would give every later seed its neighbour's cards.
    pub fn deal_as<'a, T: Clone + PartialEq + Send + 'a>(
        &'a self,
        seeds: impl Iterator<Item = Id> + Send + 'a,
        read: impl Fn(&Value) -> Result<T> + Send + 'a,
    ) -> impl Iterator<Item = Result<(Id, T)>> + Send + 'a {
        let (mut size, mut first) = (FIRST_BATCH, None::<(Id, T)>);
        let batches = seeds.batching(move |seeds| {
            let mut batch = seeds.take(size).collect_vec();
            let again = first.as_ref().map_or(batch.first()?, |(seed, _)| seed).clone();
            batch.push(again);
            size = (4 * size).min(LARGEST_BATCH);
            Some(self.deal_batch(batch, &read, &mut first))
        });
        batches.take_while_inclusive(Result::is_ok).flatten_ok()
    }

    /// The last of `seeds` is the `first` of all once more. That catches a shuffle that ignores its
    /// seed, one that carries on from the deal before, and one that is edited during a run.
    fn deal_batch<T: Clone + PartialEq>(
        &self,
        seeds: Vec<Id>,
        read: impl Fn(&Value) -> Result<T>,
        first: &mut Option<(Id, T)>,
    ) -> Result<Vec<(Id, T)>> {
        let input = seeds.iter().map(|seed| format!("{seed}\n")).collect();
        let mut process = Process::start(&self.line, input, self.patience)?;
        let mut deals = Vec::with_capacity(seeds.len());
        let fault = |process: Process, fault| match process.last_words() {
            Some(last_words) => Err(CommandError { fault, last_words }.into()),
            None => Err(Error::Interrupted),
        };
        for seed in seeds {
            let layout = match process.next_line() {
                Some(Some(line)) => board(&seed, line).and_then(|board| {
                    read(&board).map_err(|cause| CommandFault::BadBoard(seed.clone(), cause.into()))
                }),
                Some(None) => Err(match process.status() {
                    Some(status) if !status.success() => CommandFault::Failed(status),
                    _ => CommandFault::TooFew { printed: deals.len(), seed: seed.clone() },
                }),
                None => Err(CommandFault::Silent(seed.clone(), self.patience)),
            };
            match layout {
                Ok(layout) => deals.push((seed, layout)),
                Err(cause) => return fault(process, cause),
            }
        }
        let first = first.get_or_insert_with(|| deals[0].clone());
        let cause = match process.next_line() {
            Some(Some(line)) => CommandFault::TooMany(shown(&line.unwrap_or_default())),
            ended => match ended.and_then(|_| process.status()) {
                None => CommandFault::Lingering(self.patience),
                Some(status) if !status.success() => CommandFault::Failed(status),
                _ if deals.pop().as_ref() != Some(first) => CommandFault::Fickle(first.0.clone()),
                _ => return Ok(deals),
            },
        };
        fault(process, cause)
    }
}

/// The object on a line, unless it says that it is another seed's.
fn board(seed: &Id, line: Result<Vec<u8>>) -> Result<Value, CommandFault> {
    let line = line.map_err(|cause| CommandFault::BadBoard(seed.clone(), cause.into()))?;
    let Ok(board @ Value::Object(_)) = serde_json::from_slice(&line) else {
        return Err(CommandFault::NotJson(seed.clone(), shown(&line)));
    };
    let stated = ["id", "seed"].into_iter().map(|key| &board[key]).filter(|id| !id.is_null());
    let stated = stated.map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
    match stated.collect_vec() {
        ids if ids.is_empty() || ids.contains(&seed.to_string()) => Ok(board),
        mut ids => Err(CommandFault::OtherId(seed.clone(), ids.swap_remove(0))),
    }
}

fn named(seed: &Id) -> String {
    format!("seed {}", serde_json::json!(seed))
}

fn shown(line: &[u8]) -> String {
    String::from_utf8_lossy(line.trim_ascii()).into_owned()
}
