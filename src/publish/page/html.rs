//! Joins the page's sources and its data into one file.

use std::io::{self, Write};

use dealvet_rules::Family;
use itertools::Itertools;

use super::Page;
use crate::publish::report::{escape_markup, write_script_json};

macro_rules! sources {
    ($($name:literal)+) => { &[$(($name, include_str!(concat!("../../../web/src/", $name)))),+] };
}

/// A file's name, and its text.
type Source = (&'static str, &'static str);

const STYLES: &[Source] = sources!["style.css" "play.css" "cards.css"];

/// A page holds those that `main.js` and its family import.
const MODULES: &[Source] = sources![
    "advice.js" "building.js" "covering.js" "days.js" "dom.js" "drag.js" "draw.js" "engine.js"
    "input.js" "lists.js" "lookahead.js" "main.js" "pager.js" "player.js" "random.js" "report.js"
    "rules.js" "saved.js" "seeds.js" "session.js" "stage.js" "stock.js" "table.js" "trail.js"
    "words.js" "worker.js"
];

fn shared_module(name: &str) -> Source {
    *MODULES.iter().find(|(own, _)| *own == name).expect("each module is listed")
}

fn family_module(family: Family) -> Source {
    let [module] = match family {
        Family::Open => sources!["families/open.js"],
        Family::Klondike => sources!["families/klondike.js"],
        Family::Golf => sources!["families/golf.js"],
        Family::Pyramid => sources!["families/pyramid.js"],
        Family::Spider => sources!["families/spider.js"],
    };
    *module
}

impl Page {
    /// The data may be far larger than the rest, so it is written as it is made.
    pub fn write_html(&self, sink: &mut dyn Write) -> io::Result<()> {
        let style = STYLES.iter().map(|(_, source)| source).join("\n");
        let mut script = String::new();
        add_module(&mut script, family_module(self.game.family()));
        add_module(&mut script, shared_module("main.js"));
        let mut pieces = include_str!("../../../web/src/page.html").split("@@");
        let mut next = || pieces.next().expect("the page has four gaps");
        write!(sink, "{}{}{}{style}{}", next(), escape_markup(&self.title), next(), next())?;
        write_script_json(sink, self)?;
        write!(sink, "{}{script}{}", next(), next())
    }
}

/// Adds a module once, after those that it imports. One script can hold them all when their imports
/// are gone, since no two declare the same name.
fn add_module(script: &mut String, (name, source): Source) {
    let heading = format!("\n// ---- {name}\n");
    if script.contains(&heading) {
        return;
    }
    let mut pieces = source.split("\nimport ");
    let mut body = heading + pieces.next().unwrap_or_default();
    for (import, rest) in pieces.filter_map(|piece| piece.split_once("\";")) {
        add_module(script, shared_module(import.rsplit('/').next().unwrap_or_default()));
        body += rest;
    }
    *script += &body;
}
