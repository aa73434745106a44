//! Checks that every seed of a list is winnable, and is there once.

use dealvet_rules::Id;
use itertools::Itertools;

use super::assessor::{Assessor, Ruling, Statement};
use super::{Auditor, CardSource};
use crate::ids::IdList;
use dealvet_import::seed_list::SeedList;
use dealvet_rules::error::Result;

impl Auditor<'_> {
    /// `ids` are the list's, in rising order.
    pub fn search_list(&mut self, list: &SeedList, ids: &IdList, cards: &CardSource) -> Result<()> {
        let settings = &self.settings.clone();
        self.check_repeats(ids.iter());
        let worker = |room: &_| {
            let mut assessor = Assessor::new(settings, None, room);
            move |id: Id| match cards.layout(&settings.game, &id) {
                Ok(layout) => assessor.rule(id, &layout, Statement::winnable(None)),
                Err(cause) => Ok(Ruling::fault(&id, cause)),
            }
        };
        self.rule_on(self.pool()?, ids.iter().dedup().map(Ok), worker)?;

        let places = list.places(self.faulty_ids.iter().flatten().cloned());
        for (fault, id) in self.audit.faults.iter_mut().zip(&self.faulty_ids) {
            if let Some(places) = id.as_ref().and_then(|id| places.get(id)) {
                *fault += &format!(" ({})", places.iter().dedup().join("; "));
            }
        }
        Ok(())
    }

    pub(super) fn check_repeats(&mut self, sorted: impl Iterator<Item = Id>) {
        for (count, id) in sorted.dedup_with_count().filter(|&(count, _)| count > 1) {
            let fault = format!("{} is repeated: it is listed {count} times", id.describe());
            self.fault(Some(&id), fault);
        }
    }
}
