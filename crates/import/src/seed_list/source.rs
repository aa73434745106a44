//! Source code that only declares constants, as in `export const SEEDS = [617, 3];`.

use super::error::{Flaw, Result};
use super::form::{contents, literal_pieces};
use super::groups::{Fragment, Placing, Value, Visit};
use super::text::{Spot, has_digit, without_comment};
use super::typed;

/// What a line of source code may start with.
const KEYWORDS: [&str; 8] =
    ["const", "export", "let", "module.exports", "pub", "return", "static", "var"];

/// What follows the `=` at `at`.
fn assigned(text: &str, at: usize) -> &str {
    text[at + 1..].trim_start().trim_start_matches('&').trim_start_matches("vec!")
}

pub(super) fn is_source(text: &str) -> bool {
    let is_code = |(at, line): (usize, &str)| {
        let starts_with_keyword = line.split(' ').next().is_some_and(|it| KEYWORDS.contains(&it));
        line.find('=').is_some_and(|sign| assigned(text, at + sign).starts_with(['[', '{']))
            || starts_with_keyword && line.contains(['=', '[', '{'])
    };
    ['=', '[', '{'].into_iter().any(|mark| text.contains(mark)) && contents(text).any(is_code)
}

/// Each constant is a group. A number anywhere else could change them, and so is refused.
pub(super) fn pieces(text: &str, first_line: u64, visit: Visit) -> Result<()> {
    let (mut rest, mut line) = (text, first_line);
    while let Some((at, content)) = contents(rest).next() {
        line += rest[..at].matches('\n').count() as u64;
        let unread = Flaw::SourceCode.on_line(line);
        let mut end = at + content.len();
        if let Some(length) = rest[at..].strip_prefix("/*").and_then(|inside| inside.find("*/")) {
            end = at + length + "/**/".len();
            visit(Fragment::Aside(line, &rest[at..end]))?;
        } else if let Some(sign) = content.find('=') {
            let name =
                content[..sign].split(':').next().and_then(|it| it.split_whitespace().next_back());
            let name = name.filter(|name| !KEYWORDS.contains(name)).unwrap_or(typed::NAME);
            let value = assigned(rest, at + sign);
            if value.starts_with(['[', '{']) {
                let start = rest.len() - value.len();
                end = start + length_of_literal(value).ok_or(Flaw::SourceCode.on_line(line))?;
                let below = rest[at..start].matches('\n').count() as u64;
                match literal_pieces(&rest[start..end], name, line + below, visit) {
                    Err(error) if matches!(error.flaw, Flaw::Syntax(..)) => return Err(unread),
                    read => read?,
                }
            } else if content[sign..].contains(['[', '(']) && has_digit(&content[sign..]) {
                return Err(unread);
            } else {
                let text = content[sign + 1..].trim_matches([' ', ';', '"', '\'']);
                let spot = &Spot(line, None);
                visit(Fragment::Value(Value { name, placing: Placing::Setting, text, spot }))?;
            }
        } else if has_digit(content) {
            return Err(unread);
        }
        line += rest[at..end].matches('\n').count() as u64;
        rest = &rest[end..];
    }
    Ok(())
}

/// How far it is to the bracket that closes the one at the start.
fn length_of_literal(text: &str) -> Option<usize> {
    let (mut depth, mut start) = (0, 0);
    for line in text.split_inclusive('\n') {
        let (indent, mut is_quoted) = (line.len() - line.trim_start().len(), false);
        for (at, mark) in without_comment(line).match_indices(['"', '[', '{', ']', '}']) {
            is_quoted ^= mark == "\"";
            depth += i64::from(!is_quoted)
                * (i64::from("[{".contains(mark)) - i64::from("]}".contains(mark)));
            if depth == 0 {
                return Some(start + indent + at + 1);
            }
        }
        start += line.len();
    }
    None
}
