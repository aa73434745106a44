//! Hints that cannot circle, although each sees only the position. `README.md` has the argument.

mod stuck;
#[cfg(test)]
mod tests;

use dealvet_rules::{Card, Error, Game, Key, Layout, Move, with_family};
use rustc_hash::FxHashSet;

use crate::family::Solve;
use crate::settings::Settings;
use crate::solver::Solver;
use crate::verdict::Verdict;

/// This bounds a hint's time and memory. A neighbour's neighbourhood is never larger.
const LARGEST_NEIGHBOURHOOD: usize = 10_000;

/// What to do in a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// These moves win, and the first is the hint. There are none if the game is won.
    Line(Vec<Move>),
    /// No move wins.
    Unwinnable,
    /// The budget was too small to tell.
    Unproved,
}

impl Settings {
    /// The same, with a search for short wins that is small enough to run for every hint.
    pub fn for_hints(mut self) -> Self {
        self.short = true;
        self.short_budget = with_family!(self.game.family(), R => R::HINT_BUDGET);
        self
    }

    /// The positions that one request may take in all, if it solves more than one layout.
    pub fn budget_for_many(&self) -> u64 {
        10 * self.prove_budget.max(Self::GRADE_BUDGET)
    }
}

impl Solver {
    /// How to go on once the game's autoplay has made its own moves. Following one hint after
    /// another wins. See [`Settings::for_hints`].
    pub fn hint(&mut self, layout: &Layout) -> Result<Hint, Error> {
        let (game, mut layout) = (self.game().clone(), layout.clone());
        layout.check_fits(&game)?;
        layout.autoplay(&game);
        let mut line = Vec::new();
        while let Some(safe) = layout.safe_move(&game).filter(|_| !layout.is_won()) {
            layout.play(&game, safe).expect("a safe move is legal");
            line.push(safe);
        }
        if layout.is_won() {
            return Ok(Hint::Line(line));
        }
        // A safe move needs only some win after it, since it lowers the work that is left.
        let stops = match self.way_on(&game, &layout, line.is_empty())? {
            Ok(stops) => stops,
            Err(no_win) => return Ok(no_win),
        };
        for (key, card) in stops {
            let step = move_to(&key, card, &game, &layout).expect("one key has one set of moves");
            layout.play(&game, step).expect("the checker listed this move");
            line.push(step);
        }
        Ok(Hint::Line(line))
    }

    /// The move of a player who cannot see the hidden cards, unless nothing is worth doing.
    pub fn fair_hint(&mut self, layout: &Layout) -> Result<Option<Move>, Error> {
        let (game, mut layout) = (self.game(), layout.clone());
        layout.check_fits(game)?;
        layout.autoplay(game);
        if layout.is_won() {
            return Ok(None);
        } else if game.table().has_stock {
            return Ok(with_family!(game.family(), R => R::blind_move(game, &layout)));
        }
        Ok(if let Hint::Line(line) = self.hint(&layout)? { line.first().copied() } else { None })
    }

    /// The shortest way to a win from `layout`, among the solutions of its neighbourhood.
    fn way_on(
        &mut self,
        game: &Game,
        layout: &Layout,
        asks_neighbours: bool,
    ) -> Result<Result<Vec<Stop>, Hint>, Error> {
        let (start, work) = (Key::of(game, layout), layout.work_left(game));
        let mut neighbourhood = FxHashSet::from_iter([start.clone()]);
        let (mut unsolved, mut ways_on) = (vec![start.clone()], Vec::new());
        let mut positions_left = self.settings().budget_for_many();
        while let Some(first) = unsolved.pop() {
            if neighbourhood.len() > LARGEST_NEIGHBOURHOOD || positions_left == 0 {
                return Ok(Err(Hint::Unproved));
            }
            let mut table = first.layout(game);
            let outcome = self.solve(&table)?;
            positions_left = positions_left.saturating_sub(outcome.all_positions());
            let moves = match outcome.verdict {
                Verdict::Winnable(solution) => solution.with_runs(game, &table),
                Verdict::Unwinnable if first == start => return Ok(Err(Hint::Unwinnable)),
                Verdict::Unwinnable | Verdict::Unproved => continue,
            };
            let (mut stops, mut is_near) = (Vec::<Stop>::new(), asks_neighbours);
            let mut passes_start = first == start;
            for step in moves {
                let card = table.check(game, step).expect("the checker has replayed this");
                table.play(game, step).expect("the checker has replayed this");
                let key = Key::of(game, &table);
                is_near &= table.work_left(game) >= work;
                if is_near && neighbourhood.insert(key.clone()) {
                    unsolved.push(key.clone());
                }
                if is_near && key == start {
                    (stops, passes_start) = (Vec::new(), true);
                } else if is_near || passes_start {
                    stops.push((key, card));
                } else {
                    break;
                }
            }
            ways_on.extend(passes_start.then_some(stops));
        }
        Ok(ways_on.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).ok_or(Hint::Unproved))
    }
}

/// A position on the way to a win, and the card whose move leads there.
type Stop = (Key, Card);

/// The move of `card` that gives `layout` this key, named by the game's own columns and cells.
fn move_to(key: &Key, card: Card, game: &Game, layout: &Layout) -> Option<Move> {
    let leads_there = |&step: &Move| {
        let mut after = layout.clone();
        after.play(game, step).is_ok() && Key::of(game, &after) == *key
    };
    let moves = layout.legal_moves(game);
    // A pair may be named by either card, so the card only says which to try first.
    let likely = moves.iter().filter(|&&step| layout.check(game, step) == Ok(card));
    likely.chain(&moves).copied().find(leads_there)
}
