//! Players who cannot see covered cards or the stock, for a family that says what its player likes.
//!
//! Stored tiers rest on every choice of [`play_out`], so none of those may change.

use std::cmp::Reverse;

use dealvet_rules::{Card, Error, Layout, Move, NamedPiles, sort_few};

use crate::family::{Measure, Solve};
use crate::grade::{Grade, TierCuts};
use crate::luck::Luck;

/// How many plays a deal is graded by.
const PLAYS: u64 = 40;
/// A varied player passes over one move in this many.
const WAYWARDNESS: usize = 10;
/// This many turns in a row have shown every card of any stock.
const PATIENCE: usize = 26;
/// How many guesses at the unseen cards a fair hint tries each move in.
const GUESSES: u64 = 48;
const WIN: u64 = 1000;

/// A family's simple player, who turns the stock only when it has no other move.
pub(crate) trait BlindPlayer: Solve + Copy + Send + Sync + 'static {
    /// How much it likes a legal move that is no turn, by what it can see. None if it cannot see
    /// that the move is there.
    fn liking(&self, board: &Self::Board, step: Move) -> Option<u32>;
    /// How many cards have yet to go.
    fn cards_left(&self, board: &Self::Board) -> usize;
}

/// The moves that the player can see, with the one that it likes most first, and any turn last.
fn choices<R: BlindPlayer>(rules: &R, board: &R::Board) -> Vec<Move> {
    let liked = |step| {
        let liking = if step == Move::TURN { 0 } else { 1 + rules.liking(board, step)? };
        Some((Reverse(liking), step))
    };
    let mut moves: Vec<_> = rules.moves(board).into_iter().filter_map(liked).collect();
    sort_few(&mut moves, |(liking, _)| *liking);
    moves.into_iter().map(|(_, step)| step).collect()
}

fn after<R: BlindPlayer>(rules: &R, mut board: R::Board, step: Move) -> R::Board {
    rules.play(&mut board, step).expect("the checker listed this move");
    board
}

/// How many cards the player leaves. With `luck` it passes over a move now and then, if it has another.
fn play_out<R: BlindPlayer>(rules: &R, mut board: R::Board, mut luck: Option<Luck>) -> usize {
    let mut turns = 0;
    while !board.is_won() && turns < PATIENCE {
        let choices = choices(rules, &board);
        let Some((last, others)) = choices.split_last() else { break };
        let mut is_taken = |_: &&Move| luck.as_mut().is_none_or(|it| it.below(WAYWARDNESS) > 0);
        let step = *others.iter().find(&mut is_taken).unwrap_or(last);
        turns = if choices == [Move::TURN] { turns + 1 } else { 0 };
        board = after(rules, board, step);
    }
    rules.cards_left(&board)
}

/// Grades a deal by the share of its cards that varied plays clear, on average.
pub(crate) struct BlindScore<R>(pub R, pub TierCuts);

impl<R: BlindPlayer> Measure for BlindScore<R> {
    fn grade(&mut self, layout: &Layout) -> Result<Grade, Error> {
        let (Self(rules, cuts), board) = (self, R::own_board(layout));
        let left = |play| play_out(rules, board.clone(), Some(Luck(play))) as u64;
        let all = PLAYS * rules.cards_left(board).max(1) as u64;
        Ok(Grade::blind(*cuts, (WIN - WIN * (1..=PLAYS).map(left).sum::<u64>() / all) as u16))
    }
}

/// The move after which the simple player does best, over many guesses at the unseen cards.
pub(crate) fn fair_move<R: BlindPlayer>(rules: &R, board: &R::Board) -> Option<Move> {
    let guess = |number| {
        let mut guess = board.clone();
        let places = guess.unseen_mut();
        // Sorting them first hides where they really lie.
        let mut cards: Vec<Card> = places.iter().map(|card| **card).collect();
        sort_few(&mut cards, |&card| card);
        Luck(number).shuffle(&mut cards);
        places.into_iter().zip(cards).for_each(|(place, card)| *place = card);
        guess
    };
    let mut moves = choices(rules, board);
    if moves == [Move::TURN] {
        // Once the stock is empty every card of it has been seen, so the next pass is known.
        let is_known = board.stock().is_some_and(<[Card]>::is_empty);
        let is_futile = is_known && play_out(rules, board.clone(), None) == rules.cards_left(board);
        return (!is_futile).then_some(Move::TURN);
    }
    // Where turning costs nothing, a player who may pass a card by could do so for ever.
    let work = rules.work_left(board);
    moves.retain(|&step| rules.work_left(&after(rules, board.clone(), step)) < work);
    let guesses: Vec<_> = (0..if moves.len() > 1 { GUESSES } else { 0 }).map(guess).collect();
    let loss = |&step: &Move| -> usize {
        let left = |guess: &R::Board| play_out(rules, after(rules, guess.clone(), step), None);
        // Any loss counts as several cards more, since only a win matters.
        guesses.iter().map(left).map(|left| left + 4 * left.min(1)).sum()
    };
    moves.into_iter().min_by_key(loss)
}
