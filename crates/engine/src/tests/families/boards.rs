//! Games, boards and moves come back whole from each form that they are written in.

use dealvet_import::board::read_board;
use dealvet_rules::{Dealer, Game, Key, Layout, Move, Piles};
use serde_json::json;

use super::{ask, games, random_play};

fn positions(game: &Game) -> impl Iterator<Item = Layout> {
    (1..=3).flat_map(|seed| random_play(game, seed).take(60).step_by(3))
}

#[test]
fn a_game_comes_back_from_its_file() {
    for (_, game) in games() {
        assert_eq!(Game::from_json(&game.to_json()).unwrap(), game);
        assert_eq!(serde_json::from_value::<Game>(json!(game)).unwrap(), game);
    }
}

#[test]
fn a_deal_has_the_whole_deck() {
    for ((name, game), dealer) in
        games().flat_map(|it| Dealer::ALL.map(|dealer| (it.clone(), dealer)))
    {
        let layout = dealer.deal(&game, 40_000).unwrap();
        let (mut dealt, mut deck) =
            (Vec::from_iter(Piles::from(&layout).cards()), dealer.fresh_deck(&game, 40_000));
        dealt.sort();
        deck.sort();
        assert_eq!(dealt, deck[..], "{name} by {dealer}");
    }
}

/// Reading a board checks its cards, so this also shows that play keeps them.
#[test]
fn a_board_comes_back_from_its_json_its_text_and_its_key() {
    for (name, game) in games() {
        for layout in positions(&game) {
            let piles: Piles = serde_json::from_value(json!(layout)).unwrap();
            assert_eq!(piles.into_layout(&game).as_ref(), Ok(&layout), "{name}");
            for text in [json!(layout).to_string(), layout.to_string()] {
                assert_eq!(read_board(&game, &text).unwrap(), layout, "{name}:\n{text}");
            }
            let key = Key::of(&game, &layout);
            assert_eq!(Key::of(&game, &key.layout(&game)), key, "{name}");
        }
    }
}

#[test]
fn each_listed_move_can_be_spelt_and_played() {
    for (name, game) in games() {
        for layout in positions(&game).step_by(4) {
            let listed = ask(&game, "moves", json!({ "board": layout }));
            let (listed, legal) = (listed["moves"].as_array().unwrap(), layout.legal_moves(&game));
            assert_eq!(listed.len(), legal.len(), "{name}");
            for (described, step) in listed.iter().zip(legal) {
                assert_eq!(step.to_string().parse::<Move>().unwrap(), step, "{name}");
                let mut after = layout.clone();
                after.play(&game, step).unwrap();
                assert!(
                    after.work_left(&game) <= layout.work_left(&game),
                    "{name}: {step}\n{layout}"
                );
                for asked in [described, &json!(step.to_string())] {
                    let reply = ask(&game, "play", json!({ "board": layout, "move": asked }));
                    assert_eq!(reply["board"], json!(after), "{name}: {asked}");
                }
            }
        }
    }
}
