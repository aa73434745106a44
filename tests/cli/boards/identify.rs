use dealvet::{Dealer, Game, Layout};

use crate::sandbox::Sandbox;

fn dealt(game: &str, dealer: Dealer, seed: u128) -> Layout {
    dealer.deal(&Game::named(game).unwrap(), seed).unwrap()
}

#[test]
fn each_built_in_deal_is_named_with_its_dealer() {
    let sandbox = Sandbox::new();
    for (game, dealer, seed, flags) in [
        ("freecell", Dealer::Pcg, 0, ""),
        ("bakers", Dealer::Microsoft, 617, "--build same-suit"),
        ("eight-off", Dealer::Pysolfc, 40_000, ""),
        ("forecell", Dealer::Pcg, 7, "--cells 4"),
        ("seahaven", Dealer::Microsoft, 40_000, ""),
        ("kpat-seahaven", Dealer::Microsoft, 16, ""),
        ("kpat-eight-off", Dealer::Microsoft, 16, ""),
        ("beleaguered-castle", Dealer::Pysolfc, 50_000, ""),
    ] {
        let board = dealt(game, dealer, seed).to_string();
        sandbox
            .pipe(&board, &format!("identify {seed} --board - {flags}"))
            .exits(0)
            .says(&format!("Pass --dealer {dealer} --game {game}."))
            .says("--autoplay none");
    }
}

#[test]
fn any_pasted_form_is_identified() {
    let sandbox = Sandbox::new();
    for form in ["rows.txt", "rows-js-arrays.txt", "columns-colons.txt", "solvitaire.json"] {
        sandbox.copy(&format!("tests/data/boards/{form}"), "board");
        sandbox
            .ok("identify 1 --board board")
            .says("Pass --dealer microsoft --game freecell.")
            .says("Also dealt this way: bakers, relaxed-freecell, streets-and-alleys.")
            .says("The pysolfc dealer gives it too");
    }
    sandbox.copy("tests/data/boards/flat-52.txt", "board");
    sandbox.refuses("identify 1 --board board", "a flat deck");
    sandbox.copy("tests/data/boards/mid-1-fcsolve.txt", "board");
    sandbox.run("identify 1 --board board").exits(2).says("before any move");
}

#[test]
fn an_order_of_its_own_is_written_as_a_game_that_deals_every_seed_alike() {
    let sandbox = Sandbox::new();
    sandbox.copy("tests/data/two-step.cardz", "game.cardz");
    let deal = |seed: u32, game: &str| sandbox.ok(&format!("deal {seed} --game {game}")).stdout;
    sandbox
        .pipe(&deal(5, "game.cardz"), "identify 5 --board - --out game.json --cells 5 --empty king")
        .exits(0)
        .says("No built-in game");
    assert_eq!(deal(6, "game.json"), deal(6, "game.cardz"));
    let game = sandbox.json("game.json");
    assert_eq!((&game["cells"], &game["empty_column"]), (&5.into(), &"kings-only".into()));
}

#[test]
fn a_deal_that_autoplay_has_touched_does_not_start_with_cards_at_home() {
    let board = dealt("freecell", Dealer::Microsoft, 4).to_string().replace(" AD", "");
    let ran =
        Sandbox::new().pipe(&format!("Foundations: AD\n{board}"), "identify 4 --board - --out -");
    assert_eq!(Game::from_json(&ran.exits(0).stdout).unwrap().without_dealer(), Game::freecell());
}

#[test]
fn another_shuffle_is_pointed_to_boards_and_writes_nothing() {
    let sandbox = Sandbox::new();
    let board = dealt("freecell", Dealer::Pcg, 2).to_string();
    sandbox.pipe(&board, "identify 3 --board - --out game.json").exits(1).says("--boards");
    sandbox.pipe(&board, "identify ms2 --board -").exits(1);
    sandbox.pipe(&board.replace("AS", ""), "identify 2 --board -").exits(2).says("missing AS");
    assert!(sandbox.files().is_empty());
}

#[test]
fn what_is_assumed_of_the_waste_comes_with_a_check() {
    let deal = Dealer::Pcg.deal(&Game::klondike(3).unwrap(), 5).unwrap();
    let (sandbox, stock) = (Sandbox::new(), deal.stock());
    sandbox
        .pipe(&deal.to_string(), "identify 5 --board - --draw 3")
        .exits(0)
        .says("Pass --dealer pcg --game klondike --draw 3.")
        .says(&format!("After the first turn, the waste must show {}.", stock[2]))
        .says(&format!("If it shows {}, list the stock from its other end", stock[21]))
        .says(&format!("If it shows {} or {}, your game moves the 3 cards", stock[0], stock[23]))
        .says(&format!("second pass, the waste must show {} again", stock[2]));
    sandbox.pipe(&deal.to_string(), "identify 5 --board -").exits(2).says("--draw");
}
