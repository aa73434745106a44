//! A table of text, for a terminal or for Markdown.

use comfy_table::{CellAlignment, presets};

use super::{escape_markup, printable};

pub(crate) struct Table {
    pub header: Vec<String>,
    /// The first cell of each is a name, and the rest are figures.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn plain(&self) -> String {
        let mut table = comfy_table::Table::new();
        let rows = self.rows.iter().map(|row| row.iter().map(|cell| printable(cell)));
        table
            .load_preset(presets::NOTHING)
            .set_header(self.header.iter().map(|cell| printable(cell)))
            .add_rows(rows.map(Vec::from_iter));
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if index > 0 {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }

    pub fn markdown(&self) -> String {
        let line = |cells: &Vec<String>| {
            format!(
                "| {} |",
                cells.iter().map(|cell| markdown_text(cell)).collect::<Vec<_>>().join(" | ")
            )
        };
        let rule = format!("|---|{}", "--:|".repeat(self.header.len() - 1));
        [line(&self.header), rule]
            .into_iter()
            .chain(self.rows.iter().map(line))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// Text that stays text in GitHub's Markdown: it starts no block, link or formula, and calls nobody.
pub(crate) fn markdown_text(text: &str) -> String {
    let text = escape_markup(text);
    let text = text.trim_start();
    let number = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let ends_marker = after.is_empty() || after.starts_with(' ');
        let is_markup = match c {
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '$' | '#' => true,
            '-' | '+' | '=' => at == 0 && !after.is_empty(),
            '.' | ')' if at == number && number > 0 => ends_marker,
            '.' => before
                .get(at.saturating_sub(3)..)
                .is_some_and(|end| end.eq_ignore_ascii_case("www")),
            ':' => after.starts_with("//"),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(c);
        // GitHub finds mentions after it has undone the escapes, so only a character can part one.
        if c == '@' && !ends_marker {
            escaped += "&#8203;";
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    #[test]
    fn markdown_shows_any_text_as_it_is() {
        let texts = "# a\n- a\n+ a\n1. a\n12) a\n---\n> a\n~~a~~\n~~~\n$a$\n*a* _b_ `c`\n![a](b)\n\
                     <b>&amp;\na|b\\\nhttp://a.example www.a.example\n1.5 s\nBaker's \"Game\"";
        for text in texts.lines() {
            let markdown = markdown_text(text);
            let shown =
                Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION);
            let shown = shown.map(|event| match event {
                Event::Text(text) => text.into_string(),
                Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => String::new(),
                markup => panic!("{text} became {markup:?}"),
            });
            assert_eq!(shown.collect::<String>(), text);
        }
        assert_eq!(markdown_text("    a\n@b www.c"), "a @&#8203;b www\\.c");
    }
}
