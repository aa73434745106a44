//! Writes a manifest: one key a line, and lists wrapped so that a change shows well in a diff.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::{EXCEPTIONS_FORMAT, Ending, FORMAT, Manifest, Scope};
use crate::formats::dealer::StoredDealer;
use crate::ids::IdList;
use dealvet_solver::{Label, Tier};

const ITEMS_A_LINE: usize = 10;

impl Manifest {
    /// Writes the bytes that `dealvet vet` does. Give it a buffered `sink`.
    pub fn write_json(&self, mut sink: impl Write) -> io::Result<()> {
        let (sink, recipe) = (&mut sink, &self.recipe);
        let format = if recipe.exceptions_only { EXCEPTIONS_FORMAT } else { FORMAT };
        write!(sink, "{{\n  \"format\": \"{format}\"")?;
        field(sink, "version", self.version())?;
        field(sink, "game", &recipe.game)?;
        field(sink, "dealer", recipe.dealer.map(|dealer| StoredDealer::new(dealer, &recipe.game)))?;
        if recipe.by_command {
            field(sink, "by_command", true)?;
        }
        field(sink, "search", &recipe.search)?;
        if let Some(grading) = recipe.grading {
            field(sink, "grading", grading)?;
        }
        match &self.scope {
            Scope::Seeds(seeds) => field(sink, "seeds", seeds.to_string())?,
            Scope::Boards(digest) => field(sink, "boards", format!("{digest:032x}"))?,
        }
        if let Some(ids) = self.is_by_id.then(|| self.vetted_seeds()).flatten() {
            field(sink, "seeds", ids.to_string())?;
        } else if self.is_by_id && recipe.exceptions_only {
            write!(sink, ",\n  \"ids\": ")?;
            list(sink, "\n  ", self.tally.verdicts.iter().map(IdList::iter).kmerge())?;
        }
        match self.ending {
            Ending::Unrecorded => {}
            Ending::LastBoard => field(sink, "want", ())?,
            Ending::Want(want) => field(sink, "want", want)?,
        }
        if let Some((shard, whole)) = &self.part {
            field(sink, "shard", shard)?;
            field(sink, "whole", whole)?;
        }
        field(sink, "stats", self.stats())?;
        for label in Label::ALL.into_iter().skip(recipe.exceptions_only.into()) {
            write!(sink, ",\n  \"{label}\": ")?;
            list(sink, "\n  ", self.tally.list(label).iter())?;
        }
        if recipe.grading.is_some() {
            for (tier, before) in Tier::ALL.into_iter().zip([",\n  \"tiers\": {", ",", ","]) {
                write!(sink, "{before}\n    \"{tier}\": ")?;
                list(sink, "\n    ", self.tally.tier(tier).iter())?;
            }
            write!(sink, "\n  }}")?;
        }
        if let Some(checksums) = &self.checksums {
            write!(sink, ",\n  \"checksums\": ")?;
            list(sink, "\n  ", checksums.iter())?;
        }
        write!(sink, ",\n  \"positions_histogram\": ")?;
        list(sink, "\n  ", self.tally.histogram.iter())?;
        writeln!(sink, "\n}}")
    }
}

fn field(sink: &mut impl Write, key: &str, value: impl Serialize) -> io::Result<()> {
    write!(sink, ",\n  \"{key}\": ")?;
    Ok(serde_json::to_writer(sink, &value)?)
}

fn list(
    sink: &mut impl Write,
    margin: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    let mut end = "";
    sink.write_all(b"[")?;
    for (index, item) in items.enumerate() {
        match (index, index % ITEMS_A_LINE) {
            (0, _) => write!(sink, "{margin}  ")?,
            (_, 0) => write!(sink, ",{margin}  ")?,
            _ => sink.write_all(b", ")?,
        }
        serde_json::to_writer(&mut *sink, &item)?;
        end = margin;
    }
    write!(sink, "{end}]")
}
