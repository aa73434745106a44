//! Dealers: from a seed to a layout. A seed's deal never changes.

mod congruential;
mod draws;
mod fraction;
mod generator;
mod seed_range;
mod shuffle;
mod stored;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use itertools::Itertools;

pub use congruential::{Arithmetic, Congruential, Constant};
pub use draws::microsoft_seed;
pub use fraction::Fractions;
pub use generator::Generator;
pub use seed_range::SeedRange;
pub use shuffle::{Aces, DeckOrder, Draw, End, Method, Shuffle, Suits};
pub(crate) use stored::GameDealer;

use crate::error::InputError;
use crate::game::presets::BUILT_IN;
use crate::game::{self, Dealing};
use crate::words::quoted;
use crate::{Card, Error, Game, Layout, Rules, Suit};

/// PySolFC gives the seeds below this to Microsoft's deals.
pub const PYSOLFC_FIRST_OWN_SEED: u128 = 32_000;

/// The number in `ms617`, which is how PySolFC asks for Microsoft's deal 617.
pub fn without_ms(text: &str) -> Option<&str> {
    let (mark, number) = text.split_at_checked(2)?;
    mark.eq_ignore_ascii_case("ms").then_some(number)
}

/// Why there is no such deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// No dealer has this name.
    #[error("unknown dealer {}; use pcg, microsoft or pysolfc", quoted(.0))]
    UnknownDealer(String),
    /// The dealer of this name has no such seed.
    #[error("seed {1} is outside the {0} dealer's range; use {first} to {last}", first = .2.start(), last = .2.end())]
    OutOfRange(String, u128, RangeInclusive<u128>),
    /// The game's dealer is not known to be right for this seed.
    #[error(
        "seed {0} is outside the seeds that this game's dealer is good for; use {first} to {last}",
        first = .1.start(), last = .1.end()
    )]
    Unseen(u128, RangeInclusive<u128>),
    /// The game has a dealer of the first name, and one of the second was asked for.
    #[error("this game has its own dealer, {0}, which does not deal as this {1} dealer does")]
    OtherDealer(String, String),
    /// A linear congruential generator cannot choose among the cards.
    #[error("the generator's modulus, less the bits of its shift, must leave 52 values or more")]
    FewOutputs,
    /// A shuffle never runs its loop.
    #[error("a shuffle's \"rounds\" must be 1 or more")]
    NoRounds,
    /// A shuffle's seeds go past the last that its generator takes.
    #[error("the {0} generator takes no seed above {1}; end \"seeds\" there")]
    BeyondGenerator(String, u128),
    /// A shuffle asks for the own draw of a generator that has none.
    #[error("the {0} generator has no draw of its own; use floor, mod or abs-mod")]
    NoOwnDraw(String),
    /// PySolFC's numbers were asked for, in a game of this name that it does not deal.
    #[error(
        "{} is not dealt like any PySolFC game that dealvet knows; use the pcg or microsoft dealer",
        quoted(.0)
    )]
    NotPysolfc(String),
}

impl InputError for DealError {}

/// A way to shuffle.
///
/// ```
/// # use dealvet_rules as dealvet;
/// use dealvet::{Dealer, Game};
///
/// let layout = Dealer::Microsoft.deal(&Game::freecell(), 1)?;
/// assert!(layout.to_string().starts_with("JD KD 2S 4C 3S 6D 6S\n"));
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dealer {
    /// A Fisher–Yates shuffle driven by PCG32.
    #[default]
    Pcg,
    /// The numbered deals of Microsoft FreeCell and FreeCell Pro.
    Microsoft,
    /// The numbered deals of PySolFC.
    Pysolfc,
    /// The deals that PySolFC numbers `ms1`, `ms2` and so on: its own decks and its own way of
    /// laying them out, with Microsoft's random numbers.
    PysolfcMs,
    /// A game's own shuffle, from its game file.
    Own(Shuffle),
}

impl Dealer {
    /// The built-in dealers.
    pub const ALL: [Self; 4] = [Self::Pcg, Self::Microsoft, Self::Pysolfc, Self::PysolfcMs];

