//! One key for all the positions that differ only by swapping twins.
//!
//! Twins lie on the same cards and take the same cards. The key is [`Position::key`] of a copy in
//! which twins have been swapped into a fixed order, so two positions share one only if such swaps
//! turn one into the other. `open/README.md` says when a search may treat them as one.
//!
//! An undug card and the one under it are never swapped, since a key tells that pair by the deal.

use dealvet_rules::Build;
use dealvet_rules::open::MAX_COLUMNS;

use super::{Position, PositionKey, RuleMasks, Set, key_of};

/// The suits with the first bit of their number set, and with the second: ♦ ♠, and ♥ ♠.
const SUIT_BITS: [Set; 2] = [Set(0xAAAA_AAAA_AAAA_AAAA), Set(0xCCCC_CCCC_CCCC_CCCC)];

impl Position {
    /// The key, with the `exact` cards and their twins never swapped. Those include all at home.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn twin_key(&self, rules: &RuleMasks, exact: Set) -> PositionKey {
        match rules.build {
            Build::AlternateColours => self.key_of_pairs(exact),
            Build::SameSuit => self.key(),
            Build::AnySuit => self.key_of_runs(rules, rules.with_twins(exact)),
        }
    }

    /// In alternate colours twins come in pairs, so all the swaps can be worked out at once.
    ///
    /// ♣ and ♦ are the first lane, and ♥ and ♠ the second. Each pair is turned so that its cards
    /// lie on cards of their own lanes or, if they lie on none, so that a base is in the first.
    #[inline(always)]
    fn key_of_pairs(&self, exact: Set) -> PositionKey {
        let twins = |cards: Set| cards.change_suit(3);
        let pairs = |cards: Set| cards | twins(cards);
        // From a set of whole pairs to the pairs that lie on those.
        let next_down = |pairs: Set| pairs.rank_down().change_suit(1);
        let free = Set::DECK - pairs(exact | self.undug() | self.under_undug);
        let crossing = self.suit_change[1];

        // A stacked pair turns if it crosses lanes, and again if the pair under it turns.
        let mut follows = pairs(self.stacked) & free;
        let mut turned = pairs(crossing) & free;
        let second_bases = self.bases & SUIT_BITS[1] & (free - follows);
        turned |= pairs(second_bases - twins(self.bases));
        for base in (second_bases & twins(self.bases)).iter() {
            let pile = |base| (self.depth(base), self.top_over(base));
            turned |= pairs(Set::of(base)).when(pile(base) > pile(base ^ 3));
        }
        // That carries down each run, in strides that double. Colours repeat every two ranks.
        (turned, follows) = (turned ^ follows & next_down(turned), follows & next_down(follows));
        for ranks in [2, 4, 8] {
            let down = |pairs: Set| Set(pairs.0 >> (4 * ranks));
            (turned, follows) = (turned ^ follows & down(turned), follows & down(follows));
        }

        let turn = |cards: Set| (cards - turned) | twins(cards & turned);
        let stacked = turn(self.stacked);
        let crossing = turn(crossing ^ self.stacked & (turned ^ next_down(turned)));
        key_of(
            self.home,
            turn(self.cells),
            turn(self.bases),
            stacked,
            [stacked - crossing, crossing],
        )
    }

    /// For any twins: each column's top run in turn takes the first twins that are left.
    #[inline(always)]
    fn key_of_runs(&self, rules: &RuleMasks, exact: Set) -> PositionKey {
        // A run's shape is the cards that could stand in each of its places.
        let shape = |run: Set| rules.with_twins(run - exact) | run & exact;
        let mut loose = self.cells;
        let (mut runs, mut count) = ([(Set::EMPTY, Set::EMPTY); MAX_COLUMNS], 0);
        for head in (self.heads - self.tops - self.bases).iter() {
            let (mut card, mut run) = (self.top_over(head), Set::EMPTY);
            while card != head {
                (card, run) = (self.under(card), run | Set::of(card));
            }
            loose |= run;
            runs[count] = (Set::of(head), shape(run));
            count += 1;
        }
        // The runs on floors have nothing to order them by but their shapes.
        let first_on_floor = count;
        for head in (self.heads & self.bases).iter() {
            let (run, mut place) = (self.column(head), count);
            loose |= run;
            while place > first_on_floor && runs[place - 1].1.0 > shape(run).0 {
                runs[place] = runs[place - 1];
                place -= 1;
            }
            runs[place] = (Set::EMPTY, shape(run));
            count += 1;
        }

        let (mut stacked, mut bases) = (self.stacked - loose, self.bases - loose);
        let mut suit_change = self.suit_change.map(|bit| bit - loose);
        for &(undug_head, shape) in &runs[..count] {
            let run = (shape & loose).first_of_each_rank();
            loose -= run;
            let chain = run | undug_head;
            let body = chain - Set::of(chain.highest());
            (stacked, bases) = (stacked | body, bases | (run - body));
            for (change, bit) in suit_change.iter_mut().zip(SUIT_BITS) {
                let ranks = (chain & bit).whole_ranks();
                *change |= body & (ranks ^ ranks.rank_down());
            }
        }
        // The cards that no run took are the cells'.
        key_of(self.home, loose, bases, stacked, suit_change)
    }
}
