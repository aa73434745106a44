//! The second opinion on `unwinnable`: every position, by the checker's own moves.
//!
//! It shares no code with the solver, and is meant to be read in a sitting. That makes it slow.

use rustc_hash::FxHashSet;

use crate::{Doubt, Game, Layout, Member, NamedPiles, Referee};

/// The most memory that a search takes for each position of its budget, while its lists grow.
pub const BYTES_PER_POSITION: u64 = 300;

/// How a plain search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opinion {
    /// It reached a won position, perhaps by a move that the game leaves in doubt.
    Winnable,
    /// It saw every position, and none is won.
    Unwinnable,
    /// There are more positions than its budget.
    TooLarge,
}

/// Visits up to `budget` positions, of a layout that fits `game`. It makes the moves that are in
/// doubt too, since `unwinnable` has to hold either way.
pub fn search(game: &Game, start: &Layout, budget: u64) -> Opinion {
    with_family!(game.family(), R => {
        let (rules, board) = R::of(game).zip(R::board(start)).expect("the layout fits the game");
        search_from(rules, game.doubts(), board.clone(), budget)
    })
}

fn search_from<R: Referee>(rules: &R, doubts: &[Doubt], start: R::Board, budget: u64) -> Opinion {
    let settled = |mut board: R::Board| {
        rules.autoplay(&mut board);
        while let Some(step) = rules.safe_move(&board) {
            rules.play(&mut board, step).expect("a safe move is legal");
        }
        rules.key(&board)
    };
    let mut untried = vec![settled(start)];
    let mut seen = FxHashSet::from_iter(untried.clone());
    while let Some(key) = untried.pop() {
        let board = rules.board_of(&key);
        if board.is_won() {
            return Opinion::Winnable;
        }
        let after = |step| {
            let mut child = board.clone();
            rules.play(&mut child, step).expect("the checker listed this move");
            child
        };
        let doubtful = rules.doubtful_children(doubts, &board);
        for child in rules.moves(&board).into_iter().map(after).chain(doubtful).map(settled) {
            if seen.insert(child.clone()) {
                untried.push(child);
            }
            if seen.len() as u64 > budget {
                return Opinion::TooLarge;
            }
        }
    }
    Opinion::Unwinnable
}
