//! Remedies for boards, solutions and designs.

use dealvet_import::board::BoardError;
use dealvet_import::identify::IdentifyError;
use dealvet_import::notation::MovesError;
use dealvet_rules::PilesError;

use dealvet_rules::error::Error;

pub(super) fn advise(failure: &Error) -> Option<String> {
    let remedy = match failure.cause() {
        Some(IdentifyError::Board(error @ (BoardError::NoCards | BoardError::RowsOrColumns))) => {
            board(error)
        }
        Some(IdentifyError::UnderWay) => {
            Some("if it is a deal with an empty waste, pass --first free")
        }
        _ => failure.cause().and_then(board).or_else(|| failure.cause().and_then(moves)),
    };
    remedy.map(str::to_owned)
}

fn board(error: &BoardError) -> Option<&'static str> {
    Some(match error {
        BoardError::OnLine(_, error) => return board(error),
        BoardError::OtherRule { .. } | BoardError::OtherGame(..) => {
            "pass the board's own game and rules, or take that out of the board"
        }
        BoardError::NoCards => "`dealvet deal 1` prints a board",
        BoardError::RowsOrColumns => "pass --layout rows or --layout columns",
        BoardError::UnmarkedColumns(_) => {
            "or check --game, or pass --layout columns if the last ones are left out"
        }
        BoardError::Shape(..) => {
            "check --game, put any cells on a Freecells: line, or pass --layout rows"
        }
        BoardError::TooWide(..) | BoardError::OutOfLine(..) => {
            "or check --game, or pass --layout columns if the lines are columns"
        }
        BoardError::Piles(PilesError::Columns { .. }) => "check the board and --game",
        BoardError::Piles(PilesError::BeyondCells(..)) => "check the board and --cells",
        _ => return None,
    })
}

fn moves(error: &MovesError) -> Option<&'static str> {
    match error {
        MovesError::OnlyBoards => Some("fc-solve prints them with -m"),
        MovesError::Stored(_) => Some("`dealvet solve --json` prints one"),
        _ => None,
    }
}
