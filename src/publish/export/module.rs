//! Writes a module: the seeds as data, then a port of the dealer from `ports/`.
//!
//! Users' text is only ever written as a JSON string, which all three languages read alike.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::json;

use super::{Export, Format};
use crate::pool::ids::IdList;
use crate::publish::report::script_json;
use dealvet_rules::Dealer;
use dealvet_rules::Id;
use dealvet_rules::{Place, Suit};

const SEEDS_A_LINE: usize = 10;

macro_rules! port {
    ($name:literal) => {
        [
            include_str!(concat!("ports/", $name, ".js")),
            include_str!(concat!("ports/", $name, ".py")),
        ]
    };
}

pub(super) fn write(export: &Export, sink: &mut dyn Write) -> io::Result<()> {
    let (format, game, dealer) = (export.format, export.manifest.game(), export.manifest.dealer());
    let mut module = Module { format, sink };
    writeln!(
        module.sink,
        "{} Written by dealvet export. Every seed here is winnable.\n",
        module.either("//", "#")
    )?;
    module.constant("game", ["string", "str"], &script_json(&game.name()))?;
    module.constant(
        "dealer",
        ["string", "str"],
        &script_json(&dealer.map_or("boards".to_owned(), |dealer| dealer.to_string())),
    )?;
    module.declare("seeds", ["(number | string)[]", "list"])?;
    module.list(export.seeds, "")?;
    module.end()?;
    if let Some(tiers) = export.tiers() {
        module.declare(
            "tiers",
            [r#"Record<"easy" | "medium" | "hard", (number | string)[]>"#, "dict"],
        )?;
        for ((tier, seeds), before) in tiers.into_iter().zip(["{", ",", ","]) {
            write!(module.sink, "{before}\n  \"{tier}\": ")?;
            module.list(seeds, "  ")?;
        }
        write!(module.sink, "\n}}")?;
        module.end()?;
    }
    writeln!(module.sink)?;

    let ports = match dealer {
        Some(Dealer::Pcg) => vec![port!("pcg"), port!("deal")],
        Some(Dealer::Microsoft) => vec![port!("microsoft"), port!("deal")],
        Some(Dealer::Pysolfc) => vec![port!("microsoft"), port!("pysolfc"), port!("deal")],
        _ => vec![port!("boards")],
    };
    let places = game
        .deal_order()
        .iter()
        .map(|place| if let Place::Column(column) = *place { column.into() } else { -1 });
    let mut source =
        ports.iter().map(|[js, py]| module.either(js, py)).join(module.either("\n", "\n\n"));
    if let Some(dealer) = dealer {
        let (first, last) = dealer.seeds().into_inner();
        let big = module.either("n", "");
        module.private("FIRST_SEED", &format!("{first}{big}"))?;
        module.private("LAST_SEED", &format!("{last}{big}"))?;
        module.private("COLUMNS", &game.columns().to_string())?;
        module.private("PLACES", &format!("{:?}", places.collect::<Vec<i32>>()))?;
        source = source.replace("SHUFFLER", &format!("{}{dealer}", module.either("", "_")));
    } else {
        let board = |(id, layout): &(Id, crate::Layout)| {
            let columns = layout.columns().collect_vec();
            let home = Suit::ALL.map(|suit| layout.foundation(suit));
            let board =
                json!({ "columns": columns, "cells": layout.cell_cards(), "foundations": home });
            format!("  [{}, {}],\n", script_json(&id.to_string()), script_json(&board.to_string()))
        };
        let boards = export.boards.iter().map(board).join("");
        module.private("BOARDS", &format!("{}([\n{boards}])", module.either("new Map", "dict")))?;
    }
    let source = if format == Format::Ts { typed(&source) } else { source };
    write!(module.sink, "{}{source}", module.either("\n", "\n\n"))
}

struct Module<'a> {
    format: Format,
    sink: &'a mut dyn Write,
}

impl Module<'_> {
    fn either<'t>(&self, script: &'t str, python: &'t str) -> &'t str {
        if self.format == Format::Py { python } else { script }
    }

    fn declare(&mut self, name: &str, [script_type, python_type]: [&str; 2]) -> io::Result<()> {
        match self.format {
            Format::Py => write!(self.sink, "{name}: {python_type} = "),
            Format::Ts => write!(self.sink, "export const {name}: {script_type} = "),
            _ => write!(self.sink, "export const {name} = "),
        }
    }

    fn end(&mut self) -> io::Result<()> {
        writeln!(self.sink, "{}", self.either(";", ""))
    }

    fn constant(&mut self, name: &str, types: [&str; 2], value: &str) -> io::Result<()> {
        self.declare(name, types)?;
        write!(self.sink, "{value}")?;
        self.end()
    }

    fn private(&mut self, name: &str, value: &str) -> io::Result<()> {
        write!(self.sink, "{}{name} = {value}", self.either("const ", ""))?;
        self.end()
    }

    /// Python's integers need no quotes, however large.
    fn list(&mut self, seeds: &IdList, margin: &str) -> io::Result<()> {
        writeln!(self.sink, "[")?;
        for line in &seeds.iter().chunks(SEEDS_A_LINE) {
            let mut line = line.map(|id| match id {
                Id::Seed(seed) if self.format == Format::Py => seed.to_string(),
                id => script_json(&id),
            });
            writeln!(self.sink, "{margin}  {},", line.join(", "))?;
        }
        write!(self.sink, "{margin}]")
    }
}

/// Turns each `/** @type {T} */ name` into `name: T`, which is all that TypeScript needs.
fn typed(script: &str) -> String {
    let mut pieces = script.split("/** @type {");
    let mut source = pieces.next().unwrap_or_default().to_owned();
    for (kind, rest) in pieces.filter_map(|piece| piece.split_once("} */ ")) {
        let declared = rest.strip_prefix("const ").unwrap_or(rest);
        let after = declared.trim_start_matches(char::is_alphanumeric);
        source += &format!("{}: {kind}{after}", &rest[..rest.len() - after.len()]);
    }
    source
}
