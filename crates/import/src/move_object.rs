//! A move as the engine and the exports write it, which may leave out what the position shows.

use dealvet_rules::{Card, CardMove, Game, IllegalMove, Layout, Move, Place};
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a move such as {"from": "1", "to": "h"} or "1h""#)]
struct Described {
    from: Option<char>,
    to: Option<char>,
    card: Option<Card>,
    count: Option<u8>,
    with: Option<Card>,
}

/// Why it is no move that can be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum MoveError {
    #[error("{0}")]
    Unreadable(String),
    #[error("{0:?} is no place; use a column's digit, a cell's letter, h, s or w")]
    Place(char),
    #[error("it does not say enough; give its {0:?}")]
    Lacks(&'static str),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("{}", if *.0 { "the stock still has cards; turn them from s to w" } else { "the stock is empty; turn the waste over from w to s" })]
    OtherTurn(bool),
    #[error(r#"it would move {0} from {1} to {2}, with a "count" of {3}"#)]
    OtherCards(Card, char, char, u8),
}

/// Which moves are written with their count.
#[derive(Clone, Copy, PartialEq)]
pub enum Counts {
    /// Every one.
    OfAll,
    /// A run, a pair, or a turn of several cards.
    OfSeveral,
}

/// Adds a JSON array of `moves`. An export may have millions, and serde is several times as slow.
pub fn write_list(json: &mut Vec<u8>, moves: &[CardMove], counts: Counts) {
    json.push(b'[');
    for &CardMove { card, from, to, count, with } in moves {
        let mut start = *br#"{"card":"..","from":".","to":".""#;
        [start[9], start[10]] = card.letters();
        [start[21], start[30]] = [from as u8, to as u8];
        json.extend_from_slice(&start);
        if count > 1 {
            json.extend_from_slice(format!(r#","count":{count}"#).as_bytes());
        } else if counts == Counts::OfAll {
            json.extend_from_slice(br#","count":"#);
            json.push(b'0' + count);
        }
        if let Some(with) = with {
            json.extend_from_slice(format!(r#","with":"{with}""#).as_bytes());
        }
        json.extend_from_slice(b"},");
    }
    json.pop_if(|last| *last == b',');
    json.push(b']');
}

/// The legal move that `asked` describes, or spells in standard notation.
pub fn read(asked: &Value, game: &Game, layout: &Layout) -> Result<Move, MoveError> {
    let unreadable = |why: &dyn ToString| MoveError::Unreadable(why.to_string());
    let Value::String(word) = asked else {
        return Described::deserialize(asked)
            .map_err(|why| unreadable(&why))?
            .checked(game, layout);
    };
    let step = word.parse().map_err(|why| unreadable(&why))?;
    Ok(layout.check(game, step).map(|_| step)?)
}

impl Described {
    /// Its meaning, if that is all that it says.
    fn checked(self, game: &Game, layout: &Layout) -> Result<Move, MoveError> {
        let step = self.meaning(game, layout)?;
        let made = layout.card_move(game, step)?;
        if step == Move::TURN && self.from != Some(made.from) {
            return Err(MoveError::OtherTurn(made.from == Place::Stock.symbol()));
        }
        // A game need not count the cards that it turns.
        let is_as_said = self.count.is_none_or(|count| count == made.count || step == Move::TURN)
            && self.card.is_none_or(|card| card == made.card)
            && self.from.is_none_or(|from| from == made.from)
            && self.to.is_none_or(|to| to == made.to)
            && self.with == made.with;
        let other = MoveError::OtherCards(made.card, made.from, made.to, made.count);
        if is_as_said { Ok(step) } else { Err(other) }
    }

    fn meaning(self, game: &Game, layout: &Layout) -> Result<Move, MoveError> {
        let place = |symbol: Option<char>, key| {
            let symbol = symbol.ok_or(MoveError::Lacks(key))?;
            Place::from_symbol(symbol).ok_or(MoveError::Place(symbol))
        };
        if let (Some('s'), Some('w' | 't')) | (Some('w'), Some('s')) = (self.from, self.to) {
            return Ok(Move::TURN);
        } else if game.table().names_cards {
            let on_top = || layout.top(place(self.from, "from").ok()?);
            let card = self.card.or_else(on_top).ok_or(MoveError::Lacks("card"))?;
            return Ok(self.with.map_or(Move::take(card), |mate| Move::pair(card, mate)));
        }
        Ok(match (place(self.from, "from")?, place(self.to, "to")?, self.card) {
            (Place::Home, to, Some(card)) => Move::new(Place::Foundation(card.suit()), to),
            (from, to, card) => {
                let mut from_top = layout.column(from).unwrap_or_default().iter().rev();
                let run = from_top.position(|&own| Some(own) == card).map(|above| above as u8 + 1);
                Move::new(from, to).with_count(self.count.or(run).unwrap_or(1))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_written_as_serde_writes_it() {
        let [card, other] = ["TD", "3S"].map(|card| card.parse().unwrap());
        let step = |count, with| CardMove { card, from: '0', to: 'h', count, with };
        let moves = [step(0, None), step(1, None), step(2, Some(other)), step(24, None)];
        for moves in [&moves[..], &[]] {
            let mut json = Vec::new();
            write_list(&mut json, moves, Counts::OfAll);
            assert_eq!(json, serde_json::to_vec(moves).unwrap());
        }
    }
}
