//! The main job: from deals to a manifest.

#[cfg(feature = "cli")]
pub(crate) mod checkpoint;
#[cfg(feature = "cli")]
pub(crate) mod results;

use std::ops::{ControlFlow, Range};

use serde_json::{Value, json};

use crate::failure::{Failure, Result, refuse};
use crate::io::seeds::Seeds;
use crate::manifest::{Grading, Manifest, Recipe, Scope};
use crate::pool::deals::{Deal, Deals, Register, Shard, Ticket};
use crate::pool::tally::{Entry, Tally};
use crate::pool::{Machine, Pool, Vetter};
use dealvet_rules::Dealer;
use dealvet_solver::Cuts;
use dealvet_solver::{Label, Settings};

/// Deals and solves `seeds` on all cores.
///
/// The [crate's front page](crate) has an example.
pub fn vet(settings: &Settings, dealer: Dealer, seeds: &Seeds) -> Result<Manifest, crate::Error> {
    if seeds.is_endless() {
        refuse!("the range {seeds} has no end; give it one");
    }
    let deals = Deals::seeds(dealer, &settings.game, seeds.clone())?;
    let run = Run::new(settings.clone(), deals, Options::default())?;
    let pool = Pool::new(Machine::default(), settings.memory())?;
    Ok(run.go(pool, Tally::default(), |_, _| Ok(()))?.0)
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Options {
    pub want: Option<u64>,
    pub shard: Option<Shard>,
    pub cuts: Option<Cuts>,
    pub exceptions_only: bool,
    pub details: bool,
}

/// A deal that has just been counted, with its details line if those were asked for.
pub(crate) type Counted<'a> = Option<(&'a Entry, &'a [u8])>;

pub(crate) struct Run {
    settings: Settings,
    deals: Deals,
    options: Options,
    /// Which of the deals are this run's, and what names them all. A pipe's are not known.
    places: Range<u128>,
    whole: Option<String>,
}

impl Run {
    pub fn new(settings: Settings, deals: Deals, options: Options) -> Result<Self> {
        let (count, whole) = deals.survey()?.unzip();
        let places = match (options.shard, count) {
            (Some(_), None) => refuse!(
                "--shard has to count the boards first, which a pipe does not allow; \
                 save them to a file"
            ),
            (Some(shard), Some(count)) => shard.places(count),
            (None, count) => 0..count.unwrap_or(u128::MAX),
        };
        Ok(Self { settings, deals, options, places, whole })
    }

    /// How many deals there are to vet, if that is known.
    pub fn size(&self) -> Option<u64> {
        (self.places.end - self.places.start).try_into().ok()
    }

    /// How much of `--want` is met. With tiers, that is the smallest of them.
    pub fn found(&self, tally: &Tally) -> u64 {
        match self.options.cuts {
            Some(_) => tally.tiers.iter().map(|tier| tier.len()).min().unwrap_or(0),
            None => tally.list(Label::Winnable).len(),
        }
    }

    fn recipe(&self) -> Recipe {
        let Options { want, cuts, exceptions_only, .. } = self.options;
        Recipe {
            game: self.settings.game.clone(),
            dealer: if let Deals::Seeds(dealer, _) = self.deals { Some(dealer) } else { None },
            search: Recipe::search_of(&self.settings),
            grading: cuts.map(|most_cells| Grading { most_cells, first: want }),
            exceptions_only,
        }
    }

    /// All that must be the same for one run to go on from another.
    pub fn identity(&self) -> Value {
        let mut identity = json!(self.recipe());
        identity[if matches!(self.deals, Deals::Seeds(..)) { "seeds" } else { "boards" }] =
            json!(self.whole);
        identity["shard"] = json!(self.options.shard);
        identity["want"] = json!(self.options.want);
        identity["details"] = json!(self.options.details);
        identity
    }

    /// Vets the deals that `tally` does not have yet. `watch` sees each, and `None` now and then.
    pub fn go(
        &self,
        pool: Pool,
        mut tally: Tally,
        mut watch: impl FnMut(&Tally, Counted) -> Result<()>,
    ) -> Result<(Manifest, Register)> {
        let (Options { want, cuts, details, .. }, game) = (self.options, &self.settings.game);
        let next = self.places.start + u128::from(tally.deals());
        let mut register = self.register_boards_before(next)?;
        let is_done = |tally: &Tally| want.is_some_and(|want| self.found(tally) >= want);
        let tickets =
            self.deals.tickets(next..if is_done(&tally) { next } else { self.places.end })?;
        // Only details hold solutions.
        let mut settings = self.settings.clone();
        settings.short &= details;
        let worker = |room: &_| {
            let mut vetter = Vetter::new(&settings, cuts, room);
            move |ticket: Ticket| {
                let Deal { id, layout, mark } = ticket.open(game)?;
                let (vetted, mut line) = (vetter.vet(id, &layout)?, Vec::new());
                if details {
                    line.reserve(768);
                    serde_json::to_writer(&mut line, &vetted.details())
                        .map_err(|error| Failure::Bug(error.to_string()))?;
                    line.push(b'\n');
                }
                Ok((Entry::from(vetted), mark, line))
            }
        };
        pool.run(tickets, worker, |result| {
            let Some((mut entry, mark, line)) = result else {
                return watch(&tally, None).map(ControlFlow::Continue);
            };
            register.add(&entry.id, mark)?;
            entry.tier.take_if(|tier| want == Some(tally.tier(*tier).len()));
            tally.add(&entry);
            watch(&tally, Some((&entry, &line)))?;
            Ok(if is_done(&tally) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        let scope = match &self.deals {
            Deals::Seeds(_, seeds) => Scope::Seeds(
                seeds.slice(self.places.start..self.places.start + u128::from(tally.deals())),
            ),
            Deals::Boards(_) if tally.deals() == 0 && self.options.shard.is_none() => {
                refuse!("there are no boards in the input; write one JSON object a line")
            }
            Deals::Boards(_) => Scope::Boards(register.digest),
        };
        let part = self.options.shard.zip(self.whole.clone());
        Ok((Manifest { recipe: self.recipe(), scope, part, tally }, register))
    }

    /// A repeated id must be caught even if its twin is in an earlier shard or before a resume.
    fn register_boards_before(&self, place: u128) -> Result<Register> {
        let mut register = Register::default();
        if place > 0 && matches!(self.deals, Deals::Boards(_)) {
            for (ticket, count) in self.deals.tickets(0..place)?.zip(1..) {
                let deal = ticket?.open(&self.settings.game)?;
                register.add(&deal.id, deal.mark)?;
                if count == self.places.start {
                    register.digest = 0;
                }
            }
        }
        Ok(register)
    }
}
