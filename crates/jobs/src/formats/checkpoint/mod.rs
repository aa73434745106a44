//! The lines of a checkpoint, and the checksum that seals each.

mod extent;
pub mod unsealed;

pub use extent::Extent;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::formats::tally::{Entry, Histogram, Tally};
use crate::ids::IdRun;

pub const FORMAT: &str = "dealvet-checkpoint";

/// The first line. Unknown keys are refused, so that a damaged seal cannot pass for none.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heading {
    pub format: String,
    pub version: u64,
    pub run: Value,
}

/// Each later line.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    /// The time, and the details, so far.
    pub seconds: f64,
    pub details_bytes: u64,
    #[serde(default)]
    pub details_crc32: u32,
    /// What a line with no seal has in place of that: a hash of how the details end.
    #[serde(default, skip_serializing)]
    pub details_tail: String,
    /// The digest of the boards so far, if a command deals them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boards: Option<String>,
    /// What was added since the line before.
    pub verdicts: [Vec<IdRun>; 3],
    pub tiers: [Vec<IdRun>; 3],
    pub histogram: Histogram,
    /// Results that must wait, since an earlier deal has none yet.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ahead: Vec<Finished>,
}

/// All that a run keeps of one deal.
#[derive(Serialize, Deserialize)]
pub struct Finished {
    pub place: u64,
    pub entry: Entry,
    /// Of a board's cards.
    pub checksum: Option<u32>,
    /// Its line, or nothing if the run writes none.
    pub details: String,
}

impl Record {
    pub fn of(Tally { verdicts, tiers, histogram }: Tally) -> Self {
        let [verdicts, tiers] =
            [verdicts, tiers].map(|lists| lists.map(|list| list.runs().collect()));
        Self { verdicts, tiers, histogram, ..Self::default() }
    }

    pub fn add_to(&self, tally: &mut Tally) {
        tally.append(self.verdicts.iter().chain(&self.tiers).cloned(), &self.histogram);
    }
}

const SEAL_KEY: &str = r#","crc32":""#;
const SEAL_LENGTH: usize = SEAL_KEY.len() + "01234567\"}\n".len();

/// A line's last key is the CRC-32 of every byte before that key, from the start of the file. So
/// a line that is lost, repeated or moved shows as surely as one that is changed.
#[derive(Clone, Default)]
pub struct Seals {
    checksum: crc32fast::Hasher,
    /// Whether any line has had one. The first release wrote none.
    pub have_begun: bool,
}

impl Seals {
    /// The next line, sealed.
    pub fn seal(&mut self, object: &impl Serialize) -> String {
        let mut line = json!(object).to_string();
        line.pop();
        let seal = self.seal_of(line.as_bytes());
        line + &seal
    }

    /// The next line's object without its seal. None if that is broken, or has gone missing.
    pub fn unseal(&mut self, line: &[u8]) -> Option<Vec<u8>> {
        let (body, seal) = line.split_at(line.len().saturating_sub(SEAL_LENGTH));
        if self.have_begun || seal.starts_with(SEAL_KEY.as_bytes()) {
            return (self.seal_of(body).as_bytes() == seal).then(|| [body, b"}"].concat());
        }
        self.checksum.update(line);
        Some(line.to_vec())
    }

    fn seal_of(&mut self, body: &[u8]) -> String {
        self.checksum.update(body);
        let seal = format!("{SEAL_KEY}{:08x}\"}}\n", self.checksum.clone().finalize());
        self.checksum.update(seal.as_bytes());
        self.have_begun = true;
        seal
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_sound(file: &[u8]) -> usize {
        let mut seals = Seals::default();
        let mut objects =
            file.split_inclusive(|&byte| byte == b'\n').map(|line| seals.unseal(line));
        let heading = objects.next().flatten().unwrap_or_default();
        match serde_json::from_slice::<Heading>(&heading) {
            Ok(_) => 1 + objects.take_while(Option::is_some).count(),
            Err(_) => 0,
        }
    }

    #[test]
    fn no_flipped_bit_and_no_lost_line_gets_past() {
        let mut seals = Seals::default();
        let lines = [
            seals.seal(&Heading { format: FORMAT.to_owned(), version: 1, run: json!(7) }),
            seals.seal(&Record::default()),
            seals.seal(&Record::default()),
        ];
        let file = lines.concat().into_bytes();
        assert_eq!(count_sound(&file), 3);
        for (place, bit) in itertools::iproduct!(0..file.len(), 0..8) {
            let mut damaged = file.clone();
            damaged[place] ^= 1 << bit;
            let before = file[..place].iter().filter(|&&byte| byte == b'\n').count();
            assert_eq!(count_sound(&damaged), before, "byte {place}, bit {bit}");
        }
        assert_eq!(count_sound([&*lines[0], &*lines[2]].concat().as_bytes()), 1);
    }
}
