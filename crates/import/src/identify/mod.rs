//! Works out, from deals and their numbers, which dealer shuffled them and how they were dealt.

mod order;
mod shuffles;

use dealvet_rules::deal::{Generator, PYSOLFC_FIRST_OWN_SEED, Span, microsoft_seed};
use dealvet_rules::error::InputError;
use dealvet_rules::game::{MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS, presets};
use dealvet_rules::klondike::STOCK;
use dealvet_rules::{Dealer, Game, GameError, Layout, PilesError, RuleChanges};
use itertools::{Itertools, iproduct};

use super::board::{self, BoardError, Orientation};

/// Why a board says nothing of how it was dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IdentifyError {
    /// It cannot be read.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The rules that were asked for make no game with this deal.
    #[error(transparent)]
    Rules(#[from] GameError),
    /// It is a list of the cards.
    #[error("a flat deck does not show where its cards go; give the columns")]
    FlatDeck,
    /// The game is under way.
    #[error("cards have gone home since the deal; give the board before any move or autoplay")]
    UnderWay,
}

impl InputError for IdentifyError {}

/// A game that deals every sample.
#[derive(Debug)]
pub struct Identity {
    /// It has its dealer. The rules that no layout shows are as asked for, or a built-in game's.
    pub game: Game,
    /// The dealer in that game.
    pub dealer: Dealer,
    /// The built-in games that are dealt this way, with the most like [`Identity::game`] first.
    pub presets: Vec<&'static str>,
}

/// What some samples show.
pub enum Finding {
    /// Every dealer that fits them deals other seeds as this one does.
    One(Box<Identity>),
    /// Several fit, and deal this seed differently.
    Several(u128),
    /// None fits.
    Nothing,
}

/// A deal that a user's game made.
pub struct Sample {
    /// Its number there.
    pub seed: u128,
    /// Each board that its text could be.
    pub boards: Vec<Layout>,
}

impl Sample {
    /// Whether `dealer` deals it in `game`, from `seed`.
    pub fn is_dealt(&self, dealer: Dealer, game: &Game, seed: u128) -> bool {
        let is_board = |dealt| self.boards.iter().any(|board| order::is_dealt(&dealt, board));
        dealer.deal(game, seed).is_ok_and(is_board)
    }
}

/// The number of the Microsoft deal that one of `boards` is, in a built-in game.
pub fn microsoft_number(boards: &[Layout]) -> Option<u128> {
    let games = presets::all();
    let decks = iproduct!(&games, boards).filter_map(|((_, game), it)| order::deck_of(game, it));
    decks.unique().find_map(|deck| microsoft_seed(&deck))
}

/// What a user knows of their game.
pub struct Identifier {
    /// What the lines of its boards are.
    pub orientation: Option<Orientation>,
    /// Its rules.
    pub rules: RuleChanges,
    /// Its dealer.
    pub dealer: Option<Dealer>,
}

impl Identifier {
    /// Tries the built-in dealers, and then every shuffle that is made of well-known parts.
    pub fn identify(&self, samples: &[Sample]) -> Result<Finding, IdentifyError> {
        let Some(first) = samples.first() else { return Ok(Finding::Nothing) };
        for dealer in self.dealer.map_or(Dealer::ALL.to_vec(), |only| vec![only]) {
            if let Some(identity) = self.fit(dealer, samples)? {
                return Ok(Finding::One(identity.into()));
            }
        }
        let shuffles = self.dealer.is_none().then(|| shuffles::fitting(first));
        let fits = shuffles.into_iter().flatten().map(|own| self.fit(Dealer::Own(own), samples));
        let fits: Vec<_> = fits.flatten_ok().try_collect()?;
        let is_level = |board: &Layout| order::home_ranks(board).iter().all_equal();
        if fits.is_empty() && samples.iter().any(|it| !it.boards.iter().any(is_level)) {
            return Err(IdentifyError::UnderWay);
        }
        let ends = fits.iter().flat_map(|it| <[u128; 2]>::from(it.dealer.seeds().into_inner()));
        let tells_apart = |&seed: &u128| {
            !fits.iter().filter_map(|it| it.dealer.deal(&it.game, seed).ok()).all_equal()
        };
        if let Some(seed) = [1203, 987_654].into_iter().chain(ends).find(tells_apart) {
            return Ok(Finding::Several(seed));
        }
        let plainest = fits.into_iter().min_by_key(|it| {
            !it.game.deal_order().is_sorted_by_key(|place| place.column()) && it.presets.is_empty()
        });
        Ok(plainest.map_or(Finding::Nothing, |identity| Finding::One(identity.into())))
    }

