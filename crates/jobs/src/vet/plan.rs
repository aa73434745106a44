//! One run: what it is to do, and the loop that does it.

use std::ops::ControlFlow::{Break, Continue};
use std::ops::Range;

use dealvet_rules::{Game, Id};
use dealvet_solver::{Label, Settings, TierCuts};

use super::Progress;
use super::checkpoint::Ahead;
use super::watcher::Watcher;
use crate::formats::checkpoint::Finished;
use crate::formats::manifest::{Grading, Manifest, Recipe, Scope};
use crate::formats::shard::Shard;
use crate::formats::tally::Tally;
use crate::run::deals::{Deal, Deals, PendingDeal, Register};
use crate::run::memory::is_lack_of_memory;
use crate::run::{Machine, Pool, Vetter};
use dealvet_rules::error::{Error, InputError, Result};

/// With more deals than this that do not fit, the fault is in the budget or the machine.
const MOST_SET_ASIDE: u64 = 100;
const SAMPLED_DEALS: u128 = 16;

#[derive(Debug, thiserror::Error)]
pub enum PlanError {
    #[error(
        "a shard has to count the boards first, which a pipe does not allow; save them to a file"
    )]
    ShardOfPipe,
    #[error("there are no boards in the input; write one JSON object a line")]
    NoBoards,
    #[error(
        "a list of exceptions stands for ranges of whole numbers, and the id {} is not a number \
         above the one before; number the boards in rising order, or write a full manifest",
        serde_json::json!(.0)
    )]
    Unordered(Id),
}

impl InputError for PlanError {}

#[derive(Clone, Copy, Debug, Default)]
pub struct Goal {
    /// How many winnable deals to stop at, or how many of each tier.
    pub want: Option<u64>,
    pub shard: Option<Shard>,
    pub grade: bool,
    /// In place of the game's own.
    pub cuts: Option<TierCuts>,
    pub exceptions_only: bool,
    pub details: bool,
}

pub struct Plan {
    pub(super) settings: Settings,
    pub(super) deals: Deals,
    pub(super) goal: Goal,
    /// Which of the deals are this run's, and what names them all. A pipe's are not known.
    pub(super) places: Range<u128>,
    pub(super) whole: Option<String>,
}

impl Plan {
    pub fn new(mut settings: Settings, deals: Deals, mut goal: Goal) -> Result<Self> {
        if goal.grade {
            TierCuts::check_gradable(&settings.game)?;
            let cuts = goal.cuts.unwrap_or(TierCuts::measured_for(&settings.game));
            if goal.want.is_some() || goal.cuts.is_some() {
                cuts.check_reachable(&settings.game)?;
            }
            (goal.cuts, settings.prove, settings.short) = (Some(cuts), true, true);
        }
        // Only a shard's manifest spells out the seeds of the whole run.
        let (count, mut whole) = match deals.dealt().filter(|_| goal.shard.is_none()) {
            Some((_, seeds)) => (Some(seeds.count()), Some(seeds.fingerprint())),
            None => deals.survey()?.unzip(),
        };
        if let Some(whole) = whole.as_mut().filter(|_| deals.is_commanded() && goal.shard.is_some())
        {
            // So that shards which two versions of a game have dealt do not merge.
            let sample = register(&deals, &settings.game, 0..SAMPLED_DEALS, 0)?;
            *whole += &format!("-{:032x}", sample.digest);
        }
        let places = match goal.shard {
            Some(shard) => shard.places(count.ok_or(PlanError::ShardOfPipe)?),
            None => 0..count.unwrap_or(u128::MAX),
        };
        Ok(Self { settings, deals, goal, places, whole })
    }

    /// As much of `machine` as this run can use.
    pub fn pool(&self, machine: Machine) -> Result<Pool> {
        Pool::new(machine, self.settings.memory())
    }

    pub fn progress(&self, tally: &Tally) -> Progress {
        let total = (self.places.end - self.places.start).try_into().ok();
        Progress {
            vetted: tally.deals(),
            total,
            found: self.found(tally),
            ungraded: 0,
            set_aside: 0,
        }
    }

    fn found(&self, tally: &Tally) -> u64 {
        match self.goal.cuts {
            Some(_) => tally.tiers.iter().map(|tier| tier.len()).min().unwrap_or(0),
            None => tally.list(Label::Winnable).len(),
        }
    }

    pub fn deals(&self) -> &Deals {
        &self.deals
    }

    pub fn recipe(&self) -> Recipe {
        let Goal { want, cuts, exceptions_only, .. } = self.goal;
        let mut search = Recipe::search_of(&self.settings);
        if let Some(TierCuts::Cells { .. }) = cuts {
            search["grade_budget"] = self.settings.grade_budget.into();
        }
        Recipe {
            game: self.settings.game.without_dealer(),
            dealer: self.deals.dealt().map(|(dealer, _)| dealer),
            search,
            grading: cuts.map(|cuts| Grading { cuts, first: want }),
            exceptions_only,
            by_command: self.deals.is_commanded(),
        }
    }