    /// The dealer of PySolFC's `ms617` in `game`. In most games that is Microsoft's deal 617.
    pub fn of_ms(game: &Game) -> Self {
        let differs = Self::PysolfcMs.deal(game, 1).is_ok_and(|layout| {
            Self::Microsoft.deal(game, 1).is_ok_and(|microsofts| microsofts != layout)
        });
        if differs { Self::PysolfcMs } else { Self::Microsoft }
    }

    /// The dealer whose decks and order of dealing it has.
    fn program(self) -> Self {
        if self == Self::PysolfcMs { Self::Pysolfc } else { self }
    }

    /// The seeds that this dealer takes.
    pub fn seeds(self) -> RangeInclusive<u128> {
        match self {
            Self::Pcg => 0..=u64::MAX.into(),
            Self::Microsoft | Self::PysolfcMs => 1..=(1 << 33) - 1,
            Self::Pysolfc => 1..=10u128.pow(20) - 1,
            Self::Own(shuffle) => shuffle.seeds.range(),
        }
    }

    /// Those of its seeds that `game` is known to deal so.
    pub fn seeds_in(self, game: &Game) -> RangeInclusive<u128> {
        let (own, stated) = (self.seeds(), game.dealer.map_or(0..=u128::MAX, GameDealer::seeds));
        *own.start().max(stated.start())..=*own.end().min(stated.end())
    }

    /// The first version of the stored formats that has this dealer.
    pub fn format_version(self) -> u64 {
        match self {
            Self::Own(shuffle) if shuffle.rounds > 1 || !shuffle.fractions.is_plain() => 4,
            Self::Own(_) => 3,
            Self::PysolfcMs => 4,
            _ => 1,
        }
    }

    /// Deals `seed`.
    pub fn deal(self, game: &Game, seed: u128) -> Result<Layout, Error> {
        self.check_game(game)?;
        self.check_seed_in(game, seed)?;
        let mut deck = self.fresh_deck(game, seed);
        self.shuffle_cards(&mut deck, seed);
        Ok(Layout::laid_out(game, &self.dealing(game), deck))
    }

    /// `game`, with this dealer if it is a described one, so that a solver knows of its
    /// [rival deals](Self::rival_deals).
    pub fn joined_to(self, game: Game) -> Game {
        match self {
            Self::Own(shuffle) if game.dealer.is_none() => game.with_dealer(self, shuffle.seeds),
            _ => game,
        }
    }

    /// The other layouts that `seed` may have in `game`, whose deals did not show which fraction it
    /// uses. Few seeds have any.
    pub fn rival_deals(self, game: &Game, seed: u128) -> Vec<Layout> {
        let mut layouts = Vec::new();
        if let Self::Own(shuffle) = self
            && shuffle.readings().nth(1).is_some()
        {
            let deck = |reading: Shuffle| {
                let mut deck = self.fresh_deck(game, seed);
                reading.apply(&mut deck, seed);
                deck
            };
            let decks = shuffle.readings().map(deck).dedup().skip(1);
            layouts.extend(decks.map(|deck| Layout::dealt(game, deck)));
        }
        layouts
    }

