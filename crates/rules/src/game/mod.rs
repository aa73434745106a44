//! A game of the FreeCell family, as data.

use serde::{Deserialize, Serialize};

use super::Place;
use crate::error::{Error, Result, invalid, refuse};

pub(crate) const MIN_COLUMNS: u8 = 4;
pub(crate) const MAX_COLUMNS: usize = 10;
pub(crate) const MAX_CELLS: usize = 8;

/// Which cards of the next rank down may go on a column's top card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Build {
    AlternateColours,
    SameSuit,
    AnySuit,
}

/// Which cards may start a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum EmptyColumn {
    AnyCard,
    KingsOnly,
}

/// The rules of a game, and where its cards are dealt.
///
/// ```
/// let game = dealvet::Game::named("freecell")?.with_cells(2)?;
/// assert_eq!((game.name(), game.columns(), game.cells()), ("FreeCell", 8, 2));
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Game {
    pub(crate) name: String,
    pub(crate) columns: u8,
    pub(crate) cells: u8,
    pub(crate) build: Build,
    pub(crate) empty_column: EmptyColumn,
    /// Where each card off the shuffled deck goes. Dealt cells are the first ones.
    pub(crate) deal: Vec<Place>,
}

impl Game {
    pub(crate) const NAMES: [&str; 4] = ["freecell", "bakers", "eight-off", "seahaven"];

    /// FreeCell: eight columns built down in alternate colours, and four cells.
    pub fn freecell() -> Self {
        Self::dealt_across("FreeCell", 8, 4, 0, Build::AlternateColours, EmptyColumn::AnyCard)
    }

    /// A built-in game: `freecell`, `bakers`, `eight-off` or `seahaven`.
    pub fn named(name: &str) -> Result<Self> {
        use {Build::SameSuit, EmptyColumn::*};
        Ok(match name {
            "freecell" => Self::freecell(),
            "bakers" => Self::dealt_across("Baker's Game", 8, 4, 0, SameSuit, AnyCard),
            "eight-off" => Self::dealt_across("Eight Off", 8, 8, 4, SameSuit, KingsOnly),
            "seahaven" => Self::dealt_across("Seahaven Towers", 10, 4, 2, SameSuit, KingsOnly),
            _ => refuse!("unknown game {name:?}; use {} or a .cardz file", Self::NAMES.join(", ")),
        })
    }

    pub(crate) fn dealt_across(
        name: &str,
        columns: u8,
        cells: u8,
        filled: u8,
        build: Build,
        empty_column: EmptyColumn,
    ) -> Self {
        let across = (0..52 - filled).map(|card| Place::Column(card % columns));
        let deal = across.chain((0..filled).map(Place::Cell)).collect();
        Self { name: name.to_owned(), columns, cells, build, empty_column, deal }
    }

    /// The same game with another number of cells: up to 8, and no fewer than the deal fills.
    pub fn with_cells(&self, cells: u8) -> Result<Self> {
        let filled = self.filled_cells();
        if usize::from(cells) > MAX_CELLS {
            refuse!("{cells} cells are too many; use {filled} to {MAX_CELLS}");
        }
        if cells < filled {
            refuse!(
                "{} deals {filled} cards to cells; use {filled} to {MAX_CELLS} cells",
                self.name
            );
        }
        Ok(Self { cells, ..self.clone() })
    }

    /// The name to show people.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many columns there are.
    pub fn columns(&self) -> u8 {
        self.columns
    }

    /// How many cells there are.
    pub fn cells(&self) -> u8 {
        self.cells
    }

    pub(crate) fn filled_cells(&self) -> u8 {
        self.deal.iter().filter(|place| matches!(place, Place::Cell(_))).count() as u8
    }

    /// The deal in move notation, one character a card.
    pub(crate) fn deal_notation(&self) -> String {
        self.deal.iter().map(|place| place.symbol()).collect()
    }
}

/// A game as a manifest spells it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the game's rules")]
struct Written {
    name: String,
    columns: u8,
    cells: u8,
    build: Build,
    empty_column: EmptyColumn,
    deal: String,
}

impl From<Game> for Written {
    fn from(game: Game) -> Self {
        let deal = game.deal_notation();
        let Game { name, columns, cells, build, empty_column, .. } = game;
        Self { name, columns, cells, build, empty_column, deal }
    }
}

impl TryFrom<Written> for Game {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        let Written { name, columns, cells, build, empty_column, deal } = written;
        if columns < MIN_COLUMNS || usize::from(columns) > MAX_COLUMNS {
            refuse!("a game has {MIN_COLUMNS} to {MAX_COLUMNS} columns, not {columns}");
        }
        let bad_deal = || invalid!("the game's deal must give 52 cards a column or a cell each");
        let deal = deal.chars().map(Place::from_symbol).collect::<Option<_>>();
        let game =
            Self { name, columns, cells, build, empty_column, deal: deal.ok_or_else(bad_deal)? };
        let filled = game.filled_cells();
        let exists = |&place: &Place| matches!(place, Place::Column(column) if column < columns);
        if game.deal.len() != 52
            || game.deal.iter().filter(|place| exists(place)).count() != usize::from(52 - filled)
            || !(0..filled).all(|cell| game.deal.contains(&Place::Cell(cell)))
        {
            return Err(bad_deal());
        }
        game.with_cells(cells)
    }
}
