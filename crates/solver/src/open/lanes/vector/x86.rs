//! Four columns in an AVX2 register, and all eight in an AVX-512 one.

use std::arch::x86_64::*;

#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

register! { Avx2:
    fn load(bytes: &[u8]) -> Self = Self(_mm256_loadu_si256(bytes[..32].as_ptr().cast()));
    fn store(self, bytes: &mut [u8]) = _mm256_storeu_si256(bytes[..32].as_mut_ptr().cast(), self.0);
    fn repeat(column: u64) -> Self = Self(_mm256_set1_epi64x(column as i64));
    fn and(self, other: Self) -> Self = Self(_mm256_and_si256(self.0, other.0));
    fn or(self, other: Self) -> Self = Self(_mm256_or_si256(self.0, other.0));
    fn xor(self, other: Self) -> Self = Self(_mm256_xor_si256(self.0, other.0));
    fn wrapping_add(self, other: Self) -> Self = Self(_mm256_add_epi8(self.0, other.0));
    fn signed_saturating_add(self, other: Self) -> Self = Self(_mm256_adds_epi8(self.0, other.0));
    fn saturating_sub(self, other: Self) -> Self = Self(_mm256_subs_epu8(self.0, other.0));
    fn max(self, other: Self) -> Self = Self(_mm256_max_epu8(self.0, other.0));
    fn equals(self, other: Self) -> Self = Self(_mm256_cmpeq_epi8(self.0, other.0));
    fn shift_left(self, bits: i32) -> Self = Self(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits)));
    fn shift_right(self, bits: i32) -> Self = Self(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits)));
    fn look_up(self, table: &[u8; 16]) -> Self = {
        let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
        Self(_mm256_shuffle_epi8(table, self.0))
    };
    fn total(self) -> u32 = {
        let four = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
        let two = _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
        _mm_cvtsi128_si32(_mm_add_epi64(two, _mm_srli_si128::<8>(two))) as u32
    };
}

#[derive(Clone, Copy)]
pub(super) struct Avx512(__m512i);

register! { Avx512:
    fn load(bytes: &[u8]) -> Self = Self(_mm512_loadu_si512(bytes[..64].as_ptr().cast()));
    fn store(self, bytes: &mut [u8]) = _mm512_storeu_si512(bytes[..64].as_mut_ptr().cast(), self.0);
    fn repeat(column: u64) -> Self = Self(_mm512_set1_epi64(column as i64));
    fn and(self, other: Self) -> Self = Self(_mm512_and_si512(self.0, other.0));
    fn or(self, other: Self) -> Self = Self(_mm512_or_si512(self.0, other.0));
    fn xor(self, other: Self) -> Self = Self(_mm512_xor_si512(self.0, other.0));
    fn wrapping_add(self, other: Self) -> Self = Self(_mm512_add_epi8(self.0, other.0));
    fn signed_saturating_add(self, other: Self) -> Self = Self(_mm512_adds_epi8(self.0, other.0));
    fn saturating_sub(self, other: Self) -> Self = Self(_mm512_subs_epu8(self.0, other.0));
    fn max(self, other: Self) -> Self = Self(_mm512_max_epu8(self.0, other.0));
    fn equals(self, other: Self) -> Self = Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)));
    fn shift_left(self, bits: i32) -> Self = Self(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits)));
    fn shift_right(self, bits: i32) -> Self = Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits)));
    fn look_up(self, table: &[u8; 16]) -> Self = {
        let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
        Self(_mm512_shuffle_epi8(table, self.0))
    };
    fn total(self) -> u32 = _mm512_reduce_add_epi64(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) as u32;
}
