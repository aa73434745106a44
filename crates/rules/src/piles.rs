//! A board as plain data, and the checks that make it a layout.

use itertools::Itertools;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::error::InputError;
use crate::{Card, Game, Layout, Member, Rules, Table};

/// Why some piles are not a position of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PilesError {
    /// There are more columns than the game has, or fewer.
    #[error("there are {found} columns, but the game has {wanted}")]
    Columns {
        /// How many there are.
        found: usize,
        /// How many the game has.
        wanted: u8,
    },
    /// There are more cells than the game has, or fewer.
    #[error("there are {found} cells, but the game has {wanted}")]
    Cells {
        /// How many there are.
        found: usize,
        /// How many the game has.
        wanted: u8,
    },
    /// The rows are not of these lengths.
    #[error(
        "the game has rows of {} places, from the top; mark a place whose card has gone with - or null",
        .0.iter().format(", ")
    )]
    Rows(&'static [u8]),
    /// A card is in a cell past the game's last, which is given too.
    #[error("{0} is in a cell beyond the game's {1}")]
    BeyondCells(Card, u8),
    /// The board has a stock and the game has none, or the other way round.
    #[error("{}", if *.0 { "this game has a stock, and the board has none; list it as Stock:, with its next card first" } else { "the board has a stock, a waste or face-down cards, and this game has none" })]
    Stock(bool),
    /// The board has this, and the game does not.
    #[error("the board has {0}, which this game does not; leave that out, or check the game")]
    NoSuchPile(&'static str),
    /// The counts of face-down cards cannot be so.
    #[error(
        "each column must have its top card face up, and no more cards face down than a deal gives any"
    )]
    Hidden,
    /// The board's pass is not one of the game's.
    #[error("the board is in pass {0}, which this game does not have; passes count from 1")]
    Pass(u16),
    /// The cards are not the game's deck.
    #[error("{}; a board needs each of the 52 cards once", miscounts(.repeated, .missing))]
    NotADeck {
        /// The cards that are there more than once.
        repeated: Vec<Card>,
        /// The cards that are not there.
        missing: Vec<Card>,
    },
    /// No play of the game leads to this board, for the reason given.
    #[error("{0}")]
    Impossible(String),
    /// The layout was made for another game.
    #[error("the layout is not one of this game")]
    OtherGame,
}

impl InputError for PilesError {}

fn miscounts(repeated: &[Card], missing: &[Card]) -> String {
    let lists = [("repeated", repeated), ("missing", missing)].into_iter();
    let lists = lists.filter(|(_, cards)| !cards.is_empty());
    lists.map(|(label, cards)| format!("{label} {}", cards.iter().format(" "))).join(", and ")
}

/// A board as plain data, not yet checked. This is the JSON of every layout that dealvet writes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Piles {
    /// Each has its buried card first.
    pub columns: Vec<Vec<Card>>,
    /// From the top, with None where a card has gone.
    pub rows: Vec<Vec<Option<Card>>>,
    /// Free cells at the end may be left out.
    pub cells: Vec<Option<Card>>,
    /// The top of each foundation, and perhaps cards under it.
    #[serde(rename = "foundations")]
    pub home: Vec<Card>,
    /// The next card first, in a game that has a stock.
    pub stock: Option<Vec<Card>>,
    /// The top card last.
    pub waste: Option<Vec<Card>>,
    /// How many cards of each column lie face down, if that is not all but one.
    pub hidden: Option<Vec<u8>>,
    /// Which time through the stock this is, if not the first.
    pub pass: Option<u16>,
}

impl Serialize for Piles {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        match self.rows.is_empty() {
            true => map.serialize_entry("columns", &self.columns)?,
            false => map.serialize_entry("rows", &self.rows)?,
        }
        match &self.stock {
            Some(stock) => map.serialize_entry("stock", stock)?,
            None => map.serialize_entry("cells", &self.cells)?,
        }
        self.hidden.iter().try_for_each(|hidden| map.serialize_entry("hidden", hidden))?;
        self.waste.iter().try_for_each(|waste| map.serialize_entry("waste", waste))?;
        // A board with both of those has always had its foundations written, even when empty.
        if !self.home.is_empty() || self.hidden.is_some() && self.waste.is_some() {
            map.serialize_entry("foundations", &self.home)?;
        }
        self.pass.iter().try_for_each(|pass| map.serialize_entry("pass", pass))?;
        map.end()
    }
}

impl From<&Layout> for Piles {
    fn from(layout: &Layout) -> Self {
        let piles = layout.named_piles();
        // A free cell before a full one is kept, since moves name cells.
        let used = piles.cells().iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let under_way = Some(piles).filter(|piles| !piles.is_fresh());
        Self {
            columns: layout.columns().map(<[Card]>::to_vec).collect(),
            rows: piles.rows(),
            cells: piles.cells()[..used].to_vec(),
            home: layout.home_cards(),
            stock: piles.stock().map(<[Card]>::to_vec),
            waste: under_way.and_then(|piles| piles.waste()).map(<[Card]>::to_vec),
            hidden: under_way.map(|piles| piles.hidden().to_vec()).filter(|it| !it.is_empty()),
            pass: under_way.and_then(|piles| piles.pass()),
        }
    }
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Piles::from(self).serialize(serializer)
    }
}

