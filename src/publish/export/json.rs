//! The JSON export, which any language can read. `docs/reference/exports.md` lists its keys.

use std::io::{self, Write};

use dealvet_import::move_object::{self, Counts};
use dealvet_rules::RuleChanges;
use dealvet_rules::{Game, Id};
use dealvet_solver::{Label, Tier, TierCuts};
use jiff::civil::Date;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::deals::ExportedDeal;
use super::{Export, Pick};
use dealvet_rules::piles::Piles;

pub(super) fn write(export: &Export, sink: &mut dyn Write) -> io::Result<()> {
    let deals = export.options.cards.then(|| export.deals()).transpose();
    let deals = deals.map_err(io::Error::other)?;
    write!(sink, "{{\"format\":\"dealvet-export\"")?;
    for (key, value) in heading(export) {
        write!(sink, ",\"{key}\":{value}")?;
    }
    if export.options.blocklist {
        match export.has_ranges() {
            true => list(sink, ",\"ranges\"", export.ranges())?,
            false => list(sink, ",\"ids\"", export.with_verdict(&Label::ALL))?,
        }
        list(sink, ",\"blocked\"", export.blocked())?;
    } else if export.is_dated() {
        write!(sink, ",\"days\":")?;
        let days = export.picks().map(|pick| (pick.date, pick.day()));
        serde_json::Serializer::new(&mut *sink).collect_map(days)?;
    } else {
        list(sink, ",\"seeds\"", export.seeds())?;
        if export.has_tiers() {
            for (tier, before) in Tier::ALL.into_iter().zip([",\"tiers\":{", ",", ","]) {
                list(sink, &format!("{before}\"{tier}\""), export.seeds_of(tier))?;
            }
            write!(sink, "}}")?;
        }
    }
    if let Some(deals) = deals {
        write!(sink, ",\"deals\":[")?;
        let mut line = Vec::new();
        for (index, deal) in deals.enumerate() {
            line.clear();
            line.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
            add_deal(&mut line, deal.map_err(io::Error::other)?)?;
            sink.write_all(&line)?;
        }
        write!(sink, "\n]")?;
    }
    writeln!(sink, "}}")
}

/// What the seeds are for. Rules and cuts are spelt out only if the game's name does not imply them.
fn heading(export: &Export) -> impl Iterator<Item = (&'static str, Value)> {
    let (game, options) = (&export.source.game().truly_named(), &export.options);
    let version = game.format_version_with(export.source.dealer());
    let version = version.max(if options.blocklist && !export.has_ranges() { 4 } else { 1 });
    let cuts = export.source.cuts().filter(|&cuts| cuts != TierCuts::measured_for(game));
    let keys = [
        (version > 1).then(|| ("version", json!(version))),
        Some(("game", json!(game.name()))),
        game.stated().cells.map(|cells| ("cells", json!(cells))),
        (version > 1 || !is_preset(game)).then(|| ("rules", json!(game))),
        Some(("dealer", json!(export.source.dealer()))),
        cuts.filter(|_| !options.blocklist).map(|cuts| ("grading", json!(cuts))),
        options.tier.map(|tier| ("tier", json!(tier))),
    ];
    keys.into_iter().flatten()
}

/// Whether it is a built-in game, with any number of cells.
fn is_preset(game: &Game) -> bool {
    let preset = game
        .preset()
        .and_then(|(_, preset)| preset.with_rules(RuleChanges::cells(game.cells())).ok());
    preset.as_ref() == Some(game)
}

fn list(
    sink: &mut dyn Write,
    key: &str,
    items: impl Iterator<Item = impl Serialize>,
) -> io::Result<()> {
    write!(sink, "{key}:")?;
    Ok(serde_json::Serializer::new(sink).collect_seq(items)?)
}

impl Pick {
    /// What a calendar has under a date.
    pub(super) fn day(&self) -> Value {
        match self.tier {
            Some(tier) => json!({ "seed": self.seed, "tier": tier }),
            None => json!({ "seed": self.seed }),
        }
    }
}

#[derive(Serialize)]
struct JsonDeal {
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Date>,
    seed: Id,
    #[serde(flatten)]
    cards: Piles,
}

fn add_deal(line: &mut Vec<u8>, deal: ExportedDeal) -> io::Result<()> {
    let ExportedDeal { pick: Pick { date, seed, .. }, layout, solution } = deal;
    serde_json::to_writer(&mut *line, &JsonDeal { date, seed, cards: Piles::from(&layout) })?;
    let Some(moves) = solution else { return Ok(()) };
    // The object is opened again for its last key.
    line.pop();
    line.extend_from_slice(b",\"solution\":");
    move_object::write_list(line, &moves, Counts::OfSeveral);
    line.write_all(b"}")
}
