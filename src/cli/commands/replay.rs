use std::path::PathBuf;

use dealvet_import::dialect::{self, Dialect, Playback};
use dealvet_import::notation;
use dealvet_rules::{Game, Suit};
use serde_json::{Value, json};

use crate::cli::Exit;
use crate::cli::args::{self, FormatArgs, GameArgs, PositionArgs};
use crate::cli::terminal::{board, say};
use crate::publish::report::counted;
use dealvet_jobs::io::files;
use dealvet_rules::error::Result;

/// Check anyone's solution, and name its first illegal move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dealvet solve 617 | dealvet replay 617 --moves -")]
pub(in crate::cli) struct Replay {
    #[command(flatten)]
    position: PositionArgs,
    /// The moves; - for standard input
    #[arg(long, value_name = "FILE")]
    moves: PathBuf,
    /// How to read them [default: try each]
    #[arg(long, value_parser = args::choice(&[
        ("standard", Dialect::Standard),
        ("fc-solve", Dialect::FcSolve),
        ("catalog", Dialect::Catalog),
        ("ksolve", Dialect::Ksolve),
        ("pile-letters", Dialect::PileLetters),
    ]))]
    dialect: Option<Dialect>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    format: FormatArgs,
}

impl Replay {
    pub fn run(self) -> Result<Exit> {
        args::check_one_stdin([Some(&*self.moves), self.position.board.as_deref()])?;
        let game = self.game.game()?;
        let (_, start) = self.position.position(&game)?;
        let playback =
            files::parse(&self.moves, notation::LARGEST_FILE, "list of moves", |text| {
                Ok(dialect::play_text(&game, &start, text, self.dialect)?)
            })?;
        say(if self.format.is_json() {
            as_json(&game, &playback).to_string()
        } else {
            as_text(&playback)
        })?;
        Ok(if playback.is_cut_short { Exit::Unsettled } else { Exit::yes_if(playback.is_won()) })
    }
}

fn as_json(game: &Game, playback: &Playback) -> Value {
    let Playback { dialect, played, layout, fault, faulty_move, .. } = playback;
    let illegal = fault.map(
        |fault| json!({ "number": played + 1, "move": faulty_move, "reason": fault.to_string() }),
    );
    let mut json = json!({
        "won": playback.is_won(),
        "dialect": dialect,
        "legal_moves": played,
        "illegal": illegal,
        "board": layout,
    });
    // Every place is shown, even an empty one.
    if game.table().cells.is_some() {
        json["board"]["cells"] = json!(layout.cells());
    }
    if game.table().has_foundations {
        json["board"]["foundations"] = json!(Suit::ALL.map(|suit| layout.foundation(suit)));
    }
    if playback.is_cut_short {
        json["unsettled"] = json!(true);
    }
    json
}

fn as_text(playback: &Playback) -> String {
    let Playback { dialect, played, needless, layout, fault, faulty_move, .. } = playback;
    let moves = counted(*played as u64, "move");
    let outcome = match fault {
        None if playback.is_won() => {
            let won = format!("Won in {moves}, read in the {dialect} dialect.");
            return match needless {
                0 => won,
                _ => format!("{won} The game's autoplay made {needless} of them needless."),
            };
        }
        _ if playback.is_cut_short => {
            "Unsettled: too many runs have no size to try them all; write the sizes, as in 13v2."
                .to_owned()
        }
        Some(_) if layout.is_won() => {
            format!("The game is won after {moves}, and the list goes on with {faulty_move}.")
        }
        Some(fault) => format!("Move {} ({faulty_move}) is illegal: {fault}.", played + 1),
        None => "Every move is legal, but the game is not won.".to_owned(),
    };
    format!("{outcome}\nAfter {moves} in the {dialect} dialect:\n{}", board(layout))
}
