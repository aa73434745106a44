//! One position, as people paste it.

mod cards;
mod lines;
#[cfg(test)]
mod tests;
mod words;

use itertools::Itertools;
use serde_json::Value;

pub(super) use cards::read_card;
use lines::{Line, Sheet};

use crate::error::{Error, Result, invalid, refuse};
use crate::piles::Piles;
use crate::{Card, Game, Layout, Place};

pub const LARGEST_FILE: u64 = 64_000;

/// What each line of a board stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Orientation {
    /// Each line is a column, buried card first
    Columns,
    /// Each line is a row, as on a screen
    Rows,
}

impl Layout {
    /// Reads a position: columns or rows of cards in any common spelling, a flat deck, or JSON.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// use dealvet::{Dealer, Game, Layout};
    ///
    /// let game = Game::freecell();
    /// let layout = Dealer::Pcg.deal(&game, 1)?;
    /// assert_eq!(Layout::parse(&game, &layout.to_string().to_lowercase())?, layout);
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn parse(game: &Game, text: &str) -> Result<Self> {
        read(game, text, None)
    }
}

/// Tries each way that the lines could be meant, and accepts the board if one makes sense.
pub fn read(game: &Game, text: &str, orientation: Option<Orientation>) -> Result<Layout> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim_start().starts_with('{') {
        return Ok(from_json(text)?.into_layout(game)?);
    }
    let sheet = Sheet::read(text)?;
    sheet.refuse_repeats()?;
    let shapes = match orientation.or(sheet.orientation) {
        _ if sheet.is_flat() => vec![as_deck(game, &sheet)],
        Some(Orientation::Columns) => vec![as_columns(game, &sheet)],
        Some(Orientation::Rows) => vec![as_rows(game, &sheet, false), as_rows(game, &sheet, true)],
        None => vec![
            as_columns(game, &sheet),
            as_rows(game, &sheet, false),
            as_rows(game, &sheet, true),
        ],
    };
    let is_unmarked_rows = orientation.or(sheet.orientation).is_none() && shapes[0].is_err();
    let (piles, misshapen): (Vec<Piles>, Vec<Error>) = shapes.into_iter().partition_result();
    let (mut layouts, miscounted): (Vec<Layout>, Vec<Error>) =
        piles.into_iter().map(|piles| Ok(piles.into_layout(game)?)).partition_result();
    let fresh = Layout::dealt(game, Card::deck());
    let heights = |layout: &Layout| layout.columns().map(<[_]>::len).collect_vec();
    if layouts.iter().any(|layout| heights(layout) == heights(&fresh)) {
        layouts.retain(|layout| heights(layout) == heights(&fresh));
    }
    match layouts.into_iter().dedup().at_most_one() {
        // Any few lines can be read as rows, so those have to look like a game.
        Ok(Some(layout))
            if is_unmarked_rows && layout.foundations == [0; 4] && !could_arise(game, &layout) =>
        {
            refuse!(
                "its {} lines are not the {} columns of {}, and as rows they are no position \
                 of it; check --game, put any cells on a Freecells: line, or pass --layout rows",
                sheet.lines.len(),
                game.columns,
                game.name
            )
        }
        Ok(Some(layout)) => Ok(layout),
        Ok(None) => Err(miscounted
            .into_iter()
            .next()
            .unwrap_or_else(|| invalid!("{}", misshapen.iter().take(2).join("; and ")))),
        Err(_) if orientation == Some(Orientation::Rows) => {
            refuse!(
                "the first row could be cells and foundations; \
                 put those on Freecells: and Foundations: lines"
            )
        }
        Err(_) => {
            refuse!("the lines could be rows or columns; pass --layout rows or --layout columns")
        }
    }
}

/// Whether every card that lies higher than the deal put any is in sequence, as play leaves it.
pub fn could_arise(game: &Game, layout: &Layout) -> bool {
    layout.columns().zip(Layout::dealt(game, Card::deck()).columns()).all(|(cards, dealt)| {
        let mut played = cards.windows(2).skip(dealt.len().saturating_sub(1));
        played.all(|pair| pair[0].rank() == pair[1].rank() + 1)
    })
}

