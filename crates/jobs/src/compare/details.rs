//! Writes each side's result for every deal, in a form that `results` reads back.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Not;

use dealvet_rules::{Game, Id};
use dealvet_solver::Label;
use serde::Serialize;
use serde_json::json;

use dealvet_rules::error::{Error, Result};

/// `solver` comes first, since that is how such a file is known.
#[derive(Serialize)]
pub(super) struct SideLine<'a> {
    pub solver: &'a str,
    pub seed: &'a Id,
    pub verdict: Label,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub positions: Option<u64>,
    /// Another program counted the positions.
    #[serde(skip_serializing_if = "Not::not")]
    pub foreign: bool,
    /// Only as a file gave them, so that the same run writes the same bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<&'a str>,
}

pub(super) struct Details<'a> {
    sink: Option<&'a mut dyn Write>,
    game: Game,
    /// Each side's name, and whether it has a line yet.
    names: HashMap<String, bool>,
}

impl<'a> Details<'a> {
    pub fn new(sink: Option<&'a mut dyn Write>, game: &Game) -> Self {
        Self { sink, game: game.without_dealer(), names: HashMap::new() }
    }

    pub fn is_wanted(&self) -> bool {
        self.sink.is_some()
    }

    /// `name`, numbered if an earlier side has it, so that the two are read back apart.
    pub fn unique_name(&mut self, name: &str) -> String {
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        let name = names.find(|name| !self.names.contains_key(name)).unwrap_or_default();
        self.names.insert(name.clone(), false);
        name
    }

    /// A side's first line also says what it was run with.
    pub fn write(&mut self, budget: Option<u64>, line: SideLine) -> Result<()> {
        let Some(sink) = &mut self.sink else { return Ok(()) };
        let has_begun =
            self.names.get_mut(line.solver).is_some_and(|it| std::mem::replace(it, true));
        let written = if has_begun {
            serde_json::to_writer(&mut *sink, &line)
        } else {
            let mut first = json!(line);
            (first["budget"], first["rules"]) = (json!(budget), json!(self.game));
            serde_json::to_writer(&mut *sink, &first)
        };
        let written = written.map_err(io::Error::from);
        written.and_then(|()| sink.write_all(b"\n")).map_err(Error::io("write the details"))
    }
}
