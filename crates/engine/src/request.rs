//! Reads a request, and says why one is refused.

use std::cell::RefCell;

use dealvet_import::move_object::MoveError;
use dealvet_import::{board_line, numbers};
use dealvet_rules::game::GameFileError;
use dealvet_rules::{Dealer, Error, Game, GameError, Layout};
use dealvet_solver::{Settings, Tier};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

/// A game and a board take about a thousand bytes.
pub const LONGEST_REQUEST: usize = 100_000;
/// The complete search then needs no more memory than the beam does, which a phone can spare.
const BUDGET: u64 = 2_000_000;
/// WebAssembly cannot recover from a failed allocation, and has 4 GB of addresses.
const MOST_MEMORY: u64 = 2_000_000_000;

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
    #[error("not a valid request: {0}")]
    Encoding(#[from] std::str::Utf8Error),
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
    #[error(r#""play" takes a "move""#)]
    NoMove,
    #[error(r#"only "{1}" takes a "{0}""#)]
    StrayKey(&'static str, &'static str),
    #[error(r#"there are too many positions to tell whether the player is stuck; raise "budget""#)]
    TooManyPositions,
    #[error("that move cannot be made: {0}")]
    Move(#[from] MoveError),
    #[error(r#""budget" must be 1 or more"#)]
    NoBudget,
    #[error(
        r#"this "budget" could need more than {} GB of memory; use {} or less"#,
        MOST_MEMORY / 1_000_000_000, Settings::PROVE_BUDGET
    )]
    BudgetTooLarge,
    #[error(r#"no seed from {0} to {1} {2}; ask from a later one, or raise "budget""#)]
    NoneWon(u128, u128, String),
    #[error(transparent)]
    Other(#[from] Error),
    #[error("the engine panicked. This is a bug in dealvet: please report it with the request")]
    Panic,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Op {
    Deal,
    Solve,
    Hint,
    Next,
    Moves,
    Play,
    Stuck,
}

/// An unknown key may be a rule that was meant, and a verdict without it could be false.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys<'a> {
    op: Op,
    #[serde(borrow)]
    game: Option<&'a RawValue>,
    board: Option<&'a RawValue>,
    seed: Option<&'a RawValue>,
    dealer: Option<Dealer>,
    budget: Option<&'a RawValue>,
    #[serde(rename = "move")]
    step: Option<Value>,
    peek: Option<bool>,
    tier: Option<Tier>,
}

pub struct Request {
    pub op: Op,
    pub game: Game,
    budget: u64,
    pub dealer: Dealer,
    /// `None` for a board.
    pub seed: Option<u128>,
    pub layout: Layout,
    pub step: Option<Value>,
    pub peek: bool,
    pub tier: Option<Tier>,
}

impl Request {
    pub fn read(text: &[u8]) -> Result<Self, Refusal> {
        if text.len() > LONGEST_REQUEST {
            return Err(Refusal::TooLong);
        }
        if !text.trim_ascii_start().starts_with(b"{") {
            return Err(Refusal::NotAnObject);
        }
        let keys: Keys = serde_json::from_str(str::from_utf8(text)?)?;
        let game = keys.game.map_or_else(|| Ok(Game::freecell()), game)?;
        let dealer = keys.dealer.or(game.dealer()).unwrap_or_default();
        let game = dealer.joined_to(game);
        let seed = keys.seed.map(|seed| whole_number("seed", seed)).transpose()?;
        let layout = match (seed, keys.board) {
            (Some(seed), None) => dealer.deal(&game, seed)?,
            (None, Some(board)) => board_line::layout(&game, board.get())
                .map_err(|error| Refusal::Board(error.into()))?,
            (None, None) => return Err(Refusal::NoPosition),
            (Some(_), Some(_)) => return Err(Refusal::TwoPositions),
        };
        let Keys { op, step, peek, tier, .. } = keys;
        let strays = [
            (step.is_some() && op != Op::Play, "move", "play"),
            (peek.is_some() && op != Op::Hint, "peek", "hint"),
            (tier.is_some() && op != Op::Next, "tier", "next"),
        ];
        if let Some((_, key, owner)) = strays.into_iter().find(|stray| stray.0) {
            return Err(Refusal::StrayKey(key, owner));
        }
        let (budget, peek) = (budget(keys.budget)?, peek.unwrap_or(true));
        Ok(Self { op, game, budget, dealer, seed, layout, step, peek, tier })
    }

    /// Made only for a search, since the first reads a strategy, which takes longer than dealing.
    pub fn settings(&self) -> Result<Settings, Refusal> {
        let mut settings = Settings::new(self.game.clone());
        settings.budget = self.budget.min(Settings::BUDGET);
        (settings.prove, settings.prove_budget) = (true, self.budget);
        if settings.memory() > MOST_MEMORY { Err(Refusal::BudgetTooLarge) } else { Ok(settings) }
    }
}

/// A game sends the same rules with each request, and reading them takes longer than a move does.
fn game(value: &RawValue) -> Result<Game, Refusal> {
    thread_local!(static LAST: RefCell<Option<(String, Game)>> = const { RefCell::new(None) });
    LAST.with_borrow_mut(|last| match last {
        Some((text, game)) if text == value.get() => Ok(game.clone()),
        _ => Ok(last.insert((value.get().to_owned(), read_game(value)?)).1.clone()),
    })
}

fn read_game(value: &RawValue) -> Result<Game, Refusal> {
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
        None => Ok(BUDGET),
        Some(0) => Err(Refusal::NoBudget),
        Some(budget) => Ok(budget.try_into().unwrap_or(u64::MAX)),
    }
}

/// Many languages write every number as a float, and a large one as a string.
fn whole_number(key: &'static str, value: &RawValue) -> Result<u128, Refusal> {
    numbers::whole_number(value.get().trim_matches('"')).or(Err(Refusal::NotWhole(key)))
}
