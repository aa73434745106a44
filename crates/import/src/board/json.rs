//! A board as a JSON object: pasted, on a line of a boards file, or in a request.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::cards::{Face, Shown, named_card, read_card, read_shown};
use super::draft::Draft;
use super::pieces::words;
use super::{BoardError, unknown};
use crate::vocabulary::{Term, holds_rules, letters};
use dealvet_rules::{Card, Game, Layout, Suit};

/// How many objects may lie one inside another.
const DEEPEST: usize = 8;

/// Its keys in their order, repeats too, with their values unread.
pub(crate) struct Object<'a>(Vec<(Key<'a>, &'a RawValue)>);

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Object<'a> {
    pub fn get<T: Deserialize<'a>>(&self, key: &str) -> Result<Option<T>, BoardError> {
        let found = self.0.iter().find(|(own, _)| own.0.eq_ignore_ascii_case(key));
        found.map_or(Ok(None), |(_, value)| parse(key, value))
    }

    pub fn layout(&self, game: &Game) -> Result<Layout, BoardError> {
        self.layout_with(game, Draft::default())
    }

    /// `draft` has what the lines around the object say.
    pub(super) fn layout_with(&self, game: &Game, draft: Draft) -> Result<Layout, BoardError> {
        let mut reader = Reader { game, draft, piles: Vec::new() };
        reader.object(self, 0)?;
        let Reader { mut draft, piles, .. } = reader;
        let is_named = |name: &str| piles.iter().any(|(_, own)| own == name);
        let is_long = |pile: &Option<Vec<Card>>| pile.as_ref().is_some_and(|it| it.len() > 1);
        if !piles.iter().any(|(term, _)| matches!(term, Term::Columns | Term::Rows)) {
            return Err(BoardError::NoColumns);
        } else if is_named("tableaupiles") {
            // Solvitaire turns its stock from the end.
            draft.piles.stock.iter_mut().for_each(|stock| stock.reverse());
        } else if !(is_named("stock") && (is_named("columns") || is_named("rows")))
            && (is_long(&draft.piles.stock) || is_long(&draft.piles.waste) && !is_named("columns"))
        {
            return Err(BoardError::UnclearOrder);
        }
        draft.settle(game)
    }
}

struct Reader<'g> {
    game: &'g Game,
    draft: Draft,
    /// Each that has been read, and the letters of its key.
    piles: Vec<(Term, String)>,
}

impl Reader<'_> {
    fn object(&mut self, object: &Object, depth: usize) -> Result<(), BoardError> {
        for (Key(key), value) in &object.0 {
            let (term, text) = (Term::of(key), value.get());
            // A pile's key may hold a count, or a rule as a game file has it.
            let is_plain = text.starts_with(|c: char| c.is_ascii_digit())
                || ["null", "hidden", "plays", "columns", "peaks"]
                    .contains(&text.trim_matches('"'));
            match (term, text.as_bytes()[0]) {
                (Term::Dealer, _) => {}
                _ if term.is_pile() && !is_plain => self.pile(term, key, value)?,
                (Term::Aside, b'"') => {}
                (_, b'{') if depth == DEEPEST => return Err(BoardError::TooDeep(DEEPEST)),
                (_, b'{') if holds_rules(key) => {
                    for (Key(key), value) in parse::<Object>(key, value)?.0 {
                        self.draft.note_rule(self.game, &key, value.get().trim_matches('"'))?;
                    }
                }
                (Term::Game | Term::Unclear | Term::Unknown | Term::Aside, b'{') => {
                    let mut inner: Object = parse(key, value)?;
                    // Anything may be kept in an aside, so only a rule counts there.
                    let is_rule =
                        |key: &str| matches!(Term::of(key), Term::Rule(_) | Term::Redeals);
                    inner.0.retain(|(Key(key), _)| term != Term::Aside || is_rule(key));
                    self.object(&inner, depth + 1)?;
                }
                (_, b'[' | b'"') if holds_cards(value) => {
                    return Err(BoardError::StrayCards(key.to_string()));
                }
                _ => self.draft.note(self.game, key, text.trim_matches('"'))?,
            }
        }
        Ok(())
    }

    fn pile(&mut self, term: Term, key: &str, value: &RawValue) -> Result<(), BoardError> {
        if let Some((_, earlier)) = self.piles.iter().find(|(own, _)| *own == term) {
            return Err(BoardError::Twice(earlier.clone(), key.to_owned()));
        }
        self.piles.push((term, letters(key)));
        if self.game.table().names_cards {
            unknown::check_json(term, &parse(key, value)?)
                .map_err(|card| BoardError::Value(key.to_owned(), card.to_string()))?;
        }
        let Draft { columns, piles, .. } = &mut self.draft;
        let cards = || parse(key, value).map(|places: Places| places.cards().collect());
        match term {
            Term::Columns => {
                let lists: Vec<Places> = parse(key, value)?;
                columns.extend(lists.into_iter().map(|it| it.0.into_iter().flatten().collect()));
            }
            Term::Rows => {
                let rows: Vec<Places> = parse(key, value)?;
                piles.rows = rows.iter().map(|row| row.places().collect()).collect();
            }
            Term::Cells => piles.cells = parse::<Places>(key, value)?.places().collect(),
            Term::Stock => piles.stock = Some(cards()?),
            Term::Waste => piles.waste = Some(cards()?),
            _ => piles.home = home_cards(key, parse(key, value)?)?,
        }
        Ok(())
    }
}

fn parse<'a, T: Deserialize<'a>>(key: &str, value: &'a RawValue) -> Result<T, BoardError> {
    serde_json::from_str(value.get()).map_err(|error| under(key, &error))
}

