//! The library's way to vet many deals.

use std::ops::ControlFlow;

use dealvet_rules::{Dealer, Layout};
use dealvet_solver::Settings;
use itertools::Itertools;

use super::checkpoint::Ahead;
use super::plan::{Goal, Plan};
use super::watcher::Watcher;
use crate::formats::manifest::Manifest;
use crate::formats::tally::Tally;
use crate::ids::Seeds;
use crate::run::Machine;
use crate::run::deals::Deals;
use dealvet_rules::error::{Error, InputError, Result};

/// Deals and solves `seeds` on all cores. [`Vetting`] has more choices.
///
/// The [crate's front page](crate) has an example.
pub fn vet(settings: &Settings, dealer: Dealer, seeds: &Seeds) -> Result<Manifest, Error> {
    Vetting::seeds(settings, dealer, seeds).run()
}

/// A run over many deals, which gives the [`Manifest`] that `dealvet vet` would write.
///
/// ```
/// # mod dealvet { pub use {dealvet_jobs::library::*, dealvet_rules::*, dealvet_solver::*}; }
/// use dealvet::{Dealer, Game, Settings, Vetting};
///
/// let settings = Settings::new(Game::named("bakers")?);
/// let manifest = Vetting::seeds(&settings, Dealer::Microsoft, &"1-".parse()?)
///     .want(10)
///     .threads(2)
///     .run()?;
/// assert_eq!(manifest.winnable().collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 11]);
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is vetted until it is run"]
pub struct Vetting {
    settings: Settings,
    /// As they were asked for, and not yet checked.
    deals: Deals,
    goal: Goal,
    machine: Machine,
}

#[derive(Debug, thiserror::Error)]
enum RequestError {
    #[error("the range {0} has no end; give it one")]
    Endless(Seeds),
    #[error("there are no layouts to vet")]
    NoLayouts,
    #[error("two layouts have the number {0}; give each its own")]
    RepeatedNumber(u64),
    #[error("no deals are wanted; ask for one or more")]
    NoneWanted,
}

impl InputError for RequestError {}

/// How far a [`Vetting`] has got.
///
/// ```
/// # mod dealvet { pub use {dealvet_jobs::library::*, dealvet_rules::*, dealvet_solver::*}; }
/// use std::ops::ControlFlow;
///
/// use dealvet::{Dealer, Game, Progress, Settings, Vetting};
///
/// let mut last = None;
/// let settings = Settings::new(Game::freecell());
/// Vetting::seeds(&settings, Dealer::Pcg, &"1-20".parse()?).run_with(|progress: Progress| {
///     last = Some((progress.vetted, progress.total));
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(last, Some((20, Some(20))));
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many deals have a verdict.
    pub vetted: u64,
    /// How many there are in all, if they can be counted.
    pub total: Option<u64>,
    /// How many count toward [`Vetting::want`]: the winnable ones, or the smallest tier's.
    pub found: u64,
    /// How many winnable deals were too dear to grade, since the run began or was resumed.
    pub ungraded: u64,
    #[doc(hidden)]
    /// How many deals wait for more memory. Only a run that can be resumed sets any aside.
    pub set_aside: u64,
}

impl Vetting {
    /// Vets what `dealer` deals from `seeds`, which need an end unless there is a [`Self::want`].
    pub fn seeds(settings: &Settings, dealer: Dealer, seeds: &Seeds) -> Self {
        Self::new(settings, Deals::Seeds(dealer, seeds.clone()))
    }

    /// Vets your own layouts, in order. The manifest lists each by the number that it comes with,
    /// such as the seed of your shuffle.
    ///
    /// ```
    /// # mod dealvet { pub use {dealvet_jobs::library::*, dealvet_rules::*, dealvet_solver::*}; }
    /// use dealvet::{Dealer, Game, Settings, Vetting};
    ///
    /// let game = Game::freecell();
    /// let layouts = [(70, Dealer::Microsoft.deal(&game, 1)?), (7, Dealer::Pcg.deal(&game, 1)?)];
    /// let manifest = Vetting::layouts(&Settings::new(game), layouts).run()?;
    /// assert_eq!(manifest.winnable().collect::<Vec<_>>(), [70, 7]);
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn layouts(settings: &Settings, layouts: impl IntoIterator<Item = (u64, Layout)>) -> Self {
        Self::new(settings, Deals::Layouts(layouts.into_iter().collect()))
    }

