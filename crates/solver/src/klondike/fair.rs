//! Fair hints: a move that is chosen only from what the player has seen.
//!
//! The player looks through the lines that the seen cards allow, with a blank for each card that
//! would turn up, and starts the best one that turns up any. The stock has been seen once the waste
//! has been turned over, or when it is empty.
//!
//! It keeps no state, and cannot circle. No step of its own can be undone. While it only turns the
//! stock, the position soon comes round, and from then on it aims at one card until that is on top.

use dealvet_rules::klondike::{Board, Klondike};
use dealvet_rules::{Autoplay, Move, Referee};
use rustc_hash::FxHashSet;

use super::best_first::{self, Ending};
use super::cards::{BLANKS, Cards, each, going, next, size, twins};
use super::easier::EasierGames;
use super::position::{Deal, ENDLESS, Position, Step};
use super::spell::spell;
use super::stage::Stage;
use super::stepper::{AutoplayModel, Prunes, Stepper};
use crate::host::Alone;
use crate::lease::Lease;

/// It expands this many positions, and up to the larger number while no line turns up a card.
const POSITIONS: [usize; 2] = [2_000, 20_000];

/// None if no line of seen cards turns up another. Once all are seen, `stage` looks for a win.
pub(super) fn blind_move(rules: &Klondike, board: &Board, stage: &Stage) -> Option<Move> {
    let mut board = board.clone();
    rules.autoplay(&mut board);
    let (deal, start) = Deal::read(rules, &board);
    let deal = deal.with_blanks(&start);
    let is_stock_seen = board.talon().is_stock_seen || board.talon().stock.is_empty();
    // A stock that is unseen is left out, as if the waste were all that is left of the last pass.
    let without_stock = Position { talon: deal.waste(&start), redeals: 0, ..start };
    let seen = if is_stock_seen { start } else { without_stock };
    let stepper = |start, prunes| {
        Stepper::new(rules, &deal, start, AutoplayModel::Ignored, prunes).without_take_back()
    };
    let as_it_lies = stepper(&start, Prunes { turning_back: false, ..Prunes::ALL });
    let planner = stepper(&seen, Prunes::ALL);
    let step = match first_forced(&as_it_lies, seen).or_else(|| first_forced(&planner, seen)) {
        Some(safe) => safe,
        None if seen.down() == 0 => first_of_win(planner, seen, stage)?,
        None => match first_of_best_line(&planner, seen) {
            None if !is_stock_seen => play_or_turn(&as_it_lies, &start),
            planned => planned?,
        },
    };
    spell(rules, &board, &[step]).0.first().copied()
}

fn first_forced(stepper: &Stepper, position: Position) -> Option<Step> {
    let mut first = None;
    stepper.settled(position, |step| first = first.or(Some(step)));
    first
}

/// The stock is unseen, and no line turns up a card. It takes the first card of the pass that it can,
/// or it might turn for ever. Then it leaves the rest for the next pass, if passes cost nothing.
fn play_or_turn(stepper: &Stepper, position: &Position) -> Step {
    match stepper.deal.top(position) {
        _ if position.redeals == ENDLESS && !stepper.is_aligned(position) => Step::Turn,
        top if top & next(position.home) != 0 => Step::Home(top),
        top if top & position.placeable() != 0 => Step::Lay(top),
        _ => Step::Turn,
    }
}

fn first_of_win(stepper: Stepper, start: Position, stage: &Stage) -> Option<Step> {
    let (mut easier, mut lease) = (EasierGames::new(stepper.clone()), Lease::new(&Alone));
    match best_first::search(&stepper, start, stage, POSITIONS[1] as u64, &mut easier, &mut lease) {
        Ok((Ending::Won(steps), _)) => steps.first().copied(),
        _ => None,
    }
}

/// Looks through the lines, shortest first.
fn first_of_best_line(stepper: &Stepper, start: Position) -> Option<Step> {
    let start = stepper.settled(start, drop);
    // Each position, the first step of the line to it, and how many steps that line has.
    let (mut queue, mut seen) = (vec![(start, None, 0)], FxHashSet::default());
    let (mut best, mut expanded) = (None::<(i32, Step)>, 0);
    while expanded < queue.len().min(POSITIONS[usize::from(best.is_none())]) {
        let (from, first, length) = queue[expanded];
        expanded += 1;
        for (ready, step) in stepper.listed(from) {
            let end = stepper.after(ready, step, drop);
            if !seen.insert(end) {
                continue;
            }
            let laid = ready.up ^ from.up;
            let first = first.or(each(laid).last().map(Step::Lay)).unwrap_or(step);
            let length = length + 1 + size(laid);
            queue.push((end, Some(first), length));
            if end.bases & BLANKS != 0 {
                let worth = worth(stepper, &start, &end, length);
                best = best.filter(|&(most, _)| most >= worth).or(Some((worth, first)));
            }
        }
    }
    best.map(|(_, first)| first)
}

/// How good a line of `length` steps is, in hundredths of a card turned up. The weights are by hand.
fn worth(stepper: &Stepper, start: &Position, end: &Position, length: u32) -> i32 {
    let moved = start.bases & !end.bases;
    let (unseen, placeable) = (end.down(), end.placeable());
    let gains = 100 * size(end.bases & BLANKS)
        + 12 * each(moved).map(|base| stepper.deal.depth(base)).sum::<u32>()
        + 15 * size(reachable(stepper, *end) & (placeable | next(end.home)))
        + 6 * size(unseen & placeable);
    let costs = 8 * length
        + 12 * size(end.talon)
        + 4 * end.stock_spent()
        // Cards that went home before they were safe, and cards whose twin has taken their place.
        + 10 * size(end.home & !going(Autoplay::Wide, end.home))
        + 15 * size(twins(end.lying()) & (unseen | end.bases));
    gains as i32 - costs as i32
}

/// The cards that turning can bring to the top.
fn reachable(stepper: &Stepper, position: Position) -> Cards {
    let mut reached = position.talon & stepper.deal.reserve;
    stepper.turn_to(position, stepper.deal.turning(&position), |_, card| reached |= card);
    reached
}
