//! The moves that a game's description leaves open. The checker passes none of them.

use super::{Board, Open};
use crate::{Card, Doubt, Move, Place};

/// What each move leads to that one of `doubts` would allow.
pub(super) fn children_of(rules: &Open, doubts: &[Doubt], board: &Board) -> Vec<Board> {
    if doubts.is_empty() {
        return Vec::new();
    }
    let doubts = |doubt| doubts.contains(&doubt);
    let free_cells = board.cells.iter().filter(|cell| cell.is_none()).count();
    let room = (free_cells + 1) << board.columns.iter().filter(|cards| cards.is_empty()).count();
    let rises = |pair: &[Card]| pair[0].suit().card(pair[0].rank() + 1) == Some(pair[1]);
    let falls = |pair: &[Card]| rules.fits(pair[1], pair[0]);

    let mut children = Vec::new();
    for (cards, from) in board.columns.iter().zip((0..).map(Place::Column)) {
        for count in 2..=cards.len() {
            let group = &cards[cards.len() - count..];
            let is_allowed = |to: Place| match to {
                Place::Home => {
                    let has_room = doubts(Doubt::GroupsHome) && count <= room;
                    (has_room || doubts(Doubt::LongGroupsHome)) && group.windows(2).all(rises)
                }
                _ => doubts(Doubt::LongerRuns) && count <= room && group.windows(2).all(falls),
            };
            let columns = (0..rules.columns).map(Place::Column).filter(|&to| to != from);
            for to in columns.chain([Place::Home]).filter(|&to| is_allowed(to)) {
                if rules.check_landing(board, group[0], to).is_ok() {
                    let mut child = board.clone();
                    child.shift(group[0], Move { from, to, count: count as u8 });
                    children.push(child);
                }
            }
        }
    }
    children
}
