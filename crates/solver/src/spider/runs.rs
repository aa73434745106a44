//! Columns as chains of runs. A run never changes, so positions share them, and a position is ten
//! numbers.

use dealvet_rules::spider::{Board, COLUMNS};
use dealvet_rules::{Card, Move, NamedPiles, Place};

/// The top run of each column.
pub type Columns = [u32; COLUMNS];
/// The run that an empty column has, and that lies under every column.
pub const FLOOR: u32 = 0;
/// The ten cards of one deal from the stock.
pub type Deal = [u8; COLUMNS];

/// A card as its suit times 16 plus its rank, so that the next card up in its run is one more.
fn code(card: Card) -> u8 {
    card.suit() as u8 * 16 + card.rank()
}

#[inline(always)]
pub fn rank(code: u8) -> u8 {
    code & 15
}

#[inline(always)]
pub fn mix(number: u64) -> u64 {
    let product = number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    product ^ product >> 32
}

/// The deals that are left in the stock.
pub fn deals(board: &Board) -> Vec<Deal> {
    let deals = board.stock().unwrap_or_default().chunks_exact(COLUMNS);
    deals.map(|cards| std::array::from_fn(|column| code(cards[column]))).collect()
}

/// A move in twelve bits: its two columns, and how many cards go. With none, it is a deal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(pub u16);

impl Step {
    pub const DEAL: Self = Self(0);
    /// No move at all.
    pub const STAY: Self = Self(0x10);

    #[inline(always)]
    pub fn new(from: usize, to: usize, count: u8) -> Self {
        Self((from << 8 | to << 4) as u16 | u16::from(count))
    }

    #[inline(always)]
    pub fn parts(self) -> (usize, usize, u8) {
        (usize::from(self.0 >> 8), usize::from(self.0 >> 4 & 15), self.0 as u8 & 15)
    }

    pub fn to_move(self) -> Option<Move> {
        let (from, to, count) = self.parts();
        let run = Move::new(Place::Column(from as u8), Place::Column(to as u8)).with_count(count);
        (self != Self::STAY).then_some(if self == Self::DEAL { Move::TURN } else { run })
    }
}

/// What each part of a column costs. The manual describes them, as a strategy's terms.
#[derive(Clone, Copy, Default)]
pub struct Prices {
    pub card: i32,
    pub column: i32,
    pub length: i32,
    pub off_suit: i32,
    pub gap: i32,
    pub rising_gap: i32,
    pub face_down: i32,
    pub noise: i32,
    /// Which noise it is.
    pub salt: u64,
}

impl Prices {
    /// What the cards of a run cost.
    #[inline(always)]
    fn of_run(&self, size: u8) -> i32 {
        let size = i32::from(size);
        self.card * size + self.length * ((size * size) >> 3)
    }
}

/// Face-up cards that fall in one suit, or one card that is face down, and all that lies under them.
#[derive(Clone, Copy, Default)]
pub struct Run {
    /// A hash of the column.
    pub key: u64,
    pub under: u32,
    /// A hash of the column's gaps, where a run lies on a card that is face down or does not take
    /// it. No move makes a gap, so positions of one shape have been dug equally far.
    pub shape: u32,
    /// What the column costs.
    pub cost: i32,
    /// The card on top.
    pub card: u8,
    /// The cards in this run.
    pub size: u8,
    /// The runs in the column.
    pub runs: u8,
    /// The cards in the column.
    pub height: u8,
}

/// Every run that a search has made.
pub struct Runs {
    pub all: Vec<Run>,
    prices: Prices,
}

impl Runs {
    /// The runs of a board, and its columns.
    pub fn of(board: &Board, prices: Prices) -> (Self, Columns) {
        let mut runs = Self { all: vec![Run::default()], prices };
        let columns = std::array::from_fn(|column| {
            let (cards, hidden) = (board.cards_in(column), board.hidden()[column]);
            cards.iter().zip(0..).fold(FLOOR, |top, (&card, below)| {
                runs.keep(runs.deal_on(top, code(card), below <= hidden))
            })
        });
        (runs, columns)
    }

    #[inline(always)]
    pub fn get(&self, run: u32) -> &Run {
        &self.all[run as usize]
    }

    #[inline(always)]
    pub fn keep(&mut self, run: Run) -> u32 {
        if run.size == 0 {
            return FLOOR;
        }
        self.all.push(run);
        self.all.len() as u32 - 1
    }

