//! Each built-in dealer's way to draw a number below `n`.
//!
//! These are spelt out because `rand`'s own range sampling changes between versions.

use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::fraction::Fraction;
use super::generator::{Generator, twister};
use crate::Card;

/// PCG's reference bounded draw, on the stream that its demo program uses.
pub(super) fn pcg(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut generator = Pcg32::new(seed, 54);
    move |n| loop {
        let output = generator.next_u32();
        // 2^32 mod n is below n, so the first test nearly always spares the division.
        if output >= n || output >= n.wrapping_neg() % n {
            return output % n;
        }
    }
}

/// The Microsoft C library's `rand`, with FreeCell Pro's extensions past 2^31.
pub(super) fn microsoft(seed: u64) -> impl FnMut(u32) -> u32 {
    let mut state = seed as u32;
    move |n| {
        state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
        let high = state >> 16;
        let output = match seed >> 31 {
            0 => high & 0x7FFF,
            1 => high | 0x8000,
            _ => high + 1,
        };
        output % n
    }
}

/// `floor(random() * n)` from Python's `random.Random(seed)`.
pub(super) fn python(seed: u128) -> impl FnMut(u32) -> u32 {
    let mut generator = twister(seed);
    move |n| {
        (Generator::Python.fraction(Fraction::Plain, &mut || generator.next_u32().into())
            * f64::from(n)) as u32
    }
}

/// The lowest Microsoft deal whose cards come off the deck in this order.
pub fn microsoft_seed(dealt: &[Card; 52]) -> Option<u128> {
    /// Times the multiplier, this is 1 mod 2^32.
    const INVERSE: u32 = 0xB9B3_3155;
    let mut deck = Card::deck().to_vec();
    let taken = dealt.iter().map(|card| {
        let place = deck.iter().position(|other| other == card)?;
        deck.swap_remove(place);
        Some(place as u32)
    });
    let draws: Vec<u32> = taken.collect::<Option<_>>()?;
    let is_dealt = |&seed: &u64| {
        let mut below = microsoft(seed);
        draws.iter().zip((1..=52).rev()).all(|(&draw, n)| below(n) == draw)
    };
    // The first draw leaves one in 52 of the first state's high halves, in each band of seeds.
    let bands = [(0, 15, 0), (1 << 31, 15, 0x8000), (1 << 32, 16, 1)];
    bands.into_iter().find_map(|(first, bits, added): (u64, u32, u32)| {
        let highs = (0..1 << bits).filter(|high| (high + added) % 52 == draws[0]);
        let states = highs.flat_map(|high| (0..1 << 16).map(move |low| high << 16 | low));
        let seed = |state: u32| u64::from(state.wrapping_sub(2_531_011).wrapping_mul(INVERSE));
        states.map(|state| first + seed(state) % (1 << (16 + bits))).find(is_dealt).map(u128::from)
    })
}
