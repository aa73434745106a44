//! Lists that people type: every number is a seed, but for a line's label, date or comment.

use dealvet_rules::words::quoted;
use itertools::Itertools;

use super::error::{Flaw, Result};
use super::groups::{Fragment, Placing, Value, Visit};
use super::text::{Spot, has_digit, is_date, is_numeric, is_total, without_comment};
use crate::numbers::{is_digits, is_grouped};
use crate::table::DELIMITERS;
use crate::vocabulary::title::{Title, is_plain};
use crate::vocabulary::{Rule, Term, switch};

/// What a list that has no name is called.
pub(super) const NAME: &str = "seeds";

/// The inside of `[ ]`, where a comma can only part seeds.
pub(super) fn bracketed_pieces(text: &str, name: &str, first: u64, visit: Visit) -> Result<()> {
    (first..).zip(text.lines()).try_for_each(|(line, text)| {
        words(without_comment(text)).map(unquoted).try_for_each(|text| {
            visit(Fragment::Value(Value {
                name,
                placing: Placing::List,
                text,
                spot: &Spot(line, None),
            }))
        })
    })
}

pub(super) fn pieces(text: &str, first_line: u64, takes_text: bool, visit: Visit) -> Result<()> {
    // Whatever is above a header is a title.
    let mut titles =
        text.lines().take(30).take_while(|line| !has_digit(line) || read(line, 0).is_none());
    let header = titles.position(|line| line.trim().eq_ignore_ascii_case("seed")).unwrap_or(0);
    let (mut rows, mut widths, mut doubts, mut parts_seeds) =
        (0, Vec::new(), [None, None], [false; 2]);
    // A heading such as "Draw 3" names the seeds that are beside it, or else those below it.
    let mut section = NAME;
    for (line, text) in (first_line..).zip(text.lines()) {
        // A long list is all such lines.
        if is_digits(text) && widths.contains(&1) && line >= first_line + header as u64 {
            let (name, spot) = (section, &Spot(line, None));
            visit(Fragment::Value(Value { name, placing: Placing::List, text, spot }))?;
            rows += 1;
            continue;
        }
        let (mut content, mut name) = (without_comment(text), section);
        let (front, back) = content.split_once([':', '=']).unwrap_or((content, ""));
        let is_worded = front.contains(char::is_alphabetic);
        let is_switch = switch(back.trim()).is_some() && !has_digit(back);
        let is_key = || is_switch || !Title::of(front).is_heading();
        if is_worded && is_setting(front.trim(), back.trim()) && is_key() {
            let (name, text, spot) = (front.trim(), back.trim(), &Spot(line, None));
            visit(Fragment::Value(Value { name, placing: Placing::Setting, text, spot }))?;
            continue;
        } else if is_worded && Title::of(content).is_heading() {
            section = content.trim_end_matches(':');
            visit(Fragment::Aside(line, content))?;
            continue;
        } else if is_worded && Title::of(front).is_heading() {
            (name, content) = (front.trim(), back.trim());
        }
        let is_title = rows == 0 && !takes_text;
        let is_heading =
            !has_digit(content) && (is_title || content.ends_with(':') || is_plain(content));
        if is_heading
            || line < first_line + header as u64
            || words(content).next().is_some_and(is_total)
        {
            visit(Fragment::Aside(line, content))?;
            continue;
        }
        if let Some((label, seeds)) = read_text(content).filter(|_| takes_text) {
            let spot = &Spot(line, label);
            for text in seeds {
                visit(Fragment::Value(Value { name, placing: Placing::List, text, spot }))?;
            }
            continue;
        }
        let flaw = match words(content).exactly_one() {
            Ok(word) if is_date(word.trim_end_matches(':')) => |_| Flaw::MissingSeed,
            _ if has_digit(content) => Flaw::Prose,
            _ => Flaw::NotASeed,
        };
        let (label, rest) =
            read(content, rows).ok_or_else(|| flaw(quoted(content)).on_line(line))?;
        // `11,982` is two seeds only if the file shows, as by `617,11982`, that the mark parts them.
        for (at, mark) in [',', ' '].into_iter().enumerate().filter(|it| rest.contains(it.1)) {
            for run in split(rest, |c| c != mark && is_separator(c)) {
                let run = run.trim_matches([mark, '#']);
                if is_grouped(run, mark) {
                    doubts[at].get_or_insert_with(|| Flaw::Thousands(quoted(run)).on_line(line));
                } else {
                    parts_seeds[at] |= run.contains(mark) && run.split(mark).all(is_digits);
                }
            }
        }
        let (spot, mut width) = (&Spot(line, label), 0);
        for text in words(rest).filter(|word| has_digit(word)) {
            visit(Fragment::Value(Value { name, placing: Placing::List, text, spot }))?;
            width += usize::from(label.is_none() && name == section);
        }
        rows += 1;
        widths.extend((widths.len() < 2 && widths.last() != Some(&width)).then_some(width));
    }
    match doubts.into_iter().zip(parts_seeds).find_map(|(doubt, parts)| doubt.filter(|_| !parts)) {
        Some(doubt) => Err(doubt),
        None if rows > 1 && matches!(widths[..], [width] if width > 1) => {
            Err(Flaw::NoHeader.into())
        }
        None => Ok(()),
    }
}

