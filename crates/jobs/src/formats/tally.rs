//! The running totals of a batch.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::ids::IdList;
use crate::ids::IdRun;
use dealvet_rules::Id;
use dealvet_solver::Label;
use dealvet_solver::Tier;

/// The counts of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stats {
    /// How many deals were vetted.
    pub deals: u64,
    /// How many are winnable.
    pub proved: u64,
    /// How many a complete search refuted.
    pub unwinnable: u64,
    /// How many are neither.
    pub unproved: u64,
    /// The nearest-rank median of the positions that the ladder expanded, over all deals.
    pub median_positions: u64,
}

impl Stats {
    pub fn proved_percent(&self) -> f64 {
        100.0 * self.proved as f64 / self.deals.max(1) as f64
    }

    /// An empty shard falls short of nothing.
    pub fn reaches(&self, percent: f64) -> bool {
        self.deals == 0 || self.proved_percent() >= percent
    }
}

/// How many deals took each number of positions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<(u64, u64)>", into = "Vec<(u64, u64)>")]
pub struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    pub fn add(&mut self, positions: u64, deals: u64) {
        let count = self.0.entry(positions).or_default();
        *count = count.saturating_add(deals);
    }

    pub fn iter(&self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().map(|(&positions, &deals)| (positions, deals))
    }

    pub fn deals(&self) -> u128 {
        self.0.values().map(|&deals| u128::from(deals)).sum()
    }

    /// By nearest rank, or 0 if there are no deals.
    pub fn percentile(&self, percent: u8) -> u64 {
        let (rank, mut passed) = ((self.deals() * u128::from(percent)).div_ceil(100), 0);
        let reaches = |&(_, deals): &(u64, u64)| {
            passed += u128::from(deals);
            passed >= rank
        };
        self.iter().find(reaches).map_or(0, |(positions, _)| positions)
    }

    pub fn mean(&self) -> f64 {
        self.iter().map(|(positions, deals)| positions as f64 * deals as f64).sum::<f64>()
            / self.deals().max(1) as f64
    }
}

impl From<Vec<(u64, u64)>> for Histogram {
    fn from(bars: Vec<(u64, u64)>) -> Self {
        let mut histogram = Self::default();
        bars.into_iter().for_each(|(positions, deals)| histogram.add(positions, deals));
        histogram
    }
}

impl From<Histogram> for Vec<(u64, u64)> {
    fn from(histogram: Histogram) -> Self {
        histogram.iter().collect()
    }
}

/// What a tally keeps of one deal.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub id: Id,
    pub label: Label,
    pub positions: u64,
    pub tier: Option<Tier>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// In the order of [`Label::ALL`] and [`Tier::ALL`].
    pub verdicts: [IdList; 3],
    pub tiers: [IdList; 3],
    pub histogram: Histogram,
}

impl Tally {
    pub fn add(&mut self, entry: &Entry) {
        self.verdicts[entry.label as usize].push(&entry.id);
        if let Some(tier) = entry.tier {
            self.tiers[tier as usize].push(&entry.id);
        }
        self.histogram.add(entry.positions, 1);
    }

    /// Adds the deals that came next.
    pub fn absorb(&mut self, later: &Self) {
        let lists = later.verdicts.iter().chain(&later.tiers);
        self.append(lists.map(IdList::runs), &later.histogram);
    }

    /// The same, from the runs of each verdict's list and then of each tier's.
    pub fn append(
        &mut self,
        later: impl Iterator<Item = impl IntoIterator<Item = IdRun>>,
        histogram: &Histogram,
    ) {
        let lists = self.verdicts.iter_mut().chain(&mut self.tiers);
        lists.zip(later).for_each(|(list, runs)| list.extend(runs));
        histogram.iter().for_each(|(positions, deals)| self.histogram.add(positions, deals));
    }

    pub fn list(&self, label: Label) -> &IdList {
        &self.verdicts[label as usize]
    }

    pub fn tier(&self, tier: Tier) -> &IdList {
        &self.tiers[tier as usize]
    }

    pub fn deals(&self) -> u64 {
        self.verdicts.iter().map(IdList::len).fold(0, u64::saturating_add)
    }

    pub fn stats(&self) -> Stats {
        let [proved, unwinnable, unproved] = self.verdicts.each_ref().map(IdList::len);
        Stats {
            deals: self.deals(),
            proved,
            unwinnable,
            unproved,
            median_positions: self.histogram.percentile(50),
        }
    }

    /// For a walk through the deals in order: what the lists say of each.
    pub fn claims(&self) -> impl FnMut(&Id) -> (Option<Label>, Option<Tier>) + Send {
        let [mut verdicts, mut tiers] = [&self.verdicts, &self.tiers]
            .map(|lists| lists.each_ref().map(|list| list.iter().peekable()));
        move |id| {
            let [verdict, tier] = [&mut verdicts, &mut tiers]
                .map(|lists| lists.iter_mut().position(|list| list.next_if_eq(id).is_some()));
            (verdict.map(|index| Label::ALL[index]), tier.map(|index| Tier::ALL[index]))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_nearest_rank() {
        let histogram = Histogram::from(vec![(10, 1), (20, 1), (30, 1), (500, 1)]);
        assert_eq!(
            [25, 50, 51, 100].map(|percent| histogram.percentile(percent)),
            [10, 20, 30, 500]
        );
        assert_eq!(histogram.mean(), 140.0);
    }
}
