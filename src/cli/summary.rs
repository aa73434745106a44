//! What `vet` and `merge` tell people at the end.

use itertools::Itertools;

use super::terminal::game_name;
use crate::jobs::vet::outputs::Outputs;
use crate::manifest::timing::Timing;
use crate::manifest::{Manifest, Scope};
use crate::publish::report::{counted, duration, percent};
use dealvet_solver::Label;
use dealvet_solver::Tier;

pub(super) fn of_run(manifest: &Manifest, timing: Option<&Timing>, outputs: &Outputs) -> String {
    let (stats, tally, search) = (manifest.stats(), &manifest.tally, &manifest.recipe.search);
    let deals = match (manifest.dealer(), &manifest.scope) {
        (Some(dealer), Scope::Seeds(seeds)) => format!("{dealer} seeds {}", seeds.brief()),
        _ => counted(stats.deals, "board"),
    };
    let shard = manifest
        .part
        .as_ref()
        .map_or(String::new(), |(shard, _)| format!(" (shard {}/{})", shard.index, shard.of));
    let strategy = search["strategy"].as_str().unwrap_or_default().escape_debug();
    let mut lines =
        vec![format!("{}, {deals}{shard}, strategy {strategy}", game_name(manifest.game()))];
    let mut add = |name: &str, figures: String| lines.push(format!("  {name:<11} {figures}"));

    add(
        "Proved",
        format!(
            "{} of {} winnable ({})",
            stats.proved,
            stats.deals,
            percent(stats.proved, stats.deals)
        ),
    );
    let listed = |label| match tally.list(label) {
        few if (1..=8).contains(&few.len()) => format!("{}: {}", few.len(), few.iter().join(", ")),
        many => many.len().to_string(),
    };
    let has_proved = !search["prove_budget"].is_null();
    if has_proved {
        add("Unwinnable", listed(Label::Unwinnable));
    }
    add(
        "Unproved",
        format!(
            "{} (no solution found within the limits; it does not mean unwinnable)",
            listed(Label::Unproved)
        ),
    );
    if stats.unproved > 0 {
        add(
            "",
            if has_proved {
                "A larger --prove-budget may settle more."
            } else {
                "Add --prove to settle them."
            }
            .to_owned(),
        );
    }
    if manifest.recipe.grading.is_some() {
        add("Tiers", Tier::ALL.map(|tier| format!("{} {tier}", tally.tier(tier).len())).join(", "));
    }
    let [median, p90, p99, max] = [50, 90, 99, 100].map(|rank| tally.histogram.percentile(rank));
    add(
        "Positions",
        format!(
            "median {median}, mean {:.1}, p90 {p90}, p99 {p99}, max {max}",
            tally.histogram.mean()
        ),
    );
    if let Some(timing) = timing {
        let threads = counted(timing.jobs as u64, "thread");
        add(
            "Wall time",
            format!(
                "{} on {threads}, {:.0} deals a second",
                duration(timing.wall_seconds),
                timing.deals_per_second
            ),
        );
    }
    let written = outputs.all().filter(|&target| {
        timing.is_some() || !outputs.stats.as_ref().is_some_and(|stats| std::ptr::eq(stats, target))
    });
    lines.push(format!("Wrote {}", written.format(", ")));
    lines.join("\n")
}
