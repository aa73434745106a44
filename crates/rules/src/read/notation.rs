//! Lists of moves as written. What a move means in each dialect is up to `dialect`.

use crate::Move;
use crate::error::{Result, invalid, refuse};
use crate::words::quoted;

pub const LARGEST_FILE: u64 = 8_000_000;

/// Reads `5a` or `13v2`, and nothing else.
pub fn standard(word: &str) -> Option<Move> {
    Move::from_standard(word)
}

/// fc-solve writes the tenth column as `10`, and the eighth cell as `k`.
pub fn fc_solve(word: &str) -> Option<Move> {
    standard(&word.replace("10", "0").replace('k', "i"))
}

/// Reads a stored proof: moves in standard notation, and nothing but spaces between.
pub fn proof(text: &str) -> Result<Vec<Move>> {
    text.split(' ').filter(|_| !text.is_empty()).map(str::parse).collect()
}

/// Whether this is a JSON line that dealvet wrote, and so is in no other dialect.
pub fn is_stored(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The moves in a pasted solution, in lower case, without the prose, numbers and comments around
/// them.
pub fn words(text: &str) -> Result<Vec<String>> {
    if is_stored(text) {
        let line: serde_json::Value = serde_json::from_str(text)
            .map_err(|error| invalid!("give one JSON line, as `solve --json` prints: {error}"))?;
        let moves =
            line["moves"].as_str().ok_or_else(|| invalid!("this JSON has no \"moves\" text"))?;
        return Ok(proof(moves)?.iter().map(Move::to_string).collect());
    }
    if text.contains("Foundations:") || text.contains("Move a card") {
        refuse!(
            "this shows boards or sentences; give only the moves (from fc-solve, with -m -snx)"
        );
    }
    let is_move = |word: &str| standard(word).or_else(|| fc_solve(word)).is_some();
    let mut moves = Vec::new();
    for (line, number) in text.to_lowercase().lines().zip(1..) {
        let words = line.split(|c: char| c.is_whitespace() || ",;[]\"'".contains(c));
        let is_label =
            |word: &&str| word.ends_with([':', '.', ')']) && !is_move(word.trim_end_matches('.'));
        let is_number = |word: &&str| {
            word.strip_suffix('.').is_some_and(|digits| digits.parse::<u64>().is_ok())
        };
        let words: Vec<&str> = words
            .take_while(|&word| word != "#" && !word.starts_with("//"))
            .filter(|word| !word.is_empty())
            .skip_while(|word| is_label(word) || is_number(word))
            .filter(|word| !is_number(word))
            .collect();
        let is_word = |word: &&str| word.len() > 3 && word.chars().take(4).all(char::is_alphabetic);
        let is_prose = words.iter().any(is_word) && !is_move(words[0]);
        if is_prose || line.trim_start().starts_with("-=") {
            continue;
        }
        for word in words {
            if !is_move(word) {
                refuse!(
                    "line {number}: {} is not a move; \
                     write source then destination, as in 5a, 3h or 13v2",
                    quoted(word)
                );
            }
            moves.push(word.to_owned());
        }
    }
    if moves.is_empty() {
        refuse!("there are no moves in it; write them like 5a 3h 13v2");
    }
    Ok(moves)
}
