//! What Golf and Pyramid search, and how their blind players fare. Stored tiers rest on the second,
//! which may never change. If the first was meant to, raise the family's `REVISION`.

use dealvet_rules::{Dealer, Game, RuleChanges};
use dealvet_solver::{Grader, Settings, Solver};

/// Over the first deals: the positions, the length of the short wins, and the blind scores.
fn totals(name: &str, rules: &[(&str, &str)]) -> [u64; 3] {
    let mut changes = RuleChanges::default();
    rules.iter().for_each(|(rule, value)| changes.set(rule, value).unwrap());
    let mut settings = Settings::new(Game::named_with(name, changes).unwrap());
    (settings.prove, settings.short, settings.short_budget) = (true, true, 2_000);
    let (mut grader, mut solver) = (Grader::new(&settings).unwrap(), Solver::new(settings));
    (1..=12).fold([0; 3], |[positions, moves, scores], seed| {
        let layout = Dealer::Pcg.deal(solver.game(), seed).unwrap();
        let outcome = solver.solve(&layout).unwrap();
        let length = outcome.verdict.solution().map_or(0, |it| it.moves().len() as u64);
        let score = grader.grade_won(&layout).unwrap().blind_score().unwrap();
        [positions + outcome.all_positions(), moves + length, scores + (score * 1e3).round() as u64]
    })
}

#[test]
fn the_searches_and_the_blind_players_are_unchanged() {
    let now = [
        totals("golf", &[("ranks", "plain")]),
        totals("golf", &[("ranks", "dead-king"), ("first", "free")]),
        totals("tripeaks", &[]),
        totals("pyramid", &[("passes", "3"), ("win", "all")]),
        totals("pyramid", &[("passes", "1"), ("win", "pyramid")]),
        totals(
            "pyramid",
            &[
                ("passes", "unlimited"),
                ("win", "pyramid"),
                ("stock", "hidden"),
                ("covering_pair", "on"),
            ],
        ),
    ];
    assert_eq!(
        now,
        [
            [208673, 391, 9455],
            [195838, 446, 8944],
            [2848, 480, 11531],
            [20052, 450, 9204],
            [166650, 0, 6680],
            [223, 588, 9569]
        ]
    );
}
