//! The random number generators that games shuffle with. A new one is a variant, and a row in
//! `docs/reference/dealers.md`.

use std::fmt;

use rand_core::{RngCore, SeedableRng};
use rand_mt::Mt;
use rand_pcg::Pcg32;
use rand_xoshiro::SplitMix64;
use serde::{Deserialize, Serialize};

use super::congruential::{Congruential, Constant, Words};
use super::fraction::Fraction;

/// From a seed to a stream of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Generator {
    /// Tommy Ettinger's mulberry32.
    Mulberry32,
    /// Marsaglia's, with shifts of 13, 17 and 5. Seed 0 becomes 1.
    Xorshift32,
    /// The same on signed words, so that the shift to the right keeps the sign.
    SignedXorshift32,
    /// SplitMix on 32 bits, with the multipliers 0x21f0aaad and 0x735a2d97.
    Splitmix32,
    /// The same, with MurmurHash3's finaliser.
    Splitmix32Murmur,
    /// SplitMix on 64 bits.
    Splitmix64,
    /// PCG32, seeded as its reference code does.
    Pcg32 {
        /// The second argument of `pcg32_srandom_r`.
        stream: Constant,
    },
    /// `java.util.Random`.
    Java,
    /// `kotlin.random.Random(seed)`.
    Kotlin,
    /// `System.Random(seed)`.
    Dotnet,
    /// `random.Random(seed)`.
    Python,
    /// A linear congruential generator.
    Lcg(Congruential),
}

const DOTNET_MODULUS: i32 = i32::MAX;

impl Generator {
    /// The highest seed that it can be given.
    pub fn last_seed(self) -> u128 {
        match self {
            Self::Dotnet => i32::MAX as u128,
            Self::Java | Self::Kotlin => i64::MAX as u128,
            Self::Lcg(lcg) => lcg.last_seed(),
            _ => u64::MAX.into(),
        }
    }

    /// The seed that it takes a negative one for.
    pub fn like_negative(self, seed: i64) -> u128 {
        match self {
            Self::Dotnet | Self::Python => seed.unsigned_abs().min(self.last_seed() as u64).into(),
            Self::Lcg(lcg) => i128::from(seed).rem_euclid(lcg.modulus.0 as i128) as u128,
            _ => (seed as u64).into(),
        }
    }

    /// The fractions that games make of its outputs. One with its own `nextDouble` has only that.
    pub(super) fn fractions(self) -> &'static [Fraction] {
        match self {
            Self::Java | Self::Kotlin | Self::Python | Self::Splitmix64 | Self::Dotnet => {
                &Fraction::ALL[..1]
            }
            Self::Lcg(lcg) if lcg.increment.0 == 0 => &Fraction::ALL,
            _ => &Fraction::ALL[..2],
        }
    }

    pub(super) fn words(self, seed: u64) -> Words {
        match self {
            Self::Mulberry32 => counter(seed, 0x6D2B_79F5, |x| {
                let x = (x ^ x >> 15).wrapping_mul(x | 1);
                let x = x ^ x.wrapping_add((x ^ x >> 7).wrapping_mul(x | 61));
                x ^ x >> 14
            }),
            Self::Xorshift32 => xorshift(seed, |x| x >> 17),
            Self::SignedXorshift32 => xorshift(seed, |x| (x as i32 >> 17) as u32),
            Self::Splitmix32 => splitmix(seed, [0x21F0_AAAD, 0x735A_2D97], [15, 15]),
            Self::Splitmix32Murmur => splitmix(seed, [0x85EB_CA6B, 0xC2B2_AE35], [13, 16]),
            Self::Splitmix64 => {
                let mut generator = SplitMix64::seed_from_u64(seed);
                Box::new(move || generator.next_u64())
            }
            Self::Pcg32 { stream } => words_of(Pcg32::new(seed, stream.0 as u64)),
            Self::Java => java(seed),
            Self::Kotlin => kotlin(seed),
            Self::Dotnet => dotnet(seed as i32),
            Self::Python => words_of(twister(seed.into())),
            Self::Lcg(lcg) => lcg.words(seed),
        }
    }

    /// A number from 0 up to 1, as `nextDouble` or its like gives it.
    pub(super) fn fraction(self, fraction: Fraction, next: &mut dyn FnMut() -> u64) -> f64 {
        const DOUBLES: f64 = (1u64 << 53) as f64;
        match self {
            Self::Java | Self::Kotlin => (next() >> 6 << 27 | next() >> 5) as f64 / DOUBLES,
            Self::Python => (next() >> 5 << 26 | next() >> 6) as f64 / DOUBLES,
            Self::Splitmix64 => (next() >> 11) as f64 / DOUBLES,
            Self::Dotnet => next() as f64 * (1.0 / f64::from(DOTNET_MODULUS)),
            Self::Lcg(lcg) => fraction.of(next() as f64, lcg.outputs() as f64),
            _ => fraction.of(next() as f64, (1u64 << 32) as f64),
        }
    }

    /// A number below `n`, by the generator's own method if it has one.
    pub(super) fn below(self, next: &mut dyn FnMut() -> u64, n: u64) -> Option<u64> {
        let mut words = std::iter::repeat_with(&mut *next);
        match self {
            Self::Java | Self::Kotlin if n.is_power_of_two() => Some((words.next()? * n) >> 32),
            Self::Java | Self::Kotlin => {
                words.map(|word| word >> 1).find(|x| x - x % n + n <= 1 << 31).map(|x| x % n)
            }
            Self::Python => words.map(|word| word >> (31 - n.ilog2())).find(|&x| x < n),
            Self::Pcg32 { .. } => words.find(|&word| word >= (1 << 32) % n).map(|word| word % n),
            Self::Dotnet => Some((self.fraction(Fraction::Plain, next) * n as f64) as u64),
            _ => None,
        }
    }
}

