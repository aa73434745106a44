//! What a board could be, when its game is not known yet.

use dealvet_rules::game::{MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS, Values, presets};
use dealvet_rules::{Game, GameError, Layout, PilesError, RuleChanges};
use itertools::{Itertools, iproduct};

use super::{Identifier, IdentifyError};
use crate::board::{self, BoardError, Orientation};

/// A board, and a game whose table it fits.
#[derive(Clone, PartialEq)]
pub struct Reading {
    pub(super) table: Game,
    pub(super) board: Layout,
}

/// `game` with these `rules`, and with each value of any other that it needs.
pub(super) fn completions(game: &Game, rules: RuleChanges) -> Vec<Game> {
    let Err(GameError::Needs(_, needed)) = game.with_rules(rules) else {
        return Vec::from_iter(game.with_rules(rules));
    };
    let values = match &needed[0].values {
        Values::Words(words) => words.iter().map(|&word| word.to_owned()).collect(),
        Values::Count(range) => range.clone().map(|count| count.to_string()).collect(),
        Values::Limit | Values::Switch => vec!["1".to_owned(), "unlimited".to_owned()],
    };
    let with = |value: &String| {
        let mut rules = rules;
        rules.set(needed[0].key, value).map_or(Vec::new(), |()| completions(game, rules))
    };
    values.iter().flat_map(with).collect()
}

impl Identifier {
    /// The built-in games that it may be.
    pub(super) fn presets(&self) -> Vec<(&'static str, Game)> {
        let is_asked =
            |name: &str| self.game.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(name));
        presets::all().into_iter().filter(|(name, _)| is_asked(name)).collect()
    }

    /// One game for each kind of table, in every size that it may have.
    fn tables(&self) -> Vec<Game> {
        let kind = |game: &Game| (game.family(), game.table().rows, game.dealing().home);
        let sizes = |game: Game| {
            if game.table().cells.is_none() {
                return completions(&game, self.rules);
            }
            let widths = self.rules.columns.map_or(MIN_COLUMNS..=MAX_COLUMNS as u8, |it| it..=it);
            let sized = iproduct!(widths, [4, MAX_CELLS as u8]).flat_map(|(columns, cells)| {
                let mut size = RuleChanges::cells(cells);
                size.columns = Some(columns);
                game.with_rules(size.over(self.rules))
            });
            sized.collect()
        };
        self.presets().into_iter().map(|(_, game)| game).unique_by(kind).flat_map(sizes).collect()
    }

    /// Each deal that the text could be.
    pub fn readings(&self, text: &str) -> Result<Vec<Reading>, IdentifyError> {
        let both = [Orientation::Columns, Orientation::Rows];
        let (mut readings, mut faults) = (Vec::new(), Vec::new());
        for table in self.tables() {
            let read = |orientation| board::read_form(&table, text, orientation);
            let results = match read(self.orientation) {
                // Where the text does not show what its lines are, the deck may.
                Err(BoardError::RowsOrColumns | BoardError::Shape(..))
                    if self.orientation.is_none() =>
                {
                    both.map(Some).map(read).into()
                }
                result => vec![result],
            };
            for result in results {
                match result {
                    Ok((_, true)) => faults.push(IdentifyError::FlatDeck),
                    Ok((board, _)) if !is_dealt_whole(&table, &board) => {
                        faults.push(IdentifyError::UnderWay);
                    }
                    Ok((board, _)) => readings.push(Reading { table: table.clone(), board }),
                    Err(fault) => faults.push(fault.into()),
                }
            }
        }
        match faults.into_iter().min_by_key(distance) {
            _ if !readings.is_empty() => Ok(readings),
            Some(fault) => Err(fault),
            // No game has all the rules that were asked for, and the first one says why.
            None => {
                let game = presets::named(self.game.as_deref().unwrap_or("freecell"))?;
                game.with_rules(self.rules).map(|_| readings).map_err(Into::into)
            }
        }
    }
}

/// Whether its stock and its waste are as long as a deal leaves them.
fn is_dealt_whole(table: &Game, board: &Layout) -> bool {
    let dealt = board::any_deal(table);
    (dealt.stock().len(), dealt.waste().len()) == (board.stock().len(), board.waste().len())
}

/// The table that a board is nearest to has the fault that is worth telling.
fn distance(fault: &IdentifyError) -> usize {
    use {BoardError::*, PilesError::*};
    match fault {
        IdentifyError::Board(Piles(NotADeck { repeated, missing })) => {
            2 + repeated.len() + missing.len()
        }
        IdentifyError::Board(Piles(Stock(_) | NoSuchPile(_) | Rows(_) | Columns { .. })) => 200,
        IdentifyError::Board(Shape(..) | TooWide(..) | OutOfLine(..) | UnmarkedColumns(_)) => 150,
        IdentifyError::Board(_) => 100,
        _ => 0,
    }
}
