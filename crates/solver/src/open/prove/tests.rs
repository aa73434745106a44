//! The prover against a naive search that knows only the checker's rules, on small boards.

use dealvet_rules::plain::{self, Opinion};
use dealvet_rules::replay;
use dealvet_rules::{Dealer, Layout, Place, RuleChanges, Runs};
use itertools::iproduct;
use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::*;
use crate::host::Alone;
use crate::open::testing::{board, endgame, every_rule_set, is_plain, is_winnable};
use crate::{MAX_WEIGHT, Settings, Solver};

/// Columns, cells, and about how many ranks make boards that are won as often as lost.
const TABLES: [(u8, u8, u8); 6] =
    [(4, 0, 5), (4, 1, 5), (4, 2, 6), (5, 0, 6), (5, 1, 6), (4, 5, 6)];

/// What a search in one order concludes, and how many positions it takes.
pub(super) fn in_one_order(
    prunes: Prunes,
    visiting: Visiting,
    rules: RuleMasks,
    layout: &Layout,
    budget: u64,
) -> (Conclusion, u64) {
    let plan = Plan::prover(budget);
    prove_with(prunes, &[(visiting, budget)], rules, board(layout), plan, &Alone).unwrap()
}

/// None if `budget` does not settle it. A win is replayed.
fn wins(
    prunes: Prunes,
    visiting: Visiting,
    game: &Game,
    layout: &Layout,
    budget: u64,
) -> Option<bool> {
    let rules = RuleMasks::loosest(game);
    match in_one_order(prunes, visiting, rules, layout, budget).0 {
        Conclusion::Doubtful => unreachable!("one search has one reading of the rules"),
        Conclusion::Win(_) if !game.doubts().is_empty() => Some(true),
        Conclusion::Win(win) => {
            let moves = win.moves(game, board(layout));
            assert_eq!(replay(game, layout, &moves), Ok(()), "{prunes:?} {game:?}\n{layout}");
            Some(true)
        }
        Conclusion::NoPositionsLeft => Some(false),
        Conclusion::OverBudget => None,
    }
}

fn has_compact_search(game: &Game) -> bool {
    is_compact(RuleMasks::of(game))
}

fn every_mix_of_prunes() -> impl Iterator<Item = Prunes> {
    let switch = [false, true];
    iproduct!(switch, switch, switch, switch, switch)
        .map(|(safe_cards, late_cells, stack_cells, fill_columns, twins)| Prunes {
            safe_cards,
            late_cells,
            stack_cells,
            fill_columns,
            twins,
        })
        .filter(|prunes| prunes.late_cells || !(prunes.stack_cells || prunes.fill_columns))
}

