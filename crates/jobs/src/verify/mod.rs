//! Audits what a file claims: a manifest, a calendar, an export, or a list made elsewhere.
//!
//! Each kind of file has a module that turns it into claims, and `assessor` tests one of those.

mod assessor;
mod calendar;
mod export;
mod list;
mod manifest;
mod plain;
mod proofs;
mod source;

use std::ops::ControlFlow::Continue;
use std::sync::Arc;

use dealvet_rules::{Game, Id};
use dealvet_solver::Settings;

use crate::run::memory::SharedMemory;
use crate::run::{Machine, Pool};
use assessor::Ruling;
use dealvet_rules::error::Result;
pub use plain::SecondOpinion;
pub use source::CardSource;

/// A file that is wrong throughout must not fill the memory with saying so.
const MOST_FAULTS: usize = 100_000;

/// What [`Manifest::verify`](crate::library::Manifest::verify) found. Each text is a sentence for people.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit {
    /// How many deals were looked at.
    pub deals: u64,
    /// How many of their verdicts were borne out.
    pub confirmed: u64,
    /// How many of those had a tier, which was borne out too.
    pub tiers: u64,
    /// What is untrue: the first 100,000 things, if there are more.
    pub faults: Vec<String>,
    /// What the budget could neither confirm nor fault.
    pub unsettled: Vec<String>,
    /// What may be wrong, though the file has too little in it to tell.
    pub warnings: Vec<String>,
    /// How many more faults there are than `faults` holds.
    pub further_faults: u64,
}

impl Audit {
    /// Whether every claim was borne out.
    pub fn is_ok(&self) -> bool {
        self.faults.is_empty() && self.unsettled.is_empty()
    }
}

/// An audit under way.
pub struct Auditor<'a> {
    pub audit: Audit,
    /// The deal that each fault is of, if it is of one.
    faulty_ids: Vec<Option<Id>>,
    settings: Settings,
    machine: Machine,
    /// Hears how many deals have been looked at.
    progress: &'a mut dyn FnMut(u64),
}

impl<'a> Auditor<'a> {
    pub fn new(settings: Settings, machine: Machine, progress: &'a mut dyn FnMut(u64)) -> Self {
        Self { audit: Audit::default(), faulty_ids: Vec::new(), settings, machine, progress }
    }

    fn fault(&mut self, subject: Option<&Id>, fault: String) {
        if self.audit.faults.len() >= MOST_FAULTS {
            self.audit.further_faults += 1;
        } else {
            self.faulty_ids.push(subject.cloned());
            self.audit.faults.push(fault);
        }
    }

    /// Threads, with room for the largest search that the settings allow.
    fn pool(&self) -> Result<Pool> {
        Pool::new(self.machine, self.settings.memory())
    }

    /// Has a worker on each thread rule on `items`, and records the rulings in order.
    fn rule_on<T: Send, W: FnMut(T) -> Result<Ruling>>(
        &mut self,
        pool: Pool,
        items: impl Iterator<Item = Result<T>> + Send,
        worker: impl Fn(&Arc<SharedMemory>) -> W + Sync,
    ) -> Result<()> {
        pool.run(items, worker, |ruling| {
            self.audit.deals += u64::from(ruling.is_some());
            match ruling {
                Some(Ruling::Confirmed { has_tier }) => {
                    self.audit.confirmed += 1;
                    self.audit.tiers += u64::from(has_tier);
                }
                Some(Ruling::Passed) => {}
                Some(Ruling::Fault(id, fault)) => self.fault(Some(&id), fault),
                Some(Ruling::Unsettled(doubt)) => self.audit.unsettled.push(doubt),
                None => (self.progress)(self.audit.deals),
            }
            Ok(Continue(()))
        })
    }

    /// Players go by the name, so it must be that of the rules that were played.
    fn check_name(&mut self, name: &str, rules: &Game) {
        misnaming(name, rules).into_iter().for_each(|fault| self.fault(None, fault));
    }
}

fn misnaming(name: &str, rules: &Game) -> Option<String> {
    let truth = rules.true_name();
    (name != truth).then(|| format!("its game is named {name:?}, but has the rules of {truth:?}"))
}