    /// The order of dealing that this dealer gives `game`, unless that states one of its own.
    pub fn dealing(self, game: &Game) -> Cow<'_, Dealing> {
        let own = with_rules!(game, rules => {
            rules.dealing_by(self.program()).filter(|_| game.dealing == Dealing::to(rules.places()))
        });
        own.map_or(Cow::Borrowed(&game.dealing), Cow::Owned)
    }

    /// The cards of `game`, as they lie before this dealer shuffles them for `seed`.
    pub fn fresh_deck(self, game: &Game, seed: u128) -> game::Deck {
        let mut deck =
            with_rules!(game, rules => rules.fresh_deck(self.program(), self.fresh_pack(seed)));
        if let Self::Own(shuffle) = self {
            shuffle.gather_copies(&mut deck);
        }
        deck
    }

    fn fresh_pack(self, seed: u128) -> [Card; 52] {
        match self {
            Self::Own(shuffle) => shuffle.fresh_deck(),
            Self::Pysolfc if seed >= PYSOLFC_FIRST_OWN_SEED => pysolfc_deck(),
            Self::Pcg | Self::Microsoft | Self::Pysolfc | Self::PysolfcMs => Card::deck(),
        }
    }

    /// One pack for `seed`, in the order that it is dealt.
    pub fn shuffle(self, seed: u128) -> Result<[Card; 52], DealError> {
        self.check_seed(seed)?;
        let mut pack = self.fresh_pack(seed);
        self.shuffle_cards(&mut pack, seed);
        Ok(pack)
    }

    /// Puts fresh `cards` in the order that they are dealt for one of this dealer's seeds.
    pub fn shuffle_cards(self, cards: &mut [Card], seed: u128) {
        match self {
            Self::Own(shuffle) => shuffle.apply(cards, seed),
            Self::Pcg => shuffle(cards, draws::pcg(seed as u64)),
            Self::Pysolfc if seed >= PYSOLFC_FIRST_OWN_SEED => shuffle(cards, draws::python(seed)),
            Self::Microsoft | Self::Pysolfc | Self::PysolfcMs => {
                shuffle(cards, draws::microsoft(seed as u64))
            }
        }
    }

    /// Refuses a seed that this dealer does not have.
    pub fn check_seed(self, seed: u128) -> Result<(), DealError> {
        match self {
            _ if self.seeds().contains(&seed) => Ok(()),
            Self::Own(_) => Err(DealError::Unseen(seed, self.seeds())),
            _ => Err(DealError::OutOfRange(self.to_string(), seed, self.seeds())),
        }
    }

    /// Refuses also a seed that `game` is not known to deal so.
    pub fn check_seed_in(self, game: &Game, seed: u128) -> Result<(), DealError> {
        self.check_seed(seed)?;
        let seeds = self.seeds_in(game);
        if seeds.contains(&seed) { Ok(()) } else { Err(DealError::Unseen(seed, seeds)) }
    }

    /// Refuses a game that has another dealer, and PySolFC's numbers for a layout that has not been
    /// matched against PySolFC's own.
    pub fn check_game(self, game: &Game) -> Result<(), DealError> {
        if let Some(own) = game.dealer().filter(|&own| own != self) {
            return Err(DealError::OtherDealer(own.to_string(), self.to_string()));
        }
        let mut known = BUILT_IN.iter().filter(|(preset, _)| preset.is_pysolfcs).map(|it| &it.1);
        let is_alike = |known: &Game| {
            (known.family(), known.columns()) == (game.family(), game.columns())
                && (known.dealing == game.dealing
                    || known.dealing_with(game.changes_from(known)) == game.dealing)
        };
        match self.program() {
            Self::Pysolfc if !known.any(is_alike) => Err(DealError::NotPysolfc(game.name.clone())),
            _ => Ok(()),
        }
    }
}

/// Swaps from the end, which is then dealt first.
fn shuffle(cards: &mut [Card], mut draw_below: impl FnMut(u32) -> u32) {
    for i in (1..cards.len()).rev() {
        cards.swap(i, draw_below(i as u32 + 1) as usize);
    }
    cards.reverse();
}

pub(crate) fn pysolfc_deck() -> [Card; 52] {
    let suits = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];
    std::array::from_fn(|index| Card::new((index % 13) as u8 + 1, suits[index / 13]))
}

impl fmt::Display for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pcg => "pcg",
            Self::Microsoft => "microsoft",
            Self::Pysolfc => "pysolfc",
            Self::PysolfcMs => "pysolfc-ms",
            Self::Own(shuffle) => return shuffle.generator.fmt(f),
        })
    }
}

impl FromStr for Dealer {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let named = Self::ALL.into_iter().find(|dealer| dealer.to_string() == name);
        Ok(named.ok_or_else(|| DealError::UnknownDealer(name.to_owned()))?)
    }
}
