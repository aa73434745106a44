//! The flags that several commands share.

mod boards;
mod dates;
mod deals;
mod format;
mod game;
mod machine;
mod position;
mod search;

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dealvet_rules::Dealer;
use dealvet_solver::Tier;
pub(super) use {
    boards::*, dates::*, deals::*, format::*, game::*, machine::*, position::*, search::*,
};

use crate::cli::refusal::refuse;
use crate::cli::terminal::note;
use dealvet_import::numbers;
use dealvet_jobs::io::files::{self, Target};
use dealvet_rules::error::Result;

/// One of some values, each asked for by its name.
pub(super) fn choice<T: Copy + Send + Sync>(
    named: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    let value = |given: String| named.iter().find(|(name, _)| *name == given).map(|pair| pair.1);
    PossibleValuesParser::new(named.iter().map(|(name, _)| name))
        .try_map(move |given| value(given).ok_or("not one of the values"))
}

pub(super) fn dealer() -> impl TypedValueParser<Value = Dealer> {
    choice(&[
        ("pcg", Dealer::Pcg),
        ("microsoft", Dealer::Microsoft),
        ("pysolfc", Dealer::Pysolfc),
        ("pysolfc-ms", Dealer::PysolfcMs),
    ])
}

pub(super) fn tier() -> impl TypedValueParser<Value = Tier> {
    choice(&[("easy", Tier::Easy), ("medium", Tier::Medium), ("hard", Tier::Hard)])
}

pub(super) fn up_to(most: u64) -> impl Fn(&str) -> Result<u64> + Clone {
    move |text| numbers::count(text, most)
}

/// A name that is built in wins over a file of the same name.
fn is_file<'a>(name: &str, built_in: impl IntoIterator<Item = &'a str>) -> bool {
    built_in.into_iter().all(|known| known != name)
        && (name == "-" || name.contains(['.', '/', '\\']) || Path::new(name).is_file())
}

/// A file to write. The user is told if an old one is moved aside.
pub(super) fn output(path: &Path, force: bool) -> Result<Target> {
    Target::claim(path, force, |moved| note(moved))
}

/// Refuses to read two things from standard input.
pub(super) fn check_one_stdin<'a>(
    inputs: impl IntoIterator<Item = Option<&'a Path>>,
) -> Result<()> {
    if inputs.into_iter().flatten().filter(|path| files::is_standard(path)).count() > 1 {
        refuse!("only one input can come from standard input; save the other to a file");
    }
    Ok(())
}
