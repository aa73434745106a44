//! Games, boards and a naive search for the tests. The search goes by the checker's rules alone.

use std::collections::{HashSet, VecDeque};

use dealvet_rules::open::{Board, Open};
use dealvet_rules::{
    Autoplay, Build, Card, Dealer, EmptyColumn, Game, Layout, Move, Place, Referee, RuleChanges,
    Runs, Suit,
};
use itertools::{Itertools, iproduct};
use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::position::{Position, RuleMasks, Set};
use crate::family::Solve;

pub fn board(layout: &Layout) -> &Board {
    Open::own_board(layout)
}

/// Every mix of rules that makes a game, on one size of table.
pub fn every_rule_set(columns: u8, cells: u8) -> impl Iterator<Item = Game> {
    iproduct!(
        [Build::AlternateColours, Build::SameSuit, Build::AnySuit],
        [EmptyColumn::AnyCard, EmptyColumn::KingsOnly, EmptyColumn::None],
        [Runs::Staged, Runs::Doubling, Runs::Free],
        [false, true],
        [Autoplay::None, Autoplay::OppositeColour, Autoplay::Wide, Autoplay::Eager]
    )
    .filter_map(move |(build, empty, runs, take_back, autoplay)| {
        let mut rules = RuleChanges::default();
        (rules.columns, rules.cells, rules.build) = (Some(columns), Some(cells), Some(build));
        (rules.empty_column, rules.runs) = (Some(empty), Some(runs));
        (rules.take_back, rules.autoplay) = (Some(take_back), Some(autoplay));
        Game::freecell().with_rules(rules).ok()
    })
}

/// Whether the player makes every move, and no card comes back.
pub fn is_plain(game: &Game) -> bool {
    !game.take_back() && game.autoplay() == Autoplay::None
}

pub fn below(random: &mut Pcg32, end: usize) -> usize {
    random.next_u32() as usize % end
}

/// What each card lies on, which is the same for any order of columns and cells.
pub fn unordered(layout: &Layout) -> [u8; 52] {
    let mut supports = [0; 52];
    for (under, card) in layout.columns().flat_map(|cards| cards.iter().tuple_windows()) {
        supports[usize::from(card.index())] = 3 + under.index();
    }
    let bases = layout.columns().filter_map(<[_]>::first).map(|card| (card, 1));
    for (card, support) in bases.chain(layout.cells().iter().flatten().map(|card| (card, 2))) {
        supports[usize::from(card.index())] = support;
    }
    supports
}

/// Each layout that one legal move of up to `longest` cards leads to.
pub fn children(game: &Game, layout: &Layout, longest: u8) -> Vec<Layout> {
    let after = |step: Move| {
        let mut child = layout.clone();
        child.play(game, step).unwrap();
        child
    };
    layout.legal_moves(game).into_iter().filter(|step| step.count <= longest).map(after).collect()
}

/// By trying every move, doubtful ones too, with no prune at all. None if there are more than `most` positions.
pub fn is_winnable(game: &Game, start: &Layout, most: usize) -> Option<bool> {
    let (mut stack, mut seen) = (vec![start.clone()], HashSet::new());
    stack[0].autoplay(game);
    while let Some(layout) = stack.pop() {
        if layout.is_won() || seen.len() > most {
            return layout.is_won().then_some(true);
        }
        let mut next = children(game, &layout, 13);
        let doubtful = Open::rules(game).doubtful_children(game.doubts(), board(&layout));
        next.extend(doubtful.into_iter().map(Layout::from));
        next.iter_mut().for_each(|child| child.autoplay(game));
        next.retain(|child| seen.insert(unordered(child)));
        next.sort_by_key(|child| Suit::ALL.map(|suit| child.foundation(suit)).iter().sum::<u8>());
        stack.extend(next);
    }
    Some(false)
}

