//! Reads a request, and says why one is refused.

use dealvet_import::board_line;
use dealvet_rules::game::GameFileError;
use dealvet_rules::{Dealer, Error, Game, GameError, Layout};
use dealvet_solver::Settings;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::asked_move::{AskedMove, MoveError};
use crate::budget::{self, MOST_MEMORY};

/// A game and a board take about a thousand bytes.
pub const LONGEST_REQUEST: usize = 100_000;
/// Above this, a number with a point or an exponent may have been rounded.
const LARGEST_EXACT_FLOAT: f64 = (1u64 << 53) as f64;

/// Why a request gets an error.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the request is a null pointer")]
    Null,
    #[error("a request may be at most {LONGEST_REQUEST} bytes long")]
    TooLong,
    #[error(r#"a request is a JSON object, such as {{"op": "deal", "seed": 1}}"#)]
    NotAnObject,
    #[error("not a valid request: {0}")]
    Json(#[from] serde_json::Error),
    #[error(r#""game" must be a name, such as "freecell", or a game file's object"#)]
    NotAGame,
    #[error(r#"{0}; as "game", give the object that `dealvet game` prints"#)]
    NeedsRules(Error),
    #[error(r#""game": {0}"#)]
    Game(#[from] GameFileError),
    #[error(r#""board": {0}"#)]
    Board(Error),
    #[error(r#""{0}" must be a whole number that is not negative, or a string of its digits"#)]
    NotWhole(&'static str),
    #[error(r#"give a "seed" or a "board""#)]
    NoPosition,
    #[error(r#"give a "seed" or a "board", but not both"#)]
    TwoPositions,
    #[error(r#""next" looks through seeds; give it a "seed" and no "board""#)]
    NextBoard,
    #[error(r#""play" takes a "move", and no other op does"#)]
    MoveKey,
    #[error("that move cannot be made: {0}")]
    Move(#[from] MoveError),
    #[error(r#""budget" must be 1 or more"#)]
    NoBudget,
    #[error(
        r#"this "budget" could need more than {} GB of memory; use {} or less"#,
        MOST_MEMORY / 1_000_000_000, Settings::PROVE_BUDGET
    )]
    BudgetTooLarge,
    #[error(r#"no seed from {0} to {1} was won; ask from a later one, or raise "budget""#)]
    NoneWon(u128, u128),
    #[error(transparent)]
    Other(#[from] Error),
    #[error("the engine panicked. This is a bug in dealvet: please report it with the request")]
    Panic,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    Deal,
    Solve,
    Hint,
    Next,
    Moves,
    Play,
}

/// An unknown key may be a rule that was meant, and a verdict without it could be false.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys<'a> {
    op: Op,
    #[serde(borrow)]
    game: Option<&'a RawValue>,
    board: Option<Value>,
    seed: Option<&'a RawValue>,
    dealer: Option<Dealer>,
    budget: Option<&'a RawValue>,
    #[serde(rename = "move")]
    step: Option<AskedMove>,
}

pub struct Request {
    pub op: Op,
    pub game: Game,
    budget: u64,
    pub dealer: Dealer,
    /// `None` for a board.
    pub seed: Option<u128>,
    pub layout: Layout,
    pub step: Option<AskedMove>,
}

impl Request {
    pub fn read(text: &[u8]) -> Result<Self, Refusal> {
        if text.len() > LONGEST_REQUEST {
            return Err(Refusal::TooLong);
        }
        if !text.trim_ascii_start().starts_with(b"{") {
            return Err(Refusal::NotAnObject);
        }
        let keys: Keys = serde_json::from_slice(text)?;
        let game = keys.game.map_or_else(|| Ok(Game::freecell()), game)?;
        let dealer = keys.dealer.or(game.dealer()).unwrap_or_default();
        let seed = keys.seed.map(|seed| whole_number("seed", seed)).transpose()?;
        let layout = match (seed, keys.board) {
            (Some(seed), None) => dealer.deal(&game, seed)?,
            (None, Some(board)) => {
                board_line::layout(&game, &board).map_err(|error| Refusal::Board(error.into()))?
            }
            (None, None) => return Err(Refusal::NoPosition),
            (Some(_), Some(_)) => return Err(Refusal::TwoPositions),
        };
        if keys.step.is_some() != matches!(keys.op, Op::Play) {
            return Err(Refusal::MoveKey);
        }
        let (op, step) = (keys.op, keys.step);
        Ok(Self { op, game, budget: budget(keys.budget)?, dealer, seed, layout, step })
    }

    /// Made only for a search, since reading a strategy takes longer than dealing.
    pub fn settings(&self) -> Result<Settings, Refusal> {
        let settings = budget::within(self.budget, Settings::new(self.game.clone()));
        if settings.memory() > MOST_MEMORY { Err(Refusal::BudgetTooLarge) } else { Ok(settings) }
    }
}

fn game(value: &RawValue) -> Result<Game, Refusal> {
    match serde_json::from_str::<String>(value.get()) {
        Ok(name) => Game::named(&name).map_err(|error| match error.cause() {
            Some(GameError::Needs(..)) => Refusal::NeedsRules(error),
            _ => error.into(),
        }),
        Err(_) if value.get().starts_with('{') => Ok(Game::from_json(value.get())?),
        Err(_) => Err(Refusal::NotAGame),
    }
}

fn budget(value: Option<&RawValue>) -> Result<u64, Refusal> {
    match value.map(|value| whole_number("budget", value)).transpose()? {
        None => Ok(budget::DEFAULT),
        Some(0) => Err(Refusal::NoBudget),
        Some(budget) => Ok(budget.try_into().unwrap_or(u64::MAX)),
    }
}

/// Many languages write every number as a float, and a large one as a string.
fn whole_number(key: &'static str, value: &RawValue) -> Result<u128, Refusal> {
    let is_exact = |float: &f64| float.fract() == 0.0 && (0.0..LARGEST_EXACT_FLOAT).contains(float);
    let float = || serde_json::from_str(value.get()).ok().filter(is_exact);
    let digits = value.get().trim_matches('"').parse().ok();
    digits.or_else(|| float().map(|float| float as u128)).ok_or(Refusal::NotWhole(key))
}
