use dealvet_rules::klondike::Klondike;
use dealvet_rules::piles::Piles;
use dealvet_rules::plain::{self, Opinion};
use dealvet_rules::{Autoplay, Card, Dealer, Game, Layout, Suit};
use fastrand::Rng;

use super::{AUTOPLAYS, games, is_winnable, read};
use crate::family::Solve;
use crate::host::Alone;
use crate::klondike::best_first::{self, Ending};
use crate::klondike::depth_first::{DepthFirst, Fate};
use crate::klondike::easier::EasierGames;
use crate::klondike::reserve_game::ReserveGame;
use crate::klondike::short_stock::ShortStock;
use crate::klondike::spell::spell;
use crate::klondike::stepper::{AutoplayModel, Prunes, Stepper};
use crate::lease::Lease;
use crate::{Settings, Solver, Strategy};

/// An endgame with its cards in a few deep columns, after some random moves.
fn small_position(game: &Game, random: &mut Rng) -> Layout {
    let home = Suit::ALL.map(|suit| Card::new(random.u8(5..=9), suit));
    let is_out = |card: &Card| card.rank() > home[card.suit() as usize].rank();
    let mut cards: Vec<_> = Card::deck().into_iter().filter(is_out).collect();
    random.shuffle(&mut cards);
    let stock = Some(cards.split_off(cards.len() - random.usize(0..=9)));
    let (mut columns, width) = (vec![Vec::new(); 7], random.usize(6..=9).min(7));
    cards.into_iter().zip((0..width).cycle()).for_each(|(card, at)| columns[at].push(card));
    let piles = Piles { columns, stock, home: home.into(), ..Piles::default() };
    let mut layout = piles.into_layout(game).unwrap();
    for _ in 0..random.u8(0..6) {
        let step = random.choice(layout.legal_moves(game));
        step.into_iter().for_each(|step| layout.play(game, step).unwrap());
    }
    layout
}

/// Positions of one game, and whether each is winnable.
#[derive(Default)]
struct Sample {
    settled: Vec<(Layout, bool)>,
    /// How many were not won, and too large for the plain search to refute.
    skipped: usize,
}

impl Sample {
    /// A win is replayed, and a loss is the plain search's. Most are easy wins, so it keeps one in five.
    fn of(game: &Game, count: usize, seed: u64) -> Self {
        let (mut random, mut sample) = (Rng::with_seed(seed), Self::default());
        let mut solver = Solver::new(Settings::new(game.clone()));
        for index in 0..count {
            let layout = small_position(game, &mut random);
            if solver.solve(&layout).unwrap().verdict.solution().is_some() {
                sample.settled.extend((index % 5 == 0).then_some((layout, true)));
                continue;
            }
            match plain::search(game, &layout, 2000) {
                Opinion::TooLarge => sample.skipped += 1,
                opinion => sample.settled.push((layout, opinion == Opinion::Winnable)),
            }
        }
        sample
    }

    fn losses(&self) -> usize {
        self.settled.iter().filter(|(_, is_won)| !is_won).count()
    }
}

/// How the main search ends. It asks the easier games about every position, if they are on.
fn ending(game: &Game, layout: &Layout, model: AutoplayModel, prunes: Prunes, most: u64) -> Ending {
    let (rules, deal, start) = read(game, layout);
    let stepper = |model, prunes| Stepper::new(rules, &deal, &start, model, prunes);
    let mut easier = EasierGames::new(stepper(AutoplayModel::Ignored, Prunes::ALL)).asked_at_once();
    let (strategy, mut lease) = (Strategy::built_in("tuned", game), Lease::new(&Alone));
    let (stepper, stage) = (stepper(model, prunes), &strategy.stages()[0]);
    best_first::search(&stepper, start, stage, most, &mut easier, &mut lease).unwrap().0
}

fn check_prunes(count: usize) {
    let none = Prunes::NONE;
    let choices = [
        none,
        Prunes { safe: true, ..none },
        Prunes { lying_home: true, on_demand: true, ..none },
        Prunes { on_demand: true, ..none },
        Prunes { turning: true, ..none },
        Prunes { turning: true, turning_back: true, ..none },
        Prunes { turning: true, turning_back: true, on_demand: true, ..none },
        Prunes { turning: true, turning_back: true, safe: true, ..none },
        Prunes { easier: true, ..none },
        Prunes::ALL,
    ];
    let (mut losses, mut skipped) = (0, 0);
    for (game, seed) in games(&[Autoplay::None]).zip(0..) {
        let sample = Sample::of(&game, count, seed);
        assert!(sample.losses() > 0, "{} has no loss", game.name());
        (losses, skipped) = (losses + sample.losses(), skipped + sample.skipped);
        for (layout, is_won) in &sample.settled {
            let (rules, board) = (Klondike::rules(&game), Klondike::own_board(layout));
            for prunes in choices {
                let found = match ending(&game, layout, AutoplayModel::Ignored, prunes, 1 << 20) {
                    Ending::Won(steps) => spell(rules, board, &steps).1.then_some(true),
                    Ending::Exhausted => Some(false),
                    Ending::Unfinished => None,
                };
                assert_eq!(found, Some(*is_won), "{prunes:?} in {}:\n{layout}", game.name());
            }
            assert_eq!(is_winnable(&game, layout), Some(*is_won), "{}:\n{layout}", game.name());
        }
    }
    assert!(skipped < losses, "{skipped} were skipped, and {losses} refuted");
}

