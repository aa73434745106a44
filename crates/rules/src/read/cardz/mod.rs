//! Cardz design files. Ignoring a rule would publish false seeds, so what is unknown is refused.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::Value;

use crate::error::{Error, Result, invalid, refuse};
use crate::game::{MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS};
use crate::{Build, EmptyColumn, Game, Place};

pub const LARGEST_FILE: u64 = 1_000_000;
const DEEPEST: usize = 32;

/// Spellings are compared in lower case, with only their letters, and "colour" as "color".
const SUIT_RULES: [(Build, &[&str]); 3] = [
    (Build::SameSuit, &["same", "samesuit"]),
    (Build::AnySuit, &["any", "anysuit"]),
    (
        Build::AlternateColours,
        &[
            "alternate",
            "alternating",
            "alternatecolor",
            "alternatecolors",
            "alternatingcolor",
            "alternatingcolors",
            "altcolor",
            "altcolors",
            "oppositecolor",
            "differentcolor",
            "redblack",
        ],
    ),
];

impl Game {
    /// Reads the text of a Cardz design file, and refuses any rule that dealvet cannot play.
    pub fn from_cardz(text: &str) -> Result<Self> {
        let json: Value =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
                invalid!("a design file is JSON, nested at most {DEEPEST} deep: {error}")
            })?;
        if depth(&json) > DEEPEST {
            refuse!(
                "a design file is nested at most {DEEPEST} deep; check that this is the right file"
            );
        }
        // A parser keeps one of two keys with the same name, and Cardz's may keep the other.
        if colons(text) != colons(&json.to_string()) {
            refuse!("an object has the same key twice, so its rule is unclear; remove one");
        }
        let file = Node { value: &json, path: "$".to_owned() };
        file.allow(&[
            "name",
            "family",
            "description",
            "tools",
            "depots",
            "dealRules",
            "depotOnly",
            "compoundMoves",
            "winCondition",
            "lossCondition",
        ])?;
        file.get("depotOnly").absent_or(true)?;
        file.get("compoundMoves").must_be("Staged")?;
        let table = Table::read(&file.get("depots"))?;
        table.check_ending(&file.get("winCondition"), &file.get("lossCondition"))?;
        let Some((build, empty_column)) =
            table.column_rule.filter(|_| table.columns >= MIN_COLUMNS)
        else {
            return Err(file
                .get("depots")
                .wrong(&format!("{MIN_COLUMNS} to {MAX_COLUMNS} Tableau depots")));
        };
        let name = json["name"].as_str().unwrap_or("Unnamed game").to_owned();
        let deal = table.deal(&file.get("dealRules"))?;
        Ok(Self {
            name,
            columns: table.columns,
            cells: table.cells,
            build,
            empty_column,
            deal,
            ..Self::freecell()
        })
    }
}

/// The colons outside strings, of which JSON has one for each key.
fn colons(json: &str) -> usize {
    let unescaped = json.replace("\\\\", "").replace("\\\"", "");
    unescaped.split('"').step_by(2).map(|outside| outside.matches(':').count()).sum()
}

fn depth(json: &Value) -> usize {
    match json {
        Value::Array(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
        Value::Object(fields) => 1 + fields.values().map(depth).max().unwrap_or(0),
        _ => 0,
    }
}

/// A value and its JSON path, for messages. A missing value is null.
struct Node<'a> {
    value: &'a Value,
    path: String,
}

