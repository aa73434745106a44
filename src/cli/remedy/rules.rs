//! Remedies for games, strategies and grading.

use dealvet_import::identify::IdentifyError;
use dealvet_rules::game::{GameFileError, Rule, Values};
use dealvet_rules::{DealError, GameError, PilesError};
use dealvet_solver::{CutsError, StrategyError};
use itertools::Itertools;

use dealvet_rules::error::Error;

pub(super) fn advise(failure: &Error) -> Option<String> {
    let refused = match failure.cause() {
        Some(IdentifyError::Rules(refused)) => Some(refused),
        _ => failure.cause(),
    };
    let remedy = if let Some(GameError::UnknownName(_)) = refused {
        "or give a game file or a .cardz file"
    } else if let Some(GameError::Needs(_, rules)) = refused {
        return Some(format!("pass {}", rules.iter().map(|rule| flags(rule)).join(", and ")));
    } else if let Some(GameError::Lacks { others, .. }) = refused {
        let games = others.iter().map(|name| format!(", or pass --game {name}")).join("");
        return Some(format!("leave that rule out{games}"));
    } else if let Some(GameFileError::Json(_) | GameFileError::Format(_)) = failure.cause() {
        "`dealvet game freecell` prints one to start from"
    } else if let Some(DealError::OtherDealer(..)) = failure.cause() {
        "leave out --dealer, or give the --game that the seeds are for"
    } else if let Some(DealError::Unseen(..)) = failure.cause() {
        "if your game deals it, give that deal to `dealvet identify` with the others"
    } else if let Some(StrategyError::Format(_) | StrategyError::NoVersion) = failure.cause() {
        "`dealvet strategy tuned` prints one"
    } else if let Some(CutsError::EmptyTier { .. }) = failure.cause() {
        "pass other --tiers or more --cells"
    } else if let Some(CutsError::NoSpareCell) = failure.cause() {
        "leave out --grade; with --short, --details gives each deal a `length` to order it by"
    } else {
        match failure.cause()? {
            PilesError::Columns { .. } | PilesError::Stock(false) => "check the board and --game",
            PilesError::BeyondCells(..) => "check the board and --cells",
            _ => return None,
        }
    };
    Some(remedy.to_owned())
}

/// Each way of giving a rule: `--win pyramid or --win all`.
fn flags(rule: &Rule) -> String {
    let values = match &rule.values {
        Values::Words(words) => words.iter().map(|word| word.to_string()).collect(),
        Values::Count(range) => range.clone().map(|count| count.to_string()).collect(),
        Values::Limit => vec!["N".to_owned(), "unlimited".to_owned()],
        Values::Switch => vec![String::new()],
    };
    values.iter().map(|value| format!("--{} {value}", rule.word)).join(" or ")
}
