use serde_json::json;

use crate::cli::Exit;
use crate::cli::args::{FormatArgs, GameArgs, MachineArgs, PositionArgs, SearchArgs, ShortArgs};
use crate::cli::terminal::{board, say};
use crate::publish::report::counted;
use std::sync::Arc;

use dealvet_import::notation::sentence;
use dealvet_jobs::run::Vetted;
use dealvet_jobs::run::memory::SharedMemory;
use dealvet_rules::Id;
use dealvet_rules::error::{Error, Result};
use dealvet_rules::{Game, Layout, Move, write_moves};
use dealvet_solver::{Hint, Solver, Verdict};

const MOVES_A_LINE: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Style {
    /// Standard notation
    Text,
    /// One sentence a move
    Words,
    /// The board after each move
    Boards,
    /// One line, as in a details file
    Json,
}

/// Solve one deal or position
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dealvet solve 617 --dealer microsoft --short\n  dealvet solve \
     --board stuck.txt --prove --hint"
)]
pub(in crate::cli) struct Solve {
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    short: ShortArgs,
    /// Give just the next move. Following one hint after another wins
    #[arg(long, help_heading = "Output")]
    hint: bool,
    /// Spell out each run, one card at a time
    #[arg(long, help_heading = "Output")]
    expand: bool,
    #[command(flatten)]
    format: FormatArgs<Style>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Solve {
    pub fn run(self) -> Result<Exit> {
        let game = self.game.game()?;
        let (id, mut layout) = self.position.position(&game)?;
        let settings = self.short.apply(self.search.settings(game.clone(), false)?, self.hint);
        let (memory, _) = SharedMemory::plan(self.machine.machine().memory, settings.memory(), 1)?;
        let memory = Arc::new(memory);
        let mut solver = Solver::sharing(settings.clone(), memory.clone());
        let outcome = solver.solve_seed(id.as_ref().and_then(Id::seed), &layout)?;
        layout.autoplay(&game);
        let solution = outcome.verdict.solution();
        let length = solution.map(|solution| solution.length(&game, &layout));
        let moves = solution.map_or(Vec::new(), |solution| match self.expand {
            true => solution.moves().to_vec(),
            false => solution.with_runs(&game, &layout),
        });
        let searched =
            counted(outcome.positions + outcome.prove_positions.unwrap_or(0), "position");
        let (exit, verdict) = match outcome.verdict {
            Verdict::Winnable(_) => (
                Exit::Yes,
                format!(
                    "winnable in {} (searched {searched})",
                    counted(moves.len() as u64, "move")
                ),
            ),
            Verdict::Unwinnable => (
                Exit::No,
                format!("unwinnable: a complete search ran out of moves (searched {searched})"),
            ),
            Verdict::Unproved if outcome.is_doubtful => (
                Exit::Unsettled,
                "unproved: the game's rules or its shuffle can be read two ways, and only one \
                 reading wins this deal; see `doubts` and `fractions` in `dealvet game`"
                    .to_owned(),
            ),
            Verdict::Unproved => {
                let remedy = if outcome.prove_positions.is_some() {
                    "raise --prove-budget"
                } else {
                    "add --prove to settle it"
                };
                (
                    Exit::Unsettled,
                    format!("unproved: no solution was found in {searched}; {remedy}"),
                )
            }
        };
        let mut hinted = Vec::new();
        if self.hint && solution.is_some() {
            // The first move of each short solution could undo that of the one before.
            let hint = Solver::sharing(settings.for_hints(), memory).hint(&layout)?;
            hinted = if let Hint::Line(line) = hint { line } else { moves.clone() };
        }
        let hint = hinted.first();
        if self.format.format == Style::Json {
            let mut line = json!(
                Vetted { id: id.clone().unwrap_or(Id::Seed(0)), outcome, grade: None, length }
                    .details()
            );
            line["seed"] = json!(id);
            hint.into_iter().for_each(|hint| line["hint"] = json!(hint.to_string()));
            say(line)?;
        } else if hint.is_some() {
            say(advice(&game, layout, &hinted))?;
        } else {
            say([vec![verdict], self.show(&game, layout, &moves)?].concat().join("\n"))?;
        }
        Ok(exit)
    }

    fn show(&self, game: &Game, mut layout: Layout, moves: &[Move]) -> Result<Vec<String>> {
        if self.format.format == Style::Text {
            return Ok(moves.chunks(MOVES_A_LINE).map(write_moves).collect());
        }
        let with_boards = self.format.format == Style::Boards && !moves.is_empty();
        let mut lines = Vec::from_iter(with_boards.then(|| format!("\n{}\n", board(&layout))));
        for (&step, number) in moves.iter().zip(1..) {
            lines.push(format!("{number}. {}", sentence::write(&layout, step)));
            layout
                .play(game, step)
                .map_err(|fault| Error::Bug(format!("a run failed its replay: {fault}")))?;
            lines.extend(with_boards.then(|| format!("{}\n", board(&layout))));
        }
        Ok(lines)
    }
}

/// The first move of a winning line and, if that turns the stock, what the turns lead to.
fn advice(game: &Game, mut layout: Layout, line: &[Move]) -> String {
    let first = format!("{}: {}", line[0], sentence::write(&layout, line[0]));
    let turns =
        line.iter().take_while(|&&step| step == Move::TURN && layout.play(game, step).is_ok());
    let turns = turns.count();
    match line.get(turns).filter(|_| turns > 0) {
        Some(&then) => {
            let turns = counted(turns as u64, "turn");
            format!("{first}\nAfter {turns}, {then}: {}", sentence::write(&layout, then))
        }
        None => first,
    }
}
