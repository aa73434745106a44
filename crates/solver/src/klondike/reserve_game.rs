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
use crate::lease::{Lease, Shortage};

/// What is known of its positions in one deal.
#[derive(Default)]
pub(super) struct ReserveGame {
    is_won: FxHashMap<[Cards; 4], bool>,
}

impl ReserveGame {
    /// How many it has settled.
    pub fn positions(&self) -> u64 {
        self.is_won.len() as u64
    }

    /// False only if it is lost. It settles no more than `most` positions in all.
    pub fn may_win(
        &mut self,
        stepper: &Stepper,
        position: Position,
        most: u64,
        lease: &mut Lease,
    ) -> Result<bool, Shortage> {
        let pile = if position.redeals == 0 { stepper.deal.waste(&position) } else { 0 };
        self.is_open(stepper, position, pile, most, lease)
    }

    /// Each call moves a base or the pile's top, or sends a card home, so it goes under 100 deep.
    fn is_open(
        &mut self,
        stepper: &Stepper,
        position: Position,
        pile: Cards,
        most: u64,
        lease: &mut Lease,
    ) -> Result<bool, Shortage> {
        let position = settled(stepper, position, pile);
        let pile = pile & position.talon;
        let key = [position.up, position.bases, position.home, pile];
        if let Some(&is_won) = self.is_won.get(&key) {
            return Ok(is_won);
        } else if position.bases | pile == 0 || self.positions() >= most {
            return Ok(true);
        }
        let (deal, talon, mut children) = (&stepper.deal, position.talon & !pile, Vec::new());
        for base in each((position.bases | top(stepper, pile)) & position.placeable_with(talon)) {
            let mut lay = |ready| children.push((deal.depth(base), deal.lay(ready, base)));
            stepper.with_place(position, talon, base, &mut lay);
        }
        for covered in each(next(position.home) & position.up) {
            stepper
                .with_place(position, talon, covered >> 4, &mut |ready| children.push((0, ready)));
        }
        sort_few(&mut children, |&(depth, _)| std::cmp::Reverse(depth));
        let mut is_won = false;
        for (_, child) in children {
            is_won = is_won || self.is_open(stepper, child, pile, most, lease)?;
        }
        lease.make_room(&mut self.is_won, 1)?;
        self.is_won.insert(key, is_won);
        Ok(is_won)
    }
}

fn top(stepper: &Stepper, pile: Cards) -> Cards {
    if pile == 0 { 0 } else { stepper.deal.last_of(pile) }
}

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
