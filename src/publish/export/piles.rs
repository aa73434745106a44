//! A game's piles, as a module deals or holds them.

use dealvet_rules::error::Result;
use dealvet_rules::{Dealer, Game, Layout, Place, Suit};
use itertools::Itertools;
use serde_json::{Value, json};

/// The JSON of a deal, with a number for each card: how many are dealt before it.
pub(super) fn numbered_deal(game: &Game, dealer: Dealer) -> Result<Value> {
    let dealing = dealer.dealing(game);
    let dealt = dealing.places.iter().copied().zip(dealing.sources()).collect_vec();
    let at = |wanted| dealt.iter().filter(move |(place, _)| *place == wanted).map(|it| it.1);
    let each = |count: usize, place: fn(u8) -> Place| (0..count as u8).map(place).map(at);
    let mut board = json!(dealer.deal(game, *dealer.seeds_in(game).start())?);
    for (name, pile) in board.as_object_mut().into_iter().flatten() {
        let count = pile.as_array().map_or(0, Vec::len);
        *pile = match &**name {
            "columns" => each(count, Place::Column).map(Value::from_iter).collect(),
            "rows" => each(count, Place::Row).map(Value::from_iter).collect(),
            "cells" => each(count, Place::Cell).flatten().collect(),
            "stock" => at(Place::Stock).collect(),
            "waste" => at(Place::Waste).collect(),
            _ => continue,
        };
    }
    Ok(board)
}

/// The TypeScript type of a deal like this one.
pub(super) fn dealt_type(board: &Value) -> String {
    let piles = board.as_object().into_iter().flatten().filter(|(name, _)| *name != "foundations");
    let depth = |pile: &Value| if pile[0].is_array() { "[][]" } else { "[]" };
    let fields = piles.map(|(name, pile)| format!("{name}: string{}", depth(pile)));
    format!("{{ {}; foundations?: string[] }}", fields.format("; "))
}

/// A user's own board. Where there are cells, it has those that hold a card, and each suit's rank.
pub(super) fn own_board(game: &Game, layout: &Layout) -> Value {
    let mut board = json!(layout);
    if game.table().cells.is_some() {
        board["cells"] = json!(layout.cell_cards());
        board["foundations"] = json!(Suit::ALL.map(|suit| layout.foundation(suit)));
    }
    board
}

/// The TypeScript type of [`own_board`].
pub(super) fn own_type(game: &Game) -> String {
    let table = game.table();
    let fields = [
        (table.columns > 0, "columns: string[][]"),
        (!table.rows.is_empty(), "rows: (string | null)[][]"),
        (table.cells.is_some(), "cells: string[]; foundations: number[]"),
        (table.has_stock, "stock: string[]"),
        (table.has_waste, "waste?: string[]"),
        (table.has_hidden, "hidden?: number[]"),
        (table.has_foundations && table.cells.is_none(), "foundations?: string[]"),
        (table.has_passes, "pass?: number"),
    ];
    format!("{{ {} }}", fields.iter().filter(|it| it.0).map(|it| it.1).format("; "))
}