impl Node<'_> {
    fn get(&self, key: &str) -> Self {
        Self { value: &self.value[key], path: format!("{}.{key}", self.path) }
    }

    fn items(&self) -> Result<Vec<Self>> {
        let items = self.value.as_array().ok_or_else(|| self.wrong("a list"))?.iter().enumerate();
        Ok(items
            .map(|(index, value)| Self { value, path: format!("{}[{index}]", self.path) })
            .collect())
    }

    fn wrong(&self, wanted: &str) -> Error {
        let found = match self.value {
            Value::Null => "is missing".to_owned(),
            Value::Array(_) | Value::Object(_) => "cannot be played".to_owned(),
            value => format!("is {:.60}", value.to_string()),
        };
        invalid!("{} {found}; dealvet needs {wanted}", self.path)
    }

    fn allow(&self, keys: &[&str]) -> Result<()> {
        let fields = self.value.as_object().ok_or_else(|| self.wrong("an object"))?;
        match fields.keys().find(|key| !keys.contains(&key.as_str())) {
            Some(key) => refuse!(
                "{}.{} is not a rule that dealvet knows, and could change the game; \
                 remove it if it does not",
                self.path,
                key.escape_debug()
            ),
            None => Ok(()),
        }
    }

    fn must_be(&self, wanted: impl Into<Value>) -> Result<()> {
        let wanted = wanted.into();
        if *self.value == wanted { Ok(()) } else { Err(self.wrong(&wanted.to_string())) }
    }

    fn absent_or(&self, wanted: impl Into<Value>) -> Result<()> {
        if self.value.is_null() { Ok(()) } else { self.must_be(wanted) }
    }

    fn number(&self, most: usize) -> Result<u8> {
        let number = self.value.as_u64().filter(|&number| number <= most as u64);
        number
            .map(|number| number as u8)
            .ok_or_else(|| self.wrong(&format!("a whole number up to {most}")))
    }
}

#[derive(Default)]
struct Table {
    columns: u8,
    cells: u8,
    foundations: u8,
    column_rule: Option<(Build, EmptyColumn)>,
    /// The places in each depot and each group of depots. The stock has none.
    names: HashMap<String, Vec<Place>>,
}

impl Table {
    fn read(depots: &Node) -> Result<Self> {
        let mut table = Self::default();
        for depot in depots.items()? {
            let repeat = depot.get("repeat");
            let count = if repeat.value.is_null() { 1 } else { repeat.number(MAX_COLUMNS)? };
            let places = table.add(&depot, count)?;
            if usize::from(table.columns) > MAX_COLUMNS
                || usize::from(table.cells) > MAX_CELLS
                || table.foundations > 4
            {
                let most = format!(
                    "at most {MAX_COLUMNS} columns, {MAX_CELLS} cells and 4 foundations in all"
                );
                return Err(repeat.wrong(&most));
            }
            let Some(name) = depot.value["name"].as_str() else { continue };
            let each = places
                .iter()
                .zip(1..)
                .map(|(&place, number)| (format!("{name}-{number}"), vec![place]));
            for (name, places) in each.chain([(name.to_owned(), places.clone())]) {
                if table.names.insert(name, places).is_some() {
                    return Err(depot.get("name").wrong("a name that no other depot has"));
                }
            }
        }
        if table.foundations != 4 {
            return Err(depots.wrong("4 Foundation depots"));
        }
        Ok(table)
    }

    fn add(&mut self, depot: &Node, count: u8) -> Result<Vec<Place>> {
        const LAYOUT: [&str; 5] = ["type", "name", "col", "row", "repeat"];
        let (accept, eject) = (depot.get("acceptRule"), depot.get("ejectRule"));
        let kind = depot.value["type"].as_str();
        let rules: &[&str] =
            if kind == Some("Stock") { &["offTable"] } else { &["acceptRule", "ejectRule"] };
        depot.allow(&[&LAYOUT, rules].concat())?;
        let next = |total: &mut u8| std::mem::replace(total, *total + count)..*total;
        match kind {
            Some("Stock") => depot.get("offTable").must_be(true).map(|()| Vec::new()),
            Some("Cell") => {
                accept.allow(&["emptyOnly", "single"])?;
                accept.get("emptyOnly").must_be(true)?;
                accept.get("single").must_be(true)?;
                eject.absent_or("faceUp")?;
                Ok(next(&mut self.cells).map(Place::Cell).collect())
            }
            Some("Foundation") => {
                check_building(&accept, "Up")?;
                accept.get("seed").must_be("Ace")?;
                accept.get("suit").must_be("Same")?;
                eject.must_be("locked")?;
                Ok(next(&mut self.foundations).map(|_| Place::Home).collect())
            }
            Some("Tableau") => {
                let rule = column_rule(&accept)?;
                eject.must_be("faceUp")?;
                if *self.column_rule.get_or_insert(rule) != rule {
                    return Err(accept.wrong("one rule for every column"));
                }
                Ok(next(&mut self.columns).map(Place::Column).collect())
            }
            _ => Err(depot.get("type").wrong("Tableau, Cell, Foundation or Stock")),
        }
    }

