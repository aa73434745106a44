//! The reserve game: an easier game, which is small enough to settle at every position.
//!
//! The talon is a reserve, and a card that goes home stays in the columns too, where it holds no
//! place. So every card goes as soon as it can, and only the order of the bases is left to choose.
//! In the last pass, though, the waste stays a pile that is taken from its top.

use dealvet_rules::sort_few;
use rustc_hash::FxHashMap;

use super::cards::{Cards, each, next};
use super::position::Position;
use super::stepper::Stepper;
use crate::cpu::{self, HotCode};
use crate::lease::{Lease, Shortage};

/// What is known of its positions in one deal.
#[derive(Default)]
pub(super) struct ReserveGame {
    is_won: FxHashMap<[Cards; 4], bool>,
    /// The children of each position on the path, with how many cards lie under the one that moved.
    children: Vec<(u32, Position)>,
}

impl ReserveGame {
    /// How many it has settled.
    pub fn positions(&self) -> u64 {
        self.is_won.len() as u64
    }

    /// False only if it is lost. It opens no new position once it has settled `most` in all.
    pub fn may_win(
        &mut self,
        stepper: &Stepper,
        position: Position,
        most: u64,
        lease: &mut Lease,
    ) -> Result<bool, Shortage> {
        let pile = if position.redeals == 0 { stepper.deal.waste(&position) } else { 0 };
        Search { game: self, stepper, most, lease }.may_win(position, pile)
    }
}

struct Search<'a, 'host> {
    game: &'a mut ReserveGame,
    stepper: &'a Stepper,
    most: u64,
    lease: &'a mut Lease<'host>,
}

impl Search<'_, '_> {
    /// Each call moves a base or the pile's top, or sends a card home, so they go under 110 deep.
    fn may_win(&mut self, position: Position, pile: Cards) -> Result<bool, Shortage> {
        cpu::run((self, position, pile))
    }
}

impl HotCode for (&mut Search<'_, '_>, Position, Cards) {
    type Output = Result<bool, Shortage>;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> Self::Output {
        let (search, position, pile) = self;
        let (stepper, game) = (search.stepper, &mut *search.game);
        let position = settled(stepper, position, pile);
        let pile = pile & position.talon;
        let key = [position.up, position.bases, position.home, pile];
        if let Some(&is_won) = game.is_won.get(&key) {
            return Ok(is_won);
        } else if position.bases | pile == 0 || game.positions() >= search.most {
            return Ok(true);
        }
        let (deal, talon, children) = (&stepper.deal, position.talon & !pile, &mut game.children);
        let first = children.len();
        for base in each((position.bases | top(stepper, pile)) & position.placeable_with(talon)) {
            let mut lay = |ready| children.push((deal.depth(base), deal.lay(ready, base)));
            stepper.with_place(position, talon, base, &mut lay);
        }
        for covered in each(next(position.home) & position.up) {
            stepper.with_place(position, talon, covered >> 4, &mut |it| children.push((0, it)));
        }
        sort_few(&mut children[first..], |&(depth, _)| std::cmp::Reverse(depth));
        let mut is_won = false;
        for place in first..children.len() {
            is_won = is_won || search.may_win(search.game.children[place].1, pile)?;
        }
        search.game.children.truncate(first);
        search.lease.make_room(&mut search.game.is_won, 1)?;
        search.game.is_won.insert(key, is_won);
        Ok(is_won)
    }
}

#[inline(always)]
fn top(stepper: &Stepper, pile: Cards) -> Cards {
    if pile == 0 { 0 } else { stepper.deal.last_of(pile) }
}

#[inline(always)]
fn settled(stepper: &Stepper, mut position: Position, pile: Cards) -> Position {
    let to_hand = |talon: Cards| talon & !pile | top(stepper, talon & pile);
    loop {
        while let going @ 1.. =
            next(position.home) & (to_hand(position.talon) | position.uncovered())
        {
            position.home |= going;
            position.talon &= !going;
            each(going & position.bases).for_each(|base| stepper.deal.lift(&mut position, base));
        }
        let absent = position.home & !position.up;
        match absent & position.placeable_with(absent | position.talon & !pile) {
            0 => return position,
            back => position.up |= back,
        }
    }
}
