//! Two columns in a WebAssembly vector, in a build with `-C target-feature=+simd128`.

use std::arch::wasm32::*;

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

register! { Simd128:
    fn load(bytes: &[u8]) -> Self = Self(v128_load(bytes[..16].as_ptr().cast()));
    fn store(self, bytes: &mut [u8]) = v128_store(bytes[..16].as_mut_ptr().cast(), self.0);
    fn repeat(column: u64) -> Self = Self(u64x2_splat(column));
    fn and(self, other: Self) -> Self = Self(v128_and(self.0, other.0));
    fn or(self, other: Self) -> Self = Self(v128_or(self.0, other.0));
    fn xor(self, other: Self) -> Self = Self(v128_xor(self.0, other.0));
    fn wrapping_add(self, other: Self) -> Self = Self(u8x16_add(self.0, other.0));
    fn signed_saturating_add(self, other: Self) -> Self = Self(i8x16_add_sat(self.0, other.0));
    fn saturating_sub(self, other: Self) -> Self = Self(u8x16_sub_sat(self.0, other.0));
    fn max(self, other: Self) -> Self = Self(u8x16_max(self.0, other.0));
    fn equals(self, other: Self) -> Self = Self(u8x16_eq(self.0, other.0));
    fn shift_left(self, bits: i32) -> Self = Self(u64x2_shl(self.0, bits as u32));
    fn shift_right(self, bits: i32) -> Self = Self(u64x2_shr(self.0, bits as u32));
    fn look_up(self, table: &[u8; 16]) -> Self = Self(u8x16_swizzle(v128_load(table.as_ptr().cast()), self.0));
    fn total(self) -> u32 = {
        let four = u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(self.0));
        let two = u64x2_extract_lane::<0>(four) + u64x2_extract_lane::<1>(four);
        two as u32 + (two >> 32) as u32
    };
}
