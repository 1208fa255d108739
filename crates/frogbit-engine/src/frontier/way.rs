//! The best partial solution that reaches a state of a sweep: its cost, and how to read back its choices.

/// The best way to a state, and of those the first by its fields, so that threads cannot change it.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    /// It stays at the greatest value, rather than overflow.
    pub(super) cost: u32,
    /// The state that it came from at the start of this leg.
    pub(super) origin: u32,
    /// The choices of this leg so far, the latest lowest.
    pub(super) choices: u64,
}

impl Way {
    pub(super) const WORDS: usize = 2;

    #[inline(always)]
    pub(super) fn read(words: &[u64]) -> Self {
        Self { cost: (words[0] >> 32) as u32, origin: words[0] as u32, choices: words[1] }
    }

    #[inline(always)]
    pub(super) fn words(self) -> [u64; Self::WORDS] {
        [u64::from(self.cost) << 32 | u64::from(self.origin), self.choices]
    }

    #[inline(always)]
    pub(super) fn write(self, words: &mut [u64]) {
        words.copy_from_slice(&self.words());
    }

    /// This way and one more `choice`, of so many `bits`.
    #[inline(always)]
    pub(super) fn then(self, choice: u16, bits: u32, cost: u32) -> Self {
        let choices = self.choices << bits | u64::from(choice);
        Self { cost: self.cost.saturating_add(cost), origin: self.origin, choices }
    }
}
