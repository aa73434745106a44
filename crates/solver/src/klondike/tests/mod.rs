//! The searches against the plain one, on small positions under every set of rules.

mod blind;
mod fair;
mod prunes;
mod solutions;
mod unsound;

use dealvet_rules::klondike::Klondike;
use dealvet_rules::{Autoplay, Game, Layout, RuleChanges};
use itertools::iproduct;

use super::position::{Deal, Position};
use crate::family::Solve;
use crate::{Settings, Solver, Verdict};

const AUTOPLAYS: [Autoplay; 4] =
    [Autoplay::None, Autoplay::OppositeColour, Autoplay::Wide, Autoplay::Eager];

fn game(draw: u8, passes: Option<u16>, take_back: bool, autoplay: Autoplay) -> Option<Game> {
    let mut changes = RuleChanges::default();
    (changes.passes, changes.take_back) = (Some(passes), Some(take_back));
    changes.autoplay = Some(autoplay);
    Game::klondike(draw).ok()?.with_rules(changes).ok()
}

/// Every set of rules that has one of these `autoplays`. Turning by itself matters only with one.
fn games(autoplays: &[Autoplay]) -> impl Iterator<Item = Game> {
    iproduct!(1..=3, [None, Some(1), Some(2)], [false, true], autoplays)
        .filter_map(|(draw, passes, take_back, &autoplay)| game(draw, passes, take_back, autoplay))
        .flat_map(|game| {
            let mut changes = RuleChanges::default();
            changes.auto_turn = Some(true);
            let has_autoplay = Klondike::rules(&game).autoplay != Autoplay::None;
            let turning = has_autoplay.then(|| game.clone().with_rules(changes).unwrap());
            turning.into_iter().chain([game])
        })
}

fn read<'a>(game: &'a Game, layout: &Layout) -> (&'a Klondike, Deal, Position) {
    let rules = Klondike::rules(game);
    let (deal, start) = Deal::read(rules, Klondike::own_board(layout));
    (rules, deal, start)
}

/// The verdict of the complete search, which the ladder leaves all but one position to.
fn is_winnable(game: &Game, layout: &Layout) -> Option<bool> {
    let mut settings = Settings::new(game.clone());
    (settings.budget, settings.prove) = (1, true);
    match Solver::new(settings).solve(layout).unwrap().verdict {
        Verdict::Unproved => None,
        verdict => Some(verdict.solution().is_some()),
    }
}
