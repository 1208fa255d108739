//! Numbering some of the states of a layer anew, in their old order and in two bits for each (a bit vector with ranks).

use frogbit_search::{Reservation, Stop};

pub(super) struct Survivors(Vec<u32>);

impl Survivors {
    /// None yet of so many `states`. It takes the `memory` for the numbering too.
    pub(super) fn among(states: usize, memory: &mut Reservation) -> Result<Self, Stop> {
        let words = states.div_ceil(32);
        memory.resize(2 * words * size_of::<u32>())?;
        Ok(Self(vec![0; words]))
    }

    #[inline]
    pub(super) fn insert(&mut self, state: u32) {
        self.0[state as usize / 32] |= 1 << (state % 32);
    }

    #[inline]
    pub(super) fn contains(&self, state: u32) -> bool {
        self.0[state as usize / 32] >> (state % 32) & 1 == 1
    }

    /// For a survivor, the number of those before it.
    pub(super) fn into_numbering(self) -> impl Fn(u32) -> u32 {
        let count = |so_far: &mut u32, word: &u32| {
            Some(std::mem::replace(so_far, *so_far + word.count_ones()))
        };
        let before: Vec<_> = self.0.iter().scan(0, count).collect();
        move |state| {
            let word = state as usize / 32;
            before[word] + (self.0[word] & !(!0 << (state % 32))).count_ones()
        }
    }
}
