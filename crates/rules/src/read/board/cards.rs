//! Cards in any spelling, and the check that a board holds each one once.

use crate::error::{Result, invalid};
use crate::words::quoted;
use crate::{Card, Suit};

/// Reads `TD`, `10d`, `0D`, `D10`, `T♦`, `♦️10` or `🃊`.
pub(in crate::read) fn read_card(word: &str) -> Result<Card> {
    let unknown =
        || invalid!("unknown card {}; write rank and suit, as in TD, 10d or T♦", quoted(word));
    if let Some(card) = Card::from_standard(word) {
        return Ok(card);
    }
    let letters: Vec<char> = word.chars().filter(|&c| !is_invisible(c)).collect();
    let (suit, rank) = match letters[..] {
        [picture] => return pictured(picture).ok_or_else(unknown),
        [ref rank @ .., last] if suit(last).is_some() => (suit(last), rank),
        [first, ref rank @ ..] => (suit(first), rank),
        [] => return Err(unknown()),
    };
    let rank = match &*String::from_iter(rank).trim_matches('-').to_ascii_uppercase() {
        "A" => Some(1),
        "T" | "0" => Some(10),
        "J" => Some(11),
        "Q" => Some(12),
        "K" => Some(13),
        number => number.parse().ok().filter(|rank| (1..=Card::KING).contains(rank)),
    };
    rank.zip(suit).map(|(rank, suit)| Card::new(rank, suit)).ok_or_else(unknown)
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

/// Whether a word stands for an empty place.
pub(super) fn is_gap(word: &str) -> bool {
    word.len() <= 3 && word.chars().all(|c| "-._*xX".contains(c))
        || ["null", "None", "empty"].contains(&word)
}
