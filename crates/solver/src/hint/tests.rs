use dealvet_rules::game::presets;
use dealvet_rules::{Autoplay, Build, Dealer, EmptyColumn, RuleChanges, Runs};

use super::*;

/// Every built-in game, and each rule that none of them has.
fn games() -> Vec<Game> {
    let changed = |name: &str, change: fn(&mut RuleChanges)| {
        let mut changes = RuleChanges::default();
        change(&mut changes);
        presets::named(name).unwrap().with_rules(changes).unwrap()
    };
    let others = [
        changed("freecell", |rules| rules.cells = Some(2)),
        changed("freecell", |rules| rules.take_back = Some(true)),
        changed("freecell", |rules| (rules.take_back, rules.cells) = (Some(true), Some(2))),
        changed("freecell", |rules| {
            (rules.take_back, rules.autoplay) = (Some(true), Some(Autoplay::Wide));
        }),
        changed("streets-and-alleys", |rules| rules.take_back = Some(true)),
        changed("freecell", |rules| rules.autoplay = Some(Autoplay::Eager)),
        changed("freecell", |rules| rules.autoplay = Some(Autoplay::OppositeColour)),
        changed("freecell", |rules| {
            (rules.empty_column, rules.cells) = (Some(EmptyColumn::None), Some(8));
        }),
        changed("freecell", |rules| (rules.columns, rules.build) = (Some(5), Some(Build::AnySuit))),
        changed("klondike", |rules| rules.draw = Some(1)),
        changed("klondike", |rules| (rules.draw, rules.take_back) = (Some(3), Some(true))),
        changed("klondike", |rules| (rules.draw, rules.passes) = (Some(3), Some(Some(3)))),
        changed("klondike", |rules| (rules.draw, rules.autoplay) = (Some(2), Some(Autoplay::Wide))),
        changed("forecell", |rules| rules.runs = Some(Runs::Doubling)),
    ];
    presets::names().filter_map(|name| Game::named(name).ok()).chain(others).collect()
}

fn within(budget: u64, game: Game) -> Settings {
    let mut settings = Settings::new(game);
    (settings.budget, settings.prove, settings.prove_budget) =
        (budget.min(Settings::BUDGET), true, budget);
    settings.for_hints()
}

/// Follows hints to the end, and says whether there were any. The game shuffles its columns and
/// cells as it goes, if `is_reordered`.
fn follow(settings: &Settings, mut layout: Layout, is_reordered: bool) -> bool {
    let game = &settings.game;
    let (mut solver, mut seen) = (Solver::new(settings.clone()), FxHashSet::default());
    layout.autoplay(game);
    loop {
        let at = || format!("{}, {} cells:\n{layout}", game.name(), game.cells());
        assert!(seen.insert(Key::of(game, &layout)), "the hints circle in {}", at());
        let step = match solver.hint(&layout).unwrap() {
            Hint::Line(line) if line.is_empty() => return layout.is_won(),
            Hint::Line(line) => line[0],
            Hint::Unwinnable | Hint::Unproved => {
                assert_eq!(seen.len(), 1, "the hints ran out in {}", at());
                assert_eq!(
                    solver.solve(&layout).unwrap().verdict.solution(),
                    None,
                    "no hint in {}",
                    at()
                );
                return false;
            }
        };
        layout.play(game, step).unwrap();
        if is_reordered {
            layout = Key::of(game, &layout).layout(game);
        }
    }
}

fn follow_in_every_game(wins: usize, budget: u64) {
    for game in games() {
        let settings = within(budget, game);
        let deal = |seed| Dealer::Pcg.deal(&settings.game, seed).unwrap();
        let won = (1..1000).filter(|&seed| follow(&settings, deal(seed), seed % 2 == 0));
        assert_eq!(won.take(wins).count(), wins, "{}", settings.game.name());
    }
}

#[test]
fn hints_win_every_game() {
    follow_in_every_game(1, 100_000);
}

#[test]
#[ignore = "it plays a hundred games"]
fn hints_win_many_deals_of_every_game() {
    follow_in_every_game(5, 2_000_000);
}

#[test]
fn a_card_comes_back_when_nothing_else_wins() {
    let cards = |text: &str| Vec::from_iter(text.split(' ').map(|card| card.parse().unwrap()));
    let columns = "QC 6H KS KH KC QS,JH 8D TH 9D JC,TC TS QD 8S 7S,TD 7H KD JD JS,7D 9H 9S QH 8H";
    for take_back in [false, true] {
        let mut changes = RuleChanges::default();
        (changes.columns, changes.cells, changes.take_back) = (Some(5), Some(1), Some(take_back));
        let game = Game::freecell().with_rules(changes).unwrap();
        let layout = Layout::from_piles(
            &game,
            columns.split(',').map(cards).collect(),
            &[],
            &cards("9C 6D 5H 6S"),
        )
        .unwrap();
        assert_eq!(follow(&within(100_000, game), layout, false), take_back);
    }
}

#[test]
fn a_safe_card_goes_home_first() {
    let settings = within(2_000_000, Game::freecell());
    let mut layout = Dealer::Microsoft.deal(&settings.game, 1).unwrap();
    for step in ["6a", "6b"] {
        layout.play(&settings.game, step.parse().unwrap()).unwrap();
    }
    let Hint::Line(line) = Solver::new(settings).hint(&layout).unwrap() else { panic!("no move") };
    assert_eq!(line[0].to_string(), "6h");
}
