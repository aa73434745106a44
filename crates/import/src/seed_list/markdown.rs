//! Finds the tables, lists and code in a Markdown file.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::error::{Flaw, Result};
use super::form;
use super::groups::{Fragment, Visit};
use super::text::{has_digit, starts_with_digit};
use crate::table::TableError;

/// The parser holds a whole document's tree, at some thirty times the size of a table.
const MOST_MEGABYTES: usize = 4;

pub(super) fn is_markdown(text: &str) -> bool {
    let is_table_rule = |line: &str| {
        line.contains('|') && line.contains('-') && line.chars().all(|c| "|-: ".contains(c))
    };
    (text.contains('|') || text.contains('`'))
        && text.lines().any(|line| line.starts_with("```") || is_table_rule(line))
}

pub(super) fn pieces(text: &str, takes_text: bool, visit: Visit) -> Result<()> {
    if text.len() > MOST_MEGABYTES * 1_000_000 {
        return Err(Flaw::LongMarkdown(MOST_MEGABYTES).into());
    }
    let mut events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
    let (mut line, mut counted_to) = (1, 0);
    while let Some((event, range)) = events.next() {
        let Event::Start(block) = event else { continue };
        line += text[counted_to..range.start].matches('\n').count() as u64;
        counted_to = range.start;
        let (source, mut depth) = (&text[range], 1);
        let inside = events.by_ref().map(|(event, _)| event).take_while(|event| {
            depth += i32::from(matches!(event, Event::Start(_)));
            depth -= i32::from(matches!(event, Event::End(_)));
            depth > 0
        });
        let plain = flattened(inside);
        let starts_with_seed = |text: &str| starts_with_digit(text.trim_start_matches('#'));
        match block {
            _ if !has_digit(source) && !takes_text => visit(Fragment::Aside(line, &plain))?,
            Tag::Table(_) => {
                check_widths(source, line)?;
                form::pieces(&plain, line, takes_text, visit)?;
            }
            Tag::CodeBlock(kind) => {
                form::pieces(&plain, line + u64::from(kind.is_fenced()), takes_text, visit)?;
            }
            Tag::List(_) => form::pieces(source, line, takes_text, visit)?,
            Tag::Paragraph if starts_with_seed(&plain) => {
                form::pieces(&plain, line, takes_text, visit)?
            }
            _ => visit(Fragment::Aside(line, source))?,
        }
    }
    Ok(())
}

/// A block's text with no markup, line for line. A table's cells are parted by tabs.
fn flattened<'a>(events: impl Iterator<Item = Event<'a>>) -> String {
    let mut plain = String::new();
    for event in events {
        match event {
            Event::Text(text) | Event::Code(text) => plain.push_str(&text),
            Event::InlineHtml(html) => plain.push_str(if has_digit(&html) { &html } else { " " }),
            Event::SoftBreak | Event::HardBreak => plain.push('\n'),
            Event::End(TagEnd::TableCell) => plain.push('\t'),
            Event::End(row @ (TagEnd::TableHead | TagEnd::TableRow)) => {
                plain.pop();
                plain.push_str(if row == TagEnd::TableHead { "\n\n" } else { "\n" });
            }
            _ => {}
        }
    }
    plain
}

/// Markdown drops the cells of a row that go past the header's.
fn check_widths(table: &str, first_line: u64) -> Result<()> {
    let cells = |row: &str| {
        let row = row.replace("\\|", "");
        let inner = row.trim().strip_prefix('|').unwrap_or(row.trim()).trim_end_matches('|');
        inner.split('|').map(has_digit).collect::<Vec<_>>()
    };
    let width = table.lines().nth(1).map_or(0, |rule| cells(rule).len());
    let loses_number = |(_, row): &(u64, &str)| cells(row).into_iter().skip(width).any(|is| is);
    match (first_line..).zip(table.lines()).find(loses_number) {
        Some((line, _)) => Err(TableError::LongRow(line, '|').into()),
        None => Ok(()),
    }
}
