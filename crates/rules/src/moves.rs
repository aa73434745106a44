//! Moves and their standard notation.

use std::fmt;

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
}

impl Place {
    pub(crate) fn symbol(self) -> char {
        let symbol = match self {
            Self::Column(column) => COLUMN_SYMBOLS.get(usize::from(column)),
            Self::Cell(cell) => CELL_SYMBOLS.get(usize::from(cell)),
            Self::Home => Some(&b'h'),
        };
        symbol.map_or('?', |&symbol| symbol.into())
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Self> {
        let find = |symbols: &[u8]| symbols.iter().position(|&known| char::from(known) == symbol);
        let column = find(COLUMN_SYMBOLS).map(|column| Self::Column(column as u8));
        let cell = || find(CELL_SYMBOLS).map(|cell| Self::Cell(cell as u8));
        column.or_else(cell).or((symbol == 'h').then_some(Self::Home))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Column(column) => write!(f, "column {}", u16::from(column) + 1),
            Self::Cell(_) => write!(f, "cell {}", self.symbol()),
            Self::Home => f.write_str("home"),
        }
    }
}

/// A move of one card, or of a run between columns. It prints in standard notation: `5a`, `13v2`.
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
    /// A move of one card.
    pub fn new(from: Place, to: Place) -> Self {
        Self { from, to, count: 1 }
    }

    /// Gives `emit` the single-card moves that carry this run, which must fit in `spare`.
    pub(crate) fn spell_out(self, spare: Spare, emit: &mut impl FnMut(Self)) {
        let Self { from, to, count } = self;
        if u32::from(count) <= spare.cells.count_ones() + 1 {
            let free = (0..8).filter(|cell| spare.cells >> cell & 1 == 1);
            let cells: arrayvec::ArrayVec<u8, 8> = free.take(usize::from(count) - 1).collect();
            cells.iter().for_each(|&cell| emit(Self::new(from, Place::Cell(cell))));
            emit(Self::new(from, to));
            cells.iter().rev().for_each(|&cell| emit(Self::new(Place::Cell(cell), to)));
            return;
        }
        // Rest the run's tail in an empty column, move its head, and fetch the tail.
        let rest = Place::Column(spare.columns.trailing_zeros() as u8);
        let spare = Spare { columns: spare.columns & (spare.columns - 1), ..spare };
        let tail = count / 2;
        Self { from, to: rest, count: tail }.spell_out(spare, emit);
        Self { from, to, count: count - tail }.spell_out(spare, emit);
        Self { from: rest, to, count: tail }.spell_out(spare, emit);
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write_moves(&[*self]))
    }
}

/// Moves in standard notation, with spaces between.
pub(crate) fn write_moves(moves: &[Move]) -> String {
    let mut text = String::with_capacity(moves.len() * 3);
    for step in moves {
        text.extend([step.from.symbol(), step.to.symbol()]);
        if step.count != 1 {
            text += &format!("v{:x}", step.count);
        }
        text.push(' ');
    }
    text.pop();
    text
}

/// The free cells and empty columns that a run can pass through, a bit for each.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spare {
    pub cells: u8,
    pub columns: u16,
}

impl Spare {
    pub(crate) fn longest_run(self) -> u32 {
        (self.cells.count_ones() + 1) << self.columns.count_ones()
    }
}
