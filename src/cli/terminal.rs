//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use console::style;

use crate::failure::{Failure, Result};
use crate::publish::report::counted;
use dealvet_rules::{Card, Game, Layout};

/// Prints a result. If its reader has gone, the exit status still gives the answer.
pub(super) fn say(result: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::io("write standard output")(error))
        }
        _ => Ok(()),
    }
}

/// Prints a result, to standard error if a file has taken standard output.
pub(super) fn say_unless(is_taken: bool, result: impl Display) -> Result<()> {
    if is_taken {
        note(result);
        return Ok(());
    }
    say(result)
}

/// Prints to standard error. There is nowhere to report a failure to.
pub(super) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(super) fn warn(message: impl Display) {
    note(format!("warning: {message}"));
}

/// A layout, with coloured suit signs on a terminal.
pub(super) fn board(layout: &Layout) -> String {
    layout.describe(|card: Card| {
        let text = card.to_string();
        if !console::colors_enabled() {
            return text;
        }
        let signed = style(format!("{}{}", &text[..1], ['♣', '♦', '♥', '♠'][card.suit() as usize]));
        if card.suit().is_red() { signed.red() } else { signed }.to_string()
    })
}

/// "FreeCell with 4 cells". A design file's name cannot send the terminal commands.
pub(super) fn game_name(game: &Game) -> String {
    format!("{} with {}", game.name().replace(char::is_control, " "), counted(game.cells(), "cell"))
}
