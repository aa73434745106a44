//! The rows that `compare`, `sweep` and `tune` print.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::table::Table;
use super::{duration, inert, percent};
use crate::jobs::compare::Pairing;
use crate::jobs::compare::statistics::wilson;
use crate::jobs::compare::trial::Trial;

/// A flat object for each trial. With `paired`, each is set against the first too.
pub(crate) fn rows(trials: &[Trial], paired: bool) -> Vec<Map<String, Value>> {
    let row = |(index, trial): (usize, &Trial)| {
        let stats = trial.stats();
        let [low, high] = wilson(stats.proved, stats.deals);
        let mut parts = vec![
            json!({ "strategy": trial.name, "budget": trial.budget, "beam": trial.beam }),
            json!(stats),
            json!({
                "wilson_low": low,
                "wilson_high": high,
                "mean_positions": trial.histogram.mean(),
                "p99_positions": trial.histogram.percentile(99),
                "mean_length": trial.mean_length(),
                "wall_seconds": trial.wall_seconds,
            }),
        ];
        if paired {
            let pairing = (index > 0).then(|| Pairing::new(trial, &trials[0]));
            let (pairing, interval) = (
                pairing.as_ref(),
                pairing.as_ref().and_then(|pairing| pairing.positions_ratio_interval),
            );
            parts.push(json!({
                "only_this": pairing.map(|pairing| pairing.only_this),
                "only_first": pairing.map(|pairing| pairing.only_first),
                "mcnemar_p": pairing.map(|pairing| pairing.mcnemar_p),
                "positions_ratio": pairing.map(|pairing| pairing.positions_ratio),
                "ratio_low": interval.map(|[low, _]| low),
                "ratio_high": interval.map(|[_, high]| high),
            }));
        }
        parts.iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
    };
    trials.iter().enumerate().map(row).collect()
}

pub(crate) fn csv(rows: &[Map<String, Value>]) -> String {
    let field = |value: &Value| match value {
        Value::Null => String::new(),
        Value::String(text) => inert(text),
        number => number.to_string(),
    };
    let header = rows.first().map(|row| row.keys().cloned().collect_vec());
    let mut writer = csv::Writer::from_writer(Vec::new());
    let mut records =
        header.into_iter().chain(rows.iter().map(|row| row.values().map(field).collect()));
    let written = records.try_for_each(|record| writer.write_record(record)).ok();
    let bytes = written
        .and_then(|()| writer.into_inner().ok())
        .expect("equal rows can be written to memory");
    String::from_utf8_lossy(&bytes).trim_end().to_owned()
}

/// With `settings`, each row shows its budget and beam too.
pub(crate) fn results(trials: &[Trial], settings: bool) -> Table {
    let header = [
        "Strategy",
        "Budget",
        "Beam",
        "Proved",
        "Share",
        "95% interval",
        "Median",
        "Mean",
        "p99",
        "Length",
        "Time",
    ];
    let row = |trial: &Trial| {
        let stats = trial.stats();
        let places = stats.deals.ilog10().clamp(2, 7) as usize - 1;
        let [low, high] =
            wilson(stats.proved, stats.deals).map(|share| format!("{:.places$}", 100.0 * share));
        vec![
            trial.name.clone(),
            trial.budget.to_string(),
            trial.beam.map_or("own".to_owned(), |beam| beam.to_string()),
            format!("{}/{}", stats.proved, stats.deals),
            percent(stats.proved, stats.deals),
            format!("{low}-{high}%"),
            stats.median_positions.to_string(),
            format!("{:.1}", trial.histogram.mean()),
            trial.histogram.percentile(99).to_string(),
            trial.mean_length().map_or("-".to_owned(), |length| format!("{length:.1}")),
            duration(trial.wall_seconds),
        ]
    };
    let mut table =
        Table { header: header.map(str::to_owned).into(), rows: trials.iter().map(row).collect() };
    if !settings {
        table.rows.iter_mut().chain([&mut table.header]).for_each(|row| drop(row.drain(1..3)));
    }
    table
}

pub(crate) fn pairings(first: &Trial, others: &[Trial]) -> Table {
    let row = |trial: &Trial| {
        let pairing = Pairing::new(trial, first);
        let interval =
            pairing.positions_ratio_interval.map(|ends| ends.map(three_figures).join("-"));
        vec![
            trial.name.clone(),
            pairing.only_this.to_string(),
            pairing.only_first.to_string(),
            if pairing.mcnemar_p < 1e-4 {
                "<0.0001".to_owned()
            } else {
                three_figures(pairing.mcnemar_p)
            },
            three_figures(pairing.positions_ratio),
            interval.unwrap_or("-".to_owned()),
        ]
    };
    let (against, only_first) = (format!("Against {}", first.name), format!("Only {}", first.name));
    let header =
        [&against, "Only this", &only_first, "McNemar p", "Positions ratio", "95% interval"];
    Table { header: header.map(str::to_owned).into(), rows: others.iter().map(row).collect() }
}

fn three_figures(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).clamp(0.0, 9.0) as usize)
}