fn check_autoplay(count: usize) {
    let (mut open, mut losses, mut skipped) = (0, 0, 0);
    for (game, seed) in games(&AUTOPLAYS[1..]).zip(100..) {
        let sample = Sample::of(&game, count, seed);
        (losses, skipped) = (losses + sample.losses(), skipped + sample.skipped);
        for (layout, is_won) in &sample.settled {
            let found = is_winnable(&game, layout);
            assert_ne!(found, Some(!is_won), "in {}:\n{layout}", game.name());
            open += usize::from(found.is_none());
            // These are the models whose losses count.
            for model in [AutoplayModel::Ignored, AutoplayModel::Understated] {
                let ended = ending(&game, layout, model, Prunes::ALL, 1 << 20);
                let is_lost = matches!(ended, Ending::Exhausted);
                assert!(!(is_lost && *is_won), "{model:?} in {}:\n{layout}", game.name());
            }
        }
    }
    assert!(20 * open < losses, "{open} are open, and {losses} refuted");
    assert!(skipped < losses, "{skipped} were skipped, and {losses} refuted");
}

/// Neither loses a position that is won, and under each set of rules they do lose some.
fn check_easier_games(count: usize) {
    let mut by_stock_alone = 0;
    for (game, seed) in games(&AUTOPLAYS).zip(200..) {
        let (mut random, mut lost) = (Rng::with_seed(seed), 0);
        for _ in 0..count {
            let layout = small_position(&game, &mut random);
            let (rules, deal, start) = read(&game, &layout);
            let real = Stepper::new(rules, &deal, &start, AutoplayModel::Ignored, Prunes::ALL);
            let (mut reserve_game, mut lease) = (ReserveGame::default(), Lease::new(&Alone));
            let may_win = reserve_game.may_win(&real, start, u64::MAX, &mut lease).unwrap();
            let is_stock_lost = (0..=9).any(|cards| {
                let mut game = ShortStock::new(&real, cards);
                game.fate(start, 1 << 20, &mut reserve_game, &mut lease).unwrap().0 == Fate::Lost
            });
            if !may_win || is_stock_lost {
                let off = Prunes { easier: false, ..Prunes::ALL };
                let ended = ending(&game, &layout, AutoplayModel::Ignored, off, 1 << 20);
                assert!(matches!(ended, Ending::Exhausted), "in {}:\n{layout}", game.name());
                lost += usize::from(!may_win);
                by_stock_alone += usize::from(may_win);
            }
        }
        assert!(lost > 0, "the reserve game lost nothing in {}", game.name());
    }
    assert!(by_stock_alone > count / 4, "{by_stock_alone}");
}

#[test]
fn each_prune_keeps_every_verdict() {
    check_prunes(150);
}

#[test]
fn autoplay_changes_the_verdicts_as_it_does_for_the_plain_search() {
    check_autoplay(40);
}

#[test]
fn the_easier_games_lose_only_what_is_lost() {
    check_easier_games(300);
}

#[test]
fn whole_deals_end_alike_with_and_without_the_easier_games() {
    let (mut ends, mut skipped) = ([0; 2], 0);
    for (game, round) in games(&[Autoplay::None]).zip(0..) {
        for seed in 10 * round..10 * round + 10 {
            let layout = Dealer::Pcg.deal(&game, seed + 1).unwrap();
            let [off, on] = [(false, 5_000), (true, 50_000)].map(|(easier, most)| {
                let prunes = Prunes { easier, ..Prunes::ALL };
                match ending(&game, &layout, AutoplayModel::Ignored, prunes, most) {
                    Ending::Unfinished => None,
                    ended => Some(matches!(ended, Ending::Won(_))),
                }
            });
            let Some((off, on)) = off.zip(on) else {
                skipped += 1;
                continue;
            };
            assert_eq!(on, off, "seed {} of {}", seed + 1, game.name());
            ends[usize::from(on)] += 1;
        }
    }
    assert!(ends.iter().all(|&seen| seen > 10) && skipped < 90, "{ends:?}, {skipped} skipped");
}

/// Whatever it remembers from a search that won, lost or gave up, a fresh search agrees.
#[test]
fn the_depth_first_search_remembers_only_what_is_true() {
    let (mut random, mut fates) = (Rng::with_seed(1), [0; 3]);
    for game in games(&[Autoplay::None]).flat_map(|game| std::iter::repeat_n(game, 100)) {
        let layout = small_position(&game, &mut random);
        let (rules, deal, start) = read(&game, &layout);
        let stepper = Stepper::new(rules, &deal, &start, AutoplayModel::Ignored, Prunes::NONE);
        let (mut reserve_game, mut lease) = (ReserveGame::default(), Lease::new(&Alone));
        let (mut kept, mut position) = (DepthFirst::new(stepper.clone()), start);
        for _ in 0..10 {
            let mut ask = |search: &mut DepthFirst, budget| {
                search.fate(position, budget, &mut reserve_game, &mut lease).unwrap().0
            };
            let fresh = ask(&mut DepthFirst::new(stepper.clone()), 5_000);
            let fate = ask(&mut kept, 1 << random.u8(2..12));
            assert!(fate == fresh || [fate, fresh].contains(&Fate::Unknown), "{layout}");
            fates[fate as usize] += 1;
            let step = random.choice(stepper.listed(position));
            position = step.map_or(start, |(ready, step)| stepper.after(ready, step, drop));
        }
    }
    assert!(fates.iter().all(|&seen| seen > 500), "{fates:?}");
}

#[test]
#[ignore = "slow"]
fn many_more_positions_keep_their_verdicts() {
    check_prunes(1500);
    check_autoplay(400);
    check_easier_games(3000);
}
