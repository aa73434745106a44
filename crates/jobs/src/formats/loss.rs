//! What would be lost if one file replaced another.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use dealvet_import::notation;
use dealvet_rules::error::{Error, Result};
use dealvet_rules::words::quoted;
use dealvet_solver::{Label, Tier};
use serde_json::{Map, Value};

use super::manifest::Manifest;
use crate::ids::IdList;
use crate::io::files::{self, Kind};
use crate::io::text::{Lines, Reader};

/// What an old file has that a new one does not.
#[derive(Debug, thiserror::Error)]
pub enum Loss {
    #[error("is unreadable, damaged or from a later release")]
    Unreadable,
    #[error("is of another game, {}", quoted(.0))]
    Game(String),
    #[error("is of other deals")]
    Deals,
    #[error("has verdicts that the new one lacks")]
    Verdicts,
    #[error("has tiers that the new one lacks")]
    Tiers,
    #[error("holds something that the new one does not")]
    Contents,
}

/// `is_rerun` says that both are of the same game and dealer, which details do not record.
pub(crate) fn of_replacing(old: &Path, new: &Path, is_rerun: bool) -> Option<Loss> {
    let compare = || {
        if starts_with(new, old).map_err(Error::io("compare the files"))? {
            return Ok(None);
        }
        let ((was, old), (is, new)) =
            (Kind::peek(files::open(old)?)?, Kind::peek(files::open(new)?)?);
        Ok::<_, Error>(match is.filter(|_| is == was) {
            Some(Kind::Manifest) => {
                between_manifests(&Manifest::read_json(old)?, &Manifest::read_json(new)?)
            }
            Some(Kind::Details) if has_every_line(new, old, is_rerun)? => None,
            // A calendar is only ever added to, and the others are made from files that are kept.
            Some(Kind::Calendar | Kind::Stats | Kind::Export | Kind::Page) => None,
            _ => Some(Loss::Contents),
        })
    };
    compare().unwrap_or(Some(Loss::Unreadable))
}

fn starts_with(whole: &Path, start: &Path) -> io::Result<bool> {
    let (mut whole, mut start) = (File::open(whole)?, BufReader::new(File::open(start)?));
    let mut same_place = Vec::new();
    while let chunk @ [_, ..] = start.fill_buf()? {
        same_place.clear();
        whole.by_ref().take(chunk.len() as u64).read_to_end(&mut same_place)?;
        if same_place != chunk {
            return Ok(false);
        }
        start.consume(same_place.len());
    }
    Ok(true)
}

fn has_every_line(new: Reader, old: Reader, is_rerun: bool) -> Result<bool> {
    let mut new = Lines::new(new, notation::LARGEST_FILE).map_while(Result::ok);
    for line in Lines::new(old, notation::LARGEST_FILE) {
        let (_, old) = line?;
        if !new.any(|(_, new)| new == old || is_rerun && says_as_much(&new, &old)) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Another search may count other positions and find another solution, and still lose nothing.
fn says_as_much(new: &[u8], old: &[u8]) -> bool {
    let parse = serde_json::from_slice::<Map<String, Value>>;
    let (Ok(new), Ok(old)) = (parse(new), parse(old)) else { return false };
    old.iter().all(|(key, was)| match key.as_str() {
        "positions" | "prove_positions" | "moves" => true,
        "length" => new.get(key).is_some_and(|is| is.as_u64() <= was.as_u64()),
        "verdict" if was == "unproved" => true,
        _ => was.is_null() || new.get(key) == Some(was),
    })
}

fn between_manifests(old: &Manifest, new: &Manifest) -> Option<Loss> {
    let set = |list: &IdList| match old.dealer() {
        Some(_) => list.clone(),
        None => IdList::sorted(list.iter()),
    };
    let lacking = |ids: IdList, list: &IdList| ids.without(&set(list));
    let loses = |before, after| !lacking(set(before), after).is_empty();
    let loses_verdict = |label| loses(old.tally.list(label), new.tally.list(label));
    let loses_tier = |tier| loses(old.tally.tier(tier), new.tally.tier(tier));
    // To settle an unproved deal loses nothing.
    let dropped = || new.tally.verdicts.iter().fold(set(old.tally.list(Label::Unproved)), lacking);
    if !old.game().plays_as(new.game()) {
        Some(Loss::Game(old.game().true_name()))
    } else if old.dealer() != new.dealer() || old.dealer().is_none() && old.scope != new.scope {
        Some(Loss::Deals)
    } else if [Label::Winnable, Label::Unwinnable].into_iter().any(loses_verdict)
        || !dropped().is_empty()
    {
        Some(Loss::Verdicts)
    } else {
        Tier::ALL.into_iter().any(loses_tier).then_some(Loss::Tiers)
    }
}
