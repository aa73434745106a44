//! A vector of bytes, with the same operations on every processor.
//!
//! Each eight bytes are a *column*, with its top card first. A register holds from one column to
//! all eight, and no operation but `total` reaches across columns, so its width changes no result.
#![allow(unsafe_code)]

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};

use crate::cpu::{self, HotCode};

/// What a processor has to supply. The tests define each operation a byte at a time.
pub(super) trait Register: Copy {
    /// In bytes.
    const WIDTH: usize;

    fn load(bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn repeat(column: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn wrapping_add(self, other: Self) -> Self;
    fn signed_saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn equals(self, other: Self) -> Self;
    /// Shifts each column as a 64-bit number.
    fn shift_left(self, bits: i32) -> Self;
    fn shift_right(self, bits: i32) -> Self;
    /// Each byte must be below 16.
    fn look_up(self, table: &[u8; 16]) -> Self;
    fn total(self) -> u32;
}

/// Implements [`Register`] with one expression for each operation.
macro_rules! register {
    ($type:ty: $(fn $name:ident $arguments:tt $(-> $result:ty)? = $body:expr;)+) => {
        impl super::Register for $type {
            const WIDTH: usize = size_of::<Self>();
            $(
                #[inline(always)]
                #[allow(unused_unsafe)]
                fn $name $arguments $(-> $result)? {
                    // SAFETY: only `OnPath` names a register, and it names one that the processor
                    // has. Every pointer comes from a slice or an array of the size that is used.
                    unsafe { $body }
                }
            )+
        }
    };
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod plain;
#[cfg(test)]
mod tests;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

/// Code to compile for each register. Mark `run`, and all that it calls, `#[inline(always)]`.
pub(super) trait VectorCode {
    type Output;

    fn run<R: Register>(self) -> Self::Output;
}

/// Runs `code` with the widest register that this processor has.
pub(super) fn run<C: VectorCode>(code: C) -> C::Output {
    cpu::run(OnPath(code))
}

struct OnPath<C>(C);

impl<C: VectorCode> HotCode for OnPath<C> {
    type Output = C::Output;

    #[inline(always)]
    fn run<const LANES: usize>(self) -> C::Output {
        match LANES {
            #[cfg(target_arch = "x86_64")]
            cpu::MOST_LANES => self.0.run::<x86::Avx512>(),
            #[cfg(target_arch = "x86_64")]
            cpu::AVX2_LANES => self.0.run::<x86::Avx2>(),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            cpu::BASELINE_LANES => self.0.run::<neon::Neon>(),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            cpu::BASELINE_LANES => self.0.run::<wasm::Simd128>(),
            _ => self.0.run::<plain::Plain>(),
        }
    }
}

/// A byte for each card of some columns. A test gives all ones where it holds, and zero elsewhere.
///
/// `+` takes the bytes as signed and `-` as unsigned, and both stop at the end of the range.
#[derive(Clone, Copy)]
pub(super) struct Lanes<R>(pub R);

impl<R: Register> Lanes<R> {
    #[inline(always)]
    pub fn all(byte: u8) -> Self {
        Self::columns([byte; 8])
    }

    #[inline(always)]
    pub fn columns(column: [u8; 8]) -> Self {
        Self(R::repeat(u64::from_le_bytes(column)))
    }

    /// The same as `+` for sums that cannot overflow, and quicker in plain code.
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    pub fn equals(self, other: Self) -> Self {
        Self(self.0.equals(other.0))
    }

    #[inline(always)]
    pub fn is(self, byte: u8) -> Self {
        self.equals(Self::all(byte))
    }

    /// The bits of each byte that are in `mask`.
    #[inline(always)]
    pub fn bits(self, mask: u8) -> Self {
        self & Self::all(mask)
    }

    /// Each byte without its lowest `bits`.
    #[inline(always)]
    pub fn without_low(self, bits: i32) -> Self {
        Self(self.0.shift_right(bits)).bits(u8::MAX >> bits)
    }

    /// The entry of `table` for each byte, which must be below 16.
    #[inline(always)]
    pub fn look_up(self, table: &[u8; 16]) -> Self {
        Self(self.0.look_up(table))
    }

    /// The byte of the card that is so many `cards` nearer the top, or zero.
    #[inline(always)]
    pub fn above(self, cards: i32) -> Self {
        Self(self.0.shift_left(8 * cards))
    }

    /// The byte of the card that is so many `cards` deeper, or zero.
    #[inline(always)]
    pub fn below(self, cards: i32) -> Self {
        Self(self.0.shift_right(8 * cards))
    }

    #[inline(always)]
    pub fn sum_above(self) -> Self {
        let one = self.above(1);
        let two = one + one.above(1);
        let four = two + two.above(2);
        four + four.above(4)
    }

    #[inline(always)]
    pub fn sum_below(self) -> Self {
        let one = self.below(1);
        let two = one + one.below(1);
        let four = two + two.below(2);
        four + four.below(4)
    }

    /// The least of the bytes below, or 255 under the last.
    #[inline(always)]
    pub fn least_below(self) -> Self {
        // A shift brings in zeros, so this finds the greatest of the complements.
        let one = (!self).below(1).0;
        let two = one.max(one.shift_right(8));
        let four = two.max(two.shift_right(16));
        !Self(four.max(four.shift_right(32)))
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident = $operation:ident;)+) => {$(
        impl<R: Register> $operator for Lanes<R> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$operation(other.0))
            }
        }
    )+};
}

operators! {
    BitAnd bitand = and;
    BitOr bitor = or;
    BitXor bitxor = xor;
    Add add = signed_saturating_add;
    Sub sub = saturating_sub;
}

impl<R: Register> Not for Lanes<R> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(u8::MAX)
    }
}
