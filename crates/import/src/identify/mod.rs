//! Works out, from deals and their numbers, which dealer shuffled them and how they were dealt.

mod order;
mod shuffles;
mod tables;

use dealvet_rules::deal::{Generator, PYSOLFC_FIRST_OWN_SEED, SeedRange, Shuffle, microsoft_seed};
use dealvet_rules::error::InputError;
use dealvet_rules::game::presets;
use dealvet_rules::{Card, Dealer, Game, GameError, Layout, RuleChanges};
use itertools::{Itertools, iproduct};

use super::board::{BoardError, Orientation};
pub use tables::Reading;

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
    #[error("cards have moved since the deal; give the board before any move, turn or autoplay")]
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
    /// The first sample, as that deals it.
    pub first: Layout,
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
    /// Its number there, which in some languages may be negative.
    pub seed: i128,
    /// Each board that its text could be.
    pub readings: Vec<Reading>,
}

impl Sample {
    /// The number that `dealer` shuffles by, if it takes this seed.
    fn seed_for(&self, dealer: Dealer) -> Option<u128> {
        match (u128::try_from(self.seed), dealer) {
            (Ok(seed), _) => dealer.seeds().contains(&seed).then_some(seed),
            (_, Dealer::Own(own)) => Some(own.generator.like_negative(self.seed.try_into().ok()?)),
            _ => None,
        }
    }

    /// The deck that `dealer` makes from its seed.
    fn deck(&self, dealer: Dealer, game: &Game) -> Option<Vec<Card>> {
        let seed = self.seed_for(dealer)?;
        let mut deck = dealer.fresh_deck(game, seed);
        dealer.shuffle_cards(&mut deck, seed);
        Some(deck.to_vec())
    }

    /// What `dealer` deals from its seed.
    pub fn dealt(&self, dealer: Dealer, game: &Game) -> Option<Layout> {
        match dealer {
            Dealer::Own(_) => Some(Layout::dealt(game, self.deck(dealer, game)?)),
            _ => dealer.deal(&game.without_dealer(), self.seed_for(dealer)?).ok(),
        }
    }

    /// Whether `layout` is this deal.
    pub fn is(&self, layout: Option<Layout>) -> bool {
        layout
            .is_some_and(|dealt| self.readings.iter().any(|it| order::is_dealt(&dealt, &it.board)))
    }
}

/// The number of the Microsoft deal that one of `readings` is, in a built-in game.
pub fn microsoft_number(readings: &[Reading]) -> Option<u128> {
    let games = presets::all();
    let decks = iproduct!(&games, readings)
        .filter_map(|((_, game), it)| order::deck_of(&Dealer::Microsoft.dealing(game), &it.board));
    decks.unique().find_map(|deck| microsoft_seed(&deck))
}

/// What a user knows of their game.
pub struct Identifier {
    /// What the lines of its boards are.
    pub orientation: Option<Orientation>,
    /// The built-in game that it is like.
    pub game: Option<String>,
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
        let is_level = |it: &Reading| it.board.named_piles().foundations().iter().all_equal();
        if fits.is_empty() && samples.iter().any(|it| !it.readings.iter().any(is_level)) {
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
        let deals_all =
            |dealer, game: &Game| samples.iter().all(|it| it.is(it.dealt(dealer, game)));
        let like = |game: &Game| {
            let mut games = tables::completions(game, self.rules);
            games.retain(|game| deals_all(dealer, game));
            games
        };
        let mut presets = self.presets();
        presets.retain(|(_, game)| !like(game).is_empty());
        presets.sort_by_cached_key(|(_, game)| self.changes_to(game));
        let games = match presets.first() {
            Some((_, preset)) => like(preset),
            None => {
                let deck = |table: &Game| samples[0].deck(dealer, table).unwrap_or_default();
                order::own_game(&samples[0].readings, deck)?.iter().flat_map(like).collect()
            }
        };
        let Some(game) = games.first() else { return Ok(None) };
        // A rule with no default must be asked for, unless only one of its values deals these.
        if let (Some((_, preset)), [_, _, ..]) = (game.preset(), &games[..]) {
            preset.with_rules(self.rules)?;
        }
        let dealer = match dealer {
            Dealer::Own(own) => Dealer::Own(
                own.with_every_fraction().keeping(|it: Shuffle| deals_all(Dealer::Own(it), game)),
            ),
            built_in => built_in,
        };
        let Some(first) = samples[0].dealt(dealer, game) else { return Ok(None) };
        let game = game.with_dealer(dealer, good_seeds(dealer, samples));
        let presets = presets.into_iter().map(|(name, _)| name).collect();
        Ok(game.dealer().map(|dealer| Identity { game, dealer, first, presets }))
    }

    /// How many of its rules are not as asked for.
    fn changes_to(&self, game: &Game) -> usize {
        self.rules.unlike(*game.stated()).given().count()
    }
}

/// Ports of one shuffle part ways at 0 and where a seed outgrows a word. So the `samples` speak
/// only for seeds with as many bits as the largest has, or 31, and for 0 only if that is one.
fn good_seeds(dealer: Dealer, samples: &[Sample]) -> SeedRange {
    let seen = || samples.iter().flat_map(|sample| u128::try_from(sample.seed));
    let (lowest, largest) = (seen().min().unwrap_or(1), seen().max().unwrap_or(1));
    let own = dealer.seeds();
    let mut first = lowest.min(1);
    let mut last = SeedRange::last_like(largest).min(*own.end());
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
    SeedRange { first, last }
}
