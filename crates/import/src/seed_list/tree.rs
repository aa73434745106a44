//! JSON and YAML as groups: the values that have the same nearest key make one.

use std::fmt;

use saphyr_parser::{Event, Parser};

use super::error::{Flaw, Result};
use super::groups::{Fragment, Placing, Value, Visit};
use super::text::{has_digit, is_date, is_numeric};
use crate::vocabulary::title::{Title, is_plain};
use crate::vocabulary::{Rule, Term, holds_rules};

const DEEPEST: usize = 32;
const LONGEST_KEY: usize = 60;
/// What is under a key with one of these in it is no list of seeds to play, whatever its own name.
const LEFT_OUT: [&str; 7] = ["exclu", "block", "skip", "banned", "unwinn", "unsolv", "impossib"];

/// YAML's scalars stay text, so that a seed keeps every digit.
pub(super) fn yaml_pieces(text: &str, first_line: u64, visit: Visit) -> Result<()> {
    let line = |counted_from_one: usize| first_line + (counted_from_one as u64).saturating_sub(1);
    let mut walker = Walker::new(super::typed::NAME, visit);
    for event in Parser::new_from_str(text) {
        let (event, span) = event.map_err(|error| {
            let flaw = Flaw::Syntax("YAML", error.info().escape_debug().to_string());
            flaw.on_line(line(error.marker().line()))
        })?;
        walker.path.line = Some(line(span.start.line()));
        match event {
            Event::Scalar(text, ..) => walker.scalar(&text)?,
            Event::SequenceStart(..) => walker.enter(Branch::Index(0))?,
            Event::MappingStart(..) => walker.enter(Branch::NoKey)?,
            Event::SequenceEnd | Event::MappingEnd => walker.leave()?,
            Event::Alias(_) => return Err(Flaw::Alias.at(&walker.path)),
            _ => {}
        }
    }
    Ok(())
}

/// Follows a parser down a document.
pub(super) struct Walker<'v> {
    pub path: Trail,
    /// The name of the whole.
    root: &'v str,
    visit: Visit<'v>,
    /// The name of the values at the end of the path, kept while only an index changes.
    name: Option<String>,
    entered: u64,
    /// The last map with a key for a seed. Its later keys are fields, even with a digit, as `p90`.
    record: Option<u64>,
}

#[derive(Default)]
pub(super) struct Trail {
    /// Known for JSON lines and YAML.
    pub line: Option<u64>,
    /// Each with a number that no other array or map has.
    steps: Vec<(Branch, u64)>,
}

pub(super) enum Branch {
    Index(usize),
    /// A key that says what its value is.
    Name(String),
    /// A key that says which it is: a date, or "day 3".
    Which(String),
    /// A map's next key is awaited.
    NoKey,
}

impl<'v> Walker<'v> {
    pub fn new(root: &'v str, visit: Visit<'v>) -> Self {
        Self { path: Trail::default(), root, visit, name: None, entered: 0, record: None }
    }

    pub fn enter(&mut self, step: Branch) -> Result<()> {
        if self.path.steps.len() == DEEPEST {
            return Err(Flaw::TooDeep(DEEPEST).into());
        }
        (self.entered, self.name) = (self.entered + 1, None);
        // A day's record is known by its date, even if it is empty.
        if let (Branch::NoKey, Some((Branch::Which(text), _))) = (&step, self.path.steps.last())
            && is_date(text)
        {
            let (placing, spot) = (Placing::Field(self.entered), &self.path);
            (self.visit)(Fragment::Value(Value { name: "date", placing, text, spot }))?;
        }
        self.path.steps.push((step, self.entered));
        Ok(())
    }

    pub fn leave(&mut self) -> Result<()> {
        if matches!(&self.path.steps[..], [.., (Branch::Which(day), _), (Branch::Index(0), _)] if is_date(day))
        {
            self.scalar("")?;
        }
        self.path.steps.pop();
        self.name = None;
        self.advance();
        Ok(())
    }

    fn advance(&mut self) {
        match self.path.steps.last_mut() {
            Some((Branch::Index(index), _)) => *index += 1,
            Some((key, _)) => (*key, self.name) = (Branch::NoKey, None),
            None => {}
        }
    }

