//! Cards that lie in fixed places, where some cover others, and that only ever leave.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use crate::{Card, PilesError};

/// The most places that a spread has.
pub const MOST_PLACES: usize = 35;
/// What a place holds once its card has gone, so that equal spreads have equal bytes.
const GONE: Card = Card::FIRST;

/// Which places cover which. They are numbered a line at a time, and a set of them has a bit for each.
#[derive(Debug)]
pub struct Coverings {
    /// How many places each line has. A line is a row or a column.
    pub lines: &'static [u8],
    /// The places that lie directly on each.
    pub over: [u64; MOST_PLACES],
}

impl Coverings {
    fn line(&self, line: usize) -> Range<usize> {
        let first: u8 = self.lines[..line].iter().sum();
        first.into()..(first + self.lines[line]).into()
    }

    /// The line that has `place`.
    pub fn line_of(&self, place: usize) -> u8 {
        (0..self.lines.len()).take_while(|&line| self.line(line).end <= place).count() as u8
    }

    /// How many places there are.
    pub fn places(&self) -> u32 {
        self.lines.iter().sum::<u8>().into()
    }
}

/// The card in each place of some [`Coverings`].
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    coverings: &'static Coverings,
    cards: [Card; MOST_PLACES],
    present: u64,
}

impl Spread {
    pub(crate) fn empty(coverings: &'static Coverings) -> Self {
        Self { coverings, cards: [GONE; MOST_PLACES], present: 0 }
    }

    /// Refuses a card that has gone from under another. No line may be longer than its places.
    pub(crate) fn read(
        coverings: &'static Coverings,
        lines: &[Vec<Option<Card>>],
    ) -> Result<Self, PilesError> {
        let mut spread = Self::empty(coverings);
        for (number, line) in lines.iter().enumerate() {
            for (place, card) in coverings.line(number).zip(line) {
                spread.cards[place] = card.unwrap_or(GONE);
                spread.present |= u64::from(card.is_some()) << place;
            }
        }
        let gone = (0..MOST_PLACES).filter(|&place| spread.card(place).is_none());
        match gone.filter_map(|place| spread.cards_on(place).next()).next() {
            Some(card) => Err(PilesError::Impossible(format!(
                "a card has gone from under {card}, which covers it; check the order of the rows"
            ))),
            None => Ok(spread),
        }
    }

    /// Which places cover which.
    pub fn coverings(&self) -> &'static Coverings {
        self.coverings
    }

    /// The places that hold a card.
    pub fn present(&self) -> u64 {
        self.present
    }

    /// The card in `place`, unless it has gone.
    pub fn card(&self, place: usize) -> Option<Card> {
        (self.present >> place & 1 == 1).then_some(self.cards[place])
    }

    /// Each place that holds a card, and that card.
    pub fn cards(&self) -> impl Iterator<Item = (usize, Card)> + Clone {
        self.cards_of(self.present)
    }

    fn cards_of(&self, places: u64) -> impl Iterator<Item = (usize, Card)> + Clone {
        let rests = std::iter::successors(Some(places), |rest| Some(rest & rest.wrapping_sub(1)));
        let places = rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize);
        places.map(|place| (place, self.cards[place]))
    }

    /// The cards that lie directly on `place`.
    pub fn cards_on(&self, place: usize) -> impl Iterator<Item = Card> {
        self.cards_of(self.coverings.over[place] & self.present).map(|(_, card)| card)
    }

    /// Those of [`Spread::cards`] that no other lies on.
    pub fn uncovered(&self) -> impl Iterator<Item = (usize, Card)> + Clone {
        self.cards().filter(|&(place, _)| self.coverings.over[place] & self.present == 0)
    }

    /// Where `card` is.
    pub fn place_of(&self, card: Card) -> Option<usize> {
        self.cards().find(|pair| pair.1 == card).map(|(place, _)| place)
    }

    /// Each card that another lies on.
    pub(crate) fn covered_mut(&mut self) -> impl Iterator<Item = &mut Card> {
        let (over, present) = (self.coverings.over, self.present);
        let places = self.cards.iter_mut().zip(over);
        places.filter(move |(_, over)| over & present != 0).map(|(card, _)| card)
    }

    /// Deals `card` to the next place of a line.
    pub(crate) fn push(&mut self, line: usize, card: Card) {
        let mut places = self.coverings.line(line);
        let place = places.find(|&place| self.card(place).is_none()).expect("the line has room");
        (self.cards[place], self.present) = (card, self.present | 1 << place);
    }

    /// Takes `card` away, if it is here.
    pub(crate) fn remove(&mut self, card: Card) {
        if let Some(place) = self.place_of(card) {
            (self.cards[place], self.present) = (GONE, self.present ^ 1 << place);
        }
    }

    /// The cards of a line, up to the first that has gone.
    pub(crate) fn column(&self, line: usize) -> &[Card] {
        let places = self.coverings.line(line);
        let height = places.clone().take_while(|&place| self.card(place).is_some()).count();
        &self.cards[places][..height]
    }

    /// Every place of each line.
    pub(crate) fn rows(&self) -> Vec<Vec<Option<Card>>> {
        let row = |line| self.coverings.line(line).map(|place| self.card(place)).collect();
        (0..self.coverings.lines.len()).map(row).collect()
    }

    fn identity(&self) -> (u64, &[Card; MOST_PLACES], &[u8]) {
        (self.present, &self.cards, self.coverings.lines)
    }
}

impl PartialEq for Spread {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Spread {}

impl PartialOrd for Spread {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Spread {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.identity().cmp(&other.identity())
    }
}

/// Within one deal, the places say which cards there are.
impl Hash for Spread {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.present.hash(state);
    }
}
