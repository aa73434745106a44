//! One HTML page with a table to play deals on: a manifest's, with its report, or a calendar's.
//! The page's own sources are in `web/src/`.

mod deals;
mod engine;
mod html;
mod report;

use dealvet_rules::{Dealer, Game, Id, Layout};
use dealvet_solver::{Label, Tier};
use itertools::Itertools;
use serde::Serialize;

pub(crate) use deals::NotWinnable;
pub(crate) use engine::{Engine, NotTheEngine};

use deals::PageDeal;
use dealvet_jobs::formats::calendar::Calendar;
use dealvet_jobs::formats::manifest::Manifest;
use dealvet_jobs::formats::manifest::timing::Timing;
use dealvet_jobs::run::deals::BoardSource;
use dealvet_rules::error::Result;
use report::PageReport;

/// All that a page embeds. `web/src/main.js` reads it.
#[derive(Serialize)]
pub(crate) struct Page {
    title: String,
    game: Game,
    dealer: Option<Dealer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    report: Option<PageReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    days: Option<Vec<PageDay>>,
    deals: Vec<PageDeal>,
    wasm: Option<Engine>,
    /// How many of the first deals get a stored solution.
    #[serde(skip)]
    to_solve: usize,
    /// The budget of the run's own complete search, which may have won a deal that ours does not.
    #[serde(skip)]
    prove_budget: Option<u64>,
}

#[derive(Serialize)]
struct PageDay {
    date: String,
    id: String,
    tier: Option<Tier>,
}

impl Page {
    /// Embeds `most` deals. An engine deals the other seeds, but boards have to be embedded too.
    pub fn of_manifest(
        manifest: &Manifest,
        boards: Option<&BoardSource>,
        timing: Option<&Timing>,
        most: usize,
        engine: Option<Engine>,
    ) -> Result<Self> {
        let needs_every_board = engine.is_some() && manifest.dealer().is_none();
        let ids = winnable_in_turn(manifest, if needs_every_board { usize::MAX } else { most });
        let layouts = manifest.layouts(boards, &ids)?;
        Ok(Self {
            title: title_of(manifest.game()),
            game: manifest.game().clone(),
            dealer: manifest.dealer(),
            report: Some(PageReport::new(manifest, timing, engine.is_some())),
            days: None,
            to_solve: most.min(ids.len()),
            deals: ids.into_iter().zip(layouts).map(PageDeal::new).collect(),
            wasm: engine,
            prove_budget: manifest.recipe.search["prove_budget"].as_u64(),
        })
    }

    /// Embeds every day, and the solutions of the first `most`.
    pub fn of_calendar(calendar: &Calendar, most: usize, engine: Option<Engine>) -> Result<Self> {
        let days = calendar.days().iter();
        let dealt: Vec<(Id, Layout)> = days
            .clone()
            .map(|day| calendar.layout(day).map(|layout| (day.seed.clone(), layout)))
            .try_collect()?;
        let days = days.map(|day| PageDay {
            date: day.date.to_string(),
            id: day.seed.to_string(),
            tier: day.tier,
        });
        Ok(Self {
            title: title_of(calendar.game()),
            game: calendar.game().clone(),
            dealer: calendar.dealer(),
            report: None,
            days: Some(days.collect()),
            to_solve: most.min(dealt.len()),
            deals: dealt.into_iter().map(PageDeal::new).collect(),
            wasm: engine,
            prove_budget: None,
        })
    }

    /// How many deals a player can open.
    pub fn playable(&self) -> u64 {
        match (&self.report, &self.wasm) {
            (Some(report), Some(_)) => report.stats.proved,
            _ => self.deals.len() as u64,
        }
    }
}

/// A built-in game's name is enough only with its own number of cells.
fn title_of(game: &Game) -> String {
    let is_changed = game.preset().is_some_and(|(_, preset)| preset.title() != game.title());
    if is_changed { game.title() } else { game.true_name() }
}

/// The first `most` winnable deals. The tiers of a graded list take turns.
fn winnable_in_turn(manifest: &Manifest, most: usize) -> Vec<Id> {
    let tiers = manifest.tally.tiers.iter().map(|tier| tier.iter().take(most).enumerate());
    let in_turn = tiers.kmerge_by(|a, b| a.0 < b.0).map(|(_, id)| id);
    in_turn.chain(manifest.tally.list(Label::Winnable).iter()).unique().take(most).collect()
}
