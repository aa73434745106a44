//! A game's own shuffle, as data. `docs/reference/dealers.md` describes its parts.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{DealError, Fractions, Generator, SeedRange};
use crate::{Card, Suit};

/// How a game turns a seed into a shuffled deck. Two are equal if they deal alike, whatever seeds
/// they are good for and other fractions they may be using.
#[derive(Clone, Copy, Debug, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shuffle {
    /// Where its numbers come from.
    pub generator: Generator,
    /// How one of those chooses a card.
    pub draw: Draw,
    /// What [`Draw::Floor`] may make of an output.
    #[serde(default, skip_serializing_if = "Fractions::is_plain")]
    pub fractions: Fractions,
    /// How the fresh deck is sorted.
    pub deck: DeckOrder,
    /// The order of its suits.
    pub suits: Suits,
    /// Where its aces are.
    #[serde(default)]
    pub aces: Aces,
    /// In a game of two packs, whether each suit or rank lies beside its copies. If not, one whole
    /// pack follows the other.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub copies_together: bool,
    /// What is done with each card that is chosen.
    #[serde(rename = "shuffle")]
    pub method: Method,
    /// How many times that is done to the whole deck.
    #[serde(default = "once", skip_serializing_if = "is_once")]
    pub rounds: u8,
    /// Which card of the shuffled deck is dealt first.
    #[serde(default)]
    pub deal_from: End,
    /// The seeds for which the game is known to shuffle so.
    #[serde(default)]
    pub seeds: SeedRange,
}

fn once() -> u8 {
    1
}

fn is_once(rounds: &u8) -> bool {
    *rounds == 1
}

/// How a number below n is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Draw {
    /// floor(r × n), for an r from 0 up to 1.
    Floor,
    /// The output mod n.
    Mod,
    /// The output as a signed 32-bit word, without its sign, mod n.
    AbsMod,
    /// As `nextInt(n)`, `Next(n)`, `randrange(n)` or `pcg32_boundedrand_r` does.
    Own,
}

/// How a fresh deck is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DeckOrder {
    /// One whole suit, and then the next.
    BySuit,
    /// All four of one rank, and then the next.
    ByRank,
}

/// The four suits in some order, written `"SHDC"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Suits([Suit; 4]);

/// Where the aces are in a fresh deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aces {
    /// Before the twos.
    #[default]
    Low,
    /// After the kings.
    High,
}

/// A way of shuffling. Cards are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Each card from the last to the second swaps with one up to itself.
    SwapFromEnd,
    /// Each card from the first to the last but one swaps with one from itself on.
    SwapFromStart,
    /// Each card from the second to the last swaps with one up to itself.
    SwapGrowing,
    /// Each card from the first to the last swaps with any.
    SwapAny,
    /// Cards are taken out one by one, and the deck closes up.
    Take,
    /// Cards are taken out one by one, and the last card fills each gap.
    TakeAndFill,
}

/// An end of the shuffled deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum End {
    /// Card 0, or the first that was taken out.
    #[default]
    Start,
    /// Card 51.
    End,
}

impl Shuffle {
    /// Refuses parts that do not go together.
    pub fn checked(self) -> Result<Self, DealError> {
        let Self { generator, draw, seeds, .. } = self;
        match generator {
            Generator::Lcg(lcg) if lcg.outputs() < 52 || lcg.shift > 63 => {
                Err(DealError::FewOutputs)
            }
            _ if self.rounds == 0 => Err(DealError::NoRounds),
            _ if seeds.last > generator.last_seed() => {
                Err(DealError::BeyondGenerator(generator.to_string(), generator.last_seed()))
            }
            _ if draw == Draw::Own && generator.below(&mut generator.words(1), 2).is_none() => {
                Err(DealError::NoOwnDraw(generator.to_string()))
            }
            _ => Ok(self),
        }
    }

    /// The deck before it is shuffled.
    pub fn fresh_deck(&self) -> [Card; 52] {
        std::array::from_fn(|place| {
            let (suit, rank) = match self.deck {
                DeckOrder::BySuit => (place / 13, place % 13),
                DeckOrder::ByRank => (place % 4, place / 4),
            };
            Card::new((rank as u8 + self.aces as u8) % 13 + 1, self.suits.0[suit])
        })
    }

