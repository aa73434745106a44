//! A key, a heading or a title, taken apart: `KLONDIKE_DRAW_3_SEEDS` has a game, a rule and a word.

use std::sync::LazyLock;

use dealvet_rules::game::{self, presets};
use itertools::Itertools;

use super::{Rule, Term, has, letters, number, table, words};
use crate::numbers::is_digits;

pub(crate) const TIERS: [&str; 5] = ["easy", "normal", "medium", "hard", "expert"];
/// Words that may name a list of seeds, and say nothing else about it.
const PLAIN: &str = "seed deal game shuffle number no nr num id value key ms microsoft daily day \
                     date level calendar schedule list winnable solvable solved solitaire";
/// Other words that leave a clause about nothing but its game and its rules.
const FILLER: &str = "our my the for of with and only rule board variant mode relaxed";
const CLAUSE_MARKS: [char; 12] = [',', ';', '(', ')', '[', ']', '|', '\t', '#', '/', '–', '—'];
const MOST_CLAUSES: usize = 24;
const MOST_WORDS_IN_A_GAME: usize = 3;
const MOST_WORDS_IN_A_RULE: usize = 4;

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
        let mut words = words(text);
        let mut rules = take_counts(&mut words);
        for (rule, phrase) in clauses(text).flat_map(|it| it.phrases) {
            take(&mut words, phrase.len(), |run| (run == phrase).then_some(()));
            rules.push(rule);
        }
        let game = take_game(&mut words);
        if let Some(&(_, name, value)) = table::RELAXED.iter().find(|row| Some(row.0) == game) {
            let is_alone = Self::headline(text).is_some();
            let relaxed = |run: &[String]| is_alone && run == ["relaxed"];
            rules.extend(take(&mut words, 1, |run| relaxed(run).then(|| Rule::new(name, value))));
        }
        Self { game, rules, words: words.iter().map(|word| singular(word).to_owned()).collect() }
    }

    /// The one game that some prose is headed with, as "TriPeaks seeds, by Ann" is. "Harder than
    /// Golf" only mentions one.
    pub(crate) fn headline(text: &str) -> Option<&'static str> {
        clauses(text).flat_map(|it| it.games).dedup().exactly_one().ok()
    }

    /// The rules that some prose sets apart, as "Our pick (2 passes, ranks wrap)" does.
    pub(crate) fn sure_rules(text: &str) -> impl Iterator<Item = Rule> {
        clauses(text).flat_map(|it| it.phrases.into_iter().map(|it| it.0).chain(it.counts))
    }

    /// Whether it says which game or rules its seeds are for.
    pub(crate) fn is_telling(&self) -> bool {
        self.game.is_some() || !self.rules.is_empty()
    }

    /// Whether it could only be that of a list of seeds, or is no name at all.
    pub fn is_plain(&self) -> bool {
        self.words.iter().all(|word| is_plain_word(word))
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

/// A part of a title that has nothing but games and rules. Only there are words such as "win all"
/// or "first free" sure to be a rule.
#[derive(Default)]
struct Clause {
    games: Vec<&'static str>,
    counts: Vec<Rule>,
    /// Its other rules, each with the words that say it.
    phrases: Vec<(Rule, Vec<String>)>,
}

fn clauses(text: &str) -> impl Iterator<Item = Clause> {
    let parts = text.split(CLAUSE_MARKS).flat_map(|part| part.split(" - "));
    parts.take(MOST_CLAUSES).filter_map(Clause::of)
}

impl Clause {
    fn of(text: &str) -> Option<Self> {
        let (mut words, mut clause) = (words(text), Self::default());
        let counts = take_counts(&mut words);
        // In `Game: 3 Pass: 2`, the colons say whose each number is.
        clause.counts.extend(counts.into_iter().filter(|_| !text.contains([':', '='])));
        let mut rest = &words[..];
        while let [word, ..] = rest {
            let runs = (1..=MOST_WORDS_IN_A_RULE.min(rest.len())).rev().map(|end| &rest[..end]);
            if let Some((rule, run)) = runs.clone().find_map(|it| Some((rule_named(it)?, it))) {
                clause.phrases.push((rule, run.to_vec()));
                rest = &rest[run.len()..];
            } else if let Some((game, run)) =
                runs.clone().find_map(|it| Some((game_named(it)?, it)))
            {
                clause.games.push(game);
                rest = &rest[run.len()..];
            } else if is_plain_word(singular(word)) || has(FILLER, singular(word)) {
                rest = &rest[1..];
            } else {
                return None;
            }
        }
        Some(clause)
    }
}

/// A rule's name and then a value that it may have, or a value that only one rule could.
fn rule_named(run: &[String]) -> Option<Rule> {
    let whole = run.concat();
    let telling = table::TELLING.iter().find(|row| has(row.2, &whole));
    let parted = |at: usize| {
        let (name, value) = (run[..at].concat(), &run[at..]);
        let name = match Term::named(&name) {
            Some(Term::Rule(key)) => key,
            _ => game::Rule::named(&name)?.key,
        };
        let is_one_value = value.len() == 1 || value.iter().all(|word| number(word).is_none());
        Some(Rule::new(name, &value.concat())).filter(|rule| is_one_value && rule.is_possible())
    };
    telling.map(|row| Rule::new(row.0, row.1)).or_else(|| (1..run.len()).find_map(parted))
}

fn game_named(run: &[String]) -> Option<&'static str> {
    static GAMES: LazyLock<Vec<(String, &str)>> = LazyLock::new(|| {
        let games = presets::all().into_iter();
        let own = games.flat_map(|(key, game)| [key, game.name()].map(|it| (letters(it), key)));
        own.chain(table::GAMES.map(|(other, key)| (other.to_owned(), key))).collect()
    });
    let run = run.concat();
    GAMES.iter().find(|game| game.0 == run).map(|game| game.1)
}

fn take_game(words: &mut Vec<String>) -> Option<&'static str> {
    (1..=MOST_WORDS_IN_A_GAME).rev().find_map(|length| take(words, length, game_named))
}

/// Removes such pairs as "draw 3" and "two suits", which are rules wherever they stand.
fn take_counts(words: &mut Vec<String>) -> Vec<Rule> {
    let is_count = |word: &str| number(word).is_some_and(|it| it < 10) || word == "unlimited";
    let counted = |pair: &[String]| match (&*pair[0], &*pair[1]) {
        ("draw" | "turn", count) | (count, "card") if is_count(count) => {
            Some(Rule::new("draw", count))
        }
        ("passes", count) | (count, "pass" | "passes") if is_count(count) => {
            Some(Rule::new("passes", count))
        }
        ("suits", count) | (count, "suit" | "suits") if is_count(count) => {
            Some(Rule::new("suits", count))
        }
        ("redeals", count) | (count, "redeal" | "redeals") if is_count(count) => {
            Some(Rule::redeals(count))
        }
        ("no", "redeal" | "redeals") => Some(Rule::redeals("0")),
        _ => None,
    };
    let (mut rules, mut at) = (Vec::new(), 0);
    while let Some(pair) = words.get(at..at + 2) {
        match counted(pair) {
            Some(rule) => {
                rules.push(rule);
                words.drain(at..at + 2);
            }
            None => at += 1,
        }
    }
    rules
}

fn singular(word: &str) -> &str {
    word.strip_suffix('s').filter(|one| one.len() > 1).unwrap_or(word)
}

fn is_plain_word(word: &str) -> bool {
    is_digits(word) || has(PLAIN, word) || TIERS.contains(&word)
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
