//! The rows that `compare`, `sweep` and `tune` print.

use dealvet_rules::Id;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::table::Table;
use super::{duration, inert, percent};
use dealvet_jobs::compare::Comparison;
use dealvet_jobs::compare::answer::Answer;
use dealvet_jobs::compare::pairing::{Pairing, Pairings, proved_only_by};
use dealvet_jobs::compare::roster::Roster;
use dealvet_jobs::compare::trial::Trial;

/// A trial in JSON. A CSV has only its figures.
#[derive(Serialize)]
pub(crate) struct TrialRow {
    #[serde(flatten)]
    figures: Map<String, Value>,
    #[serde(flatten, serialize_with = "as_map")]
    lists: Vec<(&'static str, Box<RawValue>)>,
}

fn as_map<S: Serializer>(lists: &[(&str, Box<RawValue>)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(lists.iter().map(|(key, list)| (key, list)))
}

/// With `pairings`, each row is set against the first too.
pub(crate) fn rows(comparison: &Comparison, pairings: Option<&Pairings>) -> Vec<TrialRow> {
    let row = |(index, trial): (usize, &Trial)| {
        let pairing = pairings.and_then(|all| all.against_first().nth(index.checked_sub(1)?));
        let mut parts = vec![figures(comparison, trial)];
        parts.extend(pairings.map(|_| paired_figures(pairing)));
        parts.push(json!({
            "share_of": comparison.share(trial).of,
            "unchecked": trial.count(Answer::Unchecked),
        }));
        TrialRow {
            figures: parts.iter().filter_map(Value::as_object).flat_map(Map::clone).collect(),
            lists: lists(&comparison.roster, trial, pairing),
        }
    };
    comparison.trials.iter().enumerate().map(row).collect()
}

fn figures(comparison: &Comparison, trial: &Trial) -> Value {
    let (deals, share) = (comparison.roster.len() as u64, comparison.share(trial));
    let refuted = comparison.settled.as_ref().map(|settled| settled.refuted);
    let unwinnable = refuted.unwrap_or_else(|| trial.count(Answer::Unwinnable));
    let ([low, high], counts) = (share.interval(), trial.counts());
    json!({
        "strategy": trial.name,
        "budget": trial.budget,
        "beam": trial.beam,
        "deals": deals,
        "proved": share.proved,
        "unwinnable": unwinnable,
        "unproved": deals - share.proved - unwinnable,
        "median_positions": counts.map(|counts| counts.median),
        "wilson_low": low,
        "wilson_high": high,
        "mean_positions": counts.map(|counts| counts.mean),
        "p99_positions": counts.map(|counts| counts.p99),
        "mean_length": trial.mean_length(),
        "wall_seconds": trial.seconds,
    })
}

/// The first row has no pairing, and its figures are null.
fn paired_figures(pairing: Option<&Pairing>) -> Value {
    let interval = pairing.and_then(|pairing| pairing.ratio_interval);
    json!({
        "only_this": pairing.map(|pairing| pairing.only_this),
        "only_first": pairing.map(|pairing| pairing.only_other),
        "mcnemar_p": pairing.map(|pairing| pairing.mcnemar_p),
        "positions_ratio": pairing.and_then(|pairing| pairing.ratio),
        "ratio_low": interval.map(|[low, _]| low),
        "ratio_high": interval.map(|[_, high]| high),
    })
}

fn lists(
    roster: &Roster,
    trial: &Trial,
    pairing: Option<&Pairing>,
) -> Vec<(&'static str, Box<RawValue>)> {
    let id = |place| roster.id(place);
    let mut lists = Vec::new();
    if let Some(pairing @ Pairing { other: first, limit, .. }) = pairing {
        let gap = |(place, [this, first]): (usize, [u64; 2])| json!({ "seed": id(place), "this": this, "first": first });
        lists.extend([
            ("only_this_seeds", list(proved_only_by(trial, first, *limit).map(id))),
            ("only_first_seeds", list(proved_only_by(first, trial, *limit).map(id))),
            ("largest_gaps", list(pairing.largest_gaps().into_iter().map(gap))),
        ]);
    }
    if let Some(file) = &trial.provenance {
        lists.extend([
            ("wrong", list(file.faults.places.iter().copied().map(id))),
            ("missing", list(trial.places_of(Answer::Missing).map(id))),
            ("extra", list::<&Id>(file.extra.iter())),
            ("repeated", list(file.repeated_places().map(id))),
        ]);
    }
    lists
}

/// Written at once, since a million `Value`s take ten times the memory of their text.
fn list<T: Serialize>(items: impl Iterator<Item = T>) -> Box<RawValue> {
    let items = items.format_with(",", |item, write| write(&json!(item)));
    RawValue::from_string(format!("[{items}]")).expect("each item is JSON")
}

pub(crate) fn csv(rows: &[TrialRow]) -> String {
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text),
        number => number.to_string(),
    };
    let header = rows.first().map(|row| row.figures.keys().cloned().collect_vec());
    let rows = rows.iter().map(|row| row.figures.values().map(field).collect());
    let mut writer = csv::Writer::from_writer(Vec::new());
    let written = header.into_iter().chain(rows).try_for_each(|row| writer.write_record(row)).ok();
    let bytes = written
        .and_then(|()| writer.into_inner().ok())
        .expect("equal rows can be written to memory");
    String::from_utf8_lossy(&bytes).trim_end().to_owned()
}

