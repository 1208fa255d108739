//! Operations on lanes that AVX2 has instructions for, and `fearless_simd` does not offer.

use std::arch::x86_64::*;

use fearless_simd::kernel;

kernel!(
    #[inline(always)]
    pub(super) fn up_or_zero(_avx2: Avx2, word: __m256i, bits: __m256i) -> __m256i {
        _mm256_sllv_epi64(word, bits)
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn down_or_zero(_avx2: Avx2, word: __m256i, bits: __m256i) -> __m256i {
        _mm256_srlv_epi64(word, bits)
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn permuted(_avx2: Avx2, word: __m256i, lanes: __m256i) -> __m256i {
        // The instruction moves halves of lanes.
        let doubled = _mm256_shuffle_epi32::<0b1010_0000>(_mm256_add_epi64(lanes, lanes));
        _mm256_permutevar8x32_epi32(word, _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32)))
    }
);
