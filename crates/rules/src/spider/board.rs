//! Spider's piles, and which boards play could lead to.

use itertools::Itertools;

use super::checker::is_whole_suit;
use super::{COLUMNS, STOCK, TALL_BY_HAND, TALL_IN_PYSOLFC};
use crate::{Card, NamedPiles, Piles, PilesError, Place, Suit};

/// The most cards that a deal leaves face down in a column.
const MOST_HIDDEN: u8 = 5;
/// Where programs put their tall columns. A board with others may be a move into a game.
const USUALLY_TALL: [[u8; 4]; 3] = [TALL_BY_HAND, TALL_IN_PYSOLFC, [6, 7, 8, 9]];

/// Where Spider's cards are. A finished suit is nowhere.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) columns: [Vec<Card>; COLUMNS],
    /// How many cards of each column lie face down.
    pub(super) hidden: [u8; COLUMNS],
    /// The next card first, which goes to the first column.
    pub(super) stock: Vec<Card>,
}

impl Board {
    pub(super) fn read(piles: Piles, suits: u8) -> Result<Self, PilesError> {
        check_cards(piles.cards(), suits).map_err(PilesError::Impossible)?;
        let impossible = |why: String| Err(PilesError::Impossible(why));
        let stock = piles.stock.unwrap_or_default();
        if stock.len() > STOCK || !stock.len().is_multiple_of(COLUMNS) {
            let cards = stock.len();
            return impossible(format!(
                "the stock has {cards} cards, and must have ten for each deal that is left, up to {STOCK}"
            ));
        }
        let columns: [Vec<Card>; COLUMNS] = piles.columns.try_into().expect("the table has ten");
        let buried = columns.each_ref().map(|cards| cards.len().saturating_sub(1) as u8);
        let mut board = Self { columns, hidden: buried, stock };
        match piles.hidden {
            Some(hidden) => board.hidden = hidden.try_into().or(Err(PilesError::Hidden))?,
            None if board.is_fresh() || buried == [0; COLUMNS] => {}
            None => {
                return impossible(
                    "this is not a fresh deal, so say how many cards of each column lie face down, \
                     as \"hidden\" or in a line such as Hidden: 5 5 5 5 4 4 4 4 4 4"
                        .to_owned(),
                );
            }
        }
        if board.hidden.iter().zip(buried).any(|(&hidden, most)| hidden > most.min(MOST_HIDDEN)) {
            return Err(PilesError::Hidden);
        }
        let has_whole_suit = |&place: &Place| {
            board.face_up(place).unwrap_or_default().windows(Card::KING.into()).any(is_whole_suit)
        };
        match board.places().find(has_whole_suit) {
            Some(place) => impossible(format!(
                "{place} holds a finished suit, which leaves the table by itself here; take it out"
            )),
            None => Ok(board),
        }
    }

    pub(super) fn cards(&self) -> impl Iterator<Item = Card> {
        self.columns.iter().flatten().chain(&self.stock).copied()
    }
}

/// Refuses any cards but the deck of a game of so many `suits`, less some finished suits.
pub(super) fn check_cards(cards: impl Iterator<Item = Card>, suits: u8) -> Result<(), String> {
    let mut counts = [[0usize; Card::KING as usize]; 4];
    cards.for_each(|card| counts[card.suit() as usize][usize::from(card.rank() - 1)] += 1);
    let found = counts.iter().filter(|ranks| ranks.iter().any(|&count| count > 0)).count();
    if found > suits.into() {
        return Err(format!("the board has cards of {found} suits, and the game has {suits}"));
    }
    let packs = usize::from(8 / suits);
    for (suit, ranks) in Suit::ALL.into_iter().zip(counts) {
        let most = ranks.into_iter().max().unwrap_or(0);
        if most <= packs && ranks.iter().all_equal() {
            continue;
        }
        let ranks_with = |count: &usize| ranks.iter().filter(|&it| it == count).count();
        let usual = (0..=packs).max_by_key(ranks_with).unwrap_or(packs);
        let odd = ranks.into_iter().zip(1..).filter(|&(count, _)| count != usual);
        let odd = odd.map(|(count, rank)| format!("{count} of {}", Card::new(rank, suit)));
        return Err(format!(
            "the board has {}, where it should have {usual} of each; the game starts with {packs} \
             of each card, and they leave only as whole suits",
            odd.format(", ")
        ));
    }
    Ok(())
}

impl NamedPiles for Board {
    fn is_won(&self) -> bool {
        self.cards().next().is_none()
    }

    /// A card that is dealt to a column leaves all those under it face down.
    fn put(&mut self, card: Card, place: Place) {
        match place.column().map(usize::from) {
            Some(column) => {
                self.hidden[column] = self.columns[column].len() as u8;
                self.columns[column].push(card);
            }
            None => self.stock.push(card),
        }
    }

    fn is_fresh(&self) -> bool {
        let is_dealt = |tall: &[u8; 4]| {
            self.columns.iter().zip(self.hidden).zip(0..).all(|((cards, hidden), column)| {
                let buried = 4 + u8::from(tall.contains(&column));
                hidden == buried && cards.len() == usize::from(buried) + 1
            })
        };
        self.stock.len() == STOCK && USUALLY_TALL.iter().any(is_dealt)
    }

    fn unseen_mut(&mut self) -> Vec<&mut Card> {
        let columns = self.columns.iter_mut().zip(self.hidden);
        let face_down = columns.flat_map(|(cards, hidden)| &mut cards[..hidden.into()]);
        face_down.chain(&mut self.stock).collect()
    }

    /// A deal turns up ten cards.
    fn cards_to_go(&self) -> [usize; 2] {
        [usize::from(self.hidden.iter().sum::<u8>()) + self.stock.len(), self.cards().count()]
    }

    #[inline]
    fn width(&self) -> usize {
        COLUMNS
    }

    #[inline]
    fn cards_in(&self, column: usize) -> &[Card] {
        &self.columns[column]
    }

    #[inline]
    fn hidden(&self) -> &[u8] {
        &self.hidden
    }

    #[inline]
    fn stock(&self) -> Option<&[Card]> {
        Some(&self.stock)
    }
}
