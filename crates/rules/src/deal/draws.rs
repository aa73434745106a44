//! Each dealer's way to draw a number below `n`.
//!
//! These are spelt out because `rand`'s own range sampling changes between versions.

use rand_core::RngCore;
use rand_mt::Mt;
use rand_pcg::Pcg32;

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
    let words = (128 - seed.leading_zeros()).div_ceil(32).max(1);
    let mut generator = Mt::new_with_key((0..words).map(|word| (seed >> (32 * word)) as u32));
    move |n| {
        let (high, low) = (generator.next_u32() >> 5, generator.next_u32() >> 6);
        let random = (f64::from(high) * 67_108_864.0 + f64::from(low)) / 9_007_199_254_740_992.0;
        (random * f64::from(n)) as u32
    }
}
