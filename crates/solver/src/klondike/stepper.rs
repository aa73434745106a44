//! The steps of the searches, and the prunes among them. `README.md` has the reason for each.

use dealvet_rules::Autoplay;
use dealvet_rules::klondike::Klondike;

use super::cards::{self, Cards, each, either, next, successors};
use super::position::{Deal, ENDLESS, Position, Step};

/// Each holds only where the game sends nothing home by itself, except the last.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prunes {
    /// A safe card goes home at once, and never comes back.
    pub safe: bool,
    /// With take-back, a lying card goes home at once, since it can come straight back.
    pub lying_home: bool,
    /// A card is taken back, or laid from a reserve, only for a move that needs it.
    pub on_demand: bool,
    /// Any card that turning reaches is one move, and a position that turning reaches is seen.
    pub turning: bool,
    /// With no limit on passes, the waste is turned back wherever that hides no card.
    pub turning_back: bool,
    /// A position is dropped if an easier game is lost from it.
    pub easier: bool,
}

impl Prunes {
    pub const ALL: Self = Self::every(true);
    pub const NONE: Self = Self::every(false);

    const fn every(on: bool) -> Self {
        Self { safe: on, lying_home: on, on_demand: on, turning: on, turning_back: on, easier: on }
    }
}

/// How a search treats the game's autoplay. It cannot do so exactly, because autoplay depends on
/// which twin is covered, and a position does not say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AutoplayModel {
    /// There is none, so every real line is a line here.
    Ignored,
    /// It takes each card that can be uncovered, so a win here can nearly always be played.
    Overstated,
    /// It takes only those that cannot be covered, so every real line is a line here.
    Understated,
}

/// Lists and makes the steps of one deal, under one set of rules and prunes.
#[derive(Clone)]
pub(super) struct Stepper {
    pub deal: Deal,
    pub prunes: Prunes,
    pub draw: u8,
    /// A bit for each multiple of the draw, which spares a division.
    packet_ends: u32,
    take_back: bool,
    autoplay: Autoplay,
    auto_turn: bool,
    model: AutoplayModel,
}

impl Stepper {
    pub fn new(
        rules: &Klondike,
        deal: &Deal,
        start: &Position,
        model: AutoplayModel,
        prunes: Prunes,
    ) -> Self {
        let (autoplay, prunes) = match model {
            AutoplayModel::Ignored => (Autoplay::None, prunes),
            AutoplayModel::Overstated => {
                (rules.autoplay, Prunes { turning: false, turning_back: false, ..prunes })
            }
            AutoplayModel::Understated => {
                (rules.autoplay, Prunes { easier: prunes.easier, ..Prunes::NONE })
            }
        };
        let auto_turn = rules.auto_turn && model != AutoplayModel::Ignored;
        let Klondike { draw, take_back, .. } = *rules;
        let packet_ends = (0..32).step_by(draw.into()).map(|size| 1 << size).sum();
        // In draw 1 with no limit on passes, every card of the talon is always to hand.
        let is_reserve = prunes.turning_back && draw == 1 && start.redeals == ENDLESS;
        let deal = deal.clone().with_stock_of(if is_reserve { 0 } else { usize::MAX });
        Self { deal, prunes, draw, packet_ends, take_back, autoplay, auto_turn, model }
    }

    /// The same game with no take-back, so that no step can be undone.
    pub fn without_take_back(self) -> Self {
        Self { take_back: false, ..self }
    }

    /// An easier game than this one: it has no autoplay, and a stock of only so many `cards`.
    pub fn with_stock_of(&self, cards: usize) -> Self {
        let deal = self.deal.clone().with_stock_of(cards);
        let (autoplay, model) = (Autoplay::None, AutoplayModel::Ignored);
        Self { deal, prunes: Prunes::ALL, autoplay, auto_turn: false, model, ..*self }
    }

