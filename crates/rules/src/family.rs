//! The seam between families of games, and the one place that names them all.
//!
//! A family is a folder with a value that holds its rules, and a board. Code that needs a family's
//! own types is compiled once for each, by [`with_family!`], so no loop asks which one it has.

use std::fmt::Debug;
use std::hash::Hash;

use serde::{Deserialize, Serialize};

use crate::game::presets::Preset;
use crate::game::{Dealing, Deck};
use crate::piles::Piles;
use crate::{
    Card, CardMove, Dealer, Doubt, Game, GameError, IllegalMove, Layout, Move, NamedPiles,
    PilesError, Place, RuleChanges, Table,
};

/// How a family's games are described and dealt.
pub trait Rules: Referee {
    /// The keys of the rules that its games may choose.
    const CHOICES: &[&str];
    /// Those of them that have no default, because programs disagree.
    const NEEDS: &[&str];

    /// Each of its other rules as it is unless a game says otherwise, chosen or not.
    fn usual() -> RuleChanges;
    /// Its built-in games.
    fn presets() -> Vec<Preset>;
    /// The rules that are stated. One that it needs may still be missing, as in a built-in game.
    fn new(stated: &RuleChanges) -> Self;
    /// Refuses rules that make no game.
    fn check(&self) -> Result<(), GameError>;
    /// The first version of the stored formats that has these rules.
    fn format_version(&self) -> u64;
    /// The piles that it has.
    fn table(&self) -> Table;
    /// Where each card goes in a deal by hand, a row at a time.
    fn places(&self) -> Vec<Place>;
    /// A board with no cards.
    fn empty_board(&self) -> Self::Board;
    /// The board, if play could have these cards so. The piles are known to be those of its table.
    fn read_piles(&self, piles: Piles) -> Result<Self::Board, PilesError>;

    /// Refuses an order of dealing that does not fill its table.
    fn check_dealing(&self, dealing: &Dealing) -> Result<(), GameError> {
        dealing.check_fills(&self.places())
    }

    /// Whether a board of its family, with as many columns and cells as it has, is one of its own.
    fn can_play(&self, _board: &Self::Board) -> bool {
        true
    }

    /// How the program that `dealer` is named after deals it, if that is not as by hand.
    fn dealing_by(&self, _dealer: Dealer) -> Option<Dealing> {
        None
    }

    /// The cards that `dealer` shuffles, where for a game of one pack it would shuffle `pack`.
    fn fresh_deck(&self, _dealer: Dealer, pack: [Card; 52]) -> Deck {
        Deck::try_from(&pack[..]).expect("a deck holds two packs")
    }
}

/// A family's play, as a player would read it. Every `winnable` rests on this.
pub trait Referee: Sized {
    /// Where its cards are.
    type Board: NamedPiles + Clone + Eq + Hash + Debug;
    /// A board without what makes no difference to play, such as the order of its columns.
    type Key: Clone + Ord + Hash + Debug;

    /// If `step` is legal, the card that it moves: of a run, the highest.
    fn check_move(&self, board: &Self::Board, step: Move) -> Result<Card, IllegalMove>;
    /// Makes a move of `card` that [`Referee::check_move`] has passed.
    fn make(&self, board: &mut Self::Board, card: Card, step: Move);
    /// Every move that it would pass.
    fn moves(&self, board: &Self::Board) -> Vec<Move>;
    /// The board's key.
    fn key(&self, board: &Self::Board) -> Self::Key;
    /// The one board that stands for all with this key.
    fn board_of(&self, key: &Self::Key) -> Self::Board;
    /// A number that play lowers on the way to a win, and that no sensible move raises. The more
    /// moves lower it, the fewer positions a hint has to solve.
    fn work_left(&self, board: &Self::Board) -> u64;

    /// Makes the moves that the game makes unasked.
    fn autoplay(&self, _board: &mut Self::Board) {}

    /// True only if `moves` are legal and win. It may pass over any, which are then played in turn.
    fn wins_quickly(&self, _board: &Self::Board, _moves: &[Move]) -> bool {
        false
    }

    /// A move home that plainly loses no win.
    fn safe_move(&self, _board: &Self::Board) -> Option<Move> {
        None
    }

    /// What each move leads to that one of `doubts` would allow, before any autoplay.
    fn doubtful_children(&self, _: &[Doubt], _: &Self::Board) -> Vec<Self::Board> {
        Vec::new()
    }

    /// A legal move of `card`, as a game is told of it.
    fn card_move(&self, _board: &Self::Board, card: Card, step: Move) -> CardMove {
        CardMove::new(card, step)
    }

    /// The same legal moves, with each run that goes a card at a time as one.
    fn with_runs(&self, _board: &Self::Board, moves: &[Move]) -> Vec<Move> {
        moves.to_vec()
    }

    /// Makes a move, and then the game's own. An illegal one leaves the board as it was.
    #[inline(always)]
    fn play(&self, board: &mut Self::Board, step: Move) -> Result<(), IllegalMove> {
        let card = self.check_move(board, step)?;
        self.make(board, card, step);
        self.autoplay(board);
        Ok(())
    }
}

/// Finds a family's own values in those that hold any family's. Each is None for another family.
pub trait Member: Rules {
    /// Which it is.
    const FAMILY: Family;
    /// A game's rules.
    fn of(game: &Game) -> Option<&Self>;
    /// A layout's board.
    fn board(layout: &Layout) -> Option<&Self::Board>;
    /// The same, to play on.
    fn board_mut(layout: &mut Layout) -> Option<&mut Self::Board>;
}

