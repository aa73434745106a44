use serde_json::{Value, json};

use super::STOCK;
use crate::IllegalMove::{self, *};
use crate::{Card, Dealer, Game, Key, Layout, Piles, PilesError, Place, RuleChanges};

fn spider(suits: u8) -> Game {
    Game::named_with("spider", RuleChanges { suits: Some(suits), ..RuleChanges::default() })
        .unwrap()
}

fn cards(text: &str) -> Vec<Card> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

/// Columns are parted by commas, and a bar follows the cards that are face down.
fn piles(columns: &str, stock: &str) -> Piles {
    let all = columns.split(',').chain([""; 10]).take(10);
    let down = |column: &str| column.split_once('|').map_or(0, |(down, _)| cards(down).len() as u8);
    Piles {
        columns: all.clone().map(|column| cards(&column.replace('|', " "))).collect(),
        hidden: Some(all.map(down).collect()),
        stock: Some(cards(stock)),
        ..Piles::default()
    }
}

fn after(columns: &str, stock: &str, moves: &str) -> Result<Layout, IllegalMove> {
    let game = spider(2);
    let mut layout = piles(columns, stock).into_layout(&game).unwrap();
    moves.split_whitespace().try_for_each(|word| layout.play(&game, word.parse().unwrap()))?;
    Ok(layout)
}

const SPADES: &str = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S";
const HEARTS: &str = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H";

#[test]
fn each_illegal_move_is_refused_for_its_own_reason() {
    let table =
        "KS QS JS TS | 9S 8S, 7S 6H, 5S 3S, 6S, 2S AS, KH QH JH TH 9H, 8H 7H, 5H 4H 3H 2H, AH 4S";
    assert!(after(table, "", "10v2 53v2 84v4 76v2").is_ok());
    for (moves, fault) in [
        ("10v3", TooFewFaceUp(Place::Column(0), 3)),
        ("30v2", NotASequence(card("3S"), card("5S"))),
        ("20v2", Forbidden("cards move together only if they are of one suit")),
        ("12", DoesNotFit(card("8S"), card("6H"))),
        ("65v5", DoesNotFit(card("KH"), card("AS"))),
        ("01", NothingThere(Place::Column(9))),
        ("11", GoesNowhere(Place::Column(0))),
        ("1a", NoSuchPlace(Place::Cell(0))),
        ("5h", Forbidden("a finished suit leaves the table by itself")),
        ("s", NothingThere(Place::Stock)),
    ] {
        assert_eq!(after(table, "", moves), Err(fault), "{moves}");
    }
}

#[test]
fn a_suit_leaves_once_all_of_it_is_face_up_and_turns_the_card_under_it() {
    let left = after(&format!("AH | {SPADES}, AS, {HEARTS}"), "", "21").unwrap();
    assert_eq!(left.face_up(Place::Column(0)), Some(&cards("AH")[..]));
    assert!(after(&format!("AH | {SPADES}, AS, {HEARTS}"), "", "21 13").unwrap().is_won());
    assert!(!after(&format!("AH | {SPADES}, AS, {HEARTS}"), "", "23").unwrap().is_won());
    let king_down = format!("KS | {}, AS", &SPADES[3..]);
    assert!(!after(&king_down, "", "21").unwrap().is_won());
    assert!(after(&king_down, "", "21 12vc 21vc").unwrap().is_won());
}

#[test]
fn the_stock_deals_from_the_left_and_never_onto_an_empty_column() {
    let table = format!("{SPADES}, KH, QH, JH, TH, 9H, 8H, 7H, 6H 5H, KS QS JS TS 9S 8S 7S 6S");
    let stock = "AS 4H 3H 2H AH 5S 4S 3S 2S AS";
    let dealt = after(&table, stock, "s").unwrap();
    assert_eq!(dealt.columns().take(2).collect::<Vec<_>>(), [&[][..], &cards("KH 4H")]);
    assert!(matches!(after(&table, stock, "32 s"), Err(Forbidden(why)) if why.contains("empty")));
}

