//! The piles of Golf and TriPeaks, and which boards play could lead to.

use arrayvec::ArrayVec;

use super::{Golf, Tableau};
use crate::spread::Spread;
use crate::{Card, NamedPiles, Piles, PilesError, Place};

/// Where the cards of Golf or TriPeaks are.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(super) spread: Spread,
    has_columns: bool,
    pub(super) stock: ArrayVec<Card, 24>,
    pub(super) waste: ArrayVec<Card, 52>,
}

impl Board {
    pub(super) fn empty(rules: &Golf) -> Self {
        Self {
            spread: Spread::empty(rules.coverings()),
            has_columns: rules.tableau == Tableau::Columns,
            stock: ArrayVec::new(),
            waste: ArrayVec::new(),
        }
    }

    /// The cards that are to be cleared.
    pub fn spread(&self) -> &Spread {
        &self.spread
    }

    pub(super) fn read(rules: &Golf, piles: Piles) -> Result<Self, PilesError> {
        let coverings = rules.coverings();
        let [stock, waste] = [&piles.stock, &piles.waste].map(|it| it.clone().unwrap_or_default());
        let on_table = piles.cards().count() - stock.len() - waste.len();
        let is_under_way = on_table < coverings.places() as usize;
        // Only the waste's top card matters, so the others may be left out. But a board that lacks
        // just one card, or none of whose cards has been played, has more likely lost it in typing.
        piles.check_pack(|missing| waste.len() == 1 && missing.len() > 1 && is_under_way)?;
        let impossible = |why: String| Err(PilesError::Impossible(why));
        let most = 52 - coverings.places() as usize;
        if stock.len() > most {
            return impossible(format!(
                "the stock has {} cards, and a deal gives it at most {most}",
                stock.len()
            ));
        }
        if let Some(tall) = piles.columns.iter().position(|cards| cards.len() > 5) {
            return impossible(format!("column {} has more than the 5 cards of a deal", tall + 1));
        }
        let columns = piles.columns.iter().map(|cards| cards.iter().copied().map(Some).collect());
        let spread = Spread::read(coverings, &Vec::from_iter(columns.chain(piles.rows)))?;
        if waste.is_empty() && spread.present().count_ones() < coverings.places() {
            return impossible("cards have been played, but there is no waste; give it too".into());
        }
        let (stock, waste) = (stock.into_iter().collect(), waste.into_iter().collect());
        Ok(Self { spread, stock, waste, ..Self::empty(rules) })
    }
}

impl NamedPiles for Board {
    fn is_won(&self) -> bool {
        self.spread.present() == 0
    }

    fn put(&mut self, card: Card, place: Place) {
        match place {
            Place::Column(line) | Place::Row(line) => self.spread.push(line.into(), card),
            Place::Stock => self.stock.push(card),
            _ => self.waste.push(card),
        }
    }

    fn unseen_mut(&mut self) -> Vec<&mut Card> {
        self.spread.covered_mut().chain(&mut self.stock).collect()
    }

    fn cards_to_go(&self) -> [usize; 2] {
        [0, self.spread.cards().count()]
    }

    fn width(&self) -> usize {
        if self.has_columns { self.spread.coverings().lines.len() } else { 0 }
    }

    fn cards_in(&self, column: usize) -> &[Card] {
        self.spread.column(column)
    }

    fn rows(&self) -> Vec<Vec<Option<Card>>> {
        if self.has_columns { Vec::new() } else { self.spread.rows() }
    }

    fn stock(&self) -> Option<&[Card]> {
        Some(&self.stock)
    }

    fn waste(&self) -> Option<&[Card]> {
        Some(&self.waste)
    }
}
