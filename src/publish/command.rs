//! The command that makes a manifest again.

use serde_json::json;

use dealvet_jobs::formats::manifest::{Manifest, Scope};
use dealvet_jobs::ids::Seeds;
use dealvet_rules::game::{Rule, Values};
use dealvet_rules::{Dealer, Game};
use dealvet_solver::Settings;
use dealvet_solver::Strategy;
use dealvet_solver::TierCuts;

/// The most text that seeds are spelt out in. Windows' shell takes no more than 8191 characters.
const LONGEST_SEEDS: usize = 7_500;

/// A manifest holds no paths, so a user's own files get names in capitals. None of its own
/// text goes into the command, which is therefore safe to paste into a shell.
pub(crate) fn command_for(manifest: &Manifest) -> String {
    let (recipe, game) = (&manifest.recipe, manifest.game());
    let (search, mut words) = (&recipe.search, vec!["dealvet vet".to_owned()]);
    let mut add = |is_needed: bool, flag: String| words.extend(is_needed.then_some(flag));

    let mut remark = String::new();
    let is_own = matches!(recipe.dealer, Some(Dealer::Own(_)));
    let game_flags = game_flags(game).filter(|_| !is_own);
    game_flags
        .unwrap_or(vec!["--game GAME.json".to_owned()])
        .into_iter()
        .for_each(|flag| add(true, flag));
    let (source, seeds) = match (recipe.dealer, &manifest.scope) {
        (Some(dealer), Scope::Seeds(seeds)) => {
            let whole = manifest.part.as_ref().and_then(|(_, whole)| Seeds::from_list(whole).ok());
            (format!("--dealer {dealer}"), Some(whole.unwrap_or_else(|| seeds.clone())))
        }
        _ => {
            let is_chosen = manifest.is_by_id && manifest.part.is_none();
            let source =
                if recipe.by_command { "--deal-with COMMAND" } else { "--boards BOARDS.jsonl" };
            (source.to_owned(), manifest.vetted_seeds().filter(|_| is_chosen))
        }
    };
    add(!is_own, source);
    if let Some(seeds) = seeds {
        let flag = seeds_flag(&seeds).unwrap_or_else(|| {
            remark = format!(" # SEEDS.txt: your list of these {} seeds", seeds.count());
            "--seeds-from SEEDS.txt".to_owned()
        });
        add(true, flag);
    } else {
        // A command's seeds are then text, or a shard's.
        add(recipe.by_command, "--seeds-from SEEDS.txt".to_owned());
    }
    if let Some((shard, _)) = manifest.part {
        add(true, format!("--shard {}/{}", shard.index, shard.of));
    }

    let named = search["strategy"]
        .as_str()
        .and_then(|name| Some((name, Strategy::named(name, game).ok()?)));
    let is_ours = search["revision"] == dealvet_solver::revision(game);
    let strategy = named.and_then(|(name, strategy)| {
        let is_used = |beam: &Option<u64>| {
            !is_ours || json!(strategy.with_beam(*beam).ladder()) == search["stages"]
        };
        Some((name, [None, search["stages"][0]["beam"].as_u64()].into_iter().find(is_used)?))
    });
    let (name, beam) = strategy.unwrap_or(("STRATEGY.json", None));
    add(name != "tuned", format!("--strategy {name}"));
    add(beam.is_some(), format!("--beam {}", beam.unwrap_or(0)));
    let budget = search["budget"].as_u64().unwrap_or(Settings::BUDGET);
    add(budget != Settings::BUDGET, format!("--budget {budget}"));
    for (flag, default) in [("prove", Settings::PROVE_BUDGET), ("short", Settings::SHORT_BUDGET)] {
        let Some(budget) = search[format!("{flag}_budget")].as_u64() else { continue };
        add(recipe.grading.is_none(), format!("--{flag}"));
        let grading = search["grade_budget"].as_u64().filter(|_| flag == "prove");
        let is_given = budget != default || grading.is_some_and(|it| it != Settings::GRADE_BUDGET);
        add(is_given, format!("--{flag}-budget {budget}"));
    }
    if let Some(grading) = recipe.grading {
        let cuts = grading.cuts;
        add(true, "--grade".to_owned());
        add(cuts != TierCuts::measured_for(game), format!("--tiers {cuts}"));
    }
    if let Some(want) = manifest.want() {
        add(true, format!("--want {want}"));
    }
    add(recipe.exceptions_only, "--exceptions-only".to_owned());
    words.join(" ") + &remark
}

/// None if they are too many to spell out.
fn seeds_flag(seeds: &Seeds) -> Option<String> {
    let text = Some(seeds.to_string()).filter(|text| text.len() <= LONGEST_SEEDS)?;
    // Without its space, `1, 500` would be refused as perhaps meaning 1500.
    Some(match text.parse::<Seeds>() {
        Ok(_) => format!("--seeds {text}"),
        Err(_) => format!("--seeds \"{}\"", text.replace(',', ", ")),
    })
}

/// None if it takes a game file.
fn game_flags(game: &Game) -> Option<Vec<String>> {
    let preset = game.preset().map(|(name, preset)| (name, game.changes_from(&preset), preset));
    let is_reached = |(_, changes, preset): &(_, _, Game)| {
        preset.with_rules(*changes).is_ok_and(|changed| changed == *game)
    };
    let (name, changes, _) = preset.filter(is_reached)?;
    let flag = |(rule, value): (&Rule, String)| match (&rule.values, &*value) {
        (Values::Switch, _) => format!("--{}", rule.word),
        (_, "kings-only") => format!("--{} king", rule.word),
        _ => format!("--{} {value}", rule.word),
    };
    let named = (name != "freecell").then(|| format!("--game {name}"));
    Some(named.into_iter().chain(changes.spelt().into_iter().map(flag)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use dealvet_jobs::formats::manifest::Recipe;
    use dealvet_jobs::formats::tally::Tally;

    fn manifest(dealer: Option<Dealer>, scope: Scope) -> Manifest {
        let (game, search) =
            (Game::freecell(), Recipe::search_of(&Settings::new(Game::freecell())));
        let recipe = Recipe {
            game,
            dealer,
            search,
            grading: None,
            exceptions_only: false,
            by_command: false,
        };
        Manifest::new(recipe, scope, None, Tally::default())
    }

    #[test]
    fn seeds_are_spelt_out_or_their_file_is_explained() {
        let command = |seeds| command_for(&manifest(Some(Dealer::Pcg), Scope::Seeds(seeds)));
        let odd = |count| (0..count).map(|half| half * 2 + 1).collect::<Seeds>();
        assert!(command(odd(12)).ends_with("pcg --seeds 1,3,5,7,9,11,13,15,17,19,21,23"));
        assert!(command(Seeds::from_iter([1, 500])).ends_with("--seeds \"1, 500\""));
        assert!(
            command(odd(5000)).ends_with("SEEDS.txt # SEEDS.txt: your list of these 5000 seeds")
        );
    }

    #[test]
    fn boards_stop_where_they_did_and_no_text_reaches_the_shell() {
        let mut manifest = manifest(None, Scope::Boards(0)).stopped_at_want(Some(3));
        assert_eq!(command_for(&manifest), "dealvet vet --boards BOARDS.jsonl --want 3");
        manifest.recipe.search["strategy"] = json!("$(id)");
        assert!(command_for(&manifest).ends_with("--strategy STRATEGY.json --want 3"));
    }
}
