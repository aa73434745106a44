use super::*;
use dealvet_rules::{Autoplay, RuleChanges, Runs};

const ENDGAME: &str =
    "Foundations: TC TD TH TS\n: KC QH\n: JS JC KD QS JH\n: KH\n: KS QC JD QD\n:\n:\n:\n:";
const REST: &str = "2a 2h 2h 4b 4h 5h 4h bh 3h 1h 1h ah 3h 4h";

fn play(changes: RuleChanges, board: &str, text: &str) -> Result<Playback, MovesError> {
    let game = Game::freecell().with_rules(changes).unwrap();
    play_text(&game, &crate::board::read_board(&game, board).unwrap(), text, None)
}

#[track_caller]
fn wins(changes: RuleChanges, board: &str, text: &str) -> Playback {
    let playback = play(changes, board, text).unwrap();
    assert!(playback.is_won(), "{text}: move {}: {:?}", playback.played + 1, playback.fault);
    playback
}

#[test]
fn the_same_moves_win_however_they_are_written() {
    let moves = format!("23v2 35 {REST}");
    let numbered = moves.split(' ').zip(1..).map(|(word, n)| format!("Move {n}: {word}\n"));
    for text in [
        moves.replace(' ', ""),
        moves.replace('h', "F"),
        moves.replace('h', "F").replace(' ', "").to_uppercase(),
        format!("Solution to deal 12\nMoves: 16\n\nDeal 12: {moves}. # checked"),
        format!("{:?}", moves.split(' ').collect::<Vec<_>>()),
        numbered.collect(),
    ] {
        assert_eq!(wins(RuleChanges::default(), ENDGAME, &text).played, 16, "{text}");
    }
}

#[test]
fn moves_are_never_passed_over_as_prose() {
    let error = |text: &str| play(RuleChanges::default(), ENDGAME, text).err();
    assert_eq!(error("Solution 23 35 2a"), Some(MovesError::Word(1, "Solution".to_owned())));
    assert_eq!(error("1941\n23 35"), Some(MovesError::Word(1, "1941".to_owned())));
    assert_eq!(error("No solution"), Some(MovesError::NoMoves));
    assert_eq!(error(ENDGAME), Some(MovesError::OnlyBoards));
    let sentences = "Move a card from stack 0 to freecell 0\nMove a card from stack 1 to the moon";
    assert_eq!(error(sentences), Some(MovesError::Sentence(2)));
}

#[test]
fn a_run_of_any_size_may_go_to_an_empty_column() {
    // It wins only if two cards go: the king then goes home from under them.
    let board = "Foundations: KC QD TH JS\n: KD QS JH\n: QH KS\n: KH\n:\n:\n:\n:\n:";
    let playback = wins(RuleChanges::default(), board, "14 1h 4h 4h 2h 2h 3h");
    assert_eq!(playback.dialect, Dialect::FcSolve);
    let playback = play(RuleChanges::default(), board, "14 1h 4h 4h 4h 9a").unwrap();
    assert!(!playback.is_won() && !playback.is_cut_short);
}

#[test]
fn the_search_for_sizes_is_bounded() {
    let board = "Foundations: 6C KD 6H KS\n: KC QH JC TH 9C 8H 7C\n\
                 : KH QC JH TC 9H 8C 7H\n:\n:\n:\n:\n:\n:";
    let mut changes = RuleChanges::default();
    changes.runs = Some(Runs::Free);
    let playback = play(changes, board, &"13 31 ".repeat(6_000)).unwrap();
    assert!(playback.is_cut_short && !playback.is_won());
}

#[test]
fn a_written_move_of_a_card_that_autoplay_sent_is_needless() {
    for autoplay in [Autoplay::OppositeColour, Autoplay::Wide, Autoplay::Eager] {
        let mut changes = RuleChanges::default();
        changes.autoplay = Some(autoplay);
        assert!(wins(changes, ENDGAME, &format!("23v2 35 {REST}")).needless > 0);
        assert_eq!(wins(changes, ENDGAME, "2a 2b 4c").needless, 0);
    }
}

#[test]
fn a_card_comes_back_only_where_the_game_allows() {
    let board = "Foundations: KC KD QH KS\n: KH\n:\n:\n:\n:\n:\n:\n:";
    let mut changes = RuleChanges::default();
    changes.take_back = Some(true);
    for text in [
        "h2c 2h 1h",
        "h2c2h1h",
        "h2 2h 1h",
        "Move KC from home to the empty column 2.\n\
         Move a card from stack 1 to the foundations\n\
         Move KH from column 1 to its foundation.",
    ] {
        assert_eq!(wins(changes, board, text).played, 3);
        assert_eq!(
            play(RuleChanges::default(), board, text).unwrap().fault,
            Some(IllegalMove::FromHome)
        );
    }
}

#[test]
fn the_waste_is_turned_over_in_each_notation() {
    let game = Game::klondike(1).unwrap();
    let board = "Foundations: KC KD KH JS\nStock: KS QS\n:\n:\n:\n:\n:\n:\n:";
    let start = crate::board::read_board(&game, board).unwrap();
    let play = |text| play_text(&game, &start, text, None);
    for (text, dialect) in [
        ("sw sw wh ws sw wh", Dialect::Standard),
        ("DR2 WS NEW DR1 WS", Dialect::Ksolve),
        ("Moves: @@AD @AD", Dialect::PileLetters),
    ] {
        let playback = play(text).unwrap();
        assert_eq!((playback.is_won(), playback.dialect), (true, dialect), "{text}");
    }
    assert_eq!(play("s ws wh wh").unwrap().faulty_move, "ws");
    assert_eq!(play("DR2 WS NEWW").err(), Some(MovesError::Word(1, "NEWW".to_owned())));
}
