//! Two forms that solvers of games with a stock share: a deck as digits, and numbered piles.

use itertools::Itertools;

use super::BoardError;
use dealvet_rules::{Card, Game, Suit};

/// A run of digits this long is no deal's number.
const FEWEST_DIGITS: usize = 45;

/// The deck, if the text has one with three digits for each card: `014` is the ace of spades.
pub(super) fn digit_deck(text: &str) -> Option<Result<Vec<Card>, BoardError>> {
    let runs = text.split(|c: char| !c.is_ascii_digit());
    let digits: String = runs.filter(|run| run.len() >= FEWEST_DIGITS).collect();
    let card = |three: &[u8]| {
        let [tens, ones, suit] = <[u8; 3]>::try_from(three).ok()?.map(|digit| digit - b'0');
        Suit::ALL.get(usize::from(suit.checked_sub(1)?))?.card(tens * 10 + ones)
    };
    let deck = digits.as_bytes().chunks(3).map(card).collect::<Option<Vec<_>>>();
    let deck = deck.filter(|deck| deck.len() == 52).ok_or(BoardError::Digits(digits.len()));
    (!digits.is_empty()).then_some(deck)
}

/// The text with a label for each pile, if its piles are numbered: the waste as 0, and then the
/// columns, the stock and the foundations. Each has its top card first.
pub(super) fn relabelled(game: &Game, text: &str) -> Option<String> {
    fn numbered(line: &str) -> Option<(u8, &str)> {
        line.split_once(':').and_then(|(number, cards)| Some((number.trim().parse().ok()?, cards)))
    }
    let stock = game.table().columns + 1;
    let numbers = text.lines().filter_map(numbered).map(|(number, _)| number).collect_vec();
    if !game.table().has_waste || stock == 1 || !numbers.starts_with(&Vec::from_iter(0..=stock)) {
        return None;
    }
    let relabel = |line: &str| {
        let Some((number, cards)) = numbered(line) else { return line.to_owned() };
        let cards = cards.replace('-', " -");
        let upward = cards.split_whitespace().rev().join(" ");
        match number {
            0 => format!("Waste: {upward}"),
            _ if number < stock => format!(": {upward}"),
            _ if number == stock => format!("Stock: {cards}"),
            _ => format!("Foundations: {upward}"),
        }
    };
    // With no dash, the diagram says that no card is face down.
    let has_dash = text.lines().filter_map(numbered).any(|(_, cards)| cards.contains('-'));
    let none_hidden = format!("\nHidden:{}", " 0".repeat(game.table().columns.into()));
    Some(text.lines().map(relabel).join("\n") + if has_dash { "" } else { &none_hidden })
}
