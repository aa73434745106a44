//! Boards and moves of every game that has a stock, in dealvet's forms and in other programs'.

use dealvet_rules::game::presets;
use dealvet_rules::{Dealer, Game, Layout, Piles, RuleChanges};
use itertools::Itertools;

use crate::board::{BoardError, read};
use crate::dialect::play_text;
use crate::notation::sentence;

pub(super) fn game(name: &str) -> Game {
    let mut rules = RuleChanges::default();
    let needed: &[_] = match name {
        "klondike" => &[("draw", "3")],
        "golf" => &[("ranks", "wrap")],
        "pyramid" => &[("passes", "3"), ("win", "all")],
        "spider" => &[("suits", "2")],
        _ => &[],
    };
    needed.iter().for_each(|(key, value)| rules.set(key, value).unwrap());
    Game::named_with(name, rules).unwrap()
}

pub(super) fn dealt(name: &str) -> (Game, Layout) {
    (game(name), Dealer::Pcg.deal(&game(name), 1).unwrap())
}

#[test]
fn positions_and_moves_come_back_as_they_are_written() {
    for name in presets::names().filter(|name| game(name).table().has_stock) {
        let (game, start) = dealt(name);
        let (mut layout, mut words, mut sentences) = (start.clone(), Vec::new(), Vec::new());
        for turn in 0..150 {
            for text in [layout.to_string(), serde_json::to_string(&layout).unwrap()] {
                assert_eq!(read(&game, &text, None).as_ref(), Ok(&layout), "{text}");
            }
            let legal = layout.legal_moves(&game);
            let Some(&step) = legal.iter().cycle().nth(turn / 3) else { break };
            words.push(step.to_string());
            sentences.push(format!("{layout}\n{turn}. {}", sentence::write(&layout, step)));
            layout.play(&game, step).unwrap();
        }
        for text in [words.join(" "), words.join(",\n").to_lowercase(), sentences.join("\n")] {
            assert_eq!(play_text(&game, &start, &text, None).unwrap().layout, layout, "{text}");
        }
    }
}

#[test]
fn a_whole_deck_may_lie_in_rows_with_no_labels() {
    for name in ["pyramid", "tripeaks"] {
        let (game, layout) = dealt(name);
        let rows = Piles::from(&layout).rows.into_iter().map(|row| row.iter().flatten().join("  "));
        let rest = [layout.waste(), layout.stock()].map(|cards| cards.iter().join(" "));
        let text = rows.chain(rest).map(|line| format!("{line:^60}")).join("\n").to_lowercase();
        assert_eq!(read(&game, &text, None).as_ref(), Ok(&layout), "{text}");
        let unknown = text.replacen(text.split_whitespace().next().unwrap(), "??", 1);
        assert!(read(&game, &unknown, None).unwrap_err().to_string().contains("every card"));
    }
}

#[test]
fn the_waste_of_golf_may_be_called_its_foundation() {
    let (game, layout) = dealt("golf");
    let text = layout.to_string().replace("Stock", "Talon").replace("Waste", "Foundations");
    assert_eq!(read(&game, &text, None).as_ref(), Ok(&layout), "{text}");
}

#[test]
fn cards_are_not_lost_where_cards_may_be_gone() {
    let (game, layout) = dealt("golf");
    let text = layout.to_string();
    let in_prose = read(&game, &text.replace("Waste:", "The top card is"), None);
    assert!(in_prose.is_err(), "{in_prose:?}");
    let no_stock = text.lines().skip(1).join("\n");
    assert!(read(&game, &no_stock, None).unwrap_err().to_string().contains("has a stock"));
    let json = serde_json::to_string(&layout).unwrap().replace("waste", "top");
    assert_eq!(read(&game, &json, None), Err(BoardError::StrayCards("top".to_owned())));
}

#[test]
fn other_solvers_sentences_are_played() {
    let (game, start) = dealt("golf");
    let mut layout = start.clone();
    let mut text = "Solved!\n".to_owned();
    while let Some(&step) = layout.legal_moves(&game).first() {
        let card = layout.check(&game, step).unwrap();
        let column = layout.columns().position(|cards| cards.last() == Some(&card));
        let said = |column| format!("Move a card from stack {column} to the foundations");
        text += &column.map_or("Deal talon".to_owned(), said);
        text += &format!("\n\nInfo: Card moved is {card}\n\n====\n");
        layout.play(&game, step).unwrap();
    }
    assert_eq!(play_text(&game, &start, &text, None).unwrap().layout, layout, "{text}");

    let game = self::game("pyramid");
    let gone = (2..=7).map(|places| vec!["-"; places].join(" ")).join("\n");
    let start = read(&game, &format!("Stock: KS 7H\n6D\n{gone}"), None).unwrap();
    let text = "Draw\nDraw\nRecycle\nRemove [Ks] ([Deck])\nRemove [6d, 7h] ([0, Deck])";
    assert!(play_text(&game, &start, text, None).unwrap().is_won());
}
