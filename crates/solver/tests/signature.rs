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
                [348, 0, 182548],
                [11061, 0, 653905],
                [62697, 0, 893109],
                [77557, 0, 405540],
                [21466, 0, 626793],
                [78875, 0, 604239],
                [394867, 0, 533110],
                [59510, 0, 120450]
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
            [348, 0, 182548],
            [3479, 12904, 90915],
            [387, 0, 905657],
            [7177, 1665, 632356],
            [3614, 2497, 147048],
            [248, 0, 629620],
            [404, 0, 70243],
            [6759, 1719, 713915],
            [16788, 11985, 527588],
            [3593, 975, 212781],
            [260, 0, 941606],
            [2767, 0, 540004],
            [529, 884, 0],
            [7971, 14479, 16089],
            [10199, 8050, 251134],
            [2251, 0, 269614],
            [1816, 0, 93405]
        ]
    );
}

#[test]
fn the_provers_wins_and_the_short_search_are_unchanged() {
    let game = Game::freecell().with_rules(dealvet_rules::RuleChanges::cells(2)).unwrap();
    let prover = signature(&game, 20, |settings| (settings.budget, settings.prove) = (1, true));
    let short = signature(&Game::freecell(), 5, |settings| settings.short = true);
    assert_eq!([prover, short], [[20, 54198, 992684], [69, 0, 460867]]);
}

#[test]
fn the_klondike_search_is_unchanged() {
    let of = |draw| signature(&Game::klondike(draw).unwrap(), 10, |_| ());
    let short = |draw| signature(&Game::klondike(draw).unwrap(), 3, |it| it.short = true);
    let revision = dealvet_solver::revision(&Game::klondike(1).unwrap());
    assert_eq!(
        (revision, [of(1), of(3), short(1), short(3)]),
        (4, [[271, 0, 501828], [8709, 0, 991500], [51, 0, 744015], [1201, 0, 321974]])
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
            [1472, 0, 582542],
            [18412, 50709, 282340],
            [58798, 269871, 964741],
            [55604, 214050, 606524],
            [32288, 54948, 463037],
            [38310, 62794, 49007]
        ]
    );
}
