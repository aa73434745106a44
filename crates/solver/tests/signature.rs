//! One number for each search, which changes if its positions or its moves do.
//!
//! If a change was meant, raise `REVISION`, put the new numbers here, and remake `seeds/`.

use dealvet_rules::{Autoplay, Dealer, Game, RuleChanges};
use dealvet_solver::{Settings, Solver, Strategy, revision};

/// The ladder's positions, the prover's, and a checksum of the moves, over the first pcg deals.
fn signature(game: &Game, deals: u128, change: impl FnOnce(&mut Settings)) -> [u64; 3] {
    let mut settings = Settings::new(game.clone());
    (settings.budget, settings.prove_budget) = (4_000, 40_000);
    change(&mut settings);
    let mut solver = Solver::new(settings);
    (1..=deals).fold([0; 3], |[ladder, prover, moves], seed| {
        let outcome = solver.solve(&Dealer::Pcg.deal(game, seed).unwrap()).unwrap();
        let text = outcome.verdict.solution().map(ToString::to_string).unwrap_or_default();
        let moves = text.bytes().fold(moves, |sum, byte| (sum * 31 + u64::from(byte)) % 999_983);
        [ladder + outcome.positions, prover + outcome.prove_positions.unwrap_or(0), moves]
    })
}

#[test]
fn each_strategy_is_unchanged() {
    let game = Game::freecell();
    let of = |name: &str| {
        let (deals, budget) = match name {
            "short" => (1, 200_000),
            "plain-dfs-by-kind" => (100, 4_000),
            _ => (20, 4_000),
        };
        let found = signature(&game, deals, |settings| {
            (settings.strategy, settings.budget) = (Strategy::named(name, &game).unwrap(), budget);
        });
        assert_ne!(found[2], 0, "{name} won nothing, so its row would pin only its budget");
        found
    };
    let signatures = (revision(&Game::freecell()), Strategy::NAMES.map(of));
    assert_eq!(
        signatures,
        (
            4,
            [
                [511, 0, 66934],
                [11061, 0, 653905],
                [62697, 0, 893109],
                [77557, 0, 405540],
                [21466, 0, 626793],
                [78875, 0, 604239],
                [394867, 0, 533110],
                [62010, 0, 124695]
            ]
        )
    );
}

#[test]
fn each_games_ladder_and_prover_are_unchanged() {
    let mut eager = RuleChanges::default();
    eager.autoplay = Some(Autoplay::Eager);
    let presets = dealvet_rules::game::presets::names().filter_map(|name| Game::named(name).ok());
    let presets = presets.filter(|game| game.family() == Game::freecell().family());
    let fewer_cells = (0..4).map(|cells| {
        Game::freecell().with_rules(dealvet_rules::RuleChanges::cells(cells)).unwrap()
    });
    let games = presets.chain(fewer_cells).chain(Game::freecell().with_rules(eager));
    let of = |game: Game| signature(&game, 20, |settings| settings.prove = true);
    assert_eq!(
        games.map(of).collect::<Vec<_>>(),
        [
            [511, 0, 66934],
            [12781, 5455, 937092],
            [632, 0, 613441],
            [4271, 0, 62120],
            [11357, 638, 357149],
            [547, 0, 827672],
            [494, 0, 922518],
            [9230, 8562, 677349],
            [18467, 59901, 165243],
            [3993, 0, 894610],
            [389, 0, 860516],
            [7814, 0, 460455],
            [916, 0, 0],
            [13432, 0, 265303],
            [13740, 6072, 26888],
            [1779, 0, 589409],
            [2003, 0, 454432]
        ]
    );
}

#[test]
fn the_provers_wins_and_the_short_search_are_unchanged() {
    let game = Game::freecell().with_rules(dealvet_rules::RuleChanges::cells(2)).unwrap();
    let prover = signature(&game, 20, |settings| (settings.budget, settings.prove) = (1, true));
    let short = signature(&Game::freecell(), 5, |settings| settings.short = true);
    assert_eq!([prover, short], [[20, 17233, 334848], [123, 0, 792929]]);
}

#[test]
fn the_klondike_search_is_unchanged() {
    let of = |draw| signature(&Game::klondike(draw).unwrap(), 10, |_| ());
    let short = |draw| signature(&Game::klondike(draw).unwrap(), 3, |it| it.short = true);
    let revision = dealvet_solver::revision(&Game::klondike(1).unwrap());
    assert_eq!(
        (revision, [of(1), of(3), short(1), short(3)]),
        (4, [[209, 0, 611672], [5432, 0, 582999], [49, 0, 448498], [1802, 0, 527384]])
    );
}

#[test]
fn the_klondike_search_is_unchanged_under_other_rules() {
    let of = |(draw, passes, take_back, autoplay)| {
        let mut changes = RuleChanges::default();
        (changes.passes, changes.take_back) = (Some(passes), Some(take_back));
        changes.autoplay = Some(autoplay);
        let game = Game::klondike(draw).unwrap().with_rules(changes).unwrap();
        signature(&game, 20, |settings| settings.prove = true)
    };
    let rules = [
        (1, None, true, Autoplay::None),
        (3, None, true, Autoplay::None),
        (1, Some(1), true, Autoplay::None),
        (3, Some(2), false, Autoplay::None),
        (3, None, true, Autoplay::Wide),
        (2, None, false, Autoplay::Eager),
    ];
    assert_eq!(
        rules.map(of),
        [
            [1891, 0, 875554],
            [14983, 39022, 421760],
            [54067, 253083, 935644],
            [61664, 220113, 620456],
            [34820, 43852, 327362],
            [38967, 73284, 665603]
        ]
    );
}
