//! One HTML page with a run's report and a table to play its deals on. Its sources are in `web/`.

use std::ops::ControlFlow::Continue;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Map, Value, json};

use crate::failure::{Result, refuse};
use crate::manifest::Manifest;
use crate::manifest::timing::Timing;
use crate::pool::ids::IdList;
use crate::pool::memory::Room;
use crate::pool::{Machine, Pool};
use crate::publish::report::{escape_markup, script_json};
use dealvet_rules::Id;
use dealvet_rules::Solution;
use dealvet_rules::{Game, Layout, Suit, write_moves};
use dealvet_solver::Tier;
use dealvet_solver::{Label, Settings, Solver, Verdict};

/// A list with more runs of seeds than this is cut short, so that the page stays small.
const MOST_RUNS: usize = 100_000;
const PROVE_BUDGET: u64 = 2_000_000;

macro_rules! modules {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("web/", $name)))),+] };
}

/// Each comes after those that it imports.
const MODULES: [(&str, &str); 9] = modules![
    "rules.js",
    "words.js",
    "dom.js",
    "session.js",
    "draw.js",
    "input.js",
    "lists.js",
    "report.js",
    "main.js"
];

/// The first `most` winnable deals. Of a graded list, as many from each tier.
pub(crate) fn playable(manifest: &Manifest, most: usize) -> Vec<Id> {
    let tiers = manifest.tally.tiers.iter().map(|tier| tier.iter().take(most).enumerate());
    let in_turn = tiers.kmerge_by(|a, b| a.0 < b.0).map(|(_, id)| id);
    in_turn.chain(manifest.tally.list(Label::Winnable).iter()).unique().take(most).collect()
}

/// Each deal with a short proof, found and replayed here so that the page offers no other.
pub(crate) fn solved(
    manifest: &Manifest,
    ids: &[Id],
    boards: Option<&Path>,
    machine: Machine,
    mut progress: impl FnMut(u64),
) -> Result<Vec<Value>> {
    let game = manifest.game();
    // The run's own strategy may have won a deal that ours does not.
    let prove_budget = manifest.recipe.search["prove_budget"].as_u64().unwrap_or(PROVE_BUDGET);
    let mut settings = Settings::new(game.clone());
    (settings.prove, settings.short) = (true, true);
    settings.prove_budget = prove_budget.min(Settings::PROVE_BUDGET);
    let worker = |room: &Arc<Room>| {
        let mut solver = Solver::sharing(settings.clone(), room.clone());
        move |(id, layout): (&Id, Layout)| match solver.solve(&layout)?.verdict {
            Verdict::Winnable(solution) => Ok(Some(embedded(game, id, &layout, &solution))),
            Verdict::Unproved => Ok(None),
            Verdict::Unwinnable => refuse!(
                "{} is listed as winnable, but is not; check the manifest with `dealvet verify`",
                id.describe()
            ),
        }
    };
    let (layouts, mut deals) = (manifest.layouts(boards, ids)?, Vec::new());
    let pool = Pool::new(machine, settings.memory())?;
    pool.run(ids.iter().zip(layouts).map(Ok), worker, |deal| {
        deals.extend(deal.flatten());
        progress(deals.len() as u64);
        Ok(Continue(()))
    })?;
    Ok(deals)
}

fn embedded(game: &Game, id: &Id, layout: &Layout, solution: &Solution) -> Value {
    let home = Suit::ALL.map(|suit| (suit.letter().into(), layout.foundation(suit).into()));
    let columns = layout.columns().collect_vec();
    json!({
        "id": id.to_string(),
        "table": { "columns": columns, "cells": layout.cells(), "home": Map::from_iter(home) },
        "proof": write_moves(&solution.with_runs(game, layout)),
    })
}

pub(crate) fn html(manifest: &Manifest, timing: Option<&Timing>, deals: &[Value]) -> String {
    let (tally, recipe) = (&manifest.tally, &manifest.recipe);
    let list = |name: String, ids: &IdList| {
        (name, json!({ "count": ids.len(), "runs": ids.runs().take(MOST_RUNS).collect_vec() }))
    };
    let verdicts = Label::ALL.map(|label| list(label.to_string(), tally.list(label)));
    let tiers = Tier::ALL.map(|tier| list(tier.to_string(), tally.tier(tier)));
    let is_long = |ids: &IdList| ids.runs().nth(MOST_RUNS).is_some();
    let run = json!({
        "game": recipe.game,
        "dealer": recipe.dealer,
        "command": manifest.command(),
        "grading": recipe.grading,
        "stats": manifest.stats(),
        "wall_seconds": timing.map(|timing| timing.wall_seconds),
        "histogram": tally.histogram,
        "lists": Map::from_iter(verdicts.into_iter().chain(tiers)),
        "is_cut_short": tally.verdicts.iter().chain(&tally.tiers).any(is_long),
        "deals": deals,
    });
    let mut script =
        MODULES.iter().map(|(name, source)| format!("// ---- {name}\n{}", without_imports(source)));
    let (title, style) =
        (escape_markup(manifest.game().name()), include_str!("web/style.css").to_owned());
    // In one pass, so that a user's text is never searched for the next gap.
    let fillings = [title, style, script_json(&run), script.join("\n")];
    include_str!("web/page.html")
        .split("@@")
        .interleave(fillings.iter().map(String::as_str))
        .collect()
}

/// One script can hold all the modules once their imports are gone: no two declare the same name.
fn without_imports(source: &str) -> String {
    let mut pieces = source.split("\nimport ");
    let first = pieces.next();
    first.into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once(';')?.1))).collect()
}
