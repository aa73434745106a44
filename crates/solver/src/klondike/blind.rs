//! Grades a deal by players who never see a face-down card. Stored tiers rest on every choice that
//! they make, so none of this may change.

use dealvet_rules::{Error, Game, Layout};

use super::cards::{ALL, Cards, each, index, next};
use super::play::{Play, Prunes, Reading};
use super::position::{Deal, Position, Step};
use crate::family::Measure;
use crate::grade::{Cuts, Grade, Tier};

/// How many varied plays a deal is graded by.
const BLIND_PLAYS: u16 = 200;
/// A varied player passes over one move in this many.
const WAYWARDNESS: u64 = 10;
/// A player gives up on turning the waste over this often with no move between.
const PATIENCE: u8 = 3;

/// All that a player sees, and all that is handed to one.
struct View {
    /// The face-up cards that can go home, and those that have a place to lie.
    homeward: Cards,
    placeable: Cards,
    /// The waste's top card.
    top: Cards,
    /// Each base, with the one that has most cards under it first.
    bases: [Cards; 7],
}

impl View {
    fn of(deal: &Deal, position: &Position) -> Self {
        let (top, mut bases) = (deal.top(position), [0; 7]);
        bases.iter_mut().zip(each(position.bases)).for_each(|(place, base)| *place = base);
        bases.sort_by_key(|&base| (std::cmp::Reverse(deal.depth(base)), index(base)));
        let homeward = next(position.home) & (position.uncovered() | top);
        Self { homeward, placeable: position.placeable() & (position.bases | top), top, bases }
    }

    /// Home first, then a card turned up in the deepest column, then the waste.
    fn choose(&self, mut passes_over: impl FnMut() -> bool) -> Step {
        let laid =
            self.bases.into_iter().chain([self.top]).filter(|card| card & self.placeable != 0);
        let mut steps = each(self.homeward).map(Step::Home).chain(laid.map(Step::Lay));
        steps.find(|_| !passes_over()).unwrap_or(Step::Turn)
    }
}

/// Whether a player wins. Player 0 is greedy. `watch` sees each step, and the position before it.
pub(super) fn wins(
    play: &Play,
    start: Position,
    player: u16,
    mut watch: impl FnMut(&Position, Step),
) -> bool {
    let mut luck = u64::from(player);
    let mut passes_over = || {
        // Knuth's MMIX generator.
        luck = luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        player > 0 && (luck >> 33) % WAYWARDNESS == 0
    };
    let (mut position, mut idle_passes) = (play.settled(start, drop), 0);
    while position.home != ALL && idle_passes < PATIENCE {
        let step = View::of(play.deal, &position).choose(&mut passes_over);
        watch(&position, step);
        let before = position;
        position = play.after(before, step, drop);
        let is_idle =
            (position.home, position.up, position.bases) == (before.home, before.up, before.bases);
        idle_passes =
            if is_idle { idle_passes + u8::from(position.waste <= before.waste) } else { 0 };
    }
    position.home == ALL
}

pub(super) struct BlindPlayers {
    pub game: Game,
    pub cuts: Cuts,
}

impl Measure for BlindPlayers {
    fn grade(&mut self, layout: &Layout) -> Result<Grade, Error> {
        let (deal, start) = Deal::read(&self.game, layout);
        let play = Play::new(&self.game, &deal, &start, Reading::Keen, Prunes::NONE);
        let wins = |player| wins(&play, start, player, |_, _| ());
        let won = (1..=BLIND_PLAYS).filter(|&player| wins(player)).count() as u16;
        let varied = Grade::blind(self.cuts, won * (1000 / BLIND_PLAYS));
        Ok(if wins(0) { Grade { tier: Some(Tier::Easy), ..varied } } else { varied })
    }
}
