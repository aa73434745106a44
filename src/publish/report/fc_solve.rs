//! A layout as fc-solve reads it.

use dealvet_rules::{Card, Layout};
use itertools::Itertools;

pub(crate) fn board(layout: &Layout) -> String {
    let foundation = |top: &Card| format!("{}-{:.1}", top.suit().letter(), top.to_string());
    let (home, cells) = (layout.home_cards(), layout.cell_cards());
    let column =
        |cards: &[Card]| if cards.is_empty() { ":".to_owned() } else { cards.iter().join(" ") };
    let heading = [
        (!home.is_empty())
            .then(|| format!("Foundations: {}", home.iter().map(foundation).join(" "))),
        (!cells.is_empty()).then(|| format!("Freecells: {}", cells.iter().join(" "))),
    ];
    heading.into_iter().flatten().chain(layout.columns().map(column)).join("\n")
}
