//! The order of dealing that puts a deck where a board has it.

use dealvet_rules::game::{Dealing, StockOrder};
use dealvet_rules::{Card, Game, Layout, Piles, Place, RuleChanges};
use itertools::{Itertools, iproduct};

use super::Reading;
use crate::board::BoardError;

/// The game that deals one of `readings` from its `deck`, in an order of its own.
pub(super) fn own_game(
    readings: &[Reading],
    deck: impl Fn(&Game) -> Vec<Card>,
) -> Result<Vec<Game>, BoardError> {
    let full = readings.iter().filter(|it| it.board.columns().all(|cards| !cards.is_empty()));
    let games = full.filter_map(|it| Some((unevenness(&it.board), dealing(it, &deck(&it.table))?)));
    // A board that is dealt across is, when turned on its side, one that is dealt down.
    let evenest = games.min_set_by_key(|&(unevenness, _)| unevenness.max(1));
    let games = evenest.into_iter().map(|(_, game)| game).dedup().collect_vec();
    match games.iter().map(Game::dealing).all_equal() {
        true => Ok(games),
        false => Err(BoardError::RowsOrColumns),
    }
}

/// The ways in which the stock could have been dealt.
fn stock_orders(board: &Layout) -> impl Iterator<Item = StockOrder> + Clone + use<> {
    let in_rows = StockOrder::ReversedIn(board.columns().len());
    let is_dealt_in_rows = board.named_piles().waste().is_none() && !board.stock().is_empty();
    [StockOrder::AsDealt, StockOrder::LastOnTop]
        .into_iter()
        .chain(is_dealt_in_rows.then_some(in_rows))
}

/// A board's piles, with each card as the places in a fresh deck that have it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Traces {
    /// One for each way that it could have been dealt.
    stocks: Vec<Vec<Vec<usize>>>,
    columns: Vec<Vec<Vec<usize>>>,
}

impl Traces {
    pub fn new(board: &Layout, fresh: &[Card]) -> Self {
        let trace = |card: &Card| fresh.iter().positions(|own| own == card).collect_vec();
        let stock = |order: StockOrder| {
            board.stock().chunks(order.packet()).flat_map(|it| it.iter().rev()).map(trace).collect()
        };
        Self {
            stocks: stock_orders(board).map(stock).dedup().collect(),
            columns: board.columns().map(|cards| cards.iter().map(trace).collect()).collect(),
        }
    }

    /// Whether each pile's cards come off the deck in their order, as any dealing leaves them.
    /// `turns` says when each card of the fresh deck does, from 1.
    pub fn keep_order(&self, turns: &[usize]) -> bool {
        let is_in_order = |pile: &Vec<Vec<usize>>| {
            let next = |last, copies: &Vec<usize>| {
                copies.iter().map(|&place| turns[place]).filter(|&turn| turn > last).min()
            };
            pile.iter().try_fold(0, next).is_some()
        };
        self.stocks.iter().any(is_in_order) && self.columns.iter().all(is_in_order)
    }
}

/// Each card of the board but those at home, with its place, in the order that a pile gets them.
fn placed(board: &Layout) -> Vec<(Place, Card)> {
    let piles = Piles::from(board);
    let rows = piles.rows.into_iter().map(|row| row.into_iter().flatten().collect_vec());
    let cells = board.cell_cards().into_iter().map(|card| vec![card]);
    let lists = (0..).map(Place::Column).zip(piles.columns);
    let lists =
        lists.chain((0..).map(Place::Row).zip(rows)).chain((0..).map(Place::Cell).zip(cells));
    let others = [(Place::Waste, board.waste().to_vec()), (Place::Stock, board.stock().to_vec())];
    lists.chain(others).flat_map(|(place, cards)| iproduct!([place], cards)).collect()
}

/// The deck that `dealing` would lay out as `board`.
pub(super) fn deck_of(dealing: &Dealing, board: &Layout) -> Option<[Card; 52]> {
    let mut piles = placed(board).into_iter().rev().into_group_map();
    dealing.places.iter().map_while(|place| piles.get_mut(place)?.pop()).collect_array()
}

/// Lines of one to seven cards may be columns or rows, and are rows only if they cannot be columns.
fn unevenness(board: &Layout) -> usize {
    let heights = board.columns().map(<[_]>::len).minmax().into_option();
    heights.map_or(usize::MAX, |(lowest, highest)| highest - lowest)
}

/// The game that puts each card of `deck` where the board has it, if dealing can do that.
fn dealing(Reading { table, board }: &Reading, deck: &[Card]) -> Option<Game> {
    // Foundations that are not level were played to, and would be others in the next deal.
    let home = Some(board.named_piles().foundations()).filter(|home| home.iter().all_equal())?;
    let cells =
        table.table().cells.map(|_| Game::freecell().cells().max(board.cell_cards().len() as u8));
    let table =
        table.with_rules(cells.map_or_else(RuleChanges::default, RuleChanges::cells)).ok()?;
    let orders = match deck.iter().all_unique() {
        true => vec![traced(board, deck)],
        false => usual_orders(board),
    };
    let dealings = iproduct!(orders, stock_orders(board));
    let games =
        dealings.flat_map(|(places, stock)| table.with_dealing(Dealing { home, places, stock }));
    games.into_iter().find(|game| is_dealt(&Layout::dealt(game, deck.iter().copied()), board))
}

/// Where each card of `deck` is. Cells are filled from the first.
fn traced(board: &Layout, deck: &[Card]) -> Vec<Place> {
    let (placed, mut cells) = (placed(board), (0..).map(Place::Cell));
    let place = |card: &Card| match placed.iter().find(|it| it.1 == *card)?.0 {
        Place::Cell(_) => cells.next(),
        place => Some(place),
    };
    deck.iter().filter_map(place).collect()
}

/// A card that has a twin does not show where it came from, so these are tried: across or down,
/// with the top cards in their turn or last, and the stock after or before.
fn usual_orders(board: &Layout) -> Vec<Vec<Place>> {
    let spots = (0..).zip(board.columns()).flat_map(|(column, cards)| {
        (1..=cards.len()).map(move |depth| (column, depth, depth == cards.len()))
    });
    let (spots, stock) = (spots.collect_vec(), vec![Place::Stock; board.stock().len()]);
    let order = |(is_across, is_top_last, is_stock_last)| {
        let turn = |&&(_, depth, is_top): &&_| {
            let is_late = is_top && is_top_last;
            (is_late, if is_across && !is_late { depth } else { 0 })
        };
        let columns = spots.iter().sorted_by_key(turn).map(|spot| Place::Column(spot.0)).collect();
        if is_stock_last { [columns, stock.clone()] } else { [stock.clone(), columns] }.concat()
    };
    iproduct!([true, false], [false, true], [true, false]).map(order).collect()
}

/// Whether `board` is as `dealt`, but for which cell is which and what has gone home.
pub(super) fn is_dealt(dealt: &Layout, board: &Layout) -> bool {
    let left =
        |cards: &[Card]| cards.iter().copied().filter(|&card| !board.is_home(card)).collect_vec();
    let is_same =
        |(dealt, cards): (&[Card], &[Card])| dealt.starts_with(cards) && left(dealt) == cards;
    (dealt.stock(), dealt.waste()) == (board.stock(), board.waste())
        && dealt.columns().len() == board.columns().len()
        && dealt.columns().zip(board.columns()).all(is_same)
        && dealt.named_piles().rows() == board.named_piles().rows()
}
