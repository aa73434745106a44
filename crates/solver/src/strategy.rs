//! Strategies: ladders of search stages, as data.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use dealvet_rules::error::InputError;
use dealvet_rules::json::repeats_a_key;
use dealvet_rules::words::{nearest, quoted};
use dealvet_rules::{Error, Family, Game, with_family};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::family::{Rung, Solve};

const FORMAT: &str = "dealvet-strategy";
/// From version 2, a file has a `family`. From version 3, a stage may have `tables`.
const VERSION: u64 = 3;

/// Why there is no such strategy. Stages count from 1.
#[derive(Debug, thiserror::Error)]
pub enum StrategyError {
    /// No built-in strategy has this name.
    #[error(
        "unknown strategy {} (did you mean {}?); use {} or a JSON file",
        quoted(.0), nearest(.0, Strategy::NAMES), Strategy::NAMES.join(", ")
    )]
    UnknownName(String),
    /// It is not JSON, or has a key or a value that no strategy has.
    #[error("not a valid strategy: {0}")]
    Json(#[from] serde_json::Error),
    /// A stage has a key or a value that none of its family has.
    #[error("not a valid strategy: stage {0}: {1}")]
    Stage(usize, serde_json::Error),
    /// One of two values would be lost.
    #[error("an object of this strategy has the same key twice; remove one")]
    RepeatedKey,
    /// It is another kind of file.
    #[error("this is a {0:.40} file, not a strategy")]
    Format(String),
    /// A later release wrote it.
    #[error(
        "this strategy has format version {0}, and this dealvet reads up to {VERSION}; upgrade dealvet"
    )]
    Newer(u64),
    /// It has no version.
    #[error("a strategy needs \"version\": 1, or a later one with a \"family\"")]
    NoVersion,
    /// The strategy of this name is for another family of games, which has these built-in ones.
    #[error("the strategy {} is not for this family of games; use {}", quoted(.0), .1.join(", "))]
    OtherFamily(String, Vec<&'static str>),
    /// It has no stages.
    #[error("a strategy needs at least one stage")]
    NoStages,
    /// A stage could expand nothing.
    #[error("stage {0} has a limit of 0; use 1 or more")]
    ZeroLimit(usize),
    /// A stage before the last has no limit.
    #[error("stage {0} has no limit, so later stages would never run; give it one")]
    NoLimit(usize),
    /// The last stage has one.
    #[error("the last stage takes what is left of the budget; remove its limit")]
    LastLimited,
    /// A stage's beam cannot be halved.
    #[error("stage {0} has too narrow a beam; use 2 or more")]
    NarrowBeam(usize),
}

impl InputError for StrategyError {}

/// How to search: a ladder of stages, each tried in turn until one wins.
///
/// ```
/// # mod dealvet { pub use {dealvet_rules::*, dealvet_solver::*}; }
/// use dealvet::{Game, Strategy};
///
/// let json = Strategy::named("buried-next", &Game::freecell())?.to_json();
/// assert_eq!(Strategy::read(&json)?.name(), "buried-next");
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone)]
pub struct Strategy {
    name: String,
    family: Family,
    /// A list of that family's kind of stage.
    stages: Arc<dyn Any + Send + Sync>,
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_json())
    }
}

impl PartialEq for Strategy {
    fn eq(&self, other: &Self) -> bool {
        self.to_json() == other.to_json()
    }
}

impl Eq for Strategy {}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StrategyFile {
    #[serde(rename = "format")]
    _format: Option<String>,
    #[serde(rename = "version")]
    _version: u64,
    #[serde(rename = "family")]
    _family: Option<Family>,
    name: Option<String>,
    stages: Vec<Value>,
}

impl Strategy {
    /// The built-in strategies.
    pub const NAMES: [&str; 8] = [
        "tuned",
        "buried-next",
        "dfs",
        "dfs-by-kind",
        "plain-buried-next",
        "plain-dfs",
        "plain-dfs-by-kind",
        "short",
    ];

    /// A built-in strategy, by one of [`Strategy::NAMES`].
    ///
    /// `tuned` is the ladder fitted to the built-in game that is most like `game`.
    pub fn named(name: &str, game: &Game) -> Result<Self, Error> {
        match built_in_text(name, game) {
            Some(text) => Ok(Self::read_once(text)?),
            None if Self::NAMES.contains(&name) => Err(other_family(name, game).into()),
            None => Err(StrategyError::UnknownName(name.to_owned()).into()),
        }
    }

