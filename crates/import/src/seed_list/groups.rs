//! What every form of list comes down to, and the rule that says which of it is the seeds.

use std::collections::BTreeSet;
use std::fmt::Display;

use dealvet_rules::words::quoted;
use itertools::Itertools;

use super::captions::Captions;
use super::error::{Flaw, ListError, Result};
use super::text::{has_digit, is_date, is_numeric};
use super::tree::bears_on_seeds;
use crate::table::is_nothing;
use crate::vocabulary::title::{TIERS, Title, is_plain};
use crate::vocabulary::{Term, switch};

const MOST_GROUPS: usize = 1000;
/// A column that says what its seeds are for has few different values.
const MOST_SAMPLES: usize = 64;
/// How many lines or groups a message names.
const MOST_NAMED: usize = 8;

pub(super) type Visit<'v> = &'v mut dyn FnMut(Fragment) -> Result<()>;

/// Each number in a file is in one of these, or in a comment.
pub(super) enum Fragment<'a> {
    Value(Value<'a>),
    /// A title, a total or prose, and its line.
    Aside(u64, &'a str),
    /// Why the group of this name cannot be read, should it be the one with the seeds.
    Doubt(&'a str, ListError),
}

pub(super) struct Value<'a> {
    /// Its header or key, which makes it one of a group.
    pub name: &'a str,
    pub placing: Placing,
    pub text: &'a str,
    pub spot: &'a dyn Display,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placing {
    /// One of a run of bare values.
    List,
    /// A part of the row or record that has this number.
    Field(u64),
    /// Outside any list, as `version` would be.
    Setting,
}

#[derive(Default)]
pub(super) struct Survey {
    /// Whether a seed may be text.
    takes_text: bool,
    groups: Vec<Group>,
    asides: Vec<String>,
    /// The last row with a field that is named for seeds.
    seeded_row: Option<u64>,
    pub remarks: Captions,
}

struct Group {
    name: String,
    title: Title,
    placing: Placing,
    is_plain: bool,
    has_numbers: bool,
    /// Its first few different values.
    samples: BTreeSet<String>,
    /// The last row that it is in.
    row: Option<u64>,
    /// How many of its rows have no field that is named for seeds.
    seedless_rows: u64,
}

impl Survey {
    pub fn new(takes_text: bool) -> Self {
        Self { takes_text, ..Self::default() }
    }

    pub fn add(&mut self, piece: Fragment) -> Result<()> {
        match piece {
            Fragment::Value(value) => return self.add_value(value),
            Fragment::Aside(_, "") | Fragment::Doubt(..) => {}
            Fragment::Aside(line, text) => {
                self.remarks.add_remark(text);
                if has_digit(text)
                    && self.asides.len() <= MOST_NAMED
                    && !Title::of(text).is_heading()
                {
                    self.asides.push(format!("line {line} ({})", quoted(text.trim())));
                }
            }
        }
        Ok(())
    }

    fn add_value(&mut self, Value { name, placing, text, .. }: Value) -> Result<()> {
        let at = self.groups.iter().position(|it| it.name == name).unwrap_or(self.groups.len());
        if at == MOST_GROUPS {
            return Err(Flaw::TooWide(MOST_GROUPS).into());
        } else if at == self.groups.len() {
            self.groups.push(Group::new(name, placing));
        }
        if let Placing::Field(row) = placing {
            self.note_row(at, row);
        }
        let group = &mut self.groups[at];
        // Under a name for seeds, one that is misspelt counts too, so that it is reported.
        let is_text_seed = || self.takes_text && !is_nothing(text) && group.holds_text();
        group.has_numbers = group.has_numbers
            || is_numeric(text)
            || group.is_plain && (has_digit(text) && !is_date(text) || is_text_seed());
        if group.samples.len() < MOST_SAMPLES && !text.is_empty() && !group.samples.contains(text) {
            group.samples.insert(text.chars().take(200).collect());
        }
        Ok(())
    }

    fn note_row(&mut self, at: usize, row: u64) {
        if self.groups[at].row.replace(row) == Some(row) || self.seeded_row == Some(row) {
            return;
        }
        self.groups[at].seedless_rows += 1;
        if self.groups[at].title.says("seed") {
            self.seeded_row = Some(row);
            let beside = self.groups.iter_mut().filter(|group| group.row == Some(row));
            beside.for_each(|group| group.seedless_rows = group.seedless_rows.saturating_sub(1));
        }
    }

    /// The names of the groups to read.
    pub fn choose(&self, picks: &[String]) -> Result<Vec<String>> {
        let numbers = self.groups.iter().filter(|group| group.has_numbers);
        let names = || some_of(numbers.clone().map(|group| quoted(&group.name)));
        let mut candidates = self.groups.iter().filter(|it| it.is_candidate()).collect_vec();
        if candidates.is_empty() {
            candidates.extend(numbers.clone().filter(|group| group.placing == Placing::Setting));
        }
        let picked = |pick: &String| {
            let is_pick = |name: &str| name.eq_ignore_ascii_case(pick.trim());
            if let Some(group) = self.groups.iter().find(|group| is_pick(&group.name)) {
                return Ok(vec![group]);
            }
            // A pick of `draw3` takes `draw3.easy` and `draw3.hard`.
            let under = candidates.iter().filter(|group| group.name.split('.').any(is_pick));
            match &under.copied().collect_vec()[..] {
                [] => Err(Flaw::NoSuchGroup(quoted(pick), names())),
                &[only] => Ok(vec![only]),
                all if all
                    .iter()
                    .all(|it| it.is_plain && it.name.rsplit('.').take(1).all(is_pick)) =>
                {
                    Ok(all.to_vec())
                }
                under => plain_choice(under).ok_or_else(|| Flaw::Unclear(names())),
            }
        };
        let chosen: Vec<_> = match picks {
            _ if numbers.clone().next().is_none() && !self.takes_text => Err(Flaw::NoSeeds),
            [] if candidates.is_empty() && self.takes_text => Err(Flaw::NoSeeds),
            [] => plain_choice(&candidates).ok_or_else(|| Flaw::Unclear(names())),
            picks => picks.iter().map(picked).flatten_ok().try_collect(),
        }?;
        Ok(chosen.iter().map(|group| group.name.clone()).collect())
    }

    /// What the names of the `chosen` groups and the values of the others say of the seeds.
    pub fn captions(&mut self, chosen: &[String]) -> Result<Captions> {
        let mut captions = Captions::default();
        for group in &self.groups {
            // `draw1.passes` says nothing of `draw3.seeds`.
            let scoped = group.name.rsplit_once('.').filter(|it| Title::of(it.0).is_telling());
            let (scope, key) = scoped.unwrap_or(("", &group.name));
            let is_under = |name: &String| name.starts_with(&format!("{scope}."));
            let is_switch = !has_digit(key) && group.samples.iter().all(|it| switch(it).is_some());
            let is_other_list = group.placing == Placing::List && !group.is_rule()
                || group.has_numbers && !is_switch && Title::of(key).is_telling();
            if chosen.contains(&group.name) {
                captions.add_title(Title::of(&group.name));
            } else if !is_other_list && (scope.is_empty() || chosen.iter().any(is_under)) {
                // A family is named after one of its games, so a game's own name comes first.
                let said = if key == "family" { &mut self.remarks } else { &mut captions };
                group.samples.iter().try_for_each(|text| said.add_value(key, text))?;
            }
        }
        captions.fill_from(std::mem::take(&mut self.remarks));
        captions.check()?;
        Ok(captions)
    }

    pub fn notes(&self, chosen: &[String]) -> Vec<String> {
        let others = self
            .groups
            .iter()
            .filter(|it| it.has_numbers && !it.is_rule() && !chosen.contains(&it.name));
        let passed = some_of(others.map(|group| quoted(&group.name)).chain(self.asides.clone()));
        let read = format!("read the seeds in {}", some_of(chosen.iter().map(|name| quoted(name))));
        let read = (self.groups.len() > chosen.len()).then_some(read);
        read.into_iter()
            .chain((!passed.is_empty()).then(|| format!("passed over {passed}")))
            .collect()
    }
}

/// The groups with "seed" in their names, or else all of them, if they are parts of one list that
/// is named for nothing else, and no other group could be more of it.
fn plain_choice<'a>(candidates: &[&'a Group]) -> Option<Vec<&'a Group>> {
    let is_any_named = candidates.iter().any(|group| group.title.says("seed"));
    let (chosen, others): (Vec<&Group>, Vec<&Group>) =
        candidates.iter().partition(|group| group.title.says("seed") || !is_any_named);
    let kinds = chosen.iter().map(|it| (it.title.stem(), it.placing == Placing::Setting));
    let is_one_list = kinds.dedup().count() == 1;

    let is_rival = |it: &&Group| {
        !matches!(it.placing, Placing::Field(_)) || it.is_plain && it.seedless_rows > 0
    };
    let is_plain = chosen.iter().all(|group| group.is_plain) && !others.iter().any(is_rival);
    (is_one_list && is_plain).then_some(chosen)
}

