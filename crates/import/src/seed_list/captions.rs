//! What a list says that its seeds are for. All of it is used, or refused by name.

use std::collections::BTreeSet;

use dealvet_rules::Dealer;
use dealvet_rules::words::quoted;
use itertools::Itertools;

use super::error::Flaw;
use super::text::is_numeric;
use crate::table::DELIMITERS;
use crate::vocabulary::title::Title;
use crate::vocabulary::{Rule, Term, letters};

/// Keys whose value must be a game. That of `mode` or `type` may be anything.
const GAME_KEYS: [&str; 4] = ["game", "gamename", "variant", "variation"];

#[derive(Default)]
pub struct Captions {
    pub dealers: BTreeSet<String>,
    /// A built-in game is here by the name that asks for it.
    pub games: BTreeSet<String>,
    pub rules: BTreeSet<Rule>,
}

impl Captions {
    /// Takes in a key or a heading, and one of its values.
    pub fn add_value(&mut self, key: &str, text: &str) -> Result<(), Flaw> {
        let (owner, last) = key.split_once('.').unwrap_or((key, ""));
        // pandas writes a count as `3.0`.
        let text = text.strip_suffix(".0").unwrap_or(text);
        let title = Title::of(text);
        if Term::of(owner) == Term::Dealer {
            // A described shuffle has a draw and suits of its own, which are no rules.
            let is_name = last.is_empty() || last.ends_with("generator");
            self.dealers.extend((is_name && !is_numeric(text)).then(|| text.to_lowercase()));
            return Ok(());
        }
        self.rules.extend(Rule::stated(key, text)?);
        let is_numbered = text.ends_with(char::is_numeric) && title.rules.is_empty();
        if title.is_heading() {
            self.add_title(title);
        } else if GAME_KEYS.contains(&&*letters(key)) && !is_numbered {
            self.games.insert(text.to_owned());
        } else if ["name", "title", "label", "description"].contains(&&*letters(key)) {
            self.add_prose(text);
        }
        Ok(())
    }

    pub(super) fn add_title(&mut self, title: Title) {
        self.games.extend(title.game.map(str::to_owned));
        self.rules.extend(title.rules);
    }

    fn add_prose(&mut self, text: &str) {
        self.add_title(Title { game: Title::headline(text), ..Title::of(text) });
    }

    /// Takes in a comment or a line of prose, where only what is unmistakable counts.
    pub fn add_remark(&mut self, text: &str) {
        self.add_prose(text);
        let is_mark = |c| c == ':' || c == '=' || DELIMITERS.contains(&c);
        let Some((key, value)) = text.split_once(is_mark) else { return };
        let value = value.trim_matches(|c: char| is_mark(c) || c.is_whitespace() || c == '"');
        let mut said = Self::default();
        let is_sure = |rule: &Rule| rule.value.len() == 1 || rule.is_possible();
        if said.add_value(key, value).is_ok() && Term::of(key) != Term::Unknown {
            self.rules.extend(said.rules.into_iter().filter(is_sure));
            self.dealers.extend(said.dealers.into_iter().filter(|it| it.parse::<Dealer>().is_ok()));
            self.games.extend(said.games.into_iter().filter(|it| Title::of(it).is_heading()));
        }
    }

    /// Adds what `remarks` say of anything on which these are silent. A file with several lists
    /// may have a comment on each.
    pub(super) fn fill_from(&mut self, remarks: Self) {
        let named = self.rules.iter().map(|rule| rule.name).collect_vec();
        self.rules.extend(remarks.rules.into_iter().filter(|rule| !named.contains(&rule.name)));
        for (own, remarked) in
            [(&mut self.games, remarks.games), (&mut self.dealers, remarks.dealers)]
        {
            if own.is_empty() {
                *own = remarked;
            }
        }
    }

    /// Refuses two values for one thing.
    pub fn check(&self) -> Result<(), Flaw> {
        let dealers = self.dealers.iter().map(|dealer| ("dealer", dealer));
        let games = self.games.iter().map(|game| ("game", game));
        let rules = self.rules.iter().map(|rule| (rule.name, &rule.value));
        match dealers.chain(games).chain(rules).tuple_windows().find(|(a, b)| a.0 == b.0) {
            Some(((name, one), (_, other))) => Err(Flaw::Mixed(name, quoted(one), quoted(other))),
            None => Ok(()),
        }
    }
}
