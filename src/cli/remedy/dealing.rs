//! Remedies for a command that deals.

use dealvet_jobs::run::command::{CommandError, CommandFault};
use dealvet_rules::error::Error;
use itertools::Itertools;

pub(super) fn advise(failure: &Error) -> Option<String> {
    use CommandFault::*;
    let CommandError { fault, last_words } = failure.cause()?;
    let remedy = match fault {
        Failed(_) => "try it by itself, with a seed on its standard input",
        Silent(..) => "it must read seeds from standard input; if it is slow, raise --deal-timeout",
        Lingering(_) => "it must exit once its standard input ends",
        TooFew { .. } | TooMany(_) | NotJson(..) => {
            "it must print one board on one line for each seed, and send all else to standard error"
        }
        BadBoard(..) => {
            "check --game, and see what a board looks like with `dealvet deal 1 --json`"
        }
        OtherId(..) => "print the boards in the order of their seeds, and leave out the id",
        Fickle(_) => "a deal must depend on its seed alone, so start the generator afresh for each",
    };
    let words = last_words.lines().map(|line| format!("\n  {line}")).join("");
    Some(if words.is_empty() { remedy.into() } else { format!("{remedy}. Its last words:{words}") })
}
