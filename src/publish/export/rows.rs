//! The exports with one deal a line.

use std::io::{self, Write};

use itertools::{Either, Itertools};

use super::{Export, Pick};
use crate::publish::report::inert;

pub(super) fn write_txt(export: &Export, sink: &mut dyn Write) -> io::Result<()> {
    rows(export).try_for_each(|Pick { date, seed, .. }| match date {
        Some(date) => writeln!(sink, "{date} {seed}"),
        None => writeln!(sink, "{seed}"),
    })
}

pub(super) fn write_csv(export: &Export, sink: &mut dyn Write) -> io::Result<()> {
    let is_blocklist = export.options.blocklist;
    let has_tiers = export.source.cuts().is_some() && !is_blocklist;
    let shown = usize::from(!export.is_dated())..2 + usize::from(has_tiers);
    let header = ["date", if is_blocklist { "blocked" } else { "seed" }, "tier"].map(str::to_owned);
    let records = rows(export).map(|Pick { date, seed, tier }| {
        [date.iter().join(""), inert(&seed.to_string()), tier.iter().join("")]
    });
    let mut writer = csv::Writer::from_writer(sink);
    for record in [header].into_iter().chain(records) {
        writer.write_record(&record[shown.clone()]).map_err(|error| match error.into_kind() {
            csv::ErrorKind::Io(error) => error,
            other => io::Error::other(format!("{other:?}")),
        })?;
    }
    writer.flush()
}

fn rows(export: &Export) -> impl Iterator<Item = Pick> {
    match export.options.blocklist {
        true => Either::Left(export.blocked().map(|seed| Pick { date: None, seed, tier: None })),
        false => Either::Right(export.picks()),
    }
}
