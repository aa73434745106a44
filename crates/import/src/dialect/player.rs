//! Plays moves in one dialect, trying each size of a run whose size is not written.

use rustc_hash::FxHashSet;

use super::{Dialect, Playback};
use crate::notation::words::Written;
use dealvet_rules::{Game, IllegalMove, Layout, Move, Place, Suit};

/// The most positions at which a choice of sizes is kept, to come back to.
const MOST_CHOICES: usize = 5_000;
/// The most moves that are played beyond the solution's own length.
const MOST_RETRIES: usize = 500_000;

pub(super) struct Player<'a> {
    pub game: &'a Game,
    /// The game that the moves were written for, if it lacks this one's autoplay.
    pub writers_game: Option<&'a Game>,
    pub dialect: Dialect,
    /// What stands for home, beside `h`.
    pub home_letters: &'a str,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Attempt {
    played: usize,
    needless: usize,
    layout: Layout,
    /// The table as the writer saw it, if there is a [`Player::writers_game`].
    writers_layout: Option<Layout>,
}

impl Player<'_> {
    /// A depth-first search over the sizes, with the dialect's usual one first.
    pub fn play(&self, start: &Layout, moves: &[Written]) -> Playback {
        let writers_layout = self.writers_game.map(|_| start.clone());
        let mut first = Attempt { played: 0, needless: 0, layout: start.clone(), writers_layout };
        first.layout.autoplay(self.game);
        let (mut furthest, mut furthest_fault) = (first.clone(), None);
        let (mut untried, mut choices) = (vec![(first, None)], FxHashSet::default());
        let (mut budget, mut is_cut_short) = (moves.len() + MOST_RETRIES, false);
        'search: while let Some((mut attempt, mut chosen)) = untried.pop() {
            let mut fault = None;
            while let Some(written) = moves.get(attempt.played).filter(|_| fault.is_none()) {
                let mut meanings = chosen
                    .take()
                    .map_or_else(|| self.meanings(&attempt, written), |step| vec![step]);
                let step = meanings.remove(0);
                if !meanings.is_empty() {
                    if choices.len() == MOST_CHOICES {
                        is_cut_short = true;
                    } else if choices.insert(attempt.clone()) {
                        untried.extend(
                            meanings.iter().rev().map(|&other| (attempt.clone(), Some(other))),
                        );
                    } else {
                        continue 'search;
                    }
                }
                if budget == 0 {
                    is_cut_short = true;
                    break 'search;
                }
                budget -= 1;
                let turns_over = written.is_draw && attempt.layout.stock().is_empty();
                let mut steps = turns_over.then_some(Move::TURN).into_iter().chain([step]);
                fault = steps.try_for_each(|step| self.make(&mut attempt, step)).err();
                attempt.played += usize::from(fault.is_none());
            }
            let is_won = fault.is_none() && attempt.layout.is_won();
            if is_won || attempt.played > furthest.played || furthest.played == 0 {
                (furthest, furthest_fault) = (attempt, fault);
            }
            if is_won {
                is_cut_short = false;
                break;
            }
        }
        let Attempt { played, needless, layout, .. } = furthest;
        let faulty_move = moves.get(played).map(|written| written.word.to_string());
        let (dialect, fault, faulty_move) =
            (self.dialect, furthest_fault, faulty_move.unwrap_or_default());
        Playback { dialect, played, needless, layout, fault, faulty_move, is_cut_short }
    }

    /// The legal moves that `written` could be or, if there are none, one that says why.
    fn meanings(&self, attempt: &Attempt, written: &Written) -> Vec<Move> {
        let layout = attempt.writers_layout.as_ref().unwrap_or(&attempt.layout);
        let mut step = written.step;
        if written.word.ends_with(|c| self.home_letters.contains(c)) {
            step.to = Place::Home;
        }
        let column = layout.column(step.from).unwrap_or_default();
        let mut meanings = match (step.from, layout.column(step.to)) {
            (Place::Stock, _) if step.to == Place::Waste => return vec![Move::TURN],
            (Place::Waste, _) if step.to == Place::Stock && layout.stock().is_empty() => {
                return vec![Move::TURN];
            }
            (Place::Column(_), _) if step.to == Place::Home && self.game.table().names_cards => {
                return vec![column.last().map_or(step, |&card| Move::take(card))];
            }
            _ if written.is_sized || self.dialect == Dialect::Standard => return vec![step],
            (Place::Home, _) => {
                Suit::ALL.map(|suit| Move::new(Place::Foundation(suit), step.to)).into()
            }
            (Place::Column(_), Some(&[.., base])) => {
                // A run rises by one rank a card, so only one size can fit.
                let above = column.iter().rev().position(|card| card.rank() + 1 == base.rank());
                return vec![step.with_count(above.map_or(1, |above| above as u8 + 1))];
            }
            (Place::Column(_), Some([])) => {
                (1..=column.len() as u8).map(|count| step.with_count(count)).collect::<Vec<_>>()
            }
            _ => return vec![step],
        };
        meanings.retain(|&step| layout.check(self.game, step).is_ok());
        if self.dialect == Dialect::Catalog {
            meanings.reverse();
        }
        if meanings.is_empty() { vec![step] } else { meanings }
    }

    /// Makes `step`, less any of its cards that the game has sent home unknown to the writer.
    fn make(&self, attempt: &mut Attempt, mut step: Move) -> Result<(), IllegalMove> {
        if let Some((game, seen)) = self.writers_game.zip(attempt.writers_layout.as_mut()) {
            let card = seen.check(game, step)?;
            let run = seen.column(step.from).unwrap_or(std::slice::from_ref(&card)).iter().rev();
            let gone = run.take(step.count.into()).filter(|&&card| attempt.layout.is_home(card));
            let gone = if matches!(step.from, Place::Foundation(_) | Place::Stock) {
                0
            } else {
                gone.count()
            };
            seen.play(game, step)?;
            self.send_safe_cards(game, seen);
            if gone == usize::from(step.count) {
                attempt.needless += 1;
                return Ok(());
            }
            step.count -= gone as u8;
        }
        attempt.layout.play(self.game, step)?;
        self.send_safe_cards(self.game, &mut attempt.layout);
        Ok(())
    }

    /// The catalogs follow Microsoft's game, whose rule goes by colour whatever the columns build.
    fn send_safe_cards(&self, game: &Game, layout: &mut Layout) {
        let send_one = |layout: &mut Layout| {
            layout.places().any(|place| {
                let is_safe = layout.top(place).is_some_and(|card| {
                    let mut other =
                        Suit::ALL.into_iter().filter(|suit| suit.is_red() != card.suit().is_red());
                    card.rank() <= 2 || other.all(|suit| layout.foundation(suit) + 1 >= card.rank())
                });
                is_safe && layout.play(game, Move::new(place, Place::Home)).is_ok()
            })
        };
        while self.dialect == Dialect::Catalog && send_one(layout) {}
    }
}
