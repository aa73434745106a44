//! A game, as data.

mod dealing;
mod error;
mod file;
mod naming;
pub mod presets;
mod rules;
mod stated;
#[cfg(test)]
mod tests;

use itertools::Itertools;

pub use dealing::{Dealing, Deck, StockOrder};
pub use error::GameError;
pub use file::{FORMAT, GameFileError};
pub use rules::{Autoplay, Build, Doubt, EmptyColumn, Runs};
pub use stated::{RULES, Rule, RuleChanges, Values};

use crate::deal::{GameDealer, SeedRange};
use crate::family::AnyRules;
pub use crate::open::{MAX_CELLS, MAX_COLUMNS, MIN_COLUMNS};
use crate::{Card, Dealer, Error, Family, Place, Rules, Table, sort_few};

/// The highest [`Game::format_version`].
pub const NEWEST_VERSION: u64 = 4;

/// The rules of a game, and where its cards are dealt.
///
/// ```
/// # use dealvet_rules as dealvet;
/// let game = dealvet::Game::named("freecell")?;
/// assert_eq!((game.name(), game.columns(), game.cells()), ("FreeCell", 8, 4));
/// # Ok::<(), dealvet::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(crate) name: String,
    /// Every rule that its family has, by name.
    stated: RuleChanges,
    /// The same, as the family holds them.
    pub(crate) rules: AnyRules,
    /// In order, and each once.
    doubts: Vec<Doubt>,
    pub(crate) dealing: Dealing,
    /// Only a game file has one. Other files keep theirs beside the game.
    pub(crate) dealer: Option<GameDealer>,
}

/// What a family says of its rules, whatever the game.
struct Vocabulary {
    usual: RuleChanges,
    choices: &'static [&'static str],
    needs: &'static [&'static str],
}

impl Vocabulary {
    fn of(family: Family) -> Self {
        with_family!(family, R => Self { usual: R::usual(), choices: R::CHOICES, needs: R::NEEDS })
    }
}

