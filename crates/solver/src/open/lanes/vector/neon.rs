//! Two columns in a NEON register, which every 64-bit ARM processor has.

use std::arch::aarch64::*;

#[derive(Clone, Copy)]
pub(super) struct Neon(uint8x16_t);

register! { Neon:
    fn load(bytes: &[u8]) -> Self = Self(vld1q_u8(bytes[..16].as_ptr()));
    fn store(self, bytes: &mut [u8]) = vst1q_u8(bytes[..16].as_mut_ptr(), self.0);
    fn repeat(column: u64) -> Self = Self(vreinterpretq_u8_u64(vdupq_n_u64(column)));
    fn and(self, other: Self) -> Self = Self(vandq_u8(self.0, other.0));
    fn or(self, other: Self) -> Self = Self(vorrq_u8(self.0, other.0));
    fn xor(self, other: Self) -> Self = Self(veorq_u8(self.0, other.0));
    fn wrapping_add(self, other: Self) -> Self = Self(vaddq_u8(self.0, other.0));
    fn signed_saturating_add(self, other: Self) -> Self = {
        let sum = vqaddq_s8(vreinterpretq_s8_u8(self.0), vreinterpretq_s8_u8(other.0));
        Self(vreinterpretq_u8_s8(sum))
    };
    fn saturating_sub(self, other: Self) -> Self = Self(vqsubq_u8(self.0, other.0));
    fn max(self, other: Self) -> Self = Self(vmaxq_u8(self.0, other.0));
    fn equals(self, other: Self) -> Self = Self(vceqq_u8(self.0, other.0));
    fn shift_left(self, bits: i32) -> Self = {
        let shifted = vshlq_u64(vreinterpretq_u64_u8(self.0), vdupq_n_s64(bits.into()));
        Self(vreinterpretq_u8_u64(shifted))
    };
    fn shift_right(self, bits: i32) -> Self = self.shift_left(-bits);
    fn look_up(self, table: &[u8; 16]) -> Self = Self(vqtbl1q_u8(vld1q_u8(table.as_ptr()), self.0));
    fn total(self) -> u32 = vaddlvq_u8(self.0).into();
}
