//! A game's rules as operations on sets of cards.

use dealvet_rules::open::Open;
use dealvet_rules::{Autoplay, Build, Doubt, EmptyColumn, Game, Runs};

use super::{FIRST_FLOOR, Set, Spot};
use crate::family::Solve;

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RuleMasks {
    pub columns: usize,
    pub cells: i32,
    pub build: Build,
    /// The cards that may start a column.
    pub starters: Set,
    /// The floors that double a run's room when they are bare.
    pub doubling_floors: Set,
    /// Added to a run's room: enough for any run where runs are free, and otherwise none.
    pub free_room: i32,
    /// Whether a run can do what single cards could not.
    pub long_runs: bool,
    pub take_back: bool,
    /// The game's own autoplay, where it can lose a win, so that a search has to follow it.
    pub forced: Option<Autoplay>,
    pub liberties: Liberties,
}

/// Moves that the checker would refuse, for a search that settles a game's doubts.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Liberties {
    /// The empty column that a run goes to doubles its room.
    pub own_floor: bool,
    /// A rising group goes home whole: what to add to its room, as with `free_room`.
    pub groups_home: Option<u8>,
}

impl RuleMasks {
    #[inline]
    pub fn of(game: &Game) -> Self {
        let game = Open::rules(game);
        let starters = match game.empty_column {
            EmptyColumn::AnyCard => Set::DECK,
            EmptyColumn::KingsOnly => Set::KINGS,
            EmptyColumn::None => Set::EMPTY,
        };
        let (runs, autoplay) = (game.runs, game.autoplay);
        // In suit, nothing can lie on a card that could be home, so home is always the best place.
        let home_can_hurt = game.build != Build::SameSuit;
        let take_back = game.take_back && home_can_hurt;
        let is_forced = home_can_hurt
            && (autoplay == Autoplay::Eager || take_back && autoplay != Autoplay::None);
        Self {
            columns: game.columns.into(),
            cells: game.cells.into(),
            build: game.build,
            starters,
            doubling_floors: Set::FLOORS.when(starters == Set::DECK || runs == Runs::Doubling),
            free_room: if runs == Runs::Free { 13 } else { 0 },
            long_runs: runs == Runs::Free || runs == Runs::Doubling && starters != Set::DECK,
            take_back,
            forced: is_forced.then_some(autoplay),
            liberties: Liberties::default(),
        }
    }

    /// With every move that the game leaves in doubt.
    pub fn loosest(game: &Game) -> Self {
        let (strict, doubts) = (Self::of(game), |doubt| game.doubts().contains(&doubt));
        let own_floor = doubts(Doubt::LongerRuns);
        let groups_home = match doubts(Doubt::LongGroupsHome) {
            true => Some(13),
            false => doubts(Doubt::GroupsHome).then_some(0),
        };
        Self {
            doubling_floors: strict.doubling_floors | Set::FLOORS.when(own_floor),
            // A dig has no place for either kind of move.
            long_runs: strict.long_runs || own_floor || groups_home.is_some(),
            liberties: Liberties { own_floor, groups_home },
            ..strict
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

    pub fn has_twins(&self) -> bool {
        self.build != Build::SameSuit
    }

    /// `cards`, and those that lie on the same cards and take the same cards as one of them.
    #[inline(always)]
    pub fn with_twins(&self, cards: Set) -> Set {
        match self.build {
            Build::AlternateColours => cards | cards.change_suit(3),
            Build::SameSuit => cards,
            Build::AnySuit => cards.whole_ranks(),
        }
    }

    #[inline(always)]
    fn matching_suits(&self, cards: Set) -> Set {
        match self.build {
            Build::AlternateColours => cards.change_suit(1) | cards.change_suit(2),
            Build::SameSuit => cards,
            Build::AnySuit => cards.whole_ranks(),
        }
    }

    #[inline(always)]
    pub fn fits(&self, card: Spot, target: Spot) -> bool {
        (card / 4 + 1 == target / 4)
            & (target < FIRST_FLOOR)
            & self.suit_changes().contains(&((card ^ target) % 4))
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
}
