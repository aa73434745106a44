//! A lane stage's part of a strategy: its tables and its weights, by name.

use dealvet_rules::words::nearest;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::weights;

macro_rules! tables {
    ($($table:ident $name:literal: $entries:literal,)+) => {
        /// `docs/reference/strategies.md` says what each is looked up by.
        #[derive(Clone, Copy)]
        pub(super) enum Table { $($table),+ }

        /// Each table's name, and how many entries it has.
        pub const TABLES: &[(&str, usize)] = &[$(($name, $entries)),+];
    };
}

tables! {
    TakenKind "taken_kind": 16,
    TakenWait "taken_wait": 14,
    TakenBlocks "taken_blocks": 13,
    ParkedWait "parked_wait": 14,
    ParkedRank "parked_rank": 14,
    LastKind "last_kind": 16,
    LastRank "last_rank": 14,
    RoomDuring "room_during": 8,
    RoomAfter "room_after": 8,
    LastUse "last_use": 16,
    ShownUse "shown_use": 16,
    SecondUse "second_use": 16,
    ShownWait "shown_wait": 14,
    ShownRank "shown_rank": 14,
    ShownBlocks "shown_blocks": 13,
    SecondWait "second_wait": 14,
    ThirdWait "third_wait": 14,
    LeastWait "least_wait": 14,
    Height "height": 8,
    Depth "depth": 8,
    BuriedNext "buried_next": 8,
    BuriedSecond "buried_second": 8,
    BuriedPlaceable "buried_placeable": 8,
    BuriedWanted "buried_wanted": 8,
    Waits "waits": 14,
    Blocks "blocks": 13,
    Room "room": 8,
}

/// What a position counts, beside its tables.
pub const COUNTS: [&str; 9] = [
    "cards_left",
    "loose",
    "blockers",
    "empty_columns",
    "high_in_cells",
    "second_in_cells",
    "pairs_in_cells",
    "steps_taken",
    "familiar",
];

/// A best-first search that scores all of a position's steps at once, from small tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LaneStage {
    /// The steps that it may try.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<u64>,
    /// One for each of [`COUNTS`].
    #[serde(default, serialize_with = "write_weights", deserialize_with = "read_weights")]
    pub weights: [i32; COUNTS.len()],
    /// One for each of [`TABLES`], as signed bytes, with zeros after its last entry.
    #[serde(serialize_with = "write_tables", deserialize_with = "read_tables")]
    pub tables: Tables,
}

impl LaneStage {
    /// The largest limit. A node's number has to fit in ten bits.
    const MOST_STEPS: u64 = 1_000;

    /// Where a fit starts: it only prefers positions with few cards left, and few of those loose.
    pub fn unfitted(limit: u64) -> Self {
        let mut weights = [0; COUNTS.len()];
        weights[..2].copy_from_slice(&[6, 12]);
        Self { limit: Some(limit), weights, tables: [[0; 16]; TABLES.len()] }
    }

    /// Refuses a limit that it could not reach.
    pub fn checked<E: Error>(self) -> Result<Self, E> {
        if self.limit.is_some_and(|limit| limit <= Self::MOST_STEPS) {
            return Ok(self);
        }
        Err(E::custom(format!(
            "a stage with tables needs a limit of at most {}, and so cannot be the last",
            Self::MOST_STEPS
        )))
    }

    /// Its weights, and then the entries of each table.
    pub fn numbers(&self) -> Vec<i32> {
        let entries = self.tables.iter().zip(TABLES).flat_map(|(table, named)| &table[..named.1]);
        self.weights.into_iter().chain(entries.map(|entry| entry.cast_signed().into())).collect()
    }

    pub fn set_numbers(&mut self, numbers: &[i32]) {
        let (weights, numbers) = numbers.split_at(COUNTS.len());
        self.weights.copy_from_slice(weights);
        let tables = self.tables.iter_mut().zip(TABLES);
        for (entry, &number) in tables.flat_map(|(table, named)| &mut table[..named.1]).zip(numbers)
        {
            *entry = number.clamp(-128, 127) as u8;
        }
    }

    pub(super) fn most_steps(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX).min(Self::MOST_STEPS)
    }
}

type Tables = [[u8; 16]; TABLES.len()];

fn write_weights<S: Serializer>(weights: &[i32], to: S) -> Result<S::Ok, S::Error> {
    weights::write(&COUNTS, weights, to)
}

fn read_weights<'de, D: Deserializer<'de>>(from: D) -> Result<[i32; COUNTS.len()], D::Error> {
    weights::read(&COUNTS, from)
}

fn write_tables<S: Serializer>(tables: &Tables, to: S) -> Result<S::Ok, S::Error> {
    let used = TABLES.iter().zip(tables).filter(|(_, table)| **table != [0; 16]);
    to.collect_map(used.map(|(&(name, entries), table)| {
        (name, Vec::from_iter(table[..entries].iter().map(|entry| entry.cast_signed())))
    }))
}

fn read_tables<'de, D: Deserializer<'de>>(from: D) -> Result<Tables, D::Error> {
    let mut tables = [[0; 16]; TABLES.len()];
    for (name, value) in Map::<String, Value>::deserialize(from)? {
        let Some(index) = TABLES.iter().position(|table| table.0 == name) else {
            let nearest = nearest(&name, TABLES.iter().map(|table| table.0));
            return Err(Error::custom(format!(
                "unknown table {name:?} (did you mean {nearest:?}?)"
            )));
        };
        let entries = TABLES[index].1;
        let byte = |entry: &Value| Some(i8::try_from(entry.as_i64()?).ok()?.cast_unsigned());
        let list = value.as_array().filter(|list| list.len() == entries);
        let Some(bytes) = list.and_then(|list| list.iter().map(byte).collect::<Option<Vec<_>>>())
        else {
            return Err(Error::custom(format!(
                "the table {name} must be a list of {entries} whole numbers from -128 to 127"
            )));
        };
        tables[index][..entries].copy_from_slice(&bytes);
    }
    Ok(tables)
}
