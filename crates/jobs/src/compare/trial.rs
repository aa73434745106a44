//! What one solver made of each deal.

use std::sync::OnceLock;

use itertools::Itertools;

use super::answer::{Answer, Fault, Provenance};
use super::statistics::wilson;

/// Stands for no count, in half the room of an `Option`.
const UNCOUNTED: u64 = u64::MAX;

/// One deal's part of a trial.
#[derive(Clone, Copy)]
pub struct Score {
    pub answer: Answer,
    pub positions: Option<u64>,
    /// The length of its win.
    pub length: Option<usize>,
}

#[derive(Default)]
pub struct Trial {
    pub name: String,
    /// A file may leave out both.
    pub budget: Option<u64>,
    pub beam: Option<u64>,
    /// If it was read from a file.
    pub provenance: Option<Provenance>,
    /// For each deal, in the roster's order.
    pub answers: Vec<Answer>,
    positions: Vec<u64>,
    counts: OnceLock<Option<Counts>>,
    pub seconds: Option<f64>,
    /// How many wins have a length, and the sum of those.
    lengths: (u64, u64),
}

impl Trial {
    pub fn new(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    /// Makes room for `deals`, of which the new ones are missing.
    pub fn extend_to(&mut self, deals: usize) {
        self.answers.resize(deals.max(self.answers.len()), Answer::Missing);
        self.positions.resize(self.answers.len(), UNCOUNTED);
    }

    pub fn record(&mut self, place: usize, Score { answer, positions, length }: Score) {
        self.extend_to(place + 1);
        (self.answers[place], self.positions[place]) = (answer, positions.unwrap_or(UNCOUNTED));
        self.counts.take();
        if let Some(length) = length {
            self.lengths = (self.lengths.0 + 1, self.lengths.1 + length as u64);
        }
    }

    pub fn positions(&self, place: usize) -> Option<u64> {
        Some(self.positions[place]).filter(|&positions| positions != UNCOUNTED)
    }

    /// The budget that cut any of its searches short, if dealvet ran them. In a file that does not
    /// say, it shows as an unproved deal with the most positions.
    pub fn limit(&self) -> Option<u64> {
        let most = self.counts().filter(|_| !self.is_foreign())?.most;
        let is_spent = |place| self.positions(place) == Some(most);
        self.budget.or(self.places_of(Answer::Unproved).any(is_spent).then_some(most))
    }

    /// Whether it won a deal, and took no more positions than any `limit`.
    pub fn wins_within(&self, place: usize, limit: Option<u64>) -> bool {
        self.answers[place].is_win()
            && limit.is_none_or(|limit| self.positions(place) <= Some(limit))
    }

    /// If another program won deals with more positions than `other` was given: how many, and that
    /// budget.
    pub fn wins_beyond(&self, other: &Self) -> Option<(u64, u64)> {
        let budget = other.budget.filter(|_| self.is_foreign() || other.is_foreign())?;
        let within = (0..self.answers.len()).filter(|&place| self.wins_within(place, Some(budget)));
        Some((self.proved() - within.count() as u64, budget)).filter(|&(wins, _)| wins > 0)
    }

    /// `None` if no deal has a count of positions.
    pub fn counts(&self) -> Option<Counts> {
        let known = (0..self.answers.len()).filter_map(|place| self.positions(place));
        *self.counts.get_or_init(|| Counts::of(known.collect()))
    }

    /// The places of the deals with this answer.
    pub fn places_of(&self, answer: Answer) -> impl Iterator<Item = usize> + Clone {
        (0..self.answers.len()).filter(move |&place| self.answers[place] == answer)
    }

    pub fn count(&self, answer: Answer) -> u64 {
        self.places_of(answer).count() as u64
    }

    pub fn proved(&self) -> u64 {
        self.count(Answer::Won) + self.count(Answer::Unchecked)
    }

    pub fn mean_length(&self) -> Option<f64> {
        let (wins, total) = self.lengths;
        (wins > 0).then(|| total as f64 / wins as f64)
    }

    /// The name that its file gives it, or else its own.
    pub fn solver(&self) -> &str {
        self.provenance.as_ref().map_or(&self.name, |provenance| &provenance.solver)
    }

    /// Whether another program counted its positions.
    pub fn is_foreign(&self) -> bool {
        self.provenance.as_ref().is_some_and(|provenance| provenance.is_foreign)
    }

    /// Whether it gives this answer for a deal, if only in a repeated row.
    pub(super) fn says(&self, place: usize, answer: Answer) -> bool {
        self.answers[place] == answer
            || self.provenance.as_ref().is_some_and(|file| file.repeated.contains(&(place, answer)))
    }

    /// A win that was replayed stands, whatever another row says.
    pub(super) fn blame(&mut self, place: usize, fault: Fault) {
        if let Some(provenance) = &mut self.provenance {
            provenance.faults.add(place, fault);
        }
        if self.answers[place] != Answer::Won {
            self.answers[place] = Answer::Wrong;
        }
    }

    /// The positions that each win took, from the fewest up.
    pub fn costs_of_wins(&self) -> impl Iterator<Item = u64> {
        let won = (0..self.answers.len()).filter(|&place| self.answers[place].is_win());
        won.filter_map(|place| self.positions(place)).sorted_unstable()
    }
}

/// The positions that a trial's deals took. The percentiles are by nearest rank.
#[derive(Clone, Copy)]
pub struct Counts {
    pub median: u64,
    pub p99: u64,
    pub most: u64,
    pub total: u128,
    pub mean: f64,
}

impl Counts {
    fn of(mut positions: Vec<u64>) -> Option<Self> {
        positions.sort_unstable();
        let (&most, deals) = (positions.last()?, positions.len());
        let [median, p99] = [50, 99].map(|percent| positions[(deals * percent).div_ceil(100) - 1]);
        let total = positions.into_iter().map(u128::from).sum();
        Some(Self { median, p99, most, total, mean: total as f64 / deals as f64 })
    }
}

#[derive(Clone, Copy)]
pub struct Share {
    pub proved: u64,
    pub of: u64,
}

impl Share {
    pub fn fraction(self) -> f64 {
        self.proved as f64 / self.of.max(1) as f64
    }

    pub fn reaches(self, percent: f64) -> bool {
        100.0 * self.proved as f64 / self.of.max(1) as f64 >= percent
    }

    pub fn interval(self) -> [f64; 2] {
        wilson(self.proved, self.of)
    }
}
