//! A key, a heading or a title, taken apart: `KLONDIKE_DRAW_3_SEEDS` has a game, a rule and a word.

use std::sync::LazyLock;

use dealvet_rules::game::presets;
use itertools::Itertools;

use super::{Rule, letters, words};
use crate::numbers::is_digits;

pub(crate) const TIERS: [&str; 5] = ["easy", "normal", "medium", "hard", "expert"];
/// Words that may name a list of seeds, and say nothing else about it.
const PLAIN: &str = "seed deal game shuffle number no nr num id value key ms microsoft daily day \
                     date level calendar schedule list winnable solvable solved solitaire";
const MOST_WORDS_IN_A_GAME: usize = 3;

#[derive(PartialEq, Eq)]
pub struct Title {
    /// The name that asks for the built-in game which it mentions.
    pub game: Option<&'static str>,
    pub rules: Vec<Rule>,
    /// Its other words, in lower case and singular.
    pub(crate) words: Vec<String>,
}

impl Title {
    pub fn of(text: &str) -> Self {
        static GAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
            let games = presets::all().into_iter();
            games.flat_map(|(key, game)| [key, game.name()].map(|it| (letters(it), key))).collect()
        });
        let (mut words, rules) = (words(text), Rule::in_title(text));
        for _ in &rules {
            take(&mut words, 2, |pair| Rule::in_title(&pair.join(" ")).pop());
        }
        let game = (1..=MOST_WORDS_IN_A_GAME).rev().find_map(|length| {
            take(&mut words, length, |run| {
                let run = run.concat();
                GAMES.iter().find(|game| game.0 == run).map(|game| game.1)
            })
        });
        let singular = |word: String| match word.strip_suffix('s') {
            Some(one) if one.len() > 1 => one.to_owned(),
            _ => word,
        };
        Self { game, rules, words: words.into_iter().map(singular).collect() }
    }

    /// Whether it says which game or rules its seeds are for.
    pub(crate) fn is_telling(&self) -> bool {
        self.game.is_some() || !self.rules.is_empty()
    }

    /// Whether it could only be that of a list of seeds, or is no name at all.
    pub fn is_plain(&self) -> bool {
        let is_known = |word: &str| PLAIN.split(' ').chain(TIERS).any(|known| known == word);
        self.words.iter().all(|word| is_digits(word) || is_known(word))
    }

    /// Whether it is a heading such as "Draw 3 deals", with no number that could be a seed.
    pub(crate) fn is_heading(&self) -> bool {
        self.is_telling() && self.is_plain() && !self.words.iter().any(|word| is_digits(word))
    }

    pub(crate) fn says(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == word)
    }

    /// What the tiers of one list have in common.
    pub(crate) fn stem(&self) -> impl PartialEq {
        let words = self.words.iter().filter(|word| !TIERS.contains(&word.as_str()));
        (self.game, &self.rules, words.collect_vec())
    }
}

/// Removes the first run of words that has a meaning, and gives that.
fn take<T>(
    words: &mut Vec<String>,
    length: usize,
    meaning: impl Fn(&[String]) -> Option<T>,
) -> Option<T> {
    let mut runs = words.windows(length).enumerate();
    let (at, meant) = runs.find_map(|(at, run)| Some((at, meaning(run)?)))?;
    words.drain(at..at + length);
    Some(meant)
}

pub(crate) fn is_plain(name: &str) -> bool {
    Title::of(name).is_plain()
}
