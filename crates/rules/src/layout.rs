//! Where every card is, in a game of any family.

use std::fmt;

use itertools::Itertools;

use crate::family::AnyBoard;
use crate::game::{Dealing, Deck};
use crate::{Card, Game, NamedPiles, Place, Places, Rules, Suit};

/// The table: a fresh deal, or a game part-way through.
///
/// It prints in a form that `read_board` reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout(pub(crate) AnyBoard);

impl Layout {
    /// A table with no cards at all, for tests to fill.
    pub fn empty(game: &Game) -> Self {
        with_rules!(game, rules => rules.empty_board().into())
    }

    /// Deals `cards` in order, as the game does.
    pub fn dealt(game: &Game, cards: impl IntoIterator<Item = Card>) -> Self {
        let mut deck = Deck::new();
        deck.extend(cards.into_iter().take(deck.capacity()));
        Self::laid_out(game, &game.dealing, deck)
    }

    pub(crate) fn laid_out(game: &Game, dealing: &Dealing, deck: Deck) -> Self {
        with_rules!(game, rules => dealing.deal(deck, rules.empty_board()).into())
    }

    /// Its piles, by their names.
    #[inline]
    pub fn named_piles(&self) -> &dyn NamedPiles {
        with_board!(&self.0, board => board)
    }

    /// The columns from left to right, each with its buried card first.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = &[Card]> {
        let piles = self.named_piles();
        (0..piles.width()).map(|column| piles.cards_in(column))
    }

    /// The cards at `place`, if it is one of the columns.
    pub fn column(&self, place: Place) -> Option<&[Card]> {
        self.named_piles().column(place)
    }

    /// The cards at `place` that lie face up, if it is one of the columns.
    pub fn face_up(&self, place: Place) -> Option<&[Card]> {
        self.named_piles().face_up(place)
    }

    /// The stock, with its next card first. It is empty in a game that has none.
    pub fn stock(&self) -> &[Card] {
        self.named_piles().stock().unwrap_or_default()
    }

    /// The waste, with its top card last. It is empty in a game that has none.
    pub fn waste(&self) -> &[Card] {
        self.named_piles().waste().unwrap_or_default()
    }

    /// What each cell holds.
    pub fn cells(&self) -> &[Option<Card>] {
        self.named_piles().cells()
    }

    /// The cards that are in cells.
    pub fn cell_cards(&self) -> Vec<Card> {
        self.cells().iter().flatten().copied().collect()
    }

    /// The highest rank of `suit` at home, or 0.
    pub fn foundation(&self, suit: Suit) -> u8 {
        self.named_piles().foundations()[suit as usize]
    }

    /// The top card of each foundation that has any.
    pub fn home_cards(&self) -> Vec<Card> {
        Card::of_ranks(self.named_piles().foundations())
    }

    /// Whether `card` is on its foundation.
    pub fn is_home(&self, card: Card) -> bool {
        self.named_piles().is_home(card)
    }

    /// Whether the game is won.
    pub fn is_won(&self) -> bool {
        self.named_piles().is_won()
    }

    /// The card that a move from `place` would take.
    pub fn top(&self, place: Place) -> Option<Card> {
        self.named_piles().top(place)
    }

    /// Every column, then every cell.
    pub fn places(&self) -> Places {
        self.named_piles().places()
    }

    /// Puts a card down as a deal does, whatever the rules say. The game must have that place.
    pub fn put(&mut self, card: Card, place: Place) {
        with_board!(&mut self.0, board => board.put(card, place));
    }

    /// Writes the layout one column or row a line, with `show` spelling each card. A face-down
    /// card is in angle brackets.
    pub fn describe(&self, show: impl Fn(Card) -> String) -> String {
        let piles = self.named_piles();
        let place = |card: &Option<Card>| card.map_or("-".to_owned(), &show);
        let pile = |name: &str, cards: &[Card]| {
            cards.iter().fold(name.to_owned(), |line, &card| line + " " + &show(card))
        };
        let mut lines = Vec::new();
        let has_home = piles.foundations() != [0; 4];
        if has_home {
            let tops = Suit::ALL.map(|suit| place(&self.top(Place::Foundation(suit))));
            lines.push(format!("Foundations: {}", tops.join(" ")));
        }
        if let Some(last) = self.cells().iter().rposition(Option::is_some) {
            lines.push(format!("Freecells: {}", self.cells()[..=last].iter().map(place).join(" ")));
        }
        lines.extend(piles.stock().map(|stock| pile("Stock:", stock)));
        lines.extend((!self.waste().is_empty()).then(|| pile("Waste:", self.waste())));
        lines.extend(piles.pass().filter(|&pass| pass > 1).map(|pass| format!("Pass: {pass}")));
        // With no card marked, a reader could not tell that none is face down.
        if piles.hidden().iter().max() == Some(&0) {
            lines.push(format!("Hidden: {}", piles.hidden().iter().join(" ")));
        }
        lines.extend(piles.rows().iter().map(|row| row.iter().map(place).join(" ")));
        // An empty column would be a blank line, so mark the columns of a game under way.
        let marked = has_home || self.columns().any(<[Card]>::is_empty);
        for (column, place) in self.columns().zip(self.places()) {
            let hidden = column.len() - self.face_up(place).map_or(0, <[Card]>::len);
            let word = |(depth, &card)| {
                if depth < hidden { format!("<{}>", show(card)) } else { show(card) }
            };
            let mark = marked.then(|| ":".to_owned());
            lines.push(mark.into_iter().chain(column.iter().enumerate().map(word)).join(" "));
        }
        lines.join("\n")
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|card| card.to_string()))
    }
}
