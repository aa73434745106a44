//! Proves the deal and the tier of each of a calendar's dates again.

use super::assessor::{Assessor, Ruling, Statement, TierCheck};
use super::{Auditor, CardSource};
use crate::formats::calendar::{Calendar, Day};
use dealvet_rules::error::Result;

impl Auditor<'_> {
    /// With `boards`, each day must have the cards that those give its id.
    pub fn search_calendar(
        &mut self,
        calendar: &Calendar,
        boards: Option<&CardSource>,
    ) -> Result<()> {
        self.check_name(calendar.game().name(), calendar.game());
        calendar.faults().into_iter().for_each(|fault| self.fault(None, fault));
        calendar.repeated_cards().for_each(|fault| self.fault(None, fault));
        let settings = &self.settings.clone();
        let tier_check = calendar.cuts().map(|cuts| TierCheck::of_another_search(cuts, settings));
        let worker = |room: &_| {
            let mut assessor = Assessor::new(settings, tier_check.as_ref(), room);
            move |day: &Day| {
                // A day that cannot be dealt is among the faults already.
                let Ok(layout) = calendar.layout(day) else { return Ok(Ruling::Passed) };
                let ruling = match boards.map(|it| it.confirm(&settings.game, &day.seed, &layout)) {
                    Some(Err(cause)) => Ruling::fault(&day.seed, cause),
                    _ => assessor.rule(day.seed.clone(), &layout, Statement::winnable(day.tier))?,
                };
                Ok(ruling.on(day.date))
            }
        };
        self.rule_on(self.pool()?, calendar.days().iter().map(Ok), worker)
    }
}