    /// Brings each suit or rank of a fresh deck to its copies, if this shuffle has them so.
    pub(super) fn gather_copies(&self, deck: &mut [Card]) {
        let group = |card: Card| {
            if self.deck == DeckOrder::BySuit { card.suit() as u8 } else { card.rank() }
        };
        for at in (1..deck.len()).filter(|_| self.copies_together) {
            let last_alike = deck[..at].iter().rposition(|&card| group(card) == group(deck[at]));
            deck[last_alike.map_or(at, |last| last + 1)..=at].rotate_right(1);
        }
    }

    /// One shuffle for each of its fractions, with the one that is dealt first.
    pub fn readings(self) -> impl Iterator<Item = Self> + Clone {
        self.fractions.iter().map(move |only| Self { fractions: only.into(), ..self })
    }

    /// The same, with each fraction that a game with these parts could be using.
    pub fn with_every_fraction(self) -> Self {
        let all = self.generator.fractions().iter().copied().filter(|_| self.draw == Draw::Floor);
        Self { fractions: Fractions::of(all).unwrap_or_default(), ..self }
    }

    /// The same, with only those of its [readings](Self::readings) that fit, if any does.
    pub fn keeping(self, fits: impl Fn(Self) -> bool) -> Self {
        let kept = self.readings().filter(|&it| fits(it)).map(|it| it.fractions.first());
        Self { fractions: Fractions::of(kept).unwrap_or(self.fractions), ..self }
    }

    /// Puts a fresh `deck` in the order that it is dealt for `seed`.
    pub fn apply<T>(&self, deck: &mut [T], seed: u128) {
        let (generator, mut next) = (self.generator, self.generator.words(seed as u64));
        let mut below = |n: usize| {
            let drawn = match self.draw {
                Draw::Floor => {
                    (generator.fraction(self.fractions.first(), &mut next) * n as f64) as u64
                }
                Draw::Mod => next() % n as u64,
                Draw::AbsMod => u64::from((next() as i32).unsigned_abs()) % n as u64,
                Draw::Own => generator.below(&mut next, n as u64).unwrap_or(0),
            };
            // A fraction can round up to 1.
            (drawn as usize).min(n - 1)
        };
        let n = deck.len();
        for _ in 0..self.rounds {
            match self.method {
                Method::SwapFromEnd | Method::TakeAndFill => {
                    (1..n).rev().for_each(|i| deck.swap(i, below(i + 1)));
                }
                Method::SwapFromStart => (0..n - 1).for_each(|i| deck.swap(i, i + below(n - i))),
                Method::SwapGrowing => (1..n).for_each(|i| deck.swap(i, below(i + 1))),
                Method::SwapAny => (0..n).for_each(|i| deck.swap(i, below(n))),
                Method::Take => (0..n - 1).for_each(|i| deck[i..=i + below(n - i)].rotate_right(1)),
            }
            // To fill the gap with the last card is to swap with it, so the first taken lies last.
            if self.method == Method::TakeAndFill {
                deck.reverse();
            }
        }
        if self.deal_from == End::End {
            deck.reverse();
        }
    }
}

impl PartialEq for Shuffle {
    fn eq(&self, other: &Self) -> bool {
        let parts = |it: &Self| {
            let choice = (it.generator, it.draw, it.fractions.first());
            (
                choice,
                it.deck,
                it.suits,
                it.aces,
                it.copies_together,
                it.method,
                it.rounds,
                it.deal_from,
            )
        };
        parts(self) == parts(other)
    }
}

impl Suits {
    /// All 24 orders.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Suit::ALL.into_iter().permutations(4).flat_map(<[Suit; 4]>::try_from).map(Self)
    }
}

impl Default for Suits {
    fn default() -> Self {
        Self(Suit::ALL)
    }
}

impl From<Suits> for String {
    fn from(suits: Suits) -> Self {
        suits.0.into_iter().map(Suit::letter).collect()
    }
}

impl TryFrom<String> for Suits {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let letters = text.replace([' ', ','], "").to_ascii_uppercase();
        let mut suits = Suit::ALL;
        crate::sort_few(&mut suits, |suit| letters.find(suit.letter()));
        let order = Some(Self(suits)).filter(|&suits| String::from(suits) == letters);
        order.ok_or("\"suits\" must have each of C, D, H and S once, as in \"SHDC\"")
    }
}
