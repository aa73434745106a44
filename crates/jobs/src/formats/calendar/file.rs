//! A calendar as JSON, with one day a line so that a review shows just the new ones.

use std::fmt;
use std::io::{self, Read, Write};

use dealvet_rules::words::quoted;
use dealvet_rules::{Game, Id};
use dealvet_solver::{Tier, TierCuts};
use jiff::civil::Date;
use serde::{Deserialize, Deserializer, Serialize, de};
use serde_json::json;

use super::{Calendar, CalendarError, Day, Habit};
use crate::formats::dealer::{StoredDealer, sample};
use crate::formats::version;
use crate::io::text::read_whole;
use dealvet_rules::error::Result;
use dealvet_rules::piles::Piles;

const FORMAT: &str = "dealvet-calendar";
const LARGEST_FILE: u64 = 64_000_000;

/// Unknown keys are refused here and in each day, since adding days would drop them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredCalendar {
    #[serde(rename = "format")]
    _format: de::IgnoredAny,
    #[serde(rename = "version")]
    _version: u64,
    game: Game,
    dealer: Option<StoredDealer>,
    grading: Option<TierCuts>,
    plan: Option<Habit>,
    #[serde(deserialize_with = "days")]
    days: Vec<Day>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a \"seed\"")]
struct StoredDay {
    seed: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<Tier>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Box<Piles>>,
}

impl Calendar {
    /// Reads what the file says. [`Calendar::faults`] tells whether that makes sense.
    pub fn read(source: impl Read) -> Result<Self> {
        let text = read_whole(source, LARGEST_FILE, "calendar")?;
        version::check_start(text.as_bytes())?;
        let StoredCalendar { game, dealer, grading, plan, mut days, .. } =
            serde_json::from_str(&text).map_err(CalendarError::Json)?;
        days.sort_by_key(|day| day.date);
        Ok(Self {
            has_true_sample: dealer.as_ref().is_none_or(|dealer| {
                sample(dealer.dealer(), &game).as_ref() == Some(&dealer.sample)
            }),
            dealer: dealer.map(|dealer| dealer.dealer()),
            cuts: grading,
            habit: plan,
            game,
            days,
        })
    }

    pub fn write(&self, sink: &mut dyn Write) -> io::Result<()> {
        let dealer = self.dealer.map(|dealer| StoredDealer::new(dealer, &self.game));
        writeln!(sink, "{{\n  \"format\": \"{FORMAT}\",")?;
        let version = self.game.format_version_with(self.dealer);
        let version = version.max(self.habit.as_ref().map_or(1, Habit::version));
        writeln!(sink, "  \"version\": {version},")?;
        writeln!(sink, "  \"game\": {},", json!(self.game))?;
        writeln!(sink, "  \"dealer\": {},", json!(dealer))?;
        if let Some(cuts) = self.cuts {
            writeln!(sink, "  \"grading\": {},", json!(cuts))?;
        }
        if let Some(habit) = &self.habit {
            writeln!(sink, "  \"plan\": {},", json!(habit))?;
        }
        write!(sink, "  \"days\": {{")?;
        for (index, Day { date, seed, tier, board }) in self.days.iter().cloned().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            write!(sink, "{comma}\n    \"{date}\": ")?;
            serde_json::to_writer(&mut *sink, &StoredDay { seed, tier, board })?;
        }
        writeln!(sink, "\n  }}\n}}")
    }
}

/// A map would keep only the last of two days with one date, and that is a fault to report.
fn days<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Day>, D::Error> {
    deserializer.deserialize_map(DaysVisitor)
}

struct DaysVisitor;

impl<'de> de::Visitor<'de> for DaysVisitor {
    type Value = Vec<Day>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a key for each date")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Vec<Day>, A::Error> {
        let mut days = Vec::new();
        while let Some(key) = entries.next_key::<String>()? {
            // Games look a date up by its text, so no other spelling will do.
            let Some(date) = key.parse().ok().filter(|date: &Date| date.to_string() == key) else {
                let key = quoted(&key);
                return Err(de::Error::custom(format!("{key} is not a date like 2027-01-31")));
            };
            let StoredDay { seed, tier, board } = entries
                .next_value()
                .map_err(|cause| de::Error::custom(format!("{date}: {cause}")))?;
            days.push(Day { date, seed, tier, board });
        }
        Ok(days)
    }
}
