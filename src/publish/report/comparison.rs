//! The whole report of `compare` or `sweep`, in each of its forms.

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use super::table::{Table, markdown_text};
use super::trials::{self, TrialRow};
use super::{chart, notes, printable};
use dealvet_jobs::compare::Comparison;
use dealvet_jobs::compare::pairing::Pairings;
use dealvet_jobs::compare::trial::Trial;

/// What the trials are to each other.
pub(crate) enum Relation<'a> {
    /// Solvers, each set against the first.
    Rivals(&'a Pairings<'a>),
    /// Strategies, each at several budgets and beams.
    Settings { target: Option<f64> },
}

pub(crate) struct ComparisonReport<'a> {
    /// Which game, and which deals.
    pub title: &'a str,
    pub comparison: &'a Comparison,
    pub relation: Relation<'a>,
    pub conclusion: Option<String>,
    /// What the JSON form has beside its rows and its conclusion.
    pub answer: Value,
}

impl ComparisonReport<'_> {
    pub fn text(&self) -> String {
        self.prose(printable, Table::plain, "")
    }

    pub fn markdown(&self) -> String {
        self.prose(markdown_text, Table::markdown, "- ")
    }

    pub fn csv(&self) -> String {
        trials::csv(&self.rows())
    }

    pub fn json(&self) -> String {
        #[derive(Serialize)]
        struct Whole<'a> {
            rows: Vec<TrialRow>,
            #[serde(flatten)]
            answer: &'a Value,
            conclusion: &'a Option<String>,
            notes: Vec<String>,
        }
        let Self { answer, conclusion, .. } = self;
        let whole = Whole { rows: self.rows(), answer, conclusion, notes: self.cautions() };
        serde_json::to_string_pretty(&whole).expect("every key is a string")
    }

    /// What a reader must know before trusting the figures.
    pub fn cautions(&self) -> Vec<String> {
        notes::cautions(self.comparison, self.pairings())
            .iter()
            .map(|note| printable(note))
            .collect()
    }

    pub fn chart(&self) -> String {
        let trials = self.comparison.trials.iter();
        let mut tried = chart::Tried::default();
        let lines = match self.relation {
            Relation::Rivals(_) => trials.map(|trial| (trial.name.clone(), trial)).collect_vec(),
            Relation::Settings { target } => {
                let budgets =
                    trials.clone().filter_map(|trial| trial.budget).sorted().dedup().collect();
                tried = chart::Tried { budgets, target, answer: self.conclusion.clone() };
                let label = |trial: &Trial| match trial.beam {
                    Some(beam) => format!("{}, beam {beam}", trial.name),
                    None => trial.name.clone(),
                };
                // A smaller budget only cuts the same curve short.
                let widest = trials.max_set_by_key(|trial| trial.budget);
                widest.into_iter().map(|trial| (label(trial), trial)).collect()
            }
        };
        chart::draw(self.title, self.comparison, &lines, &tried)
    }

    fn pairings(&self) -> Option<&Pairings<'_>> {
        if let Relation::Rivals(pairings) = self.relation { Some(pairings) } else { None }
    }

    fn rows(&self) -> Vec<TrialRow> {
        trials::rows(self.comparison, self.pairings())
    }

    fn prose(&self, text: fn(&str) -> String, table: fn(&Table) -> String, bullet: &str) -> String {
        let list = |notes: Vec<String>| {
            notes.iter().map(|note| format!("{bullet}{}", text(note))).join("\n")
        };
        let pairings = self.pairings().into_iter().flat_map(Pairings::against_first);
        let differences =
            pairings.flat_map(|pair| notes::differences(&self.comparison.roster, pair));
        let parts = [
            Some(text(&format!("{}. Median, mean and p99 are positions per deal.", self.title))),
            Some(table(&trials::results(self.comparison, self.pairings().is_none()))),
            self.pairings().and_then(trials::against_first).as_ref().map(table),
            Some(list(differences.collect())),
            Some(list(self.cautions())),
            self.conclusion.as_deref().map(text),
        ];
        parts.into_iter().flatten().filter(|part| !part.is_empty()).join("\n\n")
    }
}
