//! Moves and their standard notation.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::words::quoted;
use crate::{Card, Error, Suit};

const COLUMN_SYMBOLS: &[u8; 10] = b"1234567890";
/// `h` is home, so the eighth cell is `i`.
const CELL_SYMBOLS: &[u8; 8] = b"abcdefgi";

/// Where a card can be. Columns and cells count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Place {
    /// A column of the tableau.
    Column(u8),
    /// A free cell.
    Cell(u8),
    /// The foundation of the card's suit.
    Home,
    /// One suit's foundation, to take a card back from.
    Foundation(Suit),
    /// The cards that are yet to be turned.
    Stock,
    /// Those that have been.
    Waste,
    /// A row of cards that cover those above, counted from the top.
    Row(u8),
    /// Wherever this card lies, in a game whose moves name cards.
    Card(Card),
}

impl Place {
    /// Its number, if it is a column.
    #[inline(always)]
    pub fn column(self) -> Option<u8> {
        if let Self::Column(column) = self { Some(column) } else { None }
    }

    /// Its character in a move.
    pub fn symbol(self) -> char {
        let symbol = match self {
            Self::Column(line) | Self::Row(line) => COLUMN_SYMBOLS.get(usize::from(line)),
            Self::Cell(cell) => CELL_SYMBOLS.get(usize::from(cell)),
            Self::Home | Self::Foundation(_) => Some(&b'h'),
            Self::Stock => Some(&b's'),
            Self::Waste => Some(&b'w'),
            Self::Card(_) => None,
        };
        symbol.map_or('?', |&symbol| symbol.into())
    }

    /// The place that a character of a move stands for.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let find = |symbols: &[u8]| symbols.iter().position(|&known| char::from(known) == symbol);
        let column = find(COLUMN_SYMBOLS).map(|column| Self::Column(column as u8));
        let cell = || find(CELL_SYMBOLS).map(|cell| Self::Cell(cell as u8));
        let pile =
            || [Self::Home, Self::Stock, Self::Waste].into_iter().find(|it| it.symbol() == symbol);
        column.or_else(cell).or_else(pile)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Column(column) => write!(f, "column {}", u16::from(column) + 1),
            Self::Cell(_) => write!(f, "cell {}", self.symbol()),
            Self::Home | Self::Foundation(_) => f.write_str("home"),
            Self::Stock => f.write_str("the stock"),
            Self::Waste => f.write_str("the waste"),
            Self::Row(row) => write!(f, "row {}", u16::from(row) + 1),
            Self::Card(card) => write!(f, "move that names a card, as {card} does"),
        }
    }
}

/// A move of one card, or of a run between columns. It prints and parses in standard notation:
/// `5a`, `13v2`, `h3c` to take the top club back to column 3, or `s` to turn the stock. Where cards
/// only leave the table, a move names them: `7H`, or `7H+6C` for a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Where the cards are.
    pub from: Place,
    /// Where they go.
    pub to: Place,
    /// How many there are.
    pub count: u8,
}

impl Move {
    /// Turns the next cards of the stock or, if it is empty, turns the waste over.
    pub const TURN: Self = Self { from: Place::Stock, to: Place::Waste, count: 1 };

    /// A move of one card.
    #[inline]
    pub fn new(from: Place, to: Place) -> Self {
        Self { from, to, count: 1 }
    }

    /// Takes one card off the table, wherever it lies.
    pub fn take(card: Card) -> Self {
        Self::new(Place::Card(card), Place::Home)
    }

    /// Takes two cards off the table together.
    pub fn pair(card: Card, other: Card) -> Self {
        Self::new(Place::Card(card), Place::Card(other))
    }

    /// The same move with a run of `count` cards.
    #[inline]
    pub fn with_count(self, count: u8) -> Self {
        Self { count, ..self }
    }

    /// Reads one move in standard notation, and no other spelling.
    pub fn from_standard(word: &str) -> Option<Self> {
        if let Some((card, other)) = word.split_once('+') {
            return Some(Self::pair(Card::from_standard(card)?, Card::from_standard(other)?));
        } else if let Some(card) = Card::from_standard(word) {
            return Some(Self::take(card));
        }
        let place = |symbol: u8| Place::from_symbol(symbol.into());
        let (from, to, count) = match *word.as_bytes() {
            [b's'] => return Some(Self::TURN),
            [from, to] => (place(from)?, to, 1),
            [from, to, b'v', count] => (place(from)?, to, char::from(count).to_digit(16)? as u8),
            [b'h', to, letter] => {
                let is_named =
                    |suit: &Suit| suit.letter() == char::from(letter.to_ascii_uppercase());
                (Place::Foundation(Suit::ALL.into_iter().find(is_named)?), to, 1)
            }
            _ => return None,
        };
        Some(Self { from, to: place(to)?, count })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_moves(&[*self]))
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        Self::from_standard(word).ok_or_else(|| {
            Error::worded(format!("{} is not a move; write it like 5a, 3h or 13v2", quoted(word)))
        })
    }
}

/// A move that names its card, so that a game can tell when it has sent that card home already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct CardMove {
    /// The card, the highest of a run, or the one that a turn shows or hides.
    pub card: Card,
    /// Where it is, in standard notation.
    pub from: char,
    /// Where it goes.
    pub to: char,
    /// How many cards move.
    pub count: u8,
    /// The other card of a pair.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub with: Option<Card>,
}

impl CardMove {
    /// `step`, which moves `card`.
    pub fn new(card: Card, step: Move) -> Self {
        Self { card, from: step.from.symbol(), to: step.to.symbol(), count: step.count, with: None }
    }
}

/// Moves in standard notation, with spaces between.
pub fn write_moves(moves: &[Move]) -> String {
    let mut text = String::with_capacity(moves.len() * 3);
    for step in moves {
        match (step.from, step.to) {
            _ if *step == Move::TURN => text.push('s'),
            (Place::Card(card), Place::Card(other)) => text += &format!("{card}+{other}"),
            (Place::Card(card), _) => text += &card.to_string(),
            (from, to) => text.extend([from.symbol(), to.symbol()]),
        }
        if let Place::Foundation(suit) = step.from {
            text.push(suit.letter().to_ascii_lowercase());
        }
        if step.count != 1 {
            text += &format!("v{:x}", step.count);
        }
        text.push(' ');
    }
    text.pop();
    text
}
