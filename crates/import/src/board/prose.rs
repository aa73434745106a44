//! What a line with no cards says: `Pass: 2`, `Klondike (draw 3)`, `Score: 10  Redeals: 2`.

use itertools::Itertools;

use super::BoardError;
use super::cards::read_place;
use super::draft::{Draft, check_rule};
use super::lines::without_comment;
use super::pieces::{FIELD_MARKS, Word, words};
use crate::vocabulary::{Rule, Term, UnclearName, letters};
use dealvet_rules::Game;

pub(super) fn read(draft: &mut Draft, game: &Game, line: &str) -> Result<(), BoardError> {
    let text = without_comment(line);
    let statements = statements(text);
    let unlabelled = statements.iter().filter(|it| !it.is_labelled);
    let title = unlabelled.flat_map(|it| [&it.name, &it.value]).join(" ") + &line[text.len()..];
    let in_title = Rule::in_title(&title);
    for Statement { name, value, is_labelled } in statements {
        let is_count = value.split([' ', '/']).next().is_some_and(|it| it.parse::<i32>().is_ok());
        match Term::of(&name) {
            // FreeCell is the game, with a deal's number.
            _ if ["freecell", ""].contains(&&*letters(&name)) => {}
            Term::Stock | Term::Waste if is_labelled && !is_count => {
                words(&value).iter().try_for_each(|word| read_place(word.text).map(drop))?;
            }
            Term::Unclear if !is_labelled && !in_title.is_empty() => {}
            Term::Unknown | Term::Game if !is_labelled => {}
            _ if is_labelled || is_count => draft.note(game, &name, &value)?,
            _ => {}
        }
    }
    let is_unlimited = || Rule::value_of("passes", game).is_some_and(|it| it == "unlimited");
    if letters(&title).contains("vegas") && is_unlimited() {
        return Err(UnclearName("Vegas".to_owned()).into());
    }
    let mut rules = in_title.into_iter().filter(|rule| Rule::value_of(rule.name, game).is_some());
    rules.try_for_each(|rule| check_rule(game, line, rule))
}

#[derive(Default)]
struct Statement {
    name: String,
    value: String,
    /// Whether a colon or an equals sign parts the two.
    is_labelled: bool,
}

/// A value is what follows a colon or, with none, a run of numbers.
fn statements(line: &str) -> Vec<Statement> {
    let spaced = line.replace([':', '='], " : ");
    let (mut all, mut next) = (Vec::new(), Statement::default());
    for Word { text: word, rest: after, .. } in words(&spaced) {
        let is_number = word.trim_start_matches(['-', '#']).starts_with(char::is_numeric);
        let has_value = !next.value.is_empty();
        let ends_count = next.value.starts_with(char::is_numeric) && !is_number && word != "of";
        let is_label = word != ":" && !is_number && after.trim_start().starts_with(':');
        if has_value && (is_label || ends_count && word != ":") {
            all.push(std::mem::take(&mut next));
        }
        let part = match word {
            ":" => {
                next.is_labelled |= !has_value;
                continue;
            }
            _ if next.is_labelled || is_number || !next.value.is_empty() => &mut next.value,
            _ => &mut next.name,
        };
        part.extend([if part.is_empty() { "" } else { " " }, word]);
        if !is_number && !next.value.is_empty() && after.starts_with(FIELD_MARKS) {
            all.push(std::mem::take(&mut next));
        }
    }
    all.into_iter().chain([next]).collect()
}