    /// The column once `count` cards that it takes are laid on it, of which `card` is the lowest.
    #[inline(always)]
    pub fn lay(&self, top: u32, card: u8, count: u8) -> Run {
        let (old, prices) = (self.get(top), &self.prices);
        if old.card != card + count {
            let price = if top == FLOOR { prices.column } else { prices.off_suit };
            return self.keyed(self.started(top, card, count, price));
        }
        let size = old.size + count;
        if size == Card::KING {
            return *self.get(old.under);
        }
        let cost = old.cost + prices.of_run(size) - prices.of_run(old.size);
        self.keyed(Run { card, size, cost, height: old.height + count, ..*old })
    }

    /// The column once any card is dealt to it.
    #[inline]
    pub fn deal_on(&self, top: u32, card: u8, is_face_down: bool) -> Run {
        let (old, prices) = (self.get(top), &self.prices);
        if top == FLOOR || rank(old.card) == rank(card) + 1 && !is_face_down {
            return self.lay(top, card, 1);
        }
        let luck = (mix(old.key ^ mix(prices.salt << 8 | u64::from(card))) & 63) as i32 - 32;
        let price = prices.gap
            + i32::from(rank(card) >= rank(old.card)) * prices.rising_gap
            + i32::from(is_face_down) * prices.face_down
            + luck * prices.noise / 32;
        let gap = (mix(u64::from(card) << 8 | u64::from(old.card)) >> 40) as u32;
        self.keyed(Run { shape: old.shape + gap + 1, ..self.started(top, card, 1, price) })
    }

    /// A new run on a column, but for its key.
    #[inline(always)]
    fn started(&self, under: u32, card: u8, size: u8, price: i32) -> Run {
        let old = self.get(under);
        let cost = old.cost + price + self.prices.of_run(size);
        Run { under, cost, card, size, runs: old.runs + 1, height: old.height + size, ..*old }
    }

    /// The column once `count` cards leave its top run.
    #[inline(always)]
    pub fn lift(&self, top: u32, count: u8) -> Run {
        let old = self.get(top);
        if count == old.size {
            return *self.get(old.under);
        }
        let (card, size, height) = (old.card + count, old.size - count, old.height - count);
        let cost = old.cost + self.prices.of_run(size) - self.prices.of_run(old.size);
        self.keyed(Run { card, size, height, cost, ..*old })
    }

    #[inline(always)]
    fn keyed(&self, run: Run) -> Run {
        let own = u64::from(run.card) << 4 | u64::from(run.size);
        Run { key: mix(self.get(run.under).key.wrapping_add(own)), ..run }
    }

    /// Makes a step. It adds at most two runs, or ten if it deals `cards`.
    #[inline]
    pub fn play(&mut self, columns: &mut Columns, step: Step, cards: &Deal) {
        let (from, to, count) = step.parts();
        if count > 0 {
            let Run { card, size, under, .. } = *self.get(columns[from]);
            columns[to] = self.keep(self.lay(columns[to], card, count));
            columns[from] =
                if count == size { under } else { self.keep(self.lift(columns[from], count)) };
        } else if step == Step::DEAL {
            for (top, &card) in columns.iter_mut().zip(cards) {
                *top = self.keep(self.deal_on(*top, card, false));
            }
        }
    }

    /// Adds every move between columns to `steps`. Unless their order matters, it uses only the
    /// first empty column, and moves no whole column there.
    pub fn list_steps(&self, columns: &Columns, is_ordered: bool, steps: &mut Vec<Step>) {
        let mut by_rank = [0u16; 16];
        for (column, &top) in columns.iter().enumerate() {
            by_rank[usize::from(rank(self.get(top).card))] |= 1 << column;
        }
        let empty = if is_ordered { by_rank[0] } else { lowest_bit(by_rank[0]) };
        for (from, &top) in columns.iter().enumerate() {
            let run = self.get(top);
            for count in 1..=run.size {
                let fitting = by_rank[usize::from(rank(run.card + count))];
                let targets = fitting | if is_ordered || count < run.height { empty } else { 0 };
                steps.extend(bits(targets).map(|to| Step::new(from, to, count)));
            }
        }
    }
}

#[inline(always)]
pub fn lowest_bit(set: u16) -> u16 {
    set & set.wrapping_neg()
}

#[inline(always)]
pub fn bits(mut set: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
