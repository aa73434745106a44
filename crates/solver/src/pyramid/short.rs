//! A beam for short wins, with one layer for each number of moves made.

use dealvet_rules::{Error, Move};
use rustc_hash::FxHashSet;

use super::deal::{Deal, PLACES, Position, Step};
use super::depth_first;
use super::easier::Easier;
use crate::host::Host;
use crate::ladder::best_first;
use crate::lease::{Lease, Shortage};

/// A win takes about this many moves, which share the budget.
const DEPTH: u64 = 50;
/// A step is at most a whole pass of turns and then its pair, so only this many layers wait.
const LONGEST_STEP: usize = 27;
/// No position has more steps.
const MOST_STEPS: u64 = 100;

pub(super) fn memory(budget: u64) -> u64 {
    depth_first::MEMORY.min(budget * 1000) + budget * MOST_STEPS * size_of::<Waiting>() as u64
}

/// A position, the kept one that it came from, and the pair between.
#[derive(Clone, Copy)]
struct Waiting {
    score: i32,
    position: Position,
    parent: u32,
    cards: [u8; 2],
}

pub(super) fn search(
    deal: &Deal,
    budget: u64,
    host: &dyn Host,
) -> Result<Option<Vec<Move>>, Error> {
    Lease::new(host).retrying(|lease| search_within(deal, budget, lease))
}

fn search_within(
    deal: &Deal,
    budget: u64,
    lease: &mut Lease,
) -> Result<Option<Vec<Move>>, Shortage> {
    let width = (budget / DEPTH).max(2) as usize;
    let (mut easier, mut seen) = (Easier::default(), FxHashSet::default());
    let mut layers: [Vec<Waiting>; LONGEST_STEP] = Default::default();
    layers[0].push(Waiting { score: 0, position: deal.start, parent: 0, cards: [0; 2] });
    let mut kept: Vec<Waiting> = Vec::new();
    while layers.iter().any(|layer| !layer.is_empty()) && (kept.len() as u64) < 2 * budget {
        let (mut layer, first) = (std::mem::take(&mut layers[0]), kept.len());
        for node in best_first(layer.iter().map(|it| it.score)).map(|number| layer[number]) {
            let from = node.position;
            if deal.is_won(&from) {
                let back =
                    |node: &Waiting| Some(kept[node.parent as usize]).filter(|_| node.parent > 0);
                let line = std::iter::successors((first > 0).then_some(node), back);
                return Ok(Some(
                    deal.moves(Vec::from_iter(line.map(|it| it.cards)).into_iter().rev()),
                ));
            } else if kept.len() - first == width {
                break;
            } else if !seen.insert(from) || !easier.may_win(deal, &from, lease)? {
                continue;
            }
            let mut steps = Vec::from_iter(deal.king_step(&from));
            if steps.is_empty() {
                deal.table_steps(&from, |step| {
                    steps.push(step);
                    false
                });
                deal.deck_steps(&from, false, |step| steps.push(step));
            }
            for Step { cards, turns, to } in steps {
                // A card that plays from the stock need not be turned.
                let is_from_stock =
                    deal.stock_plays() && (cards[1] < PLACES || cards[0] == cards[1]);
                let later =
                    &mut layers[usize::from(1 + turns.saturating_sub(is_from_stock.into()))];
                lease.make_room(later, 1)?;
                later.push(Waiting {
                    score: score(deal, &to),
                    position: to,
                    parent: kept.len() as u32,
                    cards,
                });
            }
            lease.make_room(&mut kept, 1)?;
            kept.push(node);
        }
        layer.clear();
        layers[0] = layer;
        layers.rotate_left(1);
    }
    Ok(None)
}

/// Lower is nearer to a win.
fn score(deal: &Deal, position: &Position) -> i32 {
    let (table, deck) = (position.table.count_ones(), position.deck.count_ones());
    if deal.is_won(position) {
        return 0;
    }
    let deck_weight = if deal.must_empty_deck() { 4 } else { 1 };
    (8 * table + deck_weight * deck + 2 * (7 - position.free.count_ones())) as i32
}
