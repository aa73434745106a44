//! Gathers a file's rows into a trial for each solver that it names.

use dealvet_rules::error::Result;
use itertools::Itertools;

use super::cells::Reported;
use super::error::ResultsError;
use crate::compare::answer::{Answer, Fault};
use crate::compare::details::{Details, SideLine};
use crate::compare::roster::Roster;
use crate::compare::trial::{Score, Trial};

/// Each takes memory for every deal.
pub(super) const MOST_SOLVERS: usize = 32;

/// A row, and what came of it.
pub(super) struct Checked {
    pub row: Reported,
    /// `None` if it is not one of the deals.
    pub place: Option<usize>,
    pub score: Score,
    pub fault: Option<Fault>,
}

/// The trials of one file as they are read, each with its name in the details.
pub(super) struct Sides<'a> {
    file_name: &'a str,
    roster: &'a Roster,
    sides: Vec<(Trial, String)>,
}

impl<'a> Sides<'a> {
    pub fn new(file_name: &'a str, roster: &'a Roster) -> Self {
        Self { file_name, roster, sides: Vec::new() }
    }

    pub fn add(&mut self, checked: Checked, details: &mut Details) -> Result<()> {
        let Checked { row, place, score, fault } = checked;
        let (trial, name) = self.side(&row.solver, details)?;
        trial.budget = trial.budget.into_iter().chain(row.budget).min();
        let provenance = trial.provenance.get_or_insert_default();
        provenance.is_foreign |= row.is_foreign;
        let Some(place) = place else {
            provenance.extra.push(row.id);
            return Ok(());
        };
        if trial.answers[place] == Answer::Missing {
            trial.record(place, score);
            trial.seconds = trial.seconds.into_iter().chain(row.seconds).sum1();
            let Reported { verdict, positions, is_foreign: foreign, seconds, .. } = row;
            let (solver, seed, moves) = (&**name, &row.id, row.moves.as_deref());
            details.write(
                trial.budget,
                SideLine { solver, seed, verdict, positions, foreign, seconds, moves },
            )?;
        } else {
            provenance.repeated.insert((place, score.answer));
        }
        fault.into_iter().for_each(|fault| trial.blame(place, fault));
        Ok(())
    }

    fn side(&mut self, solver: &str, details: &mut Details) -> Result<&mut (Trial, String)> {
        let known = self.sides.iter().position(|(trial, _)| trial.solver() == solver);
        let index = known.unwrap_or(self.sides.len());
        if index == MOST_SOLVERS {
            return Err(ResultsError::TooManySolvers(MOST_SOLVERS).into());
        } else if known.is_none() {
            let name = details.unique_name(if solver.is_empty() { self.file_name } else { solver });
            let mut trial = Trial::new(self.file_name.to_owned());
            trial.provenance.get_or_insert_default().solver = solver.to_owned();
            trial.extend_to(self.roster.len());
            self.sides.push((trial, name));
        }
        Ok(&mut self.sides[index])
    }

    pub fn into_trials(self) -> Result<Vec<Trial>, ResultsError> {
        let mut trials: Vec<Trial> = self.sides.into_iter().map(|(trial, _)| trial).collect();
        if trials.iter().all(|trial| trial.answers.iter().all(|&answer| answer == Answer::Missing))
        {
            let stranger =
                trials.first().and_then(|trial| trial.provenance.as_ref()?.extra.first());
            return Err(stranger.cloned().map_or(ResultsError::NoRows, ResultsError::OtherDeals));
        }
        if trials.len() > 1 {
            for trial in &mut trials {
                trial.name = format!("{}#{}", trial.name, trial.solver());
            }
        }
        Ok(trials)
    }
}