#[test]
fn every_search_agrees_with_a_naive_one_under_every_mix_of_rules() {
    let (mut random, mut counts, mut unsettled) = (Pcg32::new(2, 1), [0; 2], 0);
    let mut beam_wins = 0;
    for (columns, cells, ranks) in TABLES {
        for game in every_rule_set(columns, cells) {
            let mut settings = Settings::new(game.clone());
            settings.budget = 200;
            let mut beam = Solver::new(settings);
            for visiting in [Visiting::BestFirst, Visiting::DepthFirst] {
                let layout = endgame(&game, ranks, &mut random);
                let Some(expected) = is_winnable(&game, &layout, 600) else { continue };
                counts[usize::from(expected)] += 1;
                for prunes in every_mix_of_prunes() {
                    let found = wins(prunes, visiting, &game, &layout, 2_000);
                    assert_ne!(found, Some(!expected), "{prunes:?} {game:?}\n{layout}");
                    unsettled += usize::from(found.is_none());
                }
                if has_compact_search(&game) {
                    let found = wins(Prunes::ALL, Visiting::Compact, &game, &layout, 2_000);
                    assert_eq!(found, Some(expected), "{game:?}\n{layout}");
                }
                // The plain search takes any card that is not on the table to be home.
                if layout.columns().flatten().any(|card| card.rank() == 13) {
                    let wrong = if expected { Opinion::Unwinnable } else { Opinion::Winnable };
                    assert_ne!(plain::search(&game, &layout, 1_000), wrong, "{game:?}\n{layout}");
                }
                let has_won = beam.solve(&layout).unwrap().verdict.solution().is_some();
                assert!(expected || !has_won, "{game:?}\n{layout}");
                beam_wins += usize::from(has_won);
            }
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?} lost and won");
    assert!(beam_wins * 10 > counts[1] * 9, "the beam won {beam_wins} of {}", counts[1]);
    assert!(unsettled < 1_000, "{unsettled}");
}

/// A prune that is only just unsound loses one win in thousands. So this takes many more boards,
/// and only where the prunes find no win does it ask the search with none, which is tested above.
#[test]
fn no_refutation_of_many_tight_boards_is_due_to_a_prune() {
    let none = every_mix_of_prunes().next().unwrap();
    let (mut random, mut lost) = (Pcg32::new(3, 1), 0);
    for (columns, cells, ranks) in TABLES {
        for game in every_rule_set(columns, cells).filter(|game| RuleMasks::of(game).has_twins()) {
            let has_compact = has_compact_search(&game);
            let is_common = game.runs() == Runs::Staged && game.autoplay() == Default::default();
            for _ in 0..if !is_common {
                20
            } else if is_plain(&game) {
                2_500
            } else {
                1_000
            } {
                let layout = endgame(&game, ranks, &mut random);
                let refutes = |order| wins(Prunes::ALL, order, &game, &layout, 300) == Some(false);
                if refutes(Visiting::BestFirst) || has_compact && refutes(Visiting::Compact) {
                    let unpruned = wins(none, Visiting::DepthFirst, &game, &layout, 2_000);
                    assert_ne!(unpruned, Some(true), "{game:?}\n{layout}");
                    lost += usize::from(unpruned.is_some());
                }
            }
        }
    }
    assert!(lost > 20_000, "{lost}");
}

#[test]
fn a_deal_is_lost_only_if_no_doubtful_move_wins_it() {
    let mut random = Pcg32::new(4, 1);
    for doubt in [Doubt::LongerRuns, Doubt::GroupsHome, Doubt::LongGroupsHome] {
        let (mut lost, mut doubtful) = (0, 0);
        let games = [(4, 0), (4, 1), (5, 0)].into_iter().flat_map(|(a, b)| every_rule_set(a, b));
        for (strict, _) in iproduct!(games, 0..6) {
            let game = strict.with_doubts([doubt]);
            let layout = with_rising_groups(&game, &endgame(&game, 6, &mut random));
            let Some(loosely) = is_winnable(&game, &layout, 300) else { continue };
            match prove(&game, board(&layout), Plan::prover(5_000), &Alone).unwrap().0 {
                Conclusion::Win(win) => {
                    assert_eq!(replay(&strict, &layout, &win.moves(&game, board(&layout))), Ok(()));
                }
                Conclusion::NoPositionsLeft => {
                    assert!(!loosely, "{game:?}\n{layout}");
                    lost += 1;
                }
                Conclusion::Doubtful => {
                    assert!(loosely, "{game:?}\n{layout}");
                    assert_ne!(is_winnable(&strict, &layout, 300), Some(true));
                    doubtful += 1;
                }
                Conclusion::OverBudget => {}
            }
        }
        assert!(lost > 500 && doubtful > 10, "{doubt:?}: {lost} lost, {doubtful} doubtful");
    }
}

/// Sorts the top of each column, since cards seldom rise in suit by chance.
fn with_rising_groups(game: &Game, layout: &Layout) -> Layout {
    let mut sorted = Layout::empty(game);
    layout.home_cards().into_iter().for_each(|card| sorted.put(card, Place::Home));
    for (&card, cell) in layout.cells().iter().flatten().zip(0..) {
        sorted.put(card, Place::Cell(cell));
    }
    for (cards, column) in layout.columns().zip(0..) {
        let mut cards = cards.to_vec();
        let buried = cards.len() / 3;
        cards[buried..].sort_by_key(|card| (card.suit() as u8, card.rank()));
        cards.into_iter().for_each(|card| sorted.put(card, Place::Column(column)));
    }
    sorted
}

#[test]
fn a_spent_budget_is_no_refutation() {
    let game = Game::freecell();
    let layout = Dealer::Microsoft.deal(&game, 11982).unwrap();
    let within = |budget| {
        in_one_order(Prunes::ALL, Visiting::DepthFirst, RuleMasks::of(&game), &layout, budget)
    };
    let (Conclusion::NoPositionsLeft, needed) = within(1_000_000) else { panic!("11982 is lost") };
    assert!(matches!(within(needed), (Conclusion::NoPositionsLeft, spent) if spent == needed));
    assert!(matches!(within(needed - 1), (Conclusion::OverBudget, spent) if spent == needed - 1));
}

#[test]
fn no_weights_change_a_stages_verdict() {
    let (mut random, mut counts) = (Pcg32::new(5, 1), [0; 2]);
    for game in TABLES.into_iter().flat_map(|(columns, cells, _)| every_rule_set(columns, cells)) {
        let layout = endgame(&game, 6, &mut random);
        let Some(is_won) = is_winnable(&game, &layout, 300).filter(|_| game.doubts().is_empty())
        else {
            continue;
        };
        let extreme = |_| (random.next_u32() % 3) as i32 * MAX_WEIGHT - MAX_WEIGHT;
        let weights = std::array::from_fn(extreme);
        match prove(&game, board(&layout), Plan::stage(&weights, 5_000), &Alone).unwrap().0 {
            Conclusion::Win(win) => {
                assert_eq!(replay(&game, &layout, &win.moves(&game, board(&layout))), Ok(()));
            }
            Conclusion::NoPositionsLeft => assert!(!is_won, "{weights:?} {game:?}\n{layout}"),
            Conclusion::Doubtful | Conclusion::OverBudget => continue,
        }
        counts[usize::from(is_won)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn a_stage_goes_the_same_way_on_any_budget() {
    for (name, seed) in iproduct!(["bakers", "forecell", "beleaguered-castle"], 1..=6) {
        let game = Game::named(name).unwrap();
        let (layout, stage) = (Dealer::Pcg.deal(&game, seed).unwrap(), CompleteStage::unfitted());
        let within = |budget| {
            let plan = Plan::stage(&stage.weights, budget);
            match prove(&game, board(&layout), plan, &Alone).unwrap() {
                (Conclusion::OverBudget, _) => None,
                (Conclusion::Win(win), spent) => Some((win.moves(&game, board(&layout)), spent)),
                (_, spent) => Some((Vec::new(), spent)),
            }
        };
        let (moves, needed) = within(1_000_000).unwrap();
        assert_eq!(within(needed), Some((moves, needed)));
        assert_eq!(within(needed - 1), None);
    }
}

#[test]
fn a_stage_outlasts_the_many_first_steps_of_a_loose_game() {
    let game =
        Game::named("streets-and-alleys").unwrap().with_rules(RuleChanges::cells(4)).unwrap();
    let stage = CompleteStage::unfitted();
    for seed in 1..=20 {
        let layout = Dealer::Pcg.deal(&game, seed).unwrap();
        let found = prove(&game, board(&layout), Plan::stage(&stage.weights, 2_000), &Alone);
        assert!(matches!(found, Ok((Conclusion::Win(_), _))), "{seed}");
    }
}

#[test]
fn depth_first_wins_are_shortened() {
    let game = Game::freecell();
    for seed in 1..=3 {
        let layout = Dealer::Microsoft.deal(&game, seed).unwrap();
        let found =
            in_one_order(Prunes::ALL, Visiting::DepthFirst, RuleMasks::of(&game), &layout, 1 << 20);
        let (Conclusion::Win(mut win), _) = found else { panic!("deal {seed} is winnable") };
        win.shorten(board(&layout));
        let moves = win.moves(&game, board(&layout));
        assert_eq!(replay(&game, &layout, &moves), Ok(()));
        assert!(moves.len() < 500, "{} moves", moves.len());
    }
}