impl Group {
    fn new(name: &str, placing: Placing) -> Self {
        let (title, (has_numbers, samples, row, seedless_rows)) =
            (Title::of(name), Default::default());
        let (name, is_plain) = (name.to_owned(), title.is_plain() || is_plain_inside(name));
        Self { name, title, placing, is_plain, has_numbers, samples, row, seedless_rows }
    }

    fn is_rule(&self) -> bool {
        !self.title.is_telling()
            && matches!(Term::of(&self.name), Term::Rule(_) | Term::Redeals | Term::Cells)
    }

    /// Words under `game` or `level` are seldom seeds.
    fn holds_text(&self) -> bool {
        self.placing == Placing::List || ["seed", "id"].iter().any(|it| self.title.says(it))
    }

    fn is_candidate(&self) -> bool {
        let (is_field, says) =
            (matches!(self.placing, Placing::Field(_)), |it| self.title.says(it));
        let is_detail = match self.placing {
            Placing::Field(_) => counts_days(&self.title) || self.is_rule(),
            Placing::Setting => !TIERS.into_iter().chain(["seed"]).any(says),
            Placing::List => false,
        };
        self.has_numbers && !is_detail || is_field && self.is_plain && says("seed")
    }
}

/// `data.seeds` is as plain as `seeds`, though it is another list than `bonus.seeds`.
fn is_plain_inside(name: &str) -> bool {
    name.split_once('.').is_some_and(|(outer, inner)| {
        !bears_on_seeds(outer)
            && !inner.starts_with(' ')
            && !inner.is_empty()
            && (is_plain(inner) || is_plain_inside(inner))
    })
}

pub(super) fn counts_days(heading: &Title) -> bool {
    ["day", "date", "level"].iter().any(|it| heading.words == [*it])
}

fn some_of(things: impl Iterator<Item = String>) -> String {
    let mut things = things.unique();
    things.by_ref().take(MOST_NAMED).join(", ") + things.next().map_or("", |_| " and more")
}
