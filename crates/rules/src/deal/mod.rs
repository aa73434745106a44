//! Dealers: from a seed to a layout. A seed's deal never changes.

mod draws;

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, invalid, refuse};
use crate::game::{Card, Game, Layout, Suit};

/// PySolFC gives its first seeds to Microsoft's deals.
const PYSOLFC_LAST_MICROSOFT_SEED: u128 = 32_000;

/// A way to shuffle.
///
/// ```
/// use dealvet::{Dealer, Game};
///
/// let layout = Dealer::Microsoft.deal(&Game::freecell(), 1)?;
/// assert!(layout.to_string().starts_with("JD KD 2S 4C 3S 6D 6S\n"));
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Dealer {
    /// A Fisher–Yates shuffle driven by PCG32.
    #[default]
    Pcg,
    /// The numbered deals of Microsoft FreeCell and FreeCell Pro.
    Microsoft,
    /// The numbered deals of PySolFC.
    Pysolfc,
}

impl Dealer {
    /// The seeds that this dealer takes.
    pub fn seeds(self) -> RangeInclusive<u128> {
        match self {
            Self::Pcg => 0..=u64::MAX.into(),
            Self::Microsoft => 1..=(1 << 33) - 1,
            Self::Pysolfc => 1..=10u128.pow(20) - 1,
        }
    }

    /// Deals `seed`.
    pub fn deal(self, game: &Game, seed: u128) -> Result<Layout> {
        self.check_seed(seed)?;
        self.check_game(game)?;
        let deck = match self {
            Self::Pcg => shuffle(Card::deck(), draws::pcg(seed as u64)),
            Self::Pysolfc if seed > PYSOLFC_LAST_MICROSOFT_SEED => {
                shuffle(pysolfc_deck(), draws::python(seed))
            }
            Self::Microsoft | Self::Pysolfc => shuffle(Card::deck(), draws::microsoft(seed as u64)),
        };
        Ok(Layout::dealt(game, deck.into_iter().rev()))
    }

    pub(crate) fn check_seed(self, seed: u128) -> Result<()> {
        let (first, last) = self.seeds().into_inner();
        if seed < first || seed > last {
            refuse!("seed {seed} is outside the {self} dealer's range; use {first} to {last}");
        }
        Ok(())
    }

    /// Refuses PySolFC's numbers for a layout that has not been matched against PySolFC's own.
    pub(crate) fn check_game(self, game: &Game) -> Result<()> {
        let dealt_alike = |name: &&str| {
            Game::named(name)
                .is_ok_and(|known| (known.columns, &known.deal) == (game.columns, &game.deal))
        };
        if self == Self::Pysolfc && !Game::NAMES.iter().any(dealt_alike) {
            refuse!(
                "{} is not dealt like any PySolFC game that dealvet knows; \
                 use the pcg or microsoft dealer",
                game.name
            );
        }
        Ok(())
    }
}

fn shuffle(mut deck: [Card; 52], mut draw_below: impl FnMut(u32) -> u32) -> [Card; 52] {
    for i in (1..52).rev() {
        deck.swap(i, draw_below(i as u32 + 1) as usize);
    }
    deck
}

fn pysolfc_deck() -> [Card; 52] {
    let suits = [Suit::Clubs, Suit::Spades, Suit::Hearts, Suit::Diamonds];
    std::array::from_fn(|index| Card::new((index % 13) as u8 + 1, suits[index / 13]))
}

impl fmt::Display for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pcg => "pcg",
            Self::Microsoft => "microsoft",
            Self::Pysolfc => "pysolfc",
        })
    }
}

impl FromStr for Dealer {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        [Self::Pcg, Self::Microsoft, Self::Pysolfc]
            .into_iter()
            .find(|dealer| dealer.to_string() == name)
            .ok_or_else(|| invalid!("unknown dealer {name:?}; use pcg, microsoft or pysolfc"))
    }
}