impl Piles {
    /// The layout, if these are the game's piles and its cards.
    pub fn into_layout(self, game: &Game) -> Result<Layout, PilesError> {
        self.check_table(game.table())?;
        let last_pass = game.stated().passes.flatten().unwrap_or(u16::MAX);
        if let Some(pass) = self.pass.filter(|pass| !(1..=last_pass).contains(pass)) {
            return Err(PilesError::Pass(pass));
        }
        with_rules!(game, rules => rules.read_piles(self).map(Layout::from))
    }

    fn check_table(&self, table: Table) -> Result<(), PilesError> {
        let has_stock = self.stock.is_some() || self.waste.is_some();
        let has_more = self.hidden.is_some() || self.pass.is_some();
        if table.has_stock != has_stock || !has_stock && has_more {
            return Err(PilesError::Stock(table.has_stock));
        }
        let extras = [
            (!self.rows.is_empty() && table.rows.is_empty(), "rows"),
            (!self.home.is_empty() && !table.has_foundations, "foundations"),
            (self.waste.iter().any(|waste| !waste.is_empty()) && !table.has_waste, "a waste"),
            (self.hidden.iter().flatten().any(|&it| it > 0) && !table.has_hidden, "hidden cards"),
            (self.pass.is_some_and(|pass| pass > 1) && !table.has_passes, "a later pass"),
        ];
        if let Some((_, pile)) = extras.into_iter().find(|extra| extra.0) {
            return Err(PilesError::NoSuchPile(pile));
        }
        if !self.rows.iter().map(Vec::len).eq(table.rows.iter().map(|&places| usize::from(places)))
        {
            return Err(PilesError::Rows(table.rows));
        }
        if self.columns.len() != usize::from(table.columns) {
            return Err(PilesError::Columns { found: self.columns.len(), wanted: table.columns });
        }
        let cells = table.cells.unwrap_or(0);
        let beyond = self.cells.iter().skip(cells.into()).flatten().next();
        beyond.map_or(Ok(()), |&card| Err(PilesError::BeyondCells(card, cells)))
    }

    /// Every card that is not at home.
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        let piles = self.columns.iter().chain(&self.stock).chain(&self.waste).flatten();
        piles.chain(self.rows.iter().flatten().chain(&self.cells).flatten()).copied()
    }

    /// Refuses a card that is there twice, and one that is missing unless `may_be_gone` passes all
    /// those that are.
    pub(crate) fn check_pack(
        &self,
        may_be_gone: impl FnOnce(&[Card]) -> bool,
    ) -> Result<(), PilesError> {
        let home = Card::highest_by_suit(self.home.clone());
        let mut counts = Card::deck().map(|it| u32::from(it.rank() <= home[it.suit() as usize]));
        self.cards().for_each(|card| counts[usize::from(card.index())] += 1);
        if counts == [1; 52] {
            return Ok(());
        }
        let seen = |times: fn(u32) -> bool| {
            let cards = Card::deck().into_iter();
            cards.filter(|card| times(counts[usize::from(card.index())])).collect_vec()
        };
        let (repeated, missing) = (seen(|count| count > 1), seen(|count| count == 0));
        let is_whole = repeated.is_empty() && may_be_gone(&missing);
        if is_whole { Ok(()) } else { Err(PilesError::NotADeck { repeated, missing }) }
    }
}

impl Layout {
    /// Builds a position from its columns, each with its buried card first, what its cells hold,
    /// and the top card of each foundation that has any.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// use dealvet::{Card, Game, Layout, Suit};
    ///
    /// let cards = |text: &str| text.split(' ').map(str::parse).collect::<Result<Vec<Card>, _>>();
    /// let mut columns = vec![Vec::new(); 8];
    /// columns[0] = cards("QS KS")?;
    /// let (cell, home) = (Some("KH".parse()?), cards("KC KD QH JS")?);
    ///
    /// let layout = Layout::from_piles(&Game::freecell(), columns, &[cell], &home)?;
    /// assert_eq!(layout.foundation(Suit::Spades), 11);
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn from_piles(
        game: &Game,
        columns: Vec<Vec<Card>>,
        cells: &[Option<Card>],
        foundations: &[Card],
    ) -> Result<Self, PilesError> {
        Piles { columns, cells: cells.to_vec(), home: foundations.to_vec(), ..Piles::default() }
            .into_layout(game)
    }

    /// Refuses a layout that was made for another family, or for a table of another size.
    #[inline]
    pub fn check_fits(&self, game: &Game) -> Result<(), PilesError> {
        let (piles, table) = (self.named_piles(), game.table());
        let cells = table.cells.unwrap_or(0);
        let is_own = with_family!(game.family(), R => {
            R::of(game).zip(R::board(self)).is_some_and(|(rules, board)| rules.can_play(board))
        });
        match (piles.width(), piles.cells().len()) {
            _ if !is_own => Err(PilesError::OtherGame),
            (found, _) if found != usize::from(table.columns) => {
                Err(PilesError::Columns { found, wanted: table.columns })
            }
            (_, found) if found != usize::from(cells) => {
                Err(PilesError::Cells { found, wanted: cells })
            }
            _ => Ok(()),
        }
    }
}
