//! Operations on lanes that AVX-512 has one instruction for, and `fearless_simd` does not offer.

use std::arch::x86_64::*;

use fearless_simd::kernel;

kernel!(
    #[inline(always)]
    pub(super) fn funnel_up(_avx512: Avx512, word: __m512i, below: __m512i, bits: u32) -> __m512i {
        _mm512_shldv_epi64(word, below, _mm512_set1_epi64(bits.into()))
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn funnel_down(
        _avx512: Avx512,
        word: __m512i,
        above: __m512i,
        bits: u32,
    ) -> __m512i {
        _mm512_shrdv_epi64(word, above, _mm512_set1_epi64(bits.into()))
    }
);

/// Bit `n` of byte `n`. To the affine instruction, that is the matrix that reverses a byte.
const DIAGONAL: i64 = 0x8040_2010_0804_0201u64 as i64;

kernel!(
    #[inline(always)]
    pub(super) fn mirror_bytes(_avx512: Avx512, word: __m512i) -> __m512i {
        _mm512_gf2p8affine_epi64_epi8::<0>(word, _mm512_set1_epi64(DIAGONAL))
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn transpose_bytes(_avx512: Avx512, word: __m512i) -> __m512i {
        // With the word as the matrix, each unit vector picks out one column, last row first.
        let columns = _mm512_gf2p8affine_epi64_epi8::<0>(_mm512_set1_epi64(DIAGONAL), word);
        _mm512_gf2p8affine_epi64_epi8::<0>(columns, _mm512_set1_epi64(DIAGONAL))
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn up_or_zero(_avx512: Avx512, word: __m512i, bits: __m512i) -> __m512i {
        _mm512_sllv_epi64(word, bits)
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn down_or_zero(_avx512: Avx512, word: __m512i, bits: __m512i) -> __m512i {
        _mm512_srlv_epi64(word, bits)
    }
);

kernel!(
    #[inline(always)]
    pub(super) fn permuted(_avx512: Avx512, word: __m512i, lanes: __m512i) -> __m512i {
        _mm512_permutexvar_epi64(lanes, word)
    }
);
