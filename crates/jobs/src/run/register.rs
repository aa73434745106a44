//! Tells a user's boards apart, to catch repeats and to know the same file again.

use std::hash::BuildHasher;

use dealvet_rules::{Id, Layout};
use rustc_hash::{FxBuildHasher, FxHashMap};
use sha2::{Digest, Sha256};

use crate::ids::IdList;
use dealvet_rules::error::{InputError, Result};

#[derive(Debug, thiserror::Error)]
pub(super) enum IdError {
    #[error("line {line}: the id {id:?} is on line {first} too; give each board its own")]
    Repeated { id: String, line: u64, first: u64 },
    #[error("the id {0:?} has lost a character; save the file as UTF-8")]
    Garbled(String),
}

impl InputError for IdError {}

/// What tells one board from another.
#[derive(Clone, Copy)]
pub struct Fingerprint {
    line: u64,
    id: [u64; 2],
    layout: u64,
    /// Of its cards alone, and the same on every machine.
    pub checksum: u32,
    /// Of its place, id and layout. A run's digest is the sum of these, so shards' digests add up.
    pub digest: u128,
}

impl Fingerprint {
    pub(super) fn new(place: u64, line: u64, id: &Id, layout: &Layout) -> Self {
        let bytes = stored_bytes(layout);
        let cards = FxBuildHasher.hash_one(&bytes);
        let (id, checksum) = (hashed(id), crc32fast::hash(&bytes));
        let whole = Sha256::new_with_prefix(place.to_be_bytes())
            .chain_update(id.map(u64::to_be_bytes).as_flattened())
            .chain_update(bytes);
        Self { line, id, layout: cards, checksum, digest: first_half(whole) }
    }
}

/// Stands for a layout in a large set, where layouts would take forty times the room. It is never
/// stored.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct LayoutDigest(u128);

impl LayoutDigest {
    pub fn of(layout: &Layout) -> Self {
        // The stored bytes have every card, but not which cell it is in, or the family.
        let rest = FxBuildHasher.hash_one(layout).to_le_bytes();
        Self(first_half(Sha256::new_with_prefix(rest).chain_update(stored_bytes(layout))))
    }
}

/// Manifests store hashes of these, so a layout's bytes must never change. Its foundations follow
/// from the cards that are elsewhere.
fn stored_bytes(layout: &Layout) -> Vec<u8> {
    const END: u8 = u8::MAX;
    const GONE: u8 = END - 1;
    let (piles, mut bytes) = (layout.named_piles(), Vec::with_capacity(128));
    for column in layout.columns() {
        bytes.extend(column.iter().map(|card| card.index()).chain([END]));
    }
    for row in piles.rows() {
        bytes.extend(row.iter().map(|card| card.map_or(GONE, |card| card.index())).chain([END]));
    }
    bytes.extend(piles.cells().iter().flatten().map(|card| card.index()));
    if let Some(stock) = piles.stock() {
        let waste = piles.waste().unwrap_or_default();
        bytes.extend(waste.iter().chain(stock).map(|card| card.index()));
        bytes.extend(piles.hidden());
        bytes.extend(piles.limited_pass().unwrap_or(1).to_be_bytes());
        bytes.push(waste.len() as u8);
    }
    bytes
}

fn hashed(id: &Id) -> [u64; 2] {
    let hash = first_half(Sha256::new_with_prefix(id.to_string()));
    [(hash >> 64) as u64, hash as u64]
}

pub(super) fn first_half(hash: Sha256) -> u128 {
    hash.finalize()[..16].iter().fold(0, |half, &byte| half << 8 | u128::from(byte))
}

/// The boards seen so far.
#[derive(Default)]
pub struct Register {
    /// The line and the checksum of each.
    ids: FxHashMap<[u64; 2], (u64, u32)>,
    layouts: FxHashMap<u64, u64>,
    pub digest: u128,
    /// The first id that is not a number above the one before.
    pub first_unordered: Option<Id>,
    last_number: Option<u128>,
    /// How many layouts were repeats, and the two lines of the first.
    pub repeats: Option<(u64, [u64; 2])>,
}

impl Register {
    /// The checksum of each of these boards, if it has seen them all.
    pub fn checksums(&self, ids: &IdList) -> Option<Vec<u32>> {
        ids.iter().map(|id| Some(self.ids.get(&hashed(&id))?.1)).collect()
    }

    /// Refuses a repeated id, and notes a repeated layout.
    pub fn add(&mut self, id: &Id, fingerprint: Option<Fingerprint>) -> Result<()> {
        let Some(fingerprint) = fingerprint else { return Ok(()) };
        if let Some((first, _)) =
            self.ids.insert(fingerprint.id, (fingerprint.line, fingerprint.checksum))
        {
            return Err(
                IdError::Repeated { id: id.to_string(), line: fingerprint.line, first }.into()
            );
        }
        if let Some(first) = self.layouts.insert(fingerprint.layout, fingerprint.line) {
            self.repeats.get_or_insert((0, [first, fingerprint.line])).0 += 1;
        }
        if id.seed() <= std::mem::replace(&mut self.last_number, id.seed()) {
            self.first_unordered.get_or_insert_with(|| id.clone());
        }
        self.digest = self.digest.wrapping_add(fingerprint.digest);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use dealvet_rules::piles::Piles;
    use dealvet_rules::{Dealer, Game};

    use super::*;

    #[test]
    fn a_digest_tells_which_cell_and_which_place_of_a_row_has_a_card() {
        let game = Game::freecell();
        let [first, second] = ["1a", "1b"].map(|step| {
            let mut layout = Dealer::Pcg.deal(&game, 1).unwrap();
            layout.play(&game, step.parse().unwrap()).unwrap();
            LayoutDigest::of(&layout)
        });
        assert!(first != second);

        let game = Game::named("tripeaks").unwrap();
        let dealt = Dealer::Pcg.deal(&game, 1).unwrap();
        let mut piles = Piles::from(&dealt);
        let digest = |piles: Piles| LayoutDigest::of(&piles.into_layout(&game).unwrap());
        assert!(digest(piles.clone()) == LayoutDigest::of(&dealt));
        piles.rows[0].swap(0, 1);
        assert!(digest(piles) != LayoutDigest::of(&dealt));
    }
}