    /// How many turns lead from one position to another, counting that of the waste.
    #[inline(always)]
    pub fn turns_between(&self, from: &Position, to: &Position) -> u16 {
        let cards = self.deal.turning(from).count_ones() as u8;
        let is_ahead = |gap: u8| self.packet_ends >> gap & 1 != 0 || to.waste == cards;
        let turns = |cards: u8| (self.packet_ends & ((1 << cards) - 1)).count_ones() as u16;
        match to.waste.checked_sub(from.waste) {
            Some(gap) if is_ahead(gap) => turns(gap),
            _ => turns(cards - from.waste) + 1 + turns(to.waste),
        }
    }

    /// One turn of the stock, if there can be one.
    #[inline(always)]
    fn turned(&self, position: Position) -> Option<Position> {
        let cards = self.deal.turning(&position).count_ones() as u8;
        let (waste, redeals) = match position.redeals {
            left if position.waste < cards => (cards.min(position.waste + self.draw), left),
            _ if cards == 0 => return None,
            ENDLESS => (0, ENDLESS),
            left => (0, left.checked_sub(1)?),
        };
        Some(Position { waste, redeals, ..position })
    }

    /// Makes `step` and then the forced ones, which `note` hears of.
    #[inline(always)]
    pub fn after(&self, position: Position, step: Step, note: impl FnMut(Step)) -> Position {
        let moved = match step {
            Step::Home(card) => self.deal.send_home(position, card),
            Step::Lay(card) => self.deal.lay(position, card),
            Step::Turn => self.turned(position).unwrap_or(position),
        };
        self.settled(moved, note)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn settled(&self, mut position: Position, mut note: impl FnMut(Step)) -> Position {
        loop {
            position = self.unturned(position);
            if self.auto_turn && position.waste == 0 {
                position = self.turned(position).unwrap_or(position);
            }
            let Some(card) = each(self.forced(&position)).next() else { return position };
            position = self.deal.send_home(position, card);
            note(Step::Home(card));
        }
    }

    /// With its waste turned back, where that makes no difference.
    #[inline(always)]
    pub fn unturned(&self, position: Position) -> Position {
        if self.comes_round(&position) { Position { waste: 0, ..position } } else { position }
    }

    /// Whether turning leads to the start of a pass, and from there back to `position`. The two then
    /// have the same lines of play: turning is free, and moves nothing else.
    #[inline(always)]
    fn comes_round(&self, position: &Position) -> bool {
        self.prunes.turning_back && position.redeals == ENDLESS && self.is_aligned(position)
    }

    /// Whether turning shows just the cards that the next pass would.
    #[inline(always)]
    pub fn is_aligned(&self, position: &Position) -> bool {
        self.packet_ends >> position.waste & 1 != 0
            || u32::from(position.waste) == self.deal.turning(position).count_ones()
    }

    #[inline(always)]
    fn safe(&self, home: Cards) -> Cards {
        if self.take_back { cards::safe(home) } else { cards::going(Autoplay::Wide, home) }
    }

    #[inline(always)]
    fn forced(&self, position: &Position) -> Cards {
        let (home, uncovered) = (position.home, position.uncovered());
        let mut forced = 0;
        if self.prunes.safe {
            let (safe, turning) = (self.safe(home) & next(home), self.deal.turning(position));
            let to_hand = match self.draw {
                _ if safe & turning == 0 => 0,
                1 => self.deal.top(position),
                _ if self.comes_round(position) => self.deal.last_of(turning),
                _ => 0,
            };
            forced |= safe & (uncovered | to_hand | position.talon & !turning);
        }
        if self.prunes.lying_home && self.take_back {
            forced |= uncovered & position.lying();
        }
        if self.autoplay != Autoplay::None {
            let bare = position.up & !(either(position.lying()) << 4);
            let shown = if self.model == AutoplayModel::Overstated { uncovered } else { bare };
            forced |= cards::going(self.autoplay, home) & (shown | self.deal.top(position));
        }
        forced & next(home)
    }

    /// Adds each step to `steps`, with the position that it is made in: after any turning, and with
    /// any cards that it needs laid.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn list(&self, from: Position, steps: &mut Vec<(Position, Step)>) {
        let staying = if self.prunes.safe { cards::safe(from.home) } else { 0 };
        let back = if self.take_back { from.home & !staying } else { 0 };
        let reserve = from.talon & self.deal.reserve;
        let spare = if self.prunes.on_demand { back | reserve } else { 0 };
        let (placeable, next) = (from.placeable(), next(from.home));
        let hopeful = from.placeable_with(spare);
        let mut offer = |position, needy: Cards, step| {
            if needy & !placeable == 0 {
                steps.push((position, step));
            } else if needy & hopeful != 0 {
                self.with_place(position, spare, needy, &mut |ready| steps.push((ready, step)));
            }
        };

        // A card can be uncovered just when one more could lie on it or on its twin.
        each(next & from.up).for_each(|card| offer(from, card >> 4, Step::Home(card)));
        each(from.bases).for_each(|card| offer(from, card, Step::Lay(card)));
        let tops =
            back & !each(back).filter(|&card| successors(card) & from.home != 0).sum::<Cards>();
        each((tops | reserve) & !spare).for_each(|card| offer(from, card, Step::Lay(card)));
        each(reserve & next).for_each(|card| offer(from, 0, Step::Home(card)));
        self.turn_to(from, from.talon & !reserve & (next | hopeful), |position, card| {
            if card & next != 0 {
                offer(position, 0, Step::Home(card));
            }
            if card & next & cards::going(self.autoplay, from.home) == 0 {
                offer(position, card, Step::Lay(card));
            }
        });
        if !self.prunes.turning && self.turned(from).is_some() {
            offer(from, 0, Step::Turn);
        }
    }

