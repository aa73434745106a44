//! The sentences under a comparison's tables, which name the deals behind its figures.

use dealvet_rules::Id;
use dealvet_rules::words::quoted;
use itertools::Itertools;

use super::counted;
use dealvet_jobs::compare::Comparison;
use dealvet_jobs::compare::answer::{Answer, Fault};
use dealvet_jobs::compare::pairing::{Pairing, Pairings, proved_only_by};
use dealvet_jobs::compare::roster::Roster;
use dealvet_jobs::compare::trial::Trial;

const MOST_NAMED: usize = 20;

/// What only one of two proved, and where their positions are furthest apart.
pub(super) fn differences(roster: &Roster, pairing: &Pairing) -> Vec<String> {
    let Pairing { this, other, .. } = *pairing;
    let only = |one: &Trial, other: &Trial| {
        let deals = named(roster, proved_only_by(one, other, None).map(|place| roster.id(place)))?;
        Some(format!("Proved by {} and not by {}: {deals}.", one.name, other.name))
    };
    let gap = |(place, [this, other]): (usize, [u64; 2])| {
        format!("{} ({this} to {other})", shown(&roster.id(place)))
    };
    let gaps = Some(pairing.largest_gaps().into_iter().map(gap).join(", "));
    let gaps = gaps.filter(|gaps| !gaps.is_empty()).map(|gaps| {
        let (this, other, noun) = (&this.name, &other.name, roster.noun());
        format!("Largest gaps in positions, {this} to {other}, by {noun}: {gaps}.")
    });
    [only(this, other), only(other, this), gaps].into_iter().flatten().collect()
}

/// What a reader must know before trusting the figures.
pub(super) fn cautions(comparison: &Comparison, pairings: Option<&Pairings>) -> Vec<String> {
    let Comparison { roster, trials, settled, .. } = comparison;
    let mut notes = Vec::new();
    if let Some(settled) = settled {
        let open = named(roster, settled.open.iter().map(|&place| roster.id(place)));
        let open = open.map(|open| format!(" It left {open} open, and those count as winnable."));
        notes.push(format!(
            "Shares are of the winnable deals: a complete search refuted {} of the {}.{}",
            settled.refuted,
            roster.len(),
            open.unwrap_or_default()
        ));
    }
    let limited = pairings.into_iter().flat_map(Pairings::against_first);
    notes.extend(limited.filter_map(|Pairing { this, other, limit, .. }| {
        Some(format!(
            "{} and {} seem to have had different budgets, so they are judged as if both had \
             the smaller, --budget {}.",
            this.name,
            other.name,
            (*limit)?
        ))
    }));
    if trials.iter().any(|trial| trial.is_foreign() && trial.counts().is_some()) {
        let judged = match trials.iter().map(Trial::is_foreign).all_equal() {
            true => "",
            false => ", so between dealvet and another program only the deals proved decide",
        };
        notes.push(format!("Two programs' position counts are not the same unit{judged}."));
    }
    for trial in trials {
        let Some((wins, budget)) = trials.iter().find_map(|ours| trial.wins_beyond(ours)) else {
            continue;
        };
        notes.push(format!(
            "{} took more than its rival's budget of {budget} positions for {}, so it is not called \
             better; give --budget to match.",
            trial.name,
            counted(wins, "win")
        ));
    }
    notes.extend(trials.iter().flat_map(|trial| of_file(roster, trial)));
    notes
}

fn of_file(roster: &Roster, trial: &Trial) -> Vec<String> {
    let Some(file) = &trial.provenance else { return Vec::new() };
    let (name, id) = (&trial.name, |place| roster.id(place));
    let unchecked = Some(trial.count(Answer::Unchecked)).filter(|&wins| wins > 0).map(|wins| {
        format!(
            "{name} has {} with no moves, counted as proved but unchecked.",
            counted(wins, "win")
        )
    });
    let missing = named(roster, trial.places_of(Answer::Missing).map(id))
        .map(|deals| format!("Missing from {name}, and counted as unproved: {deals}."));
    let extra = named(roster, file.extra.iter().cloned())
        .map(|deals| format!("Extra in {name}, and left out: {deals}."));
    let repeated = named(roster, file.repeated_places().map(id))
        .map(|deals| format!("Repeated in {name}, where the first row counts: {deals}."));
    let faults = file.faults.first.iter().map(|(place, fault)| {
        format!("{name} is wrong on {} {}: {}.", roster.noun(), shown(&id(*place)), cause(fault))
    });
    let more = Some(file.faults.places.len() - file.faults.first.len()).filter(|&more| more > 0);
    let more = more.map(|more| {
        format!("{name} is wrong on {more} more. Was it made with this game and dealer?")
    });
    let is_ours = !file.is_foreign && trial.budget.is_none();
    let ours = is_ours.then(|| {
        format!(
            "{name} has only the keys of dealvet's details, so its positions count as dealvet's. \
             If another program made it, add \"foreign\": true."
        )
    });
    [ours, unchecked, missing, extra, repeated]
        .into_iter()
        .flatten()
        .chain(faults)
        .chain(more)
        .collect()
}

fn cause(fault: &Fault) -> String {
    match fault {
        Fault::Moves(why) => format!("its solution fails: {why}"),
        Fault::OwnMovesWin => "it says unwinnable, but its own moves win".to_owned(),
        Fault::WonBy(name) => format!("it says unwinnable, but {name} won"),
        Fault::ClaimedBy(name) => {
            format!("it says unwinnable, unless {name} is wrong in saying that it won")
        }
        Fault::WonByProver => "it says unwinnable, but a complete search won".to_owned(),
        Fault::Refuted => "it says winnable, but a complete search refuted the deal".to_owned(),
    }
}

/// "seed 7", or "seeds 7, 9 and 30 more". `None` if there are none.
fn named(roster: &Roster, mut ids: impl Iterator<Item = Id>) -> Option<String> {
    let first = ids.by_ref().take(MOST_NAMED).map(|id| shown(&id)).collect_vec();
    let (noun, list) = (roster.noun(), first.join(", "));
    match (first.len(), ids.count()) {
        (0, _) => None,
        (1, _) => Some(format!("{noun} {list}")),
        (_, 0) => Some(format!("{noun}s {list}")),
        (_, more) => Some(format!("{noun}s {list} and {more} more")),
    }
}

fn shown(id: &Id) -> String {
    if let Id::Name(name) = id { quoted(name) } else { id.to_string() }
}
