//! Whether a player has anything left to do.

use dealvet_rules::{Game, Key, Layout, sort_few};
use rustc_hash::FxHashSet;

/// Whether no line of play can turn up a card or get another one home. None if there are more than
/// `budget` positions to try. A game that is won is not stuck.
///
/// The search stops at the first card that turns up, so no face-down card bears on the answer.
pub fn is_stuck(game: &Game, layout: &Layout, budget: u64) -> Option<bool> {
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