    /// The same, for the searches that are not hot enough to have their own copy of that code.
    pub fn listed(&self, from: Position) -> Vec<(Position, Step)> {
        let mut steps = Vec::with_capacity(16);
        self.list(from, &mut steps);
        steps
    }

    /// Gives `found` each of the `wanted` cards that can be the waste's top, when it first is.
    #[inline(always)]
    pub fn turn_to(
        &self,
        from: Position,
        mut wanted: Cards,
        mut found: impl FnMut(Position, Cards),
    ) {
        if wanted == 0 {
            return;
        }
        let tops = self.deal.tops(&from);
        let (mut position, mut is_second_pass) = (from, false);
        let is_forcing = self.prunes.safe && self.draw == 1;
        let safe = if is_forcing { self.safe(from.home) } else { 0 };
        let unpassed = (safe | cards::going(self.autoplay, from.home)) & next(from.home);
        loop {
            let top = tops[usize::from(position.waste)];
            if top & wanted != 0 {
                wanted ^= top;
                found(position, top);
            }
            let may_turn = self.prunes.turning && top & unpassed == 0;
            let Some(turned) = self.turned(position).filter(|_| may_turn) else {
                return;
            };
            if turned.waste == 0
                && (from.waste == 0 || std::mem::replace(&mut is_second_pass, true))
            {
                return;
            }
            position = turned;
        }
    }

    /// Gives `then` each way to lay `spare` cards that leaves `card` a place, with none unneeded.
    ///
    /// A spare king, too, is laid only for a card that needs it. Laying it uses up an empty column,
    /// and while it waits that column either stays empty or goes to another king. In the line that
    /// laid it early, that other king found a second empty column, which is then left for this one.
    pub fn with_place(
        &self,
        position: Position,
        spare: Cards,
        card: Cards,
        then: &mut dyn FnMut(Position),
    ) {
        if position.has_place_for(card) {
            return then(position);
        }
        for parent in each(either(card) << 4 & spare & !position.up) {
            self.bring(position, spare, parent, then);
        }
    }

    /// A card that is home comes back after those above it.
    fn bring(&self, position: Position, spare: Cards, card: Cards, then: &mut dyn FnMut(Position)) {
        match successors(card) & position.home {
            0 => self
                .with_place(position, spare, card, &mut |ready| then(self.deal.lay(ready, card))),
            above => {
                self.bring(position, spare, above, &mut |it| self.bring(it, spare, card, then))
            }
        }
    }
}
