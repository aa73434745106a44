//! The flag or command that would get past a failure. The library knows neither.

pub(super) mod calendars;
mod dealing;
mod experiments;
mod lists;
mod publishing;
mod readers;
mod rules;
mod runs;

use dealvet_rules::error::Error;

/// The failure's own words, and then what to do about it.
pub(super) fn explain(failure: &Error) -> String {
    let advisers = [
        calendars::advise,
        dealing::advise,
        experiments::advise,
        lists::advise,
        publishing::advise,
        readers::advise,
        rules::advise,
        runs::advise,
    ];
    match advisers.into_iter().find_map(|advise| advise(failure)) {
        Some(remedy) => format!("{failure}; {remedy}"),
        None => failure.to_string(),
    }
}
