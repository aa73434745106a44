//! Grades a deal by players who never see a face-down card. Stored tiers rest on every choice that
//! they make, so no choice may change.

use std::cmp::Reverse;

use dealvet_rules::klondike::Klondike;
use dealvet_rules::{Error, Layout};

use super::cards::{ALL, Cards, each, next};
use super::position::{Deal, Position, Step};
use super::stepper::{AutoplayModel, Prunes, Stepper};
use crate::cpu::{self, HotCode};
use crate::family::{Measure, Solve};
use crate::grade::{Grade, Tier, TierCuts};

/// How many varied plays a deal is graded by.
const BLIND_PLAYS: u16 = 200;
/// A varied player passes over one move in this many.
const WAYWARDNESS: u64 = 10;
/// A player gives up on turning the waste over this often with no move between.
const PATIENCE: u8 = 3;

/// All that a player sees besides the waste's top card. Turning the stock does not change it.
struct View {
    /// The cards that could go home, and those of them that are uncovered in the columns.
    next: Cards,
    homeward: Cards,
    /// The cards that have a place to lie, and the bases among them.
    placeable: Cards,
    movable: Cards,
}

impl View {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        let (next, placeable) = (next(position.home), position.placeable());
        let (homeward, movable) = (next & position.uncovered(), placeable & position.bases);
        Self { next, homeward, placeable, movable }
    }

    /// Home first, then the base with most cards under it, then the waste's `top`.
    #[inline(always)]
    fn choose(&self, top: Cards, depth: impl Fn(Cards) -> u32, luck: &mut Luck) -> Step {
        if let Some(card) = each(self.homeward | top & self.next).find(|_| !luck.passes_over()) {
            return Step::Home(card);
        }
        let mut movable = self.movable;
        while let Some(base) = each(movable).min_by_key(|&base| Reverse(depth(base))) {
            if !luck.passes_over() {
                return Step::Lay(base);
            }
            movable ^= base;
        }
        if top & self.placeable != 0 && !luck.passes_over() { Step::Lay(top) } else { Step::Turn }
    }
}

/// The state of Knuth's MMIX generator. The greedy player has none.
struct Luck(Option<u64>);

impl Luck {
    #[inline(always)]
    fn passes_over(&mut self) -> bool {
        let Some(state) = &mut self.0 else { return false };
        *state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (*state >> 33) % WAYWARDNESS == 0
    }
}

/// Whether a player wins. Player 0 is greedy. `watch` sees each step, and the position before it.
#[inline(always)]
pub(super) fn wins(
    stepper: &Stepper,
    start: Position,
    player: u16,
    mut watch: impl FnMut(&Position, Step),
) -> bool {
    let (deal, mut luck) = (&stepper.deal, Luck((player > 0).then_some(player.into())));
    let (mut position, mut idle_passes) = (stepper.settled(start, drop), 0);
    let (mut view, mut tops) = (View::of(&position), deal.tops(&position));
    while position.home != ALL && idle_passes < PATIENCE {
        let step =
            view.choose(tops[usize::from(position.waste)], |base| deal.depth(base), &mut luck);
        watch(&position, step);
        let before = position;
        position = stepper.after(before, step, drop);
        if step == Step::Turn && position.home == before.home {
            idle_passes += u8::from(position.waste <= before.waste);
            continue;
        }
        (view, idle_passes) = (View::of(&position), 0);
        if position.talon != before.talon {
            tops = deal.tops(&position);
        }
    }
    position.home == ALL
}

pub(super) struct BlindPlayers {
    pub rules: Klondike,
    pub cuts: TierCuts,
}

impl Measure for BlindPlayers {
    fn grade(&mut self, layout: &Layout) -> Result<Grade, Error> {
        let (deal, start) = Deal::read(&self.rules, Klondike::own_board(layout));
        let model = AutoplayModel::Overstated;
        let stepper = &Stepper::new(&self.rules, &deal, &start, model, Prunes::NONE);
        let wins = |player| cpu::run(BlindPlay { stepper, start, player });
        let won = (1..=BLIND_PLAYS).filter(|&player| wins(player)).count() as u16;
        let varied = Grade::blind(self.cuts, won * (1000 / BLIND_PLAYS));
        Ok(if wins(0) { Grade { tier: Some(Tier::Easy), ..varied } } else { varied })
    }
}

struct BlindPlay<'a> {
    stepper: &'a Stepper,
    start: Position,
    player: u16,
}

impl HotCode for BlindPlay<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> bool {
        wins(self.stepper, self.start, self.player, |_, _| ())
    }
}