/// The error's place is within the value, so the key says more.
fn under(key: &str, error: &serde_json::Error) -> BoardError {
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
    BoardError::Value(key.to_owned(), cause.to_owned())
}

impl From<serde_json::Error> for BoardError {
    fn from(error: serde_json::Error) -> Self {
        // "Line 1" would mislead, where the text is one line of a longer file.
        let (cause, place) = (error.to_string(), format!(" at line 1 column {}", error.column()));
        Self::Syntax(cause.strip_suffix(&place).unwrap_or(&cause).to_owned())
    }
}

/// The cards of the foundations, from the piles, their tops, or a rank for each suit.
fn home_cards(key: &str, piles: Value) -> Result<Vec<Card>, BoardError> {
    let of_suit = |(suit, pile): (String, Value)| match named_card(&pile, &suit) {
        _ if pile == 0 => Ok(Value::Null),
        None if pile.is_number() => Err(BoardError::NotRanks),
        card => Ok(card.map_or(pile, |card| card.to_string().into())),
    };
    let piles = match piles {
        Value::Object(by_suit) => by_suit.into_iter().map(of_suit).collect::<Result<_, _>>()?,
        piles => piles,
    };
    let number =
        |pile: &Value| pile.as_f64().or_else(|| pile.as_str()?.parse::<u8>().ok().map(f64::from));
    let Some(numbers) =
        piles.as_array().filter(|piles| piles.iter().any(|it| number(it).is_some()))
    else {
        let places = Places::deserialize(piles).map_err(|error| under(key, &error))?;
        return Ok(places.cards().collect());
    };
    let rank = |pile| (0..=Card::KING).find(|&rank| number(pile) == Some(rank.into()));
    let ranks = numbers.iter().map(rank).collect::<Option<Vec<_>>>().filter(|it| it.len() == 4);
    let suits = Suit::ALL.into_iter().zip(ranks.ok_or(BoardError::NotRanks)?);
    Ok(suits.filter_map(|(suit, rank)| suit.card(rank)).collect())
}

/// Whether `value` is some of the cards. Whole decks are what was dealt from.
fn holds_cards(value: &RawValue) -> bool {
    serde_json::from_str::<Places>(value.get()).is_ok_and(|it| it.cards().count() % 52 != 0)
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'de> de::Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// Cards in any spelling and empty places, however they are grouped.
#[derive(Default)]
struct Places(Vec<Option<Shown>>);

impl Places {
    fn places(&self) -> impl Iterator<Item = Option<Card>> {
        self.0.iter().map(|place| place.map(|shown| shown.card))
    }

    fn cards(&self) -> impl Iterator<Item = Card> {
        self.places().flatten()
    }
}

impl<'de> Deserialize<'de> for Places {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut places = Self(Vec::with_capacity(8));
        deserializer.deserialize_any(&mut places).map(|()| places)
    }
}

impl<'de> DeserializeSeed<'de> for &mut Places {
    type Value = ();

    /// An empty item is an empty place.
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let before = self.0.len();
        deserializer.deserialize_any(&mut *self)?;
        self.0.resize(self.0.len().max(before + 1), None);
        Ok(())
    }
}

impl<'de> de::Visitor<'de> for &mut Places {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("cards such as \"TD\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        if let Some(card) = Card::from_standard(text) {
            self.0.push(Some(Shown { card, face: Face::Unmarked }));
            return Ok(());
        }
        for word in words(text) {
            self.0.push(read_shown(&word).map_err(E::custom)?);
        }
        Ok(())
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    /// One card, or a pile: `{"cards": […], "faceUpCount": 2}` or `{"down": […], "up": […]}`.
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let (mut rank, mut suit, mut marks) = (Value::Null, Value::Null, Vec::new());
        let [mut down, mut plain, mut up] = [None, None, None];
        while let Some((key, value)) = entries.next_entry::<String, Value>()? {
            let list = || Places::deserialize(&value).map(Some).map_err(de::Error::custom);
            match &*key.to_ascii_lowercase() {
                "rank" => rank = value,
                "value" if rank.is_null() => rank = value,
                "suit" => suit = value,
                "card" | "cards" => plain = list()?,
                "id" | "code" if value.as_str().and_then(read_card).is_some() => plain = list()?,
                _ => match (Term::of(&key), value.is_array()) {
                    (Term::FaceDown, true) => down = list()?,
                    (Term::FaceUp, true) => up = list()?,
                    (term @ (Term::FaceDown | Term::FaceUp), false) => marks.push((term, value)),
                    _ => {}
                },
            }
        }
        if !rank.is_null() || down.is_none() && plain.is_none() && up.is_none() {
            let card = suit.as_str().and_then(|suit| named_card(&rank, suit)).ok_or_else(|| {
                let example = r#"write one as {"rank": "Q", "suit": "hearts"}"#;
                de::Error::custom(format!(
                    "no card has the rank {rank:.20} and the suit {suit:.20}; {example}"
                ))
            })?;
            plain = Some(Places(vec![Some(Shown { card, face: Face::Unmarked })]));
        }
        let mut cards = Vec::new();
        for (list, face) in [(down, Face::Down), (plain, Face::Unmarked), (up, Face::Up)] {
            cards.extend(list.unwrap_or_default().cards().map(|card| Shown { card, face }));
        }
        for (term, value) in marks {
            let count = value.as_bool().map(u64::from).or(value.as_u64());
            let Some(count) = count.map(|count| count as usize) else { continue };
            let hidden =
                if term == Term::FaceUp { cards.len().saturating_sub(count) } else { count };
            for (depth, shown) in cards.iter_mut().enumerate() {
                shown.face = if depth < hidden { Face::Down } else { Face::Up };
            }
        }
        self.0.extend(cards.into_iter().map(Some));
        Ok(())
    }
}