/// Each trial's own figures. With `settings`, each row shows its budget and beam too.
pub(crate) fn results(comparison: &Comparison, settings: bool) -> Table {
    let has_unchecked = comparison.trials.iter().any(|trial| trial.count(Answer::Unchecked) > 0);
    let cells = |trial: &Trial| {
        let (share, counts) = (comparison.share(trial), trial.counts());
        let places = share.of.max(1).ilog10().clamp(2, 7) as usize - 1;
        let [low, high] = share.interval().map(|end| format!("{:.places$}", 100.0 * end));
        let beam = trial.beam.map_or("own".to_owned(), |beam| beam.to_string());
        let cells = [
            Some(("Strategy", trial.name.clone())),
            settings.then(|| ("Budget", or_dash(trial.budget))),
            settings.then_some(("Beam", beam)),
            Some(("Proved", format!("{}/{}", share.proved, share.of))),
            has_unchecked.then(|| ("Unchecked", trial.count(Answer::Unchecked).to_string())),
            Some(("Share", percent(share.proved, share.of))),
            Some(("95% interval", format!("{low}-{high}%"))),
            Some(("Median", or_dash(counts.map(|counts| counts.median)))),
            Some(("Mean", or_dash(counts.map(|counts| format!("{:.1}", counts.mean))))),
            Some(("p99", or_dash(counts.map(|counts| counts.p99)))),
            Some(("Length", or_dash(trial.mean_length().map(|length| format!("{length:.1}"))))),
            Some(("Time", or_dash(trial.seconds.map(duration)))),
        ];
        cells.into_iter().flatten().map(|(heading, cell)| (heading.to_owned(), cell)).unzip()
    };
    let (mut headers, rows): (Vec<Vec<String>>, _) = comparison.trials.iter().map(cells).unzip();
    Table { header: headers.pop().unwrap_or_default(), rows }
}

/// Each later trial against the first, if there is a later one.
pub(super) fn against_first(pairings: &Pairings) -> Option<Table> {
    let row = |pairing: &Pairing| {
        let is_tiny = pairing.mcnemar_p < 1e-4;
        vec![
            pairing.this.name.clone(),
            pairing.only_this.to_string(),
            pairing.only_other.to_string(),
            if is_tiny { "<0.0001".to_owned() } else { three_figures(pairing.mcnemar_p) },
            or_dash(pairing.ratio.map(three_figures)),
            or_dash(pairing.ratio_interval.map(|ends| ends.map(three_figures).join("-"))),
        ]
    };
    let first = &pairings.against_first().next()?.other.name;
    let (against, only_first) = (format!("Against {first}"), format!("Only {first}"));
    let header =
        [&against, "Only this", &only_first, "McNemar p", "Positions ratio", "95% interval"];
    let rows = pairings.against_first().map(row).collect();
    Some(Table { header: header.map(str::to_owned).into(), rows })
}

fn or_dash(figure: Option<impl ToString>) -> String {
    figure.map_or("-".to_owned(), |figure| figure.to_string())
}

fn three_figures(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 9.0) as usize)
}
