use dealvet_rules::{Dealer, Game, Layout, Place, replay};
use rand_pcg::Pcg32;

use super::*;
use crate::cpu;
use crate::open::position::without_autoplay;
use crate::open::testing::{board, endgame, every_rule_set, for_random_positions};
use crate::strategy::Strategy;

fn search(
    game: &Game,
    layout: &Layout,
    stage: &LaneStage,
    allowance: u64,
) -> (u64, Option<Vec<Move>>) {
    let attempt =
        LaneSearcher::default().search(&RuleMasks::of(game), board(layout), stage, allowance);
    (attempt.positions, attempt.moves)
}

/// Whether it wins, in which case the checker must agree.
fn wins(game: &Game, layout: &Layout) -> bool {
    let Some(mut moves) = search(game, layout, &LaneStage::unfitted(200), 200).1 else {
        return false;
    };
    without_autoplay(game, board(layout), &mut moves);
    assert_eq!(replay(game, layout, &moves), Ok(()), "{game:?}\n{layout}");
    true
}

#[test]
fn its_wins_replay_under_every_mix_of_rules() {
    let (mut random, mut won) = (Pcg32::new(5, 1), 0);
    for game in [(4, 0), (5, 2), (8, 1)].into_iter().flat_map(|(a, b)| every_rule_set(a, b)) {
        won += (0..10).filter(|_| wins(&game, &endgame(&game, 6, &mut random))).count();
    }
    for_random_positions(|game, layout| won += usize::from(wins(game, layout)));
    assert!(won > 1_000, "{won}");
}

#[test]
fn it_digs_through_a_column_that_is_far_deeper_than_the_lanes() {
    let game = Game::freecell();
    let (mut layout, mut cards) = (Layout::empty(&game), dealvet_rules::Card::deck());
    cards.reverse();
    cards.chunks_mut(6).for_each(<[_]>::reverse);
    cards.into_iter().for_each(|card| layout.put(card, Place::Column(3)));
    assert!(wins(&game, &layout));
}

/// With entries so large that sums often reach the ends of their range.
fn wild_stage(random: &mut fastrand::Rng) -> LaneStage {
    let mut stage = LaneStage::unfitted(100);
    let widest = [8, 40, 128][random.usize(..3)];
    let numbers = stage.numbers().into_iter().map(|number| number + random.i32(-widest..widest));
    stage.set_numbers(&numbers.collect::<Vec<_>>());
    stage
}

#[test]
fn every_path_makes_the_same_moves_whatever_the_tables() {
    let (mut random, mut won) = (fastrand::Rng::with_seed(2), 0);
    for game in ["freecell", "bakers", "eight-off"].map(|name| Game::named(name).unwrap()) {
        for seed in 0..100 {
            let (layout, stage) = (Dealer::Pcg.deal(&game, seed).unwrap(), wild_stage(&mut random));
            let [plain, wider @ ..] = cpu::on_each_path(|| search(&game, &layout, &stage, 100));
            assert!(wider.iter().all(|found| *found == plain), "{game:?} {seed}");
            won += usize::from(plain.1.is_some());
        }
    }
    assert!(won > 20, "{won}");
}

#[test]
fn a_smaller_allowance_only_stops_it_sooner() {
    let (game, stage) = (Game::freecell(), LaneStage::unfitted(1_000));
    for seed in 0..40 {
        let layout = Dealer::Pcg.deal(&game, seed).unwrap();
        let whole = search(&game, &layout, &stage, 1_000);
        assert_eq!(search(&game, &layout, &stage, whole.0), whole);
        assert_eq!(search(&game, &layout, &stage, whole.0 - 1), (whole.0 - 1, None));
    }
}

#[test]
fn a_stage_with_a_fault_is_refused_by_name() {
    let read = |stage: &str| {
        let stages = format!(r#"[{stage}, {{"weights": {{}}}}]"#);
        Strategy::read(&format!(r#"{{"version": 3, "family": "open", "stages": {stages}}}"#))
    };
    let good = read(r#"{"limit": 9, "tables": {"room": [0, 1, 2, 3, 4, 5, -128, 127]}}"#).unwrap();
    assert!(good.to_json().contains("\"room\": [0, 1, 2, 3, 4, 5, -128, 127]\n"));
    assert_eq!(Strategy::read(&good.to_json()).unwrap(), good);
    for (stage, cause) in [
        (r#"{"limit": 9, "tables": {"rooms": []}}"#, "did you mean \"room\""),
        (r#"{"limit": 9, "tables": {"room": [1]}}"#, "a list of 8 whole numbers"),
        (r#"{"limit": 9, "tables": {"room": [0, 1, 2, 3, 4, 5, 6, 128]}}"#, "from -128 to 127"),
        (r#"{"limit": 9, "tables": {}, "beam": 5}"#, "unknown field `beam`"),
        (r#"{"limit": 1001, "tables": {}}"#, "at most 1000"),
        (r#"{"tables": {}}"#, "needs a limit"),
    ] {
        let error = read(stage).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
