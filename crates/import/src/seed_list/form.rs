//! Tells which form a list is in, and hands it to that form's reader.

use itertools::Itertools;

use super::error::Result;
use super::groups::Visit;
use super::text::{has_digit, is_numeric, without_comment};
use super::{json, sheet, source, tree, typed};

/// Keys that show a file of `key: value` lines to be settings, not seeds with labels.
const SETTINGS: [&str; 6] = ["cells:", "dealer:", "game:", "name:", "title:", "version:"];

/// Reads a whole file, or one block of Markdown.
pub(super) fn pieces(text: &str, first_line: u64, takes_text: bool, visit: Visit) -> Result<()> {
    if is_json_lines(text) {
        json::line_pieces(text, first_line, visit)
    } else if let Some((start, end)) = literal(text) {
        let line = first_line + text[..start].matches('\n').count() as u64;
        literal_pieces(&text[start..end], typed::NAME, line, visit)
    } else if source::is_source(text) {
        source::pieces(text, first_line, visit)
    } else if is_yaml(text) {
        tree::yaml_pieces(text, first_line, visit)
    } else if let Some(start) = sheet::start(text) {
        sheet::pieces(text, &start, first_line, visit)
    } else {
        typed::pieces(text, first_line, takes_text, visit)
    }
}

/// An array or an object. A flat array may have any language's comments.
pub(super) fn literal_pieces(value: &str, name: &str, line: u64, visit: Visit) -> Result<()> {
    let is_flat = |inside: &&str| {
        !contents(inside)
            .any(|(_, it)| it.contains(['[', '{', ':', '\'', '\\']) || it.contains("/*"))
    };
    let inside = |(open, close)| value.strip_prefix::<char>(open)?.strip_suffix::<char>(close);
    match [('[', ']'), ('{', '}')].into_iter().find_map(inside).filter(is_flat) {
        Some(flat) => typed::bracketed_pieces(flat, name, line, visit),
        None => json::pieces(value, name, line, visit),
    }
}

/// The lines that hold more than a comment, without it, and where each starts.
pub(super) fn contents(text: &str) -> impl DoubleEndedIterator<Item = (usize, &str)> {
    let lines = text.lines().map(without_comment).filter(|line| !line.is_empty());
    lines.map(|line| (line.as_ptr().addr() - text.as_ptr().addr(), line))
}

fn is_json_lines(text: &str) -> bool {
    contents(text).next_tuple().is_some_and(|((_, first), (_, second))| {
        first.starts_with('{') && first.ends_with('}') && second.starts_with('{')
    })
}

/// The start and end of the array or object that is the whole of a file.
fn literal(text: &str) -> Option<(usize, usize)> {
    let (start, first) = contents(text).next()?;
    let (at, last) = contents(text).next_back()?;
    let is_title = first.starts_with('[') && first.ends_with(']') && at > start;
    if is_title
        || !first.starts_with(['[', '{']) && (!first.starts_with("/*") || source::is_source(text))
    {
        return None;
    }
    let end = last.rfind([']', '}']).filter(|&end| !has_digit(&last[end..]));
    Some((start, end.map_or(text.len(), |end| at + end + 1)))
}

/// Flat `label: 617` lines are YAML too, but are left to be read as typed. So is `- #617`, which
/// YAML takes for a comment.
fn is_yaml(text: &str) -> bool {
    let lines = || contents(text).map(|(_, line)| line);
    let is_entry = |line: &str| line.contains(": ") || line.ends_with(':');
    let is_typed = |line: &str| line.starts_with("- #") || line.starts_with("- Game ");
    let opens_block = |((start, above), (at, line)): ((usize, &str), (usize, &str))| {
        let indent = |at: usize| at - text[..at].trim_end_matches(' ').len();
        above.ends_with(':')
            && (line.starts_with("- ") || is_entry(line) && indent(at) > indent(start))
    };
    let is_setting = |line: &str| {
        SETTINGS
            .iter()
            .any(|key| line.starts_with(key) && !(*key == "game:" && is_numeric(&line[5..])))
    };
    let is_nested = |line: &str| {
        line.contains(": [") || line.contains(": {") || line.starts_with("- ") && is_entry(line)
    };
    lines().find(|&line| line != "---").is_some_and(is_entry)
        && !lines().any(is_typed)
        && (lines().any(is_nested)
            || contents(text).tuple_windows().any(opens_block)
            || lines().any(is_setting) && lines().all(|line| is_entry(line) || line == "---"))
}
