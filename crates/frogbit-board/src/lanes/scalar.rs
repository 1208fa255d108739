//! A plain `u64` as a vector of one lane, so that code for lanes also runs on a single position.

use super::Lanes;

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(never)]
    fn apart<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
    #[inline(always)]
    fn splat(self, word: u64) -> Self {
        word
    }
    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        words[0]
    }
    #[inline(always)]
    fn load_narrow(self, numbers: &[u32]) -> Self {
        numbers[0].into()
    }
    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }
    #[inline(always)]
    fn lanes(&self) -> &[u64] {
        std::slice::from_ref(self)
    }
    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u64] {
        std::slice::from_mut(self)
    }
    #[inline(always)]
    fn up(self, bits: Self) -> Self {
        self.wrapping_shl(bits as u32)
    }
    #[inline(always)]
    fn down(self, bits: Self) -> Self {
        self.wrapping_shr(bits as u32)
    }
    #[inline(always)]
    fn ones(self) -> Self {
        self.count_ones().into()
    }
    #[inline(always)]
    fn wrapping_minus(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.max(other)
    }
    #[inline(always)]
    fn lesser(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn reverse_bytes(self) -> Self {
        self.swap_bytes()
    }
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & self.wrapping_neg()
    }
    #[inline(always)]
    fn when(self, test: Self) -> Self {
        std::hint::select_unpredictable(test != 0, self, 0)
    }
    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        std::hint::select_unpredictable(test == 0, self, 0)
    }
    #[inline(always)]
    fn nonzero_lanes(self) -> usize {
        usize::from(self != 0)
    }
    #[inline(always)]
    fn pack(self, _test: Self) -> Self {
        self
    }
}
