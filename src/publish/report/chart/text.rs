//! Text in an SVG, which cannot measure or wrap it.

use itertools::Itertools;

use crate::publish::report::{escape_markup, printable};

/// At least the width of `text` in the widest common sans-serif, as a multiple of the font's size.
pub(super) fn ems(text: &str) -> f64 {
    let em = |c: char| match c {
        ' ' | '.' | ',' | ':' | '-' | '/' | '(' | ')' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'a'..='z' | '0'..='9' => 0.64,
        '!'..='~' => 0.84,
        '\u{1f000}'.. | '\u{2600}'..='\u{27bf}' => 1.4,
        _ => 1.1,
    };
    text.chars().map(em).sum()
}

/// Lines of at most `width` ems, broken after a space or a separator where there is one.
pub(super) fn wrap(text: &str, width: f64) -> Vec<String> {
    let (text, mut lines, mut line) = (printable(text), Vec::new(), String::new());
    for word in text.split_inclusive([' ', '/', ',', '-', '_', ':', '#']) {
        let pieces = match ems(word) > width {
            true => word.split_inclusive(|_| true).collect(),
            false => vec![word],
        };
        for piece in pieces {
            if ems(&line) + ems(piece.trim_end()) > width {
                lines.push(std::mem::take(&mut line));
            }
            line += piece;
        }
    }
    lines.push(line);
    lines
}

/// `lines` one under another, the first with its baseline at `y`.
pub(super) fn block(lines: &[String], x: f64, y: f64, line_height: f64) -> String {
    let text = |(line, row): (&String, u32)| {
        let y = y + line_height * f64::from(row);
        format!(r#"<text x="{x}" y="{y:.0}">{}</text>"#, escape_markup(line))
    };
    lines.iter().zip(0..).map(text).join("")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_loses_nothing_and_keeps_within_the_width() {
        for text in ["short", &"W".repeat(90), &"a/long_path, ".repeat(9), &"戦略".repeat(30)] {
            let lines = wrap(text, 20.0);
            assert_eq!(lines.concat(), text);
            assert!(lines.iter().all(|line| !line.is_empty() && ems(line.trim_end()) <= 20.0));
        }
    }
}
