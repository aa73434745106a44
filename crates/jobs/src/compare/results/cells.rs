//! What a row's cells mean, as spreadsheets and scripts spell them.

use dealvet_import::numbers::{is_grouped, whole_number};
use dealvet_import::table;
use dealvet_rules::Id;
use dealvet_solver::Label;

use super::error::ResultsError;
use super::rows::Row;
use crate::compare::roster::Roster;

/// "Lost", "false" and "no" are not here, since each could be either of the last two.
const VERDICTS: [(Label, &[&str]); 3] = [
    (Label::Winnable, &["winnable", "won", "win", "solved", "solvable", "solveable"]),
    (Label::Unwinnable, &["unwinnable", "unsolvable", "unsolveable", "impossible"]),
    (Label::Unproved, &["unproved", "unproven", "unsolved", "unknown", "timeout", "intractable"]),
];

/// What a row says. None of it is checked.
pub(super) struct Reported {
    pub solver: String,
    /// Whether another program counted its positions.
    pub is_foreign: bool,
    pub id: Id,
    pub verdict: Label,
    pub positions: Option<u64>,
    pub budget: Option<u64>,
    pub seconds: Option<f64>,
    pub moves: Option<String>,
}

impl Reported {
    /// `None` for a row that is about no deal: an empty one, a total, a note, or the header again.
    pub fn read(row: &Row, roster: &Roster) -> Result<Option<Self>, ResultsError> {
        let Row {
            cells: [seed, said, positions, time, moves, solver, budget],
            has_decimal_comma,
            ..
        } = row;
        let (id, is_comment) = (id(seed, *has_decimal_comma, roster), seed.starts_with("# "));
        let is_a_deal = id.as_ref().is_ok_and(|id| match id {
            Id::Seed(_) => !is_comment,
            Id::Name(_) => roster.place(id).is_some(),
        });
        let verdict = match verdict(said) {
            Some(verdict) if is_a_deal || !is_comment => verdict,
            _ if !is_a_deal => return Ok(None),
            _ if filled(said).is_none() => return Err(ResultsError::Blank("verdict")),
            _ => return Err(ResultsError::Verdict(said.clone())),
        };
        let count = |column, text| {
            filled(text).map(|text| count(column, text, *has_decimal_comma)).transpose()
        };
        let (positions, moves) = (count("count of positions", positions)?, filled(moves));
        let is_whole = positions.is_some() && moves.is_some() == (verdict == Label::Winnable);
        Ok(Some(Self {
            solver: filled(solver).unwrap_or_default().to_owned(),
            is_foreign: !(row.has_own_keys && is_whole),
            id: id?,
            verdict,
            positions,
            budget: count("budget", budget)?,
            seconds: filled(time).map(|text| seconds(text, *has_decimal_comma)).transpose()?,
            moves: moves.map(str::to_owned),
        }))
    }
}

fn filled(text: &str) -> Option<&str> {
    Some(text.trim()).filter(|text| !table::is_nothing(text))
}

fn verdict(text: &str) -> Option<Label> {
    let is_said = |word: &&str| text.trim().trim_matches('"').eq_ignore_ascii_case(word);
    VERDICTS.into_iter().find(|(_, words)| words.iter().any(is_said)).map(|(label, _)| label)
}

/// A board's id is taken just as it is written, if a board has it.
fn id(text: &str, has_decimal_comma: bool, roster: &Roster) -> Result<Id, ResultsError> {
    let seed = whole("seed", text, has_decimal_comma).map(Id::Seed);
    if text.trim().is_empty() {
        return Err(ResultsError::Blank("seed"));
    } else if let Roster::Seeds { .. } = roster {
        return seed;
    }
    let names = [text, text.trim().trim_matches('"')].map(|name| Id::Name(name.to_owned()));
    let known = names.iter().find(|name| roster.place(name).is_some());
    Ok(known.cloned().or(seed.ok()).unwrap_or_else(|| names[0].clone()))
}

fn whole(column: &'static str, text: &str, has_decimal_comma: bool) -> Result<u128, ResultsError> {
    let number = whole_number(&with_decimal_point(table::bare(text.trim()), has_decimal_comma));
    number.map_err(|_| ResultsError::NotWhole { column, text: text.into() })
}

fn count(column: &'static str, text: &str, has_decimal_comma: bool) -> Result<u64, ResultsError> {
    let count = whole(column, text, has_decimal_comma)?.try_into().ok();
    let count = count.filter(|&count| count < u64::MAX);
    count.ok_or_else(|| ResultsError::NotWhole { column, text: text.to_owned() })
}

/// Either mark may be the point, unless it is a comma that could group thousands.
fn seconds(text: &str, has_decimal_comma: bool) -> Result<f64, ResultsError> {
    let number = text.trim_end_matches('s').trim_end();
    let is_thousands = !has_decimal_comma && is_grouped(number, ',');
    let (point, mark) = match number.rfind(',') > number.rfind('.') && !is_thousands {
        true => (',', '.'),
        false => ('.', ','),
    };
    let (units, fraction) = number.split_at(number.find(point).unwrap_or(number.len()));
    let units = units.replace(|it| it == mark && is_grouped(units, mark), "");
    let seconds = (units + &fraction.replace(point, ".")).parse().ok();
    let seconds = seconds.filter(|seconds| (0.0..1e12).contains(seconds));
    seconds.ok_or_else(|| ResultsError::Seconds(text.to_owned()))
}

/// Where a comma marks a fraction, a point groups thousands. `12.000` may be a script's 12 even so.
fn with_decimal_point(text: &str, has_decimal_comma: bool) -> String {
    let units = text.split(',').next().unwrap_or(text);
    let is_thousands = is_grouped(units, '.') && !text.ends_with(".000");
    match has_decimal_comma {
        true => text.replace(|it| it == '.' && is_thousands, "").replace(',', "."),
        false => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_number_may_have_a_decimal_comma() {
        for text in ["12345", "12345,0", "12345.0", "12.345", "12.345,00", "12\u{a0}345"] {
            assert_eq!(whole("seed", text, true).ok(), Some(12_345), "{text}");
        }
        for text in ["12.000", "12,000", "12,345", "1.2.3"] {
            assert!(whole("seed", text, true).is_err(), "{text}");
        }
    }

    #[test]
    fn seconds_take_either_mark() {
        for (text, has_decimal_comma, number) in [
            ("1.250", false, 1.25),
            ("1.250", true, 1.25),
            ("1,250", true, 1.25),
            ("1,250", false, 1250.0),
            ("0,250", false, 0.25),
            ("1,250.5", false, 1250.5),
            ("1.250,5", true, 1250.5),
            ("2.5e-3 s", false, 0.0025),
        ] {
            assert_eq!(seconds(text, has_decimal_comma).unwrap(), number, "{text}");
        }
        for text in ["-1", "inf", "0:01", "5 ms", "1.2.3", "1,2,3", "1.2,3", "1,2.3"] {
            assert!(seconds(text, false).is_err() && seconds(text, true).is_err(), "{text}");
        }
    }
}
