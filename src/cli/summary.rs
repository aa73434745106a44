//! What `vet` and `merge` tell people.

use dealvet_solver::{Label, Tier};
use itertools::Itertools;

use super::args::Report;
use super::terminal::game_name;
use crate::publish::report::table::markdown_text;
use crate::publish::report::{counted, duration, percent};
use dealvet_jobs::formats::manifest::timing::Timing;
use dealvet_jobs::formats::manifest::{Manifest, RESUMED_FROM, Scope};
use dealvet_jobs::vet::outputs::Outputs;

pub(super) fn of_run(
    manifest: &Manifest,
    timing: Option<&Timing>,
    outputs: &Outputs,
    form: Report,
    ungraded: u64,
) -> String {
    let (title, rows) = (title(manifest), rows(manifest, timing, ungraded));
    let stats = outputs.stats.as_ref().filter(|_| timing.is_some());
    let written = [Some(&outputs.manifest), stats, outputs.details.as_ref()];
    let wrote = format!("Wrote {}", written.into_iter().flatten().format(", "));
    match (form, timing) {
        (Report::Json, Some(timing)) => timing.to_json().trim_end().to_owned(),
        (Report::Json, None) => format!("{:#}", serde_json::json!(manifest.stats())),
        (Report::Markdown, _) => {
            let row =
                |(name, text): &(&str, String)| format!("| {name} | {} |", markdown_text(text));
            let (title, wrote) = (markdown_text(&title), markdown_text(&wrote));
            let rows = rows.iter().map(row).format("\n");
            format!("### {title}\n\n| Figure | Result |\n|---|---|\n{rows}\n\n{wrote}")
        }
        (Report::Text, _) => {
            let rows = rows.iter().map(|(name, text)| format!("  {name:<11} {text}")).format("\n");
            format!("{title}\n{rows}\n{wrote}")
        }
    }
}

fn title(manifest: &Manifest) -> String {
    let deals = match (manifest.dealer(), &manifest.scope) {
        (Some(dealer), Scope::Seeds(seeds)) => format!("{dealer} seeds {}", seeds.brief()),
        _ if manifest.recipe.by_command => match manifest.vetted_seeds() {
            Some(seeds) => format!("your game's seeds {}", seeds.brief()),
            None => counted(manifest.stats().deals, "text seed"),
        },
        _ => counted(manifest.stats().deals, "board"),
    };
    let shard = match &manifest.part {
        Some((shard, _)) => format!(" (shard {}/{})", shard.index, shard.of),
        None => String::new(),
    };
    let strategy = manifest.recipe.search["strategy"].as_str().unwrap_or_default().escape_debug();
    format!("{}, {deals}{shard}, strategy {strategy}", game_name(manifest.game()))
}

fn rows(
    manifest: &Manifest,
    timing: Option<&Timing>,
    ungraded: u64,
) -> Vec<(&'static str, String)> {
    let (stats, tally, search) = (manifest.stats(), &manifest.tally, &manifest.recipe.search);
    let listed = |label| match tally.list(label) {
        few if (1..=8).contains(&few.len()) => format!("{}: {}", few.len(), few.iter().join(", ")),
        many => many.len().to_string(),
    };
    let share = percent(stats.proved, stats.deals);
    let mut rows =
        vec![("Proved", format!("{} of {} winnable ({share})", stats.proved, stats.deals))];

    let has_proved = !search["prove_budget"].is_null();
    rows.extend(has_proved.then(|| ("Unwinnable", listed(Label::Unwinnable))));
    let caveat = "no solution found within the limits; it does not mean unwinnable";
    rows.push(("Unproved", format!("{} ({caveat})", listed(Label::Unproved))));
    let advice = match has_proved {
        true if !manifest.game().doubts().is_empty() => {
            "Some may be won under only one reading of the rules, which no budget settles."
        }
        true => "A larger --prove-budget may settle more.",
        false => "Add --prove to settle them.",
    };
    rows.extend((stats.unproved > 0).then(|| ("", advice.to_owned())));

    let tiers = Tier::ALL.map(|tier| format!("{} {tier}", tally.tier(tier).len()));
    rows.extend(manifest.recipe.grading.map(|_| ("Tiers", tiers.join(", "))));
    // With `--want`, a manifest does not tell an open tier from one that was not needed.
    let graded: u64 = tally.tiers.iter().map(|tier| tier.len()).sum();
    let ungraded = if manifest.want().is_some() { ungraded } else { stats.proved - graded };
    if manifest.recipe.grading.is_some() && ungraded > 0 {
        rows.push(("", format!("{ungraded} left open; --prove-budget 50m settles most tiers.")));
    }

    let [median, p90, p99, max] = [50, 90, 99, 100].map(|rank| tally.histogram.percentile(rank));
    let mean = tally.histogram.mean();
    rows.push((
        "Positions",
        format!("median {median}, mean {mean:.1}, p90 {p90}, p99 {p99}, max {max}"),
    ));
    rows.extend(search.get(RESUMED_FROM).map(|older| {
        (
            "",
            format!(
                "These counts are mixed, from search revisions {older} and {}.",
                search["revision"]
            ),
        )
    }));

    rows.extend(timing.map(|timing| {
        let (time, threads) =
            (duration(timing.wall_seconds), counted(timing.jobs as u64, "thread"));
        ("Wall time", format!("{time} on {threads}, {:.0} deals a second", timing.deals_per_second))
    }));
    rows
}
