//! Another solver's results, or an earlier run's: read a row at a time, with every win replayed.

mod cells;
mod error;
mod rows;
mod sides;

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};

use dealvet_import::seed_list::{Captions, ListError};
use dealvet_import::{dialect, notation};
use dealvet_rules::{Game, Layout, Solution};
use dealvet_solver::Label;
use itertools::Itertools;

use super::answer::{Answer, Fault};
use super::details::Details;
use super::roster::Roster;
use super::trial::{Score, Trial};
use super::{Contest, Entrant};
use crate::io::files;
use crate::origin::Origin;
use crate::run::Pool;
use crate::run::deals::Deals;
use cells::Reported;
use dealvet_rules::error::Result;
pub use error::ResultsError;
use rows::{Row, Rows, on_line};
use sides::{Checked, MOST_SOLVERS, Sides};

pub struct ResultsFile {
    name: String,
    path: PathBuf,
    /// The only solver to read, if the file holds several.
    solver: Option<String>,
    titles: String,
    rows: Rows,
}

impl Entrant {
    /// Opens the file and reads its header, so that the wrong file is refused before any work.
    pub fn results(name: &str, path: &Path, solver: Option<&str>) -> Result<Self> {
        let rows = rows::open(files::open(path)?);
        let (titles, rows) = rows.map_err(|error| error.within(files::input_name(path)))?;
        let (name, path, solver) = (name.to_owned(), path.to_owned(), solver.map(str::to_owned));
        Ok(Self::Results(ResultsFile { name, path, solver, titles, rows }))
    }
}

impl ResultsFile {
    /// A trial for each solver in the file.
    pub(super) fn read(
        self,
        contest: &Contest,
        roster: &Roster,
        details: &mut Details,
        progress: &mut dyn FnMut(u64),
    ) -> Result<Vec<Trial>> {
        let Self { name, path, solver, titles, rows } = self;
        let worker = |_: &_| {
            let (solver, titles, mut passed) = (&solver, &titles, None);
            move |mut row: Row| {
                let Some(reported) = Reported::read(&row, roster).map_err(on_line(row.line))?
                else {
                    return Ok(Ok(None));
                };
                if solver.as_ref().is_some_and(|only| *only != reported.solver) {
                    return Ok(Err(reported.solver));
                } else if passed.as_ref() != Some(&row.captions) {
                    check_origin(contest, titles, &row.captions).map_err(on_line(row.line))?;
                    passed = Some(std::mem::take(&mut row.captions));
                }
                check(contest.game, roster, reported).map(|checked| Ok(Some(checked)))
            }
        };
        let (mut sides, mut others, mut done) = (Sides::new(&name, roster), BTreeSet::new(), 0);
        let read = Pool::new(contest.machine, 0)?.run(rows, worker, |row| {
            match row {
                Some(Ok(Some(checked))) => {
                    sides.add(checked, details)?;
                    done += 1;
                }
                Some(Err(other)) if others.len() < MOST_SOLVERS => drop(others.insert(other)),
                Some(_) => {}
                None => progress(done),
            }
            Ok(Continue(()))
        });
        let trials = read.and_then(|()| match solver {
            Some(solver) if done == 0 && !others.is_empty() => {
                Err(ResultsError::NoSuchSolver(solver, others.into_iter().collect()).into())
            }
            _ => Ok(sides.into_trials()?),
        });
        trials.map_err(|error| error.within(files::input_name(&path)))
    }
}

/// Refuses results that say that they are of another game or dealer.
fn check_origin(contest: &Contest, titles: &str, cells: &[(String, String)]) -> Result<()> {
    let mut captions = Captions::default();
    titles.lines().for_each(|title| captions.add_remark(title));
    for (name, text) in cells.iter().filter(|(_, text)| !text.trim().is_empty()) {
        match serde_json::from_str::<Game>(text) {
            Ok(game) => Origin::whole(&game, None).check(contest.game, true)?,
            Err(_) => captions.add_value(name, text.trim()).map_err(ListError::from)?,
        }
    }
    captions.check().map_err(ListError::from)?;
    match (captions.dealers.first(), contest.deals) {
        (Some(theirs), &Deals::Seeds(ours, _)) if *theirs != ours.to_string() => {
            Err(ResultsError::OtherDealer(theirs.clone(), ours.to_string()).into())
        }
        _ => Ok(Origin::of_captions(&captions)?.check(contest.game, true)?),
    }
}

fn check(game: &Game, roster: &Roster, row: Reported) -> Result<Checked> {
    let place = roster.place(&row.id);
    let replayed = match (place, &row.moves) {
        (Some(place), Some(moves)) => replay(game, &roster.layout(game, place)?, moves),
        _ => None,
    };
    let length = replayed.as_ref().and_then(|replayed| replayed.as_ref().ok().copied());
    let (answer, fault) = match (row.verdict, replayed) {
        (Label::Unwinnable, Some(Ok(_))) => (Answer::Wrong, Some(Fault::OwnMovesWin)),
        (_, Some(Ok(_))) => (Answer::Won, None),
        (Label::Winnable, Some(Err(why))) => (Answer::Wrong, Some(Fault::Moves(why))),
        (Label::Winnable, None) => (Answer::Unchecked, None),
        (Label::Unwinnable, _) => (Answer::Unwinnable, None),
        (Label::Unproved, _) => (Answer::Unproved, None),
    };
    Ok(Checked { place, score: Score { answer, positions: row.positions, length }, fault, row })
}

/// The length of the win, or why it is none. `None` if `moves` only says how many there were.
fn replay(game: &Game, start: &Layout, moves: &str) -> Option<Result<usize, String>> {
    // Standard notation comes first: it is quick, and its runs can be counted as dealvet's are.
    let respelt = |_| notation::proof(&moves.to_lowercase().split_whitespace().join(" "));
    let as_stored = notation::proof(moves).or_else(respelt).ok();
    if let Some(solution) = as_stored.and_then(|moves| Solution::check(game, start, moves).ok()) {
        return Some(Ok(solution.length(game, start)));
    }
    if moves.trim().parse::<f64>().is_ok() && !moves.contains(char::is_alphabetic) {
        return None;
    }
    Some(match dialect::play_text(game, start, moves, None) {
        Ok(playback) if playback.is_won() => Ok(playback.played),
        Ok(dialect::Playback { fault: Some(fault), played, .. }) => {
            Err(format!("move {} is illegal: {fault}", played + 1))
        }
        Ok(_) => Err("every move is legal, but the game is not won".to_owned()),
        Err(unread) => Err(unread.to_string()),
    })
}