impl fmt::Display for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pcg32 { .. } => f.write_str("pcg32"),
            Self::Lcg(lcg) => write!(f, "lcg-{}", lcg.multiplier.0),
            named => named.serialize(f),
        }
    }
}

fn words_of(mut generator: impl RngCore + 'static) -> Words {
    Box::new(move || generator.next_u32().into())
}

/// The Mersenne Twister, seeded as Python does.
pub(super) fn twister(seed: u128) -> Mt {
    let words = (128 - seed.leading_zeros()).div_ceil(32).max(1);
    Mt::new_with_key((0..words).map(|word| (seed >> (32 * word)) as u32))
}

fn counter(seed: u64, step: u32, mix: impl Fn(u32) -> u32 + 'static) -> Words {
    let mut count = seed as u32;
    Box::new(move || {
        count = count.wrapping_add(step);
        mix(count).into()
    })
}

fn splitmix(seed: u64, multipliers: [u32; 2], shifts: [u32; 2]) -> Words {
    counter(seed, 0x9E37_79B9, move |count| {
        multipliers.into_iter().zip(shifts).fold(count ^ count >> 16, |x, (multiplier, shift)| {
            let x = x.wrapping_mul(multiplier);
            x ^ x >> shift
        })
    })
}

fn xorshift(seed: u64, shift_right: fn(u32) -> u32) -> Words {
    let mut x = (seed as u32).max(1);
    Box::new(move || {
        x ^= x << 13;
        x ^= shift_right(x);
        x ^= x << 5;
        x.into()
    })
}

fn java(seed: u64) -> Words {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;
    let mut state = seed ^ MULTIPLIER;
    Box::new(move || {
        state = state.wrapping_mul(MULTIPLIER).wrapping_add(11) % (1 << 48);
        state >> 16
    })
}

/// Marsaglia's xorwow, after the 64 outputs that Kotlin throws away.
fn kotlin(seed: u64) -> Words {
    let (low, high) = (seed as u32, (seed >> 32) as u32);
    let (mut state, mut count) = ([low, high, 0, 0, !low], low << 10 ^ high >> 4);
    let mut next = move || {
        let (oldest, newest) = (state[0] ^ state[0] >> 2, state[4]);
        state.rotate_left(1);
        state[4] = oldest ^ oldest << 1 ^ newest ^ newest << 4;
        count = count.wrapping_add(362_437);
        state[4].wrapping_add(count).into()
    };
    (0..64).for_each(|_| _ = next());
    Box::new(next)
}

/// Knuth's subtractive generator, with .NET's lag of 21 where he has 31.
fn dotnet(seed: i32) -> Words {
    let minus = |a: i32, b: i32| match a.wrapping_sub(b) {
        below @ ..0 => below + DOTNET_MODULUS,
        difference => difference,
    };
    let mut table = [161_803_398 - seed; 55];
    let (mut before, mut value) = (table[54], 1);
    for step in 1..55 {
        table[21 * step % 55 - 1] = value;
        (before, value) = (value, minus(before, value));
    }
    for place in (0..55).cycle().take(4 * 55) {
        table[place] = minus(table[place], table[(place + 31) % 55]);
    }
    let mut place = 54;
    Box::new(move || {
        place = (place + 1) % 55;
        table[place] = minus(table[place], table[(place + 21) % 55]).min(DOTNET_MODULUS - 1);
        table[place] as u32 as u64
    })
}
