//! Players who see neither the face-down cards nor the stock.
//!
//! Stored tiers rest on every choice of [`score`], so none of those may change. `README.md` says
//! why a player cannot circle.

use dealvet_rules::spider::{Board, COLUMNS};
use dealvet_rules::{Move, NamedPiles};

use super::runs::{self, Columns, FLOOR, Prices, Runs, Step};
use crate::luck::Luck;

/// How many plays a deal is graded by.
const PLAYS: u64 = 24;
/// How many moves a player looks ahead, to grade and to hint.
const GRADING_SIGHT: u8 = 2;
const HINTING_SIGHT: u8 = 3;
/// The most by which a grading player misjudges what a move achieves.
const WHIM: usize = 60;

/// The price of a card that is unseen never changes until it is turned up, so it sways no choice.
const PRICES: Prices = Prices {
    card: 10,
    column: 70,
    king_column: 40,
    off_suit: 60,
    gap: 100,
    king_gap: 0,
    face_down: 20,
    noise: 0,
    salt: 0,
};
const MOVE: i32 = 12;
/// Any progress is worth more than any tidying.
const PROGRESS: i32 = 100_000;
/// With no progress in sight, an empty column only keeps the stock from dealing.
const UNFILLED: i32 = 1000;

struct Player {
    runs: Runs,
    columns: Columns,
    has_stock: bool,
    luck: Option<Luck>,
    steps: Vec<Step>,
}

impl Player {
    fn new(board: &Board, luck: Option<Luck>) -> Self {
        let (runs, columns) = Runs::of(board, PRICES);
        let has_stock = board.stock().is_some_and(|stock| !stock.is_empty());
        Self { runs, columns, has_stock, luck, steps: Vec::new() }
    }

    /// The most that `sight` moves can gain, and the first of them. A line ends where it makes
    /// progress, so it never goes on from a card that it has turned up.
    fn best(&mut self, columns: &Columns, sight: u8) -> (i32, Step) {
        let empty = columns.iter().filter(|&&top| top == FLOOR).count() as i32;
        let mut best = (if self.has_stock { -UNFILLED * empty } else { 0 }, Step::STAY);
        if sight == 0 {
            return best;
        }
        let (listed, made) = (self.steps.len(), self.runs.all.len());
        self.runs.list_steps(columns, false, &mut self.steps);
        for index in listed..self.steps.len() {
            let (step, mut after) = (self.steps[index], *columns);
            let (from, to, count) = step.parts();
            self.runs.play(&mut after, step, &[0; COLUMNS]);
            let [source, target, rest, grown] =
                [columns[from], columns[to], after[from], after[to]].map(|it| *self.runs.get(it));
            let gain = source.cost + target.cost - rest.cost - grown.cost - MOVE;
            let further = if rest.shape != source.shape || grown.height < target.height + count {
                // Of two like moves, that of the higher card leaves the other open.
                let whim = self.luck.as_mut().map_or(0, |luck| luck.below(WHIM));
                PROGRESS + i32::from(runs::rank(source.card) + count) + whim as i32
            } else {
                self.best(&after, sight - 1).0
            };
            if gain + further > best.0 {
                best = (gain + further, step);
            }
            self.runs.all.truncate(made);
        }
        self.steps.truncate(listed);
        best
    }

    fn choose(&mut self, sight: u8) -> Option<Step> {
        let columns = self.columns;
        match self.best(&columns, sight).1 {
            Step::STAY => (self.has_stock && !columns.contains(&FLOOR)).then_some(Step::DEAL),
            step => Some(step),
        }
    }
}

/// The hinting player's move, unless nothing is worth doing.
pub fn fair_move(board: &Board) -> Option<Move> {
    Player::new(board, None).choose(HINTING_SIGHT)?.to_move()
}

/// Plays until nothing is worth doing. Gives the work at the start and at the end: the runs on the
/// table, the cards in the stock, and those that are face down once more.
fn play_out(board: &Board, luck: Luck) -> [u64; 2] {
    let (mut player, all_deals) = (Player::new(board, Some(luck)), runs::deals(board));
    let (mut deals, mut hidden) = (all_deals.iter(), board.hidden().to_vec());
    let work = |player: &Player, hidden: &[u8], deals: usize| {
        let runs = player.columns.iter().map(|&top| player.runs.get(top).runs);
        u64::from(runs.sum::<u8>() + hidden.iter().sum::<u8>()) + (deals * COLUMNS) as u64
    };
    let at_start = work(&player, &hidden, deals.len());
    while let Some(step) = player.choose(GRADING_SIGHT) {
        let cards = if step == Step::DEAL { deals.next() } else { None };
        player.runs.play(&mut player.columns, step, cards.unwrap_or(&[0; COLUMNS]));
        player.has_stock = deals.len() > 0;
        for (hidden, &top) in hidden.iter_mut().zip(&player.columns) {
            *hidden = player.runs.get(top).height.saturating_sub(1).min(*hidden);
        }
    }
    [at_start, work(&player, &hidden, deals.len())]
}

/// The share of the work that varied plays get done on average, in tenths of a percent.
pub fn score(board: &Board) -> u16 {
    let plays = (1..=PLAYS).map(|play| play_out(board, Luck(play)));
    let [all, left] = plays.fold([0, 0], |sums, work| [sums[0] + work[0], sums[1] + work[1]]);
    1000u64.saturating_sub(1000 * left / all.max(1)) as u16
}
