//! What a key, a label or a heading can say about a position, a rule or a dealer.
//!
//! Every reader looks its names up here. It uses what they say, or refuses them by name, and
//! passes over only what cannot bear on a verdict.

mod table;
#[cfg(test)]
mod tests;
pub(crate) mod title;

use std::fmt;
use std::sync::LazyLock;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use dealvet_rules::error::InputError;
use dealvet_rules::golf::Tableau;
use dealvet_rules::words::quoted;
use dealvet_rules::{Game, RuleChanges, game};
use title::Title;

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Columns,
    Rows,
    Cells,
    Foundations,
    Stock,
    Waste,
    FaceDown,
    FaceUp,
    /// Which time through the stock this is.
    Pass,
    /// The rule `passes`, less one.
    Redeals,
    /// A rule, as a game file names it.
    Rule(&'static str),
    /// The game's name, which may have rules in it, as `klondike-draw3` has.
    Game,
    Dealer,
    /// It is about the position or the rules, but does not say what, as `redealsLeft` is.
    Unclear,
    /// It cannot bear on a verdict, as a title or a timer cannot.
    Aside,
    Unknown,
}

type Index = LazyLock<FxHashMap<&'static str, (usize, Term)>>;
static NAMES: Index = LazyLock::new(|| index(table::NAMES));
static WORDS: Index = LazyLock::new(|| index(table::WORDS));

impl Term {
    /// Only by a whole name, in small letters.
    fn named(name: &str) -> Option<Self> {
        NAMES.get(name).map(|row| row.1)
    }

    /// In any letter case, and with any marks or digits between the words.
    pub fn of(name: &str) -> Self {
        let named = |name: &str| NAMES.get(name).copied();
        let respelt = || {
            let whole = letters(name);
            let end = table::BEFORE.split(' ').find_map(|it| whole.strip_prefix(it));
            let end = end.unwrap_or(&whole);
            let cores = table::AFTER.split(' ').filter_map(|it| end.strip_suffix(it));
            [&whole, end].into_iter().chain(cores).find_map(named)
        };
        let by_word = || {
            let words = words(name);
            if table::CONDITIONS.iter().all(|list| words.iter().any(|word| has(list, word))) {
                return Some((0, Self::Unclear));
            }
            words.iter().filter_map(|word| WORDS.get(&**word).copied()).min_by_key(|row| row.0)
        };
        named(name).or_else(respelt).or_else(by_word).map_or(Self::Unknown, |(_, term)| term)
    }

    /// Whether it names a place for cards.
    pub fn is_pile(self) -> bool {
        use Term::*;
        matches!(self, Columns | Rows | Cells | Foundations | Stock | Waste)
    }
}

/// Each spelling's row, and its meaning.
fn index(table: &[(Term, &'static str)]) -> FxHashMap<&'static str, (usize, Term)> {
    let rows = table.iter().enumerate();
    rows.flat_map(|(row, &(term, words))| words.split(' ').map(move |it| (it, (row, term))))
        .collect()
}

/// A rule and its value, both as a game file spells them, but for `unlimited` passes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    pub name: &'static str,
    pub value: String,
}

/// A name that may be about the position or the rules, and that no reader can use.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} may bear on the verdict, and dealvet cannot tell what it says; remove it if it does not, \
     and otherwise say it in dealvet's words, such as \"draw\", \"passes\" or \"hidden\"",
    quoted(.0)
)]
pub struct UnclearName(pub String);

impl InputError for UnclearName {}

impl Rule {
    fn new(name: &'static str, value: &str) -> Self {
        let given = value.to_ascii_lowercase().replace(['_', ' ', '"'], "");
        let is_spelt = |word: &str| {
            word == given || !word.is_empty() && letters(word) == given.replace('-', "")
        };
        let mut values = table::VALUES.iter().filter(|row| row.0 == name && !given.is_empty());
        let known = values.find(|row| is_spelt(row.1) || row.2.split(' ').any(is_spelt));
        // A count may repeat its rule's name, as in `"drawMode": "draw-three"`.
        let count = words(value).iter().filter_map(|word| number(word)).exactly_one().ok();
        let count = count.filter(|_| !given.starts_with('-')).map(|count| count.to_string());
        Self { name, value: known.map(|row| row.1.to_owned()).or(count).unwrap_or(given) }
    }

    fn redeals(value: &str) -> Self {
        let is_none = ["none", "no", "false"].contains(&&*letters(value));
        let rule = Self::new("passes", if is_none { "0" } else { value });
        let passes = rule.value.parse::<u16>().map(|redeals| u32::from(redeals) + 1);
        Self { value: passes.map_or(rule.value, |passes| passes.to_string()), ..rule }
    }

