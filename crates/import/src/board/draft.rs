//! All that a board says, in text or in JSON, and the one place where it becomes a position.

use itertools::Itertools;

use super::BoardError;
use super::cards::{Face, Shown};
use super::pieces::words;
use crate::vocabulary::title::Title;
use crate::vocabulary::{Rule, Term, UnclearName, letters, switch};
use dealvet_rules::game::presets;
use dealvet_rules::{Card, Game, GameError, Layout, Piles, PilesError};

#[derive(Clone, Default)]
pub(super) struct Draft {
    pub columns: Vec<Vec<Shown>>,
    /// All the rest.
    pub piles: Piles,
    /// How many cards of each column lie face up.
    face_up: Option<Vec<u8>>,
    /// Whether it has a count of passes or redeals, which could be the limit or those used so far.
    counts_passes: bool,
}

impl Draft {
    /// Uses a name and its value, which holds no cards, or refuses it, or finds it harmless.
    pub fn note(&mut self, game: &Game, name: &str, value: &str) -> Result<(), BoardError> {
        let found = words(value);
        let first = found.first().map_or("null", |word| word.text);
        let count = |word: &str| word.trim_end_matches(".0").parse::<u16>().ok();
        let counts = || {
            let counts = found.iter().map(|word| count(word.text)?.try_into().ok());
            counts.collect::<Option<Vec<u8>>>().ok_or(BoardError::NotCounts(name.to_owned()))
        };
        let is_setting = count(first).is_some_and(|count| count <= Card::KING.into())
            || ["true", "false", "yes", "no", "on", "off"].contains(&&*first.to_ascii_lowercase());
        let is_rules_switch = switch(value).is_some() && !Rule::in_title(name).is_empty();
        let Piles { hidden, pass, .. } = &mut self.piles;
        let is_repeated = match Term::of(name) {
            Term::Pass | Term::FaceDown | Term::FaceUp if value == "null" => false,
            Term::Pass => {
                let only = count(first).filter(|_| found.len() == 1);
                pass.replace(only.ok_or(BoardError::NotAPass(name.to_owned()))?).is_some()
            }
            Term::FaceDown => hidden.replace(counts()?).is_some(),
            Term::FaceUp => self.face_up.replace(counts()?).is_some(),
            Term::Game if names_another(game, value) => {
                return Err(BoardError::OtherGame(value.to_owned(), game.name().to_owned()));
            }
            // Nobody can list every name for a rule, but each has a switch or a small count.
            Term::Unknown | Term::Game
                if is_setting && letters(name) != "game" && !is_rules_switch =>
            {
                return Err(UnclearName(name.to_owned()).into());
            }
            _ => false,
        };
        if is_repeated {
            return Err(BoardError::Twice(name.to_owned(), name.to_owned()));
        }
        let rules = Rule::stated(name, if found.is_empty() { "null" } else { value })?;
        self.counts_passes |= rules.iter().any(|it| it.name == "passes" && it.value != "unlimited");
        rules.into_iter().try_for_each(|rule| check_rule(game, name, rule))
    }

    /// The same for a key of an object of rules, which is never harmless.
    pub fn note_rule(&mut self, game: &Game, name: &str, value: &str) -> Result<(), BoardError> {
        Rule::required(name, value)?;
        match name {
            "family" if is_kin(game, value) => Ok(()),
            "name" => self.note(game, "game", value),
            _ => self.note(game, name, value),
        }
    }

    /// The position, unless that would take a guess.
    pub fn settle(mut self, game: &Game) -> Result<Layout, BoardError> {
        let (table, hidden) = (game.table(), self.hidden(game)?);
        let cards = |column: &Vec<Shown>| column.iter().map(|shown| shown.card).collect();
        let mut piles = Piles { columns: self.columns.iter().map(cards).collect(), ..self.piles };
        // Programs that play many games give each one every pile, and leave it empty.
        piles.hidden = hidden.filter(|it| table.has_hidden || it.iter().any(|&count| count > 0));
        piles.stock = piles.stock.filter(|cards| table.has_stock || !cards.is_empty());
        piles.waste = piles.waste.filter(|cards| table.has_waste || !cards.is_empty());
        if piles.home.is_empty() && !piles.cards().any(|card| game.starts_home(card)) {
            piles.home = game.home_cards();
        }
        if table.names_cards {
            // Cards leave for good, so a stock that is left out would not be missed.
            piles.stock.as_ref().ok_or(PilesError::Stock(true))?;
            // Other programs call a waste that is never turned over the foundation.
            if !table.has_passes && piles.waste.is_none() {
                piles.waste = Some(std::mem::take(&mut piles.home));
            }
        } else if !table.has_foundations {
            // These are finished suits, which the other piles show by lacking them.
            piles.home.clear();
        }
        let unmarked = (table.has_hidden && piles.hidden.is_none()).then(|| piles.clone());
        let has_no_pass = self.counts_passes && table.has_passes && piles.pass.is_none();
        match piles.into_layout(game) {
            Ok(layout) if layout.named_piles().is_fresh() => Ok(layout),
            usual if unmarked.is_some_and(|piles| could_show_more(game, &piles, &usual)) => {
                Err(BoardError::UnmarkedFaceDown)
            }
            Ok(_) if has_no_pass => Err(BoardError::NoPass),
            usual => Ok(usual?),
        }
    }

