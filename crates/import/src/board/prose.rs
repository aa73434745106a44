//! What a line with no cards says: `Pass: 2`, `Klondike (draw 3)`, `Score: 10  Redeals: 2`.

use itertools::Itertools;

use super::BoardError;
use super::cards::read_place;
use super::draft::{Draft, check_rule, is_another};
use super::lines::without_comment;
use super::pieces::{FIELD_MARKS, Word, words};
use crate::vocabulary::title::Title;
use crate::vocabulary::{Rule, Term, UnclearName, letters};
use dealvet_rules::Game;

pub(super) fn read(draft: &mut Draft, game: &Game, line: &str) -> Result<(), BoardError> {
    let text = without_comment(line);
    let statements = statements(text);
    let unlabelled = statements.iter().filter(|it| !it.is_labelled);
    let title = unlabelled.flat_map(|it| [&it.name, &it.value]).join(" ") + &line[text.len()..];
    let in_title = Rule::in_title(&title);
    check_headline(game, if statements.iter().any(|it| it.is_labelled) { &title } else { line })?;
    for Statement { name, value, is_labelled } in statements {
        let is_count = value.split([' ', '/']).next().is_some_and(|it| it.parse::<i32>().is_ok());
        match Term::of(&name) {
            // FreeCell is the game, with a deal's number.
            _ if ["freecell", ""].contains(&&*letters(&name)) => {}
            Term::Stock if Rule::stated(&name, &value).is_ok_and(|it| !it.is_empty()) => {
                draft.note(game, &name, &value)?;
            }
            Term::Stock | Term::Waste if is_labelled && !is_count => {
                words(&value).iter().try_for_each(|word| read_place(word.text).map(drop))?;
            }
            Term::Unclear if !is_labelled && !in_title.is_empty() => {}
            Term::Unclear if !is_labelled && Title::headline(&name).is_some() => {}
            Term::Unknown | Term::Game if !is_labelled => {}
            _ if is_labelled || is_count => draft.note(game, &name, &value)?,
            _ => {}
        }
    }
    let is_unlimited = || Rule::value_of("passes", game).is_some_and(|it| it == "unlimited");
    if letters(&title).contains("vegas") && is_unlimited() {
        return Err(UnclearName("Vegas".to_owned()).into());
    }
    // "One suit home" is no rule of a game that has no such rule, nor "turn 3" with no stock.
    let is_own = |rule: &Rule| game.stated().given().any(|(own, _)| own.key == rule.name);
    let is_turn = |rule: &Rule| rule.name == "draw" && letters(line).contains("turn");
    let sure = Title::sure_rules(line).filter(|rule| game.table().has_waste || !is_turn(rule));
    let mut rules = in_title.into_iter().filter(is_own).chain(sure);
    rules.try_for_each(|rule| check_rule(game, line, rule))
}

/// Refuses the title of another game. It may leave out part of a name, or give only the cells'.
pub(super) fn check_headline(game: &Game, title: &str) -> Result<(), BoardError> {
    let is_loose = |named: &str| {
        letters(game.name()).contains(&letters(named))
            || Term::of(named) == Term::Cells && game.table().cells.is_some()
    };
    match Title::headline(title) {
        Some(named) if is_another(game, named) && !is_loose(named) => {
            Err(BoardError::OtherGame(title.trim().to_owned(), game.name().to_owned()))
        }
        _ => Ok(()),
    }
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