/// A board of about `ranks` ranks, with uneven foundations, columns of any height and cards in
/// some cells. It is the top of a deck, to try kings, or the bottom, to try the safe low cards.
pub fn endgame(game: &Game, ranks: u8, random: &mut Pcg32) -> Layout {
    let highest = if below(random, 4) == 0 { ranks } else { 13 };
    let (mut layout, mut cards) = (Layout::empty(game), Vec::<Card>::new());
    for suit in Suit::ALL {
        let home = (highest - ranks + below(random, 4) as u8).saturating_sub(1);
        suit.card(home).into_iter().for_each(|card| layout.put(card, Place::Home));
        cards.extend((home + 1..=highest).filter_map(|rank| suit.card(rank)));
    }
    let mut draw = |random: &mut Pcg32| {
        (!cards.is_empty()).then(|| cards.swap_remove(below(random, cards.len())))
    };
    // A table with few free cells and no empty column is tight enough for one card to matter.
    let filled = game.cells().saturating_sub(below(random, 3) as u8);
    let places = (0..filled).map(Place::Cell).chain((0..game.columns()).map(Place::Column));
    for place in places {
        draw(random).into_iter().for_each(|card| layout.put(card, place));
    }
    while let Some(card) = draw(random) {
        layout.put(card, Place::Column(below(random, game.columns().into()) as u8));
    }
    layout
}

/// Positions from seeded random play, under every mix of rules.
pub fn for_random_positions(mut check: impl FnMut(&Game, &Layout)) {
    let mut random = Pcg32::new(1, 1);
    for (columns, cells) in [(4, 8), (8, 4), (10, 0), (10, 8)] {
        for game in every_rule_set(columns, cells) {
            let mut layout = Dealer::Pcg.deal(&game, below(&mut random, 1 << 30) as u128).unwrap();
            layout.autoplay(&game);
            for turn in 0..150 {
                if turn % 25 == 0 {
                    check(&game, &layout);
                }
                let mut next = children(&game, &layout, 1);
                if next.is_empty() {
                    break;
                }
                // Leaning to tidy positions reaches empty columns and long runs.
                next.sort_by_key(|child| child.cells().iter().flatten().count());
                layout = next.swap_remove(below(&mut random, next.len()) >> below(&mut random, 3));
            }
        }
    }
}

/// The first few thousand positions of a deal, in each way to build.
pub fn for_each_deal(mut check: impl FnMut(&RuleMasks, Vec<Layout>)) {
    let games = every_rule_set(10, 3).filter(|game| is_plain(game) && game.runs() == Runs::Staged);
    for (game, seed) in games.step_by(3).cartesian_product(0..4) {
        let (rules, start) = (RuleMasks::of(&game), Dealer::Pcg.deal(&game, seed).unwrap());
        let (mut queue, mut seen) = (VecDeque::from([start.clone()]), HashSet::new());
        let mut layouts = Vec::new();
        // From both ends, so as to go deep as well as wide.
        while let Some(layout) = if seed % 2 == 0 { queue.pop_front() } else { queue.pop_back() } {
            if layouts.len() < 1_500 && seen.insert(unordered(&layout)) {
                let stay_out = |child: &Layout| child.home_cards().len() < 3;
                queue.extend(children(&game, &layout, 1).into_iter().filter(stay_out));
                layouts.push(layout);
            }
        }
        check(&rules, layouts);
    }
}

/// How a position looks when twins are not told apart, but for the `exact` ones.
pub fn look(rules: &RuleMasks, exact: Set, layout: &Layout) -> (Vec<Vec<u8>>, Vec<u8>, u64) {
    let name = |card: &Card| match exact.has(card.index()) {
        true => card.index(),
        false => rules.with_twins(Set::of(card.index())).lowest(),
    };
    let columns = layout.columns().map(|cards| cards.iter().map(name).collect_vec());
    let cells = layout.cells().iter().flatten().map(name).sorted().collect();
    (columns.sorted().collect(), cells, Position::new(rules, board(layout)).undug().0)
}