    /// How many cards of each column lie face down, if the board says so in ways that agree.
    fn hidden(&mut self, game: &Game) -> Result<Option<Vec<u8>>, BoardError> {
        let marked = self.marked(game.table().has_hidden)?;
        let under = |face_up: &Vec<u8>| {
            let heights = self.columns.iter().map(|cards| cards.len() as u8);
            let counts = heights
                .zip_longest(face_up)
                .map(|pair| pair.both().and_then(|(height, &face_up)| height.checked_sub(face_up)));
            counts.collect::<Option<Vec<_>>>().ok_or(BoardError::FacesDiffer)
        };
        let said =
            [marked, self.piles.hidden.take(), self.face_up.as_ref().map(under).transpose()?];
        said.into_iter().flatten().dedup().at_most_one().or(Err(BoardError::FacesDiffer))
    }

    /// What the cards' own marks say. Face-down cards are buried, so where they come last, the
    /// columns were written from the top, and are turned round.
    fn marked(&mut self, has_hidden: bool) -> Result<Option<Vec<u8>>, BoardError> {
        let has = |face: &Face| self.columns.iter().flatten().any(|shown| shown.face == *face);
        let marks = [Face::Down, Face::Up, Face::PerhapsDown];
        let Some(mark) = marks[..2 + usize::from(has_hidden)].iter().copied().find(has) else {
            return Ok(None);
        };
        let is_down = |shown: &Shown| (shown.face == mark) != (mark == Face::Up);
        let buried = |cards: &Vec<Shown>| {
            let count = cards.iter().filter(|shown| is_down(shown)).count();
            let has_top = count < cards.len().max(1);
            (has_top && cards[..count].iter().all(is_down)).then_some(count as u8)
        };
        let counts = |columns: &[Vec<Shown>]| columns.iter().map(buried).collect::<Option<_>>();
        if let found @ Some(_) = counts(&self.columns) {
            return Ok(found);
        }
        let turned = self.columns.iter().map(|it| it.iter().rev().copied().collect()).collect_vec();
        match counts(&turned) {
            _ if !has_hidden => Ok(None),
            None if mark == Face::PerhapsDown => Ok(None),
            None => Err(BoardError::StrayFaceDown),
            Some(_) if self.piles.waste.as_ref().is_some_and(|waste| waste.len() > 1) => {
                Err(BoardError::UnclearOrder)
            }
            found => {
                self.columns = turned;
                Ok(found)
            }
        }
    }
}

/// Refuses a rule, which the board has `written` so, unless the game has it too.
pub(super) fn check_rule(game: &Game, written: &str, rule: Rule) -> Result<(), BoardError> {
    match Rule::value_of(rule.name, game) {
        Some(own) if own == rule.value => Ok(()),
        own => Err(BoardError::OtherRule { written: written.trim().to_owned(), rule, own }),
    }
}

/// Whether `name` is that of a well-known game that `game` is not named after.
fn names_another(game: &Game, name: &str) -> bool {
    let is_unsupported = matches!(presets::named(name), Err(GameError::Unsupported(_)));
    let named = Title::of(name).game;
    named.map_or(is_unsupported && game.preset().is_some(), |named| is_another(game, named))
}

/// Whether the built-in game `named` is another one. A user's own game may be any of its family.
pub(super) fn is_another(game: &Game, named: &str) -> bool {
    game.preset().map_or_else(|| !is_kin(game, named), |(own, _)| own != named)
}

fn is_kin(game: &Game, named: &str) -> bool {
    presets::named(named).is_ok_and(|it| it.family() == game.family())
}

/// Whether more than the top card of some column could be face up. `usual` has none so.
fn could_show_more(game: &Game, piles: &Piles, usual: &Result<Layout, PilesError>) -> bool {
    let most = piles.columns.iter().map(|cards| cards.len().saturating_sub(1) as u8).collect_vec();
    let shows_two = |column: usize| {
        let mut hidden = most.clone();
        hidden[column] -= 1;
        Piles { hidden: Some(hidden), ..piles.clone() }.into_layout(game).is_ok()
    };
    matches!(usual, Err(PilesError::Hidden)) || most.iter().positions(|&it| it > 0).any(shows_two)
}
