//! The checker: plays moves one card at a time, by the rules as a player would read them.
//!
//! Every `winnable` rests on this file, so it shares no legality code with the searches.

use crate::game::{Build, Card, EmptyColumn, Game, Layout, Move, Place};

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("this game has no {0}")]
    NoSuchPlace(Place),
    #[error("no card comes back from the foundations")]
    FromHome,
    #[error("it starts and ends in {0}")]
    GoesNowhere(Place),
    #[error("{0} is empty")]
    NothingThere(Place),
    #[error("{0} already holds {1}")]
    CellTaken(Place, Card),
    #[error("{0} is not the next card for its foundation")]
    NotNext(Card),
    #[error("{0} does not go on {1}")]
    DoesNotFit(Card, Card),
    #[error("only a king may start a column, not {0}")]
    NotAKing(Card),
    #[error("a run moves only from one column to another")]
    RunOffColumns,
    #[error("{0} does not hold {1} cards")]
    TooFewCards(Place, u8),
    #[error("not a sequence: {0} does not go on {1}")]
    NotASequence(Card, Card),
    #[error("no room to move it: the run has {count} cards, and there is room for {room}")]
    NoRoom { count: u8, room: u32 },
}

/// Whether `card` may lie on `base` in a column.
#[inline(always)]
pub(crate) fn fits(game: &Game, card: Card, base: Card) -> bool {
    card.rank() + 1 == base.rank()
        && match game.build {
            Build::AlternateColours => card.suit().is_red() != base.suit().is_red(),
            Build::SameSuit => card.suit() == base.suit(),
            Build::AnySuit => true,
        }
}

/// Plays a move. If it is illegal, the layout is left as it was.
#[inline(always)]
pub(crate) fn play(game: &Game, layout: &mut Layout, step: Move) -> Result<(), Fault> {
    if step.count == 1 {
        return play_card(game, layout, step.from, step.to);
    }
    for single in single_cards(game, layout, step)? {
        play_card(game, layout, single.from, single.to)?;
    }
    Ok(())
}

/// The single-card moves that make up `step`, if it is a legal run or just one card.
pub(crate) fn single_cards(game: &Game, layout: &Layout, step: Move) -> Result<Vec<Move>, Fault> {
    let Move { from, to, count } = step;
    if count == 1 {
        return Ok(vec![step]);
    }
    let (Place::Column(column), Place::Column(_)) = (from, to) else {
        return Err(Fault::RunOffColumns);
    };
    let column = layout.columns.get(usize::from(column)).ok_or(Fault::NoSuchPlace(from))?;
    if count == 0 || column.len() < count.into() {
        return Err(Fault::TooFewCards(from, count));
    }
    if from == to {
        return Err(Fault::GoesNowhere(from));
    }
    let run = &column[column.len() - usize::from(count)..];
    if let Some(pair) = run.windows(2).find(|pair| !fits(game, pair[1], pair[0])) {
        return Err(Fault::NotASequence(pair[1], pair[0]));
    }
    check_landing(game, layout, run[0], to)?;
    let spare = layout.spare(game, to);
    if u32::from(count) > spare.longest_run() {
        return Err(Fault::NoRoom { count, room: spare.longest_run() });
    }
    let mut singles = Vec::new();
    step.spell_out(spare, &mut |single| singles.push(single));
    Ok(singles)
}

#[inline(always)]
fn play_card(game: &Game, layout: &mut Layout, from: Place, to: Place) -> Result<(), Fault> {
    let card = match from {
        Place::Column(column) => {
            layout.columns.get(usize::from(column)).map(|cards| cards.last().copied())
        }
        Place::Cell(cell) => layout.cells.get(usize::from(cell)).copied(),
        Place::Home => return Err(Fault::FromHome),
    };
    let card = card.ok_or(Fault::NoSuchPlace(from))?.ok_or(Fault::NothingThere(from))?;
    if from == to {
        return Err(Fault::GoesNowhere(from));
    }
    check_landing(game, layout, card, to)?;
    match from {
        Place::Column(column) => drop(layout.columns[usize::from(column)].pop()),
        Place::Cell(cell) => layout.cells[usize::from(cell)] = None,
        Place::Home => {}
    }
    layout.put(card, to);
    Ok(())
}

#[inline(always)]
fn check_landing(game: &Game, layout: &Layout, card: Card, to: Place) -> Result<(), Fault> {
    match to {
        Place::Home if layout.foundation(card.suit()) + 1 == card.rank() => Ok(()),
        Place::Home => Err(Fault::NotNext(card)),
        Place::Cell(cell) => match layout.cells.get(usize::from(cell)) {
            None => Err(Fault::NoSuchPlace(to)),
            Some(Some(tenant)) => Err(Fault::CellTaken(to, *tenant)),
            Some(None) => Ok(()),
        },
        Place::Column(column) => {
            match layout.columns.get(usize::from(column)).ok_or(Fault::NoSuchPlace(to))?.last() {
                Some(&base) if fits(game, card, base) => Ok(()),
                Some(&base) => Err(Fault::DoesNotFit(card, base)),
                None if game.empty_column == EmptyColumn::AnyCard => Ok(()),
                None if card.rank() == Card::KING => Ok(()),
                None => Err(Fault::NotAKing(card)),
            }
        }
    }
}

/// Why a list of moves is not a solution.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Rejection {
    #[error("move {number} ({step}) is illegal: {fault}")]
    Illegal { number: usize, step: Move, fault: Fault },
    #[error("every move is legal, but the game is not won")]
    Unfinished,
}

/// Plays `moves` from `start`, and accepts them only if every card ends at home.
pub(crate) fn replay(game: &Game, start: &Layout, moves: &[Move]) -> Result<(), Rejection> {
    let mut layout = start.clone();
    for (index, &step) in moves.iter().enumerate() {
        play(game, &mut layout, step).map_err(|fault| Rejection::Illegal {
            number: index + 1,
            step,
            fault,
        })?;
    }
    if layout.is_cleared() { Ok(()) } else { Err(Rejection::Unfinished) }
}