fn as_deck(game: &Game, sheet: &Sheet) -> Result<Piles> {
    let mut piles = Piles { columns: vec![Vec::new(); game.columns.into()], ..Piles::default() };
    for (card, place) in sheet.lines.iter().flat_map(Line::cards).zip(&game.deal) {
        match *place {
            Place::Column(column) => piles.columns[usize::from(column)].push(card),
            _ => piles.cells.push(Some(card)),
        }
    }
    Ok(piles)
}

fn as_columns(game: &Game, sheet: &Sheet) -> Result<Piles> {
    let wanted = usize::from(game.columns);
    let mut columns = Vec::new();
    for line in &sheet.lines {
        if sheet.lines.len() < wanted {
            columns.extend(vec![Vec::new(); line.blanks_before]);
        }
        columns.push(line.cards().collect());
    }
    if columns.len() != wanted {
        refuse!(
            "as columns, it has {} and {} has {wanted} (mark an empty one with a colon, or \
             check --game)",
            sheet.lines.len(),
            game.name
        );
    }
    Ok(Piles { columns, ..sheet.labelled.clone() })
}

/// With `screen`, the first row holds the cells and then the four foundations.
fn as_rows(game: &Game, sheet: &Sheet, screen: bool) -> Result<Piles> {
    let wanted = usize::from(game.columns);
    let mut piles = Piles { columns: vec![Vec::new(); wanted], ..sheet.labelled.clone() };
    let mut rows = sheet.rows(wanted).into_iter();
    if screen {
        let top = rows.next().filter(|_| piles.cells.is_empty() && piles.home.is_empty());
        let (_, mut slots) =
            top.ok_or_else(|| invalid!("no row is left for cells and foundations"))?;
        let cells = usize::from(game.cells).max(wanted.max(slots.len()) - 4);
        piles.home = slots.drain(cells.min(slots.len())..).flatten().collect();
        piles.cells = slots;
    }
    for (depth, (line, slots)) in rows.enumerate() {
        for (index, card) in
            slots.into_iter().enumerate().filter_map(|(index, slot)| Some((index, slot?)))
        {
            match piles.columns.get_mut(index) {
                Some(column) if column.len() == depth => column.push(card),
                Some(_) => {
                    refuse!("as rows, line {line} has {card} under a gap (line the cards up)")
                }
                None => refuse!(
                    "as rows, line {line} is wider than the {wanted} columns of {}",
                    game.name
                ),
            }
        }
    }
    Ok(piles)
}

fn from_json(text: &str) -> Result<Piles> {
    let json: Value =
        serde_json::from_str(text).map_err(|error| invalid!("this is not valid JSON: {error}"))?;
    let list = |keys: &[&str]| match keys.iter().find_map(|&key| Some((key, json.get(key)?))) {
        Some((_, Value::Array(items))) => Ok(&items[..]),
        Some((key, _)) => refuse!("{key:?} must be an array"),
        None => Ok(&[][..]),
    };
    let columns = list(&["columns", "tableau piles", "tableau", "cascades"])?;
    if columns.is_empty() {
        refuse!("the JSON needs \"columns\": an array of arrays of cards, buried card first");
    }
    let slots = |items| -> Result<Vec<_>> { <[Value]>::iter(items).map(json_slot).collect() };
    let column = |column: &Value| match column {
        Value::Array(cards) => {
            cards.iter().filter_map(|card| json_slot(card).transpose()).collect()
        }
        _ => refuse!("each column must be an array of cards, not {column}"),
    };
    Ok(Piles {
        columns: columns.iter().map(column).collect::<Result<_>>()?,
        cells: slots(list(&["cells", "freecells", "free cells", "freeCells", "free_cells"])?)?,
        home: slots(list(&["foundations", "foundation", "home"])?)?.into_iter().flatten().collect(),
    })
}

/// A card, nothing, or the top of a pile.
fn json_slot(json: &Value) -> Result<Option<Card>> {
    match json {
        Value::Null => Ok(None),
        Value::String(word) if cards::is_gap(word) => Ok(None),
        Value::String(word) => read_card(word).map(Some),
        Value::Array(pile) => pile.last().map_or(Ok(None), json_slot),
        _ => read_card(&json.to_string()).map(Some),
    }
}
