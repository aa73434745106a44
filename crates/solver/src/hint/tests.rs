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

/// Follows hints to the end, and says whether there were any. The game shuffles its columns and
/// cells as it goes, if `is_reordered`.
fn follow(settings: &Settings, mut layout: Layout, is_reordered: bool) -> bool {
    let game = &settings.game;
    let mut seen = FxHashSet::default();
    layout.autoplay(game);
    loop {
        let at = || format!("{}, {} cells:\n{layout}", game.name(), game.cells());
        assert!(seen.insert(Key::of(game, &layout)), "the hints circle in {}", at());
        let hinted = match hint(settings, layout.clone()).unwrap() {
            Hint::Play(hinted) => hinted,
            Hint::Won => return layout.is_won(),
            Hint::Unwinnable | Hint::Unproved => {
                assert_eq!(seen.len(), 1, "the hints ran out in {}", at());
                let outcome = Solver::new(settings.clone()).solve(&layout).unwrap();
                assert_eq!(outcome.verdict.solution(), None, "no hint in {}", at());
                return false;
            }
        };
        let is_hinted = |&step: &Move| layout.card_move(game, step) == Ok(hinted);
        let step = layout.legal_moves(game).into_iter().find(is_hinted).unwrap();
        layout.play(game, step).unwrap();
        if is_reordered {
            layout = Key::of(game, &layout).layout(game);
        }
    }
}

fn follow_in_every_game(wins: usize, budget: u64) {
    for game in games() {
        let settings = budget::within(budget, Settings::new(game));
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
    follow_in_every_game(5, budget::DEFAULT);
}

#[test]
fn a_card_comes_back_when_nothing_else_wins() {
    let board = "Foundations: 9C 6D 5H 6S\n: QC 6H KS KH KC QS\n: JH 8D TH 9D JC\n\
                 : TC TS QD 8S 7S\n: TD 7H KD JD JS\n: 7D 9H 9S QH 8H";
    for take_back in [false, true] {
        let mut changes = RuleChanges::default();
        (changes.columns, changes.cells, changes.take_back) = (Some(5), Some(1), Some(take_back));
        let game = Game::freecell().with_rules(changes).unwrap();
        let layout = dealvet_import::board::read_board(&game, board).unwrap();
        assert_eq!(follow(&budget::within(100_000, Settings::new(game)), layout, false), take_back);
    }
}

#[test]
fn a_safe_card_goes_home_first() {
    let settings = budget::within(budget::DEFAULT, Settings::new(Game::freecell()));
    let mut layout = Dealer::Microsoft.deal(&settings.game, 1).unwrap();
    for step in ["6a", "6b"] {
        layout.play(&settings.game, step.parse().unwrap()).unwrap();
    }
    let Hint::Play(step) = hint(&settings, layout).unwrap() else { panic!("no move") };
    assert_eq!((step.card.to_string(), step.to), ("AC".to_owned(), 'h'));
}
