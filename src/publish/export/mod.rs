//! Lists that a game can import.

mod module;

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use crate::failure::{Result, refuse};
use crate::manifest::Manifest;
use crate::pool::ids::IdList;
use crate::publish::report::inert;
use dealvet_rules::Id;
use dealvet_rules::Layout;
use dealvet_solver::Label;
use dealvet_solver::Tier;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// One seed a line
    Txt,
    /// A column of seeds, and one of tiers if there are any
    Csv,
    /// An object with the game, the dealer and the seeds
    Json,
    /// A JavaScript module with the seeds and deal(seed)
    Js,
    /// The same, in TypeScript
    Ts,
    /// The same, in Python
    Py,
}

pub(crate) struct Export<'a> {
    manifest: &'a Manifest,
    format: Format,
    tier: Option<Tier>,
    seeds: &'a IdList,
    /// A module has no dealer for a user's own boards, so it holds them.
    boards: Vec<(Id, Layout)>,
}

impl<'a> Export<'a> {
    pub fn new(
        manifest: &'a Manifest,
        format: Format,
        tier: Option<Tier>,
        boards: Option<&Path>,
    ) -> Result<Self> {
        if tier.is_some() && manifest.recipe.grading.is_none() {
            refuse!("this manifest has no tiers; make it with `dealvet vet --grade`");
        }
        let seeds =
            tier.map_or(manifest.tally.list(Label::Winnable), |tier| manifest.tally.tier(tier));
        let mut export = Self { manifest, format, tier, seeds, boards: Vec::new() };
        if matches!(format, Format::Js | Format::Ts | Format::Py) && manifest.dealer().is_none() {
            let ids: Vec<Id> = seeds.iter().collect();
            let layouts = manifest.layouts(boards, &ids)?;
            export.boards = ids.into_iter().zip(layouts).collect();
        }
        Ok(export)
    }

    pub fn len(&self) -> u64 {
        self.seeds.len()
    }

    /// The tiers, if the manifest has them and the export is of all of them.
    fn tiers(&self) -> Option<[(Tier, &IdList); 3]> {
        let is_graded = self.manifest.recipe.grading.is_some() && self.tier.is_none();
        is_graded.then(|| Tier::ALL.map(|tier| (tier, self.manifest.tally.tier(tier))))
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        match self.format {
            Format::Txt => self.seeds.iter().try_for_each(|id| writeln!(sink, "{id}")),
            Format::Csv => self.write_csv(sink),
            Format::Json => self.write_json(sink),
            Format::Js | Format::Ts | Format::Py => module::write(self, sink),
        }
    }

    fn write_csv(&self, sink: &mut dyn Write) -> io::Result<()> {
        let width = 1 + usize::from(self.manifest.recipe.grading.is_some());
        let mut claims = self.manifest.tally.claims();
        let rows = self.seeds.iter().map(|id| {
            let tier = self.tier.or_else(|| claims(&id).1);
            [inert(&id.to_string()), tier.map_or(String::new(), |tier| tier.to_string())]
        });
        let mut writer = csv::Writer::from_writer(sink);
        for row in [["seed", "tier"].map(str::to_owned)].into_iter().chain(rows) {
            writer.write_record(&row[..width]).map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })?;
        }
        writer.flush()
    }

    fn write_json(&self, sink: &mut dyn Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Written<'a, T> {
            format: &'a str,
            game: &'a str,
            cells: u8,
            dealer: Option<crate::Dealer>,
            #[serde(skip_serializing_if = "Option::is_none")]
            tier: Option<Tier>,
            seeds: &'a IdList,
            #[serde(skip_serializing_if = "Option::is_none")]
            tiers: Option<T>,
        }
        let (game, cells) = (self.manifest.game().name(), self.manifest.game().cells());
        let dealer = self.manifest.dealer();
        let tiers = self.tiers().map(std::collections::BTreeMap::from);
        serde_json::to_writer(
            &mut *sink,
            &Written {
                format: "dealvet-export",
                game,
                cells,
                dealer,
                tier: self.tier,
                seeds: self.seeds,
                tiers,
            },
        )?;
        writeln!(sink)
    }
}
