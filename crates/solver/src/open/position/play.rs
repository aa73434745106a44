//! How one position leads to the next: the steps on offer, and what follows each by itself.

use dealvet_rules::open::Board;
use dealvet_rules::{Autoplay, Build};
use serde::{Deserialize, Serialize};

use super::{MoveSet, Position, RuleMasks, Set, Watcher};

/// Which of the safe rules a stage sends cards home by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SafeRule {
    /// All that could lie on the card is home.
    #[default]
    OppositeColour,
    /// Also Raymond's rule: all that could lie on it, or on those, is home or next.
    Wide,
    /// None: each card goes by a step of its own.
    None,
}

/// Which cards go home by themselves once they can. Each field is the cards that a rule applies
/// to, so that choosing among the rules takes no branch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Homing {
    always: Set,
    /// Once all that could lie on the card is home.
    needless: Set,
    /// Once all that could lie on it, or on those, is home or next.
    nearly_needless: Set,
}

impl Homing {
    /// The widest of `rule` that loses no win under `rules`.
    #[inline(always)]
    pub fn safe(rules: &RuleMasks, rule: SafeRule) -> Self {
        if rule == SafeRule::None {
            return Self::default();
        }
        Self {
            always: if rules.build == Build::SameSuit { Set::DECK } else { Set::ranks(1, 2) },
            // A card that is taken back may need this one to lie on.
            needless: Set::DECK.when(!rules.take_back),
            nearly_needless: Set::DECK.when(rule == SafeRule::Wide || rules.take_back),
        }
    }

    /// Exactly what the game does.
    fn forced(rules: &RuleMasks, autoplay: Autoplay) -> Self {
        let is_wide = autoplay == Autoplay::Wide && rules.build == Build::AlternateColours;
        Self {
            always: if autoplay == Autoplay::Eager { Set::DECK } else { Set::ranks(1, 2) },
            needless: Set::DECK,
            nearly_needless: Set::DECK.when(is_wide),
        }
    }

    /// The cards that would go, once `home` is home.
    #[inline(always)]
    pub fn cards(&self, rules: &RuleMasks, home: Set) -> Set {
        let (opposite, twin) = (home.change_suit(1) & home.change_suit(2), home.change_suit(3));
        // The ranks at which all that could lie on a card is home; and for what could lie on those.
        let (takers, their_takers) = match rules.build {
            Build::AlternateColours => (opposite, twin.ranks_up(3) | Set::ranks(3, 3)),
            _ => (opposite & twin, Set::DECK),
        };
        self.always
            | self.needless & takers.ranks_up(1)
            | self.nearly_needless & takers.ranks_up(2) & their_takers
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct SearchRules {
    pub rules: RuleMasks,
    pub moves: MoveSet,
    pub homing: Homing,
    /// Cell cards go onto any top card that takes them.
    pub stack_cells: bool,
    /// Those that remain go into empty columns.
    pub fill_columns: bool,
    /// Short top runs go onto any top card that takes them. Unlike the rest, this can lose a win.
    pub join_runs: bool,
}

impl SearchRules {
    /// Under a forced autoplay the game could break into a dig, and tells a run from its single
    /// cards. So there a step is one of the game's own moves, whatever is asked for.
    #[inline(always)]
    pub fn new(rules: RuleMasks, moves: MoveSet, homing: Homing) -> Self {
        let (moves, homing) = match rules.forced {
            Some(autoplay) => (MoveSet::Runs, Homing::forced(&rules, autoplay)),
            None => (moves, homing),
        };
        Self {
            rules,
            moves,
            homing,
            stack_cells: moves.digs(),
            fill_columns: moves == MoveSet::AllDigs,
            join_runs: moves == MoveSet::Digs,
        }
    }

    /// The usual way to play `moves` on this table, with columns that `build`. Where that is this
    /// play, a search can take a copy of its loop in which those rules are constants.
    #[inline(always)]
    pub fn usual(&self, build: Build, moves: MoveSet) -> Self {
        let (free_room, long_runs, take_back, forced) = (0, false, false, None);
        let liberties = Default::default();
        let rules =
            RuleMasks { build, free_room, long_runs, take_back, forced, liberties, ..self.rules };
        Self::new(rules, moves, Homing::safe(&rules, SafeRule::Wide))
    }

    /// Whether to take the copy for `usual`. In WebAssembly its bytes matter more than its speed.
    #[inline(always)]
    pub fn is(&self, usual: &Self) -> bool {
        !cfg!(target_family = "wasm") && self == usual
    }

    /// The position of `board`, once it has settled.
    pub fn start(&self, board: &Board, watcher: &mut impl Watcher) -> Position {
        let mut start = Position::new(&self.rules, board);
        start.settle(self, watcher);
        start
    }
}
