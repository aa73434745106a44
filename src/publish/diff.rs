//! A diff in words, for a terminal or a pull request, and as JSON.

use dealvet_rules::{Dealer, Game, Id};
use dealvet_solver::{Tier, TierCuts};
use itertools::Itertools;
use jiff::civil::Date;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::report::counted;
use super::report::table::markdown_text;
use dealvet_jobs::diff::{ChangedDate, DateChanges, Diff, SettingChange, TierMove};
use dealvet_jobs::ids::IdList;

/// A comment on a pull request has a size limit, so a list in words stops after this many items.
const MOST_SHOWN: usize = 50;

pub(crate) fn text(diff: &Diff) -> String {
    let lines = changes(diff).into_iter().chain([conclusion(diff).to_owned()]);
    lines.map(|line| line.replace(char::is_control, " ")).join("\n")
}

pub(crate) fn markdown(diff: &Diff) -> String {
    let items = changes(diff).iter().map(|line| format!("\n- {}", markdown_text(line))).join("");
    format!("**{}**\n{items}", conclusion(diff)).trim_end().to_owned()
}

fn conclusion(diff: &Diff) -> &'static str {
    match diff.only_adds() {
        true if changes(diff).is_empty() => "OK: no change to the deals.",
        true if diff.dates.is_some() => "OK: every published date keeps its deal.",
        true => "OK: no winnable seed is lost or moved.",
        false => "Failed: what was published does not stay as it was.",
    }
}

/// A line for each kind of change, the gravest first.
fn changes(diff: &Diff) -> Vec<String> {
    let mut lines = diff.settings.iter().map(setting).collect_vec();
    if let Some(DateChanges { changed, faults, .. }) = &diff.dates {
        lines.extend(shortened(changed.iter().map(changed_date)));
        lines.extend(shortened(
            faults.iter().map(|fault| format!("The new calendar has a fault: {fault}")),
        ));
    }
    for (label, seeds) in &diff.lost_verdicts {
        lines.extend(listed("Lost", seeds, &format!(", now {label}")));
    }
    lines.extend(listed("Lost", &diff.dropped(), ", no longer listed"));
    for TierMove { from, to, seeds } in &diff.moved {
        let to = to.map_or("no tier".to_owned(), |tier| tier.to_string());
        lines.extend(listed("Moved", seeds, &format!(" from {from} to {to}")));
    }
    if let Some(DateChanges { added, .. }) = diff.dates.as_ref().filter(|it| !it.added.is_empty()) {
        lines.push(format!("Added {}: {}", counted(added.len() as u64, "day"), date_spans(added)));
    }
    lines.extend(listed("Gained", &diff.gained, ""));
    lines
}

fn setting(change: &SettingChange) -> String {
    let dealer = |dealer: Option<Dealer>| dealer.map_or("your boards".into(), |it| it.to_string());
    let cuts = |cuts: Option<TierCuts>| cuts.map_or("none".into(), |cuts| cuts.to_string());
    let changed =
        |what: &str, [old, new]: [String; 2]| format!("The {what} changed from {old} to {new}");

    match change {
        SettingChange::Game(games) => {
            format!(
                "{} (in {})",
                changed("game", games.each_ref().map(Game::title)),
                changed_rules(games)
            )
        }
        SettingChange::GameName(names) => changed("game's name", names.clone()),
        SettingChange::Dealer(dealers) => changed("dealer", dealers.map(dealer)),
        SettingChange::TierCuts(both) => changed("cuts between tiers", both.map(cuts)),
        SettingChange::Cards(ids) => {
            listed("The boards changed under", ids, "").unwrap_or_default()
        }
        SettingChange::Boards => "The boards changed, and a manifest has no checksums to show \
            that each id keeps its cards; vet its boards again, with every id listed"
            .to_owned(),
    }
}

/// The keys of a game file in which the two differ.
fn changed_rules(games: &[Game; 2]) -> String {
    let [old, new] = games.each_ref().map(|game| json!(game));
    let keys = [&old, &new].into_iter().filter_map(Value::as_object).flat_map(|rules| rules.keys());
    keys.unique().filter(|&key| key != "name" && old[key] != new[key]).join(", ")
}

fn changed_date(ChangedDate { date, from, to }: &ChangedDate) -> String {
    let now = match to {
        None => "is gone".to_owned(),
        Some(to) if to == from => "its cards have changed".to_owned(),
        Some(to) => format!("now has {}", to.describe()),
    };
    format!("The date {date} had {}, and {now}", from.describe())
}

/// "Lost 3 seeds, now unproved: 7, 9, 10", unless there are none.
fn listed(verb: &str, ids: &IdList, how: &str) -> Option<String> {
    let ranges = ids.ranges().map(|(first, last)| match last - first {
        0 => first.to_string(),
        1 => format!("{first}, {last}"),
        _ => format!("{first}-{last}"),
    });
    let mut items = shortened(ranges.chain(ids.names().map(|name| format!("{name:?}"))));
    (!ids.is_empty())
        .then(|| format!("{verb} {}{how}: {}", counted(ids.len(), "seed"), items.join(", ")))
}

fn date_spans(dates: &[Date]) -> String {
    let spans = dates.iter().map(|&date| (date, date)).coalesce(|before, after| {
        let touch = before.1.tomorrow().is_ok_and(|next| next == after.0);
        if touch { Ok((before.0, after.1)) } else { Err((before, after)) }
    });
    let span = |(first, last): (Date, Date)| [first, last].iter().dedup().join(" to ");
    shortened(spans.map(span)).join(", ")
}

fn shortened(items: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let cut = |(index, item)| if index < MOST_SHOWN { item } else { "and more".to_owned() };
    items.take(MOST_SHOWN + 1).enumerate().map(cut)
}

/// Every list whole. It is written as it is walked, since a range may hold millions of seeds.
pub(crate) fn json(diff: &Diff) -> impl Serialize {
    let dates = diff.dates.as_ref().map(|DateChanges { added, changed, faults }| {
        let changed =
            changed.iter().map(|it| json!({ "date": it.date, "from": it.from, "to": it.to }));
        json!({ "added": added, "changed": changed.collect_vec(), "faults": faults })
    });
    JsonDiff {
        ok: diff.only_adds(),
        changes: diff.settings.iter().map(setting).collect(),
        gained: &diff.gained,
        lost: &diff.lost,
        moved: &diff.moved,
        dates,
    }
}

#[derive(Serialize)]
struct JsonDiff<'a> {
    ok: bool,
    changes: Vec<String>,
    gained: &'a IdList,
    lost: &'a IdList,
    #[serde(serialize_with = "each_moved_seed")]
    moved: &'a [TierMove],
    #[serde(skip_serializing_if = "Option::is_none")]
    dates: Option<Value>,
}

fn each_moved_seed<S: Serializer>(moves: &[TierMove], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct MovedSeed {
        seed: Id,
        from: Tier,
        to: Option<Tier>,
    }
    serializer.collect_seq(moves.iter().flat_map(|&TierMove { from, to, ref seeds }| {
        seeds.iter().map(move |seed| MovedSeed { seed, from, to })
    }))
}