    /// Reading a ladder takes longer than solving most deals with it.
    fn read_once(text: &'static str) -> Result<Self, StrategyError> {
        static READ: Mutex<Vec<(&str, Strategy)>> = Mutex::new(Vec::new());
        let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, strategy)) = read.iter().find(|(known, _)| *known == text) {
            return Ok(strategy.clone());
        }
        let strategy = Self::from_value(serde_json::from_str(text)?)?;
        read.push((text, strategy.clone()));
        Ok(strategy)
    }

    /// Refuses a game of another family than its own.
    pub fn check_fits(&self, game: &Game) -> Result<(), StrategyError> {
        let is_own = self.family == game.family();
        if is_own { Ok(()) } else { Err(other_family(&self.name, game)) }
    }

    pub(crate) fn built_in(name: &str, game: &Game) -> Self {
        Self::named(name, game).expect("the tests read every built-in strategy")
    }

    /// Reads a strategy file's text.
    pub fn read(text: &str) -> Result<Self, StrategyError> {
        let value = serde_json::from_str(text)?;
        if repeats_a_key(text, &value) {
            return Err(StrategyError::RepeatedKey);
        }
        Self::from_value(value)
    }

    fn from_value(value: Value) -> Result<Self, StrategyError> {
        if let Some(format) = value.get("format").filter(|&format| format != FORMAT) {
            return Err(StrategyError::Format(format.to_string()));
        }
        let family = match (value["version"].as_u64(), value.get("family")) {
            (Some(newer), _) if newer > VERSION => return Err(StrategyError::Newer(newer)),
            (Some(1), None) => Game::freecell().family(),
            (Some(2..), Some(family)) => Family::deserialize(family)?,
            _ => return Err(StrategyError::NoVersion),
        };
        let StrategyFile { name, stages, .. } = StrategyFile::deserialize(value)?;
        let name = name.unwrap_or("custom".to_owned());
        with_family!(family, R => Self::new(name, read_stages::<<R as Solve>::Stage>(stages)?))
    }

    /// A strategy, if each of its stages can have its turn.
    pub fn new<S: Rung>(name: String, stages: Vec<S>) -> Result<Self, StrategyError> {
        for (stage, number) in stages.iter().zip(1..) {
            return Err(match stage.limit() {
                Some(0) => StrategyError::ZeroLimit(number),
                None if number < stages.len() => StrategyError::NoLimit(number),
                Some(_) if number == stages.len() => StrategyError::LastLimited,
                _ if stage.beam().is_some_and(|beam| beam < 2) => StrategyError::NarrowBeam(number),
                _ => continue,
            });
        }
        if stages.is_empty() {
            return Err(StrategyError::NoStages);
        }
        Ok(Self { name, family: S::FAMILY, stages: Arc::new(stages) })
    }

    /// Its stages, in order. It has none of another family's kind.
    pub fn stages<S: Rung>(&self) -> &[S] {
        self.stages.downcast_ref::<Vec<S>>().map_or(&[], Vec::as_slice)
    }

    /// Other stages under its name, unchecked, since `tune` tries any part of a ladder.
    pub(crate) fn with_stages<S: Rung>(&self, stages: Vec<S>) -> Self {
        Self { name: self.name.clone(), family: S::FAMILY, stages: Arc::new(stages) }
    }

    /// Its stages, as a strategy file has them.
    pub fn ladder(&self) -> Value {
        with_family!(self.family, R => json!(self.stages::<<R as Solve>::Stage>()))
    }

    /// The text of a strategy file.
    pub fn to_json(&self) -> String {
        let version = with_family!(self.family, R => {
            self.stages::<<R as Solve>::Stage>().iter().map(Rung::format_version).max().unwrap_or(1)
        });
        let mut file = json!({ "format": FORMAT, "version": version });
        if version > 1 {
            file["family"] = json!(self.family);
        }
        (file["name"], file["stages"]) = (json!(self.name), self.ladder());
        with_lists_of_numbers_joined(&format!("{file:#}"))
    }

    /// The name that the strategy gives itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The same ladder with one beam width for every best-first stage.
    pub fn with_beam(&self, beam: Option<u64>) -> Self {
        let Some(beam) = beam else { return self.clone() };
        with_family!(self.family, R => {
            let mut stages = self.stages::<<R as Solve>::Stage>().to_vec();
            stages.iter_mut().for_each(|stage| stage.set_beam(beam));
            self.with_stages(stages)
        })
    }
}

fn read_stages<S: Rung>(stages: Vec<Value>) -> Result<Vec<S>, StrategyError> {
    let read =
        |(stage, number)| S::deserialize(stage).map_err(|it| StrategyError::Stage(number, it));
    stages.into_iter().zip(1..).map(read).collect()
}

fn built_in_text(name: &str, game: &Game) -> Option<&'static str> {
    with_family!(game.family(), R => R::built_in(name, game))
}

fn other_family(name: &str, game: &Game) -> StrategyError {
    let own = Strategy::NAMES.into_iter().filter(|name| built_in_text(name, game).is_some());
    StrategyError::OtherFamily(name.to_owned(), own.collect())
}

/// Indented JSON gives each entry of a table a line of its own, which hides the table's shape.
fn with_lists_of_numbers_joined(json: &str) -> String {
    let mut text = String::new();
    for line in json.lines() {
        let (word, is_digit) = (line.trim_start(), |c: char| c.is_ascii_digit());
        let is_entry = word.trim_start_matches('-').starts_with(is_digit);
        if is_entry || word.starts_with(']') && text.trim_end().ends_with(is_digit) {
            text.pop();
            text.extend(text.ends_with(',').then_some(' '));
            text += word;
        } else {
            text += line;
        }
        text.push('\n');
    }
    text
}
