//! Whether a player has anything left to do.

use dealvet_rules::{Error, Game, Key, Layout, sort_few};
use rustc_hash::FxHashSet;

use crate::solver::Solver;
use crate::verdict::Verdict;

/// Nearly every answer takes fewer boards than this.
const FIRST_BOARDS: u64 = 500;
/// A whole board takes about this many times the room of a search's position.
const BOARD_COST: u64 = 10;

impl Solver {
    /// Whether no line of play can turn up a card or get another one home. None if `prove_budget`
    /// is too small to tell. A game that is won is not stuck.
    ///
    /// No face-down card bears on the answer, since any line that shows one makes it false.
    pub fn is_stuck(&mut self, layout: &Layout) -> Result<Option<bool>, Error> {
        layout.check_fits(self.game())?;
        let boards = self.settings().prove_budget.div_ceil(BOARD_COST);
        if let Some(answer) = try_every_line(self.game(), layout, boards.min(FIRST_BOARDS)) {
            return Ok(Some(answer));
        }
        // Where the next card is far off, as late in Spider, a win is the quickest line to find.
        Ok(match self.solve(layout)?.verdict {
            Verdict::Winnable(_) => Some(false),
            _ => try_every_line(self.game(), layout, boards),
        })
    }
}

fn try_every_line(game: &Game, layout: &Layout, budget: u64) -> Option<bool> {
    let mut start = layout.clone();
    start.autoplay(game);
    if start.is_won() {
        return Some(false);
    }
    let [hidden, left] = start.named_piles().cards_to_go();
    let mut untried = vec![Key::of(game, &start)];
    let mut seen = FxHashSet::from_iter(untried.clone());
    while let Some(key) = untried.pop() {
        let table = key.layout(game);
        let mut children = Vec::new();
        for step in table.legal_moves(game) {
            let mut child = table.clone();
            child.play(game, step).expect("the checker listed this move");
            let [now_hidden, now_left] = child.named_piles().cards_to_go();
            if now_hidden < hidden || now_left < left {
                return Some(false);
            }
            let key = Key::of(game, &child);
            children.extend(seen.insert(key.clone()).then(|| (child.work_left(game), key)));
        }
        if seen.len() as u64 > budget {
            return None;
        }
        sort_few(&mut children, |(work, _)| std::cmp::Reverse(*work));
        untried.extend(children.into_iter().map(|(_, key)| key));
    }
    Some(true)
}
