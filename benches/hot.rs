//! The parts that a deal's time goes to: `cargo bench --bench hot`.
#![allow(missing_docs)]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use dealvet::{Dealer, Game, Layout, Settings, Solver, Strategy};

fn dealing(criterion: &mut Criterion) {
    let game = Game::freecell();
    for dealer in [Dealer::Pcg, Dealer::Microsoft, Dealer::Pysolfc] {
        let deal = || dealer.deal(&game, black_box(123_456));
        criterion.bench_function(&format!("deal/{dealer}"), |bencher| bencher.iter(deal));
    }
}

/// Throughput is in positions, with the replay of each win included.
fn solving(criterion: &mut Criterion) {
    let game = Game::freecell();
    let with = |name| {
        let mut settings = Settings::new(game.clone());
        settings.strategy = Strategy::named(name, &game).unwrap();
        settings
    };
    let mut prover = with("tuned");
    (prover.budget, prover.prove) = (1, true);
    let mut group = criterion.benchmark_group("solve");
    for (name, settings, seeds) in [
        ("tuned", with("tuned"), 1..=1_000),
        ("buried-next", with("buried-next"), 1..=20),
        ("prover", prover, 11_982..=11_982),
    ] {
        let layouts: Vec<Layout> =
            seeds.map(|seed| Dealer::Microsoft.deal(&game, seed).unwrap()).collect();
        let mut solver = Solver::new(settings);
        let mut solve_all = || -> u64 {
            let outcomes = layouts.iter().map(|layout| solver.solve(layout).unwrap());
            outcomes.map(|outcome| outcome.positions + outcome.prove_positions.unwrap_or(0)).sum()
        };
        group.throughput(Throughput::Elements(solve_all()));
        group.bench_function(name, |bencher| bencher.iter(&mut solve_all));
    }
    group.finish();
}

criterion_group!(benches, dealing, solving);
criterion_main!(benches);
