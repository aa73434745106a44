//! Cuts a pasted board into pieces that each hold one pile or one row, and those into words.

use itertools::Itertools;

use super::cards::{is_invisible, read_card};
use crate::vocabulary::Term;

const TAB_WIDTH: usize = 8;
/// These part fields, so that two together leave a gap.
pub(super) const FIELD_MARKS: [char; 4] = ['\t', ',', '|', ';'];
/// Quotes, brackets and a cursor.
const DECORATION: &str = "'\"‘’“”`[](){}<>";

/// Some text, and the number of the line that it starts on.
type Piece = (usize, String);

pub(super) struct Word<'a> {
    /// Counted in characters.
    pub start: usize,
    pub text: &'a str,
    /// What parts it from the last word.
    pub before: &'a str,
    /// All that follows it.
    pub rest: &'a str,
}

pub(super) fn words(text: &str) -> Vec<Word<'_>> {
    let is_blank =
        |c: char| c.is_whitespace() || FIELD_MARKS.contains(&c) || DECORATION.contains(c);
    let (mut words, mut start, mut rest) = (Vec::new(), 0, text);
    while let Some(first) = rest.find(|c| !is_blank(c)) {
        start += rest[..first].chars().count();
        let (before, text);
        before = &rest[..first];
        (text, rest) =
            rest[first..].split_at(rest[first..].find(is_blank).unwrap_or(rest.len() - first));
        words.push(Word { start, text, before, rest });
        start += text.chars().count();
    }
    words
}

pub(super) fn is_several_cards(text: &str) -> bool {
    words(text).iter().filter_map(|word| read_card(word.text)).nth(1).is_some()
}

pub(super) fn pieces(text: &str) -> Vec<Piece> {
    let text = text.replace(is_invisible, "");
    let is_tabbed_to_line_up =
        text.lines().any(|line| line.contains('\t') && line.split('\t').any(is_several_cards));
    let untabbed = |line: &str| if is_tabbed_to_line_up { expand_tabs(line) } else { line.into() };
    let mut lines = (1..).zip(text.lines().map(untabbed)).collect_vec();
    label_fc_solve_display(&mut lines);
    // Brackets may hold piles, or each card may have its own.
    let is_array = |inside: &str| {
        inside.split_once(']').map_or(inside.trim().is_empty(), |(pile, _)| is_several_cards(pile))
    };
    if text.split('[').skip(1).any(is_array) {
        lines = one_array_each(lines);
    }
    let cut = |(number, line): Piece| {
        let line = line.replace("[]", "--").replace("[ ]", " - ").replace("[  ]", " -- ");
        piles_on(&line).into_iter().map(|pile| (number, pile.to_owned())).collect_vec()
    };
    lines.into_iter().flat_map(cut).collect()
}

fn expand_tabs(line: &str) -> String {
    let padded =
        |field: &str| field.to_owned() + &" ".repeat(TAB_WIDTH - field.chars().count() % TAB_WIDTH);
    line.split('\t').map(padded).collect()
}

/// fc-solve shows cells four to a line, each over `---`, with the foundations beside the first.
fn label_fc_solve_display(lines: &mut Vec<Piece>) {
    let find_home = |line: &str| {
        let (cells, home) = line.split_at(line.find("H-")?);
        let suits = home.split_whitespace().map(|word| word.get(..2));
        let is_top = suits.eq(["H-", "C-", "D-", "S-"].map(Some))
            && cells.split_whitespace().all(|word| read_card(word).is_some());
        is_top.then(|| (cells.to_owned(), home.to_owned()))
    };
    let mut tops = lines.iter().enumerate();
    let Some((top, (cells, home))) = tops.find_map(|(at, line)| Some((at, find_home(&line.1)?)))
    else {
        return;
    };
    let underline = |at: usize| {
        lines.get(at).and_then(|line| {
            line.1.find("--- ---").or_else(|| (line.1.trim() == "---").then_some(0))
        })
    };
    let indent = underline(top + 1).unwrap_or(0);
    let unindented = |line: &str| line.strip_prefix(&" ".repeat(indent)).unwrap_or(line).to_owned();
    let mut cells = format!("Freecells: {:16}", unindented(cells.trim_end()));
    if underline(top + 1).and(underline(top + 3)).is_some() {
        cells += &unindented(&std::mem::take(&mut lines[top + 2].1));
    }
    let number = lines[top].0;
    lines.splice(top..=top, [(number, cells), (number, format!("Foundations: {home}"))]);
}

/// Joins the lines that an array runs over, and parts arrays that share a line.
fn one_array_each(lines: Vec<Piece>) -> Vec<Piece> {
    let (mut arrays, mut is_open) = (Vec::<Piece>::new(), false);
    for (number, line) in lines {
        if line.trim().is_empty() && !is_open {
            arrays.push((number, String::new()));
        }
        for part in line.split_inclusive(']') {
            let is_labelled = |start: usize| {
                let term = Term::of(&part[..start]);
                part.contains(':')
                    || term.is_pile() && term != Term::Columns
                    || term == Term::FaceDown
            };
            match (part.rfind('['), arrays.last_mut()) {
                (None, Some((_, array))) if is_open => array.extend([" ", part.trim()]),
                (Some(start), _) if !is_labelled(start) => {
                    arrays.push((number, part[start..].into()))
                }
                _ if words(part).is_empty() => {}
                _ => arrays.push((number, part.into())),
            }
            is_open = (is_open || part.contains('[')) && !part.ends_with(']');
        }
    }
    // Commas part an array, even one of one card, so its spacing means nothing.
    arrays
        .iter_mut()
        .filter(|(_, array)| array.ends_with(']'))
        .for_each(|(_, array)| array.push(','));
    arrays
}

/// A line may hold the whole tableau, or several labelled piles, with marks between.
fn piles_on(line: &str) -> Vec<&str> {
    let fields = line.split(FIELD_MARKS).collect_vec();
    let holds_piles = fields.len() > 3 && fields.iter().any(|field| is_several_cards(field))
        || fields.len() > 1 && fields.iter().all(|field| field.contains(": "));
    if holds_piles { fields } else { vec![line] }
}
