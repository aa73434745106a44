//! A move as a sentence: dealvet's own, fc-solve's, which counts from 0, or solitaire-player's.

use itertools::Itertools;

use crate::board::read_card;
use dealvet_rules::game::{MAX_CELLS, MAX_COLUMNS};
use dealvet_rules::{Layout, Move, Place};

/// What may follow `Turn`, `Deal` or `Draw` in a turn of the stock.
const OF_A_TURN: &str = "the a next card cards row of from stock talon waste over";

/// A legal move, as `read` takes it back.
pub fn write(layout: &Layout, Move { from, to, count, .. }: Move) -> String {
    let run = layout.column(from).map(|cards| cards.iter().tail(count.into()).join(" "));
    let cards = run.unwrap_or_else(|| layout.top(from).iter().join(""));
    match (from, to, layout.top(to)) {
        (Place::Stock, ..) if layout.named_piles().waste().is_none() => {
            "Deal the next row from the stock.".to_owned()
        }
        (Place::Stock, ..) if layout.stock().is_empty() => "Turn the waste over.".to_owned(),
        (Place::Stock, ..) => "Turn the next cards of the stock.".to_owned(),
        (_, Place::Card(other), _) => format!("Remove {cards} and {other}."),
        (Place::Card(_), ..) => format!("Play {cards}."),
        (_, Place::Home, _) => format!("Move {cards} from {from} to its foundation."),
        (.., Some(base)) => format!("Move {cards} from {from} onto {base} in {to}."),
        (_, Place::Column(_), None) => format!("Move {cards} from {from} to the empty {to}."),
        (.., None) => format!("Move {cards} from {from} to {to}."),
    }
}

/// In small letters, with no numbering.
fn words(line: &str) -> Vec<String> {
    let line = line.trim_start_matches(|c: char| !c.is_alphabetic());
    let words = line.split(|c: char| !c.is_alphanumeric() && !"♣♦♥♠".contains(c));
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// Whether the line starts as a sentence does, and so must be one.
pub(super) fn is_attempted(line: &str) -> bool {
    let is_verb = |word: &String| matches!(&**word, "move" | "remove" | "play");
    words(line).first().is_some_and(is_verb) || line.to_lowercase().contains("turn the ")
}

/// Reads `Move 3 cards from stack 0 to stack 5`, `Move 6S from column 1 onto 7H in column 2`,
/// `Remove [6d, 7h]` or `Deal talon`.
pub(super) fn read(line: &str) -> Option<Move> {
    let words = words(line);
    let words = words.iter().map(String::as_str).collect_vec();
    let is_of_a_turn = |word: &&str| OF_A_TURN.split(' ').contains(word);
    match *words.split_first()?.0 {
        "move" => between_places(&words[1..]),
        "remove" | "play" => {
            match words.iter().filter_map(|word| read_card(word)).collect_vec()[..] {
                [card] => Some(Move::take(card)),
                [card, other] => Some(Move::pair(card, other)),
                _ => None,
            }
        }
        "turn" | "deal" | "draw" if words.len() > 1 => {
            words[1..].iter().all(is_of_a_turn).then_some(Move::TURN)
        }
        _ => None,
    }
}

fn between_places(words: &[&str]) -> Option<Move> {
    let (what, rest) = words.split_at(words.iter().position(|&word| word == "from")?);
    let (from, to) = rest.split_at(rest.iter().position(|word| word.ends_with("to"))?);
    let count = match what {
        ["a", "card"] => 1,
        [count, "card" | "cards"] => count.parse().ok()?,
        cards => cards.iter().map(|card| read_card(card).map(|_| 1_usize)).sum::<Option<_>>()?,
    };
    let from = match (place(from)?, what.first().and_then(|card| read_card(card))) {
        (Place::Home, Some(card)) => Place::Foundation(card.suit()),
        (from, _) => from,
    };
    (1..=13).contains(&count).then_some(Move::new(from, place(to)?).with_count(count as u8))
}

/// The place that a phrase ends by naming.
fn place(phrase: &[&str]) -> Option<Place> {
    let below = |word: &str, end: usize| word.parse::<u8>().ok().filter(|&n| usize::from(n) < end);
    match *phrase {
        [.., "stack", index] => below(index, MAX_COLUMNS).map(Place::Column),
        [.., "freecell", index] => below(index, MAX_CELLS).map(Place::Cell),
        [.., "column", number] => below(number, MAX_COLUMNS + 1)?.checked_sub(1).map(Place::Column),
        [.., "cell", letter] => {
            Place::from_symbol(letter.parse().ok()?).filter(|place| matches!(place, Place::Cell(_)))
        }
        [.., "foundations" | "foundation" | "home"] => Some(Place::Home),
        [.., "waste"] => Some(Place::Waste),
        _ => None,
    }
}