    fn new(settings: &Settings, deals: Deals) -> Self {
        let (goal, machine) = Default::default();
        Self { settings: settings.clone(), deals, goal, machine }
    }

    /// Uses at most this many threads, in place of one for each core. No result changes.
    pub fn threads(mut self, threads: usize) -> Self {
        self.machine.jobs = threads.max(1);
        self
    }

    /// Uses at most this many bytes, in place of 5 GB. No result changes, but a run ends in an
    /// error if a search outgrows them, or what the process is limited to.
    pub fn memory(mut self, bytes: u64) -> Self {
        self.machine.memory = bytes;
        self
    }

    /// Gives each winnable deal a [`Tier`](dealvet_solver::Tier). This turns on [`Settings::prove`].
    pub fn graded(mut self) -> Self {
        self.goal.grade = true;
        self
    }

    /// Stops at this many winnable deals, or this many of each tier if they are graded.
    pub fn want(mut self, deals: u64) -> Self {
        self.goal.want = Some(deals);
        self
    }

    /// Vets the deals.
    pub fn run(self) -> Result<Manifest, Error> {
        self.run_with(|_| ControlFlow::Continue(()))
    }

    /// Vets the deals, and calls `report` on this thread: at the start, several times a second,
    /// and at the end. If it breaks, the searches stop and the run is [`Error::Interrupted`].
    ///
    /// ```
    /// # mod dealvet { pub use {dealvet_jobs::library::*, dealvet_rules::*, dealvet_solver::*}; }
    /// use std::ops::ControlFlow::{Break, Continue};
    ///
    /// use dealvet::{Dealer, Error, Game, Settings, Vetting};
    ///
    /// let settings = Settings::new(Game::freecell());
    /// let ended = Vetting::seeds(&settings, Dealer::Pcg, &"1-1000000000".parse()?)
    ///     .run_with(|progress| if progress.vetted < 10 { Continue(()) } else { Break(()) });
    /// assert!(matches!(ended, Err(Error::Interrupted)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn run_with(
        self,
        report: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Manifest, Error> {
        let deals = checked(self.deals, &self.settings, self.goal.want)?;
        let (plan, mut watcher) = (Plan::new(self.settings, deals, self.goal)?, Reporter(report));
        let (manifest, _) = plan.carry_out(
            plan.pool(self.machine)?,
            Tally::default(),
            Ahead::default(),
            &mut watcher,
        )?;
        watcher.tick(plan.progress(&manifest.tally))?;
        Ok(manifest)
    }
}

fn checked(deals: Deals, settings: &Settings, want: Option<u64>) -> Result<Deals> {
    let fault = match deals {
        _ if want == Some(0) => RequestError::NoneWanted,
        Deals::Seeds(_, seeds) if seeds.is_endless() && want.is_none() => {
            RequestError::Endless(seeds)
        }
        Deals::Seeds(dealer, seeds) => return Deals::seeds(dealer, &settings.game, seeds),
        Deals::Layouts(layouts) if layouts.is_empty() => RequestError::NoLayouts,
        Deals::Layouts(ref layouts) => {
            match layouts.iter().map(|pair| pair.0).duplicates().next() {
                Some(number) => RequestError::RepeatedNumber(number),
                None => return Ok(deals),
            }
        }
        other => return Ok(other),
    };
    Err(fault.into())
}

struct Reporter<F>(F);

impl<F: FnMut(Progress) -> ControlFlow<()>> Watcher for Reporter<F> {
    fn tick(&mut self, progress: Progress) -> Result<()> {
        self.0(progress).continue_value().ok_or(Error::Interrupted)
    }
}
