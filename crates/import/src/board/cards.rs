//! Cards, and empty places, in any spelling.

use super::pieces::Word;
use dealvet_rules::words::quoted;
use dealvet_rules::{Card, Suit};

/// A word that should have been a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown card {}; {}", quoted(.0), if .0.contains('?') || is_mask(.0) || is_gap(.0) {
    "dealvet needs to know every card, even one that lies face down"
} else {
    "write rank and suit, as in TD, 10d or T♦"
})]
pub struct UnknownCard(pub(super) String);

/// Which way up a card is said to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Unmarked,
    Up,
    Down,
    /// It has a small suit letter, or brackets, which some programs use for a face-down card and
    /// some people for any.
    PerhapsDown,
}

/// A card as a board shows it.
#[derive(Clone, Copy)]
pub(super) struct Shown {
    pub card: Card,
    pub face: Face,
}

impl Face {
    fn of_spelling(card: &str) -> Self {
        match card.as_bytes() {
            [b'-', ..] => Self::Down,
            [b'c' | b'd' | b'h' | b's', ..] | [.., b'c' | b'd' | b'h' | b's'] => Self::PerhapsDown,
            _ => Self::Unmarked,
        }
    }
}

pub(super) fn read_shown(word: &Word) -> Result<Option<Shown>, UnknownCard> {
    let face = match (word.before.trim_end().chars().last(), word.rest.trim_start().chars().next())
    {
        (Some('<'), Some('>')) => Face::Down,
        (Some('['), Some(']')) | (Some('('), Some(')')) => Face::PerhapsDown,
        _ => Face::of_spelling(word.text),
    };
    Ok(read_place(word.text)?.map(|card| Shown { card, face }))
}

/// Reads a card, or a word that stands for an empty place.
pub(super) fn read_place(word: &str) -> Result<Option<Card>, UnknownCard> {
    match read_card(word) {
        None if !is_gap(word) => Err(UnknownCard(word.to_owned())),
        place => Ok(place),
    }
}

/// Reads `TD`, `10d`, `0D`, `D10`, `T♦`, `♦️10` or `🃊`.
pub(crate) fn read_card(word: &str) -> Option<Card> {
    if let Some(card) = Card::from_standard(word) {
        return Some(card);
    }
    let letters: Vec<char> = word.chars().filter(|&c| !is_invisible(c)).collect();
    let (suit, rank) = match letters[..] {
        [picture] => return pictured(picture),
        [ref rank @ .., last] if suit(last).is_some() => (suit(last)?, rank),
        [first, ref rank @ ..] => (suit(first)?, rank),
        [] => return None,
    };
    suit.card(match &*String::from_iter(rank).trim_matches(['-', ':', '=']).to_ascii_uppercase() {
        "A" => 1,
        "T" | "0" => 10,
        "J" => 11,
        "Q" => 12,
        "K" => 13,
        number => number.parse().ok()?,
    })
}

/// A card from a rank such as `12`, `"Q"` or `"queen"`, and a suit such as `H`, `♥` or `hearts`.
pub(super) fn named_card(rank: &serde_json::Value, suit: &str) -> Option<Card> {
    const RANKS: &str = "ace two three four five six seven eight nine ten jack queen king";
    let rank = rank.as_str().map_or_else(|| rank.to_string(), str::to_ascii_lowercase);
    let spelt = RANKS.split(' ').position(|word| word == rank).map(|at| (at + 1).to_string());
    let name = suit.to_ascii_lowercase();
    let is_word = ["club", "diamond", "heart", "spade"].contains(&name.trim_end_matches('s'));
    let suit = if is_word { &name[..1] } else { suit };
    read_card(&format!("{}{suit}", spelt.unwrap_or(rank))).filter(|_| !suit.is_empty())
}

fn suit(symbol: char) -> Option<Suit> {
    let spellings = ["Cc♣♧", "Dd♦♢", "Hh♥♡❤", "Ss♠♤"];
    spellings.iter().position(|spellings| spellings.contains(symbol)).map(|index| Suit::ALL[index])
}

/// Unicode's playing cards run from spades to clubs, with a knight between jack and queen.
fn pictured(picture: char) -> Option<Card> {
    let code = u32::from(picture).checked_sub(0x1F0A0).filter(|&code| code < 64)? as u8;
    let rank = match code % 16 {
        rank @ 1..=11 => rank,
        rank @ 13..=14 => rank - 1,
        _ => return None,
    };
    Some(Card::new(rank, Suit::ALL[usize::from(3 - code / 16)]))
}

pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}')
}

pub(super) fn is_gap(word: &str) -> bool {
    word.chars().count() <= 3 && word.chars().all(|c| "-–—._·*xX".contains(c))
        || ["null", "nil", "none", "empty"].iter().any(|gap| gap.eq_ignore_ascii_case(word))
}

/// Whether `word` is what people write for the back of a card.
pub(super) fn is_mask(word: &str) -> bool {
    is_gap(word) && word.contains(['x', 'X', '*']) || ["##", "[]", "..", "..."].contains(&word)
}