    fn check_ending(&self, win: &Node, loss: &Node) -> Result<()> {
        win.allow(&["kind", "depots"])?;
        win.get("kind").must_be("allCardsIn")?;
        let named = win.value["depots"].as_str().and_then(|name| self.names.get(name));
        if named.is_none_or(|places| places[..] != [Place::Home; 4]) {
            win.get("depots").must_be("Foundation")?;
        }
        if loss.value.is_null() {
            return Ok(());
        }
        loss.allow(&["kind"])?;
        loss.get("kind").must_be("noLegalMoves")
    }

    fn deal(&self, rules: &Node) -> Result<Vec<Place>> {
        let mut deal = Vec::new();
        for rule in rules.items()? {
            rule.allow(&["kind", "to", "faceUp", "faceDown", "roundRobin"])?;
            rule.get("kind").must_be("dealGroup")?;
            rule.get("faceDown").absent_or(0)?;
            let (each, places) =
                (rule.get("faceUp").number(52)?.into(), self.targets(rule.get("to"))?);
            match rule.value["roundRobin"] {
                Value::Bool(true) => deal.extend(places.repeat(each)),
                Value::Bool(false) | Value::Null => {
                    deal.extend(places.iter().flat_map(|&place| vec![place; each]))
                }
                _ => return Err(rule.get("roundRobin").wrong("true or false")),
            }
            if !deal.iter().filter(|place| matches!(place, Place::Cell(_))).all_unique() {
                return Err(rule.wrong("at most one card in each cell"));
            }
        }
        if deal.len() != 52 {
            refuse!("{} deals {} cards; dealvet needs exactly 52", rules.path, deal.len());
        }
        // Cells are all alike, and the filled ones come first so that `--cells` can drop the rest.
        let cells = deal.iter_mut().filter(|place| matches!(place, Place::Cell(_)));
        cells.zip(0..).for_each(|(place, cell)| *place = Place::Cell(cell));
        Ok(deal)
    }

    fn targets(&self, to: Node) -> Result<Vec<Place>> {
        let mut targets = Vec::new();
        for name in if to.value.is_array() { to.items()? } else { vec![to] } {
            let places = name.value.as_str().and_then(|name| self.names.get(name));
            let places =
                places.filter(|places| !places.is_empty() && !places.contains(&Place::Home));
            targets
                .extend(places.ok_or_else(|| name.wrong("the name of a Tableau or Cell depot"))?);
        }
        Ok(targets)
    }
}

fn check_building(accept: &Node, direction: &str) -> Result<()> {
    accept.allow(&["seed", "build", "suit"])?;
    let build = accept.get("build");
    build.allow(&["direction", "wrap"])?;
    build.get("direction").must_be(direction)?;
    build.get("wrap").absent_or(false)
}

fn column_rule(accept: &Node) -> Result<(Build, EmptyColumn)> {
    check_building(accept, "Down")?;
    let mut spelling =
        accept.value["suit"].as_str().unwrap_or("").to_lowercase().replace("colour", "color");
    spelling.retain(char::is_alphabetic);
    let build = SUIT_RULES.iter().find(|(_, spellings)| spellings.contains(&&*spelling));
    let build =
        build.ok_or_else(|| accept.get("suit").wrong("\"Same\", \"AlternateColor\" or \"Any\""))?.0;
    let seed = accept.get("seed");
    match seed.value.as_str() {
        Some("King") => Ok((build, EmptyColumn::KingsOnly)),
        _ if seed.absent_or("Any").is_ok() => Ok((build, EmptyColumn::AnyCard)),
        _ => Err(seed.wrong("\"King\", \"Any\" or no seed")),
    }
}
