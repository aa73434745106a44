//! The deals that a new day may not have: those of the calendar's own days, and any excluded.

use std::collections::HashSet;

use dealvet_rules::Id;
use dealvet_rules::error::Result;

use crate::formats::calendar::Calendar;
use crate::ids::{IdList, Seeds};
use crate::run::LayoutDigest;

#[derive(Default)]
pub struct Taken {
    numbers: Seeds,
    names: HashSet<String>,
    /// A weak shuffle deals the same cards from many seeds.
    layouts: HashSet<LayoutDigest>,
}

impl Taken {
    pub fn add_seeds(&mut self, seeds: &IdList) {
        self.numbers = self.numbers.with(seeds.ranges());
        self.names.extend(seeds.names());
    }

    pub fn add_days(&mut self, calendar: &Calendar) -> Result<()> {
        self.add_seeds(&IdList::sorted(calendar.days.iter().map(|day| day.seed.clone())));
        for day in &calendar.days {
            self.layouts.insert(LayoutDigest::of(&calendar.layout(day)?));
        }
        Ok(())
    }

    pub(super) fn has_seed(&self, seed: &Id) -> bool {
        match seed {
            Id::Seed(number) => self.numbers.has(*number),
            Id::Name(name) => self.names.contains(name),
        }
    }

    pub(super) fn has(&self, seed: &Id, layout: LayoutDigest) -> bool {
        self.has_seed(seed) || self.layouts.contains(&layout)
    }
}
