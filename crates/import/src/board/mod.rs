//! One position, as people paste it.
//!
//! The text is cut into lines and sorted. Then each reading that the lines
//! allow is made, those that are a whole deck of the game are kept, and they have to agree.

mod cards;
mod columns;
mod covering;
mod draft;
mod error;
mod json;
mod lines;
mod pieces;
mod prose;
mod readings;
mod rows;
mod run_on;
mod sheet;
mod solvers;
#[cfg(test)]
mod tests;
mod unknown;

use itertools::Itertools;

pub use cards::UnknownCard;
pub(super) use cards::read_card;
use draft::Draft;
pub use error::BoardError;
pub(super) use json::Object;
use sheet::Sheet;

use dealvet_rules::game::presets;
use dealvet_rules::{Card, Dealer, Error, Game, Layout, Piles, PilesError};

/// In bytes.
pub const LARGEST_FILE: u64 = 64_000;

/// What each line of a board stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Each line is a column, buried card first.
    Columns,
    /// Each line is a row, as on a screen.
    Rows,
}

/// Reads a position: columns or rows of cards in any common spelling, a flat deck, or JSON.
///
/// ```
/// # mod dealvet { pub use {dealvet_import::board::read_board, dealvet_rules::*}; }
/// use dealvet::{Dealer, Game, read_board};
///
/// let game = Game::freecell();
/// let layout = Dealer::Pcg.deal(&game, 1)?;
/// assert_eq!(read_board(&game, &layout.to_string().to_lowercase())?, layout);
/// # Ok::<(), dealvet::Error>(())
/// ```
pub fn read_board(game: &Game, text: &str) -> Result<Layout, Error> {
    Ok(read(game, text, None)?)
}

/// Reads a board whose lines are as `given`, or as the text itself shows.
pub fn read(game: &Game, text: &str, given: Option<Orientation>) -> Result<Layout, BoardError> {
    Ok(read_form(game, text, given)?.0)
}

/// Also whether the text was a flat deck.
pub(super) fn read_form(
    game: &Game,
    text: &str,
    given: Option<Orientation>,
) -> Result<(Layout, bool), BoardError> {
    if let Some((object, around)) = split_object(text) {
        return Ok((read_object(game, object, said_in(game, &around)?)?, false));
    }
    if let Some(deck) = solvers::digit_deck(text) {
        said_in(game, text)?;
        // The digits are in the usual order of dealing, whatever this game's is.
        let usual = presets::all().into_iter().find(|(_, usual)| usual.table() == game.table());
        return Ok((deal(game, usual.as_ref().map_or(game, |it| &it.1), deck?)?, false));
    }
    let relabelled = solvers::relabelled(game, text);
    run_on::choose(game, relabelled.as_deref().unwrap_or(text), given)
}

/// The text's JSON object, if it has one, and the title, code fence or footer around that.
fn split_object(text: &str) -> Option<(&str, String)> {
    let (before, rest) = text.split_at(text.find('{')?);
    let (object, after) = rest.split_at(rest.rfind('}').map_or(rest.len(), |end| end + 1));
    let first_key =
        object[1..].split_once(':').map(|(key, _)| key.trim().trim_matches(['"', '\'']));
    let is_first = before.trim_start_matches('\u{feff}').trim().is_empty();
    let has_key = first_key.is_some_and(|key| !key.contains([',', '}', '\n']));
    let has_cards = [before, after].into_iter().flat_map(str::lines).any(pieces::is_several_cards);
    (is_first || has_key && !has_cards)
        .then(|| (object, [before, &"\n".repeat(object.matches('\n').count()), after].concat()))
}

/// The object may be as JavaScript has it, with comments, bare keys or a last comma.
fn read_object(game: &Game, object: &str, draft: Draft) -> Result<Layout, BoardError> {
    serde_json::from_str::<Object>(object).map_or_else(
        |error| {
            // The other parser sets no limit on depth.
            let is_small = object.matches(['[', '{']).count() < 500;
            let loose = is_small.then(|| json5::from_str::<serde_json::Value>(object).ok());
            let strict = loose.flatten().ok_or(error)?.to_string();
            serde_json::from_str::<Object>(&strict)?.layout_with(game, draft.clone())
        },
        |object| object.layout_with(game, draft.clone()),
    )
}

/// What some lines say, of which none is a pile.
fn said_in(game: &Game, text: &str) -> Result<Draft, BoardError> {
    let mut draft = Draft::default();
    for (number, line) in (1..).zip(text.lines()) {
        prose::read(&mut draft, game, line).map_err(|error| error.on_line(number))?;
    }
    Ok(draft)
}

fn read_sheet(
    game: &Game,
    sheet: &Sheet,
    given: Option<Orientation>,
) -> Result<Layout, BoardError> {
    sheet.check_labels()?;
    if sheet.is_flat() {
        return deal(game, game, sheet.lines.iter().flat_map(lines::Line::cards).collect());
    }
    let table = game.table();
    let layout = match table.rows {
        // Where cards leave for good, columns that are left out would not be missed.
        [] if table.names_cards && sheet.lines.is_empty() => {
            Err(BoardError::UnmarkedColumns(game.columns()))
        }
        [] => readings::choose(game, sheet, given),
        _ => covering::draft(game, sheet)?.settle(game),
    };
    let is_lost = |card: &Card| match &layout {
        Err(BoardError::Piles(PilesError::NotADeck { missing, .. })) => missing.contains(card),
        // Where cards leave the table for good, nothing else would miss it.
        Ok(layout) => !layout.is_home(*card) && !Piles::from(layout).cards().contains(card),
        Err(_) => false,
    };
    if let Some(&(line, card)) = sheet.in_prose.iter().find(|(_, card)| is_lost(card)) {
        return Err(BoardError::AmongWords(line, card));
    }
    if let Some(fault) = &sheet.misspelt
        && table.names_cards
        && Card::deck().iter().any(is_lost)
    {
        return Err(fault.clone());
    }
    let waste = sheet.labelled.piles.waste.as_ref().map_or(0, Vec::len);
    layout.map_err(|fault| match fault {
        BoardError::Piles(PilesError::NotADeck { missing, .. })
            if table.names_cards && !table.has_passes && waste > 1 && missing.len() > 1 =>
        {
            BoardError::PartOfWaste(missing)
        }
        fault => fault,
    })
}

/// The position of `game` in which `deck` lies as `order` deals it.
fn deal(game: &Game, order: &Game, deck: Vec<Card>) -> Result<Layout, BoardError> {
    let dealt = deck.iter().filter(|&&card| !order.starts_home(card)).count();
    if dealt != order.deal_order().len() {
        return Err(BoardError::DeckSize(deck.len(), order.deal_order().len()));
    }
    Ok(Piles::from(&Layout::dealt(order, deck)).into_layout(game)?)
}

/// A deal of `game`, for its shape.
pub(super) fn any_deal(game: &Game) -> Layout {
    Layout::dealt(game, Dealer::default().fresh_deck(game, 1))
}

/// Whether every card that lies higher than the deal put any is in sequence, as play leaves it. A
/// stock with no waste is dealt onto the columns, and so may leave any card anywhere.
pub fn could_arise(game: &Game, layout: &Layout) -> bool {
    let is_played = |(cards, dealt): (&[Card], &[Card])| {
        let mut played = cards.windows(2).skip(dealt.len().saturating_sub(1));
        played.all(|pair| pair[0].rank() == pair[1].rank() + 1)
    };
    game.table().has_stock && !game.table().has_waste
        || layout.columns().zip(any_deal(game).columns()).all(is_played)
}
