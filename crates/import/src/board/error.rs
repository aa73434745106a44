//! Why a text is not a board.

use itertools::Itertools;

use super::cards::UnknownCard;
use crate::vocabulary::{Rule, UnclearName};
use dealvet_rules::error::InputError;
use dealvet_rules::words::quoted;
use dealvet_rules::{Card, PilesError};

/// Why a text, or a line of a boards file, is not one position of a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// Nothing in it is a card.
    #[error("there are no cards in it; write one column a line")]
    NoCards,
    /// This line has a fault.
    #[error("line {0}: {1}")]
    OnLine(usize, Box<Self>),
    /// A word is no card.
    #[error(transparent)]
    Card(#[from] UnknownCard),
    /// A line's cards could be a column, the cells or something else.
    #[error("unknown label {}; use Foundations, Freecells, Column, Stock or Waste", quoted(.0))]
    Label(String),
    /// A line's number does not follow the last.
    #[error("the columns are out of order; list them all, from left to right")]
    OutOfOrder,
    /// A card is there twice.
    #[error(
        "line {line}: {card} is repeated (it is {} too){}",
        .first.map_or("in the foundations".to_owned(), |first| format!("on line {first}")),
        .missing.map_or("; a board needs each card once".to_owned(), |card| {
            format!(", and {card} is missing")
        })
    )]
    Repeated {
        /// The card.
        card: Card,
        /// Where it is the second time.
        line: usize,
        /// Where it is the first time, unless that is at home.
        first: Option<usize>,
        /// The one card that is not there, if only one is not.
        missing: Option<Card>,
    },
    /// The lines are not the game's columns, and do not look like its rows.
    #[error("its {0} lines of cards are not the game's {1} columns, and do not look like its rows")]
    Shape(usize, u8),
    /// The lines may be columns, but some empty ones are not marked.
    #[error("it does not show which of the {0} columns are empty; give each a line with a colon")]
    UnmarkedColumns(u8),
    /// As a row, this line does not fit the game's columns.
    #[error("as a row, line {0} is wider than the game's {1} columns")]
    TooWide(usize, u8),
    /// As a row, this line has a card with none above it, or between two columns.
    #[error(
        "as a row, line {0} has {1} under no card; line the cards up, or write -- for each gap"
    )]
    OutOfLine(usize, Card),
    /// Rows and columns both make sense.
    #[error("the lines could be rows or columns")]
    RowsOrColumns,
    /// The rows make sense in two ways.
    #[error(
        "the rows can be read in two ways; write -- for each gap, and put any cells and \
         foundations on Freecells: and Foundations: lines"
    )]
    UnclearRows,
    /// The lines under a stock or a waste could be more of it, or the tableau.
    #[error(
        "it does not show where the stock or the waste ends; write each on one line, with a blank \
         line after it"
    )]
    UnclearEnd,
    /// Empty fields shape the rows, so they cannot show which cards have gone too.
    #[error(
        "an empty field could be spacing or a card that has gone; write the rows with no empty \
         fields, and with - for each card that has gone"
    )]
    Staggered,
    /// The waste has more than its top card, and these cards are nowhere.
    #[error(
        "the waste seems to be only partly given, since the board lacks {}; give the whole waste, \
         or only its top card",
        .0.iter().format(" ")
    )]
    PartOfWaste(Vec<Card>),
    /// A name says something that no reader can use.
    #[error(transparent)]
    Unclear(#[from] UnclearName),
    /// The board states a rule that the game does not have.
    #[error(
        "the board says {rule}, in {}, but this game has {}", quoted(.written),
        .own.as_ref().map_or("no such rule".to_owned(), |own| format!("{} {own}", .rule.name))
    )]
    OtherRule {
        /// The key or the line that says it.
        written: String,
        /// What it says.
        rule: Rule,
        /// The game's own value for that rule.
        own: Option<String>,
    },
    /// The board names the first game, and is read for the second.
    #[error("the board says that it is of {title}, but the game is {1}", title = quoted(.0))]
    OtherGame(String, String),
    /// Two names are for one thing.
    #[error(
        "{} says again what {} has said; give each once, and call the cards that are yet to be \
         turned \"stock\", and those that have been \"waste\"", quoted(.1), quoted(.0)
    )]
    Twice(String, String),
    /// This name should have a number for each column.
    #[error("{} must have a count for each column, as in 0 1 2 3 4 5 6", quoted(.0))]
    NotCounts(String),
    /// This name should have one number.
    #[error("{} must be one number: which time through the stock this is, from 1", quoted(.0))]
    NotAPass(String),
    /// A game is under way, and a count of passes may be the limit or those used so far.
    #[error(
        "\"passes\" and \"redeals\" are read as the limit, so it does not say which pass this is; \
         add a line such as Pass: 1, or in JSON \"pass\": 1"
    )]
    NoPass,
    /// A game is under way, and nothing says which cards lie face down.
    #[error(
        "it does not show which cards are face down; write each as <7H>, or count those of each \
         column, in a line such as Hidden: 0 1 2 3 4 5 6 or in JSON as \"hidden\": [0, 1, 2, …]"
    )]
    UnmarkedFaceDown,
    /// A card that is marked as face down is not buried.
    #[error(
        "a face-down card is on top of its column, or lies on a face-up one; write each column \
         with its buried card first, and its top card face up"
    )]
    StrayFaceDown,
    /// The marks and counts of face-down and face-up cards do not fit each other or the columns.
    #[error(
        "its marks and counts of face-down and face-up cards do not agree with each other or with \
         the columns; keep only \"hidden\", with a count for each column"
    )]
    FacesDiffer,
    /// It is another program's board, with a stock or a waste.
    #[error(
        "other programs list a stock and a waste in either order; write \"columns\" with each \
         buried card first, \"stock\" with the next card first, and \"waste\" with the top card last"
    )]
    UnclearOrder,
    /// This many digits are not a deck.
    #[error(
        "these {0} digits are not a deck, which has 156: for each card, a rank from 01 to 13 and a \
         suit from 1 to 4"
    )]
    Digits(usize),
    /// A flat deck has so many cards, and the game deals so many.
    #[error("this list of {0} cards is not the {1} that the game deals; write one column a line")]
    DeckSize(usize, usize),
    /// Its objects lie deeper than this.
    #[error("its objects lie more than {0} deep; give the board alone")]
    TooDeep(usize),
    /// It is not JSON.
    #[error(
        "this is not valid JSON: {0}; a board is such as {example}",
        example = r#"{"id": "a", "columns": [["JD", …], …]}"#
    )]
    Syntax(String),
    /// A key holds the wrong kind of value.
    #[error("{1} (under {key})", key = quoted(.0))]
    Value(String, String),
    /// The object has no columns.
    #[error(
        "missing field `columns`: an array of arrays of cards, each with its buried card first; \
         where cards cover each other, give `rows` from the top"
    )]
    NoColumns,
    /// The foundations hold numbers that are not a rank for each suit.
    #[error(
        "as numbers, the foundations are four ranks from 0 to 13, for clubs, diamonds, hearts \
         and spades"
    )]
    NotRanks,
    /// This key holds cards.
    #[error(
        "{} holds cards, and is not a key that dealvet reads; use \"columns\", \"rows\", \
         \"cells\", \"foundations\", \"stock\" and \"waste\"",
        quoted(.0)
    )]
    StrayCards(String),
    /// Cards are missing, and this line, which was taken for prose, has one of them.
    #[error(
        "line {0} has {1} among words that are not cards; give each pile a line of its own, with \
         a label such as Freecells:, Foundations: or Waste:"
    )]
    AmongWords(usize, Card),
    /// A line of a boards file has no id.
    #[error("this board has no \"id\"; give each one a string or a number")]
    NoId,
    /// The id cannot be shown.
    #[error("an id cannot be empty or hold control characters, as {} does; rename it", quoted(.0))]
    UnprintableId(String),
    /// The id is longer than this.
    #[error("an id may be at most {0} bytes long; shorten it")]
    LongId(usize),
    /// The piles are not a position of the game.
    #[error(transparent)]
    Piles(#[from] PilesError),
}

impl BoardError {
    /// Whether the text may well be a position, and only fails to say which.
    pub(super) fn is_ambiguity(&self) -> bool {
        use BoardError::{
            NoPass, RowsOrColumns, UnclearOrder, UnclearRows, UnmarkedColumns, UnmarkedFaceDown,
        };
        matches!(
            self,
            RowsOrColumns
                | UnclearRows
                | UnmarkedColumns(_)
                | UnmarkedFaceDown
                | UnclearOrder
                | NoPass
        )
    }

    pub(super) fn on_line(self, number: usize) -> Self {
        Self::OnLine(number, Box::new(self))
    }
}

impl InputError for BoardError {}
