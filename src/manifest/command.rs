//! The command that makes a manifest again.

use serde_json::json;

use super::{Manifest, Scope};
use crate::io::seeds::Seeds;
use dealvet_rules::{EmptyColumn, Game};
use dealvet_solver::Cuts;
use dealvet_solver::Settings;
use dealvet_solver::Strategy;

impl Manifest {
    /// A manifest holds no paths, so a user's own files get names in capitals.
    pub(crate) fn command(&self) -> String {
        let (recipe, game) = (&self.recipe, self.game());
        let (search, mut words) = (&recipe.search, vec!["dealvet vet".to_owned()]);
        let mut add = |is_needed: bool, flag: String| words.extend(is_needed.then_some(flag));

        game_flags(game).into_iter().for_each(|flag| add(true, flag));
        match (recipe.dealer, &self.scope) {
            (Some(dealer), Scope::Seeds(seeds)) => {
                let seeds = self
                    .part
                    .as_ref()
                    .and_then(|(_, whole)| Seeds::from_list(whole).ok())
                    .as_ref()
                    .unwrap_or(seeds)
                    .to_string();
                add(
                    true,
                    match seeds.matches(',').count() {
                        0 => format!("--dealer {dealer} --seeds {seeds}"),
                        1..10 => {
                            format!("--dealer {dealer} --seeds \"{}\"", seeds.replace(',', ", "))
                        }
                        _ => format!("--dealer {dealer} --seeds-from LIST"),
                    },
                );
            }
            _ => add(true, "--boards BOARDS.jsonl".to_owned()),
        }
        if let Some((shard, _)) = self.part {
            add(true, format!("--shard {}/{}", shard.index, shard.of));
        }

        let named = search["strategy"]
            .as_str()
            .and_then(|name| Some((name, Strategy::named(name, game).ok()?)));
        let is_ours = search["revision"] == dealvet_solver::REVISION;
        let strategy = named.and_then(|(name, strategy)| {
            let is_used = |beam: &Option<u64>| {
                !is_ours || json!(strategy.with_beam(*beam).stages()) == search["stages"]
            };
            Some((name, [None, search["stages"][0]["beam"].as_u64()].into_iter().find(is_used)?))
        });
        let (name, beam) = strategy.unwrap_or(("STRATEGY.json", None));
        add(name != "tuned", format!("--strategy {name}"));
        add(beam.is_some(), format!("--beam {}", beam.unwrap_or(0)));
        let budget = search["budget"].as_u64().unwrap_or(Settings::BUDGET);
        add(budget != Settings::BUDGET, format!("--budget {budget}"));
        for (flag, default) in
            [("prove", Settings::PROVE_BUDGET), ("short", Settings::SHORT_BUDGET)]
        {
            let Some(budget) = search[format!("{flag}_budget")].as_u64() else { continue };
            add(recipe.grading.is_none(), format!("--{flag}"));
            add(budget != default, format!("--{flag}-budget {budget}"));
        }
        if let Some(grading) = recipe.grading {
            let cuts = grading.most_cells;
            add(true, "--grade".to_owned());
            add(cuts != Cuts::measured_for(game), format!("--tiers {},{}", cuts.easy, cuts.medium));
            add(grading.first.is_some(), format!("--want {}", grading.first.unwrap_or(0)));
        }
        add(recipe.exceptions_only, "--exceptions-only".to_owned());
        words.join(" ")
    }
}

fn game_flags(game: &Game) -> Vec<String> {
    let preset = game.preset().map(|(name, preset)| (name, game.changes_from(&preset), preset));
    let is_reached = |(_, changes, preset): &(_, _, Game)| {
        preset.with_rules(*changes).is_ok_and(|changed| changed == *game)
    };
    let Some((name, changes, _)) = preset.filter(is_reached) else {
        return vec!["--game GAME.json".to_owned()];
    };
    let empty = |takes| match takes {
        EmptyColumn::KingsOnly => "--empty king".to_owned(),
        takes => format!("--empty {takes}"),
    };
    let flags = [
        (name != "freecell").then(|| format!("--game {name}")),
        changes.cells.map(|cells| format!("--cells {cells}")),
        changes.columns.map(|columns| format!("--columns {columns}")),
        changes.build.map(|build| format!("--build {build}")),
        changes.empty_column.map(empty),
        changes.runs.map(|runs| format!("--runs {runs}")),
        changes.take_back.map(|_| "--take-back".to_owned()),
        changes.autoplay.map(|autoplay| format!("--autoplay {autoplay}")),
    ];
    flags.into_iter().flatten().collect()
}