    /// Takes a map's key if one is due, and otherwise a value.
    pub fn scalar(&mut self, text: &str) -> Result<()> {
        let Self { path, root, visit, name, record, .. } = self;
        if let Some((step @ Branch::NoKey, map)) = path.steps.last_mut() {
            let key: String = text.chars().take(LONGEST_KEY).collect();
            *record = key.eq_ignore_ascii_case("seed").then_some(*map).or(*record);
            let is_name = !has_digit(&key)
                || key.to_lowercase().contains("seed")
                || *record == Some(*map)
                || key.contains(char::is_alphabetic) && Title::of(&key).is_telling();
            *step = if is_name { Branch::Name(key) } else { Branch::Which(key) };
            if !is_numeric(text) {
                return Ok(());
            }
            let name = format!("{} keys", path.name(root));
            let name = name.trim_start_matches("values ");
            return visit(Fragment::Value(Value {
                name,
                placing: Placing::List,
                text,
                spot: path,
            }));
        }
        let mut keys = path.steps.iter().rev().filter_map(|step| match &step.0 {
            Branch::Name(key) | Branch::Which(key) => Some(key),
            _ => None,
        });
        if let Some(key) = keys.next()
            && keys.clone().any(|key| holds_rules(key))
            && keys.all(|key| Term::of(key) != Term::Dealer)
        {
            Rule::required(key, text).map_err(|unclear| Flaw::from(unclear).at(&*path))?;
        }
        let name = name.get_or_insert_with(|| path.name(root));
        let is_in_list = path.steps.iter().any(|step| !matches!(step.0, Branch::Name(_)));
        let placing = match path.steps[..] {
            [(Branch::Index(_), _), _, (Branch::Index(_), _), (Branch::Index(_), _)]
                if name == "columns" =>
            {
                return Err(Flaw::Boards.into());
            }
            [.., (Branch::Index(_), _), (Branch::Index(_), _)] if is_numeric(text) => {
                visit(Fragment::Doubt(name, Flaw::NestedArrays.into()))?;
                Placing::List
            }
            [.., (Branch::Name(_), record)] if is_in_list => Placing::Field(record),
            [.., (Branch::Name(_), _)] => Placing::Setting,
            _ => Placing::List,
        };
        visit(Fragment::Value(Value { name, placing, text, spot: path }))?;
        self.advance();
        Ok(())
    }
}

impl Trail {
    /// The nearest key that says what the value is, after any above it that tell one list from
    /// another, as in `draw3.easy`. A record's key, such as "p90", hides the rest.
    fn name(&self, root: &str) -> String {
        let (mut scope, mut name) = (String::new(), "values".to_owned());
        let is_index = |step: &(Branch, u64)| matches!(step.0, Branch::Index(_));
        let first_list = self.steps.iter().position(is_index);
        // A constant's name is as good as a key.
        if first_list == Some(0) || root != super::typed::NAME && bears_on_seeds(root) {
            root.clone_into(&mut name);
        }
        for (at, (step, _)) in self.steps.iter().enumerate() {
            let is_above_list = Some(at) < first_list;
            let key = match step {
                Branch::Name(key)
                    if key == "name" && matches!(Term::of(&name), Term::Dealer | Term::Game) =>
                {
                    continue;
                }
                Branch::Name(key) => key,
                Branch::Which(key) if self.steps[..at].last().is_some_and(is_index) => key,
                Branch::Which(key) if is_date(key) => continue,
                // As in `"seedsByDraw": {"3": …}`.
                Branch::Which(key) if rules_in(&format!("{name}.{key}")) > rules_in(&name) => {
                    name = format!("{name}.{key}");
                    continue;
                }
                Branch::Which(key) if is_above_list && !is_plain(key) => key,
                _ => continue,
            };
            let is_named = name != "values" && name != super::typed::NAME;
            if is_named && (is_above_list && !is_plain(&name) || bears_on_seeds(&name)) {
                scope = format!("{scope}{name}.");
            }
            name.clone_from(key);
        }
        scope + &name
    }
}

fn rules_in(name: &str) -> usize {
    Rule::in_title(name).len()
}

pub(super) fn bears_on_seeds(key: &str) -> bool {
    LEFT_OUT.iter().any(|word| key.to_lowercase().contains(word))
        || matches!(Term::of(key), Term::Rule(_) | Term::Redeals | Term::Dealer | Term::Unclear)
        || Title::of(key).is_telling()
}

/// Such as `line 4, seeds[2]` or `days.2027-01-01.seed`.
impl fmt::Display for Trail {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut path = String::new();
        // A line says more than the place in the outermost list does.
        let has_line = self.line.is_some() && matches!(self.steps[..], [(Branch::Index(_), _), ..]);
        for (step, _) in &self.steps[usize::from(has_line)..] {
            match step {
                Branch::Index(index) => path += &format!("[{index}]"),
                Branch::Name(key) | Branch::Which(key) => {
                    path += &format!(".{}", key.escape_debug())
                }
                Branch::NoKey => {}
            }
        }
        match (self.line, path.trim_start_matches('.')) {
            (Some(line), "") => write!(f, "line {line}"),
            (Some(line), path) => write!(f, "line {line}, {path}"),
            (None, path) => f.write_str(path),
        }
    }
}
