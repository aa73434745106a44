//! Which of two trials is better, judged deal by deal.

use std::cmp::{Ordering, Reverse};

use itertools::Itertools;

use super::statistics::{SIGNIFICANCE, mcnemar, mean_ratio};
use super::trial::Trial;

const GAPS_NAMED: usize = 5;

/// One trial set against another.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    pub this: &'a Trial,
    pub other: &'a Trial,
    /// The smaller of two budgets of dealvet's, if the other side went past it. Both are judged
    /// as if they had been given that, which for dealvet only cuts the same search short.
    pub limit: Option<u64>,
    /// How many deals one proved and the other did not.
    pub only_this: u64,
    pub only_other: u64,
    pub mcnemar_p: f64,
    /// Of this one's positions to the other's, on the deals for which both have a count.
    pub ratio: Option<f64>,
    pub ratio_interval: Option<[f64; 2]>,
}

impl<'a> Pairing<'a> {
    fn new(this: &'a Trial, other: &'a Trial) -> Self {
        let most = this.counts().map(|it| it.most).max(other.counts().map(|it| it.most));
        let limits = [this.limit(), other.limit()];
        let are_ours = !this.is_foreign() && !other.is_foreign();
        let limit = limits.into_iter().flatten().min();
        let limit = limit.filter(|_| are_ours && limits[0] != limits[1] && limit < most);
        let only_this = proved_only_by(this, other, limit).count() as u64;
        let only_other = proved_only_by(other, this, limit).count() as u64;
        let ratio = |(_, [this, other]): (_, [u64; 2])| this.max(1) as f64 / other.max(1) as f64;
        let mut ratios = counts(this, other, limit).map(ratio).peekable();
        let (ratio, interval) = ratios.peek().is_some().then(|| mean_ratio(ratios)).unzip();
        let (mcnemar_p, ratio_interval) = (mcnemar(only_this, only_other), interval.flatten());
        Self { this, other, limit, only_this, only_other, mcnemar_p, ratio, ratio_interval }
    }

    fn reversed(self) -> Self {
        Self {
            this: self.other,
            other: self.this,
            limit: self.limit,
            only_this: self.only_other,
            only_other: self.only_this,
            mcnemar_p: self.mcnemar_p,
            ratio: self.ratio.map(f64::recip),
            ratio_interval: self.ratio_interval.map(|[low, high]| [high, low].map(f64::recip)),
        }
    }

    pub fn proves_differently(&self) -> bool {
        self.mcnemar_p < SIGNIFICANCE
    }

    /// Greater if this is significantly better. Proving more deals counts before fewer positions,
    /// and another program's positions count for nothing against dealvet's. Nor does a lead that
    /// took more positions than the other was given.
    pub fn standing(&self) -> Ordering {
        match self.lead() {
            Ordering::Greater if self.this.wins_beyond(self.other).is_some() => Ordering::Equal,
            Ordering::Less if self.other.wins_beyond(self.this).is_some() => Ordering::Equal,
            lead => lead,
        }
    }

    fn lead(&self) -> Ordering {
        match self.ratio_interval {
            _ if self.proves_differently() => self.only_this.cmp(&self.only_other),
            _ if self.this.is_foreign() != self.other.is_foreign() => Ordering::Equal,
            // Giving up early also takes few positions.
            Some([_, high]) if high < 1.0 && self.only_this >= self.only_other => Ordering::Greater,
            Some([low, _]) if low > 1.0 && self.only_this <= self.only_other => Ordering::Less,
            _ => Ordering::Equal,
        }
    }

    /// This one's and the other's, on the deals that either won. No strategy can do well on an
    /// unwinnable deal, so those would hide a difference.
    pub fn mean_positions_of_wins(&self) -> [f64; 2] {
        let Self { this, other, .. } = self;
        let is_won = |place: usize| this.answers[place].is_win() || other.answers[place].is_win();
        let won = counts(this, other, self.limit).filter(|&(place, _)| is_won(place)).collect_vec();
        let total = |side: usize| won.iter().map(|(_, both)| both[side] as f64).sum::<f64>();
        [0, 1].map(|side| total(side) / won.len().max(1) as f64)
    }

    /// The places where the two are furthest apart, with this one's positions and the other's.
    pub fn largest_gaps(&self) -> Vec<(usize, [u64; 2])> {
        let gaps =
            counts(self.this, self.other, self.limit).filter(|(_, [this, other])| this != other);
        let width =
            |&(place, [this, other]): &(usize, [u64; 2])| (Reverse(this.abs_diff(other)), place);
        gaps.k_smallest_by_key(GAPS_NAMED, width).collect()
    }
}

/// The places of the deals that `one` proved and `other` did not, within any `limit`.
pub fn proved_only_by(
    one: &Trial,
    other: &Trial,
    limit: Option<u64>,
) -> impl Iterator<Item = usize> {
    let is_only =
        move |&place: &usize| one.wins_within(place, limit) && !other.wins_within(place, limit);
    (0..one.answers.len()).filter(is_only)
}

/// Each place where both have a count of positions, and the two counts up to any `limit`.
fn counts(
    one: &Trial,
    other: &Trial,
    limit: Option<u64>,
) -> impl Iterator<Item = (usize, [u64; 2])> {
    let spent =
        move |trial: &Trial, place| Some(trial.positions(place)?.min(limit.unwrap_or(u64::MAX)));
    (0..one.answers.len())
        .filter_map(move |place| Some((place, [spent(one, place)?, spent(other, place)?])))
}

/// Every pair of trials, each worked out once.
pub struct Pairings<'a> {
    pub trials: &'a [Trial],
    /// For each trial, its pairing with each earlier one.
    with_earlier: Vec<Vec<Pairing<'a>>>,
}

impl<'a> Pairings<'a> {
    pub fn new(trials: &'a [Trial]) -> Self {
        let with_earlier = |(index, this): (usize, &'a Trial)| {
            trials[..index].iter().map(|earlier| Pairing::new(this, earlier)).collect()
        };
        Self { trials, with_earlier: trials.iter().enumerate().map(with_earlier).collect() }
    }

    /// Each later trial, set against the first.
    pub fn against_first(&self) -> impl Iterator<Item = &Pairing<'a>> {
        self.with_earlier.iter().filter_map(|pairings| pairings.first())
    }

    /// The trial at `index`, set against each of the others.
    pub fn of(&self, index: usize) -> impl Iterator<Item = Pairing<'a>> {
        let later = self.with_earlier[index + 1..].iter().map(move |later| later[index].reversed());
        self.with_earlier[index].iter().copied().chain(later)
    }
}
