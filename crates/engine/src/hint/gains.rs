//! The positions with less disorder than a given one, nearest first.

use std::cmp::Ordering;

use dealvet_rules::{Game, Layout, Move, Suit, checker};
use rustc_hash::FxHashSet;

use super::shape::Shape;

/// The cards that lie on one that they do not fit, plus those that are not home for good.
///
/// No move lays a card where it does not fit, so only a take-back could raise this. A card within
/// two ranks of the lowest foundation could come back only to hold one that can go home instead.
/// So no win needs that move, and such a card is home for good.
pub fn disorder(game: &Game, layout: &Layout) -> usize {
    let pairs = layout.columns().flat_map(|column| column.windows(2));
    let misfits = pairs.filter(|pair| !checker::fits(game, pair[1], pair[0])).count();
    let homes = Suit::ALL.map(|suit| usize::from(layout.foundation(suit)));
    let lowest = homes.into_iter().min().unwrap_or(0);
    let for_good = homes.map(|rank| if game.take_back() { rank.min(lowest + 2) } else { rank });
    misfits + 52 - for_good.into_iter().sum::<usize>()
}

/// A position, and the first move of a shortest way to it.
#[derive(Clone, Copy)]
pub struct Reached {
    pub shape: Shape,
    pub first: Move,
}

/// A breadth-first walk, by the checker's moves, over the positions as disordered as its start.
pub struct Walk<'a> {
    game: &'a Game,
    start: &'a Layout,
    disorder: usize,
    seen: FxHashSet<Shape>,
    /// Where it can go on from, once it has left the start.
    edge: Option<Vec<Reached>>,
}

impl<'a> Walk<'a> {
    pub fn new(game: &'a Game, start: &'a Layout) -> Self {
        let seen = FxHashSet::from_iter([Shape::of(start)]);
        Self { game, start, disorder: disorder(game, start), seen, edge: None }
    }

    /// How many positions it has met.
    pub fn size(&self) -> u64 {
        self.seen.len() as u64
    }

    /// The gains that are one move further away than the last, in an order that does not depend on
    /// the start. `None` if there is nowhere left to go, or it would meet over `most` positions.
    pub fn further(&mut self, most: u64) -> Option<Vec<Reached>> {
        let mut gains = Vec::new();
        match self.edge.replace(Vec::new()) {
            None => self.leave(self.start, None, &mut gains),
            Some(edge) if edge.is_empty() => return None,
            Some(edge) => {
                for Reached { shape, first } in edge {
                    self.leave(&shape.layout(self.game), Some(first), &mut gains);
                    if self.size() > most {
                        return None;
                    }
                }
            }
        }
        gains.sort_unstable_by_key(|gain| gain.shape);
        Some(gains)
    }

    fn leave(&mut self, layout: &Layout, first: Option<Move>, gains: &mut Vec<Reached>) {
        for step in layout.legal_moves(self.game) {
            let mut child = layout.clone();
            child.play(self.game, step).expect("the checker listed this move");
            let reached = Reached { shape: Shape::of(&child), first: first.unwrap_or(step) };
            if self.seen.insert(reached.shape) {
                match disorder(self.game, &child).cmp(&self.disorder) {
                    Ordering::Less => gains.push(reached),
                    Ordering::Equal => self.edge.get_or_insert_default().push(reached),
                    Ordering::Greater => {}
                }
            }
        }
    }
}