    /// The game in which `dealer` deals all the `samples`, if there is one.
    fn fit(&self, dealer: Dealer, samples: &[Sample]) -> Result<Option<Identity>, IdentifyError> {
        let Ok(deck) = dealer.shuffle(samples[0].seed) else { return Ok(None) };
        let deals_all = |game: &Game| samples.iter().all(|it| it.is_dealt(dealer, game, it.seed));
        let dealing = presets::all().into_iter().filter(|(_, game)| deals_all(game));
        let (presets, games): (Vec<_>, Vec<_>) =
            dealing.sorted_by_cached_key(|(_, game)| self.changes_to(game)).unzip();
        let game = match games.into_iter().next() {
            None => order::own_game(&samples[0].boards, &deck)?.filter(deals_all),
            preset => preset,
        };
        let Some(game) = game else { return Ok(None) };
        if game.stock().is_some() && self.rules.draw.is_none() {
            return Err(GameError::Draw.into());
        }
        let game = game.with_rules(self.rules)?.with_dealer(dealer, good_seeds(dealer, samples));
        Ok(game.dealer().map(|dealer| Identity { game, dealer, presets }))
    }

    /// How many of its rules are not as asked for.
    fn changes_to(&self, game: &Game) -> usize {
        let asked = game.with_rules(self.rules).map(|asked| asked.changes_from(game));
        asked.map_or(usize::MAX, |RuleChanges { cells, build, empty_column, runs, .. }| {
            let differs =
                [cells.is_some(), build.is_some(), empty_column.is_some(), runs.is_some()];
            differs.into_iter().map(usize::from).sum()
        })
    }

    /// What the text could be, on a table of any size.
    pub fn boards(&self, text: &str) -> Result<Vec<Layout>, IdentifyError> {
        let klondike = presets::named("klondike")?;
        match board::read_form(
            &klondike.with_rules(self.rules).unwrap_or(klondike),
            text,
            self.orientation,
        ) {
            Ok((_, true)) => return Err(IdentifyError::FlatDeck),
            Ok((board, _)) => {
                let is_fresh = board.talon().is_some_and(|talon| talon.stock.len() == STOCK);
                return if is_fresh { Ok(vec![board]) } else { Err(IdentifyError::UnderWay) };
            }
            Err(fault) if self.rules.draw.is_some() => return Err(fault.into()),
            Err(_) => {}
        }
        let widths = self.rules.columns.map_or(MIN_COLUMNS..=MAX_COLUMNS as u8, |only| only..=only);
        let orientations = self
            .orientation
            .map_or(vec![Orientation::Columns, Orientation::Rows], |only| vec![only]);
        // The second starts with its aces at home, which a board may then leave out.
        let families = [Game::freecell(), presets::named("beleaguered-castle")?];
        let mut readings = Vec::new();
        for (family, columns, cells) in iproduct!(&families, widths, [4, MAX_CELLS as u8]) {
            let mut size = RuleChanges::cells(cells);
            size.columns = Some(columns);
            let table = family.with_rules(size)?;
            // Where the text does not show what its lines are, the deck may.
            match board::read(&table, text, self.orientation) {
                Err(BoardError::RowsOrColumns | BoardError::Shape(..)) => readings
                    .extend(orientations.iter().map(|&each| board::read(&table, text, Some(each)))),
                reading => readings.push(reading),
            }
        }
        let (boards, faults): (Vec<_>, Vec<_>) = readings.into_iter().partition_result();
        let is_miscount =
            |fault: &BoardError| matches!(fault, BoardError::Piles(PilesError::NotADeck { .. }));
        match faults.into_iter().find_or_last(is_miscount) {
            Some(fault) if boards.is_empty() => Err(fault.into()),
            _ => Ok(boards.into_iter().unique().collect()),
        }
    }
}

/// Ports of one shuffle part ways at 0 and where a seed outgrows a word. So the `samples` speak
/// only for seeds with as many bits as the largest has, or 31, and for 0 only if that is one.
fn good_seeds(dealer: Dealer, samples: &[Sample]) -> Span {
    let seen = || samples.iter().map(|sample| sample.seed);
    let (lowest, largest) = (seen().min().unwrap_or(1), seen().max().unwrap_or(1));
    let own = dealer.seeds();
    let mut first = lowest.min(1);
    let mut last = Span::last_like(largest).min(*own.end());
    match dealer {
        // A game may have its Mersenne Twister, and not its Microsoft deals.
        Dealer::Pysolfc if lowest >= PYSOLFC_FIRST_OWN_SEED => first = PYSOLFC_FIRST_OWN_SEED,
        // Such a generator sticks at its modulus, and each port has its own way out.
        Dealer::Own(shuffle) => match shuffle.generator {
            Generator::Lcg(lcg) if lcg.increment.0 == 0 && largest < lcg.modulus.0 => {
                last = last.min(lcg.modulus.0 - 1);
            }
            _ => {}
        },
        _ => {}
    }
    Span { first, last }
}
