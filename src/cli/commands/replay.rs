use std::path::PathBuf;

use serde_json::json;

use crate::cli::Exit;
use crate::cli::args::{self, FormatArgs, GameArgs, PositionArgs};
use crate::cli::terminal::{board, say};
use crate::failure::{Result, refuse};
use crate::io::files;
use crate::publish::report::counted;
use dealvet_rules::read::dialect::{self, Dialect, Playback};
use dealvet_rules::read::notation;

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
        let (words, is_stored) =
            files::parse(&self.moves, notation::LARGEST_FILE, "list of moves", |text| {
                Ok((notation::words(text)?, notation::is_stored(text)))
            })?;
        let only = self.dialect.or(is_stored.then_some(Dialect::Standard));
        let dialects = only.as_ref().map_or(&Dialect::ALL[..], std::slice::from_ref);
        let Some(playback) = dialect::best_playback(dialects, &game, &start, &words) else {
            refuse!("no dialect tried reads all these moves; leave out --dialect, or use just one");
        };
        let Playback { dialect, played, ref layout, fault } = playback;
        let (moves, is_won) = (counted(played as u64, "move"), playback.is_won());
        if self.format.is_json() {
            let illegal = fault.map(|fault| {
                json!({ "number": played + 1, "move": words[played], "reason": fault.to_string() })
            });
            say(json!({
                "won": is_won,
                "dialect": dialect,
                "legal_moves": played,
                "illegal": illegal,
                "board": {
                    "columns": layout.columns().collect::<Vec<_>>(),
                    "cells": layout.cells(),
                    "foundations": dealvet_rules::Suit::ALL.map(|suit| layout.foundation(suit)),
                },
            }))?;
        } else if is_won {
            say(format!("Won in {moves}, read in the {dialect} dialect."))?;
        } else {
            say(match fault {
                Some(fault) => {
                    format!("Move {} ({}) is illegal: {fault}.", played + 1, words[played])
                }
                None => "Every move is legal, but the game is not won.".to_owned(),
            })?;
            let reading = if only.is_some() { "" } else { ", which got furthest" };
            say(format!("After {moves} in the {dialect} dialect{reading}:\n{}", board(layout)))?;
        }
        Ok(Exit::yes_if(is_won))
    }
}
