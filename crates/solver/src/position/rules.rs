//! A game's rules as operations on sets of cards.

use serde::{Deserialize, Serialize};

use super::Set;
use dealvet_rules::{Build, EmptyColumn, Game};

/// Which of the safe rules sends cards home unasked. They differ only in alternate colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SafeRule {
    /// Both foundations of the other colour hold the rank below.
    #[default]
    OppositeColour,
    /// Also Raymond's rule: those two are within two ranks, and the third within three.
    Wide,
}

#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub columns: usize,
    pub cells: i32,
    pub build: Build,
    /// The cards that may start a column.
    pub starters: Set,
}

impl Rules {
    pub fn of(game: &Game) -> Self {
        let starters = match game.empty_column() {
            EmptyColumn::AnyCard => Set::DECK,
            EmptyColumn::KingsOnly => Set::KINGS,
            EmptyColumn::None => Set::EMPTY,
        };
        Self {
            columns: game.columns().into(),
            cells: game.cells().into(),
            build: game.build(),
            starters,
        }
    }

    /// How a card's suit may differ from the one under it, for [`Set::change_suit`].
    #[inline(always)]
    pub fn suit_changes(&self) -> std::ops::Range<u8> {
        match self.build {
            Build::AlternateColours => 1..3,
            Build::SameSuit => 0..1,
            Build::AnySuit => 0..4,
        }
    }

    #[inline(always)]
    fn matching_suits(&self, cards: Set) -> Set {
        match self.build {
            Build::AlternateColours => cards.change_suit(1) | cards.change_suit(2),
            Build::SameSuit => cards,
            Build::AnySuit => {
                let pairs = cards | cards.change_suit(1);
                pairs | pairs.change_suit(2)
            }
        }
    }

    /// The cards that fit on one of `cards`.
    #[inline(always)]
    pub fn fitting_on(&self, cards: Set) -> Set {
        self.matching_suits(cards.rank_down())
    }

    /// The cards that one of `cards` fits on.
    #[inline(always)]
    pub fn taking(&self, cards: Set) -> Set {
        self.matching_suits(cards.ranks_up(1))
    }

    /// The cards that no solution needs on the table, once `home` is home.
    #[inline(always)]
    pub fn safe(&self, home: Set, autoplay: SafeRule) -> Set {
        let opposite = home.change_suit(1) & home.change_suit(2);
        let twin = home.change_suit(3);
        Set::ranks(1, 2)
            | match (self.build, autoplay) {
                (Build::SameSuit, _) => Set::DECK,
                (Build::AnySuit, _) => (opposite & twin).ranks_up(1),
                (Build::AlternateColours, SafeRule::OppositeColour) => opposite.ranks_up(1),
                (Build::AlternateColours, SafeRule::Wide) => {
                    opposite.ranks_up(1)
                        | opposite.ranks_up(2) & (twin.ranks_up(3) | Set::ranks(3, 3))
                }
            }
    }
}