impl Game {
    /// A built-in game that needs no further rule, such as `freecell`, `bakers`, `eight-off` or
    /// `seahaven`. For the others, see [`Game::named_with`].
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::named_with(name, RuleChanges::default())
    }

    /// A built-in game, with the rules that it needs and any others that differ.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// let mut rules = dealvet::RuleChanges::default();
    /// rules.draw = Some(1);
    /// assert_eq!(dealvet::Game::named_with("klondike", rules)?.name(), "Klondike (draw 1)");
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn named_with(name: &str, rules: RuleChanges) -> Result<Self, Error> {
        Ok(presets::named(name)?.with_rules(rules)?)
    }

    /// A game that is dealt by hand, with its family's usual rules where `rules` has none.
    fn unchecked(family: Family, name: &str, rules: RuleChanges) -> Self {
        let stated = rules.over(Vocabulary::of(family).usual);
        let mut game = Self {
            name: name.to_owned(),
            stated,
            rules: AnyRules::new(family, &stated),
            doubts: Vec::new(),
            dealing: Dealing::default(),
            dealer: None,
        };
        game.dealing.places = game.by_hand();
        game
    }

    /// The one place that refuses a rule that a family lacks, and asks for one that it needs.
    fn checked(mut self) -> Result<Self, GameError> {
        let Vocabulary { usual, choices, needs } = Vocabulary::of(self.family());
        for (rule, value) in self.stated.unlike(usual).given() {
            if choices.contains(&rule.key) {
                rule.check(&value)?;
            } else if RuleChanges::neutral().given().any(|it| it == (rule, value.clone())) {
                self.stated.clear(rule);
            } else {
                return Err(
                    self.lacking(rule.key, format!("{} {}", rule.word, stated::spelt(&value)))
                );
            }
        }
        if !self.doubts.is_empty() && !choices.contains(&"doubts") {
            return Err(self.lacking("doubts", "doubts".to_owned()));
        }
        let given: Vec<_> = self.stated.given().map(|(rule, _)| rule).collect();
        let is_missing = |rule: &&Rule| needs.contains(&rule.key) && !given.contains(rule);
        let missing: Vec<_> = RULES.iter().filter(is_missing).collect();
        if !missing.is_empty() {
            return Err(GameError::Needs(self.base_name().to_owned(), missing));
        }
        with_rules!(self, rules => rules.check().and(rules.check_dealing(&self.dealing)))?;
        Ok(self)
    }

    fn lacking(&self, key: &str, rule: String) -> GameError {
        let games = presets::BUILT_IN.iter().dedup_by(|a, b| a.1.family() == b.1.family());
        let having = games.filter(|(_, game)| Vocabulary::of(game.family()).choices.contains(&key));
        let others = having.map(|(preset, _)| preset.key).collect();
        GameError::Lacks { game: self.base_name().to_owned(), rule, others }
    }

    /// The same game with some rules changed. Its name gains each of them but the cells.
    ///
    /// ```
    /// # use dealvet_rules as dealvet;
    /// use dealvet::{EmptyColumn, Game, RuleChanges};
    ///
    /// let mut changes = RuleChanges::default();
    /// changes.empty_column = Some(EmptyColumn::AnyCard);
    /// let game = Game::named("eight-off")?.with_rules(changes)?;
    /// assert_eq!(game.name(), "Eight Off (empty any-card)");
    /// # Ok::<(), dealvet::Error>(())
    /// ```
    pub fn with_rules(&self, changes: RuleChanges) -> Result<Self, GameError> {
        let mut game = self.restated(changes);
        game.dealing = self.dealing_with(changes);
        // To state a rule settles it.
        game.doubts.retain(|&doubt| doubt != Doubt::LongerRuns || changes.runs.is_none());
        Ok(game.checked()?.renamed_from(self))
    }

    fn restated(&self, changes: RuleChanges) -> Self {
        let stated = changes.over(self.stated);
        Self { stated, rules: AnyRules::new(self.family(), &stated), ..self.clone() }
    }

    /// How it would be dealt with these changes: across the columns if those are more or fewer, and
    /// still by hand if it was.
    pub(crate) fn dealing_with(&self, changes: RuleChanges) -> Dealing {
        match changes.unlike(self.stated).columns {
            Some(columns) => self.dealing.across(columns),
            None if changes != RuleChanges::default() && self.dealing.places == self.by_hand() => {
                Dealing { places: self.restated(changes).by_hand(), ..self.dealing }
            }
            None => self.dealing.clone(),
        }
    }

    fn by_hand(&self) -> Vec<Place> {
        with_rules!(self, rules => rules.places())
    }

    /// The same game with its cards dealt in another order, or to other places.
    pub fn with_deal(&self, home: [u8; 4], places: Vec<Place>) -> Result<Self, GameError> {
        self.with_dealing(Dealing { home, places, ..self.dealing })
    }

    /// The same, with the order of its stock too.
    pub fn with_dealing(&self, dealing: Dealing) -> Result<Self, GameError> {
        Ok(Self { dealing, ..self.clone() }.checked()?.renamed_from(self))
    }

    /// The same game, where the card that is dealt to any stock last is turned first.
    pub fn with_last_on_top(&self) -> Self {
        let mut game = self.clone();
        if self.table().has_stock {
            game.dealing.stock = StockOrder::LastOnTop;
        }
        game.renamed_from(self)
    }

    /// The same game, which `dealer` is known to deal for these `seeds`.
    pub fn with_dealer(&self, dealer: Dealer, seeds: SeedRange) -> Self {
        Self { dealer: Some(GameDealer::new(dealer, seeds)), ..self.clone() }
    }

    /// Its rules alone, as a manifest or a calendar stores them.
    pub fn without_dealer(&self) -> Self {
        Self { dealer: None, ..self.clone() }
    }

    /// The same game, where its description leaves these moves open.
    pub fn with_doubts(&self, doubts: impl IntoIterator<Item = Doubt>) -> Self {
        let mut doubts = Vec::from_iter(doubts);
        sort_few(&mut doubts, |&doubt| doubt);
        doubts.dedup();
        Self { doubts, ..self.clone() }
    }

    /// The same game under a name of its own. If that is a built-in game's, it says how it differs.
    pub fn with_name(&self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self.clone() }.truly_named()
    }

    /// The same game, with every card left for the player to send home.
    pub fn without_autoplay(&self) -> Self {
        let autoplay = self.stated.autoplay.and(Some(Autoplay::None));
        self.restated(RuleChanges { autoplay, ..RuleChanges::default() })
    }

    /// The same rules with a deal that fills no cell, so that any number of cells makes a game.
    pub fn without_dealt_cells(&self) -> Self {
        let mut game = self.clone();
        let to_cells = game.dealing.places.iter_mut().filter(|it| matches!(it, Place::Cell(_)));
        to_cells.for_each(|place| *place = Place::Column(0));
        game
    }

    /// The name to show people.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which kind of game it is.
    #[inline]
    pub fn family(&self) -> Family {
        self.rules.family()
    }

    /// Each rule that its family has. The others are None.
    #[inline]
    pub fn stated(&self) -> &RuleChanges {
        &self.stated
    }

    /// The piles that it has.
    #[inline]
    pub fn table(&self) -> Table {
        with_rules!(self, rules => rules.table())
    }

    /// How many columns there are.
    pub fn columns(&self) -> u8 {
        self.table().columns
    }

    /// How many cells there are.
    pub fn cells(&self) -> u8 {
        self.table().cells.unwrap_or(0)
    }

    /// What a card may lie on.
    pub fn build(&self) -> Build {
        self.stated.build.unwrap_or(Build::AnySuit)
    }

    /// What an empty column takes.
    pub fn empty_column(&self) -> EmptyColumn {
        self.stated.empty_column.unwrap_or(EmptyColumn::None)
    }

    /// How long a run may be.
    pub fn runs(&self) -> Runs {
        self.stated.runs.unwrap_or_default()
    }

    /// Whether a foundation's top card may come back to a column or a cell.
    pub fn take_back(&self) -> bool {
        self.stated.take_back.unwrap_or_default()
    }

    /// What the game itself sends home.
    pub fn autoplay(&self) -> Autoplay {
        self.stated.autoplay.unwrap_or_default()
    }

    /// The moves that its description leaves open.
    pub fn doubts(&self) -> &[Doubt] {
        &self.doubts
    }

    /// How it lays out a shuffled deck, unless its dealer has a way of its own.
    pub fn dealing(&self) -> &Dealing {
        &self.dealing
    }

    /// Whether `card` starts at home, and so is passed over in dealing.
    pub fn starts_home(&self, card: Card) -> bool {
        self.dealing.starts_home(card)
    }

    /// The top card of each foundation that starts with any.
    pub fn home_cards(&self) -> Vec<Card> {
        Card::of_ranks(self.dealing.home)
    }

    /// Where each card off the shuffled deck goes, but those that start at home.
    pub fn deal_order(&self) -> &[Place] {
        &self.dealing.places
    }

    /// How many cells the deal fills.
    pub fn filled_cells(&self) -> u8 {
        self.dealing.filled_cells()
    }

    /// The dealer that its game file names or describes.
    pub fn dealer(&self) -> Option<Dealer> {
        self.dealer.map(GameDealer::dealer)
    }

    /// The `version` of a stored file that holds this game and a `dealer`.
    pub fn format_version_with(&self, dealer: Option<Dealer>) -> u64 {
        self.format_version().max(dealer.map_or(1, Dealer::format_version))
    }

    /// The `version` of a stored file that holds this game: the first that has all its rules.
    pub fn format_version(&self) -> u64 {
        let of_home = if self.dealing.home == [0; 4] { 1 } else { 2 };
        let of_doubts = if self.doubts.is_empty() { 1 } else { 3 };
        with_rules!(self, rules => rules.format_version()).max(of_home).max(of_doubts)
    }
}
