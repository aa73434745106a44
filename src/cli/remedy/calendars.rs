//! Remedies for calendars, and what to say when their deals run out.

use dealvet_jobs::calendar::{FillError, OpenDate, Shortage};
use dealvet_jobs::formats::calendar::{Calendar, CalendarError};
use dealvet_jobs::ids::Seeds;
use dealvet_rules::Dealer;
use dealvet_rules::error::Error;
use dealvet_solver::Tier;
use itertools::Itertools;

pub(super) fn advise(failure: &Error) -> Option<String> {
    if let Some(CalendarError::Json(_) | CalendarError::Damaged(_)) = failure.cause() {
        return Some("mend it, or restore the calendar that you published".to_owned());
    }
    let remedy = match failure.cause()? {
        FillError::OtherGame(..) | FillError::OtherDealer(..) => {
            "use the calendar's --game and --dealer, or start a new one with --out"
        }
        FillError::OtherCuts(..) => "grade with the calendar's, as `dealvet vet --grade --tiers`",
        FillError::NoTiers => "make it with `dealvet vet --grade`, or pass --week any",
        FillError::Unwinnable(..) => "take that day out of the calendar, and it is filled anew",
        FillError::OtherCards(..) => "give the new board an id of its own, and vet it again",
        FillError::TooLong => "ask for fewer days",
        FillError::Gap(..) => {
            "check the year, leave out --from to go on from the last day, or pass --force"
        }
        FillError::TooManyToScramble => {
            "leave out the manifest, and the calendar finds its own seeds"
        }
        FillError::NoDealer => {
            "let your game deal with --deal-with COMMAND, or give a manifest of more boards, and --boards"
        }
        FillError::OtherShuffle(..) => {
            "put the shuffle back as it was, or start a new calendar with --out"
        }
        FillError::DatesForDealer => "start a calendar with --deal-with COMMAND",
        FillError::NoHabit => {
            "this once, pass --week TIERS or --week any, and --shuffle N if you want one"
        }
        FillError::NoSeeds => "give a longer manifest, or pass --seeds RANGE or --date-seeds",
    };
    Some(remedy.to_owned())
}

fn kind(tier: Option<Tier>) -> String {
    tier.map_or("winnable".to_owned(), |tier| tier.to_string())
}

pub(in crate::cli) fn not_found((tier, date): OpenDate, seeds: Option<Seeds>) -> String {
    let (place, remedy) = match seeds {
        Some(seeds) => {
            (format!("in seeds {}", seeds.brief()), "Pass more --seeds that your game has")
        }
        None => ("among its own seeds".to_owned(), "Check that your shuffle uses all of a seed"),
    };
    format!(
        "No unused {} deal was found for {date} {place}.\n\
         Nothing was written. {remedy}, or pass another --week.",
        kind(tier)
    )
}

pub(in crate::cli) fn ran_out(shortages: &[Shortage], calendar: &Calendar) -> String {
    let line = |Shortage { tier, needed, unused, date }: &Shortage| {
        let kind = kind(*tier);
        format!(
            "The {kind} seeds run out on {date}: {needed} needed, and {unused} unused in the list.\n"
        )
    };
    let grade = if shortages.iter().any(|it| it.tier.is_some()) { " --grade" } else { "" };
    let remedy = match calendar.dealer() {
        Some(Dealer::Own(_)) => format!("Vet more seeds, with your --game FILE{grade}"),
        Some(dealer) => {
            format!("Vet more seeds, with `dealvet vet --dealer {dealer}{grade}` and your --game")
        }
        None => format!(
            "Write more boards and vet them with `dealvet vet --boards FILE{grade}`, or leave out the \
             list and let your game deal with --deal-with COMMAND"
        ),
    };
    format!("{}Nothing was written. {remedy}.", shortages.iter().map(line).join(""))
}
