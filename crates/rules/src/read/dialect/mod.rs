//! Plays other people's solutions, whose notations leave different things unsaid.

use std::fmt;

use serde::Serialize;

use super::notation;
use crate::checker::{self, IllegalMove};
use crate::error::{Result, invalid};
use crate::{Game, Layout, Move, Place, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Dialect {
    /// Every move is written, and a run has its size
    Standard,
    /// A run has its size only when it goes to an empty column
    FcSolve,
    /// No run has a size, and safe cards go home unwritten
    Catalog,
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How far a solution got.
pub struct Playback {
    pub dialect: Dialect,
    /// How many of the written moves were legal, and the table after them.
    pub played: usize,
    pub layout: Layout,
    /// What is wrong with the next one.
    pub fault: Option<IllegalMove>,
}

impl Playback {
    pub fn is_won(&self) -> bool {
        self.fault.is_none() && self.layout.is_won()
    }
}

impl Dialect {
    pub const ALL: [Self; 3] = [Self::Standard, Self::FcSolve, Self::Catalog];

    /// Plays `words` through the checker, unless one is not a move in this dialect.
    pub fn play(self, game: &Game, start: &Layout, words: &[String]) -> Option<Playback> {
        let read = if self == Self::FcSolve { notation::fc_solve } else { notation::standard };
        let moves: Vec<Move> = words.iter().map(|word| read(word)).collect::<Option<_>>()?;
        let mut playback =
            Playback { dialect: self, played: 0, layout: start.clone(), fault: None };
        playback.layout.autoplay(game);
        for (mut step, word) in moves.into_iter().zip(words) {
            if !word.contains('v') {
                step.count = self.implied_count(game, &playback.layout, step).unwrap_or(1);
            }
            playback.fault = playback.layout.play(game, step).err();
            if playback.fault.is_some() {
                break;
            }
            playback.played += 1;
            while self == Self::Catalog && send_one_home(game, &mut playback.layout) {}
        }
        Some(playback)
    }

    fn implied_count(self, game: &Game, layout: &Layout, step: Move) -> Option<u8> {
        let (Place::Column(from), Place::Column(_)) = (step.from, step.to) else { return None };
        let column = layout.columns.get(usize::from(from))?;
        match (self, layout.top(step.to)) {
            (Self::Standard, _) | (Self::FcSolve, None) => None,
            (_, Some(base)) => {
                let above =
                    column.iter().rev().position(|&card| checker::fits(game, card, base))?;
                Some(above as u8 + 1)
            }
            (Self::Catalog, None) => (2..=column.len() as u8)
                .rfind(|&count| checker::check(game, layout, Move { count, ..step }).is_ok()),
        }
    }
}

/// By the opposite-colour rule. Whether a card went.
fn send_one_home(game: &Game, layout: &mut Layout) -> bool {
    layout.places().any(|place| {
        let is_safe = layout.top(place).is_some_and(|card| {
            let mut opposite =
                Suit::ALL.into_iter().filter(|suit| suit.is_red() != card.suit().is_red());
            card.rank() <= 2 || opposite.all(|suit| layout.foundation(suit) + 1 >= card.rank())
        });
        is_safe && layout.play(game, Move::new(place, Place::Home)).is_ok()
    })
}

/// The first of `dialects` that wins, or else the first that gets furthest.
pub fn best_playback(
    dialects: &[Dialect],
    game: &Game,
    start: &Layout,
    words: &[String],
) -> Option<Playback> {
    let playbacks = dialects.iter().rev().filter_map(|dialect| dialect.play(game, start, words));
    playbacks.max_by_key(|playback| (playback.is_won(), playback.played))
}

/// Plays a solution as it was written, in `only` that dialect or else in the one that fits best.
pub fn play_text(
    game: &Game,
    start: &Layout,
    text: &str,
    only: Option<Dialect>,
) -> Result<Playback> {
    let only = only.or(notation::is_stored(text).then_some(Dialect::Standard));
    let dialects = only.as_ref().map_or(&Dialect::ALL[..], std::slice::from_ref);
    best_playback(dialects, game, start, &notation::words(text)?)
        .ok_or_else(|| invalid!("no dialect tried reads all these moves"))
}