/// `$d` is a dollar sign, which the inner macro needs for its own arguments.
macro_rules! families {
    ($d:tt $($(#[$about:meta])* $folder:ident::$family:ident,)+) => {
        /// A kind of game that has a checker and a search of its own.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        #[allow(clippy::exhaustive_enums)]
        pub enum Family {
            $($(#[$about])* $family,)+
        }

        impl Family {
            /// Every family.
            pub const ALL: &[Self] = &[$(Self::$family),+];

            /// Its name in a file.
            pub fn name(self) -> &'static str {
                match self { $(Self::$family => stringify!($folder),)+ }
            }
        }

        /// Runs code with a type that stands for a family's rules.
        #[macro_export]
        macro_rules! with_family {
            ($d which:expr, $d rules:ident => $d code:expr) => {
                match $d which {$(
                    $crate::Family::$family => {
                        type $d rules = $crate::$folder::$family;
                        $d code
                    }
                )+}
            };
        }

        #[derive(Clone, Debug, PartialEq, Eq)]
        pub(crate) enum AnyRules {
            $($family(crate::$folder::$family),)+
        }

        impl AnyRules {
            pub fn new(family: Family, stated: &RuleChanges) -> Self {
                match family { $(Family::$family => Self::$family(Rules::new(stated)),)+ }
            }

            #[inline]
            pub fn family(&self) -> Family {
                match self { $(Self::$family(_) => Family::$family,)+ }
            }
        }

        /// Runs code with a game's own rules.
        macro_rules! with_rules {
            ($d game:expr, $d rules:ident => $d code:expr) => {
                match &$d game.rules { $($crate::family::AnyRules::$family($d rules) => $d code,)+ }
            };
        }

        // The largest board is FreeCell's, which cannot spare an allocation for each deal.
        #[allow(clippy::large_enum_variant)]
        #[derive(Clone, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum AnyBoard {
            $($family(crate::$folder::Board),)+
        }

        /// Runs code with a layout's own board.
        macro_rules! with_board {
            ($d any:expr, $d board:ident => $d code:expr) => {
                match $d any { $($crate::family::AnyBoard::$family($d board) => $d code,)+ }
            };
        }

        /// A position without what makes no difference to play, such as the order of its columns.
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[allow(missing_docs)]
        pub enum Key {
            $($family(<crate::$folder::$family as Referee>::Key),)+
        }

        impl Key {
            /// The key of a layout that fits `game`.
            pub fn of(game: &Game, layout: &Layout) -> Self {
                match (&game.rules, &layout.0) {
                    $((AnyRules::$family(rules), AnyBoard::$family(board)) => {
                        Self::$family(rules.key(board))
                    })+
                    _ => panic!("the layout is of another family than the game"),
                }
            }

            /// The one layout that stands for all with this key, which must be one of `game`.
            pub fn layout(&self, game: &Game) -> Layout {
                match (&game.rules, self) {
                    $((AnyRules::$family(rules), Self::$family(key)) => rules.board_of(key).into(),)+
                    _ => panic!("the key is of another family than the game"),
                }
            }
        }

        $(
            impl From<crate::$folder::Board> for Layout {
                #[inline]
                fn from(board: crate::$folder::Board) -> Self {
                    Self(AnyBoard::$family(board))
                }
            }

            impl Member for crate::$folder::$family {
                const FAMILY: Family = Family::$family;

                #[inline]
                fn of(game: &Game) -> Option<&Self> {
                    if let AnyRules::$family(rules) = &game.rules { Some(rules) } else { None }
                }

                #[inline]
                fn board(layout: &Layout) -> Option<&Self::Board> {
                    if let AnyBoard::$family(board) = &layout.0 { Some(board) } else { None }
                }

                #[inline]
                fn board_mut(layout: &mut Layout) -> Option<&mut Self::Board> {
                    if let AnyBoard::$family(board) = &mut layout.0 { Some(board) } else { None }
                }
            }
        )+
    };
}

families! { $
    /// FreeCell and its relatives: every card face up, and no stock.
    open::Open,
    /// Klondike: cards face down, a stock and a waste.
    klondike::Klondike,
    /// Golf and TriPeaks: cards go to the waste, each one rank from the last.
    golf::Golf,
    /// Pyramid: cards leave in pairs that add up to 13.
    pyramid::Pyramid,
    /// Spider: two packs, from which suits leave as they are finished.
    spider::Spider,
}

impl Family {
    /// The family of a stored game that names none, as those from before the key do not.
    pub(crate) fn implied_by(stated: &RuleChanges, deal: &str) -> Self {
        let has_stock = stated.draw.is_some() || deal.trim_end().ends_with("ss");
        if has_stock { Self::Klondike } else { Self::Open }
    }
}

impl Game {
    /// FreeCell: eight columns built down in alternate colours, and four cells.
    pub fn freecell() -> Self {
        crate::game::presets::named("freecell").expect("it is built in")
    }

    /// Klondike, with `draw` cards turned at a time and no limit on passes.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// assert_eq!(dealvet::Game::klondike(3)?.name(), "Klondike (draw 3)");
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn klondike(draw: u8) -> Result<Self, GameError> {
        let changes = RuleChanges { draw: Some(draw), ..RuleChanges::default() };
        crate::game::presets::named("klondike")?.with_rules(changes)
    }
}