    /// Vets the deals that neither `tally` nor `ahead` has yet.
    ///
    /// A deal whose search does not fit in memory is set aside, and is the run's error once all the
    /// others are done. To call it unproved would make the manifest depend on the machine.
    pub fn carry_out(
        &self,
        pool: Pool,
        mut tally: Tally,
        ahead: Ahead,
        watcher: &mut impl Watcher,
    ) -> Result<(Manifest, Register)> {
        let Goal { want, cuts, details, .. } = self.goal;
        let next = self.places.start + u128::from(tally.deals());
        let mut register = self.register_boards_before(next)?;
        watcher.check_earlier(register.digest)?;
        let is_done = |tally: &Tally| want.is_some_and(|want| self.found(tally) >= want);
        let end = if is_done(&tally) { next } else { self.places.end };
        // Only details hold solutions.
        let mut settings = self.settings.clone();
        settings.short &= details;
        let worker = |room: &_| {
            let (mut vetter, game) = (Vetter::new(&settings, cuts, room), &settings.game);
            move |(place, deal, known): (u64, PendingDeal, Option<Finished>)| {
                let Deal { id, layout, fingerprint } = deal.open(game)?;
                let checksum = fingerprint.map(|fingerprint| fingerprint.checksum);
                let result = known.filter(|known| known.checksum == checksum).map(Ok);
                let result = result.unwrap_or_else(|| {
                    let vetted = vetter.vet(id, &layout)?;
                    let details = if details { vetted.details_line()? } else { String::new() };
                    Ok(Finished { place, entry: vetted.into(), checksum, details })
                });
                Ok((result, fingerprint))
            }
        };
        watcher.tick(self.progress(&tally))?;
        let (mut ungraded, mut set_aside, mut first_lack) = (0, 0, None::<Error>);
        let mut known_at = ahead.into_lookup()?;
        let pending = self.deals.pending(next..end)?.zip(0..).map(|(deal, count): (_, u64)| {
            let place = (next - self.places.start) as u64 + count;
            Ok((place, deal?, known_at(place)))
        });
        pool.run(pending, worker, |result| {
            let (mut result, fingerprint) = match result {
                None => {
                    watcher.tick(Progress { ungraded, set_aside, ..self.progress(&tally) })?;
                    return Ok(Continue(()));
                }
                Some((Err(lack), _)) if is_lack_of_memory(&lack) && watcher.can_keep_ahead() => {
                    first_lack.get_or_insert(lack);
                    set_aside += 1;
                    return Ok(if set_aside < MOST_SET_ASIDE { Continue(()) } else { Break(()) });
                }
                Some((result, fingerprint)) => (result?, fingerprint),
            };
            let entry = &mut result.entry;
            register.add(&entry.id, fingerprint)?;
            let needs_order = self.goal.exceptions_only && !self.deals.is_commanded();
            if let Some(id) = register.first_unordered.take_if(|_| needs_order) {
                return Err(PlanError::Unordered(id).into());
            }
            ungraded +=
                u64::from(cuts.is_some() && entry.label == Label::Winnable && entry.tier.is_none());
            entry.tier.take_if(|tier| want == Some(tally.tier(*tier).len()));
            tally.add(entry);
            match set_aside {
                0 => watcher.count(&result, register.digest)?,
                _ => watcher.keep_ahead(result)?,
            }
            Ok(if is_done(&tally) { Break(()) } else { Continue(()) })
        })?;
        watcher.tick(Progress { ungraded, set_aside, ..self.progress(&tally) })?;
        first_lack.map_or(Ok(()), Err)?;
        Ok((self.manifest(tally, &register)?, register))
    }

    fn manifest(&self, tally: Tally, register: &Register) -> Result<Manifest, PlanError> {
        let vetted = self.places.start..self.places.start + u128::from(tally.deals());
        let scope = match self.deals.dealt() {
            Some((_, seeds)) => Scope::Seeds(seeds.slice(vetted)),
            None if vetted.is_empty() && self.goal.shard.is_none() => {
                return Err(PlanError::NoBoards);
            }
            None => Scope::Boards(register.digest),
        };
        let part = self.goal.shard.zip(self.whole.clone());
        let mut manifest = Manifest::new(self.recipe(), scope, part, tally);
        manifest.is_by_id = match &self.deals {
            Deals::Boards { only, .. } => only.is_some() || self.goal.exceptions_only,
            other => other.is_commanded(),
        };
        if manifest.dealer().is_none() && !self.goal.exceptions_only {
            manifest.checksums = register.checksums(manifest.tally.list(Label::Winnable));
        }
        Ok(manifest.stopped_at_want(self.goal.want))
    }

    /// A repeated id must be caught even if the first is in an earlier shard or before a resume.
    fn register_boards_before(&self, place: u128) -> Result<Register> {
        // A command's seeds are a set, so it need not deal those of other shards.
        let first = if self.deals.is_commanded() { self.places.start } else { 0 };
        if place == first || self.deals.dealt().is_some() {
            return Ok(Register::default());
        }
        register(&self.deals, &self.settings.game, first..place, self.places.start)
    }
}

/// Registers the boards at these `places`. The digest is of those from the place `first` on.
fn register(deals: &Deals, game: &Game, places: Range<u128>, first: u128) -> Result<Register> {
    let mut register = Register::default();
    for (deal, next) in deals.pending(places.clone())?.zip(places.start + 1..) {
        let deal = deal?.open(game)?;
        register.add(&deal.id, deal.fingerprint)?;
        if next == first {
            register.digest = 0;
        }
    }
    Ok(register)
}
