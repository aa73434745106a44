//! Plays moves, and replays a whole solution, in a game of any family.

use crate::{
    Card, CardMove, Game, IllegalMove, Layout, Member, Move, NamedPiles, Referee, Rejection,
};

/// Runs code with a game's own rules and a layout's own board, or gives None if they do not match.
macro_rules! refereed {
    ($game:expr, $find:ident($layout:expr), |$rules:ident, $board:ident| $code:expr) => {
        with_family!($game.family(), R => {
            R::of($game).zip(R::$find($layout)).map(|($rules, $board)| $code)
        })
    };
}

/// Plays `moves` from `start`, and accepts them only if they win.
pub fn replay(game: &Game, start: &Layout, moves: &[Move]) -> Result<(), Rejection> {
    start.check_fits(game).map_err(|_| Rejection::OtherGame)?;
    refereed!(game, board(start), |rules, board| replay_on(rules, board, moves))
        .unwrap_or(Err(Rejection::OtherGame))
}

fn replay_on<R: Referee>(rules: &R, start: &R::Board, moves: &[Move]) -> Result<(), Rejection> {
    if rules.wins_quickly(start, moves) {
        return Ok(());
    }
    let mut board = start.clone();
    rules.autoplay(&mut board);
    for (index, &step) in moves.iter().enumerate() {
        let illegal = |fault| Rejection::Illegal { number: index + 1, step, fault };
        rules.play(&mut board, step).map_err(illegal)?;
    }
    if board.is_won() { Ok(()) } else { Err(Rejection::Unfinished) }
}

fn card_moves_on<R: Referee>(rules: &R, start: &R::Board, moves: &[Move]) -> Vec<CardMove> {
    let (mut board, mut named) = (start.clone(), Vec::with_capacity(moves.len()));
    rules.autoplay(&mut board);
    for &step in moves {
        let Ok(card) = rules.check_move(&board, step) else { break };
        named.push(rules.card_move(&board, card, step));
        rules.make(&mut board, card, step);
        rules.autoplay(&mut board);
    }
    named
}

impl Layout {
    /// Makes a move, and then the game's own. An illegal one leaves the layout as it was.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// use dealvet::{Dealer, Game, IllegalMove};
    ///
    /// let game = Game::freecell();
    /// let mut layout = Dealer::Microsoft.deal(&game, 1)?;
    /// layout.play(&game, "1a".parse()?)?;
    /// assert_eq!(layout.cells()[0], Some("6S".parse()?));
    /// assert!(matches!(layout.play(&game, "2a".parse()?), Err(IllegalMove::CellTaken(..))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, game: &Game, step: Move) -> Result<(), IllegalMove> {
        refereed!(game, board_mut(self), |rules, board| rules.play(board, step))
            .unwrap_or(Err(IllegalMove::OtherGame))
    }

    /// If `step` is legal, the card that it moves: of a run, the highest.
    pub fn check(&self, game: &Game, step: Move) -> Result<Card, IllegalMove> {
        self.card_move(game, step).map(|named| named.card)
    }

    /// If `step` is legal, what it moves. A turn is from the stock to the waste, or back.
    pub fn card_move(&self, game: &Game, step: Move) -> Result<CardMove, IllegalMove> {
        refereed!(game, board(self), |rules, board| {
            rules.check_move(board, step).map(|card| rules.card_move(board, card, step))
        })
        .unwrap_or(Err(IllegalMove::OtherGame))
    }

    /// Makes the moves that the game makes unasked. Call it on a fresh deal; [`Layout::play`] calls
    /// it after each move.
    pub fn autoplay(&mut self, game: &Game) {
        refereed!(game, board_mut(self), |rules, board| rules.autoplay(board));
    }

    /// Every move that the rules allow, runs too.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// let game = dealvet::Game::freecell();
    /// let moves = dealvet::Dealer::Microsoft.deal(&game, 1)?.legal_moves(&game);
    /// assert_eq!((moves.len(), moves[0].to_string()), (32, "1a".to_owned()));
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn legal_moves(&self, game: &Game) -> Vec<Move> {
        refereed!(game, board(self), |rules, board| rules.moves(board)).unwrap_or_default()
    }

    /// A move home that plainly loses no win.
    pub fn safe_move(&self, game: &Game) -> Option<Move> {
        refereed!(game, board(self), |rules, board| rules.safe_move(board)).flatten()
    }

    /// A number that play lowers on the way to a win, and that no sensible move raises.
    pub fn work_left(&self, game: &Game) -> u64 {
        refereed!(game, board(self), |rules, board| rules.work_left(board)).unwrap_or(0)
    }

    /// What each of `moves` moves, as far as they are legal.
    pub(crate) fn card_moves(&self, game: &Game, moves: &[Move]) -> Vec<CardMove> {
        refereed!(game, board(self), |rules, board| card_moves_on(rules, board, moves))
            .unwrap_or_default()
    }

    /// The same legal moves, with each run that goes a card at a time as one.
    pub(crate) fn with_runs(&self, game: &Game, moves: &[Move]) -> Vec<Move> {
        refereed!(game, board(self), |rules, board| rules.with_runs(board, moves))
            .unwrap_or_default()
    }
}