#[test]
fn a_board_may_lack_whole_suits_and_nothing_else() {
    let read = |columns: &str, stock: &str, suits| {
        piles(columns, stock).into_layout(&spider(suits)).map(drop).map_err(|it| it.to_string())
    };
    let both = format!("{SPADES}, {HEARTS}, AS, AH");
    assert_eq!((read(&both, "", 2), read(&both, "", 4)), (Ok(()), Ok(())));
    assert_eq!(read(&both.replace('S', "D"), "", 2), Ok(()));
    for (columns, stock, suits, cause) in [
        (&*both, "", 1, "cards of 2 suits"),
        (SPADES, "", 1, "0 of AS"),
        (&format!("{SPADES}, AS AS"), "", 1, "2 of AS"),
        (&[SPADES, "AS"].repeat(3).join(","), "", 4, "starts with 2"),
        (SPADES, "AS", 1, "the stock has 1"),
        (&format!("{SPADES} AS AH, {HEARTS}"), "", 2, "column 1 holds a finished suit"),
        (&format!("{SPADES}, AS |"), "", 1, "top card face up"),
    ] {
        assert!(read(columns, stock, suits).unwrap_err().contains(cause), "{cause}");
    }
    let four_suits = Dealer::Pcg.deal(&spider(4), 1).unwrap();
    assert_eq!(four_suits.check_fits(&spider(2)), Err(PilesError::OtherGame));
}

#[test]
fn only_a_fresh_deal_may_leave_out_what_is_hidden() {
    let game = spider(4);
    for dealer in Dealer::ALL {
        let layout = dealer.deal(&game, 1).unwrap();
        assert_eq!(Piles::from(&layout).hidden, None);
        assert_eq!(Piles::from(&layout).into_layout(&game), Ok(layout));
    }
    // This leaves four columns of six and six of five.
    let mut layout = Dealer::Pysolfc.deal(&game, 1).unwrap();
    layout.play(&game, "05".parse().unwrap()).unwrap();
    let unsaid = Piles { hidden: None, ..Piles::from(&layout) };
    assert!(unsaid.into_layout(&game).unwrap_err().to_string().contains("face down"));
    assert_eq!(Key::of(&game, &layout).layout(&game), layout);
}

#[test]
fn pysolfc_deals_as_its_source_says() {
    let layout = Dealer::Pysolfc.deal(&spider(4), 1).unwrap();
    let columns: Vec<_> = layout.columns().collect();
    assert_eq!([columns[0], columns[1]], [cards("3D AS KD 7D 3S 8H"), cards("5H 8C 2H 9S TH")]);
    assert_eq!(columns[9], cards("JD 4H 8S 2S 4S 3S"));
    assert_eq!(layout.stock()[..4], cards("QH 9S 2S QH"));
}

#[test]
fn kpat_deals_across_and_reverses_each_ten_of_the_stock() {
    for (suits, first_four) in [(1, "AS AS AS AS"), (2, "AH AS AH AS"), (4, "AC AD AH AS")] {
        let game = spider(suits);
        let mut deck = Dealer::Microsoft.fresh_deck(&game, 7);
        assert_eq!([&deck[..4], &deck[52..56]], [&cards(first_four); 2]);
        Dealer::Microsoft.shuffle_cards(&mut deck, 7);
        let layout = Dealer::Microsoft.deal(&game, 7).unwrap();
        assert_eq!(layout.top(Place::Column(3)), Some(deck[53]));
        assert_eq!([layout.stock()[0], layout.stock()[STOCK - 1]], [deck[63], deck[94]]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn shared_layouts_are_pysolfcs() {
    let path = "/../../../shared/reference/families/layouts.jsonl";
    let text = std::fs::read_to_string(env!("CARGO_MANIFEST_DIR").to_owned() + path).unwrap();
    let mut compared = 0;
    for line in text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        if let Some(suits) = line["game"].as_str().unwrap().strip_prefix("spider --suits ") {
            let seed = line["seed"].as_str().unwrap();
            let dealer = if seed.starts_with("ms") { Dealer::PysolfcMs } else { Dealer::Pysolfc };
            let number = seed.trim_start_matches("ms").parse().unwrap();
            let layout = dealer.deal(&spider(suits.parse().unwrap()), number).unwrap();
            assert_eq!(json!(layout), line["board"], "{suits} suits, seed {seed}");
            compared += 1;
        }
    }
    assert_eq!(compared, 30);
}
