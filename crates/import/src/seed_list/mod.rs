//! Lists of seeds as people keep them.
//!
//! Each form's reader gives named groups of values, and `groups` has the one rule that picks among
//! them. The text is walked again for the seeds, and once more to place any faults, so that nothing
//! but the text and the seeds is ever in memory.

mod captions;
mod days;
mod error;
mod form;
mod groups;
mod json;
mod markdown;
mod sheet;
mod source;
mod spelling;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod typed;

use std::collections::BTreeMap;

use dealvet_rules::Id;

pub use crate::vocabulary::title::Title;
pub use captions::Captions;
pub use error::{Flaw, ListError};
pub use spelling::{Spelling, SpellingError};

use days::Days;
use error::Result;
use groups::{Fragment, Survey, Value, Visit};

pub const LARGEST_FILE: u64 = 256_000_000;
/// How many places are named for a seed that is listed again and again.
const MOST_PLACES: usize = 3;

/// How a list is to be read.
#[derive(Clone, Copy, Default)]
pub struct ListOptions<'a> {
    /// The groups that hold the seeds. With none, it must be plain which do.
    pub picks: &'a [String],
    /// Whether a seed may be text, as a board's id may.
    pub takes_text: bool,
}

pub struct SeedList {
    pub spelling: Spelling,
    pub captions: Captions,
    /// What was read and what was passed over, which its owner should see.
    pub notes: Vec<String>,
    text: String,
    chosen: Vec<String>,
    takes_text: bool,
}

impl SeedList {
    /// Hands the seeds to `take` in the order given, repeats included.
    pub fn read(text: String, options: ListOptions, mut take: impl FnMut(Id)) -> Result<Self> {
        let (ListOptions { picks, takes_text }, mut spelling) = (options, Spelling::default());
        let mut survey = Survey::new(takes_text);
        pieces(&text, takes_text, &mut |piece| survey.add(piece))?;
        if text.contains('#') || text.contains('/') {
            let comments = text.lines().map(str::trim_start).filter(|line| text::is_comment(line));
            comments.for_each(|comment| survey.remarks.add_remark(comment));
        }
        let chosen = survey.choose(picks)?;
        let (notes, captions) = (survey.notes(&chosen), survey.captions(&chosen)?);
        let list = Self { spelling, captions, notes, text, chosen, takes_text };
        list.each_seed(|id, is_microsoft, _| {
            id.seed().into_iter().for_each(|seed| spelling.add(seed, is_microsoft));
            take(id);
        })?;
        Ok(Self { spelling, ..list })
    }

    /// The rows, keys or dates at which each of `ids` is written.
    pub fn places(&self, ids: impl Iterator<Item = Id>) -> BTreeMap<Id, Vec<String>> {
        let mut places: BTreeMap<_, Vec<_>> = ids.map(|id| (id, Vec::new())).collect();
        if !places.is_empty() {
            let walked = self.each_seed(|id, _, value| {
                let room = places.get_mut(&id).filter(|found| found.len() < MOST_PLACES);
                room.into_iter().for_each(|found| found.push(value.spot.to_string()));
            });
            debug_assert!(walked.is_ok(), "it has been read once");
        }
        places
    }

    fn each_seed(&self, mut take: impl FnMut(Id, bool, &Value)) -> Result<()> {
        let is_chosen = |name: &str| self.chosen.iter().any(|it| it == name);
        let mut days = Days::default();
        pieces(&self.text, self.takes_text, &mut |piece| {
            match piece {
                Fragment::Value(value) if is_chosen(value.name) => {
                    let seed = text::seed(value.text, self.takes_text);
                    let (id, is_microsoft) = seed.map_err(|flaw| flaw.at(value.spot))?;
                    take(id, is_microsoft, &value);
                    days.note_seed(value.placing);
                }
                Fragment::Value(value) => days.note_other(&value),
                Fragment::Doubt(name, doubt) if is_chosen(name) => return Err(doubt),
                _ => {}
            }
            Ok(())
        })?;
        days.check()
    }
}

fn pieces(text: &str, takes_text: bool, visit: Visit) -> Result<()> {
    match markdown::is_markdown(text) {
        true => markdown::pieces(text, takes_text, visit),
        false => form::pieces(text, 1, takes_text, visit),
    }
}
