//! The values that a rule can have.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Card, Suit};

/// Which cards of the next rank down may go on a column's top card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Build {
    /// Red on black, and black on red.
    #[serde(alias = "alternate-colors")]
    AlternateColours,
    /// The card of the same suit.
    SameSuit,
    /// Any of the four.
    AnySuit,
}

/// Which cards may go into an empty column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EmptyColumn {
    /// Any card.
    AnyCard,
    /// A king.
    #[serde(alias = "king")]
    KingsOnly,
    /// None: a column that is emptied stays empty.
    None,
}

/// How long an ordered run may be, to move as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Runs {
    /// What single cards could match: 1 + the free cells, doubled for each other empty column
    /// where those take any card.
    #[default]
    Staged,
    /// The same, but doubled whatever the empty columns take.
    Doubling,
    /// Any length.
    Free,
}

/// What the game itself sends home, after the deal and after each move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Autoplay {
    /// Nothing.
    #[default]
    None,
    /// Aces, twos, and a card once all that could lie on it is home.
    #[serde(alias = "opposite-color")]
    OppositeColour,
    /// In alternate colours, also a card within two ranks of both foundations of the other
    /// colour and three of its own colour's other one.
    Wide,
    /// Every card that can go, even if that loses the game.
    Eager,
}

impl Autoplay {
    /// Whether it sends `card` home, where columns are built so and these ranks are at home.
    pub(crate) fn sends(self, card: Card, build: Build, home: [u8; 4]) -> bool {
        let within = |ranks: u8, is_red: bool| {
            let mut suits = Suit::ALL.into_iter().filter(|suit| suit.is_red() == is_red);
            suits.all(|suit| home[suit as usize] + ranks >= card.rank())
        };
        let (own, other) = (card.suit().is_red(), !card.suit().is_red());
        home[card.suit() as usize] + 1 == card.rank()
            && match (self, build) {
                (Self::None, _) => false,
                (Self::Eager, _) | (_, Build::SameSuit) => true,
                _ if card.rank() <= 2 => true,
                (_, Build::AnySuit) => within(1, other) && within(1, own),
                (Self::OppositeColour, _) => within(1, other),
                (Self::Wide, _) => within(1, other) || within(2, other) && within(3, own),
            }
    }
}

/// A move that a game's description neither gives nor rules out. No solution may use it, and no
/// deal that it wins is unwinnable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Doubt {
    /// Every empty column doubles a run's room: whatever it takes, and even if the run goes there.
    LongerRuns,
    /// A foundation takes a column's top cards together if they rise in suit, with that much room.
    GroupsHome,
    /// The same, however many they are.
    LongGroupsHome,
}

/// Each rule prints as a game file spells it.
macro_rules! display_as_serialized {
    ($($rule:ty),+) => {$(
        impl fmt::Display for $rule {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.serialize(f)
            }
        }
    )+};
}

display_as_serialized!(Build, EmptyColumn, Runs, Autoplay);
