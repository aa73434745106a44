//! One word of a solution, in each notation.

use arrayvec::ArrayString;

use crate::board::read_card;
use dealvet_rules::{Move, Place, Suit};

/// Adds a word's moves, if it is in the notation.
pub(crate) type WordReader = fn(&str, &mut Vec<Written>) -> Option<()>;

/// The foundations of both solvers' notations, in their order.
const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts];

/// A move, before the table shows what it leaves unsaid.
#[derive(Clone, Copy)]
pub(crate) struct Written {
    pub word: ArrayString<8>,
    pub step: Move,
    /// Whether it says how many cards it takes.
    pub is_sized: bool,
    /// Whether it turns cards from the stock, after turning the waste over if it must.
    pub is_draw: bool,
}

impl Written {
    pub fn sized(word: &str, step: Move) -> Self {
        let word = ArrayString::from(word).unwrap_or_default();
        Self { word, step, is_sized: true, is_draw: false }
    }

    pub fn draw(word: &str) -> Self {
        Self { is_draw: true, ..Self::sized(word, Move::TURN) }
    }

    pub fn turn_over(word: &str) -> Self {
        Self::sized(word, Move::new(Place::Waste, Place::Stock))
    }

    /// In either case. fc-solve writes the tenth column as `10`, and the eighth cell as `k`.
    fn standard(word: &str) -> Option<Self> {
        let mut lower = ArrayString::<8>::from(word).ok()?;
        lower.make_ascii_lowercase();
        let respelt = || lower.replace(['-', '>', '→'], "").replace("10", "0").replace('k', "i");
        let step = Move::from_standard(&lower).or_else(|| Move::from_standard(&respelt()))?;
        Some(Self { is_sized: lower.contains('v'), ..Self::sized(word, step) })
    }
}

/// `5a` or `13v2`, or several such with no spaces between.
pub(crate) fn standard(mut word: &str, moves: &mut Vec<Written>) -> Option<()> {
    if let Some(written) = Written::standard(word) {
        moves.push(written);
        return Some(());
    }
    // A deal's number would pass for moves between columns.
    if word.len() <= 20 && word.parse::<u128>().is_ok() {
        return None;
    }
    while !word.is_empty() {
        let length = match word.as_bytes() {
            [b'0'..=b'9', _, b'v' | b'V', ..] => 4,
            [b'h' | b'H', ..] => 3,
            [b's' | b'S', ..] => 1,
            _ => 2,
        };
        moves.push(Written::standard(word.get(..length)?)?);
        word = &word[length..];
    }
    Some(())
}

/// `7H`, `7H+6C` or `s`, where cards only leave the table.
pub(crate) fn cards(word: &str, moves: &mut Vec<Written>) -> Option<()> {
    moves.push(match (&*word.to_lowercase(), word.split_once('+')) {
        ("s" | "sw", _) => Written::sized(word, Move::TURN),
        ("draw", _) => Written::draw(word),
        ("ws" | "recycle", _) => Written::turn_over(word),
        (_, None) => Written::sized(word, Move::take(read_card(word)?)),
        (_, Some((card, other))) => {
            Written::sized(word, Move::pair(read_card(card)?, read_card(other)?))
        }
    });
    Some(())
}

/// `DR2` is two turns, `NEW` turns the waste over, `WD` goes to the diamonds, and `67-2` is a run.
/// `F7` flips a card, which here turns up by itself.
pub(crate) fn ksolve(word: &str, moves: &mut Vec<Written>) -> Option<()> {
    let place = |symbol: u8| match symbol {
        b'1'..=b'9' => Some(Place::Column(symbol - b'1')),
        b'W' => Some(Place::Waste),
        _ => SUITS.into_iter().find(|suit| suit.letter() == symbol.into()).map(Place::Foundation),
    };
    let count = |from: usize| word.get(from..)?.parse::<u8>().ok();
    match *word.to_ascii_uppercase().as_bytes() {
        [b'D', b'R', ..] => moves.extend(vec![Written::draw(word); count(2)?.into()]),
        [b'N', b'E', b'W'] => moves.push(Written::turn_over(word)),
        [b'F', b'1'..=b'9'] => {}
        [from, to] => moves.push(Written::sized(word, between(place(from)?, place(to)?))),
        [from, to, b'-', ..] => {
            let step = between(place(from)?, place(to)?).with_count(count(3)?);
            moves.push(Written::sized(word, step));
        }
        _ => return None,
    }
    Some(())
}

/// `@@AE`: each `@` is a turn, `A` the waste, `B` to `E` the foundations, and `F` the first column.
pub(crate) fn pile_letters(mut word: &str, moves: &mut Vec<Written>) -> Option<()> {
    let place = |letter: u8| match letter {
        b'A' => Some(Place::Waste),
        b'B'..=b'E' => Some(Place::Foundation(SUITS[usize::from(letter - b'B')])),
        b'F'..=b'L' => Some(Place::Column(letter - b'F')),
        _ => None,
    };
    while !word.is_empty() {
        let written = match *word.as_bytes() {
            [b'@', ..] => Written::draw("@"),
            [from, to, ..] => {
                let step = between(place(from)?, place(to)?);
                Written { is_sized: false, ..Written::sized(&word[..2], step) }
            }
            _ => return None,
        };
        word = &word[written.word.len()..];
        moves.push(written);
    }
    Some(())
}

/// A card goes to the foundation of its own suit, whichever is named.
fn between(from: Place, to: Place) -> Move {
    Move::new(from, if matches!(to, Place::Foundation(_)) { Place::Home } else { to })
}
