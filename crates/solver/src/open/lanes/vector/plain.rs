//! One column in a 64-bit number, for any processor.
//!
//! Arithmetic is done on each byte's low seven bits, so that no carry reaches the next byte, and
//! the high bit is put right afterwards.

const LOW: u64 = 0x7F7F_7F7F_7F7F_7F7F;
const HIGH: u64 = !LOW;

#[derive(Clone, Copy)]
pub(super) struct Plain(u64);

register! { Plain:
    fn load(bytes: &[u8]) -> Self = Self(u64::from_le_bytes(std::array::from_fn(|at| bytes[at])));
    fn store(self, bytes: &mut [u8]) = bytes[..8].copy_from_slice(&self.0.to_le_bytes());
    fn repeat(column: u64) -> Self = Self(column);
    fn and(self, other: Self) -> Self = Self(self.0 & other.0);
    fn or(self, other: Self) -> Self = Self(self.0 | other.0);
    fn xor(self, other: Self) -> Self = Self(self.0 ^ other.0);
    fn wrapping_add(self, other: Self) -> Self = Self(wrapping_add(self.0, other.0));
    fn signed_saturating_add(self, other: Self) -> Self = Self(signed_saturating_add(self.0, other.0));
    fn saturating_sub(self, other: Self) -> Self = Self(saturating_sub(self.0, other.0));
    fn max(self, other: Self) -> Self = Self(saturating_sub(self.0, other.0) + other.0);
    fn equals(self, other: Self) -> Self = Self(is_zero(self.0 ^ other.0));
    fn shift_left(self, bits: i32) -> Self = Self(self.0 << bits);
    fn shift_right(self, bits: i32) -> Self = Self(self.0 >> bits);
    fn look_up(self, table: &[u8; 16]) -> Self = Self(look_up(self.0, table));
    fn total(self) -> u32 = self.0.to_le_bytes().into_iter().map(u32::from).sum();
}

/// All ones in each byte whose high bit is set.
#[inline]
fn spread(bytes: u64) -> u64 {
    ((bytes & HIGH) >> 7) * 0xFF
}

#[inline]
fn wrapping_add(a: u64, b: u64) -> u64 {
    ((a & LOW) + (b & LOW)) ^ ((a ^ b) & HIGH)
}

#[inline]
fn signed_saturating_add(a: u64, b: u64) -> u64 {
    let sum = wrapping_add(a, b);
    let overflows = spread((a ^ sum) & (b ^ sum));
    (sum & !overflows) | ((LOW ^ spread(a)) & overflows)
}

#[inline]
fn saturating_sub(a: u64, b: u64) -> u64 {
    let difference = ((a | HIGH) - (b & LOW)) ^ (!(a ^ b) & HIGH);
    let borrows = spread((!a & b) | (!(a ^ b) & difference));
    difference & !borrows
}

#[inline]
fn is_zero(bytes: u64) -> u64 {
    spread(!(((bytes & LOW) + LOW) | bytes))
}

#[cfg_attr(not(target_family = "wasm"), inline)]
#[cfg_attr(target_family = "wasm", inline(never))]
fn look_up(bytes: u64, table: &[u8; 16]) -> u64 {
    let entry = |byte: u32| u64::from(table[(bytes >> (8 * byte)) as usize % 16]) << (8 * byte);
    entry(0) | entry(1) | entry(2) | entry(3) | entry(4) | entry(5) | entry(6) | entry(7)
}
