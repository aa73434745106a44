//! Players who see neither the face-down cards nor the stock.
//!
//! Stored tiers rest on every choice of [`score`], so none of those may change. `README.md` says
//! why a player cannot circle.

use dealvet_rules::spider::{Board, COLUMNS};
use dealvet_rules::{Move, NamedPiles};

use super::runs::{self, Columns, FLOOR, Prices, Runs, Step, mix, rank};

/// How many plays a deal is graded by.
const PLAYS: u64 = 24;
/// How many moves a player looks ahead, to grade and to hint.
const GRADING_SIGHT: u8 = 2;
const HINTING_SIGHT: u8 = 4;
/// The most by which a grading player misjudges what a move achieves.
const WHIM: u64 = 80;

/// None of these depends on what an unseen card is, until it has been turned up.
const PRICES: Prices = Prices {
    card: 12,
    column: 85,
    length: -10,
    off_suit: 170,
    gap: 120,
    rising_gap: 0,
    face_down: 80,
    noise: 0,
    salt: 0,
};
const MOVE: i32 = 16;
/// Of two like moves, that of the higher card leaves the other open.
const RANK: i32 = 8;
/// Any progress is worth more than any tidying.
const PROGRESS: i32 = 100_000;
/// With no progress in sight, an empty column only keeps the stock from dealing.
const UNFILLED: i32 = 1000;

struct Player {
    runs: Runs,
    columns: Columns,
    has_stock: bool,
    /// Which of the varied plays this is, from 1. Play 0 has no whims.
    play: u64,
    steps: Vec<Step>,
}

impl Player {
    fn new(board: &Board, play: u64) -> Self {
        let (runs, columns) = Runs::of(board, PRICES);
        let has_stock = board.stock().is_some_and(|stock| !stock.is_empty());
        Self { runs, columns, has_stock, play, steps: Vec::new() }
    }

    /// The most that `sight` moves can gain, and the first of them. A line ends where it cuts a run
    /// or makes progress, so it never goes on from a card that it has turned up.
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
                let highest = source.card + count - 1;
                let whim = mix(mix(self.play) ^ (u64::from(highest) << 4 | from as u64)) % WHIM;
                PROGRESS + RANK * i32::from(rank(highest)) + whim as i32 * i32::from(self.play > 0)
            } else {
                self.best(&after, if count < source.size { 0 } else { sight - 1 }).0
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
    Player::new(board, 0).choose(HINTING_SIGHT)?.to_move()
}

/// Plays until nothing is worth doing. Gives the work at the start and at the end: the runs on the
/// table, the cards in the stock, and those that are face down once more.
fn play_out(board: &Board, play: u64) -> [u64; 2] {
    let (mut player, all_deals) = (Player::new(board, play), runs::deals(board));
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
    let plays = (1..=PLAYS).map(|play| play_out(board, play));
    let [all, left] = plays.fold([0, 0], |sums, work| [sums[0] + work[0], sums[1] + work[1]]);
    1000u64.saturating_sub(1000 * left / all.max(1)) as u16
}
