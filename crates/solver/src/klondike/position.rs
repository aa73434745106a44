//! A position as a few sets of cards. `README.md` says why nothing else matters.

use dealvet_rules::klondike::{Board, COLUMNS, Klondike, STOCK};
use dealvet_rules::{Card, NamedPiles};

use super::cards::{self, ALL, Cards, KINGS, bit, each, either, index, set_of};

/// The redeals of a game with no limit, or with a limit that cannot bind. A pass that takes no card
/// can be left out, with its moves in the columns made while the waste is empty. So no win needs more
/// redeals than the talon has cards. A loss never rests on that, since more passes only add lines.
pub(super) const ENDLESS: u8 = STOCK as u8 + 1;

/// What no move changes: which cards lie under which, and the order of the stock.
#[derive(Clone, PartialEq)]
pub(super) struct Deal {
    /// The face-down cards under each card, and those of its column that lie over it.
    under: [Cards; 64],
    over: [Cards; 64],
    /// The one that it lies on.
    beneath: [Cards; 64],
    /// The kings that have no card under them.
    grounded: Cards,
    /// The cards that were dealt over a lower card.
    pub over_lower: Cards,
    /// The waste from its bottom, and then the stock.
    pub talon: Vec<Cards>,
    /// Cards of the talon that are always to hand, and so are left out of that order.
    pub reserve: Cards,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Position {
    /// Face up in the columns.
    pub up: Cards,
    /// Each column's deepest of those, unless it is a king with no card under it.
    pub bases: Cards,
    pub home: Cards,
    /// In the stock or the waste.
    pub talon: Cards,
    /// How many of those are in the waste.
    pub waste: u8,
    /// How often it may yet be turned over.
    pub redeals: u8,
}

/// A whole position in 114 bits.
pub(super) type PositionKey = [u64; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Home(Cards),
    /// To a parent, or a king to a space.
    Lay(Cards),
    Turn,
}

impl Deal {
    pub fn read(rules: &Klondike, board: &Board) -> (Self, Position) {
        let (talon, foundations) = (board.talon(), board.foundations());
        let order = talon.cards().map(bit).collect();
        let [under, over, beneath] = [[0; 64]; 3];
        let mut deal =
            Self { under, over, beneath, grounded: 0, over_lower: 0, talon: order, reserve: 0 };
        let (mut up, mut bases) = (0, 0);
        for (column, hidden) in board.columns().zip(talon.hidden.map(usize::from)) {
            let Some(dealt) = column.get(..=hidden) else { continue };
            for (depth, &card) in dealt.iter().enumerate() {
                let (under, place) = (&dealt[..depth], index(bit(card)));
                deal.under[place] = set_of(under.iter().copied());
                deal.over[place] = set_of(dealt[depth + 1..].iter().copied());
                let is_over_lower = under.iter().any(|it| it.rank() < card.rank());
                deal.over_lower |= set_of(is_over_lower.then_some(card));
                deal.beneath[place] = set_of(under.last().copied());
            }
            deal.grounded |= bit(dealt[0]) & KINGS;
            up |= set_of(column[hidden..].iter().copied());
            bases |= bit(dealt[hidden]) & !deal.grounded;
        }
        let redeals = rules.passes.map(|passes| passes.saturating_sub(talon.pass));
        let is_home = |card: &Card| card.rank() <= foundations[card.suit() as usize];
        let start = Position {
            up,
            bases,
            home: set_of(Card::deck().into_iter().filter(is_home)),
            talon: set_of(talon.cards()),
            waste: talon.waste.len() as u8,
            redeals: redeals.unwrap_or(u16::MAX).min(ENDLESS.into()) as u8,
        };
        (deal, start)
    }

    /// The same deal, in which all but the first `cards` of the talon are a reserve.
    pub fn with_stock_of(mut self, cards: usize) -> Self {
        self.reserve |= self.talon.drain(cards.min(self.talon.len())..).sum::<Cards>();
        self
    }

    /// The same deal as a player sees it from `position`. A card that turns up is then a blank: a base
    /// that is none of the 52, and so can never move or be built on.
    pub fn with_blanks(mut self, position: &Position) -> Self {
        for (base, blank) in each(position.bases).zip(each(cards::BLANKS)) {
            if self.depth(base) > 0 {
                self.beneath[index(base)] = blank;
            }
        }
        self
    }

    /// How many cards lie face down under a base.
    #[inline(always)]
    pub fn depth(&self, base: Cards) -> u32 {
        self.under[index(base)].count_ones()
    }

    /// The cards that were dealt on top of `card`.
    #[inline(always)]
    pub fn over(&self, card: Cards) -> Cards {
        self.over[index(card)]
    }

    /// Turns up what `card` lay on, if it was a base.
    #[inline(always)]
    pub fn lift(&self, position: &mut Position, card: Cards) {
        if position.bases & card != 0 {
            let shown = self.beneath[index(card)];
            position.up |= shown & ALL;
            position.bases ^= card | shown & !self.grounded;
        }
    }