/// Whether a line says what the seeds are for, as `draw: 3` does. `Game: 617` is a seed.
fn is_setting(name: &str, value: &str) -> bool {
    let is_name = !value.starts_with(|c: char| c == '#' || c.is_numeric());
    !value.is_empty()
        && (matches!(Term::of(name), Term::Game | Term::Dealer) && is_name
            || Rule::stated(name, value) != Ok(Vec::new()))
}

/// A line's date and its seeds, if any is text. One with a space in it must be in quotes.
fn read_text(content: &str) -> Option<(Option<&str>, Vec<&str>)> {
    let content = without_bullet(content);
    let dated = content.split_once(is_separator).filter(|it| is_date(it.0.trim_end_matches(':')));
    let (label, rest) = dated.map_or((None, content), |(date, rest)| (Some(date), rest));
    let seeds = split(rest, |c| DELIMITERS.contains(&c)).map(str::trim).filter(|it| !it.is_empty());
    let seeds = seeds.collect_vec();
    let is_word = |seed: &&str| words(seed).count() == 1 && !seed.ends_with(':');
    (seeds.iter().all(is_word) && !seeds.iter().all(|seed| is_digits(seed)))
        .then(|| (label, seeds.into_iter().map(unquoted).collect()))
}

fn without_bullet(content: &str) -> &str {
    ["- ", "* ", "• "].iter().find_map(|it| content.strip_prefix(it)).unwrap_or(content)
}

fn unquoted(word: &str) -> &str {
    word.strip_prefix('"').and_then(|word| word.strip_suffix('"')).unwrap_or(word)
}

/// A line's label and its seeds, if it has nothing else but words such as "Game" and remarks that
/// have no number. The only number that a label may have is a date, or its place after `rows`.
fn read(content: &str, rows: u64) -> Option<(Option<&str>, &str)> {
    if is_digits(content) {
        return Some((None, content));
    }
    let content = without_bullet(content);
    let dated = content.split_once(is_separator).filter(|it| is_date(it.0.trim_end_matches(':')));
    let numbered = [". ", ") "].iter().find_map(|mark| content.split_once(mark));
    let labelled = dated.or(content.split_once(':')).or(numbered.filter(|it| is_digits(it.0)));
    let (label, rest) = match labelled {
        Some((seeds, remark)) if !has_digit(remark) => (None, seeds),
        Some((label, rest)) => (Some(label.trim_end_matches(':')), rest),
        None => (None, content),
    };
    let is_place =
        |word: &str| word.trim_start_matches('#').parse().is_ok_and(|n: u64| n <= rows + 1);
    let is_label = |word: &str| !has_digit(word) || is_date(word) || is_place(word);
    let is_seed = |word: &str| has_digit(word) && !is_date(word);
    let is_lead = |word: &str| word == "#" || word.contains(char::is_alphabetic) && is_plain(word);
    let is_remark =
        |word: &str| word.starts_with('(') || word.ends_with(')') || "&/".contains(word);
    let mut parts = words(rest).skip_while(|word| !has_digit(word) && is_lead(word));
    let is_clear = parts.next().is_some_and(|first| is_seed(first) || is_numeric(first)) && {
        let (mut has_number, mut are_all_clear) = (false, true);
        for word in parts {
            has_number |= has_digit(word);
            are_all_clear = are_all_clear && (is_seed(word) || is_lead(word) || is_remark(word));
        }
        are_all_clear || !has_number
    };
    (is_clear && words(label.unwrap_or_default()).all(is_label)).then_some((label, rest))
}

fn is_separator(c: char) -> bool {
    c == ' ' || DELIMITERS.contains(&c)
}

fn words(content: &str) -> impl Iterator<Item = &str> {
    split(content, is_separator).filter(|word| !word.is_empty())
}

/// The parts of `line` between the separators that are outside quotes.
fn split(line: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    line.split(move |c| {
        is_quoted ^= c == '"';
        !is_quoted && is_separator(c)
    })
}
