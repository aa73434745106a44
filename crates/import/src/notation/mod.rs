//! Lists of moves as written. What a move means in each dialect is up to `dialect`.

pub mod sentence;
pub(crate) mod words;

use std::sync::LazyLock;

use itertools::Itertools;

use crate::vocabulary::letters;
use dealvet_rules::error::InputError;
use dealvet_rules::words::quoted;
use dealvet_rules::{Error, Move, Place};
use words::{WordReader, Written};

/// In bytes.
pub const LARGEST_FILE: u64 = 8_000_000;

/// Why a text is not a list of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// Nothing in it is a move.
    #[error("there are no moves in it; write them like 5a 3h 13v2")]
    NoMoves,
    /// It has positions in place of moves.
    #[error("this shows boards, and not the moves between them")]
    OnlyBoards,
    /// A word among the moves on this line is not one.
    #[error(
        "line {0}: {word} is not a move; write source then destination, as in 5a, 3h or 13v2, \
         or where cards only leave the table, name them, as in 7H or 7H+6C",
        word = quoted(.1)
    )]
    Word(usize, String),
    /// This line starts as the other sentences do, but is none.
    #[error("line {0}: cannot tell what moves where; write it like the other sentences")]
    Sentence(usize),
    /// It starts as JSON, but is not one object with moves in standard notation.
    #[error("this is not one JSON line with \"moves\": {0}")]
    Stored(String),
}

impl InputError for MovesError {}

/// Reads a stored proof: moves in standard notation, and nothing but spaces between.
pub fn proof(text: &str) -> Result<Vec<Move>, Error> {
    static PLACES: LazyLock<[Option<Place>; 256]> =
        LazyLock::new(|| std::array::from_fn(|byte| Place::from_symbol((byte as u8).into())));
    let (places, mut rest, mut moves) = (&*PLACES, text, Vec::with_capacity(text.len() / 3 + 1));
    while !rest.is_empty() {
        // Most moves are two places, and a list's proofs may have millions.
        if let &[from, to, b' ', ..] = rest.as_bytes()
            && let [Some(from), Some(to)] = [from, to].map(|symbol| places[usize::from(symbol)])
        {
            moves.push(Move::new(from, to));
            rest = &rest[3..];
        } else {
            let (word, later) = rest.split_once(' ').unwrap_or((rest, ""));
            moves.push(word.parse()?);
            rest = later;
        }
    }
    Ok(moves)
}

/// The moves in a pasted solution, without the prose, numbers and comments around them.
pub(super) fn moves(text: &str, reader: WordReader) -> Result<Vec<Written>, MovesError> {
    let text = text.trim_start_matches('\u{feff}');
    if is_stored(text) {
        return stored(text).map_err(|cause| MovesError::Stored(cause.to_string()));
    }
    let text = &text.replace(" + ", "+");
    let (mut moves, lines) = (Vec::new(), (1..).zip(text.lines()));
    if text.lines().any(|line| sentence::read(line).is_some()) {
        for (number, line) in lines {
            match sentence::read(line) {
                Some(step) => moves.push(spelt(step)),
                None if sentence::is_attempted(line) => return Err(MovesError::Sentence(number)),
                // `Draw` and `Recycle` are sentences of one word.
                None if letters(line).len() > 3 => drop(words::cards(&letters(line), &mut moves)),
                None => {}
            }
        }
        return Ok(moves);
    }
    // Some cards look like moves, so among boards only fc-solve's labelled moves are read.
    let has_boards = text.contains("Foundations:")
        || text.contains("Stock:")
        || text.contains(" C-") && text.contains(" S-");
    // A solver may print its thirteen numbered piles above its moves.
    let diagram = text.lines().position(|line| line.trim() == "0:").map_or(0, |first| first + 13);
    let lines = lines.skip(diagram).filter(|(_, line)| !has_boards || line.contains("Move:"));
    for (number, line) in lines {
        read_line(line, reader, &mut moves)
            .map_err(|word| MovesError::Word(number, word.to_owned()))?;
    }
    if has_boards && moves.is_empty() { Err(MovesError::OnlyBoards) } else { Ok(moves) }
}

fn spelt(step: Move) -> Written {
    Written::sized(&step.to_string(), step)
}

/// Whether this is a JSON line that dealvet wrote, and so is in no other dialect.
pub fn is_stored(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

fn stored(text: &str) -> Result<Vec<Written>, Box<dyn std::error::Error>> {
    #[derive(serde::Deserialize)]
    struct Line {
        moves: String,
    }
    let line: Line = serde_json::from_str(text)?;
    Ok(proof(&line.moves)?.into_iter().map(spelt).collect())
}

/// Adds a line's moves, unless it is prose. The error is the first word that is no move.
fn read_line<'a>(
    line: &'a str,
    reader: WordReader,
    moves: &mut Vec<Written>,
) -> Result<(), &'a str> {
    let before = moves.len();
    let mut words = words(line, reader);
    let Some(stray) = words.clone().find(|word| reader(word, moves).is_none()) else {
        return Ok(());
    };
    moves.truncate(before);
    // A line that starts with a move, or has several in a row, is not to be passed over.
    let is_move = |word: &str| is_move(word, reader);
    let is_english = |word: &str| word.chars().take_while(|c| c.is_alphabetic()).count() > 3;
    let has_several = words.clone().map(is_move).tuple_windows().any(|(a, b, c)| a && b && c);
    let is_prose =
        words.clone().any(is_english) && !has_several && !words.next().is_some_and(is_move);
    let is_rule = !line.contains(char::is_alphanumeric);
    if is_prose || is_rule || line.trim_start().starts_with("```") { Ok(()) } else { Err(stray) }
}

/// A line's words, but for its label, its comment and any numbering.
fn words(line: &str, reader: WordReader) -> impl Iterator<Item = &str> + Clone {
    let line = line.split("//").next().unwrap_or_default();
    let line = without_label(line.split("# ").next().unwrap_or_default(), reader);
    split(line)
}

fn split(text: &str) -> impl Iterator<Item = &str> + Clone {
    let words = text.split(is_separator).filter(|word| !is_numbering(word));
    words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty())
}

/// Whether `word` is one move, since prose can be read as several.
fn is_move(word: &str, reader: WordReader) -> bool {
    let mut moves = Vec::new();
    reader(word, &mut moves).is_some() && moves.iter().filter(|it| !it.is_draw).count() <= 1
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|[]\"'".contains(c)
}

fn is_numbering(word: &str) -> bool {
    word.strip_suffix(['.', ')', ':']).or(word.strip_prefix('#')).is_some_and(is_number)
}

fn is_number(text: &str) -> bool {
    text.trim().parse::<u128>().is_ok()
}

fn without_label(line: &str, reader: WordReader) -> &str {
    let Some((label, rest)) = line.split_once(':') else { return line };
    let name = label.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    let has_moves = label.split_whitespace().rev().skip(1).any(|word| is_move(word, reader));
    let starts_with_move =
        split(rest).next().and_then(|word| reader(word, &mut Vec::new())).is_some();
    match &*name {
        _ if has_moves => line,
        "" | "move" | "step" => rest,
        // `Moves: 52` is a count.
        _ if is_number(rest) => "",
        _ if starts_with_move => rest,
        _ => line,
    }
}