    /// The rules that a name with one plain value states, as `"drawCount": 3` and `Redeals: 2` do.
    /// Most names state none. One that is [`Term::Unknown`] is left to the reader.
    pub fn stated(name: &str, value: &str) -> Result<Vec<Self>, UnclearName> {
        let unclear = || Err(UnclearName(name.to_owned()));
        let value = value.trim();
        let (count, is_word) = (value.parse::<u16>().ok(), !letters(value).is_empty());
        let flag = switch(value);
        let in_name = Self::in_title(name);
        let rule = match Term::of(name) {
            _ if flag == Some(true) && !in_name.is_empty() => return Ok(in_name),
            Term::Rule("draw") if !in_name.is_empty() => return unclear(),
            Term::Unknown | Term::Aside if flag.is_some() && !in_name.is_empty() => {
                return unclear();
            }
            Term::Redeals => Self::redeals(value),
            Term::Rule("passes") => Self::new("passes", value),
            _ if value.is_empty() || value == "null" => return Ok(Vec::new()),
            // These are also a result, the start of a range, a program's version and a tally.
            Term::Rule("win" | "first" | "build" | "runs") if flag.is_some() || !is_word => {
                return Ok(Vec::new());
            }
            Term::Rule(rule) => Self::new(rule, value),
            Term::Cells if count.is_some() => Self::new("cells", value),
            Term::Columns if count.is_some() => Self::new("columns", value),
            // Programs that score as in Las Vegas limit the passes, each in its own way.
            Term::Game if letters(value).contains("vegas") => return unclear(),
            Term::Game if Title::of(value).says("relaxed") => return unclear(),
            Term::Game => return Ok(Self::in_title(value)),
            Term::Unclear => return unclear(),
            // A pile's name may be a rule's too, as in `Stock: hidden`.
            _ => {
                let rule = game::Rule::named(&letters(name)).map(|it| Self::new(it.key, value));
                return Ok(rule.into_iter().filter(Self::is_possible).collect());
            }
        };
        Ok(vec![rule])
    }

    /// The same for a key of an [object of rules](holds_rules), where none may be passed over.
    pub(crate) fn required(name: &str, value: &str) -> Result<Vec<Self>, UnclearName> {
        let rules = Self::stated(name, value)?;
        let is_used = match Term::of(name) {
            Term::Game => Title::headline(value).is_some(),
            term => term == Term::Dealer,
        };
        // A game file has these beside its rules. Its deal has a place for every card.
        let is_game_files = has("format version name family doubts home last_on_top", name)
            || name == "deal" && value.len() > 20;
        let is_read = is_used || is_game_files || !rules.is_empty();
        if is_read { Ok(rules) } else { Err(UnclearName(name.to_owned())) }
    }

    /// The rules among the words of a title or a name: `Golf (ranks wrap)`, `SEEDS_DRAW_3`,
    /// `turnThree`, `spider-2-suits`.
    pub fn in_title(title: &str) -> Vec<Self> {
        Title::of(title).rules
    }

    /// Whether some game could have it.
    pub(crate) fn is_possible(&self) -> bool {
        RuleChanges::default().set(self.name, &self.value).is_ok()
    }

    /// What is true of `game` by the rule of this name, if anything is.
    pub fn value_of(name: &'static str, game: &Game) -> Option<String> {
        let rules = game.stated().over(implied(game)).spelt();
        let (_, value) = rules.into_iter().find(|(rule, _)| rule.key == name)?;
        Some(Self::new(name, &value).value)
    }
}

/// What is true of a game that has no rule on the matter: it turns one card at a time, say.
pub fn implied(game: &Game) -> RuleChanges {
    let (table, mut rules) = (game.table(), RuleChanges::default());
    rules.draw = table.has_waste.then_some(1);
    rules.passes = (table.has_stock && !table.has_passes).then_some(Some(1));
    rules.columns = table.rows.is_empty().then_some(table.columns);
    rules.tableau = rules.columns.and(Some(Tableau::Columns));
    (rules.cells, rules.autoplay) = (Some(game.cells()), Some(game::Autoplay::None));
    (rules.take_back, rules.auto_turn) = (Some(false), Some(false));
    rules
}

/// Whether all that is under this key is a rule.
pub(crate) fn holds_rules(key: &str) -> bool {
    has("rules ruleset gamerules", &letters(key))
}

/// A value that turns something on or off.
pub(crate) fn switch(value: &str) -> Option<bool> {
    let value = value.to_ascii_lowercase();
    (has("true yes on 1", &value).then_some(true))
        .or(has("false no off 0", &value).then_some(false))
}

/// Whether `word` is one of those that spaces part in `list`.
fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// Such as `draw 3`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {:.40}", self.name, self.value.escape_debug().to_string())
    }
}

/// Of any script. Unicode's own tables would add much to the engine's size.
fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, 'À'..='\u{1fff}' | '\u{3040}'..='\u{d7ff}')
}

/// A name in lower case, with only its letters.
pub fn letters(name: &str) -> String {
    name.to_ascii_lowercase().replace(|c| !is_letter(c), "")
}

/// The first words and numbers of `SEEDS_DRAW_3` or `draw3Seeds`, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let is_one_word = |&left: &char, &right: &char| match is_letter(left) {
        true => is_letter(right) && !(left.is_ascii_lowercase() && right.is_ascii_uppercase()),
        false => left.is_ascii_digit() && right.is_ascii_digit(),
    };
    let chars = name.chars().take(200).collect_vec();
    let runs =
        chars.chunk_by(is_one_word).filter(|run| is_letter(run[0]) || run[0].is_ascii_digit());
    runs.map(|run| run.iter().map(char::to_ascii_lowercase).collect()).collect()
}

fn number(word: &str) -> Option<usize> {
    let spelt = table::NUMBERS.iter().position(|names| names.split(' ').any(|it| it == word));
    spelt.map(|index| index + 1).or(word.parse().ok())
}
