//! One card of the 52.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;
use crate::words::quoted;

const RANK_LETTERS: &[u8; 13] = b"A23456789TJQK";
const SUIT_LETTERS: &[u8; 4] = b"CDHS";
const RANK_BY_LETTER: [Option<u8>; 256] = places_of(RANK_LETTERS);
const SUIT_BY_LETTER: [Option<u8>; 256] = places_of(SUIT_LETTERS);

/// Tables, since searching for each letter is most of the time that reading a board takes.
const fn places_of(letters: &[u8]) -> [Option<u8>; 256] {
    let (mut places, mut place) = ([None; 256], 0);
    while place < letters.len() {
        places[letters[place] as usize] = Some(place as u8);
        place += 1;
    }
    places
}

/// A suit, in the order of a fresh deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    /// ♣
    Clubs,
    /// ♦
    Diamonds,
    /// ♥
    Hearts,
    /// ♠
    Spades,
}

impl Suit {
    /// Clubs, diamonds, hearts and spades.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// The card of this suit with a rank from 1 to 13.
    #[inline]
    pub fn card(self, rank: u8) -> Option<Card> {
        (1..=Card::KING).contains(&rank).then(|| Card::new(rank, self))
    }

    /// Whether it is diamonds or hearts.
    #[inline]
    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }

    /// C, D, H or S.
    pub fn letter(self) -> char {
        SUIT_LETTERS[self as usize].into()
    }
}

/// A card, written rank then suit.
///
/// ```
/// # use dealvet_rules as dealvet;
/// let card: dealvet::Card = "TD".parse()?;
/// assert_eq!((card.rank(), card.suit()), (10, dealvet::Suit::Diamonds));
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Card(u8);

impl Card {
    /// The highest rank.
    pub const KING: u8 = 13;

    /// The first of a fresh deck.
    pub(crate) const FIRST: Self = Self(0);

    /// The card of a `rank` from 1 to 13. [`Suit::card`] checks the rank.
    pub fn new(rank: u8, suit: Suit) -> Self {
        Self((rank - 1) * 4 + suit as u8)
    }

    /// Reads `TD`, and no other spelling.
    pub fn from_standard(text: &str) -> Option<Self> {
        let &[rank, suit] = text.as_bytes() else { return None };
        let (rank, suit) = (RANK_BY_LETTER[usize::from(rank)], SUIT_BY_LETTER[usize::from(suit)]);
        Some(Self(rank? * 4 + suit?))
    }

    /// The highest rank of each suit among `cards`, or 0.
    pub fn highest_by_suit(cards: Vec<Self>) -> [u8; 4] {
        let of = |suit| cards.iter().filter(move |card| card.suit() == suit);
        Suit::ALL.map(|suit| of(suit).map(|card| card.rank()).max().unwrap_or(0))
    }

    /// The card of each suit with its rank in `ranks`, where that is not 0.
    pub fn of_ranks(ranks: [u8; 4]) -> Vec<Self> {
        Suit::ALL.into_iter().zip(ranks).filter_map(|(suit, rank)| suit.card(rank)).collect()
    }

    /// A fresh deck: AC AD AH AS 2C … KS.
    pub fn deck() -> [Self; 52] {
        std::array::from_fn(|index| Self(index as u8))
    }

    /// The card's place in [`Card::deck`].
    #[inline]
    pub fn index(self) -> u8 {
        self.0
    }

    /// From 1 for an ace to 13 for a king.
    #[inline]
    pub fn rank(self) -> u8 {
        self.0 / 4 + 1
    }

    /// The card's suit.
    #[inline]
    pub fn suit(self) -> Suit {
        match self.0 % 4 {
            0 => Suit::Clubs,
            1 => Suit::Diamonds,
            2 => Suit::Hearts,
            _ => Suit::Spades,
        }
    }

    /// How it is written, in ASCII.
    #[inline]
    pub fn letters(self) -> [u8; 2] {
        [RANK_LETTERS[usize::from(self.0 / 4)], SUIT_LETTERS[usize::from(self.0 % 4)]]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.letters()).unwrap_or_default())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_standard(text).ok_or_else(|| {
            Error::worded(format!("{} is not a card; write rank then suit, as in TD", quoted(text)))
        })
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(&self.letters()).unwrap_or_default())
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
