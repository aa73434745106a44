//! What a game asks the engine while it is played.

use std::collections::HashSet;

use dealvet_rules::{Card, Dealer, Game, Key, Layout, Piles};
use dealvet_solver::{Grader, Settings, Tier};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{ask, games, random_play};

fn next_deal(game: &Game, keys: Value) -> Layout {
    Dealer::Pcg.deal(game, ask(game, "next", keys)["seed"].as_u64().unwrap().into()).unwrap()
}

fn play(game: &Game, layout: &mut Layout, described: &Value) {
    let step = dealvet_import::move_object::read(described, game, layout).unwrap();
    layout.play(game, step).unwrap();
}

/// Whether a column has an ace or a two that could go home, which nothing could need.
fn has_safe_card(game: &Game, layout: &Layout) -> bool {
    let is_safe =
        |card: &Card| card.rank() <= 2 && layout.foundation(card.suit()) + 1 == card.rank();
    game.table().has_foundations && layout.columns().filter_map(<[Card]>::last).any(is_safe)
}

#[test]
fn hints_win_without_circling_and_each_carries_a_winning_line() {
    for (name, game) in games() {
        let (mut layout, mut seen) = (next_deal(&game, json!({ "seed": 1 })), HashSet::new());
        layout.autoplay(&game);
        while !layout.is_won() {
            assert!(seen.insert(Key::of(&game, &layout)), "{name} circles at\n{layout}");
            let hint = ask(&game, "hint", json!({ "board": layout }));
            let line = [&[hint["move"].clone()], &hint["line"].as_array().unwrap()[..]].concat();
            let is_turn =
                |step: &&Value| step["to"] == "s" || step["from"] == "s" && step["to"] != "h";
            let turns = line.iter().take_while(is_turn).count();
            assert_eq!(hint["turns"].as_u64().unwrap_or(0), turns as u64, "{name}: {hint}");
            assert!(turns == 0 || hint["then"] == json!(line.get(turns)), "{name}: {hint}");
            assert!(
                !has_safe_card(&game, &layout) || line[0]["to"] == "h",
                "{name}: {hint}\n{layout}"
            );
            assert_eq!(ask(&game, "stuck", json!({ "board": layout }))["stuck"], false, "{name}");
            let mut followed = layout.clone();
            line.iter().for_each(|step| play(&game, &mut followed, step));
            assert!(followed.is_won(), "{name}: {hint}");
            play(&game, &mut layout, &line[0]);
        }
        assert_eq!(ask(&game, "stuck", json!({ "board": layout }))["stuck"], false);
    }
}

/// Shuffles what lies face down or under another row, and in the first pass the stock but its top.
fn with_unseen_shuffled(game: &Game, layout: &Layout, random: &mut Rng) -> Layout {
    let (mut piles, hidden) = (Piles::from(layout), layout.named_piles().hidden());
    let top = piles
        .rows
        .first_mut()
        .filter(|_| layout.named_piles().rows()[1].iter().all(Option::is_some));
    let mut places: Vec<&mut Card> = top.into_iter().flatten().flatten().collect();
    places.extend(
        piles.columns.iter_mut().zip(hidden).flat_map(|(cards, &down)| &mut cards[..down.into()]),
    );
    if piles.pass.unwrap_or(1) == 1 {
        places.extend(piles.stock.iter_mut().flatten().skip(1));
    }
    let mut cards: Vec<Card> = places.iter().map(|card| **card).collect();
    random.shuffle(&mut cards);
    places.into_iter().zip(cards).for_each(|(place, card)| *place = card);
    piles.into_layout(game).unwrap()
}

#[test]
fn fair_hints_come_to_an_end_and_never_depend_on_an_unseen_card() {
    for (name, game) in games().filter(|(_, game)| game.table().has_stock) {
        let (mut layout, mut random) = (next_deal(&game, json!({ "seed": 1 })), Rng::with_seed(1));
        let fair = |layout: &Layout| ask(&game, "hint", json!({ "board": layout, "peek": false }));
        layout.autoplay(&game);
        for count in 0.. {
            let reply = fair(&layout);
            assert!(count < 1000 && reply.as_object().unwrap().len() == 1, "{name}: {reply}");
            if count % 8 == 0 {
                let other = fair(&with_unseen_shuffled(&game, &layout, &mut random));
                assert_eq!(other, reply, "{name}:\n{layout}");
            }
            if reply["move"].is_null() {
                assert!(count > 0, "{name}");
                break;
            }
            play(&game, &mut layout, &reply["move"]);
        }
    }
}

#[test]
fn a_player_is_stuck_only_in_a_lost_game_and_always_with_no_move() {
    let mut stuck = 0;
    for (name, game) in games() {
        for layout in (1..=4).filter_map(|seed| random_play(&game, seed).take(400).last()) {
            let is_stuck = ask(&game, "stuck", json!({ "board": layout }))["stuck"] == true;
            assert!(is_stuck || layout.is_won() || !layout.legal_moves(&game).is_empty(), "{name}");
            if is_stuck {
                stuck += 1;
                assert_ne!(ask(&game, "solve", json!({ "board": layout }))["verdict"], "winnable");
            }
        }
    }
    assert!(stuck > 10, "{stuck}");
}

#[test]
fn next_finds_a_deal_of_each_tier() {
    for (name, game) in games() {
        let mut grader = Grader::new(&Settings::new(game.clone())).unwrap();
        for tier in Tier::ALL {
            let layout = next_deal(&game, json!({ "seed": 1, "tier": tier }));
            assert_eq!(grader.grade(&layout).unwrap().unwrap().tier, Some(tier), "{name}");
        }
    }
}