    /// Takes `card` from wherever it is. If that is the talon, it counts as the waste's top.
    #[inline(always)]
    fn take(&self, position: &mut Position, card: Cards) {
        self.lift(position, card);
        position.waste = position.waste.saturating_sub((self.turning(position) & card != 0).into());
        position.up &= !card;
        position.home &= !card;
        position.talon &= !card;
    }

    #[inline(always)]
    pub fn lay(&self, mut position: Position, card: Cards) -> Position {
        self.take(&mut position, card);
        Position { up: position.up | card, ..position }
    }

    #[inline(always)]
    pub fn send_home(&self, mut position: Position, card: Cards) -> Position {
        self.take(&mut position, card);
        Position { home: position.home | card, ..position }
    }

    /// The cards in the stock and the waste, without the reserve.
    #[inline(always)]
    pub fn turning(&self, position: &Position) -> Cards {
        position.talon & !self.reserve
    }

    /// The waste's top card for each size of the waste, which is no card for size 0.
    #[inline(always)]
    pub fn tops(&self, position: &Position) -> [Cards; 32] {
        let (mut tops, mut count) = ([0; 32], 0);
        for &card in &self.talon {
            tops[(count + 1) % 32] = card;
            count += usize::from(card & position.talon != 0);
        }
        tops
    }

    /// The cards in the waste.
    #[inline(always)]
    pub fn waste(&self, position: &Position) -> Cards {
        let left = self.talon.iter().filter(|&card| card & position.talon != 0);
        left.take(position.waste.into()).sum()
    }

    /// The card of `cards` that comes last in the talon, or no card.
    #[inline(always)]
    pub fn last_of(&self, cards: Cards) -> Cards {
        self.talon.iter().rfind(|&card| card & cards != 0).map_or(0, |&card| card)
    }

    /// The waste's top card, or no card.
    #[inline(always)]
    pub fn top(&self, position: &Position) -> Cards {
        let mut left = self.talon.iter().filter(|&card| card & position.talon != 0);
        position.waste.checked_sub(1).and_then(|top| left.nth(top.into())).map_or(0, |&card| card)
    }

    #[inline(always)]
    pub fn unpack(&self, [first, second]: PositionKey) -> Position {
        let home = first & second & ALL;
        let (bases, talon) = (first & ALL ^ home, second & ALL ^ home);
        let down = each(bases).fold(0, |down, base| down | self.under[index(base)]);
        let (waste, redeals) = ((first >> 52) as u8, (second >> 52) as u8);
        Position { up: ALL ^ home ^ talon ^ down, bases, home, talon, waste, redeals }
    }
}

impl Position {
    #[inline(always)]
    pub fn key(&self) -> PositionKey {
        let (waste, redeals) = (u64::from(self.waste), u64::from(self.redeals));
        [self.bases | self.home | waste << 52, self.talon | self.home | redeals << 52]
    }

    #[inline(always)]
    pub fn down(&self) -> Cards {
        ALL & !(self.up | self.home | self.talon)
    }

    /// If passes are limited, how many cards have been turned, with 24 for each pass.
    #[inline(always)]
    pub fn stock_spent(&self) -> u32 {
        match self.redeals {
            ENDLESS => 0,
            left => u32::from(self.waste) + STOCK as u32 * u32::from(ENDLESS - left),
        }
    }

    /// The cards that lie on a parent, and the kings that have a column to themselves.
    #[inline(always)]
    pub fn lying(&self) -> Cards {
        self.up & !self.bases & !self.home
    }

    /// The face-up cards that are uncovered, or can be by moving a run to their twin.
    #[inline(always)]
    pub fn uncovered(&self) -> Cards {
        self.up & cards::with_room(self.up, self.lying())
    }

    /// The cards that have a place to lie. A king has one if a column is empty.
    #[inline(always)]
    pub fn placeable(&self) -> Cards {
        let has_space = (self.bases | self.lying() & KINGS).count_ones() < COLUMNS as u32;
        cards::with_room(self.up, self.lying()) >> 4 | if has_space { KINGS } else { 0 }
    }

    /// The same for one card, without counting columns unless it is a king.
    #[inline(always)]
    pub fn has_place_for(&self, card: Cards) -> bool {
        match card & KINGS {
            0 => cards::with_room(self.up, self.lying()) >> 4 & card != 0,
            _ => self.placeable() & card != 0,
        }
    }

    /// Every card that might have one, if some of the `spare` cards were laid first.
    #[inline(always)]
    pub fn placeable_with(&self, spare: Cards) -> Cards {
        let mut placeable = self.placeable();
        while let more @ 1.. = either(spare & placeable) >> 4 & !placeable {
            placeable |= more;
        }
        placeable
    }
}
