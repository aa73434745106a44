//! Takes out of a win the steps that only undo others. With take-back the search sends home every
//! card that it can, and fetches each one when it is needed, but a player would leave it where it is.

use super::cards::{next, successors};
use super::position::{Deal, Position, Step};

/// The same win, with no card sent away and brought back unless the steps between need it gone.
pub(super) fn without_round_trips(deal: &Deal, start: Position, steps: &[Step]) -> Vec<Step> {
    // Each step that is kept, and the position before it.
    let (mut kept, mut position) = (Vec::<(Position, Step)>::new(), start);
    for &step in steps {
        let undone = match step {
            Step::Lay(card) if card & position.home != 0 => Some(Step::Home(card)),
            Step::Home(card) if card & position.lying() != 0 => Some(Step::Lay(card)),
            _ => None,
        };
        let earlier = undone.and_then(|it| kept.iter().rposition(|&(_, step)| step == it));
        match earlier.and_then(|at| Some((at, never_leaving(deal, &kept[at..])?))) {
            Some((at, rest)) => drop(kept.splice(at.., rest)),
            None => kept.push((position, step)),
        }
        position = after(deal, position, step);
    }
    kept.into_iter().map(|(_, step)| step).collect()
}

/// The steps of `trip`, with the first one's card where the next step is about to put it, if they
/// are all legal so.
fn never_leaving(deal: &Deal, trip: &[(Position, Step)]) -> Option<Vec<(Position, Step)>> {
    let (&(mut position, first), between) = trip.split_first()?;
    let instead = match first {
        Step::Home(card) if card & position.lying() == 0 => Some(Step::Lay(card)),
        Step::Lay(card) if card & position.home == 0 => return None,
        _ => None,
    };
    let made = |step| {
        let before = position;
        position = after(deal, before, step);
        is_legal(&before, step).then_some((before, step))
    };
    instead.into_iter().chain(between.iter().map(|&(_, step)| step)).map(made).collect()
}

/// The talon's cards are taken in the same order as before, so turning still reaches each.
fn is_legal(position: &Position, step: Step) -> bool {
    match step {
        Step::Home(card) => {
            card & next(position.home) & (position.uncovered() | position.talon) != 0
        }
        Step::Lay(card) => {
            card & position.placeable() != 0 && successors(card) & position.home == 0
        }
        Step::Turn => true,
    }
}

fn after(deal: &Deal, position: Position, step: Step) -> Position {
    match step {
        Step::Home(card) => deal.send_home(position, card),
        Step::Lay(card) => deal.lay(position, card),
        Step::Turn => position,
    }
}
